//! `judge`: someone's program against a problem.

use anyhow::Result;
use judge::Folder;

use crate::catalogue::{self, Problem};
use crate::judging::{self, Candidate, Flags, Task};
use crate::outcome::Outcome;

#[derive(clap::Args)]
pub struct Judge {
    /// A crate's name, or a folder
    #[arg(value_parser = catalogue::problem)]
    problem: Problem,
    #[command(flatten)]
    candidate: Candidate,
    #[command(flatten)]
    flags: Flags,
}

impl Judge {
    pub fn run(self) -> Result<Outcome> {
        let task = match self.problem {
            Problem::Crate(entry) => Task::Crate(entry),
            Problem::Folder(path) => Task::Folder(Box::new(Folder::open(&path)?), path),
        };
        judging::run(task, &self.candidate, &self.flags)
    }
}
