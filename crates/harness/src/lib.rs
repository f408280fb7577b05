//! The part of crosscheck that knows no problem. It returns data and prints nothing.
//!
//! ```text
//! problem → cases → candidate's answer → compare → shrink → name the pitfall → report
//! ```
//!
//! To **write a problem**, implement [`Shaped`] or [`Problem`] on its input type, and export an
//! [`Entry`]. To **read one at run time**, open a [`Folder`] or parse a [`Shape`].
//!
//! To **drive a problem**, hand it to [`verify`] or [`judge`].

// The layers, in order. Each uses only those before it, and a test sees to that.

mod text;

mod failure;

mod error;

mod content;

mod parallel;

mod author;

mod program;

mod edit;

mod shape;

mod model;

mod cases;

mod search;

mod entry;

mod folder;

pub mod judge;

pub mod verify;

pub use author::dice::Dice;
pub use author::family::Family;
pub use author::grid::{Cell, Grid};
pub use author::limits::Limits;
pub use author::picture::{Ink, Picture};
pub use author::pitfall::{Mistakes, Pitfall, Prediction};
pub use author::problem::{Check, Problem, Variant};
pub use author::reader::{Mark, Reader};
pub use author::shaped::{Shaped, Source};
pub use author::shorter::shorter;
pub use cases::stored::{File, Stored};
pub use cases::suite::Suite;
pub use entry::Entry;
pub use failure::{Cause, Failure, InputError};
pub use folder::{Contents, Folder, Parts};
pub use model::input::Input;
pub use model::part::Part;
pub use parallel::STACK_BYTES;
pub use shape::{Shape, ShapeError};
pub use text::{read_text, spaced};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/adding-a-problem.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/naming.md")]
struct Naming;
