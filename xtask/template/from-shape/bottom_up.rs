//! Bottom-up: fill a table from the smallest states to the answer.
//!
//! CHANGE: say what a state is, and what the table costs.

use crate::Input;

// CHANGE: your solution, as a loop. Until then, every answer is 0.
/// The answer.
pub fn solve(_input: &Input) -> i64 {
    0
}
