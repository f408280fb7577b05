//! `explain`: the problem's picture, in colour.

use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use harness::{Entry, Ink};

use crate::terminal::{FAINT, STRONG, paint, printable};
use crate::{arguments, catalogue};

#[derive(clap::Args)]
pub struct Explain {
    /// The problem
    #[arg(value_parser = catalogue::entry)]
    problem: &'static Entry,
    /// The input [default: standard input]
    file: Option<PathBuf>,
}

impl Explain {
    pub fn run(self) -> Result<String> {
        let picture = arguments::input(self.problem, self.file.as_deref())?.explain()?;
        let picture =
            picture.with_context(|| format!("{} has no picture to draw", self.problem.name))?;
        Ok(picture.pieces().map(|(ink, text)| paint(style(ink), printable(text))).collect())
    }
}

fn style(ink: Ink) -> Style {
    match ink {
        Ink::Faint => FAINT,
        Ink::Strong => STRONG,
        Ink::Active => AnsiColor::Cyan.on_default().bold(),
        Ink::Goal => AnsiColor::Green.on_default(),
        Ink::Obstacle => AnsiColor::Red.on_default(),
        _ => Style::new(),
    }
}
