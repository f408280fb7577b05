//! What users stored with release 0.1.0 still opens.
//!
//! The files under `released/` were written by that release's `new` and `export`. Never edit them.

#[path = "released/crates/best-run/src/lib.rs"]
#[allow(missing_docs, reason = "it is a crate of its own elsewhere")]
mod best_run;
mod common;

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

#[test]
#[cfg(target_os = "linux")]
fn an_exported_package_is_judged() {
    let right = common::with_list(
        r#"long best = a[0], here = 0;
for (int i = 0; i < n; i++) { here = a[i] + (here > 0 ? here : 0); if (here > best) best = here; }
printf("%ld\n", best);"#,
    );
    let folder = common::folder(&[("right.c", &right), ("wrong.c", &common::LARGEST)]);
    let judge = |source| {
        common::run(
            common::crosscheck(&["judge", "xtask/tests/released/package"])
                .arg(folder.path().join(source)),
        )
    };
    judge("right.c").says(0, &["Accepted on all 5 cases", " of 1 s"]);
    judge("wrong.c").says(1, &["Wrong answer"]);
}
