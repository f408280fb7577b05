//! Finding the first failure, and making it small. `verify`, `judge` and `stress` all use these.

pub mod first;
pub mod shrink;
