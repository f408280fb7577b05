//! The judging of one program. Each step returns what the next one takes, so that its result can be
//! shown as soon as it is known.

use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use base::error::Error;
use base::parallel;
use harness::Entry;
use harness::cases::recipe::{CaseFiles, Recipe};
use harness::cases::schedule::{self, Recipes};
use harness::cases::stored::{self, File};
use harness::model::case::Case;
use harness::model::instance::{Instance, Origin};
use harness::search::first::first_failure;
use harness::search::shrink::{Trial, shrink};
use run::{Program, Verdict, system};

use crate::attempt::{Attempt, Bench};
use crate::diagnose::{self, Observation};
use crate::folder::Folder;
use crate::inspect::{self, Inspection};
use crate::report::{Naming, Options, Progress, Rejection, Report};
use crate::tally::{Summary, Tally};

/// How often the final input is run again, to see whether the failure comes back.
const REPEATS: usize = 4;
/// Runs on larger inputs are not kept as evidence for naming.
const EVIDENCE_BYTES: u64 = 128 << 10;

/// A program before a problem. Use it inside [`run::supervised`].
pub struct Judge<'a> {
    bench: Bench<'a>,
    subject: Subject<'a>,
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
}

/// The first failure.
pub struct Failed {
    pub rejection: Rejection,
    attempt: Attempt,
    /// How many cases passed before it. It is `None` if the user chose the cases, and then nothing
    /// is shrunk or named.
    passed: Option<u64>,
}

/// The smallest failure found, and the runs on the way to it.
pub struct Shrunk {
    pub failed: Failed,
    /// Why the input is as it was, if a smaller one could not be trusted.
    pub doubt: Option<String>,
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
        let bench = Bench { problem: entry.definition, program, is_exact: options.is_exact };
        Ok(Self { bench, subject: Subject::Crate(entry), stored, options, progress })
    }

    pub fn of_folder(
        folder: &'a Folder,
        program: &'a Program,
        options: Options,
        progress: Progress<'a>,
    ) -> Self {
        folder.be_patient(program.limits.time);
        let bench = Bench { problem: folder.definition(), program, is_exact: options.is_exact };
        Self { bench, subject: Subject::Folder(folder), stored: folder.stored(), options, progress }
    }

    /// What has come up so far that the user should know.
    pub fn notes(&self) -> Vec<String> {
        let Bench { program, problem, .. } = self.bench;
        system::tight_limits().into_iter().chain(program.note()).chain(problem.notes()).collect()
    }

    /// Runs the cases up to the first failure, and has the right solutions confirm that.
    pub fn find(&self, scope: Scope) -> Result<Searched, Error> {
        let searched = self.search(scope)?;
        if let Some(Failed { attempt: Attempt { case, .. }, .. }) = &searched.failed {
            self.bench.problem.confirm(&case.input, case.answer.as_ref())?;
        }
        Ok(searched)
    }

    pub(crate) fn search(&self, scope: Scope) -> Result<Searched, Error> {
        let (bench, limits) = (self.bench, self.bench.program.limits);
        let has_shape = match self.subject {
            Subject::Crate(entry) => entry.shape.is_some(),
            Subject::Folder(folder) => folder.shape().is_some(),
        };
        let (mut tally, is_narrow) =
            (Tally::new(limits, has_shape), !matches!(scope, Scope::All(_)));
        let last =
            if let Scope::All(Some(path)) = scope { self.try_last_failure(path)? } else { None };
        tally.report.passes_last_failure = last.as_ref().map(Attempt::has_passed);
        let mut failure = last.filter(|attempt| !attempt.has_passed());
        if failure.is_none() {
            let (recipes, total) = self.recipes(scope)?;
            let attempt = |recipe: Recipe| {
                let attempt = bench.attempt(recipe.case(bench.problem)?, limits.time)?;
                let summary = Summary::of(recipe, &attempt, has_shape, is_narrow);
                Ok(if attempt.has_passed() { Continue(summary) } else { Break((summary, attempt)) })
            };
            let found = first_failure(recipes, attempt, |summary| {
                tally.add(summary);
                (self.progress)("judging", tally.report.cases, total);
                Ok(Continue(()))
            })?;
            failure = found.map(|(summary, attempt)| {
                tally.add(summary);
                attempt
            });
        }
        let Tally { report, spread, largest, .. } = tally;
        let uncompared = report.coverage.map_or(0, |coverage| coverage.uncompared);
        match (&failure, report.cases) {
            (None, 0) => return Err(Error::NoVerdict("there is no case to run")),
            (None, cases) if cases == uncompared => {
                return Err(Error::NoVerdict("the reference is too slow to answer"));
            }
            _ => {}
        }
        let passed = (!is_narrow).then_some(report.cases.saturating_sub(1));
        let failed =
            failure.map(|attempt| Failed { rejection: Rejection::of(&attempt), attempt, passed });
        let spread = spread.into_iter().chain(largest.map(|(_, recipe)| recipe));
        Ok(Searched { report, failed, spread: spread.filter(|_| !is_narrow).collect() })
    }

    fn recipes(&self, scope: Scope) -> Result<(Recipes, u64), Error> {
        let (mut stored, problem) = (self.stored.clone(), self.bench.problem);
        match scope {
            Scope::All(_) => {
                let (generated, count) =
                    schedule::small_to_large(problem, self.options.seed, self.options.cases)?;
                let count = count.saturating_add(stored.len() as u64);
                return Ok((Box::new(stored.into_iter().chain(generated)), count));
            }
            Scope::Samples => stored.retain(Recipe::is_sample),
            Scope::Input(path) => {
                let case = self.given(path, &path.display().to_string()).case(problem)?;
                problem.confirm(&case.input, case.answer.as_ref())?;
                stored = vec![Recipe::Ready(case)];
            }
        }
        match stored.len() as u64 {
            0 => Err(Error::NoVerdict(
                "there is no sample: no stored case has a name that starts with `sample`",
            )),
            count => Ok((Box::new(stored.into_iter()), count)),
        }
    }

    fn given(&self, input: &Path, name: &str) -> Recipe {
        let is_alone =
            matches!(self.subject, Subject::Folder(folder) if folder.contents().right.is_empty());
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

    /// Finds the smallest failure that earns the same verdict, and runs that again.
    pub fn shrink(&self, first: Failed) -> Result<Shrunk, Error> {
        let mut shrunk = match first.passed {
            Some(_) => self.smallest(first)?,
            None => Shrunk { failed: first, doubt: None, runs: Vec::new() },
        };
        shrunk.failed.rejection.is_unsteady = self.is_unsteady(&shrunk.failed.attempt)?;
        Ok(shrunk)
    }

    fn smallest(&self, mut failed: Failed) -> Result<Shrunk, Error> {
        let (bench, first, budget) =
            (self.bench, failed.attempt.clone(), self.bench.problem.budget());
        let has_pitfalls =
            matches!(self.subject, Subject::Crate(entry) if !entry.pitfalls().is_empty());
        let (count, seen) = (AtomicU64::new(0), Mutex::new(Vec::new()));
        let test = |input: &Instance, best: &Attempt| {
            let (length, limit) = (best.case.input.content.len(), bench.program.limits.time);
            let Some(time) = best.run.time_to_repeat(limit, length, input.content.len()) else {
                return Ok(Trial::SKIPPED);
            };
            let attempt = bench.attempt(Case::answered(bench.problem, input.clone())?, time)?;
            (self.progress)("shrinking", count.fetch_add(1, Relaxed).min(budget.runs), budget.runs);
            if has_pitfalls && input.content.len().max(attempt.run.stdout.len()) <= EVIDENCE_BYTES {
                seen.lock().unwrap_or_else(PoisonError::into_inner).push(Observation::of(&attempt));
            }
            // A run that goes to a limit takes as long as many others.
            let cost = match attempt.run.verdict {
                Verdict::TimeLimit => budget.runs / 4,
                _ if attempt.run.is_exhausted() => budget.runs / 25,
                _ => 1,
            };
            let is_alike = (attempt.run.verdict, attempt.run.is_stack_overflow)
                == (best.run.verdict, best.run.is_stack_overflow);
            Ok(Trial { failure: is_alike.then_some(attempt), cost })
        };
        let shrunk =
            shrink(bench.problem, budget, (first.case.input.clone(), first.clone()), test)?;
        let mut runs = seen.into_inner().unwrap_or_else(PoisonError::into_inner);
        runs.retain(|run| shrunk.tried.contains(&run.case.input.content.digest()));
        runs.extend(has_pitfalls.then(|| Observation::of(&first)));

        let (case, mut doubt) = (&shrunk.failure.case, None);
        if case.input.content.digest() != first.case.input.content.digest() {
            match bench.problem.confirm(&case.input, case.answer.as_ref()) {
                Ok(()) => {
                    let Rejection { stored, seed, .. } = failed.rejection;
                    failed.rejection = Rejection::of(&shrunk.failure);
                    (failed.rejection.stored, failed.rejection.seed) = (stored, seed);
                    failed.rejection.shrunk_from = Some(first.case.input.values());
                    failed.attempt = shrunk.failure;
                }
                // A validator may let through what the statement rules out.
                Err(error @ Error::Helper { .. }) => {
                    doubt = Some(format!("the input is not shrunk, since {error}"))
                }
                Err(error) => return Err(error),
            }
        }
        failed.rejection.is_cut_short = shrunk.is_cut_short;
        Ok(Shrunk { failed, doubt, runs })
    }

    /// Runs at a limit are left out: they are dear, and never end quite alike.
    fn is_unsteady(&self, Attempt { case, run, .. }: &Attempt) -> Result<bool, Error> {
        if run.is_exhausted() || run.verdict == Verdict::OutputLimit {
            return Ok(false);
        }
        let repeats = if run.used.time.as_millis() < 200 { REPEATS } else { 1 };
        let differs = parallel::map(&[(); REPEATS][..repeats], |()| {
            let again = self.bench.attempt(case.clone(), self.bench.program.limits.time)?.run;
            Ok(!again.is_exhausted()
                && (again.verdict, again.stdout.digest()) != (run.verdict, run.stdout.digest()))
        })?;
        Ok(differs.into_iter().collect::<Result<Vec<_>, Error>>()?.contains(&true))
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
        let inspection = (!spread.is_empty())
            .then(|| inspect::passes(self.bench.problem, self.bench.program, spread));
        Ok(unless_interrupted(inspection.transpose())?.flatten().flatten())
    }

    /// Looks for the known mistake, or pair of them, that predicts all that the program does. The
    /// pitfall of the name `ruled_out` is taken to be unknown.
    pub fn name(
        &self,
        Shrunk { failed, runs, .. }: &Shrunk,
        ruled_out: Option<&str>,
    ) -> Result<Option<Naming>, Error> {
        let (Subject::Crate(entry), Some(passed)) = (self.subject, failed.passed) else {
            return Ok(None);
        };
        if runs.is_empty() || failed.rejection.is_unsteady {
            return Ok(None);
        }
        // A mistake in the layout is none of the known ones.
        let bench = Bench { is_exact: false, ..self.bench };
        let inquiry = diagnose::Inquiry {
            problem: entry.definition,
            stored: &self.stored,
            limits: bench.program.limits,
            run: &|case, time| Ok(Observation::of(&bench.attempt(case.clone(), time)?)),
            progress: self.progress,
        };
        let mut mistakes = entry.definition.mistakes();
        mistakes.retain(|mistake| Some(mistake.name()) != ruled_out);
        let passed = self.recipes(Scope::All(None))?.0.take(passed as usize);
        inquiry.conclude(&mistakes, runs.clone(), passed).map(Some)
    }
}

/// For a step that the verdict can do without.
fn unless_interrupted<T>(outcome: Result<T, Error>) -> Result<Option<T>, Error> {
    match outcome {
        Err(Error::Interrupted) => Err(Error::Interrupted),
        outcome => Ok(outcome.ok()),
    }
}
