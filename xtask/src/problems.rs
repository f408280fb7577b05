//! The list of problems.

/// One line for each crate under `crates/`.
#[rustfmt::skip]
pub static PROBLEMS: &[&harness::Entry] = &[
    &stairs::PROBLEM,
    &jump::PROBLEM,
    &bread::PROBLEM,
];
