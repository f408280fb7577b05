//! No verdict is given that the cases, the helpers or the machine cannot bear out.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::common::{c, crosscheck, folder, json, lacks, run, within};
use rstest::rstest;

fn with_number(body: &str) -> String {
    c(&format!(r#"int n = 0; scanf("%d", &n); {body}"#))
}

const ECHO: &str = r#"printf("%d\n", n);"#;
const SEED: &str = "puts(argv[1]);";
const READ_BOTH: &str = r#"int a = 0, b; fscanf(fopen(argv[2], "r"), "%d", &a); fscanf(fopen(argv[3], "r"), "%d", &b);"#;

#[rstest]
#[case::silent_generator(ECHO, ECHO, "", 2, "the generator printed nothing")]
#[case::both_silent("", "", SEED, 2, "every right answer is empty")]
#[case::silent_reference(ECHO, "", SEED, 2, "every right answer is empty")]
#[case::empty_now_and_then(
    ECHO,
    "if (n > 1) printf(\"%d\", n);",
    SEED,
    1,
    "expected nothing, got 1"
)]
#[case::few_inputs(ECHO, ECHO, r#"printf("%d", atoi(argv[1]) % 2);"#, 0, "2 different inputs")]
#[case::seeded_by_the_clock(
    ECHO,
    ECHO,
    r#"long time(long *); printf("%ld", time(0) % 999);"#,
    2,
    "the seed has no effect"
)]
#[case::one_answer("puts(\"NO\");", "puts(\"NO\");", SEED, 2, "always prints `NO`")]
#[case::unsteady_reference(
    ECHO,
    r#"int getpid(void); printf("-%d", getpid());"#,
    SEED,
    2,
    "different answers to one input"
)]
fn the_cases_must_be_able_to_tell(
    #[case] mine: &str,
    #[case] reference: &str,
    #[case] generator: &str,
    #[case] code: i32,
    #[case] phrase: &str,
) {
    let folder = folder(&[
        ("a.c", &with_number(mine)),
        ("b.c", &with_number(reference)),
        ("g.c", &c(generator)),
    ]);
    within(&folder, "stress a.c --reference b.c --generator g.c --cases 30").says(code, &[phrase]);
}

#[rstest]
#[case::sound("return a != b;", 0, "Accepted")]
#[case::passes_all("return 0;", 2, "clearly wrong")]
#[case::prints_its_verdict(r#"puts(a == b ? "ok" : "no");"#, 2, "clearly wrong")]
#[case::refuses_all("return 1;", 2, "the reference's own answer")]
#[case::no_points_for_an_odd_one(
    r#"if (a != b || getchar() != EOF) fputs("partially correct (0) off", stderr);"#,
    0,
    "Accepted"
)]
fn a_checker_is_tried(#[case] checker: &str, #[case] code: i32, #[case] phrase: &str) {
    let files = [
        ("a.c", &with_number(ECHO)[..]),
        ("g.c", &c(SEED)),
        ("k.c", &c(&format!("{READ_BOTH} {checker}"))),
    ];
    within(&folder(&files), "stress a.c --reference a.c --generator g.c --checker k.c --cases 9")
        .says(code, &[phrase]);
}

#[test]
fn a_tolerance_that_passes_everything_is_refused() {
    within(&folder(&[("s", "N\nN = 1")]), "stress a.c --reference a.c --shape s --tolerance 1e9")
        .says(2, &["1e-6"]);
}

#[test]
fn the_json_counts_what_was_compared() {
    let files = [
        ("1.in", "7\n"),
        ("1.out", "7\n"),
        ("2.IN", "7\n"),
        ("2.OUT", "7\n"),
        ("3.in", "8 9\n"),
        ("3.ans", "8 9\n"),
        ("3.in:Zone.Identifier", "x"),
        ("4.in.gz", "x"),
    ];
    let object = json(&within(&folder(&files), "judge . --json -- cat"));
    let compared =
        serde_json::json!({ "inputs": 2, "answers": 2, "values": 2, "bytes": 4, "unanswered": 0 });
    assert_eq!((&object["cases"], &object["compared"]), (&3.into(), &compared));
}

#[rstest]
#[case::source("a.c", "fixed 1")]
#[case::command("-- printenv PRIVATE", "word")]
fn only_a_command_gets_the_users_variables(#[case] program: &str, #[case] answer: &str) {
    let source =
        c(r#"printf("%s %s", getenv("PRIVATE") ? "leaked" : "fixed", getenv("ONLINE_JUDGE"));"#);
    let folder = folder(&[("1.in", "\n"), ("1.out", answer), ("a.c", &source)]);
    run(crosscheck(&["judge", "."])
        .args(program.split(' '))
        .current_dir(&folder)
        .env("PRIVATE", "word"))
    .says(0, &[]);
}

#[test]
fn the_cache_and_scratch_folders_are_private_and_a_damaged_build_is_renewed() {
    let source = format!(
        "#include <sys/stat.h>\n{}",
        c(r#"struct stat s; stat(".", &s); printf("%o", s.st_mode & 0777);"#)
    );
    let folder = folder(&[("p/1.in", "\n"), ("p/1.out", "700"), ("a.c", &source)]);
    let judge = || {
        run(crosscheck(&["judge", "p", "a.c"])
            .current_dir(&folder)
            .env("XDG_CACHE_HOME", folder.path()))
        .says(0, &[])
        .code
    };
    judge();
    let cache = folder.path().join("crosscheck");
    assert_eq!(fs::metadata(&cache).unwrap().permissions().mode() & 0o777, 0o700);
    let built = walkdir::WalkDir::new(cache)
        .into_iter()
        .flatten()
        .find(|file| file.file_name() == "program")
        .unwrap();
    fs::set_permissions(built.path(), PermissionsExt::from_mode(0o644)).unwrap();
    judge();
}

#[rstest]
#[case::library_of_sites("g++", "a.cpp", "#include <atcoder/no_such_part>", 2, "ac-library")]
#[case::long_table(
    "g++",
    "a.cpp",
    "constexpr int f() { int n = 0; while (n < 300000) n++; return n; }\nint main() { constexpr int n = f(); __builtin_printf(\"%d\", n % 293); }",
    0,
    "Accepted"
)]
#[case::rust_flag(
    "rustc",
    "a.rs",
    "#[cfg(ONLINE_JUDGE)] fn main() { print!(\"261\") }",
    0,
    "Accepted"
)]
#[case::python_library(
    "python3",
    "a.py",
    "raise ImportError(\"No module named 'numba'\")",
    2,
    "`numba` is not installed"
)]
fn a_source_is_built_as_the_sites_build_it(
    #[case] tool: &str,
    #[case] file: &str,
    #[case] source: &str,
    #[case] code: i32,
    #[case] phrase: &str,
) {
    if !lacks(tool) {
        within(
            &folder(&[("1.in", "\n"), ("1.out", "261"), (file, source)]),
            &format!("judge . {file}"),
        )
        .says(code, &[phrase]);
    }
}
