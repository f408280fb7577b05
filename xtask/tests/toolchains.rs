//! Old and odd compilers give the same verdicts, and their own faults give none.
#![cfg(target_os = "linux")]

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::common::{Ran, crosscheck, folder, lacks, run};
use rstest::rstest;

const C: &str = "#include <stdio.h>\n#include <stdlib.h>\nint order(int *a, int *b) { return *a - *b; }\n\
    main() { int a[2]; scanf(\"%d %d\", a, a + 1); qsort(a, 2, 4, order); printf(\"%.1f\", a[0] / 2.0 + a[1] / 2.0); }";
const CPP: &str = "#pragma GCC target(\"no-such-processor\")\n#include <bits/stdc++.h>\nusing namespace std;\n\
    int main() { int a, b; cin >> a >> b; printf(\"%.1f\", (a + b) / 2.0 * __gcd(a, 1) * __lg(2)); }";
const JAVA: &str = "public class Mean { public static void main(String[] words) {\n\
    java.util.Scanner in = new java.util.Scanner(System.in);\n\
    System.out.printf(\"%.1f\", (in.nextInt() + in.nextInt()) / 2.0); System.exit(0); } }";

/// Searches a source for the mean of two numbers, with these scripts first on the `PATH`.
fn judge(file: &str, source: &str, scripts: &[(&str, String)]) -> Ran {
    let shape = "A B\n1 <= A, B <= 8";
    let folder = folder(&[("1.in", "1 2"), ("1.out", "1.5"), ("a.shape", shape), (file, source)]);
    let tools = tempfile::tempdir().unwrap();
    let path = env::var("PATH").unwrap();
    for (name, line) in scripts {
        let script = tools.path().join(name);
        fs::write(&script, format!("#!/bin/sh\nPATH='{path}'\n{line} \"$@\"\n")).unwrap();
        fs::set_permissions(script, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:{path}", tools.path().display());
    run(crosscheck(&["judge", file]).current_dir(&folder).env("PATH", path))
}

fn home(variable: &str) -> Option<PathBuf> {
    let home = env::var_os(variable);
    assert!(home.is_some() || env::var_os("CI").is_none(), "CI needs {variable}");
    home.map(|home| Path::new(&home).join("bin"))
}

#[rstest]
#[case("GCC_8_HOME", "a.c", C, &["gcc"], "x86_64-conda-linux-gnu-")]
#[case("GCC_8_HOME", "a.cpp", CPP, &["g++"], "x86_64-conda-linux-gnu-")]
#[case("JAVA_8_HOME", "a.java", JAVA, &["javac", "java"], "")]
#[case("JAVA_25_HOME", "a.java", JAVA, &["javac", "java"], "")]
#[case("JAVA_25_HOME", "a.java", "void main() { var words = IO.readln().split(\" \");\n\
    IO.println((Integer.parseInt(words[0]) + Integer.parseInt(words[1])) / 2.0); }", &["javac", "java"], "")]
fn the_oldest_and_the_newest_run_a_right_program_warm(
    #[case] variable: &str,
    #[case] file: &str,
    #[case] source: &str,
    #[case] tools: &[&str],
    #[case] prefix: &str,
) {
    let Some(folder) = home(variable) else { return };
    let script = |&tool| (tool, format!("exec '{}/{prefix}{tool}'", folder.display()));
    let ran = judge(file, source, &tools.iter().map(script).collect::<Vec<_>>());
    assert!(!ran.says(0, &["all 64 cases"]).out.contains("new process"), "{}", ran.out);
}

#[test]
fn java_speaks_english_whatever_the_system_does() {
    if !lacks("javac") {
        let scripts = [
            ("javac", "exec javac -J-Duser.language=ja".into()),
            ("java", "exec java -Duser.language=de".into()),
        ];
        judge("a.java", JAVA, &scripts).says(0, &[]);
    }
}

#[rstest]
#[case::refuses_all("echo 'no licence' >&2; exit 1;", 2, "no licence")]
#[case::cannot_link("exec gcc -lmissing", 2, "even an empty program")]
#[case::lacks_a_flag(r#"case "$*" in *-march=*) exit 1;; esac; exec gcc"#, 0, "Accepted")]
#[case::lacks_sanitizers(
    r#"case "$*" in *-fsanitize=*) exit 1;; esac; exec gcc"#,
    0,
    "were not checked"
)]
fn a_compilers_own_complaint_is_no_verdict(
    #[case] script: &str,
    #[case] code: i32,
    #[case] words: &str,
) {
    judge("a.c", C, &[("gcc", script.into())]).says(code, &[words]);
}

#[test]
fn python_finds_a_module_beside_it_after_the_libraries() {
    if !lacks("python3") {
        let folder = folder(&[
            ("1.in", "1"),
            ("1.out", "7"),
            ("a.py", "import heapq, mine\nprint(heapq.nlargest(1, mine.LIST)[0])"),
            ("mine.py", "LIST = [2, 7]"),
            ("heapq.py", "print('a solution to another problem')"),
        ]);
        run(crosscheck(&["judge", "a.py"]).current_dir(&folder)).says(0, &[]);
    }
}
