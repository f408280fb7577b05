//! Known wrong solutions.

use std::{array, iter};

use harness::{Pitfall, Prediction};

use crate::input::neighbours;
use crate::{Length, MODULUS};

pub const ALL: &[Pitfall<Length>] = &[
    Pitfall::new("leading-zero", "A number cannot start with 0.", |&length| {
        reduced_sum(&table(length, [1; 10], |row, digit| beside(row, digit) % BILLION))
    }),
    Pitfall::new("sum-skips-zero", "A number may end in 0, so add up all ten digits.", |&length| {
        reduced_sum(&reduced_by(BILLION, length)[1..])
    }),
    Pitfall::new("digits-wrap", "0 and 9 are not neighbours: each has only one.", |&length| {
        let round = |row: &Row, digit| (row[(digit + 9) % 10] + row[(digit + 1) % 10]) % BILLION;
        reduced_sum(&table(length, ONE_DIGIT, round))
    }),
    Pitfall::new("no-final-modulus", "The sum of the ten counts needs reducing too.", |&length| {
        Prediction::prints(sum(&reduced_by(BILLION, length)))
    }),
    Pitfall::new("wrong-modulus", "The modulus is 1,000,000,000, not 1,000,000,007.", |&length| {
        Prediction::prints(sum(&reduced_by(BILLION + 7, length)) % (BILLION + 7))
    }),
    Pitfall::new("sum-in-32-bits", "Ten counts overflow 32 bits: add them up in 64.", |&length| {
        Prediction::prints(sum(&reduced_by(BILLION, length)) as i32 % BILLION as i32)
    }),
    Pitfall::new("late-modulus", "Counts overflow 64 bits: reduce at every step.", |&length| {
        reduced_sum(&table(length, ONE_DIGIT, beside))
    }),
    Pitfall::new("no-memo", "Remember the count for each length and last digit.", no_memo),
];

/// Signed, as in C, whose remainder keeps the sign as Rust's does.
type Row = [i64; 10];

const BILLION: i64 = MODULUS as i64;
const ONE_DIGIT: Row = [0, 1, 1, 1, 1, 1, 1, 1, 1, 1];

/// The last row of a table in which `cell` makes each count from the row before.
fn table(length: Length, first: Row, cell: impl Fn(&Row, usize) -> i64) -> Row {
    (1..length.get()).fold(first, |row, _| array::from_fn(|digit| cell(&row, digit)))
}

fn reduced_by(modulus: i64, length: Length) -> Row {
    table(length, ONE_DIGIT, |row, digit| beside(row, digit) % modulus)
}

fn beside(row: &Row, digit: usize) -> i64 {
    neighbours(digit).map(|before| row[before]).fold(0, i64::wrapping_add)
}

fn sum(counts: &[i64]) -> i64 {
    counts.iter().copied().fold(0, i64::wrapping_add)
}

fn reduced_sum(counts: &[i64]) -> Prediction {
    Prediction::prints(sum(counts) % BILLION)
}

/// Plain recursion makes a call for every stair number up to this length.
fn no_memo(length: &Length) -> Prediction {
    let capped = |row: &Row, digit| beside(row, digit).min(i64::MAX / 2);
    let rows =
        iter::successors(Some(ONE_DIGIT), |row| Some(array::from_fn(|digit| capped(row, digit))));
    Prediction::Calls(rows.take(length.get()).flatten().fold(0, i64::saturating_add) as u64)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::bottom_up;

    #[rstest]
    #[case("leading-zero", 1)]
    #[case("sum-skips-zero", 2)]
    #[case("digits-wrap", 2)]
    #[case("no-final-modulus", 30)]
    #[case("wrong-modulus", 30)]
    #[case("sum-in-32-bits", 31)]
    #[case("late-modulus", 65)]
    fn a_pitfall_is_right_until_its_first_failure(#[case] name: &str, #[case] first: usize) {
        let pitfall = ALL.iter().find(|pitfall| pitfall.name() == name).unwrap();
        let is_wrong = |&n: &Length| pitfall.predict(&n) != Prediction::prints(bottom_up::count(n));
        assert_eq!(Length::all().find(is_wrong), Length::new(first));
    }

    #[test]
    fn no_memo_calls_once_for_each_prefix() {
        assert_eq!(no_memo(&Length::new(3).unwrap()), Prediction::Calls(9 + 17 + 32));
    }
}
