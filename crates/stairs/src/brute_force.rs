//! Brute force: walk every stair number, digit by digit from the left.
//!
//! It shares no insight with the other variants, which makes it a good witness.
//!
//! Nearly O(2ᴺ) time, so it is for small N only.

use crate::input::neighbours;
use crate::{Length, MODULUS};

/// The number of stair numbers of this length, modulo [`MODULUS`].
pub fn count(length: Length) -> u64 {
    (1..=9).map(|first| endings(first, length.get() - 1)).sum::<u64>() % MODULUS
}

fn endings(digit: usize, digits_left: usize) -> u64 {
    if digits_left == 0 {
        return 1;
    }
    neighbours(digit).map(|next| endings(next, digits_left - 1)).sum()
}
