//! The reader and the generators. `verify` cross-checks the variants.

use jump::{Board, PROBLEM};
use rstest::rstest;

#[rstest]
#[case::too_small("3", "line 1, column 1: expected the size N (4 to 100), found `3`")]
#[case::too_large("101", "line 1, column 1: expected the size N (4 to 100), found `101`")]
#[case::no_spaces(
    "4\n2331",
    "line 2, column 1: expected the digit in row 1, column 1 (0 to 9), found `2331`"
)]
#[case::two_digits(
    "4\n9 9 9 9\n9 9 10",
    "line 3, column 5: expected the digit in row 2, column 3 (0 to 9), found `10`"
)]
#[case::goal_is_not_zero(
    "4\n1 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 1",
    "line 5, column 7: expected the goal's digit (0), found `1`"
)]
fn a_bad_board_is_refused(#[case] text: &str, #[case] error: &str) {
    assert_eq!(text.parse::<Board>().unwrap_err().to_string(), error);
}

#[test]
fn generated_boards_mostly_have_a_path_and_reach_the_limits() {
    let inputs: Vec<_> = (0..2048).map(|seed| PROBLEM.generate(seed, None).unwrap()).collect();
    let answers: Vec<u64> =
        inputs.iter().map(|input| input.answer().unwrap().parse().unwrap()).collect();
    assert!(answers.iter().filter(|&&answer| answer == 0).count() <= answers.len() / 3);
    assert!(answers.contains(&0) && answers.contains(&(i64::MAX as u64)));
    for size in ["4\n", "100\n"] {
        assert!(inputs.iter().any(|input| input.text().starts_with(size)));
    }
}

#[test]
fn the_answers_match_their_snapshot() {
    let answers = PROBLEM.snapshot(&testdata::files("jump")).unwrap().unwrap();
    let folder = "../../../testdata/jump";
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!("answers", answers);
    });
}
