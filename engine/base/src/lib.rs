//! What every other part of crosscheck stands on. It knows no problem and no program.

#![allow(missing_docs, reason = "only this workspace calls the engine")]

pub mod content;
pub mod dice;
pub mod error;
pub mod failure;
pub mod limits;
pub mod parallel;
pub mod table;
pub mod text;
