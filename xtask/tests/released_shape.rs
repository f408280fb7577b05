//! A crate with a shape, as format 2 stored it. Its code wants to be the root of its own crate.

#[path = "released/crates/prefixes/src/lib.rs"]
#[allow(missing_docs, reason = "it is a crate of its own elsewhere")]
mod prefixes;

use harness::verify::{self, Options};
use prefixes::Input;

#[test]
fn it_verifies_with_its_cases_and_snapshot() {
    let files: [harness::File; 3] = [
        ("answers.snap", include_bytes!("released/testdata/prefixes/answers.snap")),
        ("sample.in", include_bytes!("released/testdata/prefixes/sample.in")),
        ("sample.ans", include_bytes!("released/testdata/prefixes/sample.ans")),
    ];
    let report = verify::run(&prefixes::PROBLEM, &files, Options::default(), |_, _| ());
    assert_eq!((report.failures, report.stored, report.generated), (vec![], 1, 2800));
    assert!(report.snapshot.unwrap().contains("\n    | 1\n    | 3\n    | 6\n"));
}
