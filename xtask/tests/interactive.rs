//! Interactive problems: who is blamed, and what is shown.
#![cfg(target_os = "linux")]

use crate::common::{c, crosscheck, folder, json, lacks, root, run, within};
use rstest::rstest;
use tempfile::TempDir;

/// Says the hidden number, and wants it back.
const ECHO: &str = r#"printf("%d\n", n); fflush(stdout); if (scanf("%d", &m) != 1 || m != n) { fputs("not so", stderr); return 1; }"#;
const REPLY: &str = r#"scanf("%d", &n); printf("%d\n", n); fflush(stdout);"#;

fn problem(interactor: &str, program: &str) -> TempDir {
    let head = "#include <unistd.h>\n";
    let interactor = head.to_owned()
        + &c(&format!(r#"int n, m; fscanf(fopen(argv[1], "r"), "%d", &n); {interactor}"#));
    folder(&[
        ("1.in", "7\n"),
        ("interactor.c", &interactor),
        ("a.c", &(head.to_owned() + &c(&format!("int n = 0; {program}")))),
    ])
}

/// As testlib's `quitp` ends.
fn scoring(points: &str) -> String {
    format!(r#"{ECHO} fputs("points {points}", stderr); return 7;"#)
}

#[rstest]
#[case::right(ECHO, REPLY, 0, "Accepted")]
#[case::crash_then_early_end(ECHO, "abort();", 1, "Runtime error")]
#[case::early_end(ECHO, "", 1, "not so")]
#[case::wrong_then_crash(ECHO, r#"puts("1"); fflush(stdout); abort();"#, 1, "Wrong answer")]
#[case::wrong_then_closed_pipe(
    ECHO,
    r#"for (;;) { puts("1"); fflush(stdout); }"#,
    1,
    "Wrong answer"
)]
#[case::right_then_crash(ECHO, &format!("{REPLY} return 3;"), 1, "exit status: 3")]
#[case::spins(ECHO, "for (;;);", 1, "CPU time")]
#[case::sleeps(ECHO, "sleep(99);", 1, "still waiting")]
#[case::no_flush(
    ECHO,
    r#"scanf("%d", &n); printf("%d\n", n); getchar(); getchar();"#,
    1,
    "with fflush(stdout)"
)]
#[case::reads_it_all(ECHO, "char all[99]; fread(all, 1, 99, stdin);", 1, "reads ahead: `fread`")]
#[case::scans_too_far(ECHO, &REPLY.replacen("%d", "%d\\n", 1), 1, "reads ahead")]
#[case::no_newline(
    ECHO,
    r#"scanf("%d", &n); printf("%d", n); fflush(stdout); scanf("%d", &n);"#,
    1,
    "no newline"
)]
#[case::full_score(&scoring("100"), REPLY, 0, "Accepted")]
#[case::no_score(&scoring("0"), REPLY, 1, "points 0")]
#[case::part_of_a_score(&scoring("30"), REPLY, 2, "add a reference")]
#[case::hidden_input_stays_hidden(
    ECHO,
    r#"fscanf(fopen("input.txt", "r"), "%d", &n); printf("%d\n", n);"#,
    1,
    "not so"
)]
#[case::slow_interactor(&format!("sleep(2); {ECHO}"), REPLY, 0, "Accepted")]
#[case::interactor_crashes("abort();", REPLY, 2, "the interactor failed")]
#[case::interactor_gives_up("return 3;", REPLY, 2, "the interactor failed")]
#[case::interactor_does_not_flush(&ECHO.replace("fflush(stdout);", ""), REPLY, 2, "has not flushed")]
#[case::interactor_passes_all(r#"puts("1");"#, REPLY, 2, "prints nonsense")]
fn the_right_side_is_blamed(
    #[case] interactor: &str,
    #[case] program: &str,
    #[case] code: i32,
    #[case] phrase: &str,
) {
    let ran = within(&problem(interactor, program), "judge a.c --time-limit 0.3");
    assert_eq!(
        ran.says(code, &[phrase]).out.contains("flush is probably"),
        phrase.contains("fflush")
    );
}

/// `ORDER_RUNS=200` makes this a long test.
#[rstest]
#[case("abort();", "runtime-error")]
#[case(r#"puts("1"); fflush(stdout); abort();"#, "wrong-answer")]
#[case(r#"puts("1"); fflush(stdout); while (getchar() != EOF); abort();"#, "wrong-answer")]
fn the_order_of_ending_is_no_matter_of_luck(#[case] program: &str, #[case] verdict: &str) {
    let folder = problem(ECHO, program);
    for _ in 0..std::env::var("ORDER_RUNS").map_or(10, |runs| runs.parse().unwrap()) {
        assert_eq!(json(&within(&folder, "judge a.c --json"))["verdict"], verdict);
    }
}

#[test]
fn a_long_dialogue_keeps_its_verdict_and_is_cut_in_the_middle() {
    let interactor = format!("for (n = 1; n <= 100000; n++) {{ {ECHO} }}");
    within(&problem(&interactor, &format!("while (n < 100000) {{ {REPLY} }}")), "judge a.c")
        .says(0, &["Accepted"]);
    within(&problem(&interactor, &format!("while (n < 40) {{ {REPLY} }}")), "judge a.c").says(
        1,
        &["    judge: 1\n    you:   1\n", "    …\n", "you:   40\n    judge: 41\n\nnot so"],
    );
}

#[test]
fn a_checker_may_come_after_the_interactor() {
    let folder = problem(
        r#"printf("%d\n", n); fflush(stdout); scanf("%d", &m); fprintf(fopen(argv[2], "w"), "%d", m);"#,
        "puts(\"8\");",
    );
    let checker = c(
        r#"int a, b; fscanf(fopen(argv[1], "r"), "%d", &a); fscanf(fopen(argv[2], "r"), "%d", &b); puts("another"); return a != b;"#,
    );
    std::fs::write(folder.path().join("checker.c"), checker).unwrap();
    std::fs::write(folder.path().join("reference.c"), c(&format!("int n; {REPLY}"))).unwrap();
    within(&folder, "judge a.c").says(1, &["another"]);
    let package = tempfile::tempdir().unwrap();
    run(crosscheck(&["export", "."]).arg(package.path()).current_dir(&folder)).says(0, &[]);
    let judge = |source| {
        run(crosscheck(&["judge"]).arg(package.path()).arg(source).current_dir(&folder)).code
    };
    assert_eq!(["a.c", "reference.c"].map(judge), [1, 0]);
}

#[test]
fn the_saved_input_replays_its_dialogue() {
    if !lacks("python3") {
        let line = "stress wrong.py --interactor interactor.py --shape input.shape --fresh";
        let at_the_example =
            |words: &[&str]| run(crosscheck(words).current_dir(root().join("examples/heavy")));
        let out = at_the_example(&line.split(' ').collect::<Vec<_>>()).out;
        let again = shlex::split(out.split_once("Again:").unwrap().1).unwrap();
        let again: Vec<_> =
            again.iter().map(String::as_str).skip_while(|&word| word != "stress").collect();
        at_the_example(&again).says(1, &["\n    3 2\n", "you:   ! 1\n\nthe heavy coin is 2"]);
    }
}
