//! What a problem crate is written against. It knows no problem, returns data and prints nothing.
//!
//! To **write a problem**, implement [`Shaped`] or [`Problem`] on its input type, and export an
//! [`Entry`]. To **check one**, hand that to [`verify`].

mod author;
mod entry;
pub mod verify;

// The judge builds on these. A problem crate has no use for them, and they may change.
#[doc(hidden)]
pub mod cases;
#[doc(hidden)]
pub mod model;

pub use author::family::Family;
pub use author::grid::{Cell, Grid};
pub use author::picture::{Ink, Picture};
pub use author::pitfall::{Mistakes, Pitfall, Prediction};
pub use author::problem::{Check, Problem, Variant};
pub use author::reader::{Mark, Reader, within};
pub use author::shaped::{Shaped, Source};
pub use author::shorter::shorter;
pub use base::dice::Dice;
pub use base::failure::{Cause, Failure, InputError};
pub use base::limits::Limits;
pub use base::text::spaced;
pub use cases::stored::{File, Stored};
pub use cases::suite::Suite;
pub use entry::Entry;
pub use model::input::Input;
pub use model::part::Part;
pub use shape::{Shape, ShapeError};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/adding-a-problem.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/naming.md")]
struct Naming;

/// The version that all problem crates have too.
#[doc(hidden)]
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
