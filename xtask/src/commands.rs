//! The commands. Each has a file with its arguments and what it prints.

mod bundle;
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

/// Cross-checked solutions of algorithm problems, and an offline judge for yours.
#[derive(Parser)]
#[command(name = "crosscheck", version)]
pub enum Command {
    /// Check a problem itself: a crate's variants, or a folder's solutions and data
    #[command(after_help = "verify jump --cases 100000")]
    Verify(verify::Verify),
    /// Show the problems, with their variants, families and pitfalls
    #[command(after_help = "list")]
    List,
    /// Print the answer to an input
    #[command(after_help = "solve jump testdata/jump/sample.in --variant top-down")]
    Solve(solve::Solve),
    /// Print one valid input
    #[command(name = "gen", after_help = "gen bread --seed 30 --family detours")]
    Generate(generate::Generate),
    /// Draw how the answer to an input comes about
    #[command(after_help = "explain bread testdata/bread/sample.in")]
    Explain(explain::Explain),
    /// Find a small input that breaks your program, and name the mistake
    #[command(after_help = "judge bread examples/bread.py")]
    Judge(judge::Judge),
    /// Judge a program against your own slow solution, on inputs from a shape or a generator
    #[command(after_help = "stress examples/stress/mine.py --reference examples/stress/slow.py \
                            --shape examples/stress/input.shape")]
    Stress(stress::Stress),
    /// Print a draft of a shape, from the problem's page and its samples
    #[command(after_help = "shape examples/function")]
    Shape(shape::Shape),
    /// Make a folder for each problem that the Competitive Companion extension sends
    #[command(after_help = "listen")]
    Listen(listen::Listen),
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
    #[command(after_help = "export jump /tmp/jump")]
    Export(export::Export),
    /// Check an input's exact layout, or an output
    #[command(after_help = "validate jump testdata/jump/sample.in")]
    Validate(validate::Validate),
}

impl Command {
    /// Parses the command line. Each `after_help` above is an example, and gets the program's name.
    pub fn from_arguments() -> Result<Self, clap::Error> {
        let program = hints::program();
        let example = |command: &clap::Command| {
            format!("  {program} {}\n", command.get_after_help().cloned().unwrap_or_default())
        };
        let examples: String = Self::command().get_subcommands().map(example).collect();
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
        }
    }
}
