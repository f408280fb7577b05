//! Building and running someone's program. Nothing here knows a problem.

pub mod cache;
pub mod finding;
mod job;
pub mod languages;
pub mod launch;
pub mod run;
#[cfg_attr(not(target_os = "linux"), path = "program/unsupported.rs")]
pub mod system;
