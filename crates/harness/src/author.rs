//! What a problem crate is written against.

pub mod dice;
pub mod family;
pub mod grid;
pub mod limits;
pub mod picture;
pub mod pitfall;
pub mod problem;
pub mod reader;
pub mod shaped;
pub mod shorter;
