//! Top-down: ask for the best run that starts at each place, and remember every answer.
//!
//! O(N) time and space.

use crate::Input;

// CHANGE: your solution, as a recursion with a memo.
/// The largest sum of a run.
pub fn solve(input: &Input) -> i64 {
    let mut memo = vec![None; input.numbers.len()];
    let runs = (0..memo.len()).map(|start| best_from(&input.numbers, start, &mut memo));
    runs.fold(i64::MIN, i64::max)
}

fn best_from(numbers: &[i64], start: usize, memo: &mut [Option<i64>]) -> i64 {
    let Some(number) = numbers.get(start) else { return 0 };
    if let Some(known) = memo[start] {
        return known;
    }
    let best = number + best_from(numbers, start + 1, memo).max(0);
    memo[start] = Some(best);
    best
}
