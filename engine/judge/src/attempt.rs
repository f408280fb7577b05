//! One run of a program on one case, with its answer judged.

use std::time::Duration;

use crate::folder::Folder;
use base::content::Content;
use base::error::Error;
use harness::model::case::Case;
use harness::model::compare::Spacing;
use harness::model::definition::Definition;
use run::{Call, Program};
use run::{Run, Verdict};

/// A program, and the problem that it is held to.
#[derive(Clone, Copy)]
pub struct Bench<'a> {
    pub problem: &'a dyn Definition,
    pub program: &'a Program,
    /// The user's rule, in place of the problem's.
    pub spacing: Option<Spacing>,
    /// How much the program may print, if the problem says so.
    pub output_bytes: Option<u64>,
    pub is_warm: bool,
    /// Whether there are no right answers, so that an output which passes stands in for one.
    pub is_answerless: bool,
    /// The problem's folder, if it is interactive.
    pub interactive: Option<&'a Folder>,
}

#[derive(Clone)]
pub struct Attempt {
    pub case: Case,
    pub run: Run,
    /// Where the answers part, if they do.
    pub lines: Option<[u64; 2]>,
    /// The flag under which this answer would pass, if there is one.
    pub hint: Option<String>,
}

impl Bench<'_> {
    pub fn attempt(&self, mut case: Case, time: Duration) -> Result<Attempt, Error> {
        if let Some(run) =
            self.interactive.and_then(|folder| folder.judge_dialogue(self.program, &case, time))
        {
            return Ok(Attempt { case, run: run?, lines: None, hint: None });
        }
        let output_bytes = Some(match (self.output_bytes, &case.answer) {
            (Some(stated), answer) => stated.max(answer.as_ref().map_or(0, Content::len)),
            (None, Some(answer)) => (2 * answer.len()).max(16 << 20).next_multiple_of(1 << 20),
            (None, None) => 256 << 20,
        });
        let call = Call {
            stdin: Some(&case.input.content),
            time: Some(time),
            output_bytes,
            is_warm: self.is_warm,
            ..Call::default()
        };
        let (mut run, mut lines, mut hint) = (self.program.run(call)?, None, None);
        let spacing = self.spacing.unwrap_or_else(|| self.problem.spacing(&case.input));
        if let (Some(answer), Verdict::Accepted) = (&case.answer, run.verdict)
            && let Some(difference) = self.problem.compare(&case.input, answer, &run.stdout)?
            && (difference.is_wrong() || spacing.counts_in(answer))
        {
            if difference.is_layout && spacing == Spacing::InDrawings {
                hint = Some("The right answer is a drawing, so its spaces count. If they do not, add --tokens.".into());
            }
            (run.verdict, run.detail, lines) =
                (Verdict::WrongAnswer, difference.detail, difference.lines);
        }
        if self.is_answerless
            && run.verdict == Verdict::Accepted
            && case.answer.as_ref().is_some_and(Content::is_blank)
        {
            case.answer = Some(run.stdout.clone());
        }
        Ok(Attempt { case, run, lines, hint })
    }
}

impl Attempt {
    pub fn has_passed(&self) -> bool {
        self.run.verdict == Verdict::Accepted
    }
}
