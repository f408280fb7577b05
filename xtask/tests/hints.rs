//! What a report says about the cause of a failure, and what it must not.
#![cfg(target_os = "linux")]

use crate::common::{c, folder, json, lacks, within};
use rstest::rstest;

#[rstest]
#[case::few_digits("0.333333333", "0.333", " --tolerance 1e-6", Some("too few digits"))]
#[case::wrong_digits("0.333333333", "0.333400000", " --tolerance 1e-6", None)]
#[case::another_answer("1 3", "2 2", "", Some("--checker"))]
#[case::another_number("4", "5", "", None)]
#[case::printed_in_place_of_a_file("4", "4", " --files hay", Some("hay.out"))]
fn a_hint_is_true_or_absent(
    #[case] right: &str,
    #[case] printed: &str,
    #[case] flags: &str,
    #[case] words: Option<&str>,
) {
    let source = c(&format!("puts({printed:?});"));
    let folder = folder(&[("1.in", "1"), ("1.out", right), ("a.c", &source)]);
    let object = json(&within(&folder, &format!("judge a.c --json{flags}")));
    assert_eq!(object["verdict"], "wrong-answer");
    match (object["hint"].as_str(), words) {
        (Some(hint), Some(words)) => assert!(hint.contains(words), "{hint}"),
        (hint, _) => assert_eq!(hint, words),
    }
}

#[rstest]
#[case::python(
    "checker.py",
    "import sys\nassert open(sys.argv[2]).read().strip() == '4', 'no four'",
    1,
    "no four"
)]
#[case::c("checker.c", &format!("#include <assert.h>\n{}", c(r#"int n; fscanf(fopen(argv[2], "r"), "%d", &n); assert(n == 4);"#)), 1, "n == 4")]
#[case::on_the_right_answer_too("checker.py", "assert False", 2, "the checker failed")]
fn a_checkers_assert_refuses_once_it_has_passed_the_right_answer(
    #[case] name: &str,
    #[case] checker: &str,
    #[case] code: i32,
    #[case] words: &str,
) {
    if !lacks("python3") {
        let files = [("1.in", "1"), ("1.out", "4"), ("a.c", &c("puts(\"5\");")), (name, checker)];
        within(&folder(&files), "judge a.c").says(code, &[words]);
    }
}
