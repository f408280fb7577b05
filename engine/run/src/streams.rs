//! The files that a program reads and writes in place of its standard streams.

/// A program that prints nothing may answer in this file.
pub const USUAL_OUTPUT: &str = "output.txt";

#[derive(Clone, Debug, Default)]
pub struct Streams {
    pub(crate) input: Option<String>,
    pub(crate) output: Option<String>,
    /// Whether standard output counts if the file is not written.
    pub(crate) is_lenient: bool,
}

impl Streams {
    /// An empty name stands for the stream itself.
    pub fn named(input: String, output: String) -> Result<Self, String> {
        let is_plain = |name: &&String| {
            !name.starts_with('.')
                && name.chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter))
        };
        if let Some(name) = [&input, &output].into_iter().find(|name| !is_plain(name)) {
            return Err(format!("`{name}` is not a plain file name"));
        }
        let [input, output] =
            [input, output].map(|name| Some(name).filter(|name| !name.is_empty()));
        Ok(Self { input, output, is_lenient: false })
    }

    /// For a reference, which may be written either way.
    pub fn or_standard(&self) -> Self {
        Self { is_lenient: true, ..self.clone() }
    }

    pub fn output_file(&self) -> Option<&str> {
        self.output.as_deref()
    }

    pub fn is_standard(&self) -> bool {
        self.input.is_none() && self.output.is_none()
    }
}
