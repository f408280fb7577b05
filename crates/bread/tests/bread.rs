//! The reader and the generators. `verify` cross-checks the variants.

use bread::{PROBLEM, Town};
use rstest::rstest;

#[rstest]
#[case::too_small("1 1", "line 1, column 1: expected the size n (2 to 15), found `1`")]
#[case::too_many_people(
    "15 31",
    "line 1, column 4: expected the number of people m (1 to 30), found `31`"
)]
#[case::no_room("3 5", "line 1, column 3: expected the number of people m (1 to 4), found `5`")]
#[case::bad_cell("2 1\n0 0\n2", "line 3, column 1: expected the cell (2, 1) (0 to 1), found `2`")]
#[case::too_few_camps("2 2\n0 1\n0 0", "line 3, column 3: expected 2 to 2 camps, found 1")]
#[case::too_many_camps("2 1\n1 1\n1 1", "line 3, column 3: expected 1 to 3 camps, found 4")]
#[case::store_outside(
    "2 1\n1 0\n0 0\n2 3",
    "line 4, column 3: expected the column of store 1 (1 to 2), found `3`"
)]
#[case::store_on_camp(
    "2 1\n0 1\n0 0\n1 2",
    "line 4, column 1: expected a free cell for store 1, found a camp at (1, 2)"
)]
#[case::shared_store(
    "2 2\n1 1\n0 0\n2 1\n2 1",
    "line 5, column 1: expected a free cell for store 2, found another store at (2, 1)"
)]
#[case::no_camp_in_reach(
    "3 3\n1 1 1\n0 0 0\n0 0 0\n3 1\n2 2\n2 1",
    "line 7, column 1: expected everyone to arrive, but person 3 has no free camp in reach in minute 3"
)]
#[case::walled_in(
    "3 2\n1 1 0\n0 0 0\n0 0 0\n2 3\n1 3",
    "line 6, column 1: expected everyone to arrive, but person 2 is cut off in minute 4"
)]
fn a_bad_town_is_refused(#[case] text: &str, #[case] error: &str) {
    assert_eq!(text.parse::<Town>().unwrap_err().to_string(), error);
}

#[rstest]
fn generated_towns_reach_the_limits(#[values("2 1\n", "15 1\n", "15 30\n")] first_line: &str) {
    assert!(
        (0..2048).any(|seed| PROBLEM.generate(seed, None).unwrap().text().starts_with(first_line))
    );
}

#[test]
fn the_answers_match_their_snapshot() {
    let answers = PROBLEM.snapshot(&testdata::files("bread")).unwrap().unwrap();
    let folder = "../../../testdata/bread";
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!("answers", answers);
    });
}
