//! Drawing inputs that break programs.
//!
//! The layout is walked in order, and each value is chosen among those with which every rule can
//! still be met. Promises on a whole list are planned before its first value. Whatever comes out is
//! checked, and drawn again if need be.

mod graphs;
mod plans;
mod sizes;
mod styles;
mod walk;
mod words;
mod worlds;

use self::walk::{Stuck, Walk};
use super::check;
use super::error::ShapeError;
use super::schema::Schema;
use base::dice::{Dice, LEVELS};

const ATTEMPTS: u64 = 400;
/// A shape is refused if no input is found with this much evaluated or written.
const WORK_FOR_ANY: u64 = 4_000_000;

/// What a draw is after.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// What its seed stands for.
    Usual,
    /// This size at its bound. The sizes before it, which may share a budget with it, are least.
    Stretch(usize),
    /// The sizes at their limits, and the values at one end of their range: the high one or not, for
    /// every second name and for those between.
    Corner([bool; 2]),
    /// Everything small at once: the sizes, the alphabet, and the range of the values.
    Tiny,
    /// The same but for one name, which lies at or beside a multiple of this number.
    Near(i128),
}

/// The corners, and an aim for each size but the first, which the usual draws take to its bound.
pub fn extremes(schema: &Schema) -> Vec<Aim> {
    let sizes = schema.names.iter().enumerate().filter(|(_, name)| {
        (name.is_size || name.pattern.is_some()) && name.range.0 < name.range.1
    });
    let values = schema.names.iter().filter(|name| !name.is_size && name.pattern.is_none()).count();
    let corners =
        [[true; 2], [false; 2], [true, false], [false, true]].into_iter().take(2 * values);
    corners.map(Aim::Corner).chain(sizes.skip(1).map(|(name, _)| Aim::Stretch(name))).collect()
}

/// The smallest input found, which shows that some input meets the shape.
pub fn least(schema: &Schema) -> Result<String, ShapeError> {
    attempts(schema, &mut Dice::new(0), Aim::Usual, WORK_FOR_ANY)
}

/// An input at the dice's level, or as near to it as one is found.
pub fn input(schema: &Schema, dice: &mut Dice, aim: Aim) -> Result<String, ShapeError> {
    let work = match aim {
        // Another seed is as good as this one.
        Aim::Tiny | Aim::Near(_) => WORK_FOR_ANY / 400,
        _ if dice.level() < 48 => 2 * WORK_FOR_ANY,
        _ => 100 * WORK_FOR_ANY,
    };
    attempts(schema, dice, aim, work)
}

fn attempts(
    schema: &Schema,
    dice: &mut Dice,
    aim: Aim,
    mut work: u64,
) -> Result<String, ShapeError> {
    let mut last = Stuck::at(&(0..0));
    for attempt in 0..ATTEMPTS {
        // A small size may have no input at all, and a large one is dear to try again.
        let level = match (dice.level(), attempt) {
            (level, ..4) => level,
            (level @ ..40, _) => (level + attempt)
                .min(if attempt < 200 { 44 } else { attempt / 4 - 40 })
                .min(LEVELS - 5),
            (level, _) => level.saturating_sub(attempt / 2).max(30 + attempt % 16),
        };
        let (text, spent) = Walk::run(schema, dice, level, aim, work);
        match text {
            Ok(text) => match check::exactly(schema, &text, &mut ()) {
                Ok(()) => return Ok(text),
                Err(refusal) => last = Stuck::at(&refusal.source),
            },
            Err(stuck) => last = stuck,
        }
        work = work.saturating_sub(spent);
        if work == 0 || last.is_too_large {
            break;
        }
    }
    let cause = match last.is_too_large {
        true => "even the smallest input is above the limit of 30 MiB; lower this count",
        false => {
            "no input was found that meets this and the other rules; loosen one, or leave it to a validator"
        }
    };
    Err(schema.error(&last.source, cause))
}
