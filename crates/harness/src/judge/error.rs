//! What can keep a program from being judged.

use std::io;

use crate::Failure;

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The source does not compile. These are the compiler's words.
    #[error("it does not compile:\n{0}")]
    Compile(String),
    /// This compiler, interpreter or command is not there.
    #[error("cannot find `{0}`; is it installed, and on the PATH?")]
    Missing(String),
    /// No language has the source's extension.
    #[error("cannot tell the language of {file}; the known extensions are {known}")]
    #[non_exhaustive]
    UnknownLanguage {
        /// The source.
        file: String,
        /// The extensions that are known.
        known: String,
    },
    /// The system refused something.
    #[error("cannot {action}: {cause}")]
    #[non_exhaustive]
    System {
        /// What was tried.
        action: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The reference or the generator of a [`stress`](super::stress()) run failed.
    #[error("the {role} failed on seed {seed}: {detail}")]
    #[non_exhaustive]
    Helper {
        /// `reference` or `generator`.
        role: &'static str,
        /// The seed that the generator was given.
        seed: u64,
        /// The signal, the status, or the limit that was passed.
        detail: String,
        /// The end of its standard error.
        stderr: String,
    },
    /// The problem's own code or test data is at fault.
    #[error("the problem itself is at fault: {0}")]
    Problem(Failure),
    /// The user pressed Ctrl-C, or a signal asked for the end.
    #[error("interrupted")]
    Interrupted,
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::Problem(failure)
    }
}

/// For `map_err`.
pub fn cannot(action: impl ToString) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::System { action: action.to_string(), cause }
}
