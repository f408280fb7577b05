//! `--fix`: the repairs that it shows, and those that it must not.
#![cfg(target_os = "linux")]

use std::fs;

use crate::common::{
    LARGEST, LARGEST_FROM_ZERO, LIST_SHAPE, c, crosscheck, folder, json, lacks, run, with_list,
    within,
};
use rstest::rstest;
use serde_json::json;
use tempfile::TempDir;

const SUM: &str =
    "long sum = 0;\nfor (int i = 0; i < n; i++) sum += a[i];\nprintf(\"%ld\\n\", sum);";
const FIX: &str = "--fix --cases 2000";

fn problem(reference: &str, name: &str, source: &str) -> TempDir {
    folder(&[("input.shape", LIST_SHAPE), ("reference.c", reference), (name, source)])
}

#[rstest]
#[case::in_c("a.c", &with_list(&SUM.replace("sum += ", "sum -= ")), 6, "for (int i = 0; i < n; i++) sum += a[i];")]
#[case::in_a_build_of_its_own("a.c", &with_list(&SUM.replace("long sum", "short sum").replace("%ld", "%d")), 5, "int sum = 0;")]
#[case::among_macros_and_lambdas(
    "a.cpp",
    "#include <cstdio>\n#define rep(i, n) for (int i = 0; i < n; i++)\nint main() {\n  int n, x, sum = 0;\n  auto add = [&](int value) {\n    sum += n; // é\n  };\n  scanf(\"%d\", &n);\n  rep(i, n) { scanf(\"%d\", &x); add(x); }\n  printf(\"%d\", sum);\n}\n",
    6,
    "    sum += value; // é"
)]
#[case::in_python(
    "a.py",
    "\u{feff}n = int(input())\r\na = input().split()\r\ns = 0\r\nfor x in a:\r\n\ts = int(x)\r\nprint(s)\r\n",
    5,
    "\ts += int(x)"
)]
#[case::among_changes_that_loop(
    "a.py",
    "n = int(input())\na = input().split()\ns = 0\nwhile n > 1:\n    n -= 1\n    s += int(a[n])\nprint(s)\n",
    4,
    "while n >= 1:"
)]
#[case::in_java(
    "a.java",
    "class A { public static void main(String[] words) {\n  var in = new java.util.Scanner(System.in);\n  long sum = 0;\n  for (int n = in.nextInt();\n    n > 1;\n    n--) sum += in.nextLong();\n  System.out.println(sum);\n} }\n",
    5,
    "    n >= 1;"
)]
fn a_bug_is_fixed_and_the_source_left_alone(
    #[case] name: &str,
    #[case] source: &str,
    #[case] line: usize,
    #[case] becomes: &str,
) {
    let tool = match name {
        "a.py" => "python3",
        "a.java" => "javac",
        _ => "g++",
    };
    if lacks(tool) {
        return;
    }
    let folder = problem(&with_list(SUM), name, source);
    let verdict = json(&within(&folder, &format!("judge . {name} {FIX} --json")));
    assert_eq!(verdict["fix"], json!({ "line": line, "becomes": becomes }));
    assert_eq!(verdict["verdict"], "wrong-answer");
    assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), source);
}

#[test]
fn it_is_offered_and_not_done_unless_asked_for() {
    let folder = problem(&LARGEST, "a.c", &LARGEST_FROM_ZERO);
    assert!(!within(&folder, "judge . a.c").says(1, &["add --fix"]).out.contains("One change"));
    assert!(json(&within(&folder, "judge . a.c --json"))["fix"].is_null());
}

/// `i < n` fixes every small failure, and only a large input shows that it is not enough.
#[test]
fn a_change_that_fails_at_large_sizes_is_a_place_to_look_and_no_repair() {
    let wrong =
        with_list(&SUM.replace("i < n", "i + 1 < n").replace("printf", "sum += n / 700;\nprintf"));
    let ran = within(&problem(&with_list(SUM), "a.c", &wrong), &format!("judge . a.c {FIX}"));
    ran.says(
        1,
        &["no change of one line fixes it", "Places to look", "6 | for (int i = 0; i + 1 < n;"],
    );
}

#[test]
fn a_wrong_idea_gets_no_repair() {
    let wrong = c("int n, first;\nscanf(\"%d %d\", &n, &first);\nprintf(\"%d\\n\", first * n);");
    let ran = within(&problem(&with_list(SUM), "a.c", &wrong), &format!("judge . a.c {FIX}"));
    assert!(!ran.says(1, &["no change of one line fixes it"]).out.contains("Places"));
}

#[test]
fn samples_alone_prove_no_repair() {
    let folder = folder(&[("1.in", "1\n-5\n"), ("1.out", "-5\n"), ("a.c", &LARGEST_FROM_ZERO)]);
    within(&folder, "judge a.c --fix")
        .says(1, &["--fix cannot tell", "add a shape and a reference"]);
    assert!(!within(&folder, "judge a.c").out.contains("--fix"));
}

/// Dropping the `+ 1` is right for the one value that the generator gives at first, and not for two.
#[test]
fn a_generator_gets_new_seeds_that_fit_in_32_bits() {
    let generator = c(
        r#"int seed = atoi(argv[1]); if (seed < 900000) printf("1\n%d\n", seed); else printf("2\n%d 7\n", seed);"#,
    );
    let wrong = with_list(r#"printf("%ld\n", a[0] + 1);"#);
    let folder =
        folder(&[("generator.c", &generator), ("reference.c", &with_list(SUM)), ("a.c", &wrong)]);
    let object = json(&within(&folder, &format!("judge . a.c {FIX} --json")));
    assert!(object["fix"].is_null() && object["no_fix"]["tried"].as_u64() > Some(0), "{object}");
    assert_eq!(object["no_fix"]["untried"], 0);
}

/// Each source is wrong, and has a part that one change would turn on.
#[rstest]
#[case::opens(
    "a.py",
    "import sys\nif 1 == 2:\n    sys.stdout = open('OUTSIDE', 'w')\nprint(input())"
)]
#[case::removes("a.py", "import os\nif 1 == 2:\n    os.remove('OUTSIDE')\nprint(input())")]
#[case::starts("a.c", &c("if (argc > 9)\nsystem(\"touch started && echo > OUTSIDE\");\nputs(\"0\");"))]
#[case::reopens("a.c", &c("if (argc > 9)\nfreopen(\"OUTSIDE\", \"w\", stdout);\nputs(\"0\");"))]
fn no_change_touches_a_file_outside_its_run(
    #[case] name: &str,
    #[case] source: &str,
    #[values(true, false)] can_confine: bool,
) {
    if lacks("python3") {
        return;
    }
    let notes = tempfile::NamedTempFile::new().unwrap();
    fs::write(&notes, "mine").unwrap();
    let source = source.replace("OUTSIDE", notes.path().to_str().unwrap());
    let folder = problem(&with_list(SUM), name, &source);
    let mut command = crosscheck(&["judge", ".", name, "--fix", "--cases", "2000", "--json"]);
    command.current_dir(&folder).envs((!can_confine).then_some(("CROSSCHECK_POSIX", "1")));
    let no_fix = &json(&run(&mut command))["no_fix"];
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");
    let is_refused =
        no_fix["why"].as_str().is_some_and(|why| why.contains("can reach other files"));
    assert!(is_refused || (can_confine && no_fix["tried"].as_u64() > Some(5)), "{no_fix}");
}

#[test]
fn a_number_that_stands_for_infinity_is_made_large_enough_for_any_size() {
    if lacks("python3") {
        return;
    }
    let source = "input()\nleast = 9999\nfor x in input().split():\n    least = min(least, 1000 * int(x))\nprint(least)\n";
    let reference = with_list(
        "long least = a[0];\nwhile (n--) if (a[n] < least) least = a[n];\nprintf(\"%ld\", 1000 * least);",
    );
    let object =
        json(&within(&problem(&reference, "a.py", source), &format!("judge . a.py {FIX} --json")));
    assert_eq!(object["fix"]["becomes"], "least = 10**18");
    assert_eq!(object["fix_compared"]["values"], 1001);
}
