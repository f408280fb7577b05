//! `stress`: `judge` on a folder that is put together from flags.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use judge::{Folder, Parts};

use crate::judging::{self, Candidate, Flags, Task, words};
use crate::outcome::Outcome;

#[derive(clap::Args)]
pub struct Stress {
    #[command(flatten)]
    candidate: Candidate,
    /// A right solution, however slow
    #[arg(long, value_name = "SOURCE")]
    reference: PathBuf,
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
    /// A program that is given INPUT OUTPUT ANSWER, and exits with 0 to accept and 1 to refuse
    #[arg(long, value_name = "SOURCE", conflicts_with_all = ["tolerance", "exact"])]
    checker: Option<PathBuf>,
    /// How far a number may be off, absolutely or relatively
    #[arg(long, value_name = "EPS", value_parser = tolerance)]
    tolerance: Option<f64>,
    #[command(flatten)]
    flags: Flags,
}

fn tolerance(text: &str) -> Result<f64> {
    let tolerance = text.parse().unwrap_or(f64::NAN);
    ensure!((0.0..f64::INFINITY).contains(&tolerance), "expected a number from 0, such as 1e-6");
    ensure!(
        tolerance < 1.0,
        "with so large a tolerance, 0 would pass for any number; one millionth is written 1e-6"
    );
    Ok(tolerance)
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
            checker: self.checker,
            tolerance: self.tolerance,
        };
        let task = Task::Folder(Box::new(Folder::of_parts(parts)?), self.reference);
        judging::run(task, &self.candidate, &self.flags)
    }
}
