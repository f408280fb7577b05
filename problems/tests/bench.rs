//! The workloads of `cargo bench`, and the table at its end.

#[path = "../benches/variants/summary.rs"]
mod summary;

use summary::{Timing, summary};

#[test]
fn the_table_has_only_what_was_timed() {
    let timing = |problem: &'static harness::Entry, variant: usize, workload, nanoseconds| Timing {
        problem,
        variant: problem.variants()[variant],
        workload,
        bytes: 20_004,
        nanoseconds,
    };
    insta::assert_snapshot!(summary(&[
        timing(&jump::PROBLEM, 0, "max", 30e3),
        timing(&jump::PROBLEM, 1, "max", 120e3),
        timing(&jump::PROBLEM, 0, "sparse", 50e3),
        timing(&jump::PROBLEM, 1, "sparse", 800.0),
        timing(&bread::PROBLEM, 0, "max", 2.5e6),
    ]));
}

#[test]
fn a_workload_is_the_problems_own_or_else_drawn_from_its_families() {
    let max = |problem: &'static harness::Entry| problem.workloads().unwrap().remove(2);
    let (name, inputs) = max(&stairs::PROBLEM);
    assert!(name == "max" && inputs.iter().all(|input| input.text() == "100\n"));

    let (_, inputs) = max(&jump::PROBLEM);
    assert!(inputs.len() > 32 && inputs[0].text() != inputs[1].text());
    assert!(
        inputs.iter().all(|input| input
            .text()
            .split_whitespace()
            .filter(|&digit| digit == "0")
            .count()
            == 1)
    );
}
