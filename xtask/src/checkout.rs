//! Finding and adding to the workspace that the user is in.

use std::path::{Path, PathBuf};
use std::{env, fs, io::Write};

use anyhow::{Context, Result};

/// The list of problems, from the root.
pub const PROBLEM_LIST: &str = "xtask/src/problems.rs";

/// The root of the checkout that holds the current folder. `need` is what asks for it.
pub fn root(need: &str) -> Result<PathBuf> {
    let here = env::current_dir().context("cannot tell the current folder")?;
    let root = here.ancestors().find(|folder| folder.join(PROBLEM_LIST).is_file());
    root.map(Path::to_owned).with_context(|| {
        format!("{need} needs a checkout of crosscheck, and {} is in none", here.display())
    })
}

/// Writes a new file, and the folders above it. It never writes over a file.
pub fn create(path: &Path, text: &str) -> Result<()> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::File::create_new(path)?.write_all(text.as_bytes())
    };
    write().with_context(|| format!("cannot create {}", path.display()))
}
