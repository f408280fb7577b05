//! A valid input of any problem, and what can be asked of it.

use std::fmt::Display;
use std::hint::black_box;
use std::sync::Arc;

use crate::{Entry, Failure, Part, Picture, Prediction, Problem, compare, watch};

/// An input that its problem has read and accepted.
#[derive(Clone)]
pub struct Input {
    pub(crate) problem: &'static Entry,
    pub(crate) text: Arc<str>,
    pub(crate) parsed: Arc<dyn Parsed>,
}

impl Input {
    /// The canonical text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The reference's answer.
    pub fn answer(&self) -> Result<String, Failure> {
        self.solve(self.problem.variants()[0])
    }

    /// Whether this input is small enough for the variant.
    pub fn suits(&self, variant: Part) -> Result<bool, Failure> {
        let culprit = format_args!("the limit of `{}`", variant.name);
        self.watch(culprit, || self.parsed.suits(variant.index))
    }

    /// The variant's answer. Ask [`suits`](Self::suits) first.
    pub fn solve(&self, variant: Part) -> Result<String, Failure> {
        let culprit = format_args!("the variant `{}`", variant.name);
        self.watch(culprit, || self.parsed.solve(variant.index))
    }

    /// Runs the variant and does nothing else, for a benchmark to time.
    pub fn exercise(&self, variant: Part) {
        self.parsed.exercise(variant.index);
    }

    /// What is wrong with the `actual` answer, if anything, given a right one.
    pub fn objection(&self, expected: &str, actual: &str) -> Result<Option<String>, Failure> {
        self.watch("the check", || self.parsed.objection(expected, actual))
    }

    /// [`Problem::explain`].
    pub fn explain(&self) -> Result<Option<Picture>, Failure> {
        self.watch("`explain`", || self.parsed.explain())
    }

    pub(crate) fn predict(&self, pitfall: Part) -> Result<Prediction, Failure> {
        let culprit = format_args!("the pitfall `{}`", pitfall.name);
        self.watch(culprit, || self.parsed.predict(pitfall.index))
    }

    /// The drafts of [`Problem::simpler`], after the first `skip`.
    pub(crate) fn simpler(&self, skip: usize) -> impl Iterator<Item = Result<String, Failure>> {
        let mut drafts = None;
        std::iter::from_fn(move || {
            let next = || drafts.get_or_insert_with(|| self.parsed.simpler(skip)).next();
            self.watch("`simpler`", next).transpose()
        })
    }

    /// Inputs are ordered by this, from simple to complex.
    pub(crate) fn weight(&self) -> (usize, usize, &str) {
        weight(&self.text)
    }

    fn watch<T>(&self, culprit: impl Display, code: impl FnOnce() -> T) -> Result<T, Failure> {
        watch::call(culprit, Some(&self.text), code)
    }
}

pub(crate) fn weight(text: &str) -> (usize, usize, &str) {
    (text.split_ascii_whitespace().count(), text.len(), text)
}

/// The side of [`Problem`] that needs no types. Variants and pitfalls go by their index.
pub(crate) trait Parsed: Display + Send + Sync {
    fn suits(&self, variant: usize) -> bool;
    fn solve(&self, variant: usize) -> String;
    fn exercise(&self, variant: usize);
    fn objection(&self, expected: &str, actual: &str) -> Option<String>;
    fn explain(&self) -> Option<Picture>;
    fn predict(&self, pitfall: usize) -> Prediction;
    fn simpler(&self, skip: usize) -> Box<dyn Iterator<Item = String> + '_>;
}

impl<P: Problem> Parsed for P {
    fn suits(&self, variant: usize) -> bool {
        P::VARIANTS[variant].takes.is_none_or(|takes| takes(self))
    }

    fn solve(&self, variant: usize) -> String {
        (P::VARIANTS[variant].solve)(self).to_string()
    }

    fn exercise(&self, variant: usize) {
        black_box((P::VARIANTS[variant].solve)(black_box(self)));
    }

    fn objection(&self, expected: &str, actual: &str) -> Option<String> {
        match P::CHECK {
            Some(check) => compare::by_check(self, check, expected, actual),
            None => compare::by_tokens(expected, actual),
        }
    }

    fn explain(&self) -> Option<Picture> {
        Problem::explain(self)
    }

    fn predict(&self, pitfall: usize) -> Prediction {
        P::PITFALLS[pitfall].predict(self)
    }

    fn simpler(&self, skip: usize) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(Problem::simpler(self).skip(skip).map(|draft| draft.to_string()))
    }
}
