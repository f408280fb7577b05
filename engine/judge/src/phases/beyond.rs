//! Beyond the reference: comparing a program with its twins on the inputs that had no answer.
//!
//! A twin that answers otherwise proves nothing yet. It must do so every time, and agree with the
//! program on small inputs. Then the checks or the reference may tell which of the two is wrong.

mod pair;

use std::ops::ControlFlow::{Break, Continue};
use std::time::Instant;

use base::error::Error;
use base::limits::Limits;
use base::parallel;
use problem::first::first_failure;
use problem::inputs::Mode;
use run::Program;

pub use self::pair::Beyond;
use self::pair::{Pair, Split};
use super::harmless::base_for_changes;
use crate::budget::large::at_the_limits;
use crate::fix::{Code, Room, narrow_long, twins};
use crate::model::RefereeKind;
use crate::request::Scope;
use crate::session::{Session, unless_interrupted};
use crate::tally::{Tally, Uncompared};

pub fn compare(
    session: Session,
    program: &Program,
    tally: &Tally,
    scope: Scope,
) -> Result<Beyond, Error> {
    let is_narrow = session.problem.site.is_some_and(|site| site.has_narrow_long);
    let is_dialogue = session.problem.referee_kind() == RefereeKind::Interactor;
    let Some((text, syntax)) = program.text().filter(|_| !is_dialogue) else {
        return Ok(Beyond::Alike);
    };
    let code = &Code::read(&text, syntax);
    let mut all = Vec::from_iter(narrow_long(code).filter(|_| is_narrow));
    if !tally.uncompared.is_empty() && tally.report.has_searched {
        all.extend(twins(
            code,
            session.problem.fresh_inputs.shape().is_some_and(|it| it.has_words()),
        ));
    }
    let first = tally.passed.first().filter(|_| !all.is_empty());
    let Some(case) = first.map(|it| session.problem.case(it, Mode::Fresh)).transpose()?.flatten()
    else {
        return Ok(Beyond::Alike);
    };
    let Ok(base) = base_for_changes(session, program, code, &case)? else {
        return Ok(Beyond::Alike);
    };

    (session.progress)("comparing with twins", 0, 0);
    let mut pairs = Vec::new();
    for (twin, built) in
        all.iter().zip(parallel::map(&all, |twin| base.rewritten(twin.source.clone()))?)
    {
        let Limits { time, megabytes } = program.limits;
        let limits =
            Limits { time: time.saturating_mul(2), megabytes: megabytes.saturating_mul(3) };
        pairs.extend(unless_interrupted(built)?.map(|built| Pair {
            session,
            code,
            twin,
            built: built.with_limits(limits),
        }));
    }
    if let Some(narrow) = pairs.extract_if(.., |pair| pair.twin.room == Room::NarrowLong).next()
        && let Some(failure) = narrow.as_on_the_site(scope)?
    {
        return Ok(Beyond::Wrong(failure.into()));
    }

    let deadline = Instant::now() + at_the_limits(tally.report.worst.time);
    while let Some((place, split)) = first_split(&pairs, &tally.uncompared, deadline)? {
        match pairs.remove(place).settle(split, tally)? {
            Beyond::Alike => {}
            outcome => return Ok(outcome),
        }
    }
    Ok(Beyond::Alike)
}

/// The place of the first pair that differs on one of the inputs.
fn first_split(
    pairs: &[Pair],
    inputs: &[Uncompared],
    deadline: Instant,
) -> Result<Option<(usize, Split)>, Error> {
    let Some(Pair { session, .. }) = pairs.first() else { return Ok(None) };
    let attempt = |Uncompared { recipe, output, .. }: &Uncompared| {
        if Instant::now() > deadline {
            return Ok(Continue(()));
        }
        let input = recipe.input(session.problem.fresh_inputs)?;
        for (place, pair) in pairs.iter().enumerate() {
            if let Some(split) = pair.steady_split(recipe, &input, *output)? {
                return Ok(Break((place, split)));
            }
        }
        Ok(Continue(()))
    };
    first_failure(inputs.iter(), attempt, |()| Ok(Continue(())))
}
