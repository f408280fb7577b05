//! The language of shapes. `syntax` reads a text, and `compile` resolves it into the `model`.
//!
//! All of this runs once for a shape, so it is built without optimisation. What the crate `shape`
//! calls for each value is `#[inline]`, and is optimised there.

#![allow(missing_docs, reason = "only this workspace calls the engine")]

mod arguments;
mod comparisons;
pub mod compile;
pub mod error;
pub mod expression;
mod formulas;
mod layout;
pub mod model;
pub mod pattern;
pub mod python;
pub mod rust;
mod syntax;
