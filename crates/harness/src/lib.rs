//! The part of crosscheck that knows no problem. It returns data and prints nothing.
//!
//! ```text
//! problem → cases → candidate's answer → compare → shrink → name the pitfall → report
//! ```
//!
//! To **write a problem**, implement [`Problem`] on its input type and export an [`Entry`]. All
//! that this takes is at the root of this crate.
//!
//! To **drive a problem**, hand its entry to [`verify`] or [`judge`].

mod cases;
mod compare;
mod dice;
mod entry;
mod failure;
mod family;
mod input;
mod isolate;
pub mod judge;
mod parallel;
mod picture;
mod pitfall;
mod problem;
mod reader;
mod shrink;
mod snapshot;
mod stored;
mod suite;
mod text;
pub mod verify;
mod watch;
mod workload;

pub use dice::Dice;
pub use entry::{Entry, Part};
pub use failure::{Cause, Failure};
pub use family::Family;
pub use input::Input;
pub use parallel::STACK_BYTES;
pub use picture::{Ink, Picture};
pub use pitfall::{Pitfall, Prediction};
pub use problem::{Check, Limits, Problem, Variant};
pub use reader::{InputError, Mark, Reader};
pub use shrink::shorter;
pub use stored::{File, Stored};
pub use suite::Suite;
pub use text::{read_text, spaced};
