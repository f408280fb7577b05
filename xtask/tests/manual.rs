//! The manual's transcripts and shapes are real.
#![cfg(target_os = "linux")]

mod common;

use std::fs;

use common::{crosscheck, lacks, root, run};
use rstest::rstest;

fn page(name: &str) -> String {
    fs::read_to_string(root().join(name)).unwrap()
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
    let page = page(name);
    let transcripts: Vec<_> = page.split("```console\n$ cargo xtask ").skip(1).collect();
    assert!(!transcripts.is_empty());
    for transcript in transcripts {
        let (command, shown) = transcript.split("```").next().unwrap().split_once('\n').unwrap();
        let fresh = Some("--fresh").filter(|_| !command.starts_with("shape"));
        let printed = run(crosscheck(&command.split(' ').collect::<Vec<_>>()).args(fresh)).out;
        assert_eq!(
            printed.split("Saved as:").next().unwrap().trim(),
            shown.split("Saved as:").next().unwrap().trim()
        );
    }
}

#[test]
fn every_shape_in_the_manual_and_the_examples_is_sound() {
    let pages = ["README.md", "docs/shapes.md", "docs/shapes-to-copy.md", "docs/functions.md"]
        .map(page)
        .concat();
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
