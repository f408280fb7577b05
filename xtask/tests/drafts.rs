//! Drafted shapes for standard input, and references that refuse inputs.
#![cfg(target_os = "linux")]

use crate::common::{LARGEST, LARGEST_FROM_ZERO, folder, json, lacks, with_list, within};
use rstest::rstest;

const PAGE: &str = "Input\nThe first line contains an integer n (1 ≤ n ≤ 100).\n\
    The second line contains n integers a1, a2, ..., an (-9 ≤ ai ≤ 9).\nOutput\nThe largest.\n";

#[test]
fn a_page_and_a_sample_stand_in_for_a_shape() {
    if lacks("gcc") {
        return;
    }
    let folder = folder(&[
        ("problem.txt", PAGE),
        ("sample-1.in", "3\n1 5 2\n"),
        ("sample-1.out", "5\n"),
        ("mine.c", &LARGEST_FROM_ZERO),
        ("slow.c", &LARGEST),
    ]);
    within(&folder, "judge mine.c --cases 200")
        .says(1, &["1\n    -1\n", "drafted from problem.txt"]);
    std::fs::remove_file(folder.path().join("problem.txt")).unwrap();
    within(&folder, "judge slow.c").says(0, &["`crosscheck shape > input.shape` drafts"]);
    within(&folder, "shape").says(1, &["N\nA[N]\n", "? 1 <= A <= 5"]);
}

const STACK: &str = "Q\nQ times, one of:\n  1 X\n  2\n1 <= Q <= 2000\n1 <= X <= 9\n";

const IN_PYTHON: &str = "stack = []
for _ in range(int(input())):
    words = input().split()
    if words[0] == '1':
        stack.append(int(words[1]))
    else:
        assert stack, 'never empty'
        stack.pop()
print(sum(stack))
";

const IN_C: &str = r#"#include <assert.h>
#include <stdio.h>
int main() {
    static int sums[2001]; int q, size = 0, kind, x; scanf("%d", &q);
    while (q--) {
        scanf("%d", &kind);
        if (kind == 1) { scanf("%d", &x); size++; sums[size] = sums[size - 1] + x; }
        else { assert(size > 0); size--; }
    }
    printf("%d\n", sums[size]);
}"#;

const IN_JAVA: &str = "public class Main { public static void main(String[] words) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    int[] sums = new int[2001]; int size = 0;
    for (int q = in.nextInt(); q > 0; q--) {
        if (in.nextInt() == 1) { size++; sums[size] = sums[size - 1] + in.nextInt(); }
        else { assert size > 0; size--; }
    }
    System.out.println(sums[size]);
} }";

#[rstest]
#[case("slow.py", IN_PYTHON, "python3")]
#[case("slow.c", IN_C, "gcc")]
#[case("slow.java", IN_JAVA, "javac")]
fn an_input_that_the_reference_refuses_never_counts(
    #[case] file: &str,
    #[case] source: &str,
    #[case] tool: &str,
) {
    if lacks(tool) || lacks("python3") {
        return;
    }
    let right = IN_PYTHON.replace("        assert stack, 'never empty'\n", "");
    let wrong = right.replace("stack.pop()", "stack.pop(0)");
    let folder = folder(&[
        ("input.shape", STACK),
        (file, source),
        ("mine.py", &right),
        ("mine_2.py", &wrong),
    ]);
    let report = json(&within(&folder, "judge mine.py --json --cases 100"));
    assert!(report["verdict"] == "accepted" && report["refused"].as_u64() > Some(0), "{report}");
    let report = json(&within(&folder, "judge mine_2.py --json --cases 300"));
    assert_eq!(
        (&report["verdict"], report["input"].as_str().map(str::len)),
        (&"wrong-answer".into(), Some(12))
    );
}

#[test]
fn any_other_crash_of_the_reference_suggests_an_assert() {
    if lacks("python3") {
        return;
    }
    let source = IN_PYTHON.replace("assert stack, 'never empty'", "pass");
    let folder = folder(&[("input.shape", STACK), ("slow.py", &source), ("mine.py", &source)]);
    within(&folder, "judge mine.py --cases 100").says(2, &["`assert` that in the reference"]);
}

#[test]
fn a_large_failing_case_says_what_would_shrink_it() {
    if lacks("gcc") {
        return;
    }
    let input = format!("900\n{}\n", "7 ".repeat(900).trim_end());
    let folder =
        folder(&[("big.in", &input), ("big.out", "7\n"), ("mine.c", &with_list("puts(\"0\");"))]);
    within(&folder, "judge mine.c")
        .says(1, &["To get a smaller input, add a slow solution", "crosscheck shape"]);
}
