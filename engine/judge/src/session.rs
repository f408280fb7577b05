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
use harness::model::compare::Spacing;
use harness::model::instance::{Instance, Origin};
use harness::search::first::first_failure;
use harness::search::shrink::{Trial, shrink};
use run::{Program, Verdict};
use shape::Shape;

use crate::attempt::{Attempt, Bench};
use crate::diagnose::{self, Observation};
use crate::folder::Folder;
use crate::inspect::{self, Inspection};
use crate::report::{Naming, Options, Progress, Rejection, Report};
use crate::tally::{Constant, Summary, Tally};

/// How often the final input is run again, to see whether the failure comes back.
const REPEATS: usize = 4;
/// Runs on larger inputs are not kept as evidence for naming.
const EVIDENCE_BYTES: u64 = 128 << 10;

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
        let bench = Bench {
            problem: entry.definition,
            program,
            spacing: options.spacing,
            output_bytes: None,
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
        let bench = Bench { problem, program, spacing: options.spacing, output_bytes };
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
        let searched = self.search(scope)?;
        match &searched.failed {
            Some(failed) => self.earn_rejection(&failed.attempt)?,
            None => self.earn_acceptance(&searched)?,
        }
        Ok(searched)
    }

    /// The machine must not be to blame, and the right solutions must agree on a valid input.
    fn earn_rejection(&self, Attempt { case, run, .. }: &Attempt) -> Result<(), Error> {
        self.excuse(run).map_or(Ok(()), Err)?;
        self.bench.problem.confirm(&case.input, case.answer.as_ref())
    }

    pub(crate) fn excuse(&self, run: &run::Run) -> Option<Error> {
        let is_guess = matches!(self.subject, Subject::Folder(folder) if folder.is_time_a_guess());
        let guess = (is_guess && run.verdict == Verdict::TimeLimit).then(|| {
"the package has no time limit, and no accepted solution that runs here to derive one from; give --time-limit".into()
});
        let why = guess.or_else(|| self.bench.program.handicap(run))?;
        Some(Error::NoVerdict(format!("the program failed ({}), but {why}", run.detail)))
    }

    /// The cases must have been able to tell a wrong program, and the helpers must work.
    pub(crate) fn earn_acceptance(&self, searched: &Searched) -> Result<(), Error> {
        let doubt = searched.doubt.clone().map_or(Ok(()), |doubt| Err(Error::NoVerdict(doubt)));
        let Subject::Folder(folder) = self.subject else { return doubt };
        folder.try_checker(&searched.spread)?;
        doubt?;
        searched.suspect_seeds.as_deref().map_or(Ok(()), |seeds| folder.try_seeds(seeds))
    }

    pub(crate) fn search(&self, scope: Scope) -> Result<Searched, Error> {
        let (bench, limits) = (self.bench, self.bench.program.limits);
        let has_checker = match self.subject {
            Subject::Crate(entry) => entry.has_check,
            Subject::Folder(folder) => !folder.contents().checkers.is_empty(),
        };
        let (mut tally, constant) = (Tally::new(limits), Constant::default());
        let is_narrow = !matches!(scope, Scope::All(_));
        let last =
            if let Scope::All(Some(path)) = scope { self.try_last_failure(path)? } else { None };
        tally.report.passes_last_failure = last.as_ref().map(Attempt::has_passed);
        let mut failure = last.filter(|attempt| !attempt.has_passed());
        if failure.is_none() {
            let (recipes, total) = self.recipes(scope)?;
            let attempt = |recipe: Recipe| {
                let Some(case) = recipe.try_case(bench.problem)? else { return Ok(Continue(None)) };
                constant.attempt(bench.problem, &case)?;
                let attempt = bench.attempt(case, limits.time)?;
                let summary = Summary::of(recipe, &attempt, is_narrow);
                let has_passed =
                    attempt.has_passed() || self.excused.contains(&attempt.run.verdict);
                Ok(if has_passed { Continue(Some(summary)) } else { Break((summary, attempt)) })
            };
            let found = first_failure(recipes, attempt, |summary| {
                summary.into_iter().for_each(|summary| tally.add(summary));
                (self.progress)("judging", tally.report.cases, total);
                Ok(Continue(()))
            })?;
            failure = found.map(|(summary, attempt)| {
                tally.add(summary);
                attempt
            });
        }
        let doubt = tally.doubt(&constant, has_checker).filter(|_| !is_narrow);
        let suspect_seeds = tally.suspect_seeds().map(<[_]>::to_vec);
        let Tally { report, spread, largest, .. } = tally;
        if failure.is_none() && report.evidence.inputs == 0 {
            let why = if report.cases == 0 {
                "there is no case to run"
            } else {
                "the reference is too slow to answer"
            };
            return Err(Error::NoVerdict(why.into()));
        }
        let passed = (!is_narrow).then_some(report.cases.saturating_sub(1));
        let failed =
            failure.map(|attempt| Failed { rejection: Rejection::of(&attempt), attempt, passed });
        let spread = spread.into_iter().chain(largest.map(|(_, recipe)| recipe));
        Ok(Searched { report, failed, spread: spread.collect(), doubt, suspect_seeds })
    }

    fn recipes(&self, scope: Scope) -> Result<(Recipes, u64), Error> {
        let (mut stored, problem) = (self.stored.clone(), self.bench.problem);
        match scope {
            Scope::All(_) => {
                let (generated, count) =
                    schedule::small_to_large(problem, self.options.seed, self.options.cases)?;
                let stretched = self.stretched();
                let count = count.saturating_add((stored.len() + stretched.len()) as u64);
                return Ok((Box::new(stored.into_iter().chain(generated).chain(stretched)), count));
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
                "there is no sample: no stored case has a name that starts with `sample`".into(),
            )),
            count => Ok((Box::new(stored.into_iter()), count)),
        }
    }

    /// An input for each size that the seeds may leave short of its bound.
    fn stretched(&self) -> Vec<Recipe> {
        let Some(shape) = self.shape.as_ref().filter(|_| self.options.cases > 0) else {
            return Vec::new();
        };
        let recipe = |aim| {
            let (shape, seed) = (shape.clone(), self.options.seed);
            Recipe::Aimed(Arc::new(move || shape.aimed(aim, seed)))
        };
        shape.stretches().into_iter().map(recipe).collect()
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
                == (best.run.verdict, best.run.is_stack_overflow)
                && self.excuse(&attempt.run).is_none();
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
                    failed.rejection.shrunk_from =
                        Some([first.case.input.values(), first.case.input.content.len()]);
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
        Ok(unless_interrupted(inspect::passes(self.bench.problem, self.bench.program, spread))?
            .flatten())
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
        let bench = Bench { spacing: Some(Spacing::Never), ..self.bench };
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
