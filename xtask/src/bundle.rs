//! A problem crate as one Rust file that needs no other crate.
//!
//! The crate's modules are written inline, with only the items that `main` needs. Small stand-ins
//! take the place of the harness and of proconio.

mod entry;
mod imports;
mod modules;
mod prune;

use anyhow::{Context, Result, bail};
use harness::Entry;
use problems::SOURCES;

pub use self::entry::Main;
use self::modules::Module;

/// Macros that bring in something from outside the source.
const OUTSIDE: [&str; 4] = ["include", "include_str", "include_bytes", "env"];

pub fn program(problem: &Entry, main: Main) -> Result<String> {
    let source = |name: &str, path: &str| {
        SOURCES.iter().find(|it| (it.0, it.1) == (name, path)).map(|it| it.2)
    };
    let find = |path: &str| match path {
        "harness.rs" => Some(include_str!("bundle/stand_ins/harness.rs")),
        "harness/grid.rs" => source("harness", "author/grid.rs"),
        "proconio.rs" => Some(include_str!("bundle/stand_ins/proconio.rs")),
        _ => source(problem.name, path),
    };
    let bundle = || {
        let mut modules = Module::tree(&find)?;
        entry::add_main(&mut modules, main)?;
        let title = format!("{}: {}, bundled by crosscheck.", problem.name, main.title());
        let code = prune::write(&modules);
        let tokens = run::tokens::tokens(&code, false);
        let reaches_out =
            |pair: &&[run::tokens::Token]| pair[1].text == "!" && OUTSIDE.contains(&pair[0].text);
        if let Some(call) = tokens.windows(2).find(reaches_out) {
            bail!(
                "it uses `{}!`, and a contest site has only the one file; write the value into the source",
                call[0].text
            );
        }
        Ok(format!("// {title}\n#![allow(unused)]\n\n{code}"))
    };
    bundle().with_context(|| format!("cannot bundle {}", problem.name))
}
