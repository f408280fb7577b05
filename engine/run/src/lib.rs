//! Building someone's program, and running it under limits. Nothing here knows a problem.

#![allow(missing_docs, reason = "only this workspace calls the engine")]

pub mod cache;
mod call;
pub mod dialogue;
mod drivers;
mod environment;
mod finding;
mod function;
mod job;
mod languages;
mod outcome;
mod program;
mod runner;
mod sampling;
mod streams;
pub mod system;
pub mod tokens;
mod toolchain;
mod warm;

pub use self::call::Call;
pub use self::finding::{Finding, blamed_line};
pub use self::function::{Answer, Calls, Function, Method, Node, Parameter};
pub use self::languages::language::{Checks, Language};
pub use self::languages::portable::Portable;
pub use self::languages::source::Syntax;
pub use self::outcome::{Run, Verdict, check_interrupt, supervised};
pub use self::program::{BuildOptions, Program};
pub use self::runner::Runner;
pub use self::streams::Streams;
pub use self::toolchain::Toolchain;
