//! Judging from start to end. Each part of the outcome is told as soon as it is known.

use std::time::Instant;

use base::error::Error;
use base::parallel;
use run::{Program, Verdict};

use crate::limits;
use crate::model::Problem;
use crate::phases::beyond::{self, Beyond};
use crate::phases::failure::Failure;
use crate::phases::{cases, fix, inspect, name, shrink, slow, vouch};
use crate::report::{Fix, Inspection, Naming, Rejection, Report};
use crate::request::Request;
use crate::session::Session;

/// What a report is made of, in text or in JSON.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// Something that the user should know. It may come twice.
    Note(&'a str),
    /// The cases have been run, up to the first failure.
    Ran(&'a Report),
    Accepted(&'a Report),
    /// The rule by which the program got its limits, where that bears on the verdict.
    Limited(&'a str),
    /// It goes out of bounds on a case that it passes.
    Lucky(&'a Inspection),
    /// The verdict is certain, and its input is yet to be shrunk.
    Rejected(&'a Report, &'a Rejection),
    Shrunk(&'a Rejection),
    Inspected(&'a Rejection, &'a Inspection),
    Named(&'a Naming),
    Fixed(&'a Fix),
    /// A fix was not asked for, and could be.
    Fixable,
}

type Sink<'a, E> = &'a mut dyn FnMut(Event) -> Result<(), E>;

/// Call this inside [`run::supervised`].
pub fn judge<E: From<Error>>(
    problem: &Problem,
    program: &Program,
    request: Request,
    sink: Sink<E>,
) -> Result<Verdict, E> {
    let verdict = phases(problem, program, request, sink);
    tell_notes(problem, sink)?;
    verdict
}

fn phases<E: From<Error>>(
    problem: &Problem,
    unlimited: &Program,
    request: Request,
    sink: Sink<E>,
) -> Result<Verdict, E> {
    let program = &unlimited.clone().with_limits(limits::for_request(problem, unlimited, request));
    let tell_rule = |verdict, used, sink: Sink<E>| {
        let rule = limits::rule(problem, program, request, verdict, used);
        rule.map_or(Ok(()), |rule| sink(Event::Limited(&rule)))
    };
    let Request { scope, options, progress, .. } = request;
    let session = Session { problem, runner: program, options, progress };

    let start = Instant::now();
    let (ran, failure) = cases::run(session, scope)?;
    let searched_for = start.elapsed();
    // Timing a package's solutions is expensive, so it waits until a program needs the time.
    if failure.as_ref().is_some_and(Failure::is_time_out) && problem.timing.settle()? {
        return phases(problem, unlimited, request, sink);
    }
    let report = &ran.tally.report;
    tell_notes(problem, sink)?;
    sink(Event::Ran(report))?;

    let failure = match failure {
        Some(failure) => slow::on_a_design(session, failure, scope)?,
        None => {
            vouch::for_acceptance(session, &ran, scope)?;
            let spread = if scope.is_narrow() { Vec::new() } else { ran.tally.spread() };
            let (inspection, beyond) = parallel::both(
                || inspect::passes(problem, program, &spread),
                || beyond::compare(session, program, &ran.tally, scope),
            )?;
            match beyond? {
                Beyond::Wrong(failure) => *failure,
                Beyond::Doubt(doubt) => return Err(Error::NoVerdict(doubt).into()),
                Beyond::Alike => {
                    sink(Event::Accepted(report))?;
                    tell_rule(Verdict::Accepted, report.worst, sink)?;
                    inspection?.map_or(Ok(()), |inspection| sink(Event::Lucky(&inspection)))?;
                    return Ok(Verdict::Accepted);
                }
            }
        }
    };

    vouch::for_rejection(session, &failure.rejection.attempt)?;
    sink(Event::Rejected(report, &failure.rejection))?;
    let mut failure = shrink::finish(session, failure, scope)?;
    failure.rejection.slowness = slow::explain(session, program, &failure)?;
    let rejection = &failure.rejection;
    sink(Event::Shrunk(rejection))?;
    tell_rule(rejection.verdict(), rejection.attempt.run.used, sink)?;
    if !failure.is_explained()
        && let Some(inspection) = inspect::failure(problem, program, &rejection.attempt, scope)?
    {
        sink(Event::Inspected(rejection, &inspection))?;
    }
    if let Some(naming) = name::mistake(session, &failure, &ran.tally.passed)? {
        sink(Event::Named(&naming))?;
    }
    let is_line_named = rejection.cause.is_some();
    if request.wants_fix && is_line_named {
        sink(Event::Fixed(&Fix::Unfit("the line above is the one to change".into())))?;
    } else if request.wants_fix {
        sink(Event::Fixed(&fix::find(session, program, &rejection.attempt, searched_for)?))?;
    } else if !is_line_named && !scope.is_narrow() && fix::is_possible(problem, program) {
        sink(Event::Fixable)?;
    }
    Ok(rejection.verdict())
}

fn tell_notes<E>(problem: &Problem, sink: Sink<E>) -> Result<(), E> {
    problem.all_notes().iter().try_for_each(|note| sink(Event::Note(note)))
}
