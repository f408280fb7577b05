//! No reference, a slow one, and one that goes wrong beyond its sizes.
#![cfg(target_os = "linux")]

use crate::common::{
    LARGEST, LARGEST_FROM_ZERO, LIST_SHAPE, c, folder, json, lacks, with_list, within,
};
use rstest::rstest;

#[rstest]
#[case::crash("if (n > 2 && a[2] < 0) abort();", "runtime-error")]
#[case::time_out("for (volatile int spin = n > 2; spin;);", "time-limit")]
fn a_crash_or_a_time_out_needs_only_a_shape(
    #[case] fault: &str,
    #[case] verdict: &str,
    #[values("stress a.c --shape other/s", "judge a.c --shape other/s", "judge near/a.c")] command: &str,
) {
    let mine = &with_list(fault)[..];
    let files =
        [("a.c", mine), ("other/s", LIST_SHAPE), ("near/a.c", mine), ("near/s.shape", LIST_SHAPE)];
    let object = json(&within(&folder(&files), &format!("{command} --time-limit 0.1 --json")));
    assert_eq!(object["verdict"], verdict);
    assert!(object["input"].as_str().unwrap().len() < 20, "{object}");
}

#[test]
fn a_generator_is_enough_too() {
    let files = [
        ("a.c", &c(r#"int n; scanf("%d", &n); return n == 17;"#)[..]),
        ("g.c", &c("puts(argv[1]);")),
    ];
    within(&folder(&files), "stress a.c --generator g.c").says(1, &["Runtime error", "(seed 17)"]);
}

#[test]
fn a_pass_says_that_no_answer_was_compared_and_a_fixed_crash_stays_fixed() {
    let crashes = with_list("if (n > 2) abort(); puts(\"5\");");
    let files = [("1.in", "1\n5\n"), ("1.out", "5\n"), ("s.shape", LIST_SHAPE), ("a.c", &crashes)];
    let folder = folder(&files);
    assert!(
        !within(&folder, "judge a.c --fresh").says(1, &["Runtime error"]).out.contains("--fix")
    );
    std::fs::write(folder.path().join("a.c"), &*LARGEST).unwrap();
    within(&folder, "judge a.c --cases 50").says(
        0,
        &["The last failure now passes", "no answer was compared beyond the samples: 50 inputs"],
    );
}

#[test]
fn judge_takes_a_reference_and_a_shape_on_top_of_the_samples() {
    let files = [
        ("1.in", "1\n5\n"),
        ("1.out", "5\n"),
        ("a.c", &LARGEST_FROM_ZERO),
        ("kit/b.c", &LARGEST),
        ("kit/s", LIST_SHAPE),
    ];
    let folder = folder(&files);
    let object = json(&within(&folder, "judge a.c --reference kit/b.c --shape kit/s --json"));
    assert_eq!(object["input"], "1\n-1\n");
    within(&folder, "judge stairs a.c --shape kit/s").says(2, &["a crate has its own inputs"]);
}

#[rstest]
#[case::brute_force("slow.c", 1)]
#[case::known_to_be_wrong("wrong_slow.c", 0)]
fn a_named_folder_has_the_helpers_that_a_source_has_beside_it(
    #[case] name: &str,
    #[case] code: i32,
) {
    let folder = folder(&[("a.c", &LARGEST_FROM_ZERO), (name, &LARGEST), ("s.shape", LIST_SHAPE)]);
    for command in ["judge a.c", "judge . a.c"] {
        within(&folder, &format!("{command} --cases 99 --json")).says(code, &[]);
    }
}

/// Each reference never ends where its cost is high, and each program is wrong only where it is low.
#[rstest]
#[case::large_values_with_few_steps(
    "N K\nA[N]\n1 <= N <= 50\n1 <= K, A <= 10^9",
    "k > 1000",
    "k <= 1000 && a > 100000000"
)]
#[case::a_long_list_with_few_queries(
    "N K\nA[N]\nK times: X\n1 <= N, K <= 50000\n1 <= A, X <= 9",
    "n * k > 1000000",
    "n > 40000"
)]
fn a_slow_reference_costs_only_what_it_cannot_answer(
    #[case] shape: &str,
    #[case] is_slow: &str,
    #[case] is_wrong: &str,
) {
    let program =
        |body: String| c(&format!(r#"long n, k, a; scanf("%ld %ld %ld", &n, &k, &a); {body}"#));
    let slow = program(format!(r#"for (volatile int spin = {is_slow}; spin;); printf("%ld", a);"#));
    let mine = program(format!(r#"printf("%ld", a + ({is_wrong}));"#));
    let folder = folder(&[("a.c", &mine), ("b.c", &slow), ("s", shape)]);
    within(&folder, "stress a.c --reference b.c --shape s --cases 3000 --json")
        .says(1, &["wrong-answer"]);
}

const SUBSETS_IN_JAVA: &str = "class B { public static void main(String[] words) {
    int n = new java.util.Scanner(System.in).nextInt();
    long count = 0, junk = 0;
    for (int mask = 0; mask < 1 << n; mask++, count++) for (int i = 0; i < 9; i++) junk = junk * 31 + mask;
    System.out.println(junk == 1 ? 0 : count % 1000);
} }";

#[rstest]
#[case::shift("gcc", "b.c", &c(r#"int n, count = 0; scanf("%d", &n); for (volatile int mask = 0; mask < 1 << n; mask++) count = (count + 1) % 1000; printf("%d", count);"#), "b.c:4")]
#[case::short_table("gcc", "b.c", &c(r#"static int t[21] = {1}, after[99]; int n; scanf("%d", &n); for (int i = 1; i <= 20; i++) t[i] = t[i - 1] * 2 % 1000; printf("%d", t[n] + after[argc]);"#), "b.c:4")]
#[case::crash(
    "python3",
    "b.py",
    "print([pow(2, n, 1000) for n in range(21)][int(input())])",
    "crashed on"
)]
#[case::recursion(
    "python3",
    "b.py",
    "import sys\nsys.setrecursionlimit(30)\nf = lambda n: 2 * f(n - 1) % 1000 if n else 1\nprint(f(int(input())))",
    "recursion"
)]
#[case::no_checks("javac", "b.java", SUBSETS_IN_JAVA, "answers at once")]
fn a_brute_force_that_goes_wrong_beyond_its_sizes_rejects_nobody(
    #[case] tool: &str,
    #[case] name: &str,
    #[case] reference: &str,
    #[case] phrase: &str,
) {
    if lacks(tool) {
        return;
    }
    let power =
        c(r#"int n, p = 1; scanf("%d", &n); while (n--) p = p * 2 % 1000; printf("%d", p);"#);
    let folder = folder(&[("a.c", &power), (name, reference), ("s", "N\n1 <= N <= 45")]);
    within(&folder, &format!("stress a.c --reference {name} --shape s --cases 45"))
        .says(0, &[phrase]);
}

#[rstest]
#[case::sound("")]
#[case::with_a_harmless_overflow("volatile int junk = 2147483647; junk += n;")]
fn a_failure_that_stays_large_stands_if_the_reference_is_sound(#[case] extra: &str) {
    let mine = with_list(r#"printf("%d", n + (n > 100));"#);
    let reference = with_list(&format!("{extra}\nprintf(\"%d\", n);"));
    let folder = folder(&[("a.c", &mine), ("b.c", &reference), ("s", LIST_SHAPE)]);
    within(&folder, "stress a.c --reference b.c --shape s --cases 99 --json")
        .says(1, &[r#""input":"101\n"#]);
}

#[test]
fn a_reference_that_crashes_on_a_small_input_is_named() {
    let reference = LARGEST.replace("long best", "if (n == 2) abort(); long best");
    let folder = folder(&[("a.c", &LARGEST), ("b.c", &reference), ("s", LIST_SHAPE)]);
    within(&folder, "stress a.c --reference b.c --shape s --cases 999")
        .says(2, &["b.c: the reference failed"]);
}
