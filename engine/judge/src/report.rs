//! What judging finds.

use std::time::Duration;

use base::content::Content;
use base::limits::Limits;
use harness::Part;
use problem::explore::Proof;
use problem::instance::Origin;
use run::{Finding, Verdict};

use crate::attempt::Attempt;

/// What a program has been run on.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The cases run, up to and including the first failure.
    pub cases: u64,
    /// What the program was allowed.
    pub limits: Limits,
    /// The most that it used on any of those cases.
    pub worst: Limits,
    pub evidence: Evidence,
    /// The largest input that it ran on, compared or not.
    pub largest: Extent,
    /// The slowest input in words, if designs were tried.
    pub slowest: Vec<String>,
    /// What the reference did on the inputs that it has not answered. It is empty if there is none.
    pub shortfalls: Vec<String>,
    /// How many inputs the reference has shown to be invalid. They are no cases.
    pub refused: u64,
    /// How many stored inputs were run that have no answer, since there is no reference.
    pub unjudged: u64,
    /// Whether any case was generated.
    pub has_searched: bool,
    /// Why the search had no warm runs, if it had none.
    pub why_fresh: Option<&'static str>,
    pub proof: Option<Proof>,
    /// Whether the last failure passes now, if it was tried.
    pub passes_last_failure: Option<bool>,
    /// The runs on inputs that have no answer, and all others but the first failure if the cases
    /// were only the samples or one input.
    pub transcripts: Vec<Transcript>,
}

/// What was really compared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    /// How many different inputs had their answers compared.
    pub inputs: u64,
    /// How many different right answers those had.
    pub answers: u64,
    pub largest: Extent,
    /// How many more had no right answer to compare with, and went to the program alone.
    pub unanswered: u64,
}

/// How long a text is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Extent {
    pub bytes: u64,
    pub values: u64,
}

/// What a program printed on one case.
#[derive(Clone, Debug)]
pub struct Transcript {
    /// Where the input came from.
    pub case: String,
    pub stdout: String,
    /// `None` if it ended well, with no answer to compare.
    pub verdict: Option<Verdict>,
    pub detail: String,
    pub stderr: String,
}

/// The smallest failure found.
#[derive(Clone)]
pub struct Rejection {
    pub attempt: Attempt,
    /// Where the input that failed first came from.
    pub origin: Origin,
    /// How long that was, if it has been shrunk.
    pub shrunk_from: Option<Extent>,
    /// The flag under which the answer might pass.
    pub hint: Option<String>,
    /// Whether the time guard ended the shrinking, so that another run may give another input.
    pub is_cut_short: bool,
    /// Why it is slow, for a time-out.
    pub slowness: Option<Slowness>,
    /// What a twin has shown.
    pub cause: Option<Cause>,
}

/// As much as is clear about a time-out.
#[derive(Clone, Default)]
pub struct Slowness {
    /// The input in a few sentences.
    pub input: Vec<String>,
    pub growth: Option<Growth>,
    /// Where most of the time is spent, the busiest line first.
    pub lines: Vec<Line>,
    pub advice: Vec<String>,
    /// A small input on which it fails in another way.
    pub other_failure: Option<Box<Attempt>>,
}

#[derive(Clone)]
pub struct Growth {
    /// The time on the same design at smaller sizes, each with those in words.
    pub points: Vec<(String, Duration)>,
    /// Such as `N × Q`, if the time follows the sizes so plainly.
    pub formula: Option<String>,
    /// What the failing input would take.
    pub foreseen: Option<Duration>,
}

/// A line on which the answer depends, and how that is known.
#[derive(Clone)]
pub struct Cause {
    pub words: String,
    pub line: Line,
}

/// What a build with checks finds, with the smallest input found on which it does.
#[derive(Clone, Debug)]
pub struct Inspection {
    pub finding: Finding,
    /// The program may well get its answer right.
    pub input: Content,
    /// Whether its answer was compared, and right.
    pub is_right: bool,
}

/// What came of the search for a name.
#[derive(Clone, Debug, PartialEq)]
pub enum Naming {
    /// One mistake, or two together, predicted the program on so many inputs.
    Explained(Vec<Named>, usize),
    /// No known mistake or pair explains every run.
    Unexplained,
    /// The runs fit some explanation, but do not single it out.
    Undecided,
    /// The search ran out of time.
    OutOfTime,
}

/// One mistake of an explanation.
#[derive(Clone, Debug, PartialEq)]
pub struct Named {
    pub pitfall: Part,
    /// Which of its members it is, in words. There are several if no run tells them apart.
    pub members: Vec<String>,
}

/// What came of the search for a change of one line.
#[derive(Clone, Debug)]
pub enum Fix {
    /// With the line as it becomes, and what the changed program has passed.
    Found { line: Line, becomes: String, evidence: Evidence },
    /// With the count of changes that were run, of those that there was no time for, and the lines
    /// at which one fixes most of the failures.
    None { tried: usize, untried: usize, places: Vec<Line> },
    /// Why no change could be judged.
    Unfit(String),
}

/// A line of the source.
#[derive(Clone, Debug)]
pub struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

impl Extent {
    pub fn of(content: &Content) -> Self {
        Self { bytes: content.len(), values: content.values() }
    }
}

impl Rejection {
    pub(crate) fn of(attempt: Attempt) -> Self {
        let origin = attempt.case.input.origin.clone();
        Self {
            attempt,
            origin,
            shrunk_from: None,
            hint: None,
            is_cut_short: false,
            slowness: None,
            cause: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.attempt.run.verdict
    }

    pub fn input(&self) -> &Content {
        &self.attempt.case.input.content
    }
}
