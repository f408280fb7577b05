//! Edits that make the text of an input simpler, and often leave it valid.
//!
//! A cut leaves the input's counts wrong, so the edits work on an *outline*, which says what each
//! number counts. A shape knows the outline, and without one it is guessed. Either way the edits
//! only propose: a validator has the last word.

mod cuts;
pub mod graphs;
mod guess;
mod letters;
mod mutations;
pub mod outline;
mod values;

use std::rc::Rc;

pub(crate) use self::mutations::mutated;
use self::outline::{Edits, Outline};
use base::dice::Dice;

/// A larger input is not edited, since its outline would take too much memory.
const MOST_BYTES: usize = 16 << 20;
const MOST_VALUES: usize = 1_500_000;

pub type Texts = Box<dyn Iterator<Item = String>>;

/// Boldest first.
const STAGES: &[fn(Rc<Outline>) -> Edits] = &[
    |outline| cuts::into_parts(outline, 2),
    |outline| cuts::into_parts(outline, 4),
    cuts::between_brackets,
    values::whole_columns,
    |outline| cuts::into_parts(outline, 8),
    |outline| cuts::into_parts(outline, 16),
    letters::whole_words,
    |outline| cuts::into_parts(outline, 64),
    values::singles,
    letters::singles,
    cuts::unaligned,
    values::pairs,
    values::all_at_once,
];

/// How many stages of drafts there are.
pub const STAGE_COUNT: usize = STAGES.len();

/// The drafts of a stage after its first `skip`, or `None` if there is no such stage.
pub fn drafts(
    text: String,
    stage: usize,
    skip: usize,
    outline: impl FnOnce(String) -> Option<Outline>,
) -> Option<Texts> {
    let stage = STAGES.get(stage)?;
    if text.len() > MOST_BYTES || text.split_ascii_whitespace().nth(MOST_VALUES).is_some() {
        return None;
    }
    let outline = Rc::new(outline(text)?);
    Some(Box::new(stage(outline.clone()).skip(skip).map(move |edit| outline.apply(edit(&outline)))))
}

/// A neighbour of a small input of which nothing is known.
pub fn mutated_blindly(text: String, dice: &mut Dice, constants: &[i128]) -> String {
    mutated(&guess::outline(text), dice, constants)
}

/// The same as [`drafts`] for a text of which nothing is known.
pub fn blindly(text: String, stage: usize, skip: usize) -> Option<Texts> {
    drafts(text, stage, skip, |text| Some(guess::outline(text)))
}
