//! Telling a program that is slow from one that hangs.

/// How many times less than it takes to run out the last runs may foresee.
const SLACK: f64 = 4.0;

/// Whether a program that ran out of time or memory at `calls` was bound to, given what it `used`
/// at fewer calls, in rising order. One that is quick on all of those and then stops dead has some
/// other fault.
pub fn foresees(used: &[(u64, f64)], calls: u64, limit: f64) -> bool {
    // The least that any run used is what starting the program costs.
    let start = used.iter().map(|run| run.1).fold(f64::INFINITY, f64::min);
    let foreseen =
        |&(fewer, amount): &(u64, f64)| (amount - start) * (calls as f64 / fewer as f64).min(16.0);
    used.iter()
        .rev()
        .take(2)
        .any(|run| SLACK * foreseen(run) >= limit - start && run.1 >= 2.0 * start)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case::doubling(&[0.002, 0.03, 0.06, 0.13], true)]
    #[case::last_run_was_lucky(&[0.002, 0.02, 0.05, 0.02], true)]
    #[case::slow_start_then_growth(&[0.08, 0.09, 0.12, 0.2], true)]
    #[case::quick_then_stuck(&[0.001, 0.002, 0.001, 0.003], false)]
    #[case::slow_start_then_stuck(&[0.08, 0.09, 0.08, 0.12], false)]
    #[case::stuck_at_once(&[], false)]
    fn only_steady_growth_foresees_a_time_out(#[case] seconds: &[f64], #[case] is_foreseen: bool) {
        let used: Vec<_> = (20..).map(|bits| 1 << bits).zip(seconds.iter().copied()).collect();
        assert_eq!(super::foresees(&used, 1 << 24, 0.25), is_foreseen);
    }
}
