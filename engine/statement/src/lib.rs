//! Reading a problem's page as it pastes: its examples, how its answers are compared, and a draft of
//! its shape. What cannot be read stays in the draft as a question, so a guess never gives a verdict.
//!
//! `patterns` has the sentences that are understood.

#![allow(missing_docs, reason = "only this workspace calls the engine")]

mod answers;
mod arguments;
mod chain;
mod draft;
mod input;
mod letters;
mod page;
mod paste;
mod patterns;
mod sentences;
mod tex;

pub use self::answers::{AnswerRule, Order, USUAL_TOLERANCE};
pub use self::draft::Draft;
pub use self::input::draft as draft_of_input;
pub use self::page::{Example, Page, one_value_to_a_line};

/// A page is a few thousand characters.
pub const MOST_BYTES: usize = 1 << 20;

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($pattern).expect("the pattern is valid")
        });
        &*REGEX
    }};
}
use regex;
