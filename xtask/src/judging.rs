//! What `judge` and `stress` share: their flags, the order of the work, and the report.

mod diff;
mod flags;
mod flow;
mod json;
mod memory;
mod repair;
mod task;
pub mod text;

pub use self::flags::{Candidate, Flags, USUAL_CASES, words};
pub use self::flow::run;
pub use self::task::Task;
