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
    let report = report.unwrap();
    assert!(report.worst.megabytes <= 4, "{:?}", report.worst);
    assert_eq!(report.rejection.unwrap().verdict, Verdict::WrongAnswer);
    drop(ballast);
}

#[test]
fn stress_takes_programs_that_are_built_already() {
    let command = |words: &[&str]| {
        Program::command(words.iter().map(Into::into).collect(), Limits::new(1.0, 64)).unwrap()
    };
    let [program, reference, generator] = [&["tr", "3", "4"][..], &["cat"], &["echo"]].map(command);
    let report =
        judge::stress(&program, &reference, &generator, Options::new(1, 9), &|_, _, _| ()).unwrap();
    assert_eq!((report.cases, &*report.rejection.unwrap().input), (3, "3\n"));
    let error = judge::stress(
        &program,
        &command(&["false"]),
        &generator,
        Options::new(5, 9),
        &|_, _, _| (),
    );
    assert!(matches!(error, Err(judge::Error::Helper { role: "reference", seed: 5, .. })));
}
