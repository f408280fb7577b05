//! Top-down: ask for the answer, and remember every answer on the way.
//!
//! CHANGE: say what a state is, and what the memo costs.

use crate::Input;

// CHANGE: your solution, as a recursion with a memo. Until then, every answer is 0.
/// The answer.
pub fn solve(_input: &Input) -> i64 {
    0
}
