//! Each language for real, with programs as people write them.
#![cfg(target_os = "linux")]

use std::fs;

use crate::common::{Ran, crosscheck, json, lacks, run};
use rstest::rstest;

/// Judges a source for stairs that lies in an awkward folder, and sees that nothing joins it.
fn judge(file: &str, source: impl AsRef<[u8]>, options: &[&str], path: Option<&str>) -> Ran {
    let folder = tempfile::Builder::new().prefix("-내 풀이 $x ").tempdir().unwrap();
    fs::write(folder.path().join(file), source).unwrap();
    let mut command = crosscheck(&["judge", "stairs"]);
    command.arg(folder.path().join(file)).args(options).current_dir(&folder).env("LC_ALL", "C");
    let ran = run(command.envs(path.map(|path| ("PATH", path))));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    ran
}

// Each of these recurses far deeper than a default stack allows when N is 100.

const C: &str = r#"#include <stdio.h>
long long d[101][12];
int dive(int n) { volatile char pad[64] = {0}; return n ? dive(n - 1) + pad[n % 64] : 0; }
int main(void) {
    int n; long long sum = 0;
    if (!freopen("input.txt", "r", stdin) || scanf("%d", &n) != 1) return 1;
    for (int i = 1; i <= n; i++) for (int j = 1; j <= 10; j++)
        d[i][j] = i == 1 ? j > 1 : (d[i - 1][j - 1] + d[i - 1][j + 1]) % 1000000000;
    for (int j = 1; j <= 10; j++) sum += d[n][j];
    printf("%lld\n", sum % 1000000000 + dive(n == 100 ? 500000 : 0));
}"#;

const RUST: &str = r#"static mut DEPTH: u32 = 0;
fn dive(n: u32) -> u64 { if n == 0 { 0 } else { std::hint::black_box(dive(n - 1)) * 2 } }
fn main() {
    let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    let mut d = vec![0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0u64];
    for _ in 1..n { d = (0..12).map(|j| if j % 11 == 0 { 0 } else { (d[j - 1] + d[j + 1]) % 1000000000 }).collect(); }
    println!("{}", d.iter().sum::<u64>() % 1000000000 + dive(if n == 100 { 2000000 } else { 0 }));
}"#;

const PYTHON: &str = r#"# -*- coding: cp949 -*-
import sys
sys.setrecursionlimit(10 ** 6)
def dive(n): return n and dive(n - 1)
if __name__ == "__main__":
    n, d = int(open("input.txt").read()), [0, 0] + [1] * 9 + [0]
    print("디버그", file=sys.stderr)
    for _ in range(n - 1): d = [0] + [a + b for a, b in zip(d, d[2:])] + [0]
    print(sum(d) % 10 ** 9 + dive(300000 * (n == 100)))
    exit()"#;

const JAVA: &str = r#"package boj.dp;
// public class Decoy {
class Helper { static int dive(int n) { return n == 0 ? 0 : dive(n - 1); } }
public final class 계단 {
    static long[] garbage;
    public static void main(String[] args) {
        int n = new java.util.Scanner(System.in).nextInt();
        long[][] d = new long[101][12];
        for (int i = 1; i <= n; i++) for (int j = 1; j <= 10; j++)
            d[i][j] = i == 1 ? Math.min(j - 1, 1) : (d[i - 1][j - 1] + d[i - 1][j + 1]) % 1000000000;
        for (int i = 0; n == 100 && i < 1000; i++) garbage = new long[131072];
        System.out.println(java.util.Arrays.stream(d[n]).sum() % 1000000000 + Helper.dive(n / 100 * 1000000));
    }
}"#;

const KOTLIN: &str = r#"package boj
fun dive(n: Int): Int = if (n == 0) 0 else dive(n - 1) * 2
fun main() {
    val n = readln().toInt()
    var d = LongArray(12) { if (it in 2..10) 1 else 0 }
    repeat(n - 1) { d = LongArray(12) { if (it in 1..10) (d[it - 1] + d[it + 1]) % 1000000000 else 0 } }
    println(d.sum() % 1000000000 + dive(n / 100 * 1000000))
}"#;

const GO: &str = r#"package main
import "fmt"
func dive(n int) int { if n == 0 { return 0 }; return dive(n-1) * 2 }
func main() {
    var n, sum int
    var d [101][12]int
    fmt.Scan(&n)
    for j := 2; j <= 10; j++ { d[1][j] = 1 }
    for i := 2; i <= n; i++ { for j := 1; j <= 10; j++ { d[i][j] = (d[i-1][j-1] + d[i-1][j+1]) % 1000000000 } }
    for _, count := range d[n] { sum += count }
    fmt.Println(sum%1000000000 + dive(n/100*500000))
}"#;

const JAVASCRIPT: &str = r#"const n = +require("fs").readFileSync("/dev/stdin", "utf8");
const dive = (n) => n && dive(n - 1) * 2;
let d = [0, 1, 1, 1, 1, 1, 1, 1, 1, 1];
for (let i = 1; i < n; i++) d = d.map((_, j) => ((d[j - 1] ?? 0) + (d[j + 1] ?? 0)) % 1e9);
console.log(d.reduce((a, b) => a + b) % 1e9 + dive(n == 100 ? 500000 : 0));"#;

#[rstest]
#[case::c("gcc", "계단 수.c", C, "1 s")]
#[case::cpp("g++", "계단 수.CPP", C, "1 s")]
#[case::rust("rustc", "10844 계단.rs", RUST, "1 s")]
#[case::go("go", "계단 수.go", GO, "1 s")]
#[case::python("python3", "sys.py", PYTHON, "5 s")]
#[case::java("javac", "10844 계단.java", JAVA, "3 s")]
#[case::kotlin("kotlinc", "10844 계단.kt", KOTLIN, "3 s")]
#[case::javascript("node", "계단 수.js", JAVASCRIPT, "5 s")]
fn a_right_program_is_accepted(
    #[case] tool: &str,
    #[case] file: &str,
    #[case] source: &str,
    #[case] limit: &str,
) {
    if lacks(tool) {
        return;
    }
    // CRLF, and a last comment in the Korean of older Windows editors, which is not UTF-8.
    let comment = if tool == "python3" { "#" } else { "//" };
    let text = format!("{source}\n{comment} ").replace('\n', "\r\n");
    let largest = crate::common::root().join("testdata/stairs/longest.in").display().to_string();
    let source = [text.as_bytes(), b"\xb0\xe8\xb4\xdc\r\n"].concat();
    let ran = judge(file, source, &["--input", &largest], None);
    assert!(
        ran.code == 0 && ran.out.contains(&format!(" s of {limit},")),
        "{}{}",
        ran.out,
        ran.err
    );
}

#[rstest]
#[case::c("gcc", "my.c", "int main() { return oops; }", "my.c:1")]
#[case::rust("rustc", "my.rs", "fn main() { oops }", "my.rs:1")]
#[case::python("python3", "my.py", "print(oops", "\"my.py\", line 1")]
#[case::java("javac", "my.java", "public class A { int x = oops; }", "my.java:1")]
#[case::no_main("javac", "my.java", "class A {}", "no class has a `public static void main")]
#[case::javascript("node", "my.js", "let oops oops", "my.js:1")]
fn a_compile_error_shows_the_compilers_words(
    #[case] tool: &str,
    #[case] file: &str,
    #[case] source: &str,
    #[case] words: &str,
) {
    if lacks(tool) {
        return;
    }
    let ran = judge(file, source, &[], None);
    assert!(
        ran.code == 1 && ran.out.starts_with("Compile error") && ran.out.contains(words),
        "{}",
        ran.out
    );
    let ran = judge(file, source, &["--json"], None);
    assert!(json(&ran)["verdict"] == "compile-error" && ran.err.contains(words), "{}", ran.err);
}

#[rstest]
#[case::java(
    "javac",
    "a.java",
    "\u{feff}class B { public static void main(String[] a) { a = new String[1 << 30]; } }"
)]
#[case::javascript("node", "a.js", "for (const a = []; ; ) a.push(Array(1e5).fill(0.5));")]
fn a_full_heap_is_the_memory_limit(#[case] tool: &str, #[case] file: &str, #[case] source: &str) {
    if !lacks(tool) {
        assert_eq!(json(&judge(file, source, &["--json"], None))["verdict"], "memory-limit");
    }
}

#[rstest]
#[case::new("std::vector<int> v; int main() { std::ranges::sort(v); }")]
#[case::newer("int main() { for (auto size = 0uz; size < 1; size++); }")]
#[case::old("int numbers, data; int main() { return numbers + data; }")]
fn cpp_of_any_age_compiles(#[case] code: &str) {
    if !lacks("g++") {
        let source =
            format!("#include <algorithm>\n#include <vector>\nusing namespace std;\n{code}");
        assert_eq!(json(&judge("a.cpp", source, &["--json"], None))["verdict"], "wrong-answer");
    }
}

#[test]
fn a_missing_compiler_is_named() {
    let ran = judge("a.cpp", C, &[], Some("/nowhere"));
    assert!(ran.code == 2 && ran.err.contains("cannot find `g++`"), "{}", ran.err);
}
