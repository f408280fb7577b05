//! The pictures.

use crate::common::{crosscheck, feed, run};
use rstest::rstest;

fn explain(problem: &str, case: &str) -> String {
    feed(&["explain", problem, &format!("testdata/{problem}/{case}.in")], "").out
}

#[rstest]
#[case("stairs", "sample-2")]
#[case("jump", "sample")]
#[case("jump", "counts-in-32-bits")]
#[case("bread", "all-routes")]
fn a_small_picture_is_pinned(#[case] problem: &str, #[case] case: &str) {
    insta::assert_snapshot!(format!("{problem}-{case}"), explain(problem, case));
}

#[rstest]
#[case("stairs", "longest", "18404112")]
#[case("jump", "largest-answer", "9223372036854775807")]
#[case("jump", "dead-ends-past-128-bits", "1")]
#[case("bread", "long-route", "130")]
fn a_large_picture_fits_a_pager(#[case] problem: &str, #[case] case: &str, #[case] answer: &str) {
    let picture = explain(problem, case);
    assert!(picture.ends_with(&format!("\nAnswer: {answer}\n")));
    assert!(
        picture.lines().count() < 1500 && picture.lines().all(|line| line.chars().count() <= 100)
    );
}

#[test]
fn colour_comes_only_when_it_is_wanted() {
    let has_colour = |variables: &[&str]| {
        let mut command = crosscheck(&["explain", "jump", "testdata/jump/sample.in"]);
        run(command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1"))))
            .out
            .contains('\x1b')
    };
    assert!(
        !has_colour(&[])
            && has_colour(&["CLICOLOR_FORCE"])
            && !has_colour(&["CLICOLOR_FORCE", "NO_COLOR"])
    );
}
