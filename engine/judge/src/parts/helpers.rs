//! A folder's own programs, each built when it is first needed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use base::error::{Error, unusable};
use base::parallel::lock;
use problem::instance::Instance;
use run::{BuildOptions, Call, Program, Run};
use tempfile::TempDir;

use super::building::{build, copy_with_constants};
use crate::formats::contents::{Contents, HELPER_LIMITS};
use crate::formats::files::name_in;
use crate::model::Notes;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Reference,
    Solution,
    Generator,
    Validator,
    Checker,
    Interactor,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Solution => "right solution",
            Self::Generator => "generator",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        }
    }

    /// The error for a program that went wrong on an input.
    pub fn failed(
        self,
        file: &Path,
        input: &Instance,
        detail: impl ToString,
        stderr: &str,
    ) -> Error {
        Error::Helper {
            role: self.name(),
            detail: detail.to_string(),
            stderr: stderr.to_owned(),
            file: file.into(),
            case: input.origin.to_string().into(),
            input: (input.content.len() > 0).then(|| input.content.text().into()),
        }
    }

    pub fn crashed(self, file: &Path, input: &Instance, run: &Run) -> Error {
        self.failed(file, input, &run.detail, &run.stderr)
    }
}

/// Why a program cannot be built.
#[derive(Clone, Debug)]
pub struct Unbuilt {
    /// One line, and any words of the compiler.
    pub why: String,
    /// Whether its source is at fault, and not just this machine.
    pub is_broken: bool,
}

impl Unbuilt {
    pub fn headline(&self) -> &str {
        self.why.lines().next().unwrap_or_default().trim_end_matches(':')
    }
}

type Slot = Arc<Mutex<Option<Result<Program, Unbuilt>>>>;

pub struct Helpers {
    pub folder: PathBuf,
    pub contents: Contents,
    pub notes: Notes,
    slots: Mutex<BTreeMap<PathBuf, Slot>>,
    copies: Mutex<Vec<TempDir>>,
}

impl Helpers {
    pub fn new(folder: PathBuf, contents: Contents) -> Self {
        let notes = Notes::default();
        for note in &contents.notes {
            notes.add(note.clone());
        }
        Self { folder, contents, notes, slots: Mutex::default(), copies: Mutex::default() }
    }

    pub fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(&self.folder).unwrap_or(path).display().to_string()
    }

    pub fn note_skipped(&self, path: &Path, why: &str) {
        self.notes.add(format!("skipped {}: {why}", self.name_of(path)));
    }

    /// The program's path or, if the package has constants, that of a copy with their values.
    pub fn with_constants(&self, path: &Path) -> Result<PathBuf, Error> {
        match path.parent() {
            Some(around) if !self.contents.constants.is_empty() => {
                let copy = copy_with_constants(&self.contents, path, around)?;
                let path = copy.path().join(name_in(around, path));
                lock(&self.copies).push(copy);
                Ok(path)
            }
            _ => Ok(path.to_owned()),
        }
    }

    /// The program, or why it cannot be built here.
    pub fn program(&self, role: Role, path: &Path) -> Result<Result<Program, Unbuilt>, Error> {
        let slot = lock(&self.slots).entry(path.to_owned()).or_default().clone();
        let mut slot = lock(&slot);
        if let Some(known) = &*slot {
            return Ok(known.clone());
        }
        let built = match self.build(role, &self.with_constants(path)?, path) {
            Ok(program) => Ok(program),
            Err(error) if error.is_fatal() => return Err(error),
            Err(Error::Unusable { cause, .. }) => Err(Unbuilt { why: cause, is_broken: false }),
            Err(error) => Err(Unbuilt {
                why: error.to_string(),
                is_broken: matches!(error, Error::Compile(_)),
            }),
        };
        Ok(slot.insert(built).clone())
    }

    fn build(&self, role: Role, copy: &Path, path: &Path) -> Result<Program, Error> {
        let is_solution = matches!(role, Role::Reference | Role::Solution);
        let dialect = self.contents.dialects.get(path).cloned();
        let calls = self.contents.calls.clone().filter(|_| is_solution);
        let options =
            BuildOptions { dialect, is_helper: !is_solution, calls, ..BuildOptions::default() };
        let limits = match (role, self.contents.validation) {
            (Role::Checker | Role::Interactor, Some(guaranteed)) => guaranteed,
            _ => HELPER_LIMITS,
        };
        let mut program = build(copy, limits, options)?;
        if role == Role::Reference {
            program = program.with_assertions();
        }
        if is_solution {
            program.streams = self.contents.files.or_standard();
        }
        Ok(program)
    }

    pub fn require(&self, role: Role, path: &Path) -> Result<Program, Error> {
        self.program(role, path)?.map_err(|unbuilt| Error::Unbuilt {
            role: role.name(),
            file: path.into(),
            why: unbuilt.why,
        })
    }

    pub fn run(&self, role: Role, path: &Path, mut call: Call) -> Result<Run, Error> {
        let program = self.require(role, path)?;
        call.time = call.time.or(Some(program.limits.time.max(self.stated_time(path))));
        let run = program.run(call.clone())?;
        // A validator or a checker that says no has not failed.
        let has_failed = run.code != Some(0) && !matches!(role, Role::Validator | Role::Checker);
        if run.is_warm && has_failed { program.run_again(call, &run) } else { Ok(run) }
    }

    /// The time limit for this source, as far as the problem or the user states one.
    pub fn stated_time(&self, source: &Path) -> Duration {
        let allowance = Program::slowness(source).min(5);
        let of_problem = self.contents.time.map(|time| time.saturating_mul(allowance));
        of_problem.max(self.contents.chosen_time).unwrap_or_default()
    }

    pub fn stay_fresh(&self) {
        let slots: Vec<_> = lock(&self.slots).values().cloned().collect();
        for slot in slots {
            if let Some(Ok(program)) = &*lock(&slot) {
                program.stay_fresh();
            }
        }
    }

    /// An error about the folder as a whole.
    pub fn unusable(&self, cause: impl std::fmt::Display) -> Error {
        unusable(&self.folder, cause)
    }
}
