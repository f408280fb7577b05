//! Timing commands against each other.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUNDS: usize = 5;

/// Times the two in turn, after one run of the first to fill the cache, and prints the medians.
pub fn compare(name: &str, work: impl Fn() -> f64, other_name: &str, other: impl Fn() -> f64) {
    work();
    let (own, others): (Vec<_>, Vec<_>) = (0..ROUNDS).map(|_| (work(), other())).unzip();
    let (own, other) = (median(own), median(others));
    println!("{name:<36} {own:>7.3} s = {:>6.2} × {other_name} ({other:.3} s)", own / other);
}

pub fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    (seconds[seconds.len() / 2] + seconds[(seconds.len() - 1) / 2]) / 2.0
}

/// The seconds that a command takes. It may reject a program, but must not fail.
pub fn whole(command: &mut Command) -> f64 {
    let start = Instant::now();
    let status =
        command.stdout(Stdio::null()).stderr(Stdio::null()).status().expect("it can be run");
    assert!(matches!(status.code(), Some(0 | 1)), "{command:?}: {status}");
    start.elapsed().as_secs_f64()
}

/// The CPU seconds that a command and all its children take, as the shell's `times` tells them.
pub fn cpu(command: &mut Command) -> f64 {
    let mut shell = Command::new("bash");
    shell
        .args(["-c", r#""$@" > /dev/null; times"#, "-"])
        .arg(command.get_program())
        .args(command.get_args());
    let printed =
        String::from_utf8(shell.output().expect("it can be run").stdout).expect("it prints text");
    let seconds = |time: &str| {
        let (minutes, seconds) = time.trim_end_matches('s').split_once('m')?;
        Some(60.0 * minutes.parse::<f64>().ok()? + seconds.replace(',', ".").parse::<f64>().ok()?)
    };
    printed.split_whitespace().skip(2).filter_map(seconds).sum()
}

/// The seconds until a command ends its first line, which must start as given.
pub fn until_line(command: &mut Command, wanted: &str) -> f64 {
    let (start, mut line) = (Instant::now(), String::new());
    let mut child = command.stdout(Stdio::piped()).spawn().expect("it can be run");
    BufReader::new(child.stdout.take().expect("it is piped"))
        .read_line(&mut line)
        .expect("it prints text");
    let seconds = start.elapsed().as_secs_f64();
    assert!(child.wait().is_ok() && line.starts_with(wanted), "{command:?}: {line}");
    seconds
}
