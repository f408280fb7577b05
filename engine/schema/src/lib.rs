//! The language of shapes. `syntax` reads a text, and `compile` resolves it into the `model`.
//!
//! All of this runs once for a shape, so it is built without optimisation. What the crate `shape`
//! calls for each value is `#[inline]`, and is optimised there.

#![allow(missing_docs, reason = "only this workspace calls the engine")]

mod arguments;
mod comparisons;
pub mod compile;
mod elements;
pub mod error;
pub mod expression;
mod formulas;
mod layout;
mod linear;
mod long_numbers;
mod loops;
pub mod model;
pub mod pattern;
mod promises;
pub mod python;
mod ranges;
pub mod rust;
mod series;
mod syntax;
