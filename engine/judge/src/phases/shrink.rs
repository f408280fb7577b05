//! What follows the first failure: making it small, and seeing whether it is steady.

use base::error::Error;
use base::parallel;
use problem::inputs::Mode;
use run::Verdict;

use super::failure::Failure;
use super::search;
use super::smallest::{fails_alike, smallest};
use crate::attempt::Attempt;
use crate::model::RefereeKind;
use crate::request::{Effort, Options, Scope};
use crate::session::{Session, unless_interrupted};
use crate::tally::Tally;
use crate::{budget, hints};

/// How often the final input is run again, to see whether the failure comes back.
const REPEATS: usize = 4;

const READABLE_BYTES: u64 = 1000;

/// A longer input may give way to a mutant of a sample.
const LEAP_BYTES: u64 = 10_000;

pub fn finish(session: Session, mut failure: Failure, scope: Scope) -> Result<Failure, Error> {
    if failure.is_explained() {
        return Ok(failure);
    }
    let first = &failure.rejection.attempt;
    if failure.runs.is_none() && !scope.is_narrow() && can_fail_elsewhere(session, first)? {
        let leap = leap(session, first)?;
        failure = smallest(session, first, leap.as_ref().unwrap_or(first))?;
    }
    let attempt = &mut failure.rejection.attempt;
    attempt.is_unsteady = attempt.is_unsteady || is_unsteady(session, attempt)?;
    let hint = hints::about(session, attempt);
    failure.rejection.hint =
        hint.or(if scope.is_narrow() { None } else { what_shrinking_lacks(session, attempt)? });
    Ok(failure)
}

/// What to add, if the input is still too long to read for want of it.
fn what_shrinking_lacks(session: Session, attempt: &Attempt) -> Result<Option<String>, Error> {
    if attempt.case.input.content.len() <= READABLE_BYTES || attempt.run.is_exhausted() {
        return Ok(None);
    }
    let reference = "a slow solution that is right, as `reference.py`";
    let shape = "a shape: `crosscheck shape > input.shape` drafts one";
    let has_rules = session.problem.answers.can_mutate()?
        || !session.problem.fresh_inputs.families().is_empty();
    let lacks = match (can_fail_elsewhere(session, attempt)?, has_rules) {
        (true, true) => return Ok(None),
        (true, false) => shape.to_owned(),
        (false, true) => reference.to_owned(),
        (false, false) => format!("{reference}, and {shape}"),
    };
    Ok(Some(format!("To get a smaller input, add {lacks}.")))
}

/// A crash or a time-out needs no answer, unless an interactor does.
fn can_fail_elsewhere(session: Session, first: &Attempt) -> Result<bool, Error> {
    let needs_answer = first.run.verdict == Verdict::WrongAnswer
        || session.problem.referee_kind() == RefereeKind::Interactor;
    Ok(!needs_answer || session.problem.answers.can_decide()?)
}

/// A small failure like this one, for a problem that has nothing to draw one from. Each cut of a
/// large input is expensive, and few leave it valid if its lines point at each other.
fn leap(session: Session, first: &Attempt) -> Result<Option<Attempt>, Error> {
    let bytes = first.case.input.content.len();
    let has_families = !session.problem.fresh_inputs.families().is_empty();
    if bytes <= LEAP_BYTES || first.run.is_exhausted() || has_families {
        return Ok(None);
    }
    let options = Options { effort: Effort::Time(budget::shrinking::LEAP), ..session.options };
    let searched = search::run(Session { options, ..session }, &mut Tally::default());
    let found = unless_interrupted(searched.map(|(_, failure)| failure))?;
    Ok(found.map(|failure| failure.rejection.attempt).filter(|found| {
        found.case.input.content.len() < bytes && fails_alike(session, &found.run, &first.run)
    }))
}

/// Runs at a limit are left out: they are expensive, and never end quite alike.
fn is_unsteady(session: Session, Attempt { case, run, .. }: &Attempt) -> Result<bool, Error> {
    if run.is_exhausted() || run.verdict == Verdict::OutputLimit {
        return Ok(false);
    }
    let repeats = if run.used.time < budget::QUICK_RUN { REPEATS } else { 1 };
    // The two sides of a dialogue may take turns differently.
    let is_dialogue = session.problem.referee_kind() == RefereeKind::Interactor;
    for again in
        parallel::map(&vec![case; repeats], |&case| session.attempt(case.clone(), Mode::Fresh))?
    {
        let again = again?.run;
        let prints_otherwise = !is_dialogue && again.stdout.digest() != run.stdout.digest();
        if !again.is_exhausted() && (again.verdict != run.verdict || prints_otherwise) {
            return Ok(true);
        }
    }
    Ok(false)
}
