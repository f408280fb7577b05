//! A folder that has been read, and the running of its programs.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::contents::{Contents, Group};
use super::helpers::{Helpers, Role, Unbuilt};
use super::slowness::Slowness;
use base::error::Error;
pub use base::parallel::lock;
use harness::model::instance::Instance;
use run::Run;
use run::{Call, Program};
use shape::Shape;

/// What a reference, or a program that prints one fixed input, may print.
pub const LARGE_OUTPUT: u64 = 256 << 20;

pub struct Files {
    pub path: PathBuf,
    pub contents: Contents,
    pub shape: Option<Arc<Shape>>,
    pub helpers: Helpers,
    /// The time limit that the user has given.
    pub time: Option<Duration>,
    /// Whether the time limit had to be derived, with nothing to derive it from.
    pub is_time_a_guess: AtomicBool,
    /// The time limit of a package that states none, once it has been derived.
    pub derived_time: OnceLock<Duration>,
    /// Whether its programs are run warm for now.
    pub is_warm: AtomicBool,
    /// The stored case that has failed. What is made from it is checked as it is.
    pub culprit: Mutex<String>,
    pub reference: Mutex<Option<Option<PathBuf>>>,
    pub are_validators_usable: Mutex<Option<bool>>,
    pub slowness: Mutex<Slowness>,
    pub notes: Mutex<Vec<String>>,
}

impl Files {
    pub fn new(path: PathBuf, contents: Contents, shape: Option<Shape>) -> Self {
        let (reference, are_validators_usable, slowness, helpers, time, is_time_a_guess, culprit) =
            Default::default();
        let (derived_time, is_warm) = Default::default();
        let (shape, notes) = (shape.map(Arc::new), Mutex::new(contents.notes.clone()));
        Self {
            path,
            contents,
            shape,
            helpers,
            time,
            is_time_a_guess,
            derived_time,
            is_warm,
            culprit,
            reference,
            are_validators_usable,
            slowness,
            notes,
        }
    }

    pub fn note(&self, note: String) {
        let mut notes = lock(&self.notes);
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn note_skipped(&self, path: &Path, why: &str) {
        self.note(format!("skipped {}: {why}", self.name_of(path)));
    }

    pub fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(&self.path).unwrap_or(path).display().to_string()
    }

    pub fn program(&self, role: Role, path: &Path) -> Result<Result<Program, Unbuilt>, Error> {
        self.helpers.get(&self.contents, role, path)
    }

    pub fn run(&self, role: Role, path: &Path, call: Call) -> Result<Run, Error> {
        let program = self.helpers.require(&self.contents, role, path)?;
        let time = call.time.or(Some(program.limits.time.max(self.time_limit(path))));
        let call = Call { time, is_warm: call.is_warm || self.is_warm.load(Relaxed), ..call };
        let run = program.run(call.clone())?;
        // A validator or a checker that says no has not failed.
        let has_failed = run.code != Some(0) && !matches!(role, Role::Validator | Role::Checker);
        if run.is_warm && has_failed { program.run_again(call, &run) } else { Ok(run) }
    }

    /// The rule by which the time limit is yet to be derived, if it is.
    pub fn open_time_rule(&self) -> Option<(f64, f64)> {
        self.contents.time_rule.filter(|_| {
            self.time.or(self.contents.time).or(self.derived_time.get().copied()).is_none()
        })
    }

    pub fn has_checker_alone(&self) -> bool {
        self.contents.interactor.is_none()
            && self.contents.right.is_empty()
            && !self.contents.checkers.is_empty()
            && !self.contents.is_package
    }

    /// Whether an edited input can be checked and answered.
    pub fn can_edit(&self) -> Result<bool, Error> {
        let can_answer = || {
            Ok::<_, Error>(match self.contents.interactor {
                Some(_) => {
                    self.standing_answer()?.is_some()
                        || (!self.contents.has_icpc_checkers && self.reference()?.is_some())
                }
                None => self.has_checker_alone() || self.reference()?.is_some(),
            })
        };
        Ok((self.shape.is_some() || !self.contents.validators.is_empty())
            && can_answer()?
            && (self.shape.is_some() || self.has_validators()?))
    }

    /// The time limit for this source, as far as the problem or the user states one.
    pub fn time_limit(&self, source: &Path) -> Duration {
        let stated =
            self.contents.time.map(|time| time.saturating_mul(Program::slowness(source).min(5)));
        stated.max(self.time).unwrap_or_default()
    }

    pub fn group(&self, input: &Instance) -> &Group {
        let (groups, culprit) = (&self.contents.groups, lock(&self.culprit));
        groups.get(input.origin.name().unwrap_or(&culprit)).unwrap_or(&groups[""])
    }
}
