//! An input with what is known of its answer.

use base::content::Content;

use crate::instance::Instance;

#[derive(Clone)]
pub struct Case {
    pub input: Instance,
    pub expected: Expected,
}

#[derive(Clone)]
pub enum Expected {
    Known(Content),
    /// The input is beyond the reference.
    TooLarge,
    /// A checker or an interactor can tell by itself.
    NotNeeded,
    /// There is no reference.
    Missing,
    /// The reference shows that the input breaks a promise, and how.
    Invalid(&'static str),
}

impl Case {
    pub fn known(input: Instance, answer: impl Into<Content>) -> Self {
        Self { input, expected: Expected::Known(answer.into()) }
    }

    pub fn answer(&self) -> Option<&Content> {
        if let Expected::Known(answer) = &self.expected { Some(answer) } else { None }
    }

    /// The answer as a file holds it, which is empty if none is known.
    pub fn answer_file(&self) -> Content {
        self.answer().cloned().unwrap_or("".into())
    }

    pub fn is_invalid(&self) -> bool {
        matches!(self.expected, Expected::Invalid(_))
    }

    /// Whether an output can be called right or wrong.
    pub fn is_decidable(&self) -> bool {
        matches!(self.expected, Expected::Known(_) | Expected::NotNeeded)
    }
}
