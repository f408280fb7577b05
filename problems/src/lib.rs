//! The list of problems. `cargo xtask new` adds to it, and `cargo xtask remove` takes from it.

/// One line for each crate under `crates/`.
#[rustfmt::skip]
pub static PROBLEMS: &[&harness::Entry] = &[
    &stairs::PROBLEM,
    &jump::PROBLEM,
    &bread::PROBLEM,
];

/// The crate, path and text of each of their sources, so that an installed program can bundle them.
pub static SOURCES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));
