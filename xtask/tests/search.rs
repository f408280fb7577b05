//! The search: warm runs change no verdict, no input comes twice, and rare inputs are found.
#![cfg(target_os = "linux")]

use std::collections::HashSet;
use std::fs;

use crate::common::{LARGEST, LIST_SHAPE, c, folder, json, lacks, with_list, within};
use rstest::rstest;

const PAIR: &str = "A B\n1 <= A, B <= 10^9";
const SUM: &str = r#"long a, b; scanf("%ld %ld", &a, &b); printf("%ld\n", a + b);"#;

#[rstest]
#[case::state_in_a_module(
    "a.py",
    "import math\nmath.seen = getattr(math, 'seen', 0) + 1\nprint(answer(input()) * math.seen)"
)]
#[case::at_exit("a.py", "import atexit\natexit.register(print, answer(input()))")]
#[case::thread(
    "a.py",
    "import threading\nthreading.Thread(target=lambda: print(answer(input()))).start()"
)]
#[case::raw_read("a.py", "import os\nos.write(1, b'%d' % answer(os.read(0, 99)))")]
#[case::closed_streams(
    "a.py",
    "import sys\nwith open(0) as f, sys.stdout as out: print(answer(f.read()), file=out)"
)]
#[case::early_exit("a.py", "import os\nprint(answer(input()), flush=True)\nos._exit(0)")]
#[case::output_file(
    "a.py",
    "import sys\nsys.stdout = open('output.txt', 'w')\nprint(answer(input()))"
)]
#[case::file_input("a.py", "import fileinput\nprint(answer(next(fileinput.input())))")]
#[case::wrapped_print(
    "a.py",
    "import builtins\nold = print\nbuiltins.print = lambda x: old(x + 1)\nprint(answer(input()) - 1)"
)]
#[case::detached(
    "a.py",
    "import sys\nassert sys.stdin.mode == 'r'\nsys.stdout = sys.stdout.detach()\nsys.stdout.write(b'%d' % answer(input()))"
)]
#[case::static_constructor(
    "a.cpp",
    "#include <cstdio>\nlong a, b, read = scanf(\"%ld %ld\", &a, &b);\nint main() { printf(\"%ld\", answer(a, b)); }"
)]
#[case::rust(
    "a.rs",
    "fn main() { let t = std::io::read_to_string(std::io::stdin()).unwrap(); let v: Vec<i64> = t.split_whitespace().flat_map(str::parse).collect(); print!(\"{}\", answer(v[0], v[1])) }"
)]
fn a_habit_changes_no_verdict_in_warm_runs(#[case] file: &str, #[case] body: &str) {
    let (tool, answer) = match file {
        "a.py" => (
            "python3",
            "def answer(line):\n    a, b = map(int, line.split())\n    return a + b + (a == 3 and b == WRONG)\n",
        ),
        "a.cpp" => {
            ("g++", "long answer(long a, long b) { return a + b + (a == 3 && b == WRONG); }\n")
        }
        _ => (
            "rustc",
            "fn answer(a: i64, b: i64) -> i64 { a + b + (a == 3 && b == WRONG) as i64 }\n",
        ),
    };
    for (wrong_at, input) in
        [("0", None), ("4", Some("3 4\n"))].into_iter().filter(|_| !lacks(tool))
    {
        let folder = folder(&[
            (file, &(answer.replace("WRONG", wrong_at) + body)),
            ("b.c", &c(SUM)),
            ("s.shape", "A B\n1 <= A, B <= 8"),
        ]);
        let object = json(&within(
            &folder,
            &format!("stress {file} --reference b.c --shape s.shape --json"),
        ));
        assert_eq!(object["input"].as_str(), input, "{object}");
        if input.is_none() {
            assert_eq!(object["why_fresh"].is_string(), body.contains("math.seen"), "{object}");
        }
    }
}

/// Each logs, after its first read, something that tells one filling of its table from another.
#[rstest]
#[case::python(
    "a.py",
    "import os\ntable = [os.getpid()] + [i * i for i in range(200000)]\nprint(sum(map(int, input().split())))\n\
     print(table[0], file=open(LOG, 'a'))"
)]
#[cfg_attr(target_arch = "x86_64", case::c(
    "a.c",
    &c(&format!(r#"volatile char *table = malloc(1 << 22); for (int i = 0; i < 1 << 24; i++) table[i >> 2]++;
        unsigned long long moment = __builtin_ia32_rdtsc(); fprintf(fopen(LOG, "a"), "%llu\n", moment); {SUM}"#))
))]
fn work_before_the_first_read_is_done_once(#[case] file: &str, #[case] source: &str) {
    if lacks("python3") {
        return;
    }
    let log = tempfile::NamedTempFile::new().unwrap();
    let source = source.replace("LOG", &format!("{:?}", log.path()));
    let folder = folder(&[(file, &source), ("b.c", &c(SUM)), ("s.shape", PAIR)]);
    within(&folder, &format!("stress {file} --reference b.c --shape s.shape --cases 300"))
        .says(0, &[]);
    let log = fs::read_to_string(log).unwrap();
    let fillings = log.lines().collect::<std::collections::HashSet<_>>().len();
    assert!(log.lines().count() >= 300 && fillings < 150, "{fillings}");
}

/// A class that logs how each run was started, and whose `main` has this body.
fn java(log: &std::path::Path, body: &str) -> String {
    format!(
        r#"import java.io.*;
public class Main {{
    static long sum;
    static long answer(InputStream stream) {{
        java.util.Scanner in = new java.util.Scanner(stream);
        long a = in.nextLong(), b = in.nextLong();
        return sum += a + b + (a == 8 && b == 7 ? 1 : 0);
    }}
    public static void main(String[] words) throws Exception {{
        try (Writer log = new FileWriter({log:?}, true)) {{
            log.write(System.getenv("CROSSCHECK_WARM") == null ? "f" : "w");
        }}
        {body}
    }}
}}"#
    )
}

#[rstest]
#[case::static_field("System.out.println(answer(System.in)); System.out.close();", true)]
#[case::thread("new Thread(() -> System.out.print(answer(System.in))).start();", true)]
#[case::exit("System.out.println(answer(System.in)); System.exit(0);", true)]
#[case::halt("System.out.println(answer(System.in)); Runtime.getRuntime().halt(0);", false)]
#[case::descriptors(
    "new PrintStream(new FileOutputStream(FileDescriptor.out)).print(answer(new FileInputStream(FileDescriptor.in)));",
    true
)]
fn java_runs_warm_where_it_can_and_gets_the_same_verdict(
    #[case] body: &str,
    #[case] is_warm: bool,
) {
    if lacks("javac") {
        return;
    }
    let log = tempfile::NamedTempFile::new().unwrap();
    let files = [
        ("a.java", &java(log.path(), body)[..]),
        ("b.c", &c(SUM)),
        ("s.shape", "A B\n1 <= A, B <= 9"),
    ];
    let object = json(&within(
        &folder(&files),
        "stress a.java --reference b.c --shape s.shape --cases 81 --json",
    ));
    assert_eq!([&object["input"], &object["actual"]], ["8 7\n", "16"], "{object}");
    let warm_runs = fs::read_to_string(log).unwrap().matches('w').count();
    assert_eq!(warm_runs > 15, is_warm, "{warm_runs}");
}

#[test]
fn most_runs_are_warm() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let logs = c(&format!(
        r#"fputs(getenv("CROSSCHECK_WARM") ? "w" : "f", fopen({:?}, "a")); {SUM}"#,
        log.path()
    ));
    let folder = folder(&[("a.c", &logs), ("b.c", &c(SUM)), ("s.shape", PAIR)]);
    within(&folder, "stress a.c --reference b.c --shape s.shape --cases 500 --json").says(0, &[]);
    assert!(fs::read_to_string(log).unwrap().matches('w').count() > 400);
}

#[test]
fn no_input_comes_twice_and_more_cases_only_go_further() {
    let logged = |count: u64| {
        let folder = folder(&[
            ("b.c", &c("for (int c; (c = getchar()) != EOF;) putchar(c);")),
            ("s.shape", PAIR),
        ]);
        let object = json(&within(
            &folder,
            &format!("stress --reference b.c --shape s.shape --cases {count} --json -- tee -a log"),
        ));
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        let inputs: HashSet<_> = log.lines().map(str::to_owned).collect();
        assert_eq!(
            [
                log.lines().count() as u64,
                inputs.len() as u64,
                object["compared"]["inputs"].as_u64().unwrap()
            ],
            [count; 3]
        );
        inputs
    };
    assert!(logged(17).is_subset(&logged(150)) && logged(150).is_subset(&logged(300)));
}

#[rstest]
#[case::whole("N\nA[N]\n1 <= N <= 5\n0 <= A <= 1", "all the inputs that there are")]
#[case::up_to_a_size("N\nA[N]\n1 <= N <= 500\n0 <= A <= 1", " inputs with N <= ")]
fn a_small_space_is_listed(#[case] shape: &str, #[case] phrase: &str) {
    within(
        &folder(&[("a.c", &LARGEST), ("s.shape", shape)]),
        "stress a.c --reference a.c --shape s.shape --cases 400",
    )
    .says(0, &[phrase]);
}

#[rstest]
#[case::values_that_meet("n == 4 && a[0] == a[3] && a[1] == a[0] + 2 && a[2] == -a[1] && a[2]")]
#[case::size_in_the_source("n == 2 * 337")]
fn a_rare_input_is_found(#[case] is_wrong: &str) {
    let mine = LARGEST.replace("long best", &format!("if ({is_wrong}) return 1; long best"));
    let folder = folder(&[("a.c", &mine), ("b.c", &LARGEST), ("s.shape", LIST_SHAPE)]);
    within(&folder, "stress a.c --reference b.c --shape s.shape --cases 30000 --json")
        .says(1, &["runtime-error"]);
}

#[test]
fn samples_are_mutated_under_a_validator() {
    let validator = c(
        r#"int n, x; if (scanf("%d", &n) != 1 || n < 1) return 1; while (n--) if (scanf("%d", &x) != 1) return 1; return scanf("%d", &x) == 1;"#,
    );
    let first_two = with_list(r#"printf("%ld\n", n > 1 && a[1] > a[0] ? a[1] : a[0]);"#);
    let files = [
        ("sample.in", "2\n3 5\n"),
        ("sample.out", "5\n"),
        ("reference.c", &LARGEST),
        ("validator.c", &validator),
        ("mine/a.c", &first_two),
    ];
    let object = json(&within(&folder(&files), "judge . mine/a.c --cases 3000 --json"));
    assert!(object["input"].as_str().is_some_and(|input| input.starts_with("3\n")), "{object}");
}

#[rstest]
#[case::alike(r#"printf("%ld\n", n < 9 && a[0] == 3 ? 5L : 0L);"#, 2)]
#[case::of_another_kind(
    r#"if (n < 9 && (a[0] != 3 || a[1] != 5)) return 1; puts(n < 9 ? "5" : "0");"#,
    6000
)]
fn a_large_failure_that_no_cut_leaves_valid_gives_way_to_a_small_one(
    #[case] mine: &str,
    #[case] length: usize,
) {
    let large = format!("6000\n{}7\n", "7 ".repeat(5999));
    let files = [
        ("sample.in", "2\n3 5\n"),
        ("sample.out", "5\n"),
        ("secret.in", &large),
        ("secret.out", "7\n"),
        ("reference.c", &LARGEST),
        ("validator.c", &with_list("return n != 2 && n != 6000;")),
        ("mine/a.c", &with_list(mine)),
    ];
    let object = json(&within(&folder(&files), "judge . mine/a.c --cases 0 --json"));
    let input = object["input"].as_str().unwrap_or_default();
    assert_eq!(object["verdict"], "wrong-answer");
    assert!(input.starts_with(&format!("{length}\n")), "{input:.40}");
}

#[rstest]
#[case::most("n != 2", 0, "Accepted on all 60 cases")]
#[case::all("1", 2, "refused 200 inputs in a row")]
fn a_validator_may_refuse_nearly_everything(
    #[case] is_refused: &str,
    #[case] code: i32,
    #[case] phrase: &str,
) {
    let files = [
        ("a.c", &LARGEST[..]),
        ("v.c", &with_list(&format!("return {is_refused};"))),
        ("s.shape", LIST_SHAPE),
    ];
    within(
        &folder(&files),
        "stress a.c --reference a.c --shape s.shape --validator v.c --cases 60",
    )
    .says(code, &[phrase]);
}

#[test]
fn shrinking_stops_short_of_where_the_right_solutions_differ() {
    let other = LARGEST.replace("long best", "if (n == 1) a[0]++; long best");
    let files = [
        ("1.in", "5\n1 2 3 4 5\n"),
        ("a.shape", LIST_SHAPE),
        ("correct1.c", &LARGEST),
        ("correct2.c", &other),
        ("mine/a.c", &c("puts(\"999\");")),
    ];
    assert_eq!(json(&within(&folder(&files), "judge . mine/a.c --json"))["input"], "2\n0 0\n");
}

#[test]
fn a_time_limit_is_derived_only_when_a_program_needs_it() {
    let busy =
        format!("#include <time.h>\n{}", c("while (clock() < 0.3 * CLOCKS_PER_SEC); puts(\"1\");"));
    let settings = "problem_format_version: 2025-09\nlimits:\n  time_resolution: 0.1";
    let files = [
        ("problem.yaml", settings),
        ("data/secret/1.in", "\n"),
        ("data/secret/1.ans", "1\n"),
        ("submissions/accepted/a.c", &busy),
        ("quick.c", &c("puts(\"1\");")),
    ];
    let folder = folder(&files);
    within(&folder, "judge . quick.c").says(0, &["0.1 s until a program needs more"]);
    within(&folder, "judge . submissions/accepted/a.c")
        .says(0, &["of its slowest accepted solution"]);
}

/// One run in 300 is wrong, so it is the search that meets one, and in a warm run.
#[test]
fn a_program_that_is_wrong_now_and_then_is_unsteady() {
    let mine = c(&format!(
        r#"unsigned random; long getrandom(void *, long, int); getrandom(&random, 4, 0); if (random % 300 == 0) return !puts("0"); {SUM}"#
    ));
    let folder = folder(&[("a.c", &mine), ("b.c", &c(SUM)), ("s.shape", PAIR)]);
    let object =
        json(&within(&folder, "stress a.c --reference b.c --shape s.shape --cases 9000 --json"));
    assert!(object["verdict"] == "wrong-answer" && object["unsteady"] == true, "{object}");
}
