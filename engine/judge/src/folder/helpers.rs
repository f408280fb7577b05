//! A folder's own programs, each built when it is first needed.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::contents::{Contents, files_under};
use base::error::{Error, cannot_read, unusable};
use base::limits::Limits;
use harness::model::instance::{Instance, Origin};
use run::Run;
use run::{BuildOptions, Call, Program};

/// They may be brute forces, and are not what is being judged.
pub const HELPER_LIMITS: Limits = Limits::new(10.0, 2048);

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Reference,
    Solution,
    Generator,
    Validator,
    Checker,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Solution => "right solution",
            Self::Generator => "generator",
            Self::Validator => "validator",
            Self::Checker => "checker",
        }
    }

    /// The error for a run that went wrong.
    pub fn failed(
        self,
        file: &Path,
        input: &Instance,
        detail: impl ToString,
        stderr: &str,
    ) -> Error {
        let text = (input.content.len() > 0).then(|| input.content.text().into());
        Error::Helper {
            role: self.name(),
            detail: detail.to_string(),
            stderr: stderr.to_owned(),
            file: file.into(),
            case: input.origin.to_string().into(),
            input: text,
        }
    }

    pub fn crashed(self, file: &Path, input: &Instance, run: &Run) -> Error {
        self.failed(file, input, &run.detail, &run.stderr)
    }

    /// The same where there is no input yet.
    pub fn crashed_on(self, file: &Path, origin: Origin, run: &Run) -> Error {
        self.crashed(file, &Instance::new("", origin), run)
    }
}

/// A program, or why it cannot be built.
type Slot = Arc<Mutex<Option<Result<Program, String>>>>;

#[derive(Default)]
pub struct Helpers(Mutex<BTreeMap<PathBuf, Slot>>);

impl Helpers {
    fn slot(&self, path: &Path) -> Slot {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(path.to_owned())
            .or_default()
            .clone()
    }

    /// The program, or why it cannot be built here.
    pub fn get(
        &self,
        contents: &Contents,
        role: Role,
        path: &Path,
    ) -> Result<Result<Program, String>, Error> {
        let slot = self.slot(path);
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = &*slot {
            return Ok(known.clone());
        }
        let is_helper = !matches!(role, Role::Reference | Role::Solution);
        let options = BuildOptions {
            dialect: contents.dialects.get(path).cloned(),
            is_helper,
            flags: Vec::new(),
        };
        let built = match build(path, options) {
            Err(error) if error.is_fatal() => return Err(error),
            Err(Error::Unusable { cause, .. }) => Err(cause),
            built => built.map_err(|error| error.to_string()),
        };
        Ok(slot.insert(built).clone())
    }

    pub fn require(&self, contents: &Contents, role: Role, path: &Path) -> Result<Program, Error> {
        let named = PathBuf::from(format!("the {}, {}", role.name(), path.display()));
        self.get(contents, role, path)?.map_err(|why| unusable(&named, why))
    }
}

fn build(path: &Path, mut options: BuildOptions) -> Result<Program, Error> {
    let limited = |mut program: Program| {
        program.limits = HELPER_LIMITS;
        program
    };
    if path.extension().is_some_and(|it| it == "ctd") {
        return checktestdata(path).map(limited);
    }
    if !path.is_dir() || Program::is_source(path) {
        return Program::build(path, HELPER_LIMITS, &options).map(limited);
    }
    if path.join("build").is_file() || path.join("run").is_file() {
        return Program::scripted(path, HELPER_LIMITS);
    }
    let mut sources: Vec<_> =
        files_under(path)?.into_iter().filter(|it| Program::is_source(it)).collect();
    let Some(main) = sources.pop() else {
        return Err(unusable(path, "it holds no source in a known language"));
    };
    let is_c = |path: &PathBuf| {
        path.extension().is_some_and(|it| ["c", "cc", "cpp", "cxx"].iter().any(|&c| it == c))
    };
    if !sources.is_empty() && !sources.iter().chain([&main]).all(is_c) {
        return Err(unusable(
            path,
            "a program of several sources must be C or C++, or have a `build` script",
        ));
    }
    for source in sources {
        options.flags.push(path::absolute(&source).map_err(cannot_read(&source))?.into());
    }
    Program::build(&main, HELPER_LIMITS, &options).map(limited)
}

fn checktestdata(path: &Path) -> Result<Program, Error> {
    let help = Program::command(vec!["pyctd".into(), "--version".into()], HELPER_LIMITS)
        .run(Call::default());
    if let Err(Error::Missing(_)) = help {
        return Err(unusable(path, "it needs `pyctd`, which `pip install checktestdata` installs"));
    }
    let path = path::absolute(path).map_err(cannot_read(path))?;
    Ok(Program::command(vec!["pyctd".into(), path.into()], HELPER_LIMITS))
}
