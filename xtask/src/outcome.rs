//! What a command comes to.

/// What is left to print, and whether the command's checks passed.
pub struct Outcome {
    pub text: String,
    pub passed: bool,
}

impl From<String> for Outcome {
    fn from(text: String) -> Self {
        Self { text, passed: true }
    }
}
