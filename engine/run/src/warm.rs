//! Warm runs: a *server*, which has paid for starting once, runs the program on one input after
//! another. They only filter. Whoever is told of a failure runs it again fresh.
//!
//! The server stands in a folder with `input.txt`, `.stdout` and `.stderr`, which are the program's
//! streams. On its own standard input it gets a length and then the arguments, each ended by a zero
//! byte. It replies with the exit status, or -1 for a signal, and the lengths of the two outputs.
//! All numbers have four bytes, in the machine's order.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter, Read, Seek, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use base::content::Content;
use base::limits::Limits;
use base::parallel::lock;
use tempfile::TempDir;

use crate::call::Call;
use crate::job::Job;
use crate::outcome::{Run, Verdict};
use crate::streams::{Streams, USUAL_OUTPUT};
use crate::system;

pub const IN_C: &str = include_str!("warm/server.c");
pub const IN_JAVA: &str = include_str!("warm/Server.java");
pub const IN_PYTHON: &str = include_str!("warm/server.py");

/// Whether a compiled program can be its own server here.
pub const CAN_FORK: bool = cfg!(all(target_os = "linux", target_env = "gnu"));

/// Beyond these, starting is no longer most of the cost.
const MOST_BYTES: u64 = 256 << 10;
const LONGEST: Duration = Duration::from_millis(400);

pub const DIFFERS: &str = "a warm run and a cold one gave different outputs";

/// The servers of one program that have nothing to do.
#[derive(Debug, Default)]
pub struct Pool {
    idle: Mutex<Vec<Server>>,
    served: AtomicU64,
    /// How often a fresh run ended well where a warm one did not end at all.
    lapses: AtomicU64,
    /// Why all runs are fresh from now on, if they are.
    given_up: OnceLock<&'static str>,
    /// The least time of a fresh run, which has all that the program does before it reads.
    fresh_start: Mutex<Option<Duration>>,
    /// How long the last first run of a server took.
    first_run: Mutex<Option<Duration>>,
}

impl Pool {
    pub fn suits(&self, call: &Call) -> bool {
        let mut inputs = call.stdin.into_iter().chain(call.files.iter().map(|file| file.1));
        inputs.all(|input| input.len() <= MOST_BYTES)
    }

    /// For a program whose start is known to take no longer.
    pub fn starting_in(time: Duration) -> Self {
        Self { first_run: Mutex::new(Some(time)), ..Self::default() }
    }

    pub fn why_given_up(&self) -> Option<&'static str> {
        self.given_up.get().copied()
    }

    pub fn record_fresh(&self, run: &Run) {
        if run.code == Some(0) {
            let least = &mut *lock(&self.fresh_start);
            *least = Some(least.map_or(run.used.time, |least| least.min(run.used.time)));
        }
    }

    /// What a server's first run gets on top, for the start and for what the program does before it reads.
    fn time_to_start(&self) -> Duration {
        let usual = lock(&self.first_run).map_or(LONGEST, |time| LONGEST.min(2 * time));
        usual.max(3 * self.fresh_start())
    }

    pub fn fresh_start(&self) -> Duration {
        lock(&self.fresh_start).unwrap_or_default()
    }

    /// `None` if the run did not come to an exit status within `time`. `start` gives a server's job.
    pub fn run(
        &self,
        call: &Call,
        streams: &Streams,
        time: Duration,
        start: impl FnOnce() -> Option<(Job, TempDir)>,
    ) -> Option<Run> {
        let idle = lock(&self.idle).pop().filter(|server| server.arguments == call.arguments.len());
        let is_first = idle.is_none();
        let to_start = if is_first { self.time_to_start() } else { Duration::ZERO };
        let mut server = idle.or_else(|| {
            let (job, folder) = start()?;
            Server::start(job, folder, call.arguments.len()).ok()
        })?;
        let run = server.run(call, streams, time.min(LONGEST) + to_start).ok()?;
        if is_first && let Some(run) = run.as_ref().filter(|run| run.code == Some(0)) {
            *lock(&self.first_run) = Some(run.used.time);
        }
        lock(&self.idle).push(server);
        run
    }

    /// Whether this warm run is one of the ever fewer that are held against a fresh one.
    pub fn is_due_for_a_check(&self) -> bool {
        let count = self.served.fetch_add(1, Relaxed) + 1;
        count.is_power_of_two() && count.ilog2() % 3 == 1
    }

    /// Learns from a fresh run of what was first tried warm.
    pub fn compare(&self, warm: Option<&Run>, fresh: &Run) {
        match warm {
            Some(warm)
                if (warm.code, warm.stdout.digest()) != (fresh.code, fresh.stdout.digest()) =>
            {
                self.give_up(DIFFERS);
            }
            None if fresh.code.is_some()
                && 10 * self.lapses.fetch_add(1, Relaxed) > 10 + self.served.load(Relaxed) =>
            {
                self.give_up("its warm runs took more than 0.4 s, or ended their whole process");
            }
            _ => {}
        }
    }

    pub fn give_up(&self, why: &'static str) {
        _ = self.given_up.set(why);
        lock(&self.idle).clear();
    }
}

#[derive(Debug)]
struct Server {
    requests: PipeWriter,
    replies: PipeReader,
    /// They stay open, and are written over, since that is far cheaper than making them anew.
    files: HashMap<String, File>,
    arguments: usize,
    /// When the server is to be ended, if nothing changes before.
    deadline: Arc<Mutex<Option<Instant>>>,
    watcher: Option<JoinHandle<()>>,
    folder: TempDir,
}

impl Server {
    fn start(mut job: Job, folder: TempDir, arguments: usize) -> io::Result<Self> {
        let ((stdin, requests), (replies, stdout)) = (system::pipe()?, system::pipe()?);
        let deadline = Arc::new(Mutex::new(None));
        job.outputs.extend([".stdout", ".stderr"].map(|name| folder.path().join(name).into()));
        (job.time, job.is_server) = (Duration::from_secs(1 << 30), true);
        // A server and its copy share their pages, which are counted twice.
        job.megabytes += job.megabytes / 2;
        job.set("CROSSCHECK_WARM", "1");
        let (files, watcher) = Default::default();
        let mut server = Self {
            requests,
            replies,
            files,
            arguments,
            deadline: deadline.clone(),
            watcher,
            folder,
        };
        for name in ["input.txt", ".stdout", ".stderr"] {
            server.file(name)?;
        }
        let is_over = move |_| {
            system::is_interrupted()
                || lock(&deadline).is_some_and(|deadline| Instant::now() >= deadline)
        };
        server.watcher = Some(
            thread::Builder::new()
                .spawn(move || _ = system::run(&job, Some((stdin, stdout)), &is_over))?,
        );
        Ok(server)
    }

    /// The file of this name in its folder, from the start.
    fn file(&mut self, name: &str) -> io::Result<&File> {
        if !self.files.contains_key(name) {
            let file = File::options()
                .read(true)
                .write(true)
                .create_new(true)
                .open(self.folder.path().join(name))?;
            self.files.insert(name.to_owned(), file);
        }
        let mut file = &self.files[name];
        file.rewind().map(|()| file)
    }

    /// An error means that the server is of no more use.
    fn run(&mut self, call: &Call, streams: &Streams, time: Duration) -> io::Result<Option<Run>> {
        for (name, content) in call.all_files(streams) {
            let mut file = self.file(name)?;
            match &content {
                Content::Text(text) => file.write_all(text.as_bytes())?,
                _ => _ = io::copy(&mut content.reader()?, &mut file)?,
            }
            file.set_len(content.len())?;
        }
        let words: Vec<u8> = call
            .arguments
            .iter()
            .flat_map(|word| word.as_encoded_bytes().iter().chain(&[0]))
            .copied()
            .collect();
        let (start, mut reply) = (Instant::now(), [[0; 4]; 3]);
        *lock(&self.deadline) = Some(start + time);
        self.requests.write_all(&[&(words.len() as i32).to_ne_bytes(), &words[..]].concat())?;
        self.replies.read_exact(reply.as_flattened_mut())?;
        *lock(&self.deadline) = None;

        let [code, lengths @ ..] = reply.map(i32::from_ne_bytes);
        let [Some(stdout), Some(stderr)] =
            [self.output(".stdout", lengths[0])?, self.output(".stderr", lengths[1])?]
        else {
            return Ok(None);
        };
        let is_named = streams.output.is_some();
        let file = self.folder.path().join(streams.output.as_deref().unwrap_or(USUAL_OUTPUT));
        let stdout = if (is_named || stdout.is_empty()) && file.exists() {
            let text = read_answer(&file)?;
            fs::remove_file(file)?;
            text
        } else if is_named && !streams.is_lenient {
            String::new()
        } else {
            stdout
        };
        Ok((code >= 0).then(|| Run {
            verdict: if code == 0 { Verdict::Accepted } else { Verdict::RuntimeError },
            detail: String::new(),
            code: Some(code),
            is_stack_overflow: false,
            is_warm: true,
            warm_stdout: None,
            stdout: stdout.into(),
            stderr,
            used: Limits { time: start.elapsed(), megabytes: 0 },
        }))
    }

    /// `None` if it is long, or no text.
    fn output(&mut self, name: &str, length: i32) -> io::Result<Option<String>> {
        if length as u64 > 4 * MOST_BYTES {
            return Ok(None);
        }
        let mut bytes = vec![0; length as usize];
        if length > 0 {
            self.file(name)?.read_exact(&mut bytes)?;
        }
        Ok(String::from_utf8(bytes).ok().map(with_plain_newlines))
    }
}

fn read_answer(file: &Path) -> io::Result<String> {
    if fs::metadata(file)?.len() > 4 * MOST_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    fs::read_to_string(file).map(with_plain_newlines)
}

fn with_plain_newlines(text: String) -> String {
    if cfg!(windows) { text.replace("\r\n", "\n") } else { text }
}

impl Drop for Server {
    fn drop(&mut self) {
        *lock(&self.deadline) = Some(Instant::now());
        self.watcher.take().map(JoinHandle::join);
        self.files.clear();
    }
}
