//! `verify`, `list`, `solve` and `gen`, through the real program.

use std::fs;

use crate::common::{PROBLEMS, crosscheck, feed, root, run};
use rstest::rstest;

const BOARD: &str = "4\n2 3 3 1\n1 2 1 3\n1 2 3 1\n3 1 1 0\n";

fn utf16(to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{BOARD}").encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn verify_passes_with_one_row_for_each_problem() {
    let ran = run(&mut crosscheck(&["verify", "--cases", "500"]));
    assert_eq!((ran.code, &*ran.err), (0, ""), "{}", ran.out);
    let row = |name| {
        ran.out
            .lines()
            .find(|line| line.split(' ').next() == Some(name))
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>()
    };
    for problem in PROBLEMS {
        let pitfalls = format!("{0}/{0}", problem.pitfalls().len());
        assert_eq!(row(problem.name)[5..7], [&pitfalls, "ok"]);
    }
    assert_eq!(row("stairs")[3..5], ["100", "100"]);
    assert_eq!(row("jump")[3], "500");
    assert!(row("jump")[7].parse::<u64>().unwrap() > 500);
}

#[test]
fn blessing_writes_the_snapshot_that_the_tests_own() {
    let checkout = tempfile::tempdir().unwrap();
    let bless = || run(crosscheck(&["verify", "stairs", "--bless"]).current_dir(&checkout));
    assert!(bless().err.contains("--bless needs a checkout"));

    fs::create_dir_all(checkout.path().join("problems/src")).unwrap();
    fs::write(checkout.path().join("problems/src/lib.rs"), "").unwrap();
    assert!(bless().out.contains("Renewed"));
    assert!(!bless().out.contains("Renewed"));
    let snapshot =
        |root: &std::path::Path| fs::read(root.join("testdata/stairs/answers.snap")).unwrap();
    assert_eq!(snapshot(checkout.path()), snapshot(&root()));
}

#[test]
fn verify_leaves_no_temporary_file() {
    let scratch = tempfile::tempdir().unwrap();
    run(crosscheck(&["verify", "stairs"]).env("TMPDIR", scratch.path())).says(0, &[]);
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
}

#[test]
fn a_shape_file_draws_and_validates() {
    let shape = "examples/stress/input.shape";
    let input = feed(&["gen", shape, "--seed", "20"], "").out;
    feed(&["validate", shape], input).says(0, &[]);
    feed(&["validate", shape], "41\n")
        .says(1, &["line 1, column 1: ", "breaks `1 <= AMOUNT <= 40`"]);
    feed(&["validate", shape], [0xc3, 0x28, 0xff].repeat(1 << 20)).says(1, &["line 1, column 1: "]);
}

#[rstest]
#[case::clean(BOARD.into())]
#[case::crlf(BOARD.replace('\n', "\r\n").into())]
#[case::byte_order_mark(format!("\u{feff}{BOARD}").into())]
#[case::utf16_little(utf16(u16::to_le_bytes))]
#[case::utf16_big(utf16(u16::to_be_bytes))]
#[case::tabs(BOARD.replace(' ', "\t").into())]
#[case::no_break_spaces(BOARD.replace(' ', "\u{a0}").into())]
#[case::blank_lines(BOARD.replace('\n', " \n\n").into())]
#[case::one_line(BOARD.replace('\n', " ").trim().into())]
fn solve_reads_a_file_however_it_was_saved(#[case] bytes: Vec<u8>) {
    let ran = feed(&["solve", "jump"], bytes);
    assert_eq!((ran.code, &*ran.out), (0, "3\n"));
}

#[rstest]
#[case::problem(&["solve", "jum"], "there is no problem `jum`; choose from stairs, jump, bread")]
#[case::variant(&["solve", "bread", "--variant", "dfs"], "choose from bfs, priority-queue")]
#[case::family(&["gen", "stairs", "--family", "x"], "there is no family `x`; choose from every-length")]
#[case::no_file(&["solve", "jump", "nowhere.in"], "cannot read nowhere.in")]
#[case::bad_file(
    &["solve", "stairs", "testdata/jump/sample.in"],
    "testdata/jump/sample.in, line 2, column 1: expected nothing more, found `2`"
)]
#[case::no_input(&["solve", "stairs"], "standard input, line 1, column 1: expected the length N")]
#[case::too_large_for_variant(
    &["solve", "stairs", "testdata/stairs/longest.in", "--variant", "brute-force"],
    "too large for `brute-force`"
)]
fn bad_usage_gets_exit_2_and_the_cause(#[case] arguments: &[&str], #[case] message: &str) {
    let ran = feed(arguments, "");
    assert_eq!((ran.code, &*ran.out), (2, ""));
    assert!(ran.err.contains(message), "{}", ran.err);
}

#[test]
fn gen_prints_the_input_that_a_seed_stands_for() {
    let generate = |seed| feed(&["gen", "bread", "--family", "detours", "--seed", seed], "").out;
    assert_eq!(generate("63"), generate("63"));
    assert!(generate("0").starts_with("3 ") && generate("63").starts_with("15 "));
    assert_eq!(feed(&["solve", "bread"], generate("63")).code, 0);
}

#[test]
fn list_shows_each_problem() {
    let list = feed(&["list"], "").out;
    let paragraphs: Vec<_> = list.split("\n\n").collect();
    assert_eq!(paragraphs.len(), PROBLEMS.len());
    for (paragraph, problem) in paragraphs.iter().zip(PROBLEMS) {
        assert!(paragraph.starts_with(&format!("{}  {}; ", problem.name, problem.origin)));
        let words: Vec<_> = paragraph.split([' ', ',', '\n']).collect();
        for part in [problem.variants(), problem.families(), problem.pitfalls()].concat() {
            assert!(words.contains(&part.name), "{} lacks {}", problem.name, part.name);
        }
    }
    insta::assert_snapshot!(list.split("\n\n").next().unwrap());
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran = run(crosscheck(&["gen", "jump", "--seed", "63"]).stdout(writer));
    assert_eq!((ran.code, &*ran.err), (0, ""));
}
