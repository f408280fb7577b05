//! Bottom-up: count by last digit, one length after another.
//!
//! A number that ends in a digit is a shorter one that ends in a neighbour of it. So each row of
//! counts comes from the row before, and only one row is kept.
//!
//! O(N) time and O(1) space.

use std::array;

use crate::input::neighbours;
use crate::{Length, MODULUS};

/// The number of stair numbers of this length, modulo [`MODULUS`].
pub fn count(length: Length) -> u64 {
    row(length).iter().sum::<u64>() % MODULUS
}

/// How many stair numbers of this length end in each digit.
pub(crate) fn row(length: Length) -> [u64; 10] {
    let mut row = [0, 1, 1, 1, 1, 1, 1, 1, 1, 1];
    for _ in 1..length.get() {
        row = array::from_fn(|digit| {
            neighbours(digit).map(|before| row[before]).sum::<u64>() % MODULUS
        });
    }
    row
}
