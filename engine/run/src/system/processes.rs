//! Measuring and ending everything that a keeper has started.

use std::collections::HashSet;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, Signal, getpid, kill_process, kill_process_group};

use crate::job::STACK_MEGABYTES;
use base::limits::Limits;

/// A program, and all processes that come from it. A keeper has no others below it.
pub struct Descendants {
    leader: Pid,
    leaders_status: Option<ExitStatus>,
    /// What the processes that have been waited for used.
    ended: Limits,
    /// Processes that are known to be none of ours, and need no second look.
    strangers: HashSet<Pid>,
}

impl Descendants {
    pub fn of(leader: Pid) -> Self {
        Self { leader, leaders_status: None, ended: Limits::new(0.0, 0), strangers: HashSet::new() }
    }

    pub fn has_leader_ended(&mut self) -> bool {
        while self.reap(libc::WNOHANG) > 0 {}
        self.leaders_status.is_some()
    }

    /// The CPU time used so far and the memory in use now, with the processes that use it.
    pub fn usage(&mut self) -> (Limits, Vec<Pid>) {
        let living = self.living();
        let sum = |part: fn(&Status) -> u64| living.iter().map(part).sum::<u64>();
        let time = Duration::from_millis(sum(|it| it.ticks) * 1000 / clock_ticks_per_second());
        let megabytes = (sum(|it| it.pages) * page_size() as u64).div_ceil(1 << 20);
        let members = living.iter().map(|status| status.pid).collect();
        (Limits { time: time + self.ended.time, megabytes }, members)
    }

    /// Kills them all. Returns how the leader ended, and what all are known to have used.
    pub fn kill(mut self) -> (ExitStatus, Limits) {
        while let reaped @ 0.. = self.reap(libc::WNOHANG) {
            if reaped > 0 {
                continue;
            }
            if self.leaders_status.is_none() {
                _ = kill_process_group(self.leader, Signal::KILL);
            }
            // Only a child's number is sure not to be reused. Its own children come to us in turn.
            self.strangers.clear();
            let children = self.living().into_iter().filter(|it| it.parent == Some(getpid()));
            if children.filter(|child| kill_process(child.pid, Signal::KILL).is_ok()).count() == 0 {
                break;
            }
            self.reap(0);
        }
        (self.leaders_status.unwrap_or(ExitStatus::from_raw(libc::SIGKILL)), self.ended)
    }

    /// Waits for any child. Returns its number, 0 if none has ended yet, or -1 if there is none.
    fn reap(&mut self, options: i32) -> i32 {
        // SAFETY: `rusage` is plain integers, for which all zeros are valid.
        let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
        // SAFETY: both pointers are to live values of the right types.
        let pid = unsafe { libc::wait4(-1, &mut status, options, &mut usage) };
        let span = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
        self.ended.time += span(usage.ru_utime) + span(usage.ru_stime);
        self.ended.megabytes = self.ended.megabytes.max((usage.ru_maxrss as u64).div_ceil(1024));
        if pid == self.leader.as_raw_pid() {
            self.leaders_status = Some(ExitStatus::from_raw(status));
        }
        pid
    }

    fn living(&mut self) -> Vec<Status> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let all = entries.filter_map(|it| Pid::from_raw(it.file_name().to_str()?.parse().ok()?));
        let mut others: Vec<_> =
            all.filter(|pid| !self.strangers.contains(pid)).filter_map(Status::of).collect();
        let mut ours: Vec<Status> = Vec::new();
        let mut parents = vec![getpid()];
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |other| other.parent == Some(parent)) {
                parents.push(child.pid);
                ours.push(child);
            }
        }
        self.strangers.extend(others.iter().map(|other| other.pid));
        ours
    }
}

struct Status {
    pid: Pid,
    parent: Option<Pid>,
    /// CPU time, with that of the children that it has waited for.
    ticks: u64,
    pages: u64,
}

impl Status {
    fn of(pid: Pid) -> Option<Self> {
        let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let after_name = str::from_utf8(line.rsplit(|&byte| byte == b')').next()?).ok()?;
        // Numbered as in proc_pid_stat(5).
        let field = |at: usize| after_name.split_whitespace().nth(at - 3)?.parse::<u64>().ok();
        Some(Self {
            pid,
            parent: Pid::from_raw(field(4)? as i32),
            ticks: (14..=17).map(field).sum::<Option<_>>()?,
            pages: field(24)?,
        })
    }
}

/// The megabytes in use of the process's fullest stack. A thread's stack has no label, but it has
/// the size that we ask for, and a small guard below it.
pub fn largest_stack(pid: Pid) -> u64 {
    let maps = fs::read_to_string(format!("/proc/{pid}/smaps")).unwrap_or_default();
    let (mut largest, mut is_labelled, mut sizes) = (0, false, [0, 0]);
    for line in maps.lines() {
        let mut words = line.split_whitespace();
        match (words.next(), words.next().and_then(|number| number.parse::<u64>().ok())) {
            (Some("Size:"), Some(kilobytes)) => sizes = [sizes[1], kilobytes >> 10],
            (Some("Rss:"), Some(kilobytes)) if is_labelled || sizes == [0, STACK_MEGABYTES - 1] => {
                largest = largest.max(kilobytes >> 10);
            }
            (Some(first), _) if first.contains('-') => is_labelled = line.ends_with("[stack]"),
            _ => {}
        }
    }
    largest
}
