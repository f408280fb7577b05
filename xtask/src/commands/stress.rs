//! `stress`: someone's program against their own reference and generator.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use harness::Limits;
use harness::judge::{self, Error, Program};

use super::Outcome;
use crate::terminal::{Progress, complain, tail};
use crate::verdict::Judging;

const LIMITS: Limits = Limits::new(2.0, 512);

#[derive(clap::Args)]
pub struct Stress {
    /// The program to judge
    source: PathBuf,
    /// A right solution, however slow
    #[arg(long, value_name = "SOURCE")]
    reference: PathBuf,
    /// A program that prints one input, given a seed as its first argument
    #[arg(long, value_name = "SOURCE")]
    generator: PathBuf,
    #[command(flatten)]
    judging: Judging,
}

impl Stress {
    pub fn run(self) -> Result<Outcome> {
        let report = judge::supervised(|| -> Result<_> {
            let reference = helper("reference", &self.reference)?;
            let generator = helper("generator", &self.generator)?;
            Ok(Program::compile(&self.source, LIMITS).and_then(|program| {
                let (program, progress) = (self.judging.limited(program), Progress::new());
                let show = |stage, done, total| progress.show(stage, done, total);
                judge::stress(&program, &reference, &generator, self.judging.options(), &show)
            }))
        })??;

        match &report {
            Err(error @ Error::Helper { role, stderr, .. }) => {
                let file = if *role == "reference" { &self.reference } else { &self.generator };
                bail!(
                    format!("{}: {error}\n{}", file.display(), tail(stderr)).trim_end().to_owned()
                );
            }
            Ok(report) if report.is_repetitive => complain(
                "warning: the generator keeps repeating one input; seed it with its first argument",
            ),
            _ => {}
        }
        self.judging.outcome(None, report)
    }
}

fn helper(role: &str, source: &Path) -> Result<Program> {
    Program::compile(source, LIMITS).with_context(|| format!("the {role}, {}", source.display()))
}
