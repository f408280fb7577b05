//! One run of a program on one case, with its answer judged.

use std::time::Duration;

use base::error::Error;
use harness::model::case::Case;
use harness::model::definition::Definition;
use run::{Call, Program};
use run::{Run, Verdict};

/// A program, and the problem that it is held to.
#[derive(Clone, Copy)]
pub struct Bench<'a> {
    pub problem: &'a dyn Definition,
    pub program: &'a Program,
    pub is_exact: bool,
}

#[derive(Clone)]
pub struct Attempt {
    pub case: Case,
    pub run: Run,
    /// Where the answers part, if they do. In an accepted run, that is in their layout alone.
    pub lines: Option<[u64; 2]>,
}

impl Bench<'_> {
    pub fn attempt(&self, case: Case, time: Duration) -> Result<Attempt, Error> {
        let output_bytes = case
            .answer
            .as_ref()
            .map_or(256 << 20, |answer| (2 * answer.len()).next_multiple_of(1 << 20));
        let call = Call {
            stdin: Some(&case.input.content),
            time: Some(time),
            output_bytes,
            ..Call::default()
        };
        let mut run = self.program.run(call)?;
        let difference = match &case.answer {
            Some(answer) if run.verdict == Verdict::Accepted => {
                self.problem.compare(&case.input, answer, &run.stdout)?
            }
            _ => None,
        };
        let lines = difference.as_ref().and_then(|difference| difference.lines);
        if let Some(difference) = difference.filter(|it| it.is_wrong() || self.is_exact) {
            (run.verdict, run.detail) = (Verdict::WrongAnswer, difference.detail);
        }
        Ok(Attempt { case, run, lines })
    }
}

impl Attempt {
    pub fn has_passed(&self) -> bool {
        self.run.verdict == Verdict::Accepted
    }
}
