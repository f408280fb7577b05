//! The one account of what a program has passed, from which an acceptance follows or does not.

use std::collections::HashSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::attempt::Attempt;
use super::report::{Evidence, Report, Transcript};
use base::content::Content;
use base::error::Error;
use base::limits::Limits;
use harness::cases::recipe::Recipe;
use harness::model::case::Case;
use harness::model::definition::Definition;
use harness::model::instance::{Instance, Origin};

/// No more digests than this are kept, so that a longer run needs no more memory.
const MOST_DIGESTS: usize = 3 << 20;
const MOST_ANSWERS: usize = 100_000;

const MOST_SHOWN: usize = 100;

/// So many of the cases that passed are kept for naming a mistake.
const MOST_PASSED: usize = 400;

/// Fewer inputs than this may well have one answer by chance.
const FEW: u64 = 5;

/// The little that is kept of a run, since it may have to wait behind a slow one.
pub struct Summary {
    recipe: Recipe,
    origin: Origin,
    /// `None` if the program was not run.
    used: Option<Limits>,
    input: Mark,
    answer: Option<Mark>,
    pub transcript: Option<Transcript>,
}

#[derive(Clone, Copy)]
struct Mark {
    digest: u64,
    values: u64,
    bytes: u64,
}

impl Mark {
    fn of(content: &Content) -> Self {
        let (digest, values) = base::text::digest_and_values(&content.text());
        Self { digest, values, bytes: content.len() }
    }
}

impl Summary {
    pub fn of(recipe: Recipe, attempt: &Attempt, is_shown: bool) -> Self {
        let Attempt { case: Case { input, answer }, run, .. } = attempt;
        let transcript = || Transcript {
            case: input.origin.to_string(),
            stdout: run.stdout.text().chars().take(1 << 16).collect(),
            stderr: run.stderr.clone(),
            verdict: Some(run.verdict).filter(|_| answer.is_some() || !attempt.has_passed()),
            detail: run.detail.clone(),
        };
        let is_unjudged =
            answer.is_none() && matches!(input.origin, Origin::Stored(_) | Origin::Given(_));
        Self {
            recipe,
            origin: input.origin.clone(),
            used: Some(if run.is_warm { Limits::new(0.0, 0) } else { run.used }),
            input: Mark::of(&input.content),
            answer: answer.as_ref().map(Mark::of),
            transcript: (is_shown || (is_unjudged && attempt.has_passed())).then(transcript),
        }
    }

    pub fn unanswered(recipe: Recipe, Case { input, .. }: &Case) -> Self {
        let (origin, input) = (input.origin.clone(), Mark::of(&input.content));
        Self { recipe, origin, used: None, input, answer: None, transcript: None }
    }
}

/// A program that prints the first generated case's answer whatever it is given. It is judged
/// beside the real one, until it fails.
#[derive(Default)]
pub struct Constant {
    answer: OnceLock<Content>,
    has_failed: AtomicBool,
}

impl Constant {
    pub fn attempt(
        &self,
        problem: &dyn Definition,
        Case { input, answer }: &Case,
    ) -> Result<(), Error> {
        let Some(answer) = answer
            .as_ref()
            .filter(|_| is_generated(&input.origin) && !self.has_failed.load(Relaxed))
        else {
            return Ok(());
        };
        let constant = self.answer.get_or_init(|| answer.clone());
        if constant.digest() != answer.digest() {
            match problem.compare(input, answer, constant) {
                Ok(None) => {}
                Err(error) if error.is_fatal() => return Err(error),
                _ => self.has_failed.store(true, Relaxed),
            }
        }
        Ok(())
    }
}

fn is_generated(origin: &Origin) -> bool {
    matches!(origin, Origin::Drawn(..) | Origin::Generated(_) | Origin::Aimed)
}

pub struct Tally {
    pub report: Report,
    /// A few of the cases, from all through the run, and the largest.
    pub spread: Vec<Recipe>,
    pub largest: Option<(u64, Recipe)>,
    pub passed: Vec<Recipe>,
    /// Whether the problem has a way to generate cases, and whether that has given all that it can.
    pub is_generating: bool,
    pub is_used_up: bool,
    pub why_undrawn: Option<String>,
    /// Digests of the inputs that have been met.
    pub inputs: HashSet<u64>,
    answers: HashSet<u64>,
    has_answer_with_values: bool,
    /// How many different generated inputs were compared.
    generated: u64,
    printed: Printed,
}

/// What the generators have printed.
#[derive(Default)]
struct Printed {
    all: u64,
    new: u64,
    has_values: bool,
    /// The first seeds that gave something new.
    seeds: Vec<u64>,
}

impl Tally {
    pub fn new(limits: Limits) -> Self {
        let (evidence, listed, passes_last_failure, transcripts) = Default::default();
        let (spread, largest, passed, inputs, answers, generated, printed) = Default::default();
        let (is_generating, is_used_up, why_undrawn, has_answer_with_values) = Default::default();
        let report = Report {
            cases: 0,
            limits,
            worst: Limits::new(0.0, 0),
            evidence,
            unjudged: 0,
            has_searched: false,
            listed,
            passes_last_failure,
            transcripts,
        };
        Self {
            report,
            spread,
            largest,
            passed,
            is_generating,
            is_used_up,
            why_undrawn,
            inputs,
            answers,
            has_answer_with_values,
            generated,
            printed,
        }
    }

    /// Whether the input is new.
    pub fn meet(&mut self, input: &Instance) -> bool {
        self.meet_digest(input.content.digest(), &input.origin, input.content.is_blank())
    }

    fn meet_digest(&mut self, digest: u64, origin: &Origin, is_blank: bool) -> bool {
        let is_new = if self.inputs.len() < MOST_DIGESTS {
            self.inputs.insert(digest)
        } else {
            !self.inputs.contains(&digest)
        };
        if let &Origin::Generated(seed) = origin {
            let Printed { all, new, has_values, seeds } = &mut self.printed;
            (*all, *new, *has_values) =
                (*all + 1, *new + u64::from(is_new), *has_values || !is_blank);
            seeds.extend((is_new && seeds.len() < 2).then_some(seed));
        }
        is_new
    }

    /// Counts a case that was run whether or not it is new.
    pub fn add_unmet(&mut self, summary: Summary) {
        self.is_generating |= is_generated(&summary.origin);
        let is_new =
            self.meet_digest(summary.input.digest, &summary.origin, summary.input.values == 0);
        self.count(summary, is_new);
    }

    /// Counts a case that has been met, and found new. Returns whether the program ran on it.
    pub fn add(&mut self, summary: Summary) -> bool {
        let has_run = summary.used.is_some();
        // Once the record is full, an input may come twice unnoticed, and is not counted as different.
        self.count(summary, self.inputs.len() < MOST_DIGESTS);
        has_run
    }

    fn count(
        &mut self,
        Summary { recipe, origin, used, input, answer, transcript }: Summary,
        is_new: bool,
    ) {
        let Report { cases, worst, transcripts, evidence, unjudged, has_searched, .. } =
            &mut self.report;
        let is_unjudged =
            transcript.as_ref().is_some_and(|transcript| transcript.verdict.is_none());
        transcripts.extend(transcript.filter(|_| transcripts.len() < MOST_SHOWN));
        *has_searched |= !matches!(origin, Origin::Stored(_) | Origin::Given(_));
        if is_unjudged {
            (*unjudged, *worst) = (*unjudged + 1, used.map_or(*worst, |used| used.max(*worst)));
            return;
        }
        match answer {
            Some(answer) => {
                evidence.inputs += u64::from(is_new);
                evidence.answers += u64::from(
                    self.answers.len() < MOST_ANSWERS && self.answers.insert(answer.digest),
                );
                (evidence.bytes, evidence.values) =
                    (evidence.bytes, evidence.values).max((input.bytes, input.values));
                self.has_answer_with_values |= answer.values > 0;
                self.generated += u64::from(is_new && is_generated(&origin));
            }
            None => evidence.unanswered += u64::from(is_new),
        }
        let Some(used) = used else { return };
        (*cases, *worst) = (*cases + 1, used.max(*worst));
        if cases.is_power_of_two() && self.spread.len() < 10 {
            self.spread.push(recipe.clone());
        }
        if self.passed.len() < MOST_PASSED {
            self.passed.push(recipe.clone());
        }
        if self.largest.as_ref().is_none_or(|largest| input.bytes >= largest.0) {
            self.largest = Some((input.bytes, recipe));
        }
    }

    /// Seeds with which to test a generator that repeats itself. It may just have few inputs.
    pub fn suspect_seeds(&self) -> Option<&[u64]> {
        let Printed { all, new, seeds, .. } = &self.printed;
        (*all > 1 && new * 2 <= *all).then_some(seeds)
    }

    /// Why the cases could not have told a wrong program from a right one, if they could not.
    pub fn doubt(&self, constant: &Constant, has_checker: bool) -> Option<String> {
        let Evidence { inputs, values, unanswered, .. } = self.report.evidence;
        let is_proof = self.report.listed.as_ref().is_some_and(|listed| listed.1.is_empty());
        let has_few_inputs = is_proof
            || self.generated < FEW
            || ((self.is_used_up || self.suspect_seeds().is_some()) && self.generated < 10 * FEW);
        let constant = constant.answer.get().filter(|_| !constant.has_failed.load(Relaxed));
        Some(if let Some(shown) = self.report.transcripts.first().filter(|_| inputs == 0) {
            format!("{} {NO_REFERENCE}", shown.case)
        } else if self.printed.all > 0 && !self.printed.has_values {
            SILENT_GENERATOR.into()
        } else if let Some(why) =
            self.why_undrawn.as_ref().filter(|_| self.generated + unanswered == 0)
        {
            format!("the shape gave no valid input: {why}")
        } else if 2 * unanswered > 3 * inputs {
            format!(
                "the reference answered only {inputs} of {} inputs, of up to {values} values; give a faster one, or lower the shape's bounds",
                inputs + unanswered
            )
        } else if inputs > 0 && !self.has_answer_with_values && !has_checker {
            SILENT_REFERENCE.into()
        } else {
            let constant = constant.filter(|_| self.is_generating && !has_few_inputs)?;
            format!(
                "a program that always prints `{}` would have passed every generated case; {}tighten the shape, or write a generator, so that other answers come up",
                base::text::shown(constant.text().trim()),
                if has_checker { "mend the checker, " } else { "" }
            )
        })
    }
}

pub const NO_REFERENCE: &str =
    "has no answer, and there is no reference to give one; add a solution named `reference`";
pub const SILENT_GENERATOR: &str =
    "the generator printed nothing; it must print one input to standard output";
pub const SILENT_REFERENCE: &str = "every right answer is empty, so nothing was compared; \
    the reference must read standard input and print its answer, or else add --files NAME";
