//! The arguments of `judge` and `stress`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use judge::{Choices, Effort, Options, Parts};
use problem::compare::Spacing;

/// How many cases `verify` and `export` generate for a folder by default.
pub const USUAL_CASES: u64 = 300;

#[derive(clap::Args)]
pub struct Candidate {
    /// A source in C, C++, C#, Rust, Go, Python, Java, Kotlin or JavaScript, or a Cargo project
    #[arg(conflicts_with = "command")]
    pub source: Option<PathBuf>,
    /// Any other program, which is run in this folder and with no shell
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// More flags for the compiler
    #[arg(
        long = "flags",
        value_name = "TEXT",
        allow_hyphen_values = true,
        conflicts_with = "command"
    )]
    pub compiler_flags: Option<String>,
    /// Run Python on PyPy
    #[arg(long, conflicts_with = "command")]
    pub pypy: bool,
}

#[derive(clap::Args)]
pub struct Flags {
    /// A right solution, however slow; without one, only crashes and time-outs are found
    #[arg(long, value_name = "SOURCE")]
    pub reference: Option<PathBuf>,
    /// A few lines that describe the input
    #[arg(long, value_name = "FILE")]
    pub shape: Option<PathBuf>,
    /// A program that prints one input, given a seed as its first argument
    #[arg(long, value_name = "SOURCE")]
    pub generator: Option<PathBuf>,
    /// The generator's arguments, in which {seed} stands for the seed
    #[arg(long, value_name = "TEXT", requires = "generator", allow_hyphen_values = true)]
    pub generator_args: Option<String>,
    /// A program that exits with 0 or 42 if its input is valid; with it, inputs are shrunk
    #[arg(long, value_name = "SOURCE")]
    pub validator: Option<PathBuf>,
    /// Run only the samples, and show what the program prints
    #[arg(long, conflicts_with = "input")]
    pub samples: bool,
    /// Run only this input, and show what the program prints; - is standard input
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Picks the generated cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How long to search [default: 10]
    #[arg(long = "for", value_name = "SECONDS", value_parser = seconds)]
    pub budget: Option<Duration>,
    /// Generate exactly this many different cases instead
    #[arg(long, value_name = "N", conflicts_with = "budget")]
    pub cases: Option<u64>,
    /// CPU time for each case, whatever the language
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Memory for each case, whatever the language
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    pub memory_limit: Option<u64>,
    /// The absolute or relative error that a number may have
    #[arg(long, value_name = "EPS")]
    pub tolerance: Option<f64>,
    /// Accept `Yes` for `YES`
    #[arg(long)]
    pub ignore_case: bool,
    /// A program that is given INPUT OUTPUT ANSWER, and exits with 0 to accept and 1 to refuse
    #[arg(long, value_name = "SOURCE", conflicts_with_all = ["tolerance", "exact", "ignore_case"])]
    pub checker: Option<PathBuf>,
    /// For an interactive problem, a program that is given INPUT and plays the judge's side
    #[arg(long, value_name = "SOURCE", conflicts_with_all = ["tolerance", "exact", "tokens", "ignore_case", "files"])]
    pub interactor: Option<PathBuf>,
    /// The program reads NAME.in and writes NAME.out
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    pub files: Option<String>,
    /// Compare line by line, so that indentation counts
    #[arg(long)]
    pub exact: bool,
    /// Compare only the values, whatever white space is between them
    #[arg(long, conflicts_with = "exact")]
    pub tokens: bool,
    /// After a rejection, look for a change of one line that fixes it, for up to a minute or --for
    #[arg(long, conflicts_with_all = ["command", "samples", "input"])]
    pub fix: bool,
    /// Also attack the hash tables of C++ and Python, as hacks on Codeforces do
    #[arg(long, conflicts_with_all = ["cases", "samples", "input"])]
    pub hack: bool,
    /// Forget the last failure
    #[arg(long)]
    pub fresh: bool,
    /// Print one JSON object; the last failure is left out of it
    #[arg(long)]
    pub json: bool,
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().unwrap_or(f64::NAN);
    ensure!(
        (0.001..=86_400.0).contains(&seconds),
        "expected a number of seconds from 0.001 to 86400"
    );
    Ok(Duration::from_secs_f64(seconds))
}

/// The words of a flag's text, split as a shell would but never run by one.
pub fn words(flag: &str, text: &str) -> Result<Vec<String>> {
    shlex::split(text).with_context(|| format!("{flag} has a quote that is not closed"))
}

impl Flags {
    pub fn options(&self) -> Options {
        let effort = match (self.cases, self.budget) {
            (Some(cases), _) => Effort::Cases(cases),
            (None, Some(time)) => Effort::Time(time),
            (None, None) => Effort::Usual,
        };
        let spacing = match (self.exact, self.tokens) {
            (true, _) => Some(Spacing::Always),
            (false, true) => Some(Spacing::Never),
            (false, false) => None,
        };
        Options { spacing, hacks: self.hack, ..Options::new(self.seed, effort) }
    }

    pub fn choices(&self) -> Result<Choices> {
        let arguments = self.generator_args.as_deref().map(|text| words("--generator-args", text));
        Ok(Choices {
            parts: Parts {
                reference: self.reference.clone(),
                shape: self.shape.clone(),
                generator: self.generator.clone(),
                generator_arguments: arguments.transpose()?,
                validator: self.validator.clone(),
            },
            time: self.time_limit,
            checker: self.checker.clone(),
            interactor: self.interactor.clone(),
            tolerance: self.tolerance,
            ignores_case: self.ignore_case,
            files: self.files.clone(),
            wants_search: self.budget.is_some() || self.cases.is_some() || self.fix || self.hack,
        })
    }

    /// An error if they say what a crate says itself.
    pub fn suit_a_crate(&self) -> Result<()> {
        let has_rule = self.tolerance.is_some() || self.ignore_case;
        ensure!(
            !has_rule && self.checker.is_none() && self.interactor.is_none(),
            "a crate has its own rule for comparing; leave out --tolerance, --ignore-case, --checker and --interactor"
        );
        ensure!(
            [&self.reference, &self.shape, &self.generator, &self.validator]
                .iter()
                .all(|part| part.is_none()),
            "a crate has its own inputs and answers; leave out --reference, --shape, --generator and --validator"
        );
        Ok(())
    }

    pub fn reads_standard_input(&self) -> bool {
        self.input.as_ref().is_some_and(|file| file.as_os_str() == "-")
    }

    /// Whether only the samples, or one input, are run.
    pub fn is_narrow(&self) -> bool {
        self.samples || self.input.is_some()
    }
}
