//! Drawing inputs that break programs.
//!
//! The layout is walked in order, and each value is chosen among those with which every rule can
//! still be met. Promises on a whole list are planned before its first value. Whatever comes out is
//! checked, and drawn again if need be.

mod brackets;
pub mod graphs;
pub mod plans;
pub mod sizes;
pub mod styles;
mod walk;
mod words;
mod worlds;

use base::dice::{Dice, LEVELS};
use schema::error::ShapeError;
use schema::model::Schema;

use self::walk::{Stuck, Walk};
use super::aim::Aim;
use super::design::Design;
use super::{check, notation};

const ATTEMPTS: u64 = 400;
/// A shape is refused if no input is found with this much evaluated or written.
const WORK_FOR_ANY: u64 = 4_000_000;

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

/// The design's input, unless the walk gets stuck. It has not been checked.
pub fn designed(schema: &Schema, design: &Design) -> Option<String> {
    let dice = &mut Dice::new(design.seed);
    Walk::new(schema, dice, LEVELS - 1, Aim::Usual, 25 * WORK_FOR_ANY)
        .following(design)
        .run()
        .0
        .ok()
        .and_then(|text| notation::shown(schema, text))
}

fn attempts(
    schema: &Schema,
    dice: &mut Dice,
    aim: Aim,
    mut work: u64,
) -> Result<String, ShapeError> {
    let mut last = Stuck::at(&(0..0));
    for attempt in 0..ATTEMPTS {
        // A small size may have no input at all, and a large one is expensive to try again.
        let level = match (dice.level(), attempt) {
            (level, ..4) => level,
            (level @ ..40, _) => (level + attempt)
                .min(if attempt < 200 { 44 } else { attempt / 4 - 40 })
                .min(LEVELS - 5),
            (level, _) => level.saturating_sub(attempt / 2).max(30 + attempt % 16),
        };
        let (text, spent) = Walk::new(schema, dice, level, aim, work).run();
        match text {
            Ok(text) => match check::exactly(schema, &text, &mut ()) {
                Ok(()) => return Ok(notation::shown(schema, text).unwrap_or_default()),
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
