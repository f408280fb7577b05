//! The manual's transcripts and shapes are real.
#![cfg(target_os = "linux")]

use std::fs;

use crate::common::{crosscheck, lacks, root, run};
use rstest::rstest;

fn page(name: &str) -> String {
    fs::read_to_string(root().join(name)).unwrap()
}

/// Each command with what the page shows for it. In a block of `text`, times and counts may vary.
fn transcripts(name: &str, language: &str) -> Vec<(String, String)> {
    let page = page(name).replace("\n$ cargo xtask ", "\n$ crosscheck ");
    let blocks = page
        .split(&format!("```{language}\n$ crosscheck "))
        .skip(1)
        .map(str::to_owned)
        .collect::<Vec<_>>();
    assert!(!blocks.is_empty());
    let split = |block: &String| {
        let (command, shown) = block.split("```").next().unwrap().split_once('\n').unwrap();
        (command.to_owned(), shown.to_owned())
    };
    blocks.iter().map(split).collect()
}

fn printed_by(command: &str) -> String {
    let fresh =
        Some("--fresh").filter(|_| command.starts_with("judge") || command.starts_with("stress"));
    run(crosscheck(&command.split(' ').collect::<Vec<_>>()).args(fresh)).out
}

#[test]
fn a_transcript_with_times_has_the_words_that_its_command_prints() {
    if lacks("python3") {
        return;
    }
    let words = |line: &str| line.chars().filter(|it| it.is_alphabetic()).collect::<String>();
    for (command, shown) in transcripts("README.md", "text") {
        let printed = printed_by(&command);
        // On a busy machine, another slow input may win, and the growth may not be clear.
        let is_steady = |line: &&str| {
            !["The input:", "The time grows", "    N = "].iter().any(|it| line.starts_with(it))
        };
        for line in shown.lines().filter(is_steady) {
            assert!(printed.lines().any(|own| words(own) == words(line)), "{line}\n{printed}");
        }
    }
}

#[rstest]
fn a_transcript_is_what_its_command_prints(
    #[values(
        "README.md",
        "docs/folders.md",
        "docs/naming.md",
        "docs/interactive.md",
        "docs/fixing.md",
        "docs/functions.md",
        "docs/drafts.md"
    )]
    name: &str,
) {
    if lacks("python3") {
        return;
    }
    for (command, shown) in transcripts(name, "console") {
        let printed = printed_by(&command);
        assert_eq!(
            printed.split("Saved as:").next().unwrap().trim(),
            shown.split("Saved as:").next().unwrap().trim()
        );
    }
}

#[test]
fn every_shape_in_the_manual_and_the_examples_is_sound() {
    let pages =
        ["docs/shapes.md", "docs/shapes-to-copy.md", "docs/functions.md"].map(page).concat();
    let shown =
        pages.split("```shape\n").skip(1).map(|rest| rest.split("```").next().unwrap().to_owned());
    let files = walkdir::WalkDir::new(root().join("examples"))
        .into_iter()
        .map(|file| file.unwrap().into_path());
    let files = files.filter(|path| path.extension().is_some_and(|it| it == "shape"));
    let shapes: Vec<_> = shown.chain(files.map(|path| fs::read_to_string(path).unwrap())).collect();
    assert!(shapes.len() >= 12);
    for text in shapes {
        let shape = harness::Shape::parse(&text)
            .unwrap_or_else(|error| panic!("{}", error.report("shape")));
        assert!(shape.draw(30).unwrap().len() > shape.draw(0).unwrap().len(), "{text}");
    }
}
