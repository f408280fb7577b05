//! The judge against programs that were written apart from the pitfalls.
#![cfg(target_os = "linux")]

#[allow(dead_code, reason = "these are programs of their own, and here only to be linted")]
#[path = "programs"]
mod programs {
    mod bread;
    mod jump;
    mod stairs;
}

use std::collections::HashMap;
use std::fs;
use std::sync::LazyLock;
use std::time::Duration;

use crate::common::{PROBLEMS, compile, crosscheck, feed, json, root, run};
use harness::Entry;
use judge::{Effort, Event, Naming, Options, Problem, Request};
use rstest::rstest;
use run::Program;
use serde_json::Value;

/// Every problem that has such a program.
static PROGRAMS: LazyLock<HashMap<&str, String>> = LazyLock::new(|| {
    let names = PROBLEMS.iter().map(|problem| problem.name);
    names
        .filter(|name| root().join(format!("xtask/tests/programs/{name}.rs")).exists())
        .map(|name| (name, compile(name)))
        .collect()
});

fn problems() -> impl Iterator<Item = &'static Entry> {
    PROBLEMS.iter().copied().filter(|problem| PROGRAMS.contains_key(problem.name))
}

fn report(problem: &str, mistake: &str, flag: &str) -> crate::common::Ran {
    run(&mut crosscheck(&[
        "judge",
        problem,
        flag,
        "--time-limit",
        "0.3",
        "--",
        &PROGRAMS[problem],
        mistake,
    ]))
}

fn judge(problem: &str, mistake: &str) -> Value {
    json(&report(problem, mistake, "--json"))
}

#[test]
fn with_no_mistake_the_programs_are_accepted() {
    assert!(problems().count() >= 3);
    problems().for_each(|problem| assert_eq!(judge(problem.name, "none")["verdict"], "accepted"));
}

#[test]
fn every_pitfall_is_caught_early_on_a_small_input_and_named() {
    for (problem, pitfall) in
        problems().flat_map(|it| it.pitfalls().into_iter().map(move |pitfall| (it, pitfall)))
    {
        let verdict = judge(problem.name, pitfall.name);
        let context = format!("{}: {verdict}", pitfall.name);
        assert!(verdict["cases"].as_u64().unwrap() <= 50, "{context}");

        let input = verdict["input"].as_str().unwrap();
        let stored = fs::read_to_string(
            root().join(format!("testdata/{}/{}.in", problem.name, pitfall.name)),
        );
        let values = |text: &str| text.split_whitespace().count();
        assert!(values(input) <= stored.map_or(300, |stored| values(&stored)), "{context}");
        assert_eq!(
            verdict["expected"],
            feed(&["solve", problem.name], input).out.trim(),
            "{context}"
        );
        assert!(
            verdict["pitfall"] == pitfall.name && verdict["pitfalls"][0] == pitfall.name,
            "{context}"
        );
    }
}

#[test]
fn a_pitfall_that_is_not_in_the_catalogue_gets_no_other_name() {
    for (problem, pitfall) in
        problems().flat_map(|it| it.pitfalls().into_iter().map(move |pitfall| (it, pitfall)))
    {
        let words = vec![(&PROGRAMS[problem.name]).into(), pitfall.name.into()];
        let options = Options { ruled_out: Some(pitfall.name), ..Options::new(1, Effort::Usual) };
        let request = Request { time: Some(Duration::from_millis(300)), ..Request::new(options) };
        let mut namings = Vec::new();
        let resolved = Problem::of_crate(problem, &testdata::files(problem.name)).unwrap();
        judge::judge(&resolved, &Program::command(words, problem.limits), request, &mut |event| {
            if let Event::Named(naming) = event {
                namings.push(naming.clone());
            }
            Ok::<_, base::error::Error>(())
        })
        .unwrap();
        let is_unnamed = matches!(namings[..], [Naming::Unexplained | Naming::Undecided]);
        assert!(is_unnamed, "{}: {namings:?}", pitfall.name);
    }
}

#[rstest]
#[case("stairs", "no-final-modulus+late-modulus")]
#[case("stairs", "leading-zero+wrong-modulus")]
#[case("jump", "zero-ends-row+counts-in-32-bits")]
#[case("jump", "goal-adds-itself+bfs-passes-early")]
#[case("bread", "block-mid-minute+camp-first-found")]
#[case("bread", "camp-first-found+move-order-urdl")]
#[case("bread", "free-camps-block+route-lazy")]
fn two_mistakes_are_both_named(#[case] problem: &str, #[case] pair: &str) {
    let verdict = judge(problem, pair);
    assert_eq!(verdict["pitfalls"], Value::from(pair.split('+').collect::<Vec<_>>()), "{verdict}");
    assert!(verdict["pitfall"].is_null());
}

#[rstest]
#[case("move-order-uldr", "your ties go up, left, down, right.")]
#[case("camp-first-found:drlu", "your search goes down, right, left, up.")]
#[case(
    "camp-highest-row",
    "No known mistake or pair explains every run.\nIn this input, a rule of the problem"
)]
fn the_report_says_the_member_or_else_only_facts(#[case] mistake: &str, #[case] words: &str) {
    report("bread", mistake, "--fresh").says(1, &[words]);
}

#[rstest]
#[case("stairs", "table-too-short")]
#[case("stairs", "wraps-one-way")]
#[case("stairs", "sum-skips-nine")]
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
#[case("bread", "last-person-decides")]
#[case("bread", "camp-highest-row")]
#[case("bread", "camp-highest-column")]
#[case("bread", "distance-cap-of-64")]
fn another_mistake_is_caught_and_given_no_name(#[case] problem: &str, #[case] mistake: &str) {
    let verdict = judge(problem, mistake);
    let is_unnamed = verdict["naming"] == "unexplained" || verdict["naming"] == "undecided";
    assert!(is_unnamed && verdict["pitfalls"][0].is_null(), "{verdict}");
}
