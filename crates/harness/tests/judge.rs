//! The judge as a library. Its verdicts are tested through the real program, in `xtask`.
#![cfg(target_os = "linux")]

#[allow(dead_code, reason = "only the sound toy is needed here")]
mod toy;

use std::hint::black_box;

use harness::Limits;
use harness::judge::{self, Options, Program, Verdict};
use toy::{SOUND, toy};

#[test]
fn the_judges_own_memory_is_not_held_against_a_program() {
    let ballast = black_box(vec![1_u8; 100 << 20]);
    let program = Program::command(vec!["true".into()], Limits::new(1.0, 16)).unwrap();
    let report = judge::run(toy::<SOUND>(), &[], &program, Options::new(1, 0), &|_, _, _| ());
    assert_eq!(report.unwrap().rejection.unwrap().verdict, Verdict::WrongAnswer);
    drop(ballast);
}
