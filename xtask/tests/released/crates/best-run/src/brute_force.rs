//! Brute force: try every start and every end.
//!
//! O(N²) time, so it is for short lists only.

use crate::Input;

// CHANGE: a solution so plain that it cannot be wrong.
/// The largest sum of a run.
pub fn solve(input: &Input) -> i64 {
    let mut best = i64::MIN;
    for start in 0..input.numbers.len() {
        let mut sum = 0;
        for number in &input.numbers[start..] {
            sum += number;
            best = best.max(sum);
        }
    }
    best
}
