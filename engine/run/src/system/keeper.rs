//! The keeper's side: it takes one job after another, and holds each to its limits.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{self, ChildStderr, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{ioctl_fionread, retry_on_intr};
use rustix::process::{Pid, Resource, Rlimit, Signal, getpid, getrlimit, setrlimit};

use super::processes::{Descendants, largest_stack};
use crate::job::{Ending, Job, STACK_MEGABYTES};

/// Set in a process that is to be a keeper.
pub const VARIABLE: &str = "CROSSCHECK_KEEPER";

/// How often time, memory and output are looked at.
const TICK: Duration = Duration::from_millis(10);
/// This much is kept of the start of standard error, and as much of its end.
const STDERR_BYTES: usize = 32 << 10;

/// A keeper is the judge's own executable, started again. A library has no say in `main`, so the
/// loader is asked to call this before it.
#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = {
    extern "C" fn keep_if_asked() {
        if std::env::var_os(VARIABLE).is_some() {
            process::exit(i32::from(keep().is_err()));
        }
    }
    keep_if_asked
};

fn keep() -> io::Result<()> {
    let line = UnixStream::from(io::stderr().as_fd().try_clone_to_owned()?);
    let (child_ended, ring) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, ring)?;
    // SAFETY: all zeros are the empty set of signals, and the old set is not asked for.
    unsafe { libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut()) };
    // Where orphans cannot be adopted, the process group still catches most of them.
    _ = rustix::process::set_child_subreaper(Some(getpid()));

    // A core limit of 0 still feeds a crash to the system's handler, and one of 1 does not.
    for (resource, wanted) in [(Resource::Stack, STACK_MEGABYTES << 20), (Resource::Core, 1)] {
        let maximum = getrlimit(resource).maximum;
        let current = Some(maximum.map_or(wanted, |most| most.min(wanted)));
        setrlimit(resource, Rlimit { current, maximum })?;
    }

    for (resource, _) in super::INHERITED {
        let maximum = getrlimit(resource).maximum;
        setrlimit(resource, Rlimit { current: maximum, maximum })?;
    }
    for request in BufReader::new(&line).lines() {
        let job = serde_json::from_str(&request?)?;
        let reply = carry_out(&job, &line, &child_ended)
            .map_err(|error| error.raw_os_error().unwrap_or(libc::EINVAL));
        (&line).write_all(&[serde_json::to_vec(&reply)?, vec![b'\n']].concat())?;
    }
    Ok(())
}

fn carry_out(job: &Job, line: &UnixStream, child_ended: &UnixStream) -> io::Result<Ending> {
    let child = command(job)?.spawn();
    if job.is_piped {
        // The other side must see the pipes close when the program ends.
        let nothing = File::open("/dev/null")?;
        rustix::stdio::dup2_stdin(&nothing).and_then(|()| rustix::stdio::dup2_stdout(&nothing))?;
    }
    let mut child = child?;
    let mut family = Descendants::of(Pid::from_child(&child));
    let mut stderr = Stderr { pipe: child.stderr.take(), kept: Vec::new() };
    let mut ending = Ending::default();

    let watched = watch(job, [line, child_ended], &mut family, &mut stderr, &mut ending);
    let (status, used) = family.kill();
    watched.and_then(|()| stderr.take())?;
    Ok(Ending {
        code: status.code(),
        status: status.to_string(),
        time: ending.time.max(used.time),
        megabytes: ending.megabytes.max(used.megabytes),
        output_bytes: output_bytes(job),
        stderr: String::from_utf8_lossy(&stderr.kept).into_owned(),
        ..ending
    })
}

fn command(job: &Job) -> io::Result<Command> {
    let mut command = Command::new(job.words.first().cloned().unwrap_or_default());
    command.args(job.words.iter().skip(1)).process_group(0);
    command.env_clear().envs(job.variables.iter().cloned());
    if let Some(folder) = &job.folder {
        command.current_dir(folder);
    }
    // Real judges give files too: Node drops what it has not yet pushed into a pipe when it exits.
    if !job.is_piped {
        command.stdin(File::open(job.stdin.as_deref().unwrap_or("/dev/null".as_ref()))?);
        command.stdout(File::options().write(true).open(&job.outputs[0])?);
    }
    command.stderr(Stdio::piped());
    let die_with_keeper = || {
        _ = rustix::process::set_parent_process_death_signal(Some(Signal::KILL));
        Ok(())
    };
    // SAFETY: the closure makes one system call, and touches no memory.
    unsafe { command.pre_exec(die_with_keeper) };
    Ok(command)
}

/// Returns when the program has ended or passed a limit, or the judge has hung up.
fn watch(
    job: &Job,
    [line, mut child_ended]: [&UnixStream; 2],
    family: &mut Descendants,
    stderr: &mut Stderr,
    ending: &mut Ending,
) -> io::Result<()> {
    let tick = if job.is_server { 5 * TICK } else { TICK };
    let timeout = tick.try_into().map_err(io::Error::other)?;
    let (mut looked, mut wall) = (Instant::now(), Duration::ZERO);
    let room = job.megabytes.min(STACK_MEGABYTES);
    let mut next_look_at_stack = room * 3 / 4;
    loop {
        let watched = [line.as_fd(), child_ended.as_fd()];
        let watched = watched.into_iter().chain(stderr.pipe.as_ref().map(AsFd::as_fd));
        let mut watched: Vec<_> =
            watched.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
        retry_on_intr(|| poll(&mut watched, Some(&timeout)))?;
        let events: Vec<_> = watched.iter().map(PollFd::revents).collect();

        if !events[1].is_empty() {
            _ = child_ended.read(&mut [0; 64])?;
        }
        if !events[0].is_empty() || family.has_leader_ended() {
            return Ok(());
        }
        stderr.take()?;
        stderr.pipe.take_if(|_| events[2].contains(PollFlags::HUP));
        if looked.elapsed() < tick {
            continue;
        }

        // A long gap means that we were suspended too, and is not the program's waiting.
        wall += looked.elapsed().min(TICK * 5);
        looked = Instant::now();
        let (used, members) = family.usage();
        ending.time = ending.time.max(used.time);
        ending.megabytes = ending.megabytes.max(used.megabytes);
        if used.megabytes > next_look_at_stack {
            next_look_at_stack = used.megabytes + room / 8;
            ending.is_stack_full |=
                members.into_iter().any(|pid| largest_stack(pid) > room * 5 / 8);
        }
        ending.stalled = (wall > patience(job.time, ending.time)).then_some(wall);
        if ending.stalled.is_some()
            || ending.time > job.time
            || ending.megabytes > job.megabytes
            || output_bytes(job) > job.output_bytes
        {
            return Ok(());
        }
    }
}

/// How long a run may last on the clock. This grows with the CPU time used, so a sleeper is soon
/// stopped, but a program that gets a twentieth of a core on a busy machine is not.
fn patience(limit: Duration, used: Duration) -> Duration {
    limit.saturating_mul(2).saturating_add(Duration::from_secs(1) + used * 20)
}

fn output_bytes(job: &Job) -> u64 {
    job.outputs.iter().flat_map(fs::metadata).map(|file| file.len()).max().unwrap_or(0)
}

struct Stderr {
    pipe: Option<ChildStderr>,
    kept: Vec<u8>,
}

impl Stderr {
    /// Takes what has been written so far, and never waits for more.
    fn take(&mut self) -> io::Result<()> {
        if let Some(pipe) = &mut self.pipe {
            let waiting = ioctl_fionread(&*pipe)?;
            pipe.take(waiting).read_to_end(&mut self.kept)?;
        }
        if self.kept.len() > 2 * STDERR_BYTES {
            self.kept.splice(STDERR_BYTES..self.kept.len() - STDERR_BYTES, *b"\n...\n");
        }
        Ok(())
    }
}
