//! What holds for every listed problem: its snapshot, and the properties of its reader.

use std::fs;

use harness::Dice;
use harness::verify::{self, Options};
use problems::PROBLEMS;

#[test]
fn every_crate_is_listed() {
    let folders = fs::read_dir("../crates").unwrap().map(|entry| entry.unwrap().path());
    for folder in folders.filter(|folder| folder.join("Cargo.toml").exists()) {
        let is_listed = PROBLEMS.iter().any(|problem| folder.ends_with(problem.name));
        assert_eq!(
            is_listed,
            !folder.ends_with("harness"),
            "run `cargo xtask new` with the name of {folder:?}"
        );
    }
}

#[test]
fn answers_match_their_snapshots() {
    let options = Options { cases: Some(0), ..Options::default() };
    for problem in PROBLEMS {
        let report = verify::run(problem, &testdata::files(problem.name), options, |_, _| ());
        assert_eq!(report.failures, [], "{}", problem.name);
    }
}

#[test]
fn canonical_text_reads_back_as_the_same_input() {
    for problem in PROBLEMS {
        for seed in 0..200 {
            let input = problem.generate(seed, None).unwrap();
            let one_line = input.text().replace('\n', " ");
            assert_eq!(problem.read(&one_line).unwrap().text(), input.text());
        }
    }
}

#[test]
fn damaged_text_never_makes_a_reader_panic() {
    let scraps =
        ["", "0", "1", "9", "-1", "1.5", "99999999999999999999", "4000000000", "빵", "\0", "1 1"];
    for problem in PROBLEMS {
        let mut refused = 0;
        for seed in 0..1000 {
            let mut dice = Dice::new(seed);
            let input = problem.generate(seed / 32 * 64 + seed % 32, None).unwrap();
            let mut tokens: Vec<_> = input.text().split_whitespace().collect();
            for _ in 0..dice.range(1..=3) {
                let place = dice.range(0..=tokens.len() - 1);
                tokens[place] = dice.pick(&scraps);
            }
            match problem.read(&tokens.join(dice.pick(&[" ", "\r\n", "\u{a0}"]))) {
                Ok(input) => assert!(input.answer().is_ok(), "{}", input.text()),
                Err(error) => {
                    assert!(!error.cause.contains("panicked"), "{error}");
                    refused += 1;
                }
            }
        }
        assert!(refused > 0, "{} takes anything", problem.name);
    }
}

#[test]
fn a_statement_shows_a_stored_sample() {
    for problem in PROBLEMS {
        let files = testdata::files(problem.name);
        let statement = problem.readme.split("\n## ").next().unwrap();
        let is_shown = |name: &str| {
            let file = files.iter().find(|file| file.0 == name).unwrap();
            statement.contains(&format!("```text\n{}```", str::from_utf8(file.1).unwrap()))
        };
        let mut samples = files
            .iter()
            .filter_map(|file| file.0.strip_suffix(".in"))
            .filter(|it| it.starts_with("sample"))
            .peekable();
        let has_none = samples.peek().is_none();
        assert!(
            has_none
                || samples
                    .any(|it| is_shown(&format!("{it}.in")) && is_shown(&format!("{it}.ans"))),
            "{}",
            problem.name
        );
    }
}
