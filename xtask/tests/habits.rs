//! Right programs with the habits that people have, and wrong ones that are easy to miss.
#![cfg(target_os = "linux")]

use std::fs;

use crate::common::{Ran, c, crosscheck, folder, lacks, run, within};
use rstest::rstest;

/// Judges a source on one case, whose input is `7`.
fn judge(file: &str, source: impl AsRef<[u8]>, answer: impl AsRef<[u8]>, flags: &str) -> Ran {
    let folder = folder(&[("problem/1.in", "7\n"), ("lib/all", "#define SEVEN 7\n")]);
    fs::write(folder.path().join("problem/1.ans"), answer).unwrap();
    fs::write(folder.path().join(file), source).unwrap();
    within(&folder, &format!("judge problem {file}{flags}"))
}

const JAVA_MAIN: &str = "public static void main(String[] words)";

#[rstest]
#[case::output_file(
    "python3",
    "a.py",
    "import sys\nsys.stdout = open('output.txt', 'w')\nprint(open('input.txt').read())"
)]
#[case::own_source(
    "python3",
    "a.py",
    "import inspect\ndef f(): pass\nprint(7 * ('def f' in inspect.getsource(f)))"
)]
#[case::steady_hashes("python3", "a.py", "import sys\nprint(7 - sys.flags.hash_randomization)")]
#[case::pypy("pypy3", "a.py", "#!/usr/bin/env pypy3\nimport __pypy__\nprint(7)")]
#[case::own_library("gcc", "a.c", "#include <lib/all>\nint main() { printf(\"%d\", SEVEN); }")]
#[case::edition_2024(
    "rustc",
    "a.rs",
    "fn main() { if let Some(n) = Some(7) && n > 0 { print!(\"{n}\") } }"
)]
#[case::edition_2021("rustc", "a.rs", "fn main() { let gen = 7; print!(\"{gen}\") }")]
#[case::proconio(
    "cargo",
    "a.rs",
    "use proconio::input;\nfn main() { input! { n: u8 } print!(\"{n}\") }"
)]
#[case::own_proconio(
    "rustc",
    "a.rs",
    "mod proconio { pub const N: u8 = 7; }\nfn main() { print!(\"{}\", proconio::N) }"
)]
fn a_habit_is_no_fault(#[case] tool: &str, #[case] file: &str, #[case] source: &str) {
    if !lacks(tool) {
        let header = if file == "a.c" { "#include <stdio.h>\n" } else { "" };
        judge(file, format!("{header}{source}"), "7", "").says(0, &["Accepted"]);
    }
}

#[rstest]
#[case::public("Other.java", "public class Z", 0, "Accepted")]
#[case::like_the_file("Z.java", "class Z", 0, "Accepted")]
#[case::called_main("Other.java", "class Main", 0, "Accepted")]
#[case::unclear("Other.java", "class Z", 2, "all have a `main`: A, Z")]
fn of_several_java_classes_the_meant_one_runs(
    #[case] file: &str,
    #[case] class: &str,
    #[case] code: i32,
    #[case] phrase: &str,
) {
    if !lacks("javac") {
        let source = format!(
            "class A {{ {JAVA_MAIN} {{ }} }}\n{class} {{ {JAVA_MAIN} {{ System.out.print(7); }} }}"
        );
        judge(file, source, "7", "").says(code, &[phrase]);
    }
}

#[test]
fn java_may_fill_most_of_its_memory_with_one_array() {
    if !lacks("javac") {
        let source = format!(
            "class A {{ {JAVA_MAIN} {{ System.out.print(new byte[170 << 20].length % 163); }} }}"
        );
        judge("a.java", source, ((170 << 20) % 163).to_string(), " --memory-limit 256")
            .says(0, &["of 256 MB"]);
    }
}

#[test]
fn node_may_print_much_and_exit_at_once() {
    if !lacks("node") {
        judge(
            "a.js",
            "console.log('7\\n'.repeat(300000)); process.exit();",
            "7\n".repeat(300_000),
            "",
        )
        .says(0, &[]);
    }
}

/// 빵, as older Korean editors save it.
const CP949: &[u8] = b"\xbb\xa7";

#[rstest]
#[case::c("gcc", "a.c", "#include <stdio.h>\nint main() { puts(\"@\"); }", CP949, 0, "Accepted")]
#[case::python("python3", "a.py", "# coding: cp949\nprint('@')", "빵".as_bytes(), 0, "Accepted")]
#[case::rust("rustc", "a.rs", "fn main() { print!(\"@\") }", CP949, 2, "a.rs: line 1 is not UTF-8")]
fn a_source_keeps_its_bytes_or_is_refused(
    #[case] tool: &str,
    #[case] file: &str,
    #[case] source: &str,
    #[case] answer: &[u8],
    #[case] code: i32,
    #[case] phrase: &str,
) {
    if !lacks(tool) {
        let (before, after) = source.split_once('@').unwrap();
        judge(file, [before.as_bytes(), CP949, after.as_bytes()].concat(), answer, "")
            .says(code, &[phrase]);
    }
}

#[rstest]
#[case::c(
    "gcc",
    "a.c",
    "int f(int n) { volatile int a[9] = {n}; return f(n + 1) + a[0]; } int main() { return f(0); }"
)]
#[case::rust(
    "rustc",
    "a.rs",
    "fn f(n: u64) -> u64 { std::hint::black_box(f(n + 1)) + 1 } fn main() { f(0); }"
)]
#[case::java(
    "javac",
    "a.java",
    "class A { static int f() { return f() + 1; } public static void main(String[] a) { f(); } }"
)]
#[case::python("python3", "a.py", "def f(): f()\nf()")]
#[case::node("node", "a.js", "const f = () => f() + 1; f();")]
fn a_stack_overflow_is_called_one(#[case] tool: &str, #[case] file: &str, #[case] source: &str) {
    if !lacks(tool) {
        judge(file, source, "7", " --memory-limit 256 --time-limit 30")
            .says(1, &["Runtime error", "stack overflow"]);
    }
}

#[test]
fn layout_counts_in_a_drawing_or_when_asked() {
    let (flush_left, triangle) = (c(r#"puts("*\n**");"#), " *\n**\n");
    judge("a.c", &flush_left, triangle, "").says(1, &["add --tokens"]);
    judge("a.c", &flush_left, triangle, " --tokens").says(0, &[]);
    judge("a.c", &flush_left, " * **\n", "").says(0, &[]);
    judge("a.c", &flush_left, triangle, " --exact")
        .says(1, &["line 1: the values are right, but the white space differs"]);
    assert_eq!(judge("a.c", c(r#"puts(" * \n**\n");"#), triangle, " --exact").says(0, &[]).err, "");
}

#[test]
fn a_space_that_is_none_is_named() {
    judge("a.c", c(r#"puts("7\u3000");"#), "7", "").says(1, &["U+3000, an ideographic space"]);
}

#[test]
fn different_outputs_for_one_input_are_said() {
    judge("a.c", format!("#include <unistd.h>\n{}", c(r#"printf("-%d", getpid());"#)), "7", "")
        .says(1, &["different outputs"]);
}

#[test]
fn a_relative_include_path_is_found() {
    let source = "#include <stdio.h>\n#include <seven.h>\nint main() { printf(\"%d\", SEVEN); }";
    let folder = folder(&[
        ("p/1.in", "\n"),
        ("p/1.ans", "7\n"),
        ("src/a.c", source),
        ("lib/seven.h", "#define SEVEN 7"),
    ]);
    let judge = || {
        run(crosscheck(&["judge", "p", "src/a.c"])
            .current_dir(&folder)
            .env("C_INCLUDE_PATH", "lib"))
    };
    judge().says(0, &[]);
    fs::write(folder.path().join("lib/seven.h"), "#define SEVEN 8").unwrap();
    judge().says(1, &["expected 7, got 8"]);
}

#[test]
fn cpp_keeps_its_library_under_flags_of_the_users() {
    if !lacks("g++") {
        let source = "#include <iostream>\nint main() { std::cout << SEVEN; }";
        judge("a.cpp", source, "7", " --flags=-DSEVEN=7").says(0, &["Accepted"]);
    }
}
