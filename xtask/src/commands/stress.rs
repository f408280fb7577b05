//! `stress`: `judge` on a folder that is put together from flags.

use std::path::PathBuf;

use anyhow::Result;
use judge::{Folder, Parts};

use crate::judging::{self, Candidate, Flags, Task, words};
use crate::outcome::Outcome;

#[derive(clap::Args)]
pub struct Stress {
    #[command(flatten)]
    candidate: Candidate,
    /// A right solution, however slow
    #[arg(long, value_name = "SOURCE", required_unless_present_any = ["checker", "interactor"])]
    reference: Option<PathBuf>,
    /// A few lines that describe the input
    #[arg(long, value_name = "FILE", required_unless_present = "generator")]
    shape: Option<PathBuf>,
    /// A program that prints one input, given a seed as its first argument
    #[arg(long, value_name = "SOURCE")]
    generator: Option<PathBuf>,
    /// The generator's arguments, in which {seed} stands for the seed
    #[arg(long, value_name = "TEXT", requires = "generator", allow_hyphen_values = true)]
    generator_args: Option<String>,
    /// A program that exits with 0 or 42 if its input is valid; with it, inputs are shrunk
    #[arg(long, value_name = "SOURCE")]
    validator: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

impl Stress {
    pub fn run(self) -> Result<Outcome> {
        let parts = Parts {
            reference: self.reference.clone(),
            shape: self.shape,
            generator: self.generator,
            generator_arguments: self
                .generator_args
                .map(|text| words("--generator-args", &text))
                .transpose()?,
            validator: self.validator,
        };
        let name = self
            .reference
            .or(self.flags.interactor.clone())
            .or(self.flags.checker.clone())
            .unwrap_or_default();
        let task = Task::Folder(Box::new(Folder::of_parts(parts, &self.flags.choices())?), name);
        judging::run(&task, &self.candidate, &self.flags)
    }
}
