//! Bottom-up: keep the best run that ends here, and drop it once its sum is negative.
//!
//! O(N) time and O(1) space.

use crate::Input;

// CHANGE: your solution, as a loop.
/// The largest sum of a run.
pub fn solve(input: &Input) -> i64 {
    let (mut best, mut ending_here) = (i64::MIN, 0);
    for &number in &input.numbers {
        ending_here = number + ending_here.max(0);
        best = best.max(ending_here);
    }
    best
}
