//! What follows the first failure: making it small, and naming the mistake. Both run warm, and both
//! are done again fresh if a fresh run does not bear them out.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::{Failed, Judge, Shrunk, Subject, unless_interrupted};
use crate::attempt::{Attempt, Bench};
use crate::diagnose::{self, Observation};
use crate::report::{Naming, Rejection};
use base::error::Error;
use base::parallel::{self, lock};
use harness::model::case::Case;
use harness::model::compare::Spacing;
use harness::model::instance::Instance;
use harness::search::shrink::{Trial, shrink};
use run::{Call, Run, Verdict};

/// How often the final input is run again, to see whether the failure comes back.
const REPEATS: usize = 4;

/// Runs on larger inputs are not kept as evidence for naming.
const EVIDENCE_BYTES: u64 = 128 << 10;

/// Unless a time-out is what is looked for, a smaller input gets this much more than thrice the time.
const GRACE: Duration = Duration::from_millis(50);

/// Before a longer input is cut, mutants of the samples are searched for so long.
const LEAP_BYTES: u64 = 10_000;
const LEAP_TIME: Duration = Duration::from_secs(3);

/// So many of the warm runs behind a name are repeated fresh.
const SPOT_CHECKS: usize = 4;

fn is_alike(one: &Run, other: &Run) -> bool {
    (one.verdict, one.is_stack_overflow) == (other.verdict, other.is_stack_overflow)
}

impl Judge<'_> {
    /// Finds the smallest failure that earns the same verdict, and runs that again.
    pub fn shrink(&self, first: Failed) -> Result<Shrunk, Error> {
        let mut shrunk = match first.passed {
            Some(_) => self.smallest(first)?,
            None => Shrunk { failed: first, runs: Vec::new() },
        };
        shrunk.failed.rejection.is_unsteady = self.is_unsteady(&shrunk.failed.attempt)?;
        shrunk.failed.rejection.hint = self.hint(&shrunk.failed.attempt);
        Ok(shrunk)
    }

    fn smallest(&self, mut failed: Failed) -> Result<Shrunk, Error> {
        let (first, Bench { problem, program, .. }) = (failed.attempt.clone(), self.bench);
        let is_new = |attempt: &Attempt| {
            attempt.case.input.content.digest() != first.case.input.content.digest()
        };
        let start = self.leap(&first)?.unwrap_or_else(|| first.clone());
        let (mut best, mut runs, mut is_cut_short) =
            self.with_warmth(true, |bench| self.descend(bench, &start, false))?;
        if is_new(&best) {
            let fresh = || {
                // A time-out has never been a warm run, and is dear to repeat.
                let case = Case::answered(problem, best.case.input.clone())?;
                let attempt = if best.run.verdict == Verdict::TimeLimit {
                    best.clone()
                } else {
                    self.bench.attempt(case, program.limits.time)?
                };
                problem.confirm(&attempt.case.input, attempt.case.answer.as_ref()).map(|()| attempt)
            };
            match fresh() {
                Ok(attempt) if is_alike(&attempt.run, &first.run) => best = attempt,
                // A validator may let through what the statement rules out, or a right solution be wrong there.
                Ok(_) | Err(Error::Helper { .. }) => {
                    (best, runs, is_cut_short) = self.descend(self.bench, &start, true)?
                }
                Err(error) => return Err(error),
            }
        }
        if is_new(&best) {
            let Rejection { stored, seed, .. } = failed.rejection;
            failed.rejection = Rejection::of(&best);
            (failed.rejection.stored, failed.rejection.seed) = (stored, seed);
            failed.rejection.shrunk_from =
                Some([first.case.input.values(), first.case.input.content.len()]);
            failed.attempt = best;
        }
        failed.rejection.is_cut_short = is_cut_short;
        Ok(Shrunk { failed, runs })
    }

    /// A small failure like this one, for a problem that has nothing to draw one from. Each cut of a
    /// large input is dear, and few leave it valid if its lines point at each other.
    fn leap(&self, first: &Attempt) -> Result<Option<Attempt>, Error> {
        let bytes = first.case.input.content.len();
        if bytes <= LEAP_BYTES
            || first.run.is_exhausted()
            || !self.bench.problem.families().is_empty()
        {
            return Ok(None);
        }
        Ok(unless_interrupted(self.search_for(LEAP_TIME))?.flatten().filter(|found| {
            found.case.input.content.len() < bytes && self.may_replace(&found.run, &first.run)
        }))
    }

    /// Whether a run failed as the known one did, and by the program's own fault.
    fn may_replace(&self, run: &Run, known: &Run) -> bool {
        is_alike(run, known) && self.excuse(run).is_none()
    }

    /// The smallest failure found, the runs on the way, and whether the time ran out. If `is_wary`,
    /// the right solutions must agree on each step.
    fn descend(
        &self,
        bench: Bench,
        first: &Attempt,
        is_wary: bool,
    ) -> Result<(Attempt, Vec<Observation>, bool), Error> {
        let (budget, limit) = (bench.problem.budget(), bench.program.limits.time);
        let has_pitfalls =
            matches!(self.subject, Subject::Crate(entry) if !entry.pitfalls().is_empty());
        let is_slow = first.run.verdict == Verdict::TimeLimit;
        let patience = if first.run.is_exhausted() {
            limit
        } else {
            limit.min(3 * first.run.used.time + GRACE)
        };
        let (count, seen) = (AtomicU64::new(0), Mutex::new(Vec::new()));
        let test = |input: &Instance, best: &Attempt| {
            let Some(time) = best.run.time_to_repeat(
                patience,
                best.case.input.content.len(),
                input.content.len(),
            ) else {
                return Ok(Trial::SKIPPED);
            };
            let attempt = bench.attempt(Case::answered(bench.problem, input.clone())?, time)?;
            (self.progress)("shrinking", count.fetch_add(1, Relaxed).min(budget.runs), budget.runs);
            let is_cut_off = attempt.run.verdict == Verdict::TimeLimit && time < limit;
            if has_pitfalls
                && !is_cut_off
                && input.content.len().max(attempt.run.stdout.len()) <= EVIDENCE_BYTES
            {
                lock(&seen).push(Observation::of(&attempt));
            }
            // A run that goes to a limit takes as long as many others.
            let cost = match attempt.run.verdict {
                Verdict::TimeLimit if is_slow => budget.runs / 4,
                _ if is_cut_off => budget.runs / 100,
                _ if attempt.run.is_exhausted() => budget.runs / 50,
                _ => 1,
            };
            let is_gain = self.may_replace(&attempt.run, &best.run);
            if is_gain && is_wary {
                bench.problem.confirm(input, attempt.case.answer.as_ref())?;
            }
            Ok(Trial { failure: is_gain.then_some(attempt), cost })
        };
        let shrunk =
            shrink(bench.problem, budget, (first.case.input.clone(), first.clone()), test)?;
        let mut runs = std::mem::take(&mut *lock(&seen));
        runs.retain(|run| shrunk.tried.contains(&run.case.input.content.digest()));
        runs.extend(has_pitfalls.then(|| Observation::of(first)));
        Ok((shrunk.failure, runs, shrunk.is_cut_short))
    }

    /// A case that failed warm has passed fresh. Whoever is to blame is run fresh from now on.
    pub(super) fn find_who_differs_warm(
        &self,
        Attempt { case, run, .. }: &Attempt,
    ) -> Result<(), Error> {
        let program = self.bench.program;
        let warm = program.run(Call {
            stdin: Some(&case.input.content),
            is_warm: true,
            ..Call::default()
        })?;
        let was_the_helpers =
            warm.is_warm && (warm.code, warm.stdout.digest()) == (run.code, run.stdout.digest());
        match self.folder() {
            Some(folder) if was_the_helpers || !program.has_warm_runs() => folder.stay_cold(),
            _ => program.stay_cold(),
        }
        Ok(())
    }

    /// Runs at a limit are left out: they are dear, and never end quite alike.
    fn is_unsteady(&self, Attempt { case, run, .. }: &Attempt) -> Result<bool, Error> {
        if run.is_exhausted() || run.verdict == Verdict::OutputLimit {
            return Ok(false);
        }
        let repeats = if run.used.time.as_millis() < 200 { REPEATS } else { 1 };
        let differs = parallel::map(&[(); REPEATS][..repeats], |()| {
            let again = self.bench.attempt(case.clone(), self.bench.program.limits.time)?.run;
            // The two sides of a dialogue may take turns differently.
            let prints_otherwise =
                self.bench.interactive.is_none() && again.stdout.digest() != run.stdout.digest();
            Ok(!again.is_exhausted() && (again.verdict != run.verdict || prints_otherwise))
        })?;
        Ok(differs.into_iter().collect::<Result<Vec<_>, Error>>()?.contains(&true))
    }

    /// Looks for the known mistake, or pair of them, that predicts all that the program does. The
    /// pitfall of the name `ruled_out` is taken to be unknown.
    pub fn name(
        &self,
        Shrunk { failed, runs }: &Shrunk,
        ruled_out: Option<&str>,
    ) -> Result<Option<Naming>, Error> {
        let (Subject::Crate(entry), Some(passed)) = (self.subject, &failed.passed) else {
            return Ok(None);
        };
        if runs.is_empty() || failed.rejection.is_unsteady {
            return Ok(None);
        }
        let mut mistakes = entry.definition.mistakes();
        mistakes.retain(|mistake| Some(mistake.name()) != ruled_out);
        // A mistake in the layout is none of the known ones.
        let (fresh, limits) =
            (Bench { spacing: Some(Spacing::Never), ..self.bench }, self.bench.program.limits);
        let warm_runs = Mutex::new(Vec::new());
        let conclude = |may_be_warm: bool, seen: Vec<Observation>| {
            let run = |case: &Case, time: Duration| {
                // Less than the full time is given where time and memory are what is measured.
                let attempt = Bench {
                    is_warm: may_be_warm && time == limits.time && time.as_millis() > 250,
                    ..fresh
                }
                .attempt(case.clone(), time)?;
                lock(&warm_runs).extend(attempt.run.is_warm.then(|| attempt.clone()));
                Ok(Observation::of(&attempt))
            };
            let inquiry = diagnose::Inquiry {
                problem: entry.definition,
                stored: &self.stored,
                limits,
                run: &run,
                progress: self.progress,
            };
            inquiry.conclude(&mistakes, seen, passed.iter().cloned())
        };
        let naming = conclude(true, runs.clone())?;

        let mut checks = std::mem::take(&mut *lock(&warm_runs));
        checks.retain(|attempt| !attempt.has_passed() && matches!(naming, Naming::Explained(..)));
        let checks: Vec<_> = checks.iter().rev().step_by(checks.len() / SPOT_CHECKS + 1).collect();
        let is_borne_out = parallel::map(&checks, |warm| {
            let again = fresh.attempt(warm.case.clone(), limits.time);
            again.is_ok_and(|again| {
                (again.run.verdict, again.run.stdout.digest())
                    == (warm.run.verdict, warm.run.stdout.digest())
            })
        })?;
        if is_borne_out.contains(&false) {
            conclude(false, vec![Observation::of(&failed.attempt)]).map(Some)
        } else {
            Ok(Some(naming))
        }
    }
}
