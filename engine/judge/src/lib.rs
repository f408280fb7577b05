//! Judging someone's program: finding an input that breaks it, shrinking it, naming the mistake.
//!
//! Start at [`judge()`]. This is no sandbox: the program runs with the user's own rights.

#![allow(missing_docs, reason = "only this workspace calls the engine")]

mod attempt;
mod budget;
mod constant;
mod diagnose;
mod fix;
mod folder;
mod formats;
mod hints;
mod judge;
mod limits;
mod model;
mod of_crate;
mod parts;
mod phases;
mod report;
mod request;
mod session;
mod sites;
mod tally;
#[cfg(test)]
mod tests;
pub mod verify;

pub use self::attempt::Attempt;
pub use self::folder::Folder;
pub use self::formats::beside::only_source;
pub use self::formats::contents::{Choices, Contents, Parts};
pub use self::formats::scripts;
pub use self::formats::statement::draft;
pub use self::judge::{Event, judge};
pub use self::model::{Problem, RefereeKind};
pub use self::report::{
    Cause, Evidence, Extent, Fix, Growth, Inspection, Line, Named, Naming, Rejection, Report,
    Slowness, Transcript,
};
pub use self::request::{Effort, Options, Progress, Request, Scope};
