//! A drawing in text, whose colours the caller chooses.

use std::fmt::Display;

/// What a piece of a picture means. A picture must read well with no colour at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// More moments than this would bury the one that matters.
const MOST_MOMENTS: usize = 3;

/// How an answer comes about.
///
/// ```
/// use harness::{Ink, Picture};
///
/// let mut picture = Picture::default();
/// picture.line(Ink::Strong, "Answer: 2");
/// picture.moment("the two largest numbers tie, and the first wins");
/// assert_eq!(picture.moments(), ["the two largest numbers tie, and the first wins"]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pieces: Vec<(Ink, String)>,
    moments: Vec<String>,
}

impl Picture {
    /// Adds text to the current line.
    pub fn put(&mut self, ink: Ink, text: impl Display) {
        self.pieces.push((ink, text.to_string()));
    }

    /// Adds text, and ends the line.
    pub fn line(&mut self, ink: Ink, text: impl Display) {
        self.put(ink, text);
        self.put(Ink::Plain, '\n');
    }

    /// Adds a marked line about a *moment*: a point at which one of the statement's rules decides
    /// something. The judge shows these when it has no name for a mistake. Only the first three
    /// are taken.
    pub fn moment(&mut self, text: impl Display) {
        if self.moments.len() < MOST_MOMENTS {
            self.line(Ink::Strong, format_args!("> {text}"));
            self.moments.push(text.to_string());
        }
    }

    /// The moments that are marked.
    pub fn moments(&self) -> &[String] {
        &self.moments
    }

    /// The pieces, in order.
    pub fn pieces(&self) -> impl Iterator<Item = (Ink, &str)> {
        self.pieces.iter().map(|(ink, text)| (*ink, text.as_str()))
    }
}
