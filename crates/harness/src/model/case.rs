//! An input with its answer.

use super::definition::Definition;
use super::instance::Instance;
use crate::author::pitfall::Prediction;
use base::content::Content;
use base::error::Error;

#[derive(Clone)]
pub struct Case {
    pub input: Instance,
    /// `None` if the input is too large for the reference.
    pub answer: Option<Content>,
}

impl Case {
    /// The input with the reference's answer.
    pub fn answered(problem: &dyn Definition, input: Instance) -> Result<Self, Error> {
        Ok(Self { answer: problem.answer(&input)?, input })
    }

    /// The answer, or nothing if there is none.
    pub fn answer_text(&self) -> String {
        self.answer.as_ref().map(|answer| answer.text().into_owned()).unwrap_or_default()
    }

    pub fn accepts(&self, problem: &dyn Definition, answer: &str) -> Result<bool, Error> {
        let Some(expected) = &self.answer else { return Ok(true) };
        let difference = problem.compare(&self.input, expected, &answer.into())?;
        Ok(difference.is_none_or(|difference| difference.is_layout))
    }

    /// Whether a program that does as predicted is rejected here.
    pub fn catches(
        &self,
        problem: &dyn Definition,
        prediction: &Prediction,
    ) -> Result<bool, Error> {
        prediction.is_wrong(|answer| self.accepts(problem, answer))
    }
}
