//! Lazy modulus: `bottom-up`, with the remainder taken only when it must be.
//!
//! A remainder costs far more than an addition. A reduced count has 30 bits and at most doubles in
//! a step, so it is enough to reduce in every 32nd row. The rows between cost eight additions each.
//!
//! O(N) time and O(1) space.

use std::array;

use crate::{Length, MODULUS};

/// How many stair numbers of one length end in each digit.
type Row = [u64; 10];

/// The number of stair numbers of this length, modulo [`MODULUS`].
pub fn count(length: Length) -> u64 {
    row(length).iter().sum::<u64>() % MODULUS
}

/// The row for this length, reduced.
fn row(length: Length) -> Row {
    let mut row = [0, 1, 1, 1, 1, 1, 1, 1, 1, 1];
    for digits in 2..length.get() + 1 {
        row = one_digit_longer(row);
        if digits % 32 == 0 {
            row = reduced(row);
        }
    }
    reduced(row)
}

fn one_digit_longer(row: Row) -> Row {
    array::from_fn(|digit| match digit {
        0 => row[1],
        9 => row[8],
        _ => row[digit - 1] + row[digit + 1],
    })
}

fn reduced(row: Row) -> Row {
    row.map(|count| count % MODULUS)
}
