//! Building someone's program, and running it under limits. Nothing here knows a problem.

#![allow(missing_docs, reason = "only this workspace calls the engine")]

pub mod cache;
pub mod dialogue;
mod environment;
mod finding;
mod job;
mod languages;
mod outcome;
mod program;
mod streams;
pub mod system;
pub mod tokens;
mod warm;

pub use self::finding::Finding;
pub use self::languages::Syntax;
pub use self::languages::portable::Portable;
pub use self::outcome::{Run, Verdict, check_interrupt, supervised};
pub use self::program::{BuildOptions, Call, Program};
pub use self::streams::Streams;
