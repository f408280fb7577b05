//! Known wrong solutions.

use std::{array, iter};

use harness::{Mistakes, Pitfall, Prediction};

use crate::input::neighbours;
use crate::{Length, MODULUS};

pub const ALL: &[Pitfall<Length>] = &[
    pitfall("leading-zero", "the first row", "A number cannot start with 0."),
    pitfall("sum-skips-zero", "what is summed", "A number may end in 0, so add up all ten digits."),
    pitfall("digits-wrap", "the neighbours", "0 and 9 are not neighbours: each has only one."),
    pitfall(
        "no-final-modulus",
        "reducing the sum",
        "The sum of the ten counts needs reducing too.",
    ),
    pitfall("wrong-modulus", "the modulus", "The modulus is 1,000,000,000, not 1,000,000,007."),
    pitfall("sum-in-32-bits", "the sum's type", "Ten counts overflow 32 bits: add them up in 64."),
    pitfall("late-modulus", "reducing the rows", "Counts overflow 64 bits: reduce at every step."),
    Pitfall::new("no-memo", "Remember the count for each length and last digit.", no_memo),
];

const fn pitfall(
    name: &'static str,
    decision: &'static str,
    advice: &'static str,
) -> Pitfall<Length> {
    Pitfall::combining(name, decision, advice, simulate)
}

/// Signed, as in C, whose remainder keeps the sign as Rust's does.
type Row = [i64; 10];

const BILLION: i64 = MODULUS as i64;
const ONE_DIGIT: Row = [0, 1, 1, 1, 1, 1, 1, 1, 1, 1];

fn simulate(length: &Length, mistakes: Mistakes) -> Prediction {
    let modulus = if mistakes.has("wrong-modulus") { BILLION + 7 } else { BILLION };
    let count = |row: &Row, digit: usize| {
        let count = match mistakes.has("digits-wrap") {
            true => row[(digit + 9) % 10].wrapping_add(row[(digit + 1) % 10]),
            false => beside(row, digit),
        };
        if mistakes.has("late-modulus") { count } else { count % modulus }
    };
    let first = if mistakes.has("leading-zero") { [1; 10] } else { ONE_DIGIT };
    let last = (1..length.get()).fold(first, |row, _| array::from_fn(|digit| count(&row, digit)));

    let summed = &last[usize::from(mistakes.has("sum-skips-zero"))..];
    let sum = summed.iter().copied().fold(0, i64::wrapping_add);
    let sum = if mistakes.has("sum-in-32-bits") { i64::from(sum as i32) } else { sum };
    Prediction::prints(if mistakes.has("no-final-modulus") { sum } else { sum % modulus })
}

fn beside(row: &Row, digit: usize) -> i64 {
    neighbours(digit).map(|before| row[before]).fold(0, i64::wrapping_add)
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
