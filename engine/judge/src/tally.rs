//! The one account of what a program has passed, from which an acceptance follows or does not.

use std::cmp::Reverse;
use std::collections::HashSet;

use base::limits::Limits;
use problem::case::Expected;
use problem::instance::Origin;
use problem::recipe::Recipe;

use crate::attempt::Attempt;
use crate::report::{Extent, Report, Transcript};

/// No more digests than this are kept, so that a longer run needs no more memory.
const MOST_ANSWERS: usize = 100_000;

const MOST_SHOWN: usize = 100;
const MOST_SHOWN_CHARACTERS: usize = 1 << 16;

/// So many of the cases that passed are kept for naming a mistake, and so many for trying helpers.
const MOST_PASSED: usize = 400;
const MOST_SPREAD: usize = 10;
const MOST_UNCOMPARED: usize = 14;

/// The little that is kept of a run, since it may have to wait behind a slow one.
pub struct Summary {
    recipe: Recipe,
    origin: Origin,
    has_passed: bool,
    used: Limits,
    input: Extent,
    /// The digest of an input that may have come before. The search has none such.
    digest: Option<u64>,
    basis: Basis,
    transcript: Option<Transcript>,
}

#[derive(Clone)]
pub struct Passed {
    pub recipe: Recipe,
    pub is_compared: bool,
}

/// A fresh run that had no answer to be compared with.
pub struct Uncompared {
    pub recipe: Recipe,
    bytes: u64,
    /// The digest of its output.
    pub output: u64,
}

/// What an output was held against.
#[derive(Clone, Copy)]
enum Basis {
    Answer {
        digest: u64,
        is_blank: bool,
    },
    Interactor,
    /// With the digest of the output.
    Nothing(u64),
}

impl Summary {
    pub fn of(recipe: &Recipe, attempt: &Attempt) -> Self {
        let Attempt { case, run, .. } = attempt;
        let basis = match &case.expected {
            Expected::Known(answer) => {
                Basis::Answer { digest: answer.digest(), is_blank: answer.is_blank() }
            }
            Expected::NotNeeded => Basis::Interactor,
            Expected::TooLarge | Expected::Missing | Expected::Invalid(_) => {
                Basis::Nothing(run.stdout.digest())
            }
        };
        let origin = &case.input.origin;
        let may_repeat = origin.is_chosen() || matches!(origin, Origin::Listed(_));
        let summary = Self {
            recipe: recipe.clone(),
            origin: origin.clone(),
            has_passed: attempt.has_passed(),
            used: if run.is_warm { Limits::NOTHING } else { run.used },
            input: Extent::of(&case.input.content),
            digest: may_repeat.then(|| case.input.content.digest()),
            basis,
            transcript: None,
        };
        if summary.is_unjudged() { summary.shown(attempt) } else { summary }
    }

    /// The same with all that the program printed.
    pub fn shown(self, Attempt { case, run, .. }: &Attempt) -> Self {
        let transcript = Transcript {
            case: case.input.origin.to_string(),
            stdout: run.stdout.text().chars().take(MOST_SHOWN_CHARACTERS).collect(),
            stderr: run.stderr.clone(),
            verdict: if self.is_unjudged() { None } else { Some(run.verdict) },
            detail: run.detail.clone(),
        };
        Self { transcript: Some(transcript), ..self }
    }

    /// Whether it ended well on a stored input that has no answer.
    fn is_unjudged(&self) -> bool {
        self.has_passed && self.origin.is_chosen() && matches!(self.basis, Basis::Nothing(_))
    }
}

#[derive(Default)]
pub struct Tally {
    pub report: Report,
    /// The first cases that passed.
    pub passed: Vec<Recipe>,
    /// Digests of the stored inputs.
    pub stored: HashSet<u64>,
    pub has_answer_with_values: bool,
    /// How many different generated inputs were compared.
    pub generated: u64,
    /// The largest of them, with the designs first.
    pub uncompared: Vec<Uncompared>,
    /// Fresh cases that were compared, each about as large as any before it.
    pub large_compared: Vec<Recipe>,
    pub slowest: Option<Recipe>,
    spread: Vec<Passed>,
    largest: Option<Passed>,
    answers: HashSet<u64>,
}

impl Tally {
    pub fn add(&mut self, summary: Summary) {
        let is_new = summary.digest.is_none_or(|digest| self.stored.insert(digest));
        self.report.has_searched |= !summary.origin.is_chosen();
        if summary.used.time > self.report.worst.time {
            self.slowest = Some(summary.recipe.clone());
        }
        self.report.worst = self.report.worst.max(summary.used);
        if summary.has_passed && summary.used != Limits::NOTHING {
            self.keep_for_twins(&summary);
        }
        if summary.is_unjudged() {
            self.report.unjudged += 1;
        } else {
            self.count_case(&summary);
            self.count_evidence(&summary, is_new);
        }
        self.show(summary);
    }

    /// Keeps what it printed, and counts nothing.
    pub fn show(&mut self, summary: Summary) {
        if self.report.transcripts.len() < MOST_SHOWN {
            self.report.transcripts.extend(summary.transcript);
        }
    }

    fn keep_for_twins(&mut self, Summary { recipe, input, basis, .. }: &Summary) {
        match *basis {
            Basis::Nothing(output) => {
                self.uncompared.push(Uncompared {
                    recipe: recipe.clone(),
                    bytes: input.bytes,
                    output,
                });
                let is_staple =
                    |it: &Uncompared| it.recipe.design().is_some_and(|it| it.cap == u64::MAX);
                self.uncompared.sort_by_key(|it| Reverse((is_staple(it), it.bytes)));
                self.uncompared.truncate(MOST_UNCOMPARED);
            }
            _ if input.bytes >= self.report.evidence.largest.bytes / 2
                && self.large_compared.len() < MOST_PASSED =>
            {
                self.large_compared.push(recipe.clone());
            }
            _ => {}
        }
    }

    fn count_case(&mut self, Summary { recipe, has_passed, input, basis, .. }: &Summary) {
        let passed =
            || Passed { recipe: recipe.clone(), is_compared: !matches!(basis, Basis::Nothing(_)) };
        self.report.cases += 1;
        if self.report.cases.is_power_of_two() && self.spread.len() < MOST_SPREAD {
            self.spread.push(passed());
        }
        if *has_passed && self.passed.len() < MOST_PASSED {
            self.passed.push(recipe.clone());
        }
        if *input >= self.report.largest {
            self.report.largest = *input;
            self.largest = Some(passed());
        }
    }

    fn count_evidence(&mut self, summary: &Summary, is_new: bool) {
        let evidence = &mut self.report.evidence;
        match summary.basis {
            Basis::Nothing(_) => return evidence.unanswered += u64::from(is_new),
            Basis::Interactor => {}
            Basis::Answer { digest, is_blank } => {
                if self.answers.len() < MOST_ANSWERS {
                    self.answers.insert(digest);
                }
                evidence.answers = self.answers.len() as u64;
                self.has_answer_with_values |= !is_blank;
            }
        }
        evidence.inputs += u64::from(is_new);
        evidence.largest = evidence.largest.max(summary.input);
        self.generated += u64::from(summary.origin.is_random());
    }

    /// A few of the cases, from all through the run, and the largest.
    pub fn spread(&self) -> Vec<Passed> {
        self.spread.iter().chain(&self.largest).cloned().collect()
    }
}
