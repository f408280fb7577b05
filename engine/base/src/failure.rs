//! The ways in which an input, or a problem crate, can be at fault.

use serde::{Deserialize, Serialize};

/// Why a text is not a valid input.
#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
#[error("line {line}, column {column}: {cause}")]
pub struct InputError {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What was expected and what was found.
    pub cause: String,
}

impl InputError {
    /// An error at a byte of a text.
    pub fn at(text: &str, byte: usize, cause: impl ToString) -> Self {
        let before = text.get(..byte).unwrap_or_default();
        let line_start = before.rfind(['\r', '\n']).map_or(0, |newline| newline + 1);
        Self {
            line: 1 + before.matches(['\r', '\n']).count() - before.matches("\r\n").count(),
            column: 1 + before[line_start..].chars().count(),
            cause: cause.to_string(),
        }
    }
}

/// A fault in a problem's own code or test data.
#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum Failure {
    /// The variants differ from each other, or from a stored answer.
    #[error("the answers differ on {case}")]
    Disagreement {
        /// Where the input came from, before it was shrunk.
        case: String,
        /// The input.
        input: String,
        /// Who gave which answer.
        answers: Vec<(String, String)>,
        /// Whose answer the problem's own check refused, and in which words.
        refusal: Option<(String, String)>,
    },
    /// Some of the problem's code did not return.
    #[error("{culprit} {cause}")]
    Misbehaved {
        /// The variant, pitfall, family or other function.
        culprit: String,
        /// What it did.
        cause: Cause,
        /// What it was given, if that was an input.
        input: Option<String>,
    },
    /// The problem refuses a stored case.
    #[error("the stored case {name}.in is invalid: {error}")]
    InvalidCase {
        /// The case's name.
        name: String,
        /// Why it was refused.
        error: InputError,
    },
    /// A stored case lacks one of its two files.
    #[error("the stored case {file} has no {missing} beside it")]
    HalfCase {
        /// The file that is there.
        file: String,
        /// The file that is not.
        missing: String,
    },
    /// A family's drafts are refused.
    #[error(
        "the family `{family}` almost never yields a valid input; its last try failed at {error}"
    )]
    BarrenFamily {
        /// The family's name.
        family: String,
        /// Why its last draft was refused.
        error: InputError,
    },
    /// The stored cases are too weak.
    #[error("the pitfall `{pitfall}` gets past every stored case")]
    UncaughtPitfall {
        /// The pitfall's name.
        pitfall: String,
    },
    /// The problem has no snapshot.
    #[error("the snapshot is missing")]
    MissingSnapshot,
    /// The answers or the generated inputs have changed.
    #[error("the snapshot differs")]
    ChangedSnapshot {
        /// The lines that only the snapshot has.
        removed: Vec<String>,
        /// The lines that it lacks.
        added: Vec<String>,
    },
    /// The crate's shape cannot be read, or no input meets it.
    #[error("the shape is refused: {0}")]
    Shape(String),
    /// The shape has inputs, but none was found for one seed.
    #[error("the shape gave no input for seed {0}: {1}")]
    Undrawn(u64, String),
    /// The system refused something, so nothing is known about the problem.
    #[error("{0}")]
    System(String),
}

impl Failure {
    /// The input that shows the fault, if there is one.
    pub fn input(&self) -> Option<&str> {
        match self {
            Self::Disagreement { input, .. } => Some(input),
            Self::Misbehaved { input, .. } => input.as_deref(),
            _ => None,
        }
    }
}

/// Why a function did not return.
#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum Cause {
    /// It panicked, at this place and with this message.
    #[error("panicked {0}")]
    Panic(String),
    /// It was given up on.
    #[error("never ends")]
    Hang,
    /// It ran out of stack.
    #[error("overflowed its stack")]
    StackOverflow,
    /// It ended the whole process in some other way, with this status.
    #[error("ended the process ({0})")]
    Abort(String),
}
