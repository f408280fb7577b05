//! Top-down: ask for the answer, and remember every answer on the way.
//!
//! The numbers that end in a digit are the shorter ones that end in its neighbours. Without the
//! memo, each of those questions would be asked again for every number that leads to it.
//!
//! O(N) time and space.

use crate::input::neighbours;
use crate::{Length, MODULUS};

/// The number of stair numbers of this length, modulo [`MODULUS`].
pub fn count(length: Length) -> u64 {
    let mut memo = vec![[None; 10]; length.get() + 1];
    (0..10).map(|digit| ending_in(digit, length.get(), &mut memo)).sum::<u64>() % MODULUS
}

fn ending_in(digit: usize, length: usize, memo: &mut [[Option<u64>; 10]]) -> u64 {
    if length == 1 {
        return u64::from(digit != 0);
    }
    if let Some(known) = memo[length][digit] {
        return known;
    }
    let shorter = neighbours(digit).map(|before| ending_in(before, length - 1, memo));
    let count = shorter.sum::<u64>() % MODULUS;
    memo[length][digit] = Some(count);
    count
}
