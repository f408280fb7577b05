//! The input, and which digits may stand side by side.

use std::fmt;
use std::ops::RangeInclusive;

/// Answers are given modulo this.
pub const MODULUS: u64 = 1_000_000_000;

pub(crate) const LENGTHS: RangeInclusive<usize> = 1..=100;

/// How many digits the numbers have: 1 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Length(pub(crate) usize);

impl Length {
    /// The length, if it is within the limits.
    pub fn new(digits: usize) -> Option<Self> {
        LENGTHS.contains(&digits).then_some(Self(digits))
    }

    /// The number of digits.
    pub fn get(self) -> usize {
        self.0
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        LENGTHS.map(Self)
    }
}

/// The digits that may stand next to `digit`.
pub(crate) fn neighbours(digit: usize) -> impl Iterator<Item = usize> {
    digit.checked_sub(1).into_iter().chain((digit < 9).then_some(digit + 1))
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.0)
    }
}
