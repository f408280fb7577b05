//! The sum of each prefix, one to a line.

use crate::Input;

/// The answer.
pub fn solve(input: &Input) -> String {
    (1..=input.n).map(|end| format!("{}\n", input.a[..end].iter().sum::<i64>())).collect()
}
