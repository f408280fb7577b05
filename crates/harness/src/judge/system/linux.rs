//! All that judging needs from the operating system, on Linux 5.3 or later.
#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{ioctl_fionread, retry_on_intr};
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{self, Pid, PidfdFlags, Resource, Rlimit, Signal, WaitOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::Limits;
use crate::judge::languages::STACK_MEGABYTES;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// The peak memory of this process.
pub fn own_megabytes() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    kilobytes.and_then(|number| number.parse::<u64>().ok()).unwrap_or(0).div_ceil(1024)
}

pub struct Supervisor {
    /// Children that a shell left to this process, and that are none of our business.
    inherited: Vec<Pid>,
}

impl Supervisor {
    pub fn start() -> io::Result<Self> {
        for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
            signal_hook::flag::register(signal, INTERRUPTED.clone())?;
        }
        // Children inherit these. Setting them in each child would force a slow `fork`.
        for (resource, wanted) in [(Resource::Stack, STACK_MEGABYTES << 20), (Resource::Core, 0)] {
            let maximum = process::getrlimit(resource).maximum;
            let current = Some(maximum.map_or(wanted, |most| most.min(wanted)));
            process::setrlimit(resource, Rlimit { current, maximum })?;
        }
        process::set_child_subreaper(Some(process::getpid()))?;
        Ok(Self { inherited: children().collect() })
    }

    /// Kills the processes that left their group. Their own children then come to us in turn.
    pub fn kill_strays(mut self) {
        while let Some(stray) = children().find(|child| !self.inherited.contains(child)) {
            match process::kill_process(stray, Signal::KILL) {
                Ok(()) => _ = process::waitpid(Some(stray), WaitOptions::empty()),
                Err(_) => self.inherited.push(stray),
            }
        }
    }
}

/// A program in a process group of its own.
pub struct Running {
    group: Pid,
    exit: OwnedFd,
    pipes: [Option<File>; 2],
}

impl Running {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut child =
            command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let group = Pid::from_child(&child);
        let exit =
            process::pidfd_open(group, PidfdFlags::empty()).inspect_err(|_| _ = child.kill())?;
        let pipes = [child.stdout.map(OwnedFd::from), child.stderr.map(OwnedFd::from)];
        Ok(Self { group, exit, pipes: pipes.map(|pipe| pipe.map(File::from)) })
    }

    /// Waits for output or the end, takes what has been printed, and says whether it has ended.
    /// It never waits for the end of a pipe, which a grandchild may hold open.
    pub fn pump(&mut self, timeout: Duration, outputs: [&mut Vec<u8>; 2]) -> io::Result<bool> {
        let timeout = timeout.try_into().map_err(io::Error::other)?;
        let watched =
            [self.exit.as_fd()].into_iter().chain(self.pipes.iter().flatten().map(File::as_fd));
        let mut watched: Vec<_> =
            watched.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
        retry_on_intr(|| poll(&mut watched, Some(&timeout)))?;
        let events: Vec<_> = watched.iter().map(PollFd::revents).collect();

        let open = self.pipes.iter_mut().zip(outputs).filter(|(pipe, _)| pipe.is_some());
        for ((pipe, output), events) in open.zip(&events[1..]) {
            if let Some(file) = pipe {
                file.take(ioctl_fionread(&*file)?).read_to_end(output)?;
            }
            pipe.take_if(|_| events.contains(PollFlags::HUP));
        }
        Ok(!events[0].is_empty())
    }

    /// What the whole group has used of the CPU, and now uses of memory.
    pub fn usage(&self) -> Limits {
        // SAFETY: `getpgid` takes no pointer, and any number is a valid argument.
        let group_of = |pid: Pid| unsafe { libc::getpgid(pid.as_raw_pid()) };
        let members = || processes().filter(|&pid| group_of(pid) == self.group.as_raw_pid());
        let (ticks, pages) = members()
            .filter_map(status)
            .fold((0, 0), |(ticks, pages), member| (ticks + member.ticks, pages + member.pages));
        let time = Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
        Limits { time, megabytes: (pages * page_size() as u64).div_ceil(1 << 20) }
    }

    /// Kills the group. Returns how its leader ended, and what its members are known to have used.
    pub fn finish(self) -> io::Result<(ExitStatus, Limits)> {
        // Until the leader is reaped, nobody else can be given its number.
        _ = process::kill_process_group(self.group, Signal::KILL);
        _ = process::kill_process(self.group, Signal::KILL);
        let (status, mut used) = reap(self.group.as_raw_pid())?;
        while let Ok((_, orphan)) = reap(-self.group.as_raw_pid()) {
            used = used.max(orphan);
        }
        // A child's peak starts at its parent's, so one that is not clearly higher says nothing.
        if used.megabytes <= own_megabytes() + 2 {
            used.megabytes = 0;
        }
        Ok((status, used))
    }
}

/// Waits for a child, or for any child in a group if the number is negative.
fn reap(pid: i32) -> io::Result<(ExitStatus, Limits)> {
    // SAFETY: `rusage` is plain integers, for which all zeros are valid.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to live values of the right types.
    if unsafe { libc::wait4(pid, &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    let span = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let time = span(usage.ru_utime) + span(usage.ru_stime);
    Ok((
        ExitStatus::from_raw(status),
        Limits { time, megabytes: (usage.ru_maxrss as u64).div_ceil(1024) },
    ))
}

struct Status {
    parent: u64,
    /// CPU time, with that of the children that it has waited for.
    ticks: u64,
    pages: u64,
}

fn status(pid: Pid) -> Option<Status> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let after_name = str::from_utf8(line.rsplit(|&byte| byte == b')').next()?).ok()?;
    // Numbered as in proc_pid_stat(5).
    let field = |number: usize| after_name.split_whitespace().nth(number - 3)?.parse::<u64>().ok();
    Some(Status {
        parent: field(4)?,
        ticks: (14..=17).map(field).sum::<Option<_>>()?,
        pages: field(24)?,
    })
}

fn processes() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

fn children() -> impl Iterator<Item = Pid> {
    processes().filter(|&pid| {
        status(pid).is_some_and(|status| status.parent == u64::from(std::process::id()))
    })
}
