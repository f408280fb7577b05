//! What is asked of the system for one run, and what it tells afterwards.

use std::ffi::{OsStr, OsString};
use std::io::{PipeReader, PipeWriter};
use std::time::{Duration, SystemTime};

use base::limits::Limits;
use serde::{Deserialize, Serialize};

use crate::environment::Variables;

/// The stack of a judged program. In practice, the memory limit ends a recursion first.
pub const STACK_MEGABYTES: u64 = 512;

/// How Windows ends a program that needs a library which is not there.
pub const MISSING_LIBRARY: &str = "a DLL is missing";

/// A command with its surroundings and its limits.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Job {
    pub words: Vec<OsString>,
    /// The folder to run in, if not ours.
    pub folder: Option<OsString>,
    /// The whole environment. Of two with one name, the later counts.
    pub variables: Variables,
    pub stdin: Option<OsString>,
    /// Standard output, and any other file that counts as output.
    pub outputs: Vec<OsString>,
    pub time: Duration,
    pub megabytes: u64,
    pub output_bytes: u64,
    /// Whether it may wait for as long as it likes. It is then looked at less often.
    pub is_server: bool,
    /// Whether its streams are pipes that come with it, in place of files.
    pub is_piped: bool,
    /// Whether megabytes of its standard error are wanted.
    pub is_talkative: bool,
    /// Whether it may write only in its folder, and start no program and no connection.
    pub is_confined: bool,
}

/// The ends of two pipes, for a job's standard input and output.
pub type Pipes = (PipeReader, PipeWriter);

impl Job {
    pub fn new(words: impl IntoIterator<Item = impl AsRef<OsStr>>, limits: Limits) -> Self {
        let words = words.into_iter().map(|word| word.as_ref().to_owned()).collect();
        let Limits { time, megabytes } = limits;
        Self { words, time, megabytes, output_bytes: 16 << 20, ..Self::default() }
    }

    /// Puts options between the first word and the rest.
    pub fn add_options(&mut self, options: &str) {
        self.words.splice(1..1, options.split_whitespace().map(OsString::from));
    }

    /// Puts these words before the last so many.
    pub fn insert_before_last(&mut self, count: usize, words: Vec<OsString>) {
        let place = self.words.len() - count;
        self.words.splice(place..place, words);
    }

    pub fn set(&mut self, variable: &str, value: impl AsRef<OsStr>) {
        self.variables.push((variable.into(), value.as_ref().to_owned()));
    }
}

/// How a job with pipes is doing. It is told several times a second.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pulse {
    /// A moment before the state was looked at.
    pub at: SystemTime,
    pub state: State,
    pub time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum State {
    Running,
    /// It waits for something to come through a pipe.
    Reading,
    /// It waits for something else.
    Asleep,
    Unknown,
}

/// Hears any new pulse, and says whether the job should be stopped.
pub type Watcher<'a> = &'a dyn Fn(Option<Pulse>) -> bool;

/// How a job ended, and the most that it and all its children used.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Ending {
    /// The exit status, unless a signal ended it.
    pub code: Option<i32>,
    /// The status or the signal, in words.
    pub status: String,
    pub time: Duration,
    pub megabytes: u64,
    pub output_bytes: u64,
    /// How long it had been going, if it was stopped for doing nothing.
    pub stalled: Option<Duration>,
    /// Whether most of its memory, or all that a stack may have, went to a stack.
    pub is_stack_full: bool,
    /// Standard error, less the middle if it is long.
    pub stderr: String,
}
