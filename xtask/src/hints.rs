//! Commands for the user to run next, and the files that they need.

use std::env;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

/// This program, as the user ran it.
pub fn program() -> String {
    // `cargo run` passes on the folder that it built from.
    if env::var_os("CARGO_MANIFEST_DIR").is_some_and(|folder| folder == env!("CARGO_MANIFEST_DIR"))
    {
        return "cargo xtask".to_owned();
    }
    quoted(env::args_os().next().unwrap_or_else(|| "crosscheck".into()))
}

/// A path as one word of a shell command.
pub fn quoted(path: impl AsRef<Path>) -> String {
    shell_words::quote(&path.as_ref().to_string_lossy()).into_owned()
}

/// Saves an input in a new temporary file, and returns its quoted path.
pub fn save(name: &str, input: &str) -> Result<String> {
    let save = || -> Result<_> {
        let mut file =
            tempfile::Builder::new().prefix(&format!("{name}-")).suffix(".in").tempfile()?;
        file.write_all(input.as_bytes())?;
        Ok(quoted(file.keep()?.1))
    };
    save().context("cannot save the input")
}
