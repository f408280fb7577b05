//! The judging of one program, step by step, so that each result can be shown when it is known.

use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::attempt::{Attempt, Bench};
use super::diagnose::{self, Observation};
use super::inspect::{self, Inspection};
use super::report::{Diagnosis, Naming, Options, Progress, Rejection, Report};
use super::tally::{Summary, Tally};
use crate::cases::recipe::{CaseFiles, Recipe};
use crate::cases::schedule::{self, Recipes};
use crate::cases::stored::{self, File};
use crate::entry::Entry;
use crate::error::Error;
use crate::folder::Folder;
use crate::model::case::Case;
use crate::model::definition::Crate;
use crate::model::instance::{Instance, Origin};
use crate::model::part::Mistake;
use crate::parallel;
use crate::program::launch::Program;
use crate::program::run::Verdict;
use crate::program::system;
use crate::search::first::first_failure;
use crate::search::shrink::{Trial, shrink};

/// How often the final input is run again, to see whether the failure comes back.
const REPEATS: usize = 4;
/// Runs on larger inputs are not kept as evidence for naming.
const EVIDENCE_BYTES: u64 = 128 << 10;

/// A program before a problem. Use it inside [`supervised`](crate::judge::supervised): first
/// [`find`](Self::find), and then any of the later steps, in order.
pub struct Judge<'a> {
    bench: Bench<'a>,
    /// For a crate, its code and the mistakes that may be named.
    catalogue: Option<(&'a dyn Crate, Vec<Mistake>)>,
    options: Options,
    progress: Progress<'a>,
    stored: Vec<Recipe>,
    has_shape: bool,
    has_reference: bool,
    /// Whether only `stored` is run, and nothing is shrunk or named.
    is_narrow: bool,
    last_failure: Option<Recipe>,
    /// How many cases passed, and a few of them.
    passed: (u64, Vec<Recipe>),
    failure: Option<Attempt>,
    evidence: Vec<Observation>,
}

impl<'a> Judge<'a> {
    /// `files` is the problem's folder under `testdata/`.
    pub fn of_crate(
        problem: &'static Entry,
        files: &[File],
        program: &'a Program,
        options: Options,
        progress: Progress<'a>,
    ) -> Result<Self, Error> {
        let mut cases = stored::load(problem.definition, files)?;
        // Of two cases with one input, a sample is the one to keep.
        cases.dedup_by(|later, earlier| {
            let is_same = later.1.input.content.text() == earlier.1.input.content.text();
            if is_same && later.0.starts_with("sample") {
                std::mem::swap(later, earlier);
            }
            is_same
        });
        let stored = cases.into_iter().map(|(_, case)| Recipe::Ready(case)).collect();
        let bench = Bench { problem: problem.definition, program, is_exact: options.is_exact };
        let catalogue = Some((problem.definition, problem.definition.mistakes()));
        Ok(Self {
            catalogue,
            has_shape: problem.shape.is_some(),
            ..Self::new(bench, stored, options, progress)
        })
    }

    /// The same for a folder.
    pub fn of_folder(
        folder: &'a Folder,
        program: &'a Program,
        options: Options,
        progress: Progress<'a>,
    ) -> Self {
        folder.be_patient(program.limits.time);
        let bench = Bench { problem: folder.definition(), program, is_exact: options.is_exact };
        let (has_shape, has_reference) = (folder.shape().is_some(), folder.has_reference());
        Self { has_shape, has_reference, ..Self::new(bench, folder.stored(), options, progress) }
    }

    fn new(
        bench: Bench<'a>,
        stored: Vec<Recipe>,
        options: Options,
        progress: Progress<'a>,
    ) -> Self {
        Self {
            bench,
            catalogue: None,
            options,
            progress,
            stored,
            has_shape: false,
            has_reference: true,
            is_narrow: false,
            last_failure: None,
            passed: (0, Vec::new()),
            failure: None,
            evidence: Vec::new(),
        }
    }

    /// Keeps to the samples, and returns how many there are.
    pub fn keep_to_samples(&mut self) -> usize {
        self.stored.retain(Recipe::is_sample);
        self.is_narrow = true;
        self.stored.len()
    }

    /// Keeps to one input. With no reference, its answer is the `.ans` or `.out` file beside it.
    pub fn keep_to_input(&mut self, input: &Path) -> Result<(), Error> {
        let recipe = self.given(input, &input.display().to_string());
        let case = recipe.case(self.bench.problem)?;
        self.bench.problem.confirm(&case.input, case.answer.as_ref())?;
        (self.stored, self.is_narrow) = (vec![Recipe::Ready(case)], true);
        Ok(())
    }

    /// Tries this input before all others, unless the problem no longer takes it.
    pub fn start_with(&mut self, last_failure: &Path) {
        self.last_failure = Some(self.given(last_failure, "the last failure"));
    }

    /// Takes a pitfall out of those that may be named.
    pub fn rule_out(&mut self, pitfall: &str) {
        self.catalogue.iter_mut().for_each(|(_, all)| all.retain(|it| it.name() != pitfall));
    }

    fn given(&self, input: &Path, name: &str) -> Recipe {
        let beside = ["ans", "out"].map(|extension| input.with_extension(extension));
        let answer = beside.into_iter().find(|path| !self.has_reference && path.is_file());
        Recipe::Filed(Arc::new(CaseFiles {
            origin: Origin::Given(name.into()),
            input: input.to_owned(),
            answer,
        }))
    }

    fn recipes(&self) -> Result<(Recipes, u64), Error> {
        let stored = self.stored.clone().into_iter();
        if self.is_narrow {
            return Ok((Box::new(stored), self.stored.len() as u64));
        }
        let (generated, count) =
            schedule::small_to_large(self.bench.problem, self.options.seed, self.options.cases)?;
        Ok((Box::new(stored.chain(generated)), count.saturating_add(self.stored.len() as u64)))
    }

    /// All steps but the inspection.
    pub fn complete(mut self) -> Result<Report, Error> {
        let mut report = self.find()?;
        self.shrink(&mut report)?;
        self.name(&mut report)?;
        Ok(report)
    }

    /// Runs the cases up to the first failure.
    pub fn find(&mut self) -> Result<Report, Error> {
        let mut report = self.search()?;
        if let Some(Attempt { case, .. }) = self.failure.as_ref().filter(|_| report.cases > 0) {
            self.bench.problem.confirm(&case.input, case.answer.as_ref())?;
        }
        report.notes = self.notes();
        Ok(report)
    }

    fn notes(&self) -> Vec<String> {
        [
            system::tight_limits(),
            self.bench.program.note().into_iter().collect(),
            self.bench.problem.notes(),
        ]
        .concat()
    }

    /// The same without asking the right solutions to confirm it.
    pub(crate) fn search(&mut self) -> Result<Report, Error> {
        let (bench, limits) = (self.bench, self.bench.program.limits);
        let mut tally = Tally::new(limits, self.has_shape);
        let last = self.try_last_failure()?;
        tally.report.passes_last_failure = last.as_ref().map(Attempt::has_passed);
        self.failure = last.filter(|attempt| !attempt.has_passed());

        if self.failure.is_none() {
            let (recipes, total) = self.recipes()?;
            let (has_shape, is_narrow, progress) = (self.has_shape, self.is_narrow, self.progress);
            let attempt = |recipe: Recipe| {
                let attempt = bench.attempt(recipe.case(bench.problem)?, limits.time)?;
                let summary = Summary::of(recipe, &attempt, has_shape, is_narrow);
                Ok(if attempt.has_passed() { Continue(summary) } else { Break((summary, attempt)) })
            };
            let failure = first_failure(recipes, attempt, |summary| {
                tally.add(summary);
                progress("judging", tally.report.cases, total);
                Ok(Continue(()))
            })?;
            let largest = tally.largest.take().map(|largest| largest.1);
            self.passed = (tally.report.cases, tally.spread.drain(..).chain(largest).collect());
            self.failure = failure.map(|(summary, attempt)| {
                tally.add(summary);
                attempt
            });
        }

        let mut report = tally.report;
        report.rejection = self.failure.as_ref().map(|attempt| {
            let origin = &attempt.case.input.origin;
            let stored =
                if let Origin::Stored(name) = origin { Some(name.to_string()) } else { None };
            let mut rejection = Rejection::of(attempt);
            (rejection.stored, rejection.seed) = (stored, origin.seed());
            rejection
        });
        let uncompared = report.coverage.map_or(0, |coverage| coverage.uncompared);
        match (&report.rejection, report.cases) {
            (None, 0) => Err(Error::NoVerdict("there is no case to run")),
            (None, cases) if cases == uncompared => {
                Err(Error::NoVerdict("the reference is too slow to answer"))
            }
            _ => Ok(report),
        }
    }

    fn try_last_failure(&self) -> Result<Option<Attempt>, Error> {
        let (Some(recipe), Bench { problem, program, .. }) = (&self.last_failure, self.bench)
        else {
            return Ok(None);
        };
        let attempt = recipe.case(problem).and_then(|case| {
            problem.confirm(&case.input, case.answer.as_ref())?;
            self.bench.attempt(case, program.limits.time)
        });
        match attempt {
            Err(Error::Interrupted) => Err(Error::Interrupted),
            attempt => Ok(attempt.ok()),
        }
    }

    /// Replaces the failure by the smallest found that earns the same verdict, and runs that again.
    pub fn shrink(&mut self, report: &mut Report) -> Result<(), Error> {
        let (Some(first), Some(earlier)) = (self.failure.clone(), report.rejection.take()) else {
            return Ok(());
        };
        let (mut smallest, mut is_cut_short, mut doubt) = (first.clone(), false, None);
        if !self.is_narrow {
            (smallest, is_cut_short) = self.smallest(&first)?;
        }
        let is_shrunk = smallest.case.input.origin != first.case.input.origin;
        match is_shrunk.then(|| {
            self.bench.problem.confirm(&smallest.case.input, smallest.case.answer.as_ref())
        }) {
            // A validator may let through what the statement rules out.
            Some(Err(error @ Error::Helper { .. })) => {
                (smallest, doubt) =
                    (first.clone(), Some(format!("the input is not shrunk, since {error}")));
            }
            Some(Err(error)) => return Err(error),
            _ => {}
        }

        let mut rejection = Rejection::of(&smallest);
        (rejection.stored, rejection.seed, rejection.is_cut_short) =
            (earlier.stored, earlier.seed, is_cut_short);
        rejection.shrunk_from = (is_shrunk && doubt.is_none()).then(|| first.case.input.values());
        rejection.is_unsteady = self.is_unsteady(&smallest)?;
        (report.rejection, self.failure) = (Some(rejection), Some(smallest));
        report.notes = self.notes().into_iter().chain(doubt).collect();
        Ok(())
    }

    fn smallest(&mut self, first: &Attempt) -> Result<(Attempt, bool), Error> {
        let (bench, progress, budget) = (self.bench, self.progress, self.bench.problem.budget());
        let has_pitfalls = self.catalogue.as_ref().is_some_and(|catalogue| !catalogue.1.is_empty());
        let (runs, seen) = (AtomicU64::new(0), Mutex::new(Vec::new()));
        let test = |input: &Instance, best: &Attempt| {
            let (length, limit) = (best.case.input.content.len(), bench.program.limits.time);
            let Some(time) = best.run.time_to_repeat(limit, length, input.content.len()) else {
                return Ok(Trial::SKIPPED);
            };
            let attempt = bench.attempt(Case::answered(bench.problem, input.clone())?, time)?;
            progress("shrinking", runs.fetch_add(1, Relaxed).min(budget.runs), budget.runs);
            if has_pitfalls
                && input.content.len() <= EVIDENCE_BYTES
                && attempt.run.stdout.len() <= EVIDENCE_BYTES
            {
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
        self.evidence = seen.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.evidence.retain(|it| shrunk.tried.contains(&it.case.input.content.digest()));
        self.evidence.extend(has_pitfalls.then(|| Observation::of(first)));
        Ok((shrunk.failure, shrunk.is_cut_short))
    }

    /// Runs at a limit are left out: they are dear, and never end quite alike.
    fn is_unsteady(&self, failure: &Attempt) -> Result<bool, Error> {
        let Attempt { case, run, .. } = failure;
        if run.is_exhausted() || run.verdict == Verdict::OutputLimit {
            return Ok(false);
        }
        let repeats = if run.used.time.as_millis() < 200 { REPEATS } else { 1 };
        let again = parallel::map(&[(); REPEATS][..repeats], |()| {
            let again = self.bench.attempt(case.clone(), self.bench.program.limits.time)?.run;
            Ok(!again.is_exhausted()
                && (again.verdict, again.stdout.digest()) != (run.verdict, run.stdout.digest()))
        })?;
        again
            .into_iter()
            .try_fold(false, |is_unsteady, differs: Result<_, Error>| Ok(is_unsteady | differs?))
    }

    /// Runs C, C++ or Rust again under checks: on its failure, or else on a few cases that it passed.
    pub fn inspect(&self) -> Result<Option<Inspection>, Error> {
        let Bench { problem, program, .. } = self.bench;
        let inspection = match &self.failure {
            Some(Attempt { run, .. })
                if run.is_exhausted() && run.verdict != Verdict::TimeLimit =>
            {
                Ok(None)
            }
            Some(Attempt { case, .. }) => {
                inspect::failure(problem, program, &case.input, !self.is_narrow)
            }
            None if self.is_narrow => Ok(None),
            None => inspect::passes(problem, program, &self.passed.1),
        };
        inspection.or_else(
            |error| if matches!(error, Error::Interrupted) { Err(error) } else { Ok(None) },
        )
    }

    /// Looks for the known mistake, or pair of them, that predicts all that the program does.
    pub fn name(&mut self, report: &mut Report) -> Result<(), Error> {
        let (Some(rejection), Some((problem, mistakes))) = (&mut report.rejection, &self.catalogue)
        else {
            return Ok(());
        };
        if self.evidence.is_empty() || rejection.is_unsteady {
            return Ok(());
        }
        // A mistake in the layout is none of the known ones.
        let bench = Bench { is_exact: false, ..self.bench };
        let inquiry = diagnose::Inquiry {
            problem: *problem,
            stored: &self.stored,
            limits: bench.program.limits,
            run: &|case, time| Ok(Observation::of(&bench.attempt(case.clone(), time)?)),
            progress: self.progress,
        };
        let passed = self.recipes()?.0.take(self.passed.0 as usize);
        let naming = inquiry.conclude(mistakes, std::mem::take(&mut self.evidence), passed)?;
        if let Naming::Explained(named, cases) = &naming
            && let [only] = &named[..]
        {
            rejection.diagnosis = Some(Diagnosis { pitfall: only.pitfall, cases: *cases });
        }
        rejection.naming = Some(naming);
        Ok(())
    }
}
