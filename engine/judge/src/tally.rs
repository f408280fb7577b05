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
use harness::model::instance::Origin;

/// No more digests than this are kept, so that a longer run needs no more memory.
const MOST_DIGESTS: usize = 1 << 19;

/// Fewer inputs than this may well have one answer by chance.
const FEW: u64 = 5;

/// The little that is kept of a run, since it may have to wait behind a slow one.
pub struct Summary {
    recipe: Recipe,
    origin: Origin,
    used: Limits,
    input: Mark,
    answer: Option<Mark>,
    transcript: Option<Transcript>,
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
        };
        Self {
            recipe,
            origin: input.origin.clone(),
            used: run.used,
            input: Mark::of(&input.content),
            answer: answer.as_ref().map(Mark::of),
            transcript: (is_shown && attempt.has_passed()).then(transcript),
        }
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
    inputs: HashSet<u64>,
    answers: HashSet<u64>,
    has_answer_with_values: bool,
    generated: Count,
    /// Of those, the ones from a generator.
    printed: Count,
    has_input_with_values: bool,
    /// The first seeds for which a generator printed something new.
    seeds: Vec<u64>,
}

#[derive(Default)]
struct Count {
    all: u64,
    new: u64,
}

impl Count {
    fn add(&mut self, is_new: bool) {
        (self.all, self.new) = (self.all + 1, self.new + u64::from(is_new));
    }

    fn repeats_itself(&self) -> bool {
        self.all > 1 && self.new * 2 <= self.all
    }
}

impl Tally {
    pub fn new(limits: Limits) -> Self {
        let worst = Limits::new(0.0, 0);
        let (evidence, passes_last_failure, transcripts) = Default::default();
        let (spread, largest, inputs, answers, generated, printed, seeds) = Default::default();
        let report = Report { cases: 0, limits, worst, evidence, passes_last_failure, transcripts };
        Self {
            report,
            spread,
            largest,
            inputs,
            answers,
            generated,
            printed,
            seeds,
            has_answer_with_values: false,
            has_input_with_values: false,
        }
    }

    pub fn add(&mut self, Summary { recipe, origin, used, input, answer, transcript }: Summary) {
        let Report { cases, worst, transcripts, evidence, .. } = &mut self.report;
        (*cases, *worst) = (*cases + 1, used.max(*worst));
        transcripts.extend(transcript);

        let is_new = is_new(&mut self.inputs, input.digest);
        if is_generated(&origin) {
            self.generated.add(is_new);
        }
        if let Origin::Generated(seed) = origin {
            self.printed.add(is_new);
            self.has_input_with_values |= input.values > 0;
            self.seeds.extend((is_new && self.seeds.len() < 2).then_some(seed));
        }
        match answer {
            Some(answer) => {
                evidence.inputs += u64::from(is_new);
                evidence.answers += u64::from(self::is_new(&mut self.answers, answer.digest));
                (evidence.bytes, evidence.values) =
                    (evidence.bytes, evidence.values).max((input.bytes, input.values));
                self.has_answer_with_values |= answer.values > 0;
            }
            None => evidence.unanswered += u64::from(is_new),
        }

        if cases.is_power_of_two() && self.spread.len() < 10 {
            self.spread.push(recipe.clone());
        }
        if self.largest.as_ref().is_none_or(|largest| input.bytes >= largest.0) {
            self.largest = Some((input.bytes, recipe));
        }
    }

    /// Seeds with which to test a generator that repeats itself. It may just have few inputs.
    pub fn suspect_seeds(&self) -> Option<&[u64]> {
        (self.printed.repeats_itself() && self.generated.repeats_itself()).then_some(&self.seeds)
    }

    /// Why the cases could not have told a wrong program from a right one, if they could not.
    pub fn doubt(&self, constant: &Constant, has_checker: bool) -> Option<String> {
        let Evidence { inputs, values, unanswered, .. } = self.report.evidence;
        let has_few_inputs = self.generated.repeats_itself() && self.generated.new < 10 * FEW;
        let constant = constant.answer.get().filter(|_| !constant.has_failed.load(Relaxed));
        Some(if self.printed.all > 0 && !self.has_input_with_values {
            SILENT_GENERATOR.into()
        } else if unanswered > inputs {
            format!(
                "the reference answered only {inputs} of {} inputs, of up to {values} values; give a faster one, or lower the shape's bounds",
                inputs + unanswered
            )
        } else if !self.has_answer_with_values && !has_checker {
            SILENT_REFERENCE.into()
        } else {
            let constant =
                constant.filter(|_| self.generated.new >= FEW + unanswered && !has_few_inputs)?;
            format!(
                "a program that always prints `{}` would have passed every generated case; {}tighten the shape, or write a generator, so that other answers come up",
                base::text::shown(constant.text().trim()),
                if has_checker { "mend the checker, " } else { "" }
            )
        })
    }
}

pub const SILENT_GENERATOR: &str =
    "the generator printed nothing; it must print one input to standard output";
pub const SILENT_REFERENCE: &str = "every right answer is empty, so nothing was compared; \
    the reference must read standard input and print its answer";

fn is_new(seen: &mut HashSet<u64>, digest: u64) -> bool {
    seen.len() < MOST_DIGESTS && seen.insert(digest)
}
