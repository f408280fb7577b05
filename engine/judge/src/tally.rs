//! What the cases that a program has run add up to.

use std::collections::HashMap;

use super::attempt::Attempt;
use super::report::{Coverage, Report, Transcript};
use base::limits::Limits;
use harness::cases::recipe::Recipe;
use harness::model::instance::Origin;

/// Repeats are looked for among this many cases, so that a longer run needs no more memory.
const CASES_COUNTED: u64 = 10_000;

/// The little that is kept of a run, since it may have to wait behind a slow one.
pub struct Summary {
    recipe: Recipe,
    used: Limits,
    bytes: u64,
    layout: Option<u64>,
    /// For a case from a generator, a digest of the input.
    generated: Option<u64>,
    /// For a case with an answer, its number of values and a digest of that answer.
    compared: Option<(u64, u64)>,
    transcript: Option<Transcript>,
}

impl Summary {
    pub fn of(recipe: Recipe, attempt: &Attempt, has_shape: bool, is_shown: bool) -> Self {
        let (Attempt { case, run, lines }, input) = (attempt, &attempt.case.input);
        let transcript = || Transcript {
            case: input.origin.to_string(),
            stdout: run.stdout.text().chars().take(1 << 16).collect(),
            stderr: run.stderr.clone(),
        };
        Self {
            recipe,
            used: run.used,
            bytes: input.content.len(),
            layout: lines.filter(|_| attempt.has_passed()).map(|lines| lines[0]),
            generated: matches!(input.origin, Origin::Generated(_)).then(|| input.content.digest()),
            compared: case
                .answer
                .as_ref()
                .map(|it| if has_shape { (input.values(), it.digest()) } else { (0, 0) }),
            transcript: (is_shown && attempt.has_passed()).then(transcript),
        }
    }
}

pub struct Tally {
    pub report: Report,
    /// A few of the cases, from all through the run, and the largest.
    pub spread: Vec<Recipe>,
    pub largest: Option<(u64, Recipe)>,
    inputs: Counts,
    answers: Counts,
}

impl Tally {
    pub fn new(limits: Limits, has_shape: bool) -> Self {
        let report = Report {
            cases: 0,
            limits,
            worst: Limits::new(0.0, 0),
            is_repetitive: false,
            layout: None,
            coverage: has_shape.then(Coverage::default),
            passes_last_failure: None,
            transcripts: Vec::new(),
        };
        Self {
            report,
            spread: Vec::new(),
            largest: None,
            inputs: Counts::default(),
            answers: Counts::default(),
        }
    }

    pub fn add(&mut self, summary: Summary) {
        let Summary { recipe, used, bytes, layout, generated, compared, transcript } = summary;
        let report = &mut self.report;
        report.cases += 1;
        report.worst = report.worst.max(used);
        report.layout = report.layout.or(layout.map(|line| (report.cases, line)));
        report.transcripts.extend(transcript);
        if let Some(digest) = generated {
            self.inputs.add(digest);
            report.is_repetitive = self.inputs.most > 2 && self.inputs.most > self.inputs.total / 2;
        }
        match (&mut report.coverage, compared) {
            (Some(coverage), Some((values, answer))) => {
                (coverage.bytes, coverage.values) =
                    (coverage.bytes, coverage.values).max((bytes, values));
                self.answers.add(answer);
                coverage.is_monotonous =
                    self.answers.total >= 20 && self.answers.most * 10 >= self.answers.total * 9;
            }
            (Some(coverage), None) => coverage.uncompared += 1,
            (None, _) => {}
        }
        if report.cases.is_power_of_two() && self.spread.len() < 10 {
            self.spread.push(recipe.clone());
        }
        if self.largest.as_ref().is_none_or(|largest| bytes >= largest.0) {
            self.largest = Some((bytes, recipe));
        }
    }
}

/// How often the commonest of some digests has come up.
#[derive(Default)]
struct Counts {
    counts: HashMap<u64, u64>,
    most: u64,
    total: u64,
}

impl Counts {
    fn add(&mut self, digest: u64) {
        if self.total < CASES_COUNTED {
            let count = self.counts.entry(digest).or_default();
            *count += 1;
            (self.most, self.total) = (self.most.max(*count), self.total + 1);
        }
    }
}
