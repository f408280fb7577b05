//! The public functions. `verify` cross-checks the variants on every input.

use rstest::rstest;
use stairs::{Length, MODULUS, matrix_power};

#[rstest]
#[case(0, None)]
#[case(1, Some(1))]
#[case(100, Some(100))]
#[case(101, None)]
fn a_length_is_within_the_limits(#[case] digits: usize, #[case] kept: Option<usize>) {
    assert_eq!(Length::new(digits).map(Length::get), kept);
}

/// Mirror images fold the ten counts into five, so any six answers in a row obey one recurrence.
#[rstest]
fn matrix_power_takes_any_length(#[values(6, 101, 1 << 40, u64::MAX)] n: u64) {
    let back = |steps| matrix_power::count(n - steps);
    let plus = back(1) + 4 * back(2) + back(5);
    let minus = 3 * back(3) + 3 * back(4);
    assert_ne!(back(0), 0);
    assert_eq!((back(0) + minus) % MODULUS, plus % MODULUS);
}

#[test]
fn no_number_has_no_digits() {
    assert_eq!(matrix_power::count(0), 0);
}

#[test]
fn the_answers_match_their_snapshot() {
    let answers = stairs::PROBLEM.snapshot(&testdata::files("stairs")).unwrap().unwrap();
    let folder = "../../../testdata/stairs";
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!("answers", answers);
    });
}
