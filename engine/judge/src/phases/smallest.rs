//! Making a failure small. That runs warm, and is done again fresh if a fresh run does not bear it out.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use base::error::Error;
use base::parallel::lock;
use problem::inputs::Mode;
use problem::instance::Instance;
use problem::shrink::{Shrunk, Trial, shrink};
use run::{Run, Verdict};

use super::failure::Failure;
use crate::attempt::Attempt;
use crate::budget;
use crate::report::Extent;
use crate::session::Session;

/// Runs on larger inputs are not kept as evidence for naming.
const EVIDENCE_BYTES: u64 = 128 << 10;

/// The smallest failure like the `first` that is found from `start`.
pub fn smallest(session: Session, first: &Attempt, start: &Attempt) -> Result<Failure, Error> {
    let is_new = |attempt: &Attempt| {
        attempt.case.input.content.digest() != first.case.input.content.digest()
    };
    let (mut shrunk, mut runs) = descend(session, start, Mode::Warm)?;
    if is_new(&shrunk.failure) {
        match borne_out(session, shrunk.failure.clone()) {
            Ok(attempt) if fails_alike(session, &attempt.run, &first.run) => {
                shrunk.failure = attempt
            }
            // A validator may let through what the statement rules out, or a right solution be wrong there.
            Ok(_) | Err(Error::Helper { .. }) => {
                (shrunk, runs) = descend(session, start, Mode::Fresh)?
            }
            Err(error) => return Err(error),
        }
    }

    let mut failure = Failure { runs: Some(runs), ..Failure::of(first.clone()) };
    failure.rejection.is_cut_short = shrunk.is_cut_short;
    if is_new(&shrunk.failure) {
        let is_unsteady = first.is_unsteady || shrunk.failure.is_unsteady;
        failure.rejection.attempt = Attempt { is_unsteady, ..shrunk.failure };
        failure.rejection.shrunk_from = Some(Extent::of(&first.case.input.content));
    }
    Ok(failure)
}

fn borne_out(session: Session, attempt: Attempt) -> Result<Attempt, Error> {
    // A time-out has never been a warm run, and is expensive to repeat.
    let attempt = match attempt.run.verdict {
        Verdict::TimeLimit => attempt,
        _ => session.confirm(attempt)?,
    };
    session.problem.answers.vouch(&attempt.case)?;
    Ok(attempt)
}

/// Whether a run failed as the known one did, and by the program's own fault.
pub fn fails_alike(session: Session, run: &Run, known: &Run) -> bool {
    run.verdict == known.verdict
        && run.is_stack_overflow == known.is_stack_overflow
        && session.machine_fault(run).is_none()
}

/// The smallest failure found, and the runs on the way. Fresh, the right solutions must agree on each step.
fn descend(
    session: Session,
    first: &Attempt,
    mode: Mode,
) -> Result<(Shrunk<Attempt>, Vec<Attempt>), Error> {
    let inputs = session.problem.inputs(mode);
    let budget = inputs.shrink_budget();
    let limit = session.runner.limits().time;
    let patience = match first.run.is_exhausted() {
        true => limit,
        false => limit.min(3 * first.run.used.time + budget::shrinking::GRACE),
    };
    let has_pitfalls = session.problem.pitfalls.is_some_and(|it| !it.mistakes().is_empty());
    let count = AtomicU64::new(0);
    let seen = Mutex::new(Vec::new());

    let test = |input: &Instance, best: &Attempt| {
        let length = best.case.input.content.len();
        let Some(time) = best.run.time_to_repeat(patience, length, input.content.len()) else {
            return Ok(Trial::SKIPPED);
        };
        let attempt = session.evaluate(input.clone(), mode, time)?;
        (session.progress)("shrinking", count.fetch_add(1, Relaxed).min(budget.runs), budget.runs);
        let is_cut_off = attempt.run.verdict == Verdict::TimeLimit && time < limit;
        let is_short = input.content.len().max(attempt.run.stdout.len()) <= EVIDENCE_BYTES;
        if has_pitfalls && is_short && !is_cut_off {
            lock(&seen).push(attempt.clone());
        }
        // A run that goes to a limit takes as long as many others.
        let cost = match attempt.run.verdict {
            Verdict::TimeLimit if first.run.verdict == Verdict::TimeLimit => budget.runs / 4,
            _ if is_cut_off => budget.runs / 100,
            _ if attempt.run.is_exhausted() => budget.runs / 50,
            _ => 1,
        };
        if !fails_alike(session, &attempt.run, &best.run) || session.lacks_a_word_on(&attempt.case)
        {
            return Ok(Trial { failure: None, cost });
        }
        if mode == Mode::Fresh {
            session.problem.answers.vouch(&attempt.case)?;
        }
        Ok(Trial { failure: Some(attempt), cost })
    };
    let shrunk = shrink(inputs, budget, (first.case.input.clone(), first.clone()), test)?;

    let mut runs = std::mem::take(&mut *lock(&seen));
    runs.retain(|run| shrunk.tried.contains(&run.case.input.content.digest()));
    if has_pitfalls {
        runs.push(first.clone());
    }
    Ok((shrunk, runs))
}
