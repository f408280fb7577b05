//! Packages are read as their format says or else refused, and only sound ones are written.
#![cfg(target_os = "linux")]

use std::fs;

use crate::common::{c, folder, within};
use rstest::rstest;
use tempfile::TempDir;

const NEW: &str = "problem_format_version: 2025-09\nlimits:\n  time_limit: 1\n";

fn prints(text: &str) -> String {
    c(&format!("printf({text:?});"))
}

/// The package `p`, whose one answer is 3, and a program beside it.
fn package(settings: &str, more: &[(&str, &str)], printed: &str) -> TempDir {
    let (right, mine) = (prints("3\n"), prints(printed));
    let usual = [
        ("problem.yaml", settings),
        ("data/secret/g/1.in", "1 2\n"),
        ("data/secret/g/1.ans", "3\n"),
        ("submissions/accepted/a.c", &right),
        ("../mine.c", &mine),
    ];
    let files: Vec<_> =
        usual.iter().chain(more).map(|(name, text)| (format!("p/{name}"), *text)).collect();
    folder(&files.iter().map(|(name, text)| (&name[..], *text)).collect::<Vec<_>>())
}

#[rstest]
#[case::own_settings("", ("data/secret/g/1.yaml", "output_validator_args: [float_tolerance, 0.01]"), "3.01", 0, "Accepted")]
#[case::constant("constants:\n  eps: 0.01", ("data/secret/test_group.yaml", "output_validator_args: [float_tolerance, '{{eps}}']"), "3.01", 0, "Accepted")]
#[case::end_of_line("", ("data/test_group.yaml", "output_validator_args: [space_change_sensitive]"), "3 \n", 1, "white space")]
#[case::arguments("", ("data/secret/g/test_group.yaml", "args: ['1']"), "3", 2, "`args`")]
#[case::languages("languages: [cpp]", ("x", ""), "3", 2, "`languages`")]
#[case::output_limit("  output: 1", ("../mine.c", &c("for (int i = 0; i < 1 << 20; i++) puts(\" \");")), "", 1, "more than 1 MiB")]
#[case::static_validator("", ("static_validator/a.c", ""), "3", 2, "static validator")]
fn a_feature_is_followed_or_named(
    #[case] settings: &str,
    #[case] (name, text): (&str, impl AsRef<str>),
    #[case] printed: &str,
    #[case] code: i32,
    #[case] phrase: &str,
) {
    within(
        &package(&format!("{NEW}{settings}"), &[(name, text.as_ref())], printed),
        "judge p mine.c",
    )
    .says(code, &[phrase]);
}

#[test]
fn every_legacy_output_validator_has_its_say() {
    let check = |test| c(&format!(r#"int n = 0; scanf("%d", &n); return {test} ? 42 : 43;"#));
    let (above, below) = (check("n > 2"), check("n < 5"));
    let files = [("output_validators/a.c", &above[..]), ("output_validators/b.c", &below)];
    for (printed, code) in [("2", 1), ("4", 0), ("5", 1)] {
        within(&package("validation: custom", &files, printed), "judge p mine.c").says(code, &[]);
    }
}

#[test]
fn a_limit_that_comes_from_nothing_rejects_nobody() {
    let files = [
        ("problem.yaml", ""),
        ("data/secret/1.in", "\n"),
        ("data/secret/1.ans", "1\n"),
        ("a.c", &c("for (;;);")),
    ];
    within(&folder(&files), "judge . a.c").says(2, &["--time-limit"]);
}

#[rstest]
#[case::sound(("data/invalid_input/1.in", "9 9\n"), 0, "The folder is sound")]
#[case::taken(("data/invalid_input/1.in", "1 1\n"), 1, "accepts what it must refuse")]
#[case::invalid_case(("data/secret/g/1.in", "9 9\n"), 1, "the input is invalid")]
#[case::unbuilt_validator(("input_validators/w.c", "oops"), 1, "does not compile")]
#[case::wrong_kind(("submissions/time_limit_exceeded/b.c", &prints("4")), 1, "should be too slow")]
#[case::brute_force(("submissions/brute_force/b.c", &prints("4")), 1, "brute_force/b.c")]
#[case::own_demands(("submissions/submissions.yaml", "accepted:\n  permitted: [AC, TLE]"), 2, "`permitted`")]
fn verify_checks_all_that_a_package_says(
    #[case] (name, text): (&str, impl AsRef<str>),
    #[case] code: i32,
    #[case] phrase: &str,
) {
    let validator = c(
        r#"int n; scanf("%d", &n); return n <= {{most}} && argc == 2 && argv[1][1] == ' ' ? 42 : 43;"#,
    );
    let files = [
        ("input_validators/v.c", &validator[..]),
        ("data/test_group.yaml", "input_validator_args:\n  v: [a b]"),
        (name, text.as_ref()),
    ];
    within(&package(&format!("{NEW}constants:\n  most: 5"), &files, ""), "verify p")
        .says(code, &[phrase]);
}

#[test]
fn only_a_sound_package_is_exported_and_nothing_private() {
    let settings = "output_validator_args: [float_tolerance, 0.01]";
    let folder = package(
        NEW,
        &[
            (".env", "KEY"),
            ("data/test_group.yaml", settings),
            ("statement/problem.en.md", "Add them."),
        ],
        "",
    );
    within(&folder, "export p a.zip").says(0, &[]);
    let zip = String::from_utf8_lossy(&fs::read(folder.path().join("a.zip")).unwrap()).into_owned();
    assert!(
        zip.contains("\"float_tolerance 0.01\"")
            && zip.contains("<p>Add them.")
            && !zip.contains("KEY")
    );

    fs::write(folder.path().join("p/data/secret/g/1.ans"), "4\n").unwrap();
    within(&folder, "export p b").says(2, &["a.c"]);
    std::os::unix::fs::symlink("../mine.c", folder.path().join("p/link")).unwrap();
    within(&folder, "export p b").says(2, &["a link out of the folder"]);
}

#[test]
fn an_export_has_the_headers_and_the_time_that_its_solutions_need() {
    let slow = format!(
        "#include <time.h>\n#include \"n.h\"\n{}",
        c(r#"while (clock() < 0.42 * CLOCKS_PER_SEC); puts(N);"#)
    );
    let files = [
        ("p/1.in", "\n"),
        ("p/1.out", "3\n"),
        ("p/reference.c", &slow),
        ("p/n.h", "#define N \"3\""),
        ("p/metadata.yaml", "timeLimitMs: 500"),
    ];
    let folder = folder(&files);
    within(&folder, "export p out").says(0, &[]);
    within(&folder, "verify out").says(0, &["1 s, 512 MB", "The folder is sound"]);
}

#[test]
fn a_language_is_told_by_its_extension_in_any_case() {
    let folder = package(&format!("{NEW}languages: [cpp]"), &[("../A.CPP", &prints("3"))], "");
    within(&folder, "judge p A.CPP").says(0, &["Accepted"]);
}

#[test]
fn a_saved_failure_keeps_the_rules_of_its_group() {
    let files = [
        ("data/secret/h/1.in", "1 2 0\n"),
        ("data/secret/h/1.ans", "3\n"),
        ("data/secret/h/test_group.yaml", "output_validator_args: [float_tolerance, 0.1]"),
    ];
    let folder = package(NEW, &files, "");
    let write = |third: &str| {
        let body = format!(r#"int n; puts(scanf("%d %d %d", &n, &n, &n) == 3 ? "{third}" : "3");"#);
        fs::write(folder.path().join("mine.c"), c(&body)).unwrap();
    };
    write("4");
    let rejected = within(&folder, "judge p mine.c --fresh");
    let saved = rejected.says(1, &["h/1.in"]).out.split("--input ").nth(1).unwrap();
    let saved = shlex::split(saved).unwrap().concat();
    write("3.01");
    within(&folder, "judge p mine.c").says(0, &["The last failure now passes"]);
    for input in [&saved[..], "p/data/secret/h/1.in"] {
        let mut again = crate::common::crosscheck(&["judge", "p", "mine.c", "--input", input]);
        crate::common::run(again.current_dir(&folder)).says(0, &["Right"]);
    }
}
