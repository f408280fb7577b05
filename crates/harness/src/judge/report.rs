//! What judging finds.

use super::run::Run;
use super::system;
use crate::{Limits, Part};

/// The judgement on a program. It serializes as `accepted`, `wrong-answer` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// Right, and within the limits.
    Accepted,
    /// It ended well, with a wrong answer.
    WrongAnswer,
    /// It used too much CPU time, or waited for too long.
    TimeLimit,
    /// It used too much memory.
    MemoryLimit,
    /// It printed more than 16 MiB.
    OutputLimit,
    /// It was killed by a signal, or its exit status was not 0.
    RuntimeError,
    /// It could not be compiled.
    CompileError,
}

/// The outcome of judging a program that compiles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The cases run, up to and including the first failure.
    pub cases: u64,
    /// What the program was allowed.
    pub limits: Limits,
    /// The most that it used on any of those cases.
    pub worst: Limits,
    /// `None` if it is accepted.
    pub rejection: Option<Rejection>,
    /// Whether the generator of a [`stress`](super::stress()) run printed one input most of the time.
    pub is_repetitive: bool,
}

/// The smallest failure found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rejection {
    /// The kind of failure.
    pub verdict: Verdict,
    /// The first difference, the signal, or the limit that was passed.
    pub detail: String,
    /// The input.
    pub input: String,
    /// A right answer.
    pub expected: String,
    /// What the program printed.
    pub actual: String,
    /// The end of its standard error.
    pub stderr: String,
    /// The mistake, if one pitfall alone predicts all that was seen.
    pub diagnosis: Option<Diagnosis>,
}

/// A named mistake.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The pitfall.
    pub pitfall: Part,
    /// On how many inputs the program did as the pitfall predicts.
    pub cases: usize,
}

impl Report {
    pub(super) fn new(limits: Limits) -> Self {
        Self { cases: 0, limits, worst: Limits::new(0.0, 0), rejection: None, is_repetitive: false }
    }

    pub(super) fn count(&mut self, run: &Run) {
        self.cases += 1;
        self.worst = self.worst.max(run.used);
    }

    /// A program that was too brief to be looked at needed no more memory than the judge itself.
    pub(super) fn accepted(mut self) -> Self {
        if self.worst.megabytes == 0 {
            self.worst.megabytes = system::own_megabytes().min(self.limits.megabytes);
        }
        self
    }

    pub(super) fn rejected(
        self,
        run: Run,
        input: String,
        expected: String,
        diagnosis: Option<Diagnosis>,
    ) -> Self {
        let Run { verdict, detail, stdout: actual, stderr, .. } = run;
        Self {
            rejection: Some(Rejection {
                verdict,
                detail,
                input,
                expected,
                actual,
                stderr,
                diagnosis,
            }),
            ..self
        }
    }
}
