//! Every verdict, on real child processes.
#![cfg(target_os = "linux")]

#[allow(dead_code, reason = "this is a program of its own, and here only to be linted")]
#[path = "programs"]
mod programs {
    mod misfit;
}

use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, thread};

use crate::common::{compile, crosscheck, feed, json, run};
use rstest::rstest;

static MISFIT: LazyLock<String> = LazyLock::new(|| compile("misfit"));

/// The variable that picks how processes are watched.
type BackEnd = Option<(&'static str, &'static str)>;
const LINUX: BackEnd = None;
const POSIX: BackEnd = Some(("CROSSCHECK_POSIX", "1"));

fn judge(options: &[&str], arguments: &[&str]) -> Command {
    crosscheck(&[&["judge", "stairs", "--fresh"], options, &["--", &MISFIT], arguments].concat())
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
#[case("waits-for-a-hog-in-a-session", "20", "memory-limit", 1)]
#[case("floods", "5", "output-limit", 1)]
#[case("aborts", "5", "runtime-error", 1)]
#[case("exits", "5", "runtime-error", 1)]
fn each_run_gets_its_verdict(
    #[case] habit: &str,
    #[case] limit: &str,
    #[case] verdict: &str,
    #[case] cases: u64,
    #[values(LINUX, POSIX)] back_end: BackEnd,
) {
    let object = json(&run(judge(&["--json", "--time-limit", limit], &[habit]).envs(back_end)));
    assert_eq!(
        (object["verdict"].as_str(), object["cases"].as_u64()),
        (Some(verdict), Some(cases))
    );
    assert!(object["pitfall"].is_null());
}

#[rstest]
fn the_time_limit_is_on_cpu_time(#[values(LINUX, POSIX)] back_end: BackEnd) {
    let arguments = ["judge", "jump", "--json", "--time-limit", "0.2", "--", &MISFIT, "naps"];
    // It gets to read a board, which it cannot parse, only if it outlives its nap.
    assert_eq!(json(&run(crosscheck(&arguments).envs(back_end)))["verdict"], "runtime-error");
}

#[rstest]
#[case("leaves-a-child", LINUX)]
#[case("leaves-a-daemon", LINUX)]
#[case("leaves-a-session", LINUX)]
#[case("leaves-a-child", POSIX)]
fn a_right_program_leaves_nothing_running(#[case] habit: &str, #[case] back_end: BackEnd) {
    let mark = format!("{habit}-{}-{}", std::process::id(), back_end.is_some());
    let ran = run(judge(&[], &[habit, &mark]).envs(back_end));
    assert!(ran.out.starts_with("Accepted on all 107 cases. At worst it used 0."), "{}", ran.out);
    assert!(
        ran.out.contains(" s of 5 s, and ") && ran.out.contains(" MB of 512 MB.\n"),
        "{}",
        ran.out
    );
    assert_eq!(misfits_marked(&mark), 0);
}

#[rstest]
fn ctrl_c_leaves_nothing_running_and_no_files(#[values(LINUX, POSIX)] back_end: BackEnd) {
    let (mark, scratch) = (
        format!("interrupted-{}-{}", std::process::id(), back_end.is_some()),
        tempfile::tempdir().unwrap(),
    );
    let mut command = judge(&[], &["waits-for-a-spinner", &mark]);
    command.env("TMPDIR", scratch.path()).envs(back_end);
    let mut judge = started(command, &mark);
    send("INT", &judge);
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert_eq!((misfits_marked(&mark), fs::read_dir(scratch.path()).unwrap().count()), (0, 0));
}

/// Starts the judge on a program that waits for its child, and returns once both are running.
fn started(mut judge: Command, mark: &str) -> std::process::Child {
    let mut judge = judge.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while misfits_marked(mark) < 2 {
        assert_eq!(judge.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(5));
    }
    judge
}

fn send(signal: &str, judge: &std::process::Child) {
    run(Command::new("sh").args(["-c", &format!("kill -{signal} {}", judge.id())]));
}

#[rstest]
fn programs_end_when_the_judge_is_killed(#[values(LINUX, POSIX)] back_end: BackEnd) {
    let mark = format!("killed-{}-{}", std::process::id(), back_end.is_some());
    let mut command = judge(&["--time-limit", "50"], &["waits-for-a-sleeper", &mark]);
    command.envs(back_end);
    let mut judge = started(command, &mark);
    judge.kill().and_then(|()| judge.wait()).unwrap();
    let is_gone = |_| {
        thread::sleep(Duration::from_millis(10));
        misfits_marked(&mark) == 0
    };
    assert!((0..2000).any(is_gone));
}

#[test]
fn a_suspended_judge_blames_nobody() {
    let mark = format!("suspended-{}", std::process::id());
    let judge = started(
        judge(&["--samples", "--time-limit", "0.2"], &["waits-for-a-napper", &mark]),
        &mark,
    );
    send("STOP", &judge);
    thread::sleep(Duration::from_millis(2500));
    send("CONT", &judge);
    assert!(judge.wait_with_output().unwrap().status.success());
}

/// The judge on the samples, started by a shell that first does something.
fn after(setup: &str, arguments: &[&str]) -> Command {
    let (inner, mut shell) = (judge(&["--samples"], arguments), Command::new("bash"));
    shell
        .args(["-c", &format!("{setup}; exec \"$@\""), "-"])
        .arg(inner.get_program())
        .args(inner.get_args());
    shell.envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell
}

#[test]
fn under_nohup_a_hang_up_is_ignored() {
    let mark = format!("hung-up-{}", std::process::id());
    let judge = started(after("trap '' HUP", &["waits-for-a-napper", &mark]), &mark);
    send("HUP", &judge);
    assert!(judge.wait_with_output().unwrap().status.success());
}

#[rstest]
#[case::child_signal_ignored("trap '' CHLD", "chatters", 0, "Accepted")]
#[case::low_stack("ulimit -s 8192", "chatters", 0, "Accepted")]
#[case::crash_on_a_low_stack("ulimit -s 8192", "aborts", 2, "the stack is only 8 MB")]
#[case::crash_in_little_space("ulimit -v 8000000", "exits", 2, "`ulimit -v` is set")]
#[case::wait_in_little_space("ulimit -v 8000000", "sleeps", 2, "`ulimit -v` is set")]
#[case::little_address_space("ulimit -v 500000", "chatters", 2, "cannot start a thread")]
#[case::no_room_for_files("trap '' XFSZ; ulimit -f 0", "chatters", 2, "cannot write the input")]
#[case::no_core_handler("true", "shows-core-limit", 0, "core limit: 1\n")]
fn what_the_judge_inherits_is_never_a_verdict(
    #[case] setup: &str,
    #[case] habit: &str,
    #[case] code: i32,
    #[case] phrase: &str,
) {
    run(&mut after(setup, &[habit])).says(code, &[phrase]);
}

#[test]
fn help_that_cannot_be_printed_is_an_error() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    run(crosscheck(&["--help"]).stdout(full)).says(2, &["cannot print"]);
}

#[rstest]
#[case("never-reads")]
#[case("aborts")]
fn a_rejection_shows_the_input_and_saves_it(#[case] habit: &str) {
    let out = run(&mut judge(&[], &[habit])).out.replace(" (core dumped)", "");
    let (report, advice) = out.split_once("Saved as:").unwrap();
    let saved = shlex::split(advice.split(", with").next().unwrap()).unwrap().concat();
    assert_eq!(feed(&["explain", "stairs", &saved], "").code, 0);
    insta::assert_snapshot!(habit, report);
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
