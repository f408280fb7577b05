//! Families of inputs.

use std::fmt::Display;

use base::dice::Dice;

/// A kind of input, named for what it breaks.
///
/// ```
/// use harness::Family;
///
/// const FAMILIES: &[Family<u64>] = &[
///     Family::listed("ends", || vec![1, 1000]),
///     Family::random("squares", |dice| dice.range(1..=31_u64).pow(2)),
/// ];
/// ```
pub struct Family<P> {
    pub(crate) name: &'static str,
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

impl<P: Display> Family<P> {
    pub(crate) fn is_random(&self) -> bool {
        matches!(self.source, Source::Random(_))
    }

    /// The text of one draft.
    pub(crate) fn draft(&self, dice: &mut Dice) -> String {
        match self.source {
            Source::Random(draft) => draft(dice).to_string(),
            Source::Listed(list) => {
                let list = list();
                list[dice.size(0..=list.len() - 1)].to_string()
            }
        }
    }

    /// The text of every draft in a listed family.
    pub(crate) fn list(&self) -> Vec<String> {
        match self.source {
            Source::Random(_) => Vec::new(),
            Source::Listed(list) => list().iter().map(P::to_string).collect(),
        }
    }
}
