//! `new` and `export`, which write files, and `validate`, which exported packages call.
//!
//! A `new` that succeeds rebuilds the workspace, so `.ci/as-a-user` tries that.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::{PROBLEMS, crosscheck, feed, root, run};
use rstest::rstest;

/// Every file under the path, with its text.
fn contents(path: &Path) -> Vec<(PathBuf, String)> {
    let Ok(entries) = fs::read_dir(path) else {
        return vec![(path.to_owned(), fs::read_to_string(path).unwrap())];
    };
    let mut files: Vec<_> = entries.flat_map(|entry| contents(&entry.unwrap().path())).collect();
    files.sort();
    files
}

/// As much of this checkout as `new` and `remove` look at.
fn checkout() -> tempfile::TempDir {
    let files =
        ["Cargo.lock", "problems/Cargo.toml", "problems/src/lib.rs", "crates/jump/Cargo.toml"];
    let texts = files.map(|file| fs::read_to_string(root().join(file)).unwrap());
    crate::common::folder(
        &files.into_iter().zip(texts.iter().map(String::as_str)).collect::<Vec<_>>(),
    )
}

#[test]
fn remove_undoes_new_and_keeps_what_git_lacks() {
    let checkout = checkout();
    let (before, crosscheck) =
        (contents(checkout.path()), |line| crate::common::within(&checkout, line));
    let git = |line: &str| {
        let mut git = std::process::Command::new("git");
        run(git
            .args(["-c", "user.name=a", "-c", "user.email=a@b"])
            .args(line.split(' '))
            .current_dir(&checkout))
        .says(0, &[]);
    };
    crosscheck("new two-sum").says(0, &["Added crates/two-sum"]);
    crosscheck("remove two-sum").says(0, &["Removed"]);
    assert_eq!(contents(checkout.path()), before);

    crosscheck("new two-sum").says(0, &[]);
    git("init -q");
    for (file, text) in
        [("crates/two-sum/src/top_down.rs", "// mine"), ("testdata/two-sum/.gitignore", "*")]
    {
        fs::write(checkout.path().join(file), text).unwrap();
        crosscheck("remove two-sum")
            .says(2, &["git does not have", file.rsplit('/').next().unwrap()]);
        git("add --force .");
        crosscheck("remove two-sum").says(2, &[]);
        git("commit -qm work");
    }
    crosscheck("remove two-sum").says(0, &[]);
    crosscheck("remove harness").says(2, &["there is no problem"]);
}

#[test]
fn new_lists_a_crate_that_is_there_and_leaves_it_alone() {
    let checkout = checkout();
    let own = checkout.path().join("crates/my-own");
    fs::create_dir(&own).and_then(|()| fs::write(own.join("Cargo.toml"), "mine")).unwrap();
    crate::common::within(&checkout, "new my-own").says(0, &["Listed"]);
    assert_eq!(contents(&own), [(own.join("Cargo.toml"), "mine".into())]);
    let list = fs::read_to_string(checkout.path().join("problems/src/lib.rs")).unwrap();
    assert!(list.contains("    &my_own::PROBLEM,\n];"), "{list}");
}

#[rstest]
#[case("Two-Sum", "not a valid name")]
#[case("two_sum", "not a valid name")]
#[case("two--sum", "not a valid name")]
#[case("3sum", "not a valid name")]
#[case("../up", "not a valid name")]
#[case("빵", "not a valid name")]
#[case("", "not a valid name")]
#[case("match", "is reserved")]
#[case("std", "is reserved")]
#[case("serde-json", "is reserved")]
#[case("testdata", "is reserved")]
#[case("jump", "is taken: crates/jump exists")]
#[case("fine", "cannot add to")]
fn new_refuses_and_changes_nothing(#[case] name: &str, #[case] message: &str) {
    let checkout = checkout();
    if name == "fine" {
        fs::write(checkout.path().join("problems/src/lib.rs"), "// The list is gone.").unwrap();
    }
    let before = contents(checkout.path());
    let ran = run(crosscheck(&["new", name]).current_dir(checkout.path().join("crates")));
    assert!(ran.code == 2 && ran.err.contains(message), "{}", ran.err);
    assert_eq!(contents(checkout.path()), before);
}

#[test]
fn new_needs_a_checkout() {
    let folder = tempfile::tempdir().unwrap();
    let ran = run(crosscheck(&["new", "two-sum"]).current_dir(&folder));
    assert!(ran.code == 2 && ran.err.contains("needs a checkout"), "{}", ran.err);
    assert_eq!(contents(folder.path()), []);
}

#[test]
fn export_writes_a_package_once() {
    PROBLEMS.iter().for_each(|problem| export_twice(problem));
}

fn export_twice(problem: &harness::Entry) {
    let folder = tempfile::tempdir().unwrap();
    let export = || run(crosscheck(&["export", problem.name]).arg(folder.path()));
    assert_eq!(export().code, 0);
    let package = contents(folder.path());

    let read = |file| fs::read_to_string(folder.path().join(file)).unwrap();
    let seconds = problem.limits.time.as_secs_f64();
    assert!(read("problem.yaml").contains(&format!("  time_limit: {seconds:?}\n")));
    assert!(read("statement/problem.en.md").contains("**Input.**"));
    assert!(!read("statement/problem.en.md").contains("The idea"));
    assert!(contents(&folder.path().join("data/sample")).len() >= 2);
    assert!(!contents(&folder.path().join("submissions/accepted")).is_empty());
    assert!(contents(&folder.path().join("data/secret")).len() >= 2 * 30);

    assert!(!read("statement/problem.en.md").contains(['≤', '⁶', '⁹']));
    let scripts =
        package.iter().filter(|(path, _)| path.ends_with("build") || path.ends_with("run"));
    assert!(scripts.into_iter().all(|(_, script)| !script.contains("crosscheck")));

    let again = export();
    assert!(again.code == 2 && again.err.contains("is not empty"), "{}", again.err);
    assert_eq!(contents(folder.path()), package);
}

#[test]
fn what_a_killed_export_left_does_not_block_the_next() {
    let folder =
        crate::common::folder(&[("package/.crosscheck-export-x/package/problem.yaml", "")]);
    crate::common::within(&folder, "export stairs package").says(0, &["2 sample and 98 secret"]);
    assert!(!folder.path().join("package/.crosscheck-export-x").exists());
}

#[test]
fn a_zip_has_what_domjudge_reads() {
    let folder = tempfile::tempdir().unwrap();
    crate::common::within(&folder, "export stairs stairs.zip").says(0, &[]);
    crate::common::within(&folder, "export stairs stairs.zip").says(2, &["is there already"]);
    let bytes = fs::read(folder.path().join("stairs.zip")).unwrap();
    let zip = rawzip::ZipArchive::from_slice(&bytes).unwrap();
    let read = |name: &str| {
        let entry = zip
            .entries()
            .map(Result::unwrap)
            .find(|entry| entry.file_path().as_ref() == name.as_bytes());
        String::from_utf8(zip.get_entry(entry.unwrap().wayfinder()).unwrap().data().into()).unwrap()
    };
    assert_eq!(
        (read(".timelimit"), read("data/sample/001-sample-1.ans")),
        ("1\n".into(), "9\n".into())
    );
    assert!(read("problem_statement/problem.html").contains("<h1>Stair numbers</h1>"));
    assert!(!read("problem.yaml").contains("problem_format_version"));
}

#[rstest]
#[case::canonical(&[], "7\n", 0, "")]
#[case::padded(&[], "07\n", 1, "line 1: the values are valid, but not laid out as the statement says\n")]
#[case::blank_line(&[], "7\n\n", 1, "line 2: the values are valid, but not laid out as the statement says\n")]
#[case::byte_order_mark(&[], "\u{feff}7\n", 1, "line 1: it starts with a byte-order mark; save it as UTF-8 without one\n")]
#[case::invalid(&[], "0\n", 1, "line 1, column 1: expected the length N (1 to 100), found `0`\n")]
#[case::right(&["testdata/stairs/sample-1.in", "--answer", "testdata/stairs/sample-1.ans"], " 9", 0, "")]
#[case::wrong(&["testdata/stairs/sample-1.in", "--answer", "testdata/stairs/sample-1.ans"], "10", 1, "expected 9, got 10\n")]
fn validate_says_why_not(
    #[case] arguments: &[&str],
    #[case] text: &str,
    #[case] code: i32,
    #[case] why: &str,
) {
    let ran = feed(&[&["validate", "stairs"], arguments].concat(), text);
    assert_eq!((ran.code, &*ran.out), (code, why));
}
