//! Rust: a Cargo project, or else a single file.

use super::language::{Allowance, Checks, Language};
use super::source::Syntax;
use super::{cargo, rustc};
use crate::sampling::Sampling;

pub const RUST: Language = Language {
    name: "Rust",
    tool: || "rustc".into(),
    to_install: "Rust, from rustup.rs",
    extensions: &["rs"],
    code: "rust",
    syntax: Syntax::Other,
    allowance: Allowance::COMPILED,
    out_of_memory: Some("memory allocation of "),
    out_of_stack: Some("has overflowed its stack"),
    last_words: &[],
    checks: Checks::Overflow,
    sampling: Sampling::Native,
    driver: None,
    slow_streams: &[(
        "println!",
        "Print through a `BufWriter`, or gather the output in a `String`.",
    )],
    has_fixed_stack: false,
    flush: "stdout.flush()",
    empty_program: "fn main() {}",
    build: |source| cargo::build(source)?.map_or_else(|| rustc::build(source), Ok),
    tune: |_, _| {},
    commands: Some(rustc::commands),
};
