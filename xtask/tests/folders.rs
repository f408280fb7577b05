//! Problems that are given as folders: plain cases, programs named by role, and ICPC packages.
#![cfg(target_os = "linux")]

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use crate::common::{
    LARGEST, LARGEST_FROM_ZERO, LIST_SHAPE, c, folder, json, run, with_list, within,
};
use rstest::rstest;
use tempfile::TempDir;

static VALIDATOR: LazyLock<String> = LazyLock::new(|| {
    c(r#"int n, x; char end; if (scanf("%d%c", &n, &end) != 2 || n < 1 || end != '\n') return 1;
while (n--) if (scanf("%d%c", &x, &end) != 2 || x < -100 || end != (n ? ' ' : '\n')) { puts("bad value"); return 1; }
return getchar() == EOF ? 42 : 1;"#)
});
static GENERATOR: LazyLock<String> = LazyLock::new(|| {
    c(
        r#"int n = 20 + atoi(argv[1]) % 9; printf("%d\n", n); while (n--) printf(n ? "-%d " : "-9%d\n", n + 3);"#,
    )
});

/// The folder `p` with these files, and a right and a wrong solution beside it.
fn problem(files: &[(&str, &str)]) -> TempDir {
    let files: Vec<_> = files.iter().map(|(name, text)| (format!("p/{name}"), *text)).collect();
    let files = files.iter().map(|(name, text)| (&name[..], *text));
    folder(
        &files
            .chain([("right.c", &LARGEST[..]), ("wrong.c", &LARGEST_FROM_ZERO)])
            .collect::<Vec<_>>(),
    )
}

fn by_role() -> Vec<(&'static str, &'static str)> {
    let programs = [
        ("reference.c", &LARGEST),
        ("rejected.c", &LARGEST_FROM_ZERO),
        ("validator.c", &VALIDATOR),
        ("generator.c", &GENERATOR),
    ];
    programs
        .map(|(name, text)| (name, &text[..]))
        .into_iter()
        .chain([("sample_1.in", "1\n4\n"), ("sample_1.out", "4\n")])
        .collect()
}

#[rstest]
#[case("test/sample-1.in", "test/sample-1.out")]
#[case("input1.txt", "output1.txt")]
#[case("in/a", "out/a")]
fn plain_cases_are_judged_however_they_were_saved(#[case] input: &str, #[case] answer: &str) {
    let folder = problem(&[
        (input, "\u{feff}2\r\n-3 -5"),
        (answer, "\u{feff}-3\r\n\r\n"),
        ("input.txt", "junk"),
    ]);
    within(&folder, "judge p right.c").says(0, &["Accepted on 1 case"]);
    // With nothing to check an input, it is never edited.
    assert_eq!(json(&within(&folder, "judge p wrong.c --json"))["input"], "2\n-3 -5\n");
}

#[rstest]
#[case::generated("generator.c", &GENERATOR)]
#[case::stored_with_tabs("big.in", "4\r\n\r\n-30\t-50 -7 -99 \r\n")]
#[case::one_fixed_input("singlegen_1.c", &c(r#"puts("3\n-4 -5 -6");"#))]
fn a_validator_is_enough_to_shrink(#[case] name: &str, #[case] text: &str) {
    let folder = problem(&[(name, text), ("correct.c", &LARGEST), ("validator.c", &VALIDATOR)]);
    assert_eq!(json(&within(&folder, "judge p wrong.c --json"))["input"], "1\n-1\n");
}

#[test]
fn every_command_takes_a_folder() {
    let folder = problem(&by_role());
    let input = within(&folder, "gen p --seed 9").out;
    assert!(input.starts_with("20\n-22 "), "{input}");
    fs::write(folder.path().join("x"), &input).unwrap();
    assert_eq!(within(&folder, "solve p x").out, "-4\n");
    within(&folder, "validate p x").says(0, &[]);
    fs::write(folder.path().join("x"), "1\n-101\n").unwrap();
    within(&folder, "validate p x").says(1, &["bad value"]);
    within(&folder, "solve p x").says(2, &["x: bad value"]);
    within(&folder, "verify p --cases 9")
        .says(0, &["rejected.c", "Wrong answer on case 2", "The folder is sound"]);
}

#[test]
fn verify_says_what_it_could_not_check() {
    within(&problem(&[("1.in", "1\n4\n"), ("1.out", "5\n")]), "verify p")
        .says(2, &["no right solution"]);
    let files = [("1.in", "1\n4\n"), ("1.out", "4\n"), ("reference.c", &LARGEST), ("wrong.hs", "")];
    let ran = within(&problem(&files), "verify p");
    assert!(!ran.says(0, &["Not checked: wrong.hs; the inputs"]).out.contains("sound"));
}

#[rstest]
#[case::uncaught("wrong2.c", &LARGEST, "wrong2.c gets past every case")]
#[case::disagreeing("reference2.c", &LARGEST_FROM_ZERO, "reference2.c fails: expected")]
#[case::unbuilt("wrong2.c", "oops", "wrong2.c does not compile")]
#[case::invalid("bad.in", "1\n-500\n", "the stored case bad.in: the input is invalid")]
fn verify_finds_a_fault_of_the_folder(
    #[case] name: &str,
    #[case] text: &str,
    #[case] phrase: &str,
) {
    within(&problem(&[by_role(), vec![(name, text)]].concat()), "verify p --cases 9")
        .says(1, &[phrase]);
}

#[rstest]
#[case::generator_crashes("generator.c", &c("abort();"), "generator.c: the generator failed on seed 1")]
#[case::invalid_draw("generator.c", &c("puts(\"0\");"), "validator.c refuses its input")]
#[case::reference_disagrees(
    "sample_1.out",
    "5\n",
    "reference.c: the reference failed on the stored case sample_1.in"
)]
#[case::reference_does_not_build("reference.c", "oops", "reference.c: it does not compile")]
#[case::checker_dies("checker.c", &c("return 3;"), "checker.c: the checker failed on the stored case sample_1.in")]
#[case::checker_in_no_language("checker.sh", "", "checker.sh: cannot tell the language")]
#[case::bad_settings(
    "metadata.yaml",
    "timeLimitMs: soon",
    "metadata.yaml: expected `timeLimitMs` to be a number"
)]
#[case::bad_shape("a.shape", "N\n1 <= M", "a.shape:2:6")]
#[case::several_problems("other/problem.yaml", "", "it holds other problems")]
fn a_fault_of_the_folder_is_never_a_verdict(
    #[case] name: &str,
    #[case] text: &str,
    #[case] phrase: &str,
) {
    let ran =
        within(&problem(&[by_role(), vec![(name, text)]].concat()), "judge p right.c --cases 5");
    assert_eq!(ran.says(2, &[phrase]).out, "");
}

#[rstest]
#[case::no_time("timeLimitMs: 0", "right.c", ["of 2 s", "of 512 MB"])]
#[case::compiled("timeLimitMs: 500\nmemoryLimitMb: 1", "right.c", ["of 0.5 s", "of 8 MB"])]
#[case::other("timeLimitMs: 1\nmemoryLimitMb: 1", "-- echo 4", ["of 1 s", "of 96 MB"])]
fn a_limit_always_leaves_room_to_start(
    #[case] metadata: &str,
    #[case] program: &str,
    #[case] limits: [&str; 2],
) {
    let folder = problem(&[("metadata.yaml", metadata), ("1.in", "1\n4\n"), ("1.out", "4\n")]);
    within(&folder, &format!("judge p {program}")).says(0, &limits);
}

#[test]
fn what_cannot_be_read_is_named() {
    let folder = problem(&[("notes.md", "")]);
    within(&folder, "judge p right.c").says(2, &["p: it has no cases"]);
    fs::write(folder.path().join("p/1.in"), "1\n1\n").unwrap();
    within(&folder, "judge p right.c").says(2, &["1.in has no answer, and there is no reference"]);
    for (target, cause) in [(".", "link leads back"), ("nowhere", "cannot read it")] {
        std::os::unix::fs::symlink(target, folder.path().join("p/link")).unwrap();
        within(&folder, "judge p right.c").says(2, &["p/link", cause]);
        fs::remove_file(folder.path().join("p/link")).unwrap();
    }
}

#[test]
fn an_answer_may_be_larger_than_the_usual_output_limit() {
    let text = "1234567\n".repeat(3 << 20);
    within(&problem(&[("1.in", &text), ("1.out", &text)]), "judge p -- cat").says(0, &["Accepted"]);
}

fn package(settings: &str, answer: &str, more: &[(&str, &str)]) -> TempDir {
    let data =
        [("problem.yaml", settings), ("data/sample/1.in", "1\n4\n"), ("data/sample/1.ans", answer)];
    problem(&[&data[..], more].concat())
}

#[rstest]
#[case::any_case("", "YES", "yes", 0)]
#[case::case_sensitive("validator_flags: case_sensitive", "YES", "yes", 1)]
#[case::tolerance("validator_flags: float_tolerance 1e-2", "4.0", "4.01", 0)]
#[case::relative_only("validator_flags: float_relative_tolerance 1e-2", "0.0", "0.001", 1)]
#[case::layout("validator_flags: space_change_sensitive", "a b", "a  b", 1)]
#[case::no_interactor("validation: custom interactive", "", "", 2)]
#[case::scored("type: [scoring]", "", "", 2)]
#[case::no_output_validator("validation: custom", "", "", 2)]
fn a_package_says_how_to_compare(
    #[case] settings: &str,
    #[case] answer: &str,
    #[case] printed: &str,
    #[case] code: i32,
) {
    let folder = package(settings, answer, &[("../a.c", &c(&format!("puts({printed:?});")))]);
    within(&folder, "judge p a.c").says(code, &[]);
}

#[rstest]
fn an_output_validator_is_its_folder_or_the_folder_in_it(#[values(".", "inner")] place: &str) {
    let script = format!("output_validator/{place}/run");
    let files = [
        (&script[..], "#!/bin/sh\ngrep -q other && exit 42\nexit 43\n"),
        ("../a.c", &c("puts(\"other\");")),
    ];
    let folder = package("problem_format_version: 2023-07-draft", "4\n", &files);
    within(&folder, "judge p a.c").says(0, &["Accepted"]);
}

#[test]
fn a_package_gives_a_reference_a_limit_and_validators() {
    let check = c(
        r#"long a, b; scanf("%ld", &a); fscanf(fopen(argv[2], "r"), "%ld", &b); if (a == b) return 42;
char path[999]; sprintf(path, "%s/judgemessage.txt", argv[3]); fputs("not the largest", fopen(path, "w")); return 43;"#,
    );
    let folder = package(
        "validation: custom",
        "4\n",
        &[
            ("data/secret/group/2.in", "3\n-7 -8 -9\n"),
            ("data/secret/group/2.ans", "-7\n"),
            ("submissions/accepted/a.c", &with_list("puts(\"5\");")),
            ("submissions/accepted/a.c.bak", ""),
            ("submissions/accepted/b.c", "oops"),
            ("submissions/accepted/c.c", &LARGEST),
            ("input_validators/v/build", "#!/bin/sh\ngcc -o run v.c\n"),
            ("input_validators/v/v.c", &VALIDATOR),
            ("output_validators/check/check.c", &check),
        ],
    );
    let phrases = [
        "so it is 1 s",
        "skipped submissions/accepted/a.c: it fails",
        "b.c: it does not compile",
        "not the largest",
        "\n    1\n    -1\n",
    ];
    within(&folder, "judge p wrong.c").says(1, &phrases);

    fs::write(folder.path().join("p/input_validators/old.c"), "oops").unwrap();
    within(&folder, "judge p wrong.c --fresh")
        .says(1, &["shrinking is off, since input_validators/old.c", "-7 -8 -9"]);
}

#[rstest]
#[case::programs(vec![("checker.c", &CHECKER[..])])]
#[case::shape(vec![("input.shape", LIST_SHAPE)])]
fn an_exported_folder_gives_the_same_verdicts(#[case] more: Vec<(&'static str, &'static str)>) {
    let folder = problem(&[by_role(), more].concat());
    within(&folder, "export p p/inside").says(2, &["never changed"]);
    fs::copy(folder.path().join("p/rejected.c"), folder.path().join("p/rejected_too.c")).unwrap();
    within(&folder, "export p package").says(0, &["1 sample and "]);
    let inputs: Vec<_> = (fs::read_dir(folder.path().join("package/data/secret")).unwrap())
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "in"))
        .map(|path| fs::read(path).unwrap())
        .collect();
    assert_eq!(
        inputs.iter().collect::<HashSet<_>>().len(),
        inputs.len(),
        "an input is there twice"
    );
    let ran = within(&folder, "verify package");
    assert_eq!(
        ran.says(0, &["submissions/accepted/reference.c", "submissions/wrong_answer/rejected.c"])
            .err,
        ""
    );
    assert_eq!(json(&within(&folder, "judge package wrong.c --json"))["verdict"], "wrong-answer");

    let validator = folder.path().join("package/input_validators/validator1");
    let statuses = ["1\n5\n", "2\n5\n"].map(|input| run_exported(&validator, &[], input));
    assert_eq!(statuses, [42, 43]);
}

/// The exit status of an exported program, when it is built and run as a contest system does that.
fn run_exported(program: &Path, arguments: &[&Path], stdin: &str) -> i32 {
    assert_eq!(run(&mut Command::new(program.join("build"))).code, 0);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, stdin).unwrap();
    run(Command::new(program.join("run")).args(arguments).stdin(file.reopen().unwrap())).code
}

#[rstest]
fn a_score_as_high_as_the_references_is_right_here_and_in_a_package(
    #[values("partially correct (%ld) so far", "points %ld.5 so far")] words: &str,
) {
    let scores = c(&format!(
        r#"long a = 0; fscanf(fopen(argv[2], "r"), "%ld", &a); fprintf(stderr, "{words}", a); return {};"#,
        if words.starts_with("points") { 7 } else { 0 }
    ));
    let files = [
        ("checker.c", &scores[..]),
        ("sample.in", "1\n9\n"),
        ("sample.out", "9\n"),
        ("correct.c", &LARGEST),
    ];
    let folder = problem(&files);
    within(&folder, "export p package").says(0, &[]);
    let [checker, input, answer] = ["package/output_validator", "p/sample.in", "p/sample.out"]
        .map(|it| folder.path().join(it));
    for (printed, code, status) in [("8", 1, 43), ("9", 0, 42), ("10", 0, 42)] {
        within(&folder, &format!("judge p -- printf {printed}")).says(code, &[]);
        assert_eq!(run_exported(&checker, &[&input, &answer, folder.path()], printed), status);
    }
}

#[rstest]
#[case::wants_a_last_newline(r"fgetc(out) != '\n' || fgetc(out) != EOF")]
#[case::forbids_it("fgetc(out) != EOF")]
fn white_space_at_the_end_never_decides_with_a_checker(#[case] is_badly_ended: &str) {
    let strict = c(&format!(
        r#"long a, b; FILE *out = fopen(argv[2], "r"); fscanf(fopen(argv[3], "r"), "%ld", &b);
return fscanf(out, "%ld", &a) != 1 || {is_badly_ended} || a != b;"#
    ));
    let folder = problem(&[
        ("checker.c", &strict),
        ("sample.in", "1\n4\n"),
        ("sample.out", "4\n"),
        ("correct.c", &LARGEST),
    ]);
    within(&folder, "export p package").says(0, &["1 sample"]);
    for problem in ["p", "package"] {
        within(&folder, &format!(r"judge {problem} -- printf 4\t\r\n\n")).says(0, &["Accepted"]);
        within(&folder, &format!("judge {problem} -- printf 4")).says(0, &["Accepted"]);
        within(&folder, &format!(r"judge {problem} -- printf 5\n")).says(1, &["Wrong answer"]);
    }
}

#[test]
fn a_checker_that_refuses_the_reference_is_blamed() {
    let files =
        [("reference.c", &LARGEST[..]), ("a.shape", LIST_SHAPE), ("checker.c", &c("return 1;"))];
    let (folder, cause) = (problem(&files), "it refuses the reference's own answer");
    assert_eq!(within(&folder, "judge p right.c").says(2, &["checker.c", cause]).out, "");
    within(&folder, "stress right.c --reference right.c --shape p/a.shape --checker p/checker.c")
        .says(2, &[cause]);
}

static CHECKER: LazyLock<String> = LazyLock::new(|| {
    c(
        r#"long a = 0, b; fscanf(fopen(argv[2], "r"), "%ld", &a); fscanf(fopen(argv[3], "r"), "%ld", &b); return a != b;"#,
    )
});
