//! The loop of editing and running: what is run, what is built, and what the report shows.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::common::{
    LARGEST, LARGEST_FROM_ZERO, LIST_SHAPE, c, crosscheck, folder, json, lacks, run, with_list,
    within,
};
use rstest::rstest;
use tempfile::TempDir;

/// A folder problem, the largest number of a list, and `mine` beside it.
fn largest(mine: &str, source: &str) -> TempDir {
    let sample = [("p/sample.in", "2\n3 5\n"), ("p/sample.ans", "5\n")];
    folder(&[
        sample[0],
        sample[1],
        ("p/input.shape", LIST_SHAPE),
        ("p/reference.c", &LARGEST),
        (mine, source),
    ])
}

#[test]
fn the_last_failure_is_tried_first_until_it_is_forgotten() {
    let folder = largest("a.c", &LARGEST_FROM_ZERO);
    let judge = |flags| within(&folder, &format!("judge p a.c --cases 64{flags}"));
    judge("").says(
        1,
        &["Wrong answer on case ", "\n    1\n    -1\n", "line 1: expected -1, got 0", "best=0"],
    );
    judge("").says(1, &["Wrong answer on the last failure"]);
    assert!(json(&judge(" --json"))["cases"].as_u64() > Some(1));

    fs::write(folder.path().join("a.c"), &*LARGEST).unwrap();
    judge("").says(0, &["The last failure now passes.\nAccepted"]);
    assert!(
        !judge(" --fresh").out.contains("last failure") && !judge("").out.contains("last failure")
    );
}

#[test]
fn a_last_failure_that_the_problem_now_rules_out_is_dropped() {
    let folder = largest("a.c", &LARGEST_FROM_ZERO);
    within(&folder, "judge p a.c").says(1, &[]);
    fs::write(folder.path().join("p/input.shape"), LIST_SHAPE.replace("-100", "0")).unwrap();
    assert!(!within(&folder, "judge p a.c --cases 20").says(0, &[]).out.contains("last failure"));
}

#[test]
fn the_saved_files_and_the_printed_command_bring_the_failure_back() {
    let folder = largest("a.c", &LARGEST_FROM_ZERO);
    let out = within(&folder, "judge p a.c --fresh").out;
    let again = shlex::split(out.split_once("Again:").unwrap().1).unwrap();
    let again: Vec<_> =
        again.iter().map(String::as_str).skip_while(|&word| word != "judge").collect();
    let saved = ["in", "ans", "out"].map(|it| {
        fs::read_to_string(again[4].replace("failure.in", &format!("failure.{it}"))).unwrap()
    });
    assert_eq!(saved, ["1\n-1\n", "-1\n", "0\n"]);
    run(crosscheck(&again).current_dir(&folder))
        .says(1, &["Your program printed:\n    0\n", "best=0"]);
}

#[test]
fn samples_and_one_input_show_both_streams() {
    let folder = largest("a.c", &LARGEST_FROM_ZERO);
    within(&folder, "judge p a.c --samples")
        .says(0, &["sample.in", "printed:\n    5\n", "best=5", "Accepted on 1 case"]);
    fs::write(folder.path().join("x"), "\u{feff}1\r\n\r\n\t9").unwrap();
    within(&folder, "judge p a.c --input x").says(0, &["best=9"]);
    fs::write(folder.path().join("x"), "1\n999\n").unwrap();
    within(&folder, "judge p a.c --input x").says(2, &["A = 999 breaks"]);
}

#[test]
fn many_lines_get_a_diff_and_a_long_input_its_start() {
    let lines =
        |odd| c(&format!(r#"for (int i = 1; i < 900; i++) printf("%d\n", i + (i == {odd}));"#));
    let answer: String = (1..900).map(|line| format!("{line}\n")).collect();
    let folder = folder(&[("1.in", &answer), ("1.ans", &answer), ("a.c", &lines(598))]);
    let diff = "      597 | 597\n    - 598 | 598\n    + 598 | 599\n      599 | 599\n";
    within(&folder, "judge . a.c").says(
        1,
        &["line 598: expected 598, got 599", diff, "    8\n    … (899 values on 899 lines in all)"],
    );
}

#[rstest]
#[case::flags("--flags -DN=5", 0, "Accepted")]
#[case::other_flags("--flags -DN=6", 1, "expected 5, got 6")]
#[case::memory("--flags -DN=5 --memory-limit 16", 1, "used more than 16 MB")]
fn flags_reach_the_compiler_and_the_limits(
    #[case] flags: &str,
    #[case] code: i32,
    #[case] phrase: &str,
) {
    let source = c(
        r#"volatile char *p = malloc(40 << 20); for (int i = 0; i < 40 << 20; i += 999) p[i] = 1; printf("%d", N);"#,
    );
    within(&largest("a.c", &source), &format!("judge p a.c --samples {flags}"))
        .says(code, &[phrase]);
}

#[rstest]
#[case::project("project", 2, "it has 2 binaries")]
#[case::binary("project/src/bin/five.rs", 0, "Accepted")]
#[case::other_binary("project/src/bin/six.rs", 1, "expected 5, got 6")]
fn a_cargo_project_is_built_by_cargo(
    #[case] source: &str,
    #[case] code: i32,
    #[case] phrase: &str,
) {
    let files = [
        ("p/1.in", "\n"),
        ("p/1.ans", "5\n"),
        ("project/Cargo.toml", "[package]\nname = \"mine\"\nedition = \"2021\"\n[workspace]\n"),
        ("project/src/lib.rs", "pub const N: u8 = 5;"),
        ("project/src/bin/five.rs", "fn main() { print!(\"{}\", mine::N) }"),
        ("project/src/bin/six.rs", "fn main() { print!(\"{}\", mine::N + 1) }"),
    ];
    let folder = folder(&files);
    within(&folder, &format!("judge p {source}")).says(code, &[phrase]);
    assert_eq!(fs::read_dir(folder.path().join("project")).unwrap().count(), 2);
}

#[rstest]
#[case::program("mine")]
#[case::library("libmine-")]
fn a_damaged_file_of_cargos_is_built_again(#[case] name: &str) {
    let main = |more| format!("fn main() {{ print!(\"{{}}\", mine::five()) }} {more}");
    let folder = folder(&[
        ("p/1.in", "\n"),
        ("p/1.ans", "5\n"),
        ("project/Cargo.toml", "[package]\nname = \"mine\"\nedition = \"2021\"\n[workspace]\n"),
        ("project/src/lib.rs", "pub fn five() -> u8 { 5 }"),
        ("project/src/main.rs", &main("")),
    ]);
    let cache = folder.path().join("cache");
    let judge = || {
        let mut judge = crosscheck(&["judge", "p", "project"]);
        run(judge.current_dir(&folder).env("XDG_CACHE_HOME", &cache)).says(0, &["Accepted"]);
    };
    judge();
    let files = walkdir::WalkDir::new(&cache).into_iter().flatten();
    let built = files.filter(|it| it.file_name().to_string_lossy().starts_with(name));
    // Its length and its time stay, as after a power cut.
    let zeroed = built.filter(|it| it.file_type().is_file()).map(|it| {
        let before = it.metadata().unwrap();
        fs::write(it.path(), vec![0; before.len() as usize]).unwrap();
        let file = fs::File::options().write(true).open(it.path()).unwrap();
        file.set_modified(before.modified().unwrap()).unwrap();
    });
    assert!(zeroed.count() > 0);
    if name != "mine" {
        fs::write(folder.path().join("project/src/main.rs"), main("// edited")).unwrap();
    }
    judge();
}

#[test]
fn a_failure_is_explained_by_the_line_that_goes_out_of_bounds() {
    let source = with_list(
        "static long b[2], sum;\nfor (int i = 0; i < n; i++) b[i % 3] = a[i];\nprintf(\"%ld\", n > 9 ? 999 : b[0] > b[1] || n < 2 ? b[0] : b[1]);",
    );
    let source = source.replace("n > 9 ? 999", "n > 2 ? 999");
    within(&largest("a.c", &source), "judge p a.c")
        .says(1, &["a.c:6: index 2 out of bounds", "b[i % 3] = a[i];"]);
}

#[test]
fn an_overflow_in_rust_is_shown_with_its_line() {
    let source =
        "fn main() {\n    let n = std::hint::black_box(200_u8);\n    print!(\"{}\", n + n);\n}";
    within(&largest("a.rs", source), "judge p a.rs --samples")
        .says(1, &["a.rs:3: attempt to add with overflow", "n + n"]);
}

#[test]
fn a_finding_after_acceptance_is_a_warning_and_an_overflow_is_not_even_that() {
    let with =
        |line: &str| largest("a.c", &LARGEST.replace("long best", &format!("\n{line}\nlong best")));
    let lucky = with("static volatile int b[4]; b[0] = b[n > 500 ? 4 : 0];");
    within(&lucky, "judge p a.c --cases 64").says(0, &["warning: it goes out of bounds", "a.c:6"]);
    assert_eq!(
        within(&with("volatile int big = 2147483647; big += n;"), "judge p a.c --cases 64")
            .says(0, &[])
            .err,
        ""
    );
}

#[rstest]
#[case::plain("#include <bits/stdc++.h>\nint main() { assert(false); }", 1, "Runtime error")]
#[case::macro_first(
    "#define NDEBUG\n#include <bits/stdc++.h>\nint main() { assert(false); puts(\"5\"); }",
    0,
    "Accepted"
)]
#[case::twice(
    "// a\n#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() { puts(\"5\"); }",
    0,
    "Accepted"
)]
#[case::missing_include("int main() { std::cout << 5; }", 1, "Compile error")]
fn a_precompiled_header_changes_nothing(
    #[case] source: &str,
    #[case] code: i32,
    #[case] verdict: &str,
) {
    if !lacks("g++") {
        let verdict = verdict.to_lowercase().replace(' ', "-");
        within(&largest("a.cpp", source), "judge p a.cpp --samples --json").says(code, &[&verdict]);
    }
}

#[test]
fn a_second_run_compiles_nothing_and_an_unwritable_cache_does_no_harm() {
    let uses_header = |body: &str| format!("#include <testlib.h>\n{body}");
    let (generator, validator) = (
        uses_header(&c(r#"printf("%d\n%s\n", ONE, argv[1]);"#)),
        uses_header(&c("return ONE - 1;")),
    );
    let files = [
        ("third_party/testlib/testlib.h", "#define ONE 1\n"),
        ("p/generator.c", &generator),
        ("p/validator.c", &validator),
        ("p/correct.c", &LARGEST),
    ];
    let (folder, tools) = (folder(&files), tempfile::tempdir().unwrap());
    let gcc = String::from_utf8(
        Command::new("sh").args(["-c", "command -v gcc"]).output().unwrap().stdout,
    )
    .unwrap();
    fs::write(
        tools.path().join("gcc"),
        format!("#!/bin/sh\ncase $* in *-fsyntax-only*) ;; *) echo >> \"$0.log\" ;; esac\nexec {} \"$@\"\n", gcc.trim()),
    )
    .unwrap();
    fs::set_permissions(tools.path().join("gcc"), PermissionsExt::from_mode(0o755)).unwrap();

    let builds_so_far = |cache: &str| {
        let path = format!("{}:{}", tools.path().display(), std::env::var("PATH").unwrap());
        let mut command = crosscheck(&["judge", "p", "p/correct.c", "--cases", "3", "--json"]);
        run(command
            .current_dir(&folder)
            .env("PATH", path)
            .env("XDG_CACHE_HOME", tools.path().join(cache)))
        .says(0, &[]);
        fs::read(tools.path().join("gcc.log")).unwrap().len()
    };
    assert_eq!(
        [builds_so_far("cache"), builds_so_far("cache"), builds_so_far("gcc/no-folder")],
        [4, 4, 9]
    );

    fs::remove_dir_all(folder.path().join("third_party")).unwrap();
    within(&folder, "judge p p/correct.c --cases 3")
        .says(2, &["it includes testlib.h", "put that file"]);
}
