//! Every verdict, on real child processes.
#![cfg(target_os = "linux")]

mod common;
#[allow(dead_code, reason = "this is a program of its own, and here only to be linted")]
mod programs {
    mod misfit;
}

use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, thread};

use common::{compile, crosscheck, feed, json, run};
use rstest::rstest;

static MISFIT: LazyLock<String> = LazyLock::new(|| compile("misfit"));

fn judge(options: &[&str], arguments: &[&str]) -> Command {
    crosscheck(&[&["judge", "stairs"], options, &["--", &MISFIT], arguments].concat())
}

/// How many misfits have this among their arguments.
fn misfits_marked(mark: &str) -> usize {
    let lines = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .map(|entry| fs::read(entry.path().join("cmdline")));
    let lines = lines.flatten().map(|line| String::from_utf8_lossy(&line).into_owned());
    lines.filter(|line| line.starts_with(&*MISFIT) && line.contains(mark)).count()
}

#[rstest]
#[case("chatters", "5", "accepted", 107)]
#[case("never-reads", "5", "wrong-answer", 2)]
#[case("sleeps", "0.1", "time-limit", 1)]
#[case("spins", "0.1", "time-limit", 1)]
#[case("waits-for-a-spinner", "0.1", "time-limit", 1)]
#[case("hogs", "20", "memory-limit", 1)]
#[case("waits-for-a-hog", "20", "memory-limit", 1)]
#[case("floods", "5", "output-limit", 1)]
#[case("aborts", "5", "runtime-error", 1)]
#[case("exits", "5", "runtime-error", 1)]
fn each_run_gets_its_verdict(
    #[case] habit: &str,
    #[case] limit: &str,
    #[case] verdict: &str,
    #[case] cases: u64,
) {
    let object = json(&run(&mut judge(&["--json", "--time-limit", limit], &[habit])));
    assert_eq!(
        (object["verdict"].as_str(), object["cases"].as_u64()),
        (Some(verdict), Some(cases))
    );
    assert!(object["pitfall"].is_null());
}

#[test]
fn the_time_limit_is_on_cpu_time() {
    let arguments = ["judge", "jump", "--json", "--time-limit", "0.2", "--", &MISFIT, "naps"];
    // It gets to read a board, which it cannot parse, only if it outlives its nap.
    assert_eq!(json(&run(&mut crosscheck(&arguments)))["verdict"], "runtime-error");
}

#[rstest]
fn a_right_program_leaves_nothing_running(
    #[values("leaves-a-child", "leaves-a-daemon")] habit: &str,
) {
    let mark = format!("{habit}-{}", std::process::id());
    let ran = run(&mut judge(&[], &[habit, &mark]));
    assert!(ran.out.starts_with("Accepted on all 107 cases. At worst it used 0."), "{}", ran.out);
    assert!(
        ran.out.contains(" s of 5 s, and ") && ran.out.ends_with(" MB of 512 MB.\n"),
        "{}",
        ran.out
    );
    assert_eq!(misfits_marked(&mark), 0);
}

#[test]
fn ctrl_c_leaves_nothing_running_and_no_files() {
    let (mark, scratch) =
        (format!("interrupted-{}", std::process::id()), tempfile::tempdir().unwrap());
    let mut command = judge(&[], &["waits-for-a-spinner", &mark]);
    let mut judge = command.env("TMPDIR", scratch.path()).stderr(Stdio::null()).spawn().unwrap();
    while misfits_marked(&mark) < 2 {
        assert_eq!(judge.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(5));
    }
    run(Command::new("sh").args(["-c", &format!("kill -INT {}", judge.id())]));
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert_eq!((misfits_marked(&mark), fs::read_dir(scratch.path()).unwrap().count()), (0, 0));
}

#[rstest]
#[case("never-reads")]
#[case("aborts")]
fn a_rejection_shows_the_input_and_saves_it(#[case] habit: &str) {
    let out = run(&mut judge(&[], &[habit])).out.replace(" (core dumped)", "");
    let saved = out.lines().find_map(|line| line.strip_prefix("Saved as:")).unwrap().trim();
    assert_eq!(feed(&["explain", "stairs", &shell_words::split(saved).unwrap()[0]], "").code, 0);
    insta::assert_snapshot!(habit, out.replace(saved, "FILE"));
}

#[rstest]
#[case::no_program(&["judge", "jump"], "<SOURCE>")]
#[case::both(&["judge", "jump", "a.c", "--", "b"], "cannot be used with")]
#[case::no_such_source(&["judge", "jump", "nowhere.c"], "cannot read nowhere.c")]
#[case::no_such_command(&["judge", "jump", "--", "./nowhere"], "cannot find `./nowhere`")]
#[case::no_shell(&["judge", "jump", "--", "echo 3"], "cannot find `echo 3`")]
#[case::language(&["judge", "jump", "README.md"], "the known extensions are c, cpp")]
#[case::time_limit(&["judge", "jump", "a.c", "--time-limit", "inf"], "expected a number of seconds")]
fn bad_usage_gets_exit_2(#[case] arguments: &[&str], #[case] message: &str) {
    let ran = feed(arguments, "");
    assert!(ran.code == 2 && ran.err.contains(message), "{}", ran.err);
}
