//! What judging is asked, and what it finds.

use std::io;
use std::path::Path;
use std::time::Duration;

use super::attempt::Attempt;
use base::content::Content;
use base::limits::Limits;
use harness::model::compare::Spacing;
use harness::model::instance::Origin;
use harness::model::part::Part;
use run::Verdict;

/// Which cases to generate, and how to compare.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The seed of the first case.
    pub seed: u64,
    pub effort: Effort,
    /// When the layout of an answer counts, if that is not left to the problem.
    pub spacing: Option<Spacing>,
}

/// How many cases to generate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// As many as suit the problem.
    Usual,
    Time(Duration),
    /// So many different ones, or all if there are fewer.
    Cases(u64),
    /// The ones that so many seeds stand for, all run fresh.
    Seeds(u64),
}

impl Options {
    pub fn new(seed: u64, effort: Effort) -> Self {
        Self { seed, effort, spacing: None }
    }
}

/// Is told the stage of the work, and how many of its runs are done, of at most how many, or 0 if
/// that is open.
pub type Progress<'a> = &'a (dyn Fn(&'static str, u64, u64) + Sync);

/// The outcome of judging a program that compiles.
#[derive(Clone, Debug)]
pub struct Report {
    /// The cases run, up to and including the first failure.
    pub cases: u64,
    /// What the program was allowed.
    pub limits: Limits,
    /// The most that it used on any of those cases.
    pub worst: Limits,
    pub evidence: Evidence,
    /// How many more inputs were run that have no answer, since there is no reference.
    pub unjudged: u64,
    /// Whether any case was generated.
    pub has_searched: bool,
    /// The count of some inputs that were all compared, and the bound on their sizes. With an empty
    /// bound, they are all that there are.
    pub listed: Option<(usize, String)>,
    /// Whether the last failure passes now, if it was tried.
    pub passes_last_failure: Option<bool>,
    /// The runs on inputs that have no answer, and all others but the first failure if the cases
    /// were only the samples or one input.
    pub transcripts: Vec<Transcript>,
}

/// What was really compared.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Evidence {
    /// How many different inputs had their answers compared.
    pub inputs: u64,
    /// How many different right answers those had.
    pub answers: u64,
    /// The values in the largest of them, and its bytes.
    pub values: u64,
    pub bytes: u64,
    /// How many more had no right answer to compare with, and went to the program alone.
    pub unanswered: u64,
}

/// What a program printed on one case.
#[derive(Clone, Debug)]
pub struct Transcript {
    /// Where the input came from.
    pub case: String,
    /// Standard output.
    pub stdout: String,
    /// `None` if it ended well, with no answer to compare.
    pub verdict: Option<Verdict>,
    pub detail: String,
    /// Standard error.
    pub stderr: String,
}

/// The smallest failure found. A text of more than 16 MiB is cut short here, but not when saved.
#[derive(Clone, Debug)]
pub struct Rejection {
    /// The kind of failure.
    pub verdict: Verdict,
    /// The first difference, the signal, or the limit that was passed.
    pub detail: String,
    /// The input.
    pub input: String,
    /// A right answer. It is empty if the input is too large for the reference.
    pub expected: String,
    /// What the program printed.
    pub actual: String,
    /// Its standard error, less the middle if it is long.
    pub stderr: String,
    /// The lines of the first difference in `expected` and in `actual`, from 1.
    pub lines: Option<[u64; 2]>,
    /// The stored case that failed first, if it was one.
    pub stored: Option<String>,
    /// The seed of the case that failed first, if it had one.
    pub seed: Option<u64>,
    /// How many values and bytes the input had before it was shrunk, if it was.
    pub shrunk_from: Option<[u64; 2]>,
    /// The flag under which the answer might pass.
    pub hint: Option<String>,
    /// Whether the time guard ended the shrinking, so that another run may give another input.
    pub is_cut_short: bool,
    /// Whether the program did something else when it was given the same input again.
    pub is_unsteady: bool,
    /// The input, the right answer and the program's.
    whole: [Content; 3],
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
    /// The pitfall.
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
    /// at which one mends most of the failures.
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

impl Rejection {
    pub(super) fn of(Attempt { case, run, lines, .. }: &Attempt) -> Self {
        let whole = [
            case.input.content.clone(),
            case.answer.clone().unwrap_or("".into()),
            run.stdout.clone(),
        ];
        let [input, expected, actual] = whole.each_ref().map(|content| content.text().into_owned());
        Self {
            verdict: run.verdict,
            detail: run.detail.clone(),
            input,
            expected,
            actual,
            stderr: run.stderr.clone(),
            lines: *lines,
            stored: if let Origin::Stored(name) = &case.input.origin {
                Some(name.to_string())
            } else {
                None
            },
            seed: case.input.origin.seed(),
            shrunk_from: None,
            hint: None,
            is_cut_short: false,
            is_unsteady: false,
            whole,
        }
    }

    /// Writes the input, the right answer and the program's to these three files.
    pub fn save(&self, paths: [&Path; 3]) -> io::Result<()> {
        self.whole.iter().zip(paths).try_for_each(|(content, path)| content.save(path))
    }
}
