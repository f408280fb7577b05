//! Random choices that are the same on every machine.

use std::ops::RangeInclusive;

use rand::distr::uniform::SampleUniform;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

/// A seed's remainder by this is its *level*: 0 draws the smallest inputs, and the last draws
/// inputs at the limits.
pub const LEVELS: u64 = 64;

/// The random choices behind one input. The seed decides them all, and also how large
/// [`size`](Self::size) is.
///
/// ```
/// use base::dice::Dice;
///
/// assert_eq!(Dice::new(0).size(1..=1000), 1);
/// assert_eq!(Dice::new(63).size(1..=1000), 1000);
/// assert_eq!(Dice::new(7).range(1..=6), Dice::new(7).range(1..=6));
/// ```
pub struct Dice {
    rng: Xoshiro256PlusPlus,
    level: u64,
}

impl Dice {
    /// The dice of one seed. Seeds 0 to 63 grow from the smallest size to the largest, and so on
    /// round again.
    pub fn new(seed: u64) -> Self {
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(seed), level: seed % LEVELS }
    }

    pub fn level(&self) -> u64 {
        self.level
    }

    /// A size: the start of the range early in a run, and exactly its end in the last twentieth.
    /// Sizes grow geometrically, so most inputs are small.
    pub fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        let (least, most) = range.into_inner();
        let span = most - least + 1;
        // Unlike `powf`, `sqrt` gives the same bits on every machine.
        let growth = (0..LEVELS.ilog2()).fold(span as f64, |root, _| root.sqrt());
        let reach = |level: u64| match level * 17 / 16 {
            LEVELS.. => span,
            steps => (0..steps).fold(1.0, |reach, _| reach * growth) as usize,
        };
        least + self.range(reach(self.level)..=reach(self.level + 1)) - 1
    }

    /// Any number in the range, all equally likely.
    pub fn range<T: SampleUniform + PartialOrd>(&mut self, range: RangeInclusive<T>) -> T {
        self.rng.random_range(range)
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }

    /// One of the items, all equally likely.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.random_range(0..items.len())].clone()
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.rng);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rstest::rstest;

    use super::*;

    #[rstest]
    fn sizes_grow_from_one_end_of_the_range_to_the_other(
        #[values(0..=0, 0..=1, 4..=100, 1..=200_000)] range: RangeInclusive<usize>,
    ) {
        let sizes: Vec<_> = (0..LEVELS).map(|seed| Dice::new(seed).size(range.clone())).collect();
        assert!(sizes.is_sorted(), "{sizes:?}");
        assert_eq!((sizes[0], sizes[63]), range.into_inner());
    }

    #[test]
    fn no_size_is_skipped() {
        let sizes: BTreeSet<_> = (0..10_000).map(|seed| Dice::new(seed).size(4..=100)).collect();
        assert_eq!(sizes, (4..=100).collect());
    }
}
