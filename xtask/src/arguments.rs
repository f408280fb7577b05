//! Turning arguments into problems, variants and inputs.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use harness::{Entry, Input, Part};

use crate::problems::PROBLEMS;

pub fn problem(name: &str) -> Result<&'static Entry> {
    find("problem", name, PROBLEMS, |problem| problem.name)
}

/// The variant or family of this name.
pub fn part(kind: &str, name: &str, parts: &[Part]) -> Result<Part> {
    find(kind, name, parts, |part| part.name)
}

fn find<T: Copy>(kind: &str, name: &str, items: &[T], name_of: fn(&T) -> &str) -> Result<T> {
    items.iter().find(|item| name_of(item) == name).copied().ok_or_else(|| {
        let names: Vec<_> = items.iter().map(name_of).collect();
        anyhow!("there is no {kind} `{name}`; choose from {}", names.join(", "))
    })
}

#[derive(clap::Args)]
pub struct ProblemInput {
    /// The problem
    #[arg(value_parser = problem)]
    pub problem: &'static Entry,
    /// The input [default: standard input]
    pub file: Option<PathBuf>,
}

impl ProblemInput {
    pub fn read(&self) -> Result<Input> {
        let (name, text) = read(self.file.as_deref())?;
        self.problem.read(&text).map_err(|error| anyhow!("{name}, {error}"))
    }
}

/// The name and the text of a file, or of standard input.
pub fn read(file: Option<&Path>) -> Result<(String, String)> {
    let (name, text) = match file.filter(|&path| path != "-") {
        Some(path) => (path.display().to_string(), File::open(path).and_then(harness::read_text)),
        None => ("standard input".to_owned(), harness::read_text(io::stdin())),
    };
    let text = text.with_context(|| format!("cannot read {name}"))?;
    Ok((name, text))
}
