//! One run of a command, held to its limits while it runs.

use std::io::ErrorKind;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use super::error::cannot;
use super::system::{self, Running};
use super::{Error, Verdict};
use crate::Limits;

const OUTPUT_MEBIBYTES: usize = 16;
/// Only this much of the end of standard error is kept.
const STDERR_BYTES: usize = 32 << 10;
/// How often time and memory are looked at.
const TICK: Duration = Duration::from_millis(10);

/// Does `work`, which runs programs, and sees to it that none of them outlives it.
///
/// This changes the whole process for good: Ctrl-C and the like become [`Error::Interrupted`],
/// orphans are adopted, and children get a large stack and leave no core files.
pub fn supervised<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    let supervisor = system::Supervisor::start().map_err(cannot("judge programs"))?;
    let outcome = work();
    supervisor.kill_strays();
    check_interrupt().map(|()| outcome)
}

pub fn check_interrupt() -> Result<(), Error> {
    if system::is_interrupted() { Err(Error::Interrupted) } else { Ok(()) }
}

/// How a run ended. Until its output has been compared, `Accepted` means only that it ended well.
pub struct Run {
    pub verdict: Verdict,
    pub detail: String,
    pub stdout: String,
    pub stderr: String,
    pub used: Limits,
}

impl Run {
    /// Runs the command to its end, or to a limit.
    pub fn of(command: &mut Command, limits: Limits) -> Result<Self, Error> {
        check_interrupt()?;
        let name = command.get_program().display().to_string();
        let mut running = Running::spawn(command).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => Error::Missing(name.clone()),
            _ => cannot(format_args!("run `{name}`"))(cause),
        })?;

        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let mut used = Limits::new(0.0, 0);
        let start = Instant::now();
        let mut looked = start;
        let stalled = loop {
            let ended = running.pump(TICK, [&mut stdout, &mut stderr]);
            stderr.drain(..stderr.len().saturating_sub(STDERR_BYTES));
            if !matches!(ended, Ok(false)) || system::is_interrupted() {
                break ended.map(|_| None);
            }
            if looked.elapsed() >= TICK {
                (used, looked) = (used.max(running.usage()), Instant::now());
            }
            if excess(limits, used, stdout.len()).is_some() {
                break Ok(None);
            }
            if start.elapsed() > wall_guard(limits.time, used.time) {
                break Ok(Some(start.elapsed()));
            }
        };
        let finished = running.finish().and_then(|finished| Ok((finished, stalled?)));
        let ((status, in_all), stalled) =
            finished.map_err(cannot(format_args!("watch `{name}`")))?;
        check_interrupt()?;

        let used = used.max(in_all);
        let (verdict, detail) =
            excess(limits, used, stdout.len()).unwrap_or_else(|| ending(status, stalled));
        stdout.truncate(OUTPUT_MEBIBYTES << 20);
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        Ok(Self { verdict, detail, stdout: text(stdout), stderr: text(stderr), used })
    }

    /// The run, as a wrong answer if there is an objection to the output of one that ended well.
    pub fn compared(self, objection: Option<String>) -> Self {
        match objection {
            Some(detail) if self.verdict == Verdict::Accepted => {
                Self { verdict: Verdict::WrongAnswer, detail, ..self }
            }
            _ => self,
        }
    }

    /// The time limit under which to try this failure on a shorter input, if it is worth trying.
    ///
    /// Time-outs are dear, and one that is only just too slow convinces nobody. So the input must
    /// be half as long, and take twice the time.
    pub fn time_to_repeat(
        &self,
        limit: Duration,
        length: usize,
        shorter: usize,
    ) -> Option<Duration> {
        match self.verdict {
            Verdict::TimeLimit => (shorter <= length / 2).then(|| limit.saturating_mul(2)),
            _ => Some(limit),
        }
    }
}

/// How long a run may last on the clock. This grows with the CPU time used, so a sleeper is soon
/// stopped, but a program that gets a twentieth of a core on a busy machine is not.
fn wall_guard(limit: Duration, used: Duration) -> Duration {
    limit.saturating_mul(2).saturating_add(Duration::from_secs(1) + used * 20)
}

fn excess(limits: Limits, used: Limits, printed: usize) -> Option<(Verdict, String)> {
    if printed > OUTPUT_MEBIBYTES << 20 {
        Some((Verdict::OutputLimit, format!("printed more than {OUTPUT_MEBIBYTES} MiB")))
    } else if used.megabytes > limits.megabytes {
        Some((Verdict::MemoryLimit, format!("used more than {} MB", limits.megabytes)))
    } else if used.time > limits.time {
        Some((
            Verdict::TimeLimit,
            format!("used more than {} s of CPU time", limits.time.as_secs_f64()),
        ))
    } else {
        None
    }
}

fn ending(status: ExitStatus, stalled: Option<Duration>) -> (Verdict, String) {
    match stalled {
        Some(wall) => {
            (Verdict::TimeLimit, format!("still waiting after {:.1} s", wall.as_secs_f64()))
        }
        None if status.success() => (Verdict::Accepted, String::new()),
        None => (Verdict::RuntimeError, status.to_string()),
    }
}
