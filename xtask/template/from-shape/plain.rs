//! CHANGE: the idea of this variant, and what it costs.

use crate::Input;

// CHANGE: your solution. Until then, every answer is 0.
/// The answer.
pub fn solve(_input: &Input) -> i64 {
    0
}
