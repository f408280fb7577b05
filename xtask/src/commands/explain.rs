//! `explain`: the problem's picture, in colour.

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use harness::Ink;

use crate::arguments::ProblemInput;
use crate::terminal::{FAINT, STRONG, paint, printable};

pub fn run(arguments: ProblemInput) -> Result<String> {
    let picture = arguments.read()?.explain()?;
    let picture =
        picture.with_context(|| format!("{} has no picture to draw", arguments.problem.name))?;
    Ok(picture.pieces().map(|(ink, text)| paint(style(ink), printable(text))).collect())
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
