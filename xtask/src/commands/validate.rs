//! `validate`: what the validators of an exported package call.

use std::path::PathBuf;

use anyhow::Result;

use super::Outcome;
use crate::arguments::{self, ProblemInput};

#[derive(clap::Args)]
pub struct Validate {
    #[command(flatten)]
    input: ProblemInput,
    /// Judge the output on standard input, given this right answer to FILE
    #[arg(long, value_name = "FILE", requires = "file")]
    answer: Option<PathBuf>,
}

impl Validate {
    pub fn run(self) -> Result<Outcome> {
        let objection = match &self.answer {
            Some(answer) => {
                let ((_, expected), (_, actual)) =
                    (arguments::read(Some(answer))?, arguments::read(None)?);
                self.input.read()?.objection(&expected, &actual)?
            }
            None => self.objection_to_input()?,
        };
        Ok(Outcome {
            passed: objection.is_none(),
            text: objection.map(|why| why + "\n").unwrap_or_default(),
        })
    }

    /// Contestants' programs rely on the layout, so nothing but the canonical text will do.
    fn objection_to_input(&self) -> Result<Option<String>> {
        let (_, text) = arguments::read(self.input.file.as_deref())?;
        Ok(match self.input.problem.read(&text) {
            Ok(input) if input.text() == text => None,
            Ok(input) => {
                let lines = input.text().split_inclusive('\n').zip(text.split_inclusive('\n'));
                let line = 1 + lines.take_while(|(canonical, given)| canonical == given).count();
                Some(format!(
                    "line {line}: the values are valid, but not laid out as the statement says"
                ))
            }
            Err(error) => Some(error.to_string()),
        })
    }
}
