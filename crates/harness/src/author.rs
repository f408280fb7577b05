//! What a problem crate is written against.

pub mod family;
pub mod grid;
pub mod picture;
pub mod pitfall;
pub mod problem;
pub mod reader;
pub mod shaped;
pub mod shorter;
