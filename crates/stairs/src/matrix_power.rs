//! Matrix power: take many steps at a stride.
//!
//! Adding a digit multiplies the row of ten counts by a 10 × 10 matrix. Squaring that matrix gives
//! the one that adds two digits, then four, and so on, and the bits of N − 1 say which to apply.
//! Ten products of reduced numbers stay below 10¹⁹, so each sum fits in a `u64`.
//!
//! O(log N) time and O(1) space.

use std::array;

use crate::MODULUS;

type Row = [u64; 10];
type Matrix = [Row; 10];

/// The number of stair numbers of any length, modulo [`MODULUS`].
pub fn count(length: u64) -> u64 {
    let Some(mut steps) = length.checked_sub(1) else { return 0 };
    let mut counts: Row = array::from_fn(|digit| u64::from(digit != 0));
    let mut stride: Matrix = array::from_fn(|a| array::from_fn(|b| u64::from(a.abs_diff(b) == 1)));
    while steps > 0 {
        if steps % 2 == 1 {
            counts = times(&counts, &stride);
        }
        stride = stride.map(|row| times(&row, &stride));
        steps /= 2;
    }
    counts.iter().sum::<u64>() % MODULUS
}

fn times(row: &Row, matrix: &Matrix) -> Row {
    array::from_fn(|to| (0..10).map(|from| row[from] * matrix[from][to]).sum::<u64>() % MODULUS)
}
