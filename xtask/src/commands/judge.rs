//! `judge`: someone's program against a problem.

use std::path::Path;

use anyhow::{Result, ensure};
use judge::Folder;
use run::Program;

use crate::catalogue::{self, Problem};
use crate::judging::{self, Candidate, Flags, Task};
use crate::outcome::Outcome;

#[derive(clap::Args)]
pub struct Judge {
    /// A crate's name, or a folder; or just a source, whose cases lie beside it [default: the only source here]
    problem: Option<String>,
    #[command(flatten)]
    candidate: Candidate,
    #[command(flatten)]
    flags: Flags,
    /// Judge again each time that you save
    #[arg(long, conflicts_with = "command")]
    watch: bool,
}

impl Judge {
    pub fn run(self) -> Result<Outcome> {
        let Self { problem, mut candidate, flags, watch } = self;
        let problem = match problem {
            Some(problem) => problem,
            None if candidate.command.is_empty() => judge::only_source()?.to_string_lossy().into(),
            None => ".".to_owned(),
        };
        let first = Path::new(&problem);
        if watch {
            ensure!(!flags.reads_standard_input(), "--watch needs --input to be a file");
            return judging::watch(candidate.source.as_deref().unwrap_or(first));
        }
        let choices = flags.choices()?;
        let is_alone = candidate.source.is_none() && candidate.command.is_empty();
        let task = if is_alone && (Program::is_source(first) || first.is_file()) {
            candidate.source = Some(first.to_owned());
            Task::Folder(Box::new(Folder::beside(first, &choices)?), first.to_owned())
        } else {
            match catalogue::problem(&problem)? {
                Problem::Crate(entry) => flags.suit_a_crate().map(|()| Task::Crate(entry))?,
                Problem::Folder(path) => Task::Folder(
                    Box::new(Folder::open_for(&path, candidate.source.as_deref(), &choices)?),
                    path,
                ),
            }
        };
        judging::run(&task, &candidate, &flags)
    }
}
