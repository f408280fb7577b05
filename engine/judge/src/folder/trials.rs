//! Trying a folder's programs before a verdict rests on them.

use std::path::Path;
use std::time::Duration;

use super::files::Files;
use super::helpers::Role;
use crate::tally::{SILENT_GENERATOR, SILENT_REFERENCE};
use base::content::Content;
use base::error::{Error, unusable};
use harness::cases::recipe::Recipe;
use harness::cases::schedule;
use harness::model::case::Case;
use harness::model::definition::Definition;
use harness::model::instance::{Instance, Origin};
use run::Verdict;

/// A reference answers a failing input so many times more, or fewer once that has taken this long.
const REPEATS: usize = 8;
const REPEATS_TIME: Duration = Duration::from_millis(150);

/// So many seeds are tried for one that gives something else.
const SEEDS: u64 = 24;

impl Files {
    /// An error if a program that fails on this input may not be the one to blame.
    pub fn try_helpers(
        &self,
        reference: &Path,
        input: &Instance,
        answer: &Content,
    ) -> Result<(), Error> {
        if input.origin.name().is_some() {
            // A package's answer is for its checker to read, and need not be a right output.
            return if self.contents.is_package { Ok(()) } else { self.vet_checker(input, answer) };
        }
        if matches!(input.origin, Origin::Generated(_))
            && input.content.is_blank()
            && !self.has_case(|case| !case.input.content.is_blank(), &[])?
        {
            return Err(Error::NoVerdict(SILENT_GENERATOR.into()));
        }
        let says_something =
            |case: &Case| case.answer.as_ref().is_some_and(|answer| !answer.is_blank());
        if answer.is_blank() && !self.has_case(says_something, &self.trial_cases())? {
            return Err(Error::NoVerdict(SILENT_REFERENCE.into()));
        }
        self.vet_checker(input, answer)?;

        let mut spent = Duration::ZERO;
        for _ in 0..REPEATS {
            let run = self.solve(Role::Reference, reference, input, None)?;
            if run.verdict != Verdict::Accepted {
                return Err(Role::Reference.crashed(reference, input, &run));
            }
            if let Some(difference) = self.compare(input, answer, &run.stdout)? {
                let detail =
                    format!("it gives different answers to one input: {}", difference.detail);
                return Err(Role::Reference.failed(reference, input, detail, ""));
            }
            spent += run.used.time;
            if spent > REPEATS_TIME {
                break;
            }
        }
        Ok(())
    }

    /// Whether one of the `stored` cases, or of a few generated ones, is such a case.
    fn has_case(&self, is_such: impl Fn(&Case) -> bool, stored: &[Recipe]) -> Result<bool, Error> {
        for recipe in stored.iter().cloned().chain(schedule::small_to_large(self, 0, 2 * SEEDS)?.0)
        {
            if recipe.try_case(self)?.is_some_and(|case| is_such(&case)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A checker must pass the right answer.
    pub fn vet_checker(&self, input: &Instance, answer: &Content) -> Result<(), Error> {
        for path in &self.contents.checkers {
            let detail = match self.ask_checker(path, input, answer, answer) {
                Ok(None) => continue,
                Ok(Some(refusal)) => {
                    format!("it refuses the reference's own answer: {}", refusal.detail)
                }
                Err(error) if error.is_fatal() => return Err(error),
                Err(_) => "it fails on the reference's own answer".to_owned(),
            };
            return Err(Role::Checker.failed(path, input, detail, ""));
        }
        Ok(())
    }

    /// With no reference, a checker has refused this output. It must not have missed the answer for
    /// that, and it must pass the stored answers.
    pub fn try_checker_alone(&self, input: &Instance, output: &Content) -> Result<(), Error> {
        for recipe in self.trial_cases() {
            self.vet_checker(&recipe.input(self)?, &recipe.stored_answer()?.unwrap_or("".into()))?;
        }
        match self.compare(input, output, output) {
            Ok(None) => Err(Error::NoVerdict(
                "the checker needs a right answer to compare with; add a reference".into(),
            )),
            Err(error) if error.is_fatal() => Err(error),
            _ => Ok(()),
        }
    }

    /// A checker must refuse a plainly wrong answer, on one of these cases at least.
    pub fn try_checker(
        &self,
        cases: impl Iterator<Item = Result<Case, Error>>,
    ) -> Result<(), Error> {
        let Some(path) = self.contents.checkers.first() else { return Ok(()) };
        let mut is_tried = false;
        for case in cases {
            let Case { input, answer: Some(answer) } = case? else { continue };
            is_tried = true;
            if input.origin.name().is_none() {
                self.vet_checker(&input, &answer)?;
            }
            match self.compare(&input, &answer, &spoiled(&answer.text()).into()) {
                Ok(None) => {}
                Err(error) if error.is_fatal() => return Err(error),
                _ => return Ok(()),
            }
        }
        if !is_tried {
            return Ok(());
        }
        let call = match self.contents.has_icpc_checkers {
            true => "it gets the output on standard input, and must exit with 43 to refuse",
            false => "it is run as `checker INPUT OUTPUT ANSWER`, and must exit with 1 to refuse",
        };
        Err(unusable(path, format!("the checker passes answers that are plainly wrong; {call}")))
    }

    /// Some seed must give another input than the first, which is drawn before and after it. One
    /// that is drawn by the clock is like one of its two neighbours. `seeds` gave different inputs.
    pub fn try_seeds(&self, seeds: &[u64]) -> Result<(), Error> {
        let first = seeds.first().copied().unwrap_or(0);
        let draw = |seed| {
            schedule::of_seed(self, seed)
                .map(|recipe| Ok::<_, Error>(recipe.input(self)?.content.digest()))
                .transpose()
        };
        let mut before = draw(first)?;
        for seed in seeds
            .iter()
            .copied()
            .skip(1)
            .chain((1..=SEEDS).map(|step| first.wrapping_add(step * step)))
        {
            let (other, after) = (draw(seed)?, draw(first)?);
            if other != before && other != after {
                return Ok(());
            }
            before = after;
        }
        Err(Error::NoVerdict("the seed has no effect on the generator; seed its random numbers with its first argument".into()))
    }
}

/// An answer of the same form, with other values. A checker that reads it has no cause to crash.
fn spoiled(answer: &str) -> String {
    let spoil = |(place, token): (usize, &str)| match token.parse::<f64>() {
        Ok(number) if number.is_finite() => {
            (-987_654_321 + (place as i64 % 1000).pow(2)).to_string()
        }
        _ => "wrong".to_owned(),
    };
    let line = |line: &str| {
        line.split_whitespace().enumerate().map(spoil).collect::<Vec<_>>().join(" ") + "\n"
    };
    if answer.trim().is_empty() {
        "-987654321\n".into()
    } else {
        answer.lines().map(line).collect()
    }
}
