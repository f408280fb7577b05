//! `judge`: someone's program against a problem.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use harness::Entry;
use harness::judge::{self, Program};

use super::Outcome;
use crate::arguments;
use crate::terminal::Progress;
use crate::verdict::Judging;

#[derive(clap::Args)]
pub struct Judge {
    /// The problem
    #[arg(value_parser = arguments::problem)]
    problem: &'static Entry,
    /// A source in C, C++, Rust, Python, Java, Kotlin or JavaScript
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Any other program, which is run in this folder and with no shell
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    judging: Judging,
}

impl Judge {
    pub fn run(self) -> Result<Outcome> {
        let Self { problem, source, command, judging } = self;
        let report = judge::supervised(|| {
            let program = judging.limited(match source {
                Some(source) => Program::compile(&source, problem.limits)?,
                None => Program::command(command, problem.limits)?,
            });
            let progress = Progress::new();
            let show = |stage, done, total| progress.show(stage, done, total);
            judge::run(problem, &testdata::files(problem.name), &program, judging.options(), &show)
        })?;
        judging.outcome(Some(problem), report)
    }
}
