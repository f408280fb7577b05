//! What `judge` and `stress` share: their flags, building the program, and the two forms of the report.

mod diff;
mod flags;
mod flow;
mod json;
mod memory;
mod page;
mod repair;
mod slowness;
mod task;
mod text;
mod view;
mod watch;

pub use self::flags::{Candidate, Flags, USUAL_CASES, seconds};
pub use self::flow::run;
pub use self::task::Task;
pub use self::watch::watch;
