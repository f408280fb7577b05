//! What users stored with release 0.1.0 still opens.
//!
//! The files under `released/` were written by that release's `new` and `export`. Never edit them.

#[path = "released/crates/best-run/src/lib.rs"]
#[allow(missing_docs, reason = "it is a crate of its own elsewhere")]
mod best_run;

use std::fs;

use best_run::Input;
use harness::verify::{self, Options};

#[test]
fn a_crate_made_by_new_verifies_with_its_cases_and_snapshot() {
    let files: Vec<_> = fs::read_dir("tests/released/testdata/best-run")
        .unwrap()
        .map(|entry| entry.unwrap())
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
        .collect();
    let files: Vec<_> = files.iter().map(|(name, bytes)| (&name[..], &bytes[..])).collect();
    let report = verify::run(&best_run::PROBLEM, &files, Options::default(), |_, _| ());
    assert_eq!(report.failures, []);
    assert_eq!((report.stored, report.generated, report.caught), (2, 20_000, 1));
}
