//! All that is known of a language. No field has a default, so the compiler names what a new one lacks.

use base::error::Error;
use base::limits::Limits;

use super::portable::Commands;
use super::source::{Built, Source, Syntax};
use crate::drivers::Driver;
use crate::job::Job;
use crate::sampling::Sampling;

#[derive(Debug)]
pub struct Language {
    pub name: &'static str,
    /// The command that builds it here, and what to install if there is none.
    pub tool: fn() -> String,
    pub to_install: &'static str,
    pub extensions: &'static [&'static str],
    /// Its code in the ICPC's package format.
    pub code: &'static str,
    pub syntax: Syntax,
    pub allowance: Allowance,
    /// What a program says on standard error when it dies for want of memory, or of stack.
    pub out_of_memory: Option<&'static str>,
    pub out_of_stack: Option<&'static str>,
    /// What it says when it dies in any way, if its exit status is then one that a checker refuses with.
    pub last_words: &'static [&'static str],
    pub checks: Checks,
    pub sampling: Sampling,
    /// What calls a source that has no main program.
    pub driver: Option<Driver>,
    /// The calls by which it reads and prints slowly, and what to use in their place.
    pub slow_streams: &'static [(&'static str, &'static str)],
    /// Whether its stack can be enlarged only on Linux.
    pub has_fixed_stack: bool,
    /// How a program sends on what it has printed.
    pub flush: &'static str,
    /// A program that does nothing. A compiler that refuses it is at fault itself.
    pub empty_program: &'static str,
    pub build: fn(&Source) -> Result<Built, Error>,
    /// Gives a run its options and variables. The number is the megabytes that its heap may have.
    pub tune: fn(&mut Job, u64),
    /// How a package builds and runs it, if it can.
    pub commands: Option<Commands>,
}

/// How an overflow, or an access out of bounds, can be brought to light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checks {
    /// Both pass in silence, but a build with checks finds them.
    BoundsAndOverflow,
    /// Bounds are always checked, and such a build finds an overflow.
    Overflow,
    /// Bounds are always checked, and an overflow cannot be found.
    Lacking,
    /// Bounds are always checked, and integers have no limit.
    NotNeeded,
}

/// How many times the problem's time and memory a language gets.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub time: u32,
    memory: u64,
    /// Room to start in, however low the problem's limits are.
    least: Limits,
}

impl Allowance {
    pub const COMPILED: Self = Self { time: 1, memory: 1, least: Limits::new(0.0, 8) };
    pub const MANAGED: Self = Self { time: 3, memory: 2, least: Limits::new(1.0, 96) };
    pub const INTERPRETED: Self = Self { time: 5, memory: 2, least: Limits::new(1.0, 96) };

    /// The limits, with no less memory than the runtime needs.
    pub fn with_room_to_start(self, limits: Limits) -> Limits {
        Limits { megabytes: limits.megabytes.max(self.least.megabytes), ..limits }
    }

    pub fn raise(self, limits: Limits) -> Limits {
        Limits {
            time: limits.time.saturating_mul(self.time).max(self.least.time),
            megabytes: limits.megabytes.saturating_mul(self.memory).max(self.least.megabytes),
        }
    }
}
