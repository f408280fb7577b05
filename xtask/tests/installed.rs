//! What someone needs who has the program, and no checkout.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::{c, crosscheck, folder, lacks, run, within};

#[test]
fn the_help_leads_with_the_judge_and_needs_no_checkout() {
    let help = run(&mut crosscheck(&["--help"])).out;
    let commands = help.split("Commands:\n").nth(1).unwrap().lines();
    let first: Vec<_> =
        commands.filter_map(|line| line.split_whitespace().next()).take(4).collect();
    assert_eq!(first, ["judge", "stress", "shape", "listen"]);
    assert!(!help.contains("examples/") && !help.contains("testdata/"));
    run(&mut crosscheck(&["completions", "bash"])).says(0, &["_crosscheck()", "--watch"]);
}

#[test]
fn the_doctor_tells_what_is_there_and_what_to_install() {
    if lacks("python3") {
        return;
    }
    let python = run(
        std::process::Command::new("python3").args(["-c", "import sys; print(sys.executable)"])
    );
    let tools = folder(&[]);
    std::os::unix::fs::symlink(python.out.trim(), tools.path().join("python3")).unwrap();
    let report = run(crosscheck(&["doctor"]).env("PATH", tools.path()));
    report.says(0, &["Python      yes        no need", "not found", "For Go, install Go"]);
}

#[test]
fn judge_alone_takes_the_only_source_that_is_no_helper() {
    let five = c("puts(\"5\");");
    let folder =
        folder(&[("1.in", "1\n"), ("1.out", "5\n"), ("slow.c", &five), ("gen_notes.txt", "")]);
    within(&folder, "judge").says(2, &["no source"]);
    fs::write(folder.path().join("mine.c"), &five).unwrap();
    within(&folder, "judge").says(0, &["Accepted on 1 case"]);
    fs::write(folder.path().join("mine_2.c"), &five).unwrap();
    within(&folder, "judge").says(2, &["mine.c", "mine_2.c", "name one"]);
}

#[test]
fn a_dash_is_standard_input() {
    let double = c(r#"int n; scanf("%d", &n); printf("%d\n", 2 * n);"#);
    let folder = folder(&[
        ("1.in", "1\n"),
        ("1.out", "2\n"),
        ("mine.c", &double),
        ("typed", "\u{feff}21\r\n"),
    ]);
    let typed = fs::File::open(folder.path().join("typed")).unwrap();
    run(crosscheck(&["judge", "--input", "-"]).current_dir(&folder).stdin(typed))
        .says(0, &["    42\n"]);
}

#[test]
fn watching_judges_again_after_a_save() {
    let folder = folder(&[("1.in", "1\n"), ("1.out", "5\n"), ("mine.c", &c("puts(\"4\");"))]);
    let mut watch = crosscheck(&["judge", "--watch"]);
    let (reader, writer) = std::io::pipe().unwrap();
    watch
        .current_dir(&folder)
        .stdin(Stdio::null())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer);
    let mut watcher = watch.spawn().unwrap();
    drop(watch);
    let mut lines = BufReader::new(reader).lines().map_while(Result::ok);
    let mut report =
        || lines.by_ref().take_while(|line| !line.starts_with("Waiting")).collect::<String>();
    let first = report();
    fs::write(folder.path().join("mine.c"), c("puts(\"5\");")).unwrap();
    let second = report();
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert!(first.contains("Wrong answer") && second.contains("Accepted"), "{first}{second}");
}
