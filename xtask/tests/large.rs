//! Programs that fail only on a special large input, and right ones that must not be taken for those.
#![cfg(target_os = "linux")]

use crate::common::{Ran, c, folder, json, lacks, with_list, within};
use rstest::rstest;
use serde_json::Value;

const LIST: &str = "N\nA[N]\n1 <= N <= 2*10^5\n1 <= A <= 10^9";
const QUICKLY: &str = "--for 2 --time-limit 0.5 --json";

fn judge(shape: &str, files: &[(&str, &str)], flags: &str) -> Ran {
    let folder = folder(&[files, &[("input.shape", shape)]].concat());
    within(&folder, &format!("judge {} {flags}", files[0].0))
}

fn has_line(object: &Value, line: u64) -> bool {
    object["slow"]["lines"].as_array().is_some_and(|lines| lines.contains(&line.into()))
}

/// Line 6 walks back over all smaller values, which is short unless the list rises.
const WALKS_BACK: &str = "long steps = 0;\n\
    for (int i = 0; i < n; i++) for (int j = i; j > 0 && a[j - 1] < a[i]; j--) steps++;\n\
    printf(\"%ld\", steps);";

#[test]
fn a_time_out_has_its_input_in_words_and_its_line() {
    let object = json(&judge(LIST, &[("a.c", &with_list(WALKS_BACK))], QUICKLY));
    assert_eq!(object["verdict"], "time-limit");
    let words = object["slow"]["input"].as_str().unwrap();
    assert!(
        words.starts_with("N = ") && words.contains("A ") && has_line(&object, 6),
        "{}",
        object["slow"]
    );
}

/// It is slow on the first large input, before the search has come to the rare small one.
#[test]
fn a_slow_program_is_searched_for_a_small_failure_too() {
    let source = with_list(
        "if (n == 2 && a[0] == 1 && a[1] == 2) abort();\n\
        for (volatile long steps = 0; steps < (long)n * n; steps++);\nprintf(\"%d\", n);",
    );
    let object = json(&judge(LIST, &[("a.c", &source)], QUICKLY));
    assert_eq!(object["slow"]["other_failure"]["input"], "2\n1 2\n", "{}", object["slow"]);
}

#[rstest]
#[case::python(
    "python3",
    "a.py",
    "a = list(range(9999))\nwhile True:\n    found = -1 in a\n    a.append(1)",
    3
)]
#[case::cpp(
    "g++",
    "a.cpp",
    "#include <set>\nint main() {\nstd::set<int> s;\nfor (int i = 0;; i = (i + 1) % 999)\ns.insert(i);\n}",
    5
)]
#[case::rust(
    "rustc",
    "a.rs",
    "fn main() {\nlet mut a = vec![1; 99999];\nloop {\nstd::hint::black_box(&mut a).rotate_left(777);\n}\n}",
    4
)]
#[case::java(
    "javac",
    "a.java",
    "class A { public static void main(String[] words) {\nint[] a = new int[99999];\nwhile (true) {\nfor (int i = 1; i < a.length; i++) a[i] += a[i - 1];\n}\n} }",
    4
)]
fn a_time_out_on_a_stored_case_gets_its_line(
    #[case] tool: &str,
    #[case] file: &str,
    #[case] source: &str,
    #[case] line: u64,
) {
    if !lacks(tool) {
        let folder = folder(&[(file, source), ("1.in", "1"), ("1.out", "1")]);
        let object = json(&within(&folder, &format!("judge {file} --time-limit 0.7 --json")));
        assert_eq!(object["line"], line, "{object}");
    }
}

#[rstest]
#[case::only_printing("while True:\n    print(end='', flush=True)", true)]
#[case::with_work("a = [0] * 99999\nwhile True:\n    print(sum(a))", false)]
fn quicker_streams_are_advised_only_where_they_take_the_time(
    #[case] source: &str,
    #[case] is_advised: bool,
) {
    if !lacks("python3") {
        let folder = folder(&[("a.py", source), ("1.in", "1"), ("1.out", "1")]);
        let ran = within(&folder, "judge a.py --time-limit 0.7");
        assert_eq!(ran.says(1, &["| "]).out.contains("sys.stdout"), is_advised, "{}", ran.out);
    }
}

#[rstest]
#[case::cpp(
    "g++",
    "a.cpp",
    "#include <cstdio>\n#include <unordered_set>\nint main() { std::unordered_set<int> s; for (int x; scanf(\"%d\", &x) == 1;) s.insert(x); printf(\"%zu\", s.size()); }"
)]
#[case::dict("python3", "a.py", "input()\nprint(len({int(x): 1 for x in input().split()}))")]
#[case::set("python3", "a.py", "input()\nprint(len(set(map(int, input().split()))))")]
fn a_hash_table_is_attacked_only_where_there_are_hacks(
    #[case] tool: &str,
    #[case] file: &str,
    #[case] source: &str,
) {
    if lacks(tool) {
        return;
    }
    let flags = "--for 1 --time-limit 1";
    judge(LIST, &[(file, source)], flags).says(0, &["The slowest input that was found: N = "]);
    let on_codeforces = [(file, source), ("metadata.yaml", "url: https://codeforces.com/a")];
    judge(LIST, &on_codeforces, flags).says(1, &["as in a hack", "random number"]);
}

/// It gives up on all but short lists.
fn brute_force(body: &str) -> String {
    with_list(&format!("if (n > 500) return *(volatile int *)0;\n{body}"))
}

const PAIRS: &str =
    "long pairs = 0;\nfor (int i = 0; i < n; i++) pairs += i;\nprintf(\"%ld\", pairs);";
const LEAST: &str = "long INF = 1000000000, sum = 0;\nfor (int i = 0; i < n; i++) sum += i;\nprintf(\"%ld\", sum < INF ? sum : INF);";
const LAST: &str = "static struct { int a[199999]; int after; } s;\nfor (int i = 0; i < n; i++) s.a[i] = 1;\nprintf(\"%d\", n + ((volatile int *)&s.after)[0]);";
const MIXED: &str = "unsigned int h = 0;\nint lost = 0;\nfor (int i = 0; i < n; i++) h = h * 31 + i, lost += a[i];\nprintf(\"%u\", h);";
const REMAINDER: &str = "long M = 1000000007, h = 0;\nfor (int i = 0; i < n; i++) h = (h * 3 + 1) % M;\nprintf(\"%ld\", h);";

#[rstest]
#[case::overflow(PAIRS, &PAIRS.replace("long", "int").replace("%ld", "%d"), "wrong-answer", Some(6))]
#[case::short_array("printf(\"%d\", n);", LAST, "wrong-answer", Some(6))]
#[case::small_infinity(PAIRS, LEAST, "error", None)]
#[case::wraps_on_purpose(MIXED, MIXED, "accepted", None)]
#[case::prints_a_remainder(REMAINDER, REMAINDER, "accepted", None)]
fn twins_tell_where_the_reference_cannot(
    #[case] right: &str,
    #[case] own: &str,
    #[case] verdict: &str,
    #[case] line: Option<u64>,
) {
    let shape = "N\nA[N]\nS\n1 <= N <= 2*10^5\n1 <= A <= 10^9\nS matches [a-z]{1,3}";
    let files = [("a.c", &*with_list(own)), ("reference.c", &brute_force(right))];
    let object = json(&judge(shape, &files, "--cases 200 --json"));
    assert_eq!(
        (object["verdict"].as_str().unwrap(), object["line"].as_u64()),
        (verdict, line),
        "{}",
        object["error"]
    );
    if verdict == "error" {
        assert!(object["error"]["message"].as_str().unwrap().contains("the 1000000000 in line 5"));
    }
}

#[test]
fn nothing_is_called_right_that_was_not_compared() {
    let reads_too_far =
        "static int b[199999];\nvolatile int unused = b[n - 1];\nprintf(\"%d\", n);";
    let files =
        [("a.c", &*with_list(reads_too_far)), ("reference.c", &brute_force("printf(\"%d\", n);"))];
    let ran = judge(LIST, &files, "--cases 200");
    assert!(!ran.says(0, &["goes out of bounds"]).err.contains("by luck"));
}

#[rstest]
#[case("codeforces.com", "long", 1)]
#[case("codeforces.com", "long long", 0)]
#[case("atcoder.jp", "long", 0)]
fn long_has_32_bits_on_codeforces(#[case] site: &str, #[case] kind: &str, #[case] code: i32) {
    let square = |kind| {
        c(&format!(r#"int n; scanf("%d", &n); {kind} x = n; printf("%lld", (long long)(x * x));"#))
    };
    let files = [
        ("a.c", &*square(kind)),
        ("reference.c", &square("long long")),
        ("metadata.yaml", &format!("url: {site}")),
    ];
    judge("N\n1 <= N <= 10^6", &files, "--cases 50")
        .says(code, &[if code == 1 { "Use `long long`" } else { "Accepted" }]);
}

#[test]
fn a_package_gets_the_slowest_input_of_a_slow_solution() {
    let slow = with_list(
        "long steps = 0;\nfor (int i = 1; 2 * i < n; i++) if (a[i] > a[i - 1] && a[n - i] < a[n - i - 1] && a[n / 2] > 1000 * a[0])\n\
        for (int j = i; j > 0 && a[j - 1] < a[j]; j--) steps += a[j];\nprintf(\"%d\", n + (steps < 0));",
    );
    let folder = folder(&[
        ("p/input.shape", LIST),
        ("p/metadata.yaml", "timeLimitMs: 500"),
        ("p/reference.c", &with_list("printf(\"%d\", n);")),
        ("p/wrong.c", &slow),
    ]);
    within(&folder, "export p package").says(0, &[]);
    within(&folder, "judge package p/wrong.c").says(1, &["Time limit exceeded", "catches"]);
}
