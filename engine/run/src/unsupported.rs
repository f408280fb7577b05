//! What stands in for `system.rs` where there is no Linux: a refusal.

use std::io;
use std::path::Path;

use super::job::{Ending, Job};

fn refusal<T>() -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "judging is supported on Linux only"))
}

pub fn is_interrupted() -> bool {
    false
}

pub fn catch_interrupts() -> io::Result<()> {
    refusal()
}

pub fn keep_exit_statuses() {}

pub fn tight_limit(_: bool) -> Option<String> {
    None
}

pub fn is_nearly_full(_: &Path) -> bool {
    false
}

pub fn run(
    _: &Job,
    _: Option<super::job::Pipes>,
    _: impl Fn() -> bool,
) -> io::Result<Option<Ending>> {
    refusal()
}

pub fn dismiss_keepers() {}
