//! A drawing in text, whose colours the caller chooses.

use std::fmt::Display;

/// What a piece of a picture means. A picture must read well with no colour at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Ordinary text.
    Plain,
    /// Background: rulers, empty cells.
    Faint,
    /// Headings and results.
    Strong,
    /// What is going on: a path, a walker.
    Active,
    /// What it is heading for.
    Goal,
    /// What stands in the way.
    Obstacle,
}

/// How an answer comes about.
#[derive(Clone, Debug, Default)]
pub struct Picture(Vec<(Ink, String)>);

impl Picture {
    /// Adds text to the current line.
    pub fn put(&mut self, ink: Ink, text: impl Display) {
        self.0.push((ink, text.to_string()));
    }

    /// Adds text, and ends the line.
    pub fn line(&mut self, ink: Ink, text: impl Display) {
        self.put(ink, text);
        self.put(Ink::Plain, '\n');
    }

    /// The pieces, in order.
    pub fn pieces(&self) -> impl Iterator<Item = (Ink, &str)> {
        self.0.iter().map(|(ink, text)| (*ink, text.as_str()))
    }
}
