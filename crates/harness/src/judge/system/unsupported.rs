//! What stands in for `linux.rs` on other systems: a refusal, and types that cannot exist.

use std::io;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use crate::Limits;

fn refusal<T>() -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "judging is supported on Linux only"))
}

pub fn is_interrupted() -> bool {
    false
}

pub fn own_megabytes() -> u64 {
    0
}

pub enum Supervisor {}

impl Supervisor {
    pub fn start() -> io::Result<Self> {
        refusal()
    }

    pub fn kill_strays(self) {
        match self {}
    }
}

pub enum Running {}

impl Running {
    pub fn spawn(_: &mut Command) -> io::Result<Self> {
        refusal()
    }

    pub fn pump(&mut self, _: Duration, _: [&mut Vec<u8>; 2]) -> io::Result<bool> {
        match *self {}
    }

    pub fn usage(&self) -> Limits {
        match *self {}
    }

    pub fn finish(self) -> io::Result<(ExitStatus, Limits)> {
        match self {}
    }
}
