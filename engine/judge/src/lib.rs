//! Judging someone's program: finding an input that breaks it, shrinking it, naming the mistake.
//!
//! This is no sandbox. The program runs with the user's own rights.

#![allow(missing_docs, reason = "only this workspace calls the engine")]

mod attempt;
mod diagnose;
mod fix;
mod folder;
mod hints;
mod inspect;
mod report;
mod search;
mod session;
mod tally;
pub mod verify;

pub use self::folder::{Choices, Contents, Folder, Parts, protocol};
pub use self::inspect::Inspection;
pub use self::report::{
    Effort, Evidence, Fix, Line, Named, Naming, Options, Progress, Rejection, Report, Transcript,
};
pub use self::session::{Failed, Judge, Scope, Searched, Shrunk};
