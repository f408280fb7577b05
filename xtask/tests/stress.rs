//! `stress`, on programs that find the largest of some numbers.
#![cfg(target_os = "linux")]

mod common;

use std::fs;

use common::{Ran, crosscheck, json, run};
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
        "verdict": "wrong-answer", "cases": 1, "input": "0 1 ", "expected": "1", "actual": "0", "pitfall": null,
    });
    assert_eq!(json(&stress(SKIPS_THE_LAST, RIGHT, GENERATOR)), expected);
}

#[test]
fn a_generator_that_ignores_its_seed_earns_a_warning() {
    let ran = stress(RIGHT, RIGHT, r#"println!("1 2")"#);
    assert!(ran.code == 0 && ran.err.contains("keeps repeating one input"), "{}", ran.err);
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
    assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(message), "{}", ran.err);
}
