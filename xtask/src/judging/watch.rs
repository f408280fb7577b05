//! `--watch`: judging again at each save. Each run is a process of its own, so it starts clean.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};
use std::{env, thread};

use anyhow::{Context, Result};
use run::Program;
use walkdir::WalkDir;

use crate::outcome::Outcome;
use crate::terminal::{complain, say};

const PAUSE: Duration = Duration::from_millis(200);

/// It ends only with an error, or with Ctrl-C.
pub fn watch(source: &Path) -> Result<Outcome> {
    let program = env::current_exe().context("cannot find this program")?;
    let arguments: Vec<_> = env::args_os().skip(1).filter(|word| word != "--watch").collect();
    loop {
        let judged = saves(source);
        Command::new(&program).args(&arguments).status().context("cannot start a run")?;
        complain("\nWaiting for the next save. Ctrl-C stops.");
        while saves(source) == judged {
            thread::sleep(PAUSE);
        }
        // An editor may save in several steps.
        thread::sleep(PAUSE);
        say("\n")?;
    }
}

/// When each source, shape and page beside this one was saved. A Cargo project has its own in `src`.
fn saves(source: &Path) -> Vec<(PathBuf, Option<SystemTime>)> {
    let files = match source.is_dir() {
        true => WalkDir::new(source.join("src")),
        false => WalkDir::new(source.with_file_name(".")).max_depth(1),
    };
    let files = files.sort_by_file_name().into_iter().flatten().map(walkdir::DirEntry::into_path);
    let is_watched = |path: &PathBuf| {
        let is_shape = path.extension().is_some_and(|extension| extension == "shape");
        path.is_file() && (Program::is_source(path) || is_shape || path.ends_with("problem.txt"))
    };
    let with_time = |path: PathBuf| {
        let time = path.metadata().and_then(|metadata| metadata.modified()).ok();
        (path, time)
    };
    files.filter(is_watched).map(with_time).collect()
}
