//! Finding and adding to the workspace that the user is in.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io::Write};

use anyhow::{Context, Result, ensure};

/// The list of problems, from the root.
const PROBLEM_LIST: &str = "problems/src/lib.rs";

/// The root of the checkout that holds the current folder. `need` is what asks for it.
pub fn root(need: &str) -> Result<PathBuf> {
    let here = env::current_dir().context("cannot tell the current folder")?;
    let root = here.ancestors().find(|folder| folder.join(PROBLEM_LIST).is_file());
    root.map(Path::to_owned).with_context(|| {
        format!("{need} needs a checkout of crosscheck, and {} is in none", here.display())
    })
}

/// A file that has one line for each problem.
pub struct Listing {
    path: PathBuf,
    text: String,
    /// The problem's own line, and what any spelling of that starts with.
    line: String,
    start: String,
    /// What every problem's line has.
    mark: &'static str,
}

impl Listing {
    pub fn all(root: &Path, name: &str) -> Result<[Self; 2]> {
        let read = |file, start: String, rest: &str, mark| {
            let path = root.join(file);
            let text = read(&path)?;
            ensure!(text.contains(mark), "cannot add to {}: it has no list", path.display());
            Ok(Self { path, text, line: format!("{start}{rest}\n"), start, mark })
        };
        let place =
            format!("= {{ path = \"../crates/{name}\", version = \"{}\" }}", harness::VERSION);
        Ok([
            read("problems/Cargo.toml", format!("crosscheck-{name} "), &place, "[dependencies]")?,
            read(
                PROBLEM_LIST,
                format!("    &{}::", name.replace('-', "_")),
                "PROBLEM,",
                "static PROBLEMS",
            )?,
        ])
    }

    pub fn has_it(&self) -> bool {
        self.text.lines().any(|line| line.starts_with(&self.start))
    }

    /// Puts the line, unless it is there, at the end of the list that follows the mark.
    pub fn add(self) -> Result<()> {
        let mut lines: Vec<_> = self.text.split_inclusive('\n').collect();
        let first = lines.iter().position(|line| line.contains(self.mark)).unwrap_or(0) + 1;
        let length =
            lines[first..].iter().take_while(|line| !["", "];"].contains(&line.trim())).count();
        lines.insert(first + length, if self.has_it() { "" } else { &self.line });
        self.write(lines.concat())
    }

    pub fn remove(self) -> Result<()> {
        self.write(
            self.text.split_inclusive('\n').filter(|line| !line.starts_with(&self.start)).collect(),
        )
    }

    fn write(&self, text: String) -> Result<()> {
        fs::write(&self.path, text).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Brings `Cargo.lock` up to date with the list. Where that fails, the next build does it.
pub fn update_lock(root: &Path) {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    _ = cargo.args(["update", "--quiet", "--workspace", "--offline"]).current_dir(root).output();
}

/// Writes a new file, and the folders above it. It never writes over a file.
pub fn create(path: &Path, text: &str) -> Result<()> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::File::create_new(path)?.write_all(text.as_bytes())
    };
    write().with_context(|| format!("cannot create {}", path.display()))
}
