//! The judging of one program. Each step returns what the next one takes, so that its result can be
//! shown as soon as it is known.

mod cases;
mod fixing;
mod shrinking;
mod sieve;

use std::path::Path;
use std::sync::Arc;

use base::error::Error;
use harness::Entry;
use harness::cases::recipe::{CaseFiles, Recipe};
use harness::cases::stored::{self, File};
use harness::model::instance::Origin;
use run::{Program, Verdict};
use shape::Shape;

use crate::attempt::{Attempt, Bench};
use crate::diagnose::Observation;
use crate::folder::Folder;
use crate::hints;
use crate::inspect::{self, Inspection};
use crate::report::{Options, Progress, Rejection, Report};
use crate::search::{Draft, Way};

/// A program before a problem. Use it inside [`run::supervised`].
pub struct Judge<'a> {
    bench: Bench<'a>,
    subject: Subject<'a>,
    shape: Option<Arc<Shape>>,
    /// Failures that are passed over, as a package allows its wrong solutions.
    pub(crate) excused: &'a [Verdict],
    stored: Vec<Recipe>,
    options: Options,
    progress: Progress<'a>,
}

#[derive(Clone, Copy)]
enum Subject<'a> {
    Crate(&'static Entry),
    Folder(&'a Folder),
}

/// Which cases are run.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    /// The last failure if there is one, the stored cases, and the generated ones.
    All(Option<&'a Path>),
    Samples,
    /// With no reference, its answer is the `.ans` or `.out` file beside it.
    Input(&'a Path),
}

/// The cases up to the first failure.
pub struct Searched {
    pub report: Report,
    pub failed: Option<Failed>,
    /// A few of the cases that passed.
    spread: Vec<Recipe>,
    /// Why passing them proves nothing, if it does not.
    doubt: Option<String>,
    /// Seeds with which to test a generator that repeats itself.
    suspect_seeds: Option<Vec<u64>>,
}

/// The first failure.
pub struct Failed {
    pub rejection: Rejection,
    pub(crate) attempt: Attempt,
    /// The first cases that passed before it. It is `None` if the user chose the cases, and then
    /// nothing is shrunk or named.
    passed: Option<Vec<Recipe>>,
}

/// The smallest failure found, and the runs on the way to it.
pub struct Shrunk {
    pub failed: Failed,
    runs: Vec<Observation>,
}

impl<'a> Judge<'a> {
    /// `files` is the problem's folder under `testdata/`.
    pub fn of_crate(
        entry: &'static Entry,
        files: &[File],
        program: &'a Program,
        options: Options,
        progress: Progress<'a>,
    ) -> Result<Self, Error> {
        let mut cases = stored::load(entry.definition, files)?;
        // Of two cases with one input, a sample is the one to keep.
        cases.dedup_by(|later, earlier| {
            let is_same = later.1.input.content.text() == earlier.1.input.content.text();
            if is_same && later.0.starts_with("sample") {
                std::mem::swap(later, earlier);
            }
            is_same
        });
        let stored = cases.into_iter().map(|(_, case)| Recipe::Ready(case)).collect();
        let bench = Bench {
            problem: entry.definition,
            program,
            spacing: options.spacing,
            output_bytes: None,
            is_warm: false,
            is_answerless: false,
            interactive: None,
        };
        let shape = entry.shape.and_then(|text| Shape::parse(text).ok()).map(Arc::new);
        Ok(Self {
            bench,
            subject: Subject::Crate(entry),
            shape,
            excused: &[],
            stored,
            options,
            progress,
        })
    }

    pub fn of_folder(
        folder: &'a Folder,
        program: &'a Program,
        options: Options,
        progress: Progress<'a>,
    ) -> Self {
        let (problem, output_bytes) = (folder.definition(), folder.contents().output_bytes);
        let bench = Bench {
            problem,
            program,
            spacing: options.spacing,
            output_bytes,
            is_warm: false,
            is_answerless: folder.has_checker_alone(),
            interactive: folder.contents().interactor.as_ref().map(|_| folder),
        };
        let (shape, stored) = (folder.shape().cloned(), folder.stored());
        Self {
            bench,
            subject: Subject::Folder(folder),
            shape,
            excused: &[],
            stored,
            options,
            progress,
        }
    }

    /// What has come up so far that the user should know.
    pub fn notes(&self) -> Vec<String> {
        self.bench.problem.notes()
    }

    /// Runs the cases up to the first failure, if there is one. An outcome that has not been earned is an error.
    pub fn find(&self, scope: Scope) -> Result<Searched, Error> {
        self.search(scope).and_then(|searched| self.earn(&searched).map(|()| searched))
    }

    /// An error if the outcome of a search has not been earned.
    pub fn earn(&self, searched: &Searched) -> Result<(), Error> {
        match &searched.failed {
            Some(failed) => self.earn_rejection(&failed.attempt),
            None => self.earn_acceptance(searched),
        }
    }

    /// The flag under which this failure might pass.
    fn hint(&self, Attempt { case, run, lines, hint }: &Attempt) -> Option<String> {
        if self.bench.interactive.is_some() {
            return None;
        }
        let is_open =
            self.folder().is_some_and(|folder| !folder.contents().is_package) && lines.is_some();
        let about_answer =
            || hints::about_answer(case.answer.as_ref().filter(|_| is_open)?, &run.stdout);
        hint.clone().or_else(|| hints::about_files(self.bench.program, run)).or_else(about_answer)
    }

    /// The machine must not be to blame, and the right solutions must agree on a valid input.
    fn earn_rejection(&self, Attempt { case, run, .. }: &Attempt) -> Result<(), Error> {
        self.excuse(run).map_or(Ok(()), Err)?;
        let is_refused = self.bench.is_answerless && run.verdict == Verdict::WrongAnswer;
        if let Some(folder) = self
            .folder()
            .filter(|_| is_refused && case.answer.as_ref().is_some_and(|answer| answer.is_blank()))
        {
            folder.try_checker_alone(&case.input, &run.stdout)?;
        }
        self.bench.problem.confirm(&case.input, case.answer.as_ref())
    }

    pub(crate) fn excuse(&self, run: &run::Run) -> Option<Error> {
        let is_guess = self.folder().is_some_and(Folder::is_time_a_guess);
        let guess = (is_guess && run.verdict == Verdict::TimeLimit).then(|| {
"the package has no time limit, and no accepted solution that runs here to derive one from; give --time-limit".into()
});
        let why = guess.or_else(|| self.bench.program.handicap(run))?;
        Some(Error::NoVerdict(format!("the program failed ({}), but {why}", run.detail)))
    }

    /// The cases must have been able to tell a wrong program, and the helpers must work.
    pub(crate) fn earn_acceptance(&self, searched: &Searched) -> Result<(), Error> {
        let doubt = searched.doubt.clone().map_or(Ok(()), |doubt| Err(Error::NoVerdict(doubt)));
        let Some(folder) = self.folder() else { return doubt };
        let (bench, cases) = (
            self.bench,
            searched
                .spread
                .iter()
                .filter_map(|recipe| recipe.try_case(self.bench.problem).transpose()),
        );
        folder.try_checker(cases.map(|case| match bench.is_answerless {
            true => Ok(bench.attempt(case?, bench.program.limits.time)?.case),
            false => case,
        }))?;
        doubt?;
        searched.suspect_seeds.as_deref().map_or(Ok(()), |seeds| folder.try_seeds(seeds))
    }

    /// Does some work with the program, and with the folder's own, run warm or else fresh.
    fn with_warmth<T>(&self, is_warm: bool, work: impl FnOnce(Bench) -> T) -> T {
        let set = |is_warm| self.folder().map(|folder| folder.set_warm(is_warm));
        set(is_warm);
        let outcome = work(Bench { is_warm, ..self.bench });
        set(false);
        outcome
    }

    fn folder(&self) -> Option<&'a Folder> {
        if let Subject::Folder(folder) = self.subject { Some(folder) } else { None }
    }

    /// Whether there is a shape or a validator to tell which mutants are inputs.
    fn can_mutate(&self, is_asked_for: bool) -> Result<bool, Error> {
        self.folder().map_or(Ok(self.shape.is_some()), |folder| folder.can_mutate(is_asked_for))
    }

    /// Whether only a validator, which may be lax, vouches for this input.
    fn is_disputable(&self, draft: &Draft) -> bool {
        draft.way == Way::Mutant && self.shape.is_none()
    }

    fn given(&self, input: &Path, name: &str) -> Recipe {
        let is_alone = self.folder().is_some_and(|folder| folder.contents().right.is_empty())
            || self.bench.interactive.is_some();
        let beside = ["ans", "out"].map(|extension| input.with_extension(extension));
        let answer = beside.into_iter().find(|path| is_alone && path.is_file());
        Recipe::Filed(Arc::new(CaseFiles {
            origin: Origin::Given(name.into()),
            input: input.to_owned(),
            answer,
        }))
    }

    /// `None` if the problem no longer takes that input.
    fn try_last_failure(&self, path: &Path) -> Result<Option<Attempt>, Error> {
        let Bench { problem, program, .. } = self.bench;
        let attempt = self.given(path, "the last failure").case(problem).and_then(|case| {
            problem.confirm(&case.input, case.answer.as_ref())?;
            self.bench.attempt(case, program.limits.time)
        });
        unless_interrupted(attempt)
    }

    /// Runs C, C++ or Rust under checks on its failure.
    pub fn inspect_failure(
        &self,
        Failed { attempt, passed, .. }: &Failed,
    ) -> Result<Option<Inspection>, Error> {
        let Bench { problem, program, .. } = self.bench;
        if attempt.run.is_exhausted() && attempt.run.verdict != Verdict::TimeLimit {
            return Ok(None);
        }
        Ok(unless_interrupted(inspect::failure(
            problem,
            program,
            &attempt.case.input,
            passed.is_some(),
        ))?
        .flatten())
    }

    /// Runs C or C++ under checks on a few cases that it passed.
    pub fn inspect_passes(
        &self,
        Searched { spread, .. }: &Searched,
    ) -> Result<Option<Inspection>, Error> {
        Ok(unless_interrupted(inspect::passes(self.bench.problem, self.bench.program, spread))?
            .flatten())
    }
}

/// For a step that the verdict can do without.
fn unless_interrupted<T>(outcome: Result<T, Error>) -> Result<Option<T>, Error> {
    match outcome {
        Err(Error::Interrupted) => Err(Error::Interrupted),
        outcome => Ok(outcome.ok()),
    }
}
