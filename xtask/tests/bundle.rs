//! `bundle`, on every variant that takes every input.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::common::{PROBLEMS, feed, folder, run, within};

#[test]
fn a_bundle_builds_in_any_edition_and_is_accepted() {
    for problem in PROBLEMS {
        let largest = problem.generate(63, None).unwrap();
        for variant in problem
            .variants()
            .into_iter()
            .filter(|it| it.name != "brute-force" && largest.suits(*it).unwrap())
        {
            let source = feed(&["bundle", problem.name, "--variant", variant.name], "").out;
            assert!(source.len() < 32 << 10 && !source.contains("Pitfall"), "{source}");
            let folder = folder(&[("main.rs", &source)]);
            for edition in ["2015", "2024"] {
                run(Command::new("rustc")
                    .args(["--emit=metadata", "--edition", edition, "main.rs"])
                    .current_dir(&folder))
                .says(0, &[]);
            }
            within(&folder, &format!("judge {} main.rs --cases 64", problem.name))
                .says(0, &["Accepted"]);
        }
    }
}
