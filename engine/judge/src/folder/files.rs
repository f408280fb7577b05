//! A folder that has been read, and the running of its programs.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::contents::{Contents, Group};
use super::helpers::{HELPER_LIMITS, Helpers, Role};
use super::slowness::Slowness;
use base::error::Error;
use harness::model::instance::{Instance, Origin};
use run::Run;
use run::{Call, Program};
use shape::Shape;

/// What a reference, or a program that prints one fixed input, may print.
pub const LARGE_OUTPUT: u64 = 256 << 20;

pub struct Files {
    pub path: PathBuf,
    pub contents: Contents,
    pub shape: Option<Shape>,
    pub helpers: Helpers,
    /// The least time that the folder's programs get, apart from their own 10 s.
    pub patience: Mutex<Duration>,
    pub reference: Mutex<Option<Option<PathBuf>>>,
    pub are_validators_usable: Mutex<Option<bool>>,
    pub slowness: Mutex<Slowness>,
    pub notes: Mutex<Vec<String>>,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Files {
    pub fn new(path: PathBuf, contents: Contents, shape: Option<Shape>) -> Self {
        let (reference, are_validators_usable, slowness, notes, helpers, patience) =
            Default::default();
        Self {
            path,
            contents,
            shape,
            helpers,
            patience,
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
        let why = why.lines().next().unwrap_or_default().trim_end_matches(':');
        self.note(format!("skipped {}: {why}", self.name_of(path)));
    }

    pub fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(&self.path).unwrap_or(path).display().to_string()
    }

    pub fn program(&self, role: Role, path: &Path) -> Result<Result<Program, String>, Error> {
        self.helpers.get(&self.contents, role, path)
    }

    pub fn run(&self, role: Role, path: &Path, call: Call) -> Result<Run, Error> {
        let program = self.helpers.require(&self.contents, role, path)?;
        program.note().into_iter().for_each(|note| self.note(note));
        let time = call.time.or(Some(HELPER_LIMITS.time.max(*lock(&self.patience))));
        program.run(Call { time, ..call })
    }

    /// Inputs that are not stored are checked as the secret ones are.
    pub fn group(&self, input: &Instance) -> &Group {
        let name = if let Origin::Stored(name) = &input.origin { name } else { "data/secret/" };
        let groups = &self.contents.groups;
        &groups.iter().rfind(|group| name.starts_with(&group.0)).unwrap_or(&groups[0]).1
    }
}
