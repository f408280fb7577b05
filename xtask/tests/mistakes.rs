//! The judge against programs that were written apart from the pitfalls.
#![cfg(target_os = "linux")]

mod common;
#[allow(dead_code, reason = "these are programs of their own, and here only to be linted")]
mod programs {
    mod bread;
    mod jump;
    mod stairs;
}

use std::collections::HashMap;
use std::fs;
use std::sync::LazyLock;

use common::{compile, crosscheck, feed, json, root, run};
use harness::Entry;
use rstest::rstest;
use serde_json::Value;

fn judge(problem: &str, mistake: &str) -> Value {
    static PROGRAMS: LazyLock<HashMap<&str, String>> =
        LazyLock::new(|| ["stairs", "jump", "bread"].map(|name| (name, compile(name))).into());
    let arguments =
        ["judge", problem, "--json", "--time-limit", "0.3", "--", &PROGRAMS[problem], mistake];
    json(&run(&mut crosscheck(&arguments)))
}

#[rstest]
fn with_no_mistake_the_programs_are_accepted(#[values("stairs", "jump", "bread")] problem: &str) {
    assert_eq!(judge(problem, "none")["verdict"], "accepted");
}

#[rstest]
fn every_pitfall_is_caught_early_on_a_small_input_and_named(
    #[values(&stairs::PROBLEM, &jump::PROBLEM, &bread::PROBLEM)] problem: &Entry,
) {
    for pitfall in problem.pitfalls() {
        let verdict = judge(problem.name, pitfall.name);
        let context = format!("{}: {verdict}", pitfall.name);
        assert!(verdict["cases"].as_u64().unwrap() <= 40, "{context}");

        let input = verdict["input"].as_str().unwrap();
        let stored = root().join(format!("testdata/{}/{}.in", problem.name, pitfall.name));
        let values = |text: &str| text.split_whitespace().count();
        assert!(values(input) <= values(&fs::read_to_string(stored).unwrap()), "{context}");
        assert_eq!(
            verdict["expected"],
            feed(&["solve", problem.name], input).out.trim(),
            "{context}"
        );

        // Naming a slow program rests on its timings, which a busy machine may blur.
        let is_excused = verdict["verdict"] == "time-limit" && verdict["pitfall"].is_null();
        assert!(verdict["pitfall"] == pitfall.name || is_excused, "{context}");
    }
}

#[rstest]
#[case("stairs", "table-too-short")]
#[case("stairs", "wraps-one-way")]
#[case("stairs", "sum-skips-nine")]
#[case("stairs", "never-reduces")]
#[case("stairs", "sum-in-unsigned-32-bits")]
#[case("stairs", "hangs-from-30")]
#[case("jump", "table-too-short")]
#[case("jump", "swapped-indices")]
#[case("jump", "longest-jump-is-8")]
#[case("jump", "no-right-edge")]
#[case("jump", "reduces-by-a-prime")]
#[case("jump", "counts-in-unsigned-32-bits")]
#[case("bread", "arrays-too-short")]
#[case("bread", "mid-minute-last-first")]
#[case("bread", "stores-close-after-entry")]
#[case("bread", "last-person-decides")]
#[case("bread", "camp-highest-row")]
#[case("bread", "camp-highest-column")]
#[case("bread", "move-order-urld")]
#[case("bread", "move-order-uldr")]
#[case("bread", "move-order-lurd")]
#[case("bread", "move-order-udrl")]
#[case("bread", "distance-cap-of-64")]
fn another_mistake_is_caught_and_given_no_name(#[case] problem: &str, #[case] mistake: &str) {
    let verdict = judge(problem, mistake);
    assert!(verdict["verdict"] != "accepted" && verdict["pitfall"].is_null(), "{verdict}");
}
