//! `stress`, on programs that find the largest of some numbers.
#![cfg(target_os = "linux")]

use std::fs;

use crate::common::{
    LARGEST, LARGEST_FROM_ZERO, LIST_SHAPE, Ran, c, crosscheck, folder, json, run, with_list,
    within,
};
use rstest::rstest;

const RIGHT: &str = r#"println!("{}", numbers.iter().max().unwrap())"#;
const SKIPS_THE_LAST: &str =
    r#"println!("{}", numbers[..numbers.len() - 1].iter().max().unwrap())"#;
/// The lists rise, and get shorter as the seed gets nearer to 20.
const GENERATOR: &str = r#"(0..2 + seed().abs_diff(20)).for_each(|number| print!("{number} "))"#;

fn stress(program: &str, reference: &str, generator: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    for (file, body) in [("mine.rs", program), ("slow.rs", reference), ("gen.rs", generator)] {
        let source = format!(
            "fn main() {{
                let seed = || std::env::args().nth(1).unwrap().parse::<u64>().unwrap();
                let text = std::io::read_to_string(std::io::stdin()).unwrap();
                let numbers: Vec<u64> = text.split_whitespace().map(|n| n.parse().unwrap()).collect();
                {body};
            }}"
        );
        fs::write(folder.path().join(file), source).unwrap();
    }
    let arguments =
        "stress mine.rs --reference slow.rs --generator gen.rs --json --seed 5 --cases 40";
    run(crosscheck(&arguments.split(' ').collect::<Vec<_>>()).current_dir(&folder))
}

#[test]
fn a_right_program_is_accepted() {
    let ran = stress(RIGHT, RIGHT, GENERATOR);
    assert_eq!((json(&ran)["cases"].as_u64(), ran.code, &*ran.err), (Some(40), 0, ""));
}

#[test]
fn the_shortest_failing_input_is_reported() {
    let expected = serde_json::json!({
        "verdict": "wrong-answer", "cases": 1, "input": "0 1 ", "expected": "1", "actual": "0",
        "compared": { "inputs": 1, "answers": 1, "values": 17, "bytes": 41, "unanswered": 0 },
        "pitfall": null, "pitfalls": [], "fix": null, "seed": 5, "line": null, "notes": [], "stderr": "",
        "limits": { "seconds": 2.0, "megabytes": 512 },
    });
    let object = json(&stress(SKIPS_THE_LAST, RIGHT, GENERATOR));
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(object.get(key), Some(value), "{key}");
    }
}

#[test]
fn a_generator_that_ignores_its_seed_earns_no_verdict() {
    stress(RIGHT, RIGHT, r#"println!("1 2")"#).says(2, &["the seed has no effect"]);
}

#[rstest]
#[case::reference_crashes(
    "panic!()",
    GENERATOR,
    "slow.rs: the reference failed on seed 5: exit status: 101"
)]
#[case::generator_crashes(
    RIGHT,
    r#"println!("{}", 7 - seed().min(7) + 1 / (7 - seed()))"#,
    "gen.rs: the generator failed on seed 7"
)]
#[case::reference_is_no_program("oops", GENERATOR, "the reference, slow.rs: it does not compile")]
fn a_failing_helper_stops_the_run_and_is_named(
    #[case] reference: &str,
    #[case] generator: &str,
    #[case] message: &str,
) {
    let ran = stress(RIGHT, reference, generator);
    let error = &json(&ran)["error"];
    assert!(ran.err.contains(message), "{}", ran.err);
    assert!(message.contains(error["file"].as_str().unwrap()) && error["message"].is_string());
}

fn with_shape(mine: &str, reference: &str, flags: &str) -> Ran {
    let folder = folder(&[("mine.c", mine), ("slow.c", reference), ("input.shape", LIST_SHAPE)]);
    within(&folder, &format!("stress mine.c --reference slow.c --shape input.shape{flags}"))
}

#[test]
fn a_shape_finds_the_smallest_failure_and_always_the_same() {
    let run = || {
        let mut object = json(&with_shape(&LARGEST_FROM_ZERO, &LARGEST, " --json"));
        object["used"].take();
        object
    };
    assert_eq!((run()["input"].as_str(), run()), (Some("1\n-1\n"), run()));
}

#[test]
fn an_accepted_report_says_how_far_the_inputs_went() {
    with_shape(&LARGEST, &LARGEST, " --cases 64").says(0, &["inputs of up to 1001 values"]);
    let constant = c(r#"puts("0");"#);
    with_shape(&constant, &constant, " --cases 64").says(2, &["always prints `0`"]);
}

#[test]
fn a_slow_reference_stops_growing_and_large_inputs_still_find_a_crash() {
    let slow = with_list(r#"for (volatile int spin = n > 500; spin;); printf("%d\n", n);"#);
    let right = with_list(r#"printf("%d\n", n);"#);
    with_shape(&right, &slow, " --cases 64")
        .says(0, &["too slow for", "went to your program alone"]);
    let crashes = with_list(r#"if (n > 900) abort(); printf("%d\n", n);"#);
    let verdict = json(&with_shape(&crashes, &slow, " --cases 64 --json"));
    let count: u32 = verdict["input"].as_str().unwrap().lines().next().unwrap().parse().unwrap();
    assert!(verdict["verdict"] == "runtime-error" && (901..950).contains(&count), "{count}");
}

#[rstest]
#[case::plain("", 1)]
#[case::tolerance(" --tolerance 1e-3", 0)]
#[case::tight_tolerance(" --tolerance 1e-9", 1)]
#[case::checker(" --checker check.c", 0)]
fn several_answers_may_be_right(#[case] flags: &str, #[case] code: i32) {
    let third =
        |digits| c(&format!(r#"int n; scanf("%d", &n); printf("%.{digits}f\n", n / 3.0);"#));
    let check = c(
        r#"double a, b; fscanf(fopen(argv[2], "r"), "%lf", &a); fscanf(fopen(argv[3], "r"), "%lf", &b);
                     return a - b > 0.01 || b - a > 0.01;"#,
    );
    let files = [
        ("mine.c", &third(4)[..]),
        ("slow.c", &third(8)),
        ("gen.c", &c("puts(argv[1]);")),
        ("check.c", &check),
    ];
    within(
        &folder(&files),
        &format!("stress mine.c --reference slow.c --generator gen.c --cases 9{flags}"),
    )
    .says(code, &[]);
}

#[test]
fn the_generator_gets_its_arguments_and_a_command_is_judged() {
    let folder = folder(&[
        ("gen.c", &c(r#"printf("%s|%s\n", argv[1], argv[2]);"#)),
        ("slow.c", &c(r#"puts("no");"#)),
    ]);
    let mut command =
        crosscheck(&["stress", "--reference", "slow.c", "--generator", "gen.c", "--seed", "77"]);
    command.args(["--generator-args", "'a b' -s{seed}", "--", "cat"]).current_dir(&folder);
    run(&mut command).says(1, &["(seed 77)", "a b|-s77"]);
}

#[rstest]
#[case::no_case("--cases 0", "puts(argv[1]);", "there is no case to run")]
#[case::flood(
    "--cases 1",
    "for (int i = 0; i < 9 << 20; i++) puts(argv[1]);",
    "16 MiB, which is the limit on a generator's output"
)]
fn no_verdict_rests_on_nothing(
    #[case] flags: &str,
    #[case] generator: &str,
    #[case] message: &str,
) {
    let folder = folder(&[("gen.c", &c(generator)), ("a.c", &c(""))]);
    within(&folder, &format!("stress a.c --reference a.c --generator gen.c {flags}"))
        .says(2, &[message]);
}
