//! A tree as a process group, which is all that macOS offers. A process that leaves the group is
//! followed for as long as its parent lives.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

#[cfg(target_os = "linux")]
use super::linux::{RUSAGE_UNIT, group_and_descendants};
#[cfg(target_os = "macos")]
use super::macos::{RUSAGE_UNIT, group_and_descendants};
use crate::job::Ending;
use crate::system::meter::Tree;
use base::limits::Limits;

/// What a process has used so far.
pub struct Sample {
    pub pid: Pid,
    pub time: Duration,
    pub bytes: u64,
}

pub fn total<'a>(samples: impl Iterator<Item = &'a Sample>) -> Limits {
    let (time, bytes) = samples.fold((Duration::ZERO, 0), |(time, bytes), sample| {
        (time + sample.time, bytes + sample.bytes)
    });
    Limits { time, megabytes: bytes.div_ceil(1 << 20) }
}

/// Waits for a child, or for any with -1. Returns its number, with how it ended and what it used.
/// The number is 0 if none has ended yet, and -1 if there is none.
pub fn reap(child: i32, options: i32) -> (i32, ExitStatus, Limits) {
    // SAFETY: `rusage` is plain integers, for which all zeros are valid.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to live values of the right types.
    let pid = unsafe { libc::wait4(child, &mut status, options, &mut usage) };
    let span = |span: libc::timeval| Duration::new(span.tv_sec as u64, span.tv_usec as u32 * 1000);
    let used = Limits {
        time: span(usage.ru_utime) + span(usage.ru_stime),
        megabytes: (usage.ru_maxrss as u64 * RUSAGE_UNIT).div_ceil(1 << 20),
    };
    (pid, ExitStatus::from_raw(status), used)
}

pub fn ending(status: ExitStatus, Limits { time, megabytes }: Limits) -> Ending {
    Ending { code: status.code(), status: status.to_string(), time, megabytes, ..Ending::default() }
}

pub struct Group(Pid);

impl Group {
    pub fn of(leader: Pid) -> Self {
        Self(leader)
    }
}

impl Tree for Group {
    /// The leader is not reaped yet, so that its number stays that of our group.
    fn has_leader_ended(&mut self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        matches!(waitid(WaitId::Pid(self.0), options), Ok(Some(status)) if status.exited() || status.killed() || status.dumped())
    }

    fn usage(&mut self) -> Limits {
        total(group_and_descendants(self.0).iter())
    }

    fn kill(&mut self) -> Ending {
        // Stopped parents cannot reap their children, whose numbers therefore stay theirs.
        _ = kill_process_group(self.0, Signal::STOP);
        group_and_descendants(self.0)
            .iter()
            .rev()
            .for_each(|member| _ = kill_process(member.pid, Signal::KILL));
        _ = kill_process_group(self.0, Signal::KILL);
        _ = kill_process(self.0, Signal::KILL);
        let (_, status, used) = reap(self.0.as_raw_pid(), 0);
        ending(status, used)
    }
}
