//! Families of inputs.

use std::fmt::Display;

use crate::{Dice, Part};

/// A kind of input, named for what it breaks.
pub struct Family<P> {
    name: &'static str,
    source: Source<P>,
}

enum Source<P> {
    Random(fn(&mut Dice) -> P),
    Listed(fn() -> Vec<P>),
}

impl<P> Family<P> {
    /// A family that is drawn at random. An invalid draft is drawn again, up to 100 times.
    pub const fn random(name: &'static str, draft: fn(&mut Dice) -> P) -> Self {
        Self { name, source: Source::Random(draft) }
    }

    /// A finite family, from small to large, which is always run whole.
    pub const fn listed(name: &'static str, list: fn() -> Vec<P>) -> Self {
        Self { name, source: Source::Listed(list) }
    }
}

/// A family with its input type erased.
pub(crate) trait AnyFamily: Sync {
    fn name(&self) -> &'static str;
    fn is_random(&self) -> bool;
    /// The text of one draft.
    fn draft(&self, dice: &mut Dice) -> String;
    /// The text of every draft in a listed family.
    fn list(&self) -> Vec<String>;

    fn part(&self, index: usize) -> Part {
        Part { index, name: self.name(), about: if self.is_random() { "random" } else { "listed" } }
    }
}

impl<P: Display> AnyFamily for Family<P> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn is_random(&self) -> bool {
        matches!(self.source, Source::Random(_))
    }

    fn draft(&self, dice: &mut Dice) -> String {
        match self.source {
            Source::Random(draft) => draft(dice).to_string(),
            Source::Listed(list) => {
                let list = list();
                list[dice.size(0..=list.len() - 1)].to_string()
            }
        }
    }

    fn list(&self) -> Vec<String> {
        match self.source {
            Source::Random(_) => Vec::new(),
            Source::Listed(list) => list().iter().map(P::to_string).collect(),
        }
    }
}
