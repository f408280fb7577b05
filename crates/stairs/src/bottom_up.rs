//! Bottom-up: count by last digit, one length after another.
//!
//! Each row of counts comes from the row before, so only one row is kept. Two reduced counts add
//! up to less than twice the modulus, so one subtraction does the work of a division.
//!
//! O(N) time and O(1) space.

use std::array;

use crate::{Length, MODULUS};

/// How many stair numbers of one length end in each digit, modulo [`MODULUS`].
type Row = [u32; 10];

const ONE_DIGIT: Row = [0, 1, 1, 1, 1, 1, 1, 1, 1, 1];

/// The number of stair numbers of this length, modulo [`MODULUS`].
pub fn count(length: Length) -> u64 {
    row(length).into_iter().map(u64::from).sum::<u64>() % MODULUS
}

pub(crate) fn row(length: Length) -> Row {
    (1..length.get()).fold(ONE_DIGIT, |row, _| one_digit_longer(row))
}

fn one_digit_longer(row: Row) -> Row {
    array::from_fn(|digit| match digit {
        0 => row[1],
        9 => row[8],
        _ => add(row[digit - 1], row[digit + 1]),
    })
}

fn add(a: u32, b: u32) -> u32 {
    (a + b).checked_sub(MODULUS as u32).unwrap_or(a + b)
}
