//! Shapes: a problem's input section in a few lines, which gives a validator, a generator and a
//! shrinker.
//!
//! The crate `schema` reads the text. Here `state` works out what a rule can still come to, which
//! serves to `check` an input and to `draw` one.

#![allow(missing_docs, reason = "only this workspace calls the engine")]

mod aim;
mod bounds;
mod check;
mod design;
mod draw;
pub mod edit;
mod interval;
mod largest;
mod listing;
mod matching;
mod notation;
mod outline;
mod promise;
mod state;

use std::borrow::Cow;
use std::sync::Arc;

use base::dice::{Dice, LEVELS};
use base::failure::InputError;
pub use schema::error::ShapeError;
use schema::model::{Arguments, Form, Schema};
use schema::{compile, python, rust};

pub use self::aim::Aim;
pub use self::design::Design;
pub use self::design::columns::Table;
use self::design::{roles, staples, telling};
use self::largest::Largest;
pub use self::listing::Listing;
use crate::edit::Texts;

/// A description of the valid inputs of a problem.
///
/// ```
/// let shape = shape::Shape::parse("N\nA[N]\n\n1 <= N <= 5\n1 <= A <= N\ndistinct(A)").unwrap();
/// assert_eq!(shape.draw(0).unwrap(), "1\n1\n");
/// assert_eq!(
///     shape.check("2\n1 3\n").unwrap_err().to_string(),
///     "line 2, column 3: A = 3 and N = 2 break `1 <= A <= N`",
/// );
/// ```
#[derive(Debug)]
pub struct Shape(Arc<Schema>);

impl Shape {
    /// Reads a shape, and makes sure that some input meets it.
    pub fn parse(text: &str) -> Result<Self, ShapeError> {
        let schema = bounds::settle(compile::schema(text)?)?;
        draw::least(&schema)?;
        Ok(Self(Arc::new(schema)))
    }

    /// Refuses a text that is invalid, or is not laid out exactly as the shape says.
    pub fn check(&self, text: &str) -> Result<(), InputError> {
        match self.0.arguments {
            Some(_) => notation::checked(&self.0, text).map(drop),
            None => check::exactly(&self.0, text, &mut ()).map_err(|refusal| refusal.error),
        }
    }

    /// The arguments of its function, each with whether it is a binary tree.
    pub fn arguments(&self) -> Option<Vec<(&str, bool)>> {
        let Some(Arguments::Function(function)) = &self.0.arguments else { return None };
        let is_tree = |form: &Form| matches!(form, Form::Tree { .. });
        Some(function.arguments.iter().map(|(name, form)| (name.as_str(), is_tree(form))).collect())
    }

    /// The class on which its inputs are calls.
    pub fn class(&self) -> Option<&str> {
        let Some(Arguments::Class { constructor, .. }) = &self.0.arguments else { return None };
        Some(&constructor.name)
    }

    /// Whether its inputs are JSON, for a function or a class.
    pub fn is_of_calls(&self) -> bool {
        self.0.arguments.is_some()
    }

    /// The canonical text of a valid input in any layout.
    pub fn read<'a>(&self, text: &'a str) -> Result<Cow<'a, str>, InputError> {
        match self.check(text) {
            Ok(()) => Ok(text.into()),
            Err(error) if self.is_of_calls() => Err(error),
            Err(_) => check::leniently(&self.0, text).map(Cow::Owned),
        }
    }

    /// The valid input that a seed stands for. Seeds 0 to 63 grow from the smallest size to the
    /// limits, and so on round again. Where few inputs meet the rules, a seed may find none.
    pub fn draw(&self, seed: u64) -> Result<String, ShapeError> {
        self.draw_with(&mut Dice::new(seed))
    }

    /// The smallest input found.
    pub fn least(&self) -> Result<String, ShapeError> {
        draw::least(&self.0)
    }

    /// A Python program that checks its standard input, and exits with 42 for valid and 43 for not.
    pub fn validator(&self) -> String {
        python::validator(&self.0)
    }

    /// For a new crate: each value's name, Rust type and type in `proconio::input!`, as far as one
    /// `input!` can read them. Also says whether that is the whole input.
    pub fn fields(&self) -> (Vec<[String; 3]>, bool) {
        rust::fields(&self.0)
    }

    pub fn draw_with(&self, dice: &mut Dice) -> Result<String, ShapeError> {
        draw::input(&self.0, dice, Aim::Usual)
    }

    /// An input that no seed of [`draw`](Self::draw) need stand for, if one is found.
    pub fn aimed(&self, aim: Aim, seed: u64) -> Option<String> {
        let level = if let Aim::Stretch(_) | Aim::Alone(_) | Aim::Corner(_) = aim {
            LEVELS - 1
        } else {
            seed % LEVELS
        };
        draw::input(&self.0, &mut Dice::new(seed - seed % LEVELS + level), aim).ok()
    }

    /// The input that a design stands for, if one is found. It may yet be invalid.
    pub fn designed(&self, design: &Design) -> Option<String> {
        draw::designed(&self.0, design)
    }

    /// The designs that juries use, at the limits. The first is the plainest.
    pub fn staples(&self, seed: u64) -> Vec<Design> {
        staples::staples(&self.0, seed)
    }

    pub fn attacks(&self, table: Table, seed: u64) -> Vec<Design> {
        staples::attacks(&self.0, table, seed)
    }

    pub fn random_design(&self, dice: &mut Dice) -> Design {
        Design::random(&self.0, dice)
    }

    pub fn neighbour(&self, design: &Design, dice: &mut Dice) -> Design {
        design.neighbour(&self.0, dice)
    }

    /// The least cap under which a design is at the limits.
    pub fn top(&self) -> u64 {
        roles::top(&self.0).try_into().unwrap_or(u64::MAX)
    }

    /// The names that a design's cap bears on, each with its number.
    pub fn sizes(&self) -> Vec<(usize, String)> {
        telling::sizes(&self.0)
    }

    pub fn has_words(&self) -> bool {
        self.0.names.iter().any(|name| name.pattern.is_some())
    }

    /// What a valid input is like, in a few sentences.
    pub fn describe(&self, text: &str, design: Option<&Design>) -> Vec<String> {
        telling::sentences(&self.0, design, &self.largest_of_each_name(text))
    }

    /// All inputs up to the largest sizes at which they are still few.
    pub fn listing(&self) -> Listing {
        listing::of(&self.0)
    }

    /// The aims that take all values to an end at once, and each size to its bound.
    pub fn extremes(&self) -> Vec<Aim> {
        aim::extremes(&self.0)
    }

    /// A neighbour of a small valid input. `constants` are numbers from the program's source.
    pub fn mutated(&self, text: String, dice: &mut Dice, constants: &[i128]) -> Option<String> {
        let outline = outline::of(&self.0, notation::plain(&self.0, text)?)?;
        notation::shown(&self.0, edit::mutated(&outline, dice, constants))
    }

    /// For each name, its largest number or the length of its longest word in a valid input.
    pub fn largest_of_each_name(&self, text: &str) -> Vec<u64> {
        let plain = if self.is_of_calls() { notation::plain(&self.0, text.into()) } else { None };
        let text = plain.as_deref().unwrap_or(text);
        let mut largest = Largest { text, of_name: vec![0; self.0.names.len()] };
        _ = check::exactly(&self.0, text, &mut largest);
        largest.of_name
    }

    /// Simpler drafts of a valid text. Where a count is more than the outline can say, such as
    /// `N*M`, the guessed edits follow.
    pub fn simpler(&self, text: String, stage: usize, skip: usize) -> Option<Texts> {
        let best = if self.is_of_calls() { text.clone() } else { String::new() };
        let text = notation::plain(&self.0, text)?;
        let drafts = match stage.checked_sub(edit::STAGE_COUNT) {
            None => edit::drafts(text, stage, skip, |text| outline::of(&self.0, text))?,
            Some(stage) if outline::is_partial(&self.0) => edit::blindly(text, stage, skip)?,
            Some(_) => return None,
        };
        // An invalid draft keeps its place in the list, as one that is no simpler.
        let schema = self.0.clone();
        Some(Box::new(
            drafts
                .map(move |draft| notation::shown(&schema, draft).unwrap_or_else(|| best.clone())),
        ))
    }
}
