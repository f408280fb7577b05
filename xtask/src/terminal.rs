//! Colour, progress bars, and showing text that comes from elsewhere.
//!
//! Colour is always written, and `anstream` takes it out again where it is not wanted.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn complain(text: &str) {
    _ = writeln!(io::stderr(), "{}", printable(text));
}

/// The text with its control characters spelled out, so that it cannot steer the terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.replace("\r\n", "\n").chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The text as an indented paragraph.
pub fn block(text: &str) -> String {
    printable(text).lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}

/// An input as a paragraph, or its size if it would fill the screen.
pub fn preview(input: &str) -> String {
    let lines = input.lines().count();
    if lines <= 24 && input.lines().all(|line| line.len() <= 100) {
        return block(input);
    }
    block(&format!("({} values on {lines} lines)", input.split_whitespace().count()))
}

/// The last dozen lines as a paragraph, each cut to a sensible length.
pub fn tail(text: &str) -> String {
    let lines: Vec<_> = text.trim_end().lines().collect();
    let last = lines[lines.len().saturating_sub(12)..].iter();
    block(&last.flat_map(|line| line.chars().take(200).chain(['\n'])).collect::<String>())
}

/// A progress bar on standard error, which appears only on a terminal and in a long run.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}");
        let style = style.expect("the template is valid").progress_chars("=> ");
        Self(ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, label: &'static str, done: u64, total: u64) {
        if self.0.is_hidden() || self.0.elapsed() < Duration::from_millis(300) {
            return;
        }
        if self.0.length() != Some(total) || self.0.message() != label {
            self.0.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
            self.0.set_message(label);
        }
        self.0.set_position(done);
    }
}
