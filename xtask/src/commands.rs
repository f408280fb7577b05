//! The commands. Each has a file with its arguments and what it prints.

mod bundle;
mod completions;
mod doctor;
mod explain;
mod export;
mod generate;
mod judge;
mod list;
mod listen;
mod new;
mod remove;
mod shape;
mod solve;
mod stress;
mod validate;
mod verify;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

use crate::hints;
use crate::outcome::Outcome;

/// The help shows an example of the first so many commands.
const EVERYDAY_COMMANDS: usize = 5;

/// An offline judge. It finds a tiny input that breaks your program.
#[derive(Parser)]
#[command(name = "crosscheck", version)]
pub enum Command {
    /// Find a small input that breaks your program
    #[command(after_help = "judge mine.cpp")]
    Judge(judge::Judge),
    /// The same, with the slow solution and the shape or the generator given as flags
    #[command(after_help = "stress mine.cpp --reference slow.py --shape input.shape")]
    Stress(stress::Stress),
    /// Print a draft of a shape, from the problem's page and its samples
    #[command(after_help = "shape > input.shape")]
    Shape(shape::Shape),
    /// Make a folder for each problem that the Competitive Companion extension sends
    #[command(after_help = "listen")]
    Listen(listen::Listen),
    /// Show which languages can be judged here, and what to install
    #[command(after_help = "doctor")]
    Doctor,
    /// Check a problem itself: a crate's variants, or a folder's solutions and data
    #[command(after_help = "verify jump --cases 100000")]
    Verify(verify::Verify),
    /// Show the problems, with their variants, families and pitfalls
    #[command(after_help = "list")]
    List,
    /// Print the answer to an input
    #[command(after_help = "solve jump input.txt --variant top-down")]
    Solve(solve::Solve),
    /// Print one valid input
    #[command(name = "gen", after_help = "gen bread --seed 30 --family detours")]
    Generate(generate::Generate),
    /// Show in a picture how the answer to an input is reached
    #[command(after_help = "explain bread input.txt")]
    Explain(explain::Explain),
    /// Add a problem crate to the checkout
    #[command(after_help = "new two-sum")]
    New(new::New),
    /// Take a problem crate out of the checkout, if git has all of it
    #[command(after_help = "remove two-sum")]
    Remove(remove::Remove),
    /// Print a variant as one Rust file that a contest site accepts
    #[command(after_help = "bundle jump --variant branchless")]
    Bundle(bundle::Bundle),
    /// Write an ICPC problem package, or a zip for DOMjudge
    #[command(after_help = "export jump jump.zip")]
    Export(export::Export),
    /// Check an input's exact layout, or an output
    #[command(after_help = "validate input.shape input.txt")]
    Validate(validate::Validate),
    /// Print a script by which your shell completes commands and flags
    #[command(after_help = "completions bash")]
    Completions(completions::Completions),
}

impl Command {
    /// Parses the command line. Each `after_help` above is an example, and gets the program's name.
    pub fn from_arguments() -> Result<Self, clap::Error> {
        let program = hints::program();
        let example = |command: &clap::Command| {
            format!("  {program} {}\n", command.get_after_help().cloned().unwrap_or_default())
        };
        let examples: String =
            Self::command().get_subcommands().take(EVERYDAY_COMMANDS).map(example).collect();
        let parser = Self::command()
            .bin_name(&program)
            .after_help(format!("Examples:\n{examples}"))
            .mut_subcommands(|command| {
                let help = format!("Example:\n{}", example(&command));
                command.after_help(help)
            });
        Self::from_arg_matches(&parser.try_get_matches()?)
    }

    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Verify(command) => command.run(),
            Self::List => Ok(list::run().into()),
            Self::Solve(command) => command.run().map(Outcome::from),
            Self::Generate(command) => command.run().map(Outcome::from),
            Self::Explain(command) => command.run().map(Outcome::from),
            Self::Judge(command) => command.run(),
            Self::Stress(command) => command.run(),
            Self::Shape(command) => command.run(),
            Self::Listen(command) => command.run(),
            Self::New(command) => command.run().map(Outcome::from),
            Self::Remove(command) => command.run().map(Outcome::from),
            Self::Bundle(command) => command.run().map(Outcome::from),
            Self::Export(command) => command.run().map(Outcome::from),
            Self::Validate(command) => command.run(),
            Self::Doctor => doctor::run().map(Outcome::from),
            Self::Completions(command) => command.run(Self::command()).map(Outcome::from),
        }
    }
}
