//! A program and one of its twins: where they differ, and which of them is wrong.

use std::ops::ControlFlow::{Break, Continue};

use base::error::Error;
use base::text::shown;
use problem::case::{Case, Expected};
use problem::first::first_failure;
use problem::inputs::Mode;
use problem::instance::Instance;
use problem::recipe::Recipe;
use run::{Program, Runner, Verdict};
use shape::Design;

use crate::attempt::Attempt;
use crate::fix::{Code, Room, Twin};
use crate::phases::cases;
use crate::phases::failure::Failure;
use crate::phases::smallest::smallest;
use crate::report::{Cause, Line};
use crate::request::{Effort, Options, Scope};
use crate::session::{Session, unless_interrupted};
use crate::tally::Tally;

/// A twin must agree on so many of the first cases, and of the largest that were compared.
const SMALL_CASES: usize = 60;
const LARGE_CASES: usize = 6;
/// With no reference, an input with a longer number may show the very mistake.
const SHORT_DIGITS: usize = 3;

/// An answer of this size may be a remainder, and so depend on the modulus by right.
const LEAST_REMAINDER_DIGITS: usize = 7;

/// A `long` of 32 bits is tried on so many cases.
const NARROW_CASES: u64 = 300;

pub enum Beyond {
    Alike,
    Wrong(Box<Failure>),
    /// Nothing can tell which is right.
    Doubt(String),
}

pub struct Pair<'a> {
    pub session: Session<'a>,
    pub code: &'a Code<'a>,
    pub twin: &'a Twin,
    pub built: Program,
}

/// An input on which the two differ, with the program's own run.
pub struct Split {
    own: Attempt,
    of_twin: String,
    design: Option<Design>,
}

fn run(session: Session, runner: &dyn Runner, input: &Instance) -> Result<Attempt, Error> {
    let case = Case { input: input.clone(), expected: Expected::TooLarge };
    Session { runner, ..session }.attempt(case, Mode::Fresh)
}

impl Split {
    /// The first values that differ: the twin's, and the program's.
    fn values(&self) -> [String; 2] {
        let own = self.own.run.stdout.text();
        let padded = |text| str::split_ascii_whitespace(text).chain(["nothing"]);
        let mut pairs = padded(&self.of_twin).zip(padded(&own));
        <[_; 2]>::from(pairs.find(|(other, own)| other != own).unwrap_or_default()).map(shown)
    }
}

impl Pair<'_> {
    /// The two must differ in the same way twice. `output` is the digest of the program's first.
    pub fn steady_split(
        &self,
        recipe: &Recipe,
        input: &Instance,
        output: u64,
    ) -> Result<Option<Split>, Error> {
        let first = run(self.session, &self.built, input)?;
        if !first.has_passed() || first.run.stdout.digest() == output {
            return Ok(None);
        }
        let is_steady = |split: &Split| {
            split.own.run.stdout.digest() == output && split.of_twin == first.run.stdout.text()
        };
        Ok(self.split(recipe)?.filter(is_steady))
    }

    fn split(&self, recipe: &Recipe) -> Result<Option<Split>, Error> {
        let Some(input) = recipe.try_input(self.session.problem.fresh_inputs)? else {
            return Ok(None);
        };
        let own = run(self.session, self.session.runner, &input)?;
        let of_twin = run(self.session, &self.built, &input)?;
        if !own.has_passed() || !of_twin.has_passed() {
            return Ok(None);
        }
        let difference = self.session.problem.referee.compare(
            &input,
            &of_twin.run.stdout,
            &own.run.stdout,
            Mode::Fresh,
        );
        let differs =
            unless_interrupted(difference)?.is_some_and(|difference| difference.is_wrong());
        let of_twin = of_twin.run.stdout.text().into_owned();
        Ok(differs.then(|| Split { own, of_twin, design: recipe.design().cloned() }))
    }

    pub fn settle(&self, split: Split, tally: &Tally) -> Result<Beyond, Error> {
        let room = self.twin.room;
        if (room == Room::OtherModulus && may_be_remainder(&split))
            || !self.agrees_on_small_inputs(tally)?
        {
            return Ok(Beyond::Alike);
        }
        let split = self.smaller(split)?;
        if let Some(failure) = self.by_the_checks(&split)? {
            return Ok(Beyond::Wrong(failure.into()));
        }
        if room == Room::LongerArrays {
            return Ok(Beyond::Alike);
        }

        let input = split.own.case.input.clone();
        let expected =
            unless_interrupted(self.session.problem.answers.expected_again(&input).map(Some))?;
        if let Some(expected @ Expected::Known(_)) = expected {
            let case = Case { input, expected };
            let own = self.session.attempt(case.clone(), Mode::Fresh)?;
            if own.has_passed() {
                return Ok(Beyond::Alike);
            }
            // If both differ from it, the reference may be the one that is wrong at this size.
            if (Session { runner: &self.built, ..self.session })
                .attempt(case, Mode::Fresh)?
                .has_passed()
            {
                let words = format!("{}, it gives the right answer:", self.in_words());
                return Ok(Beyond::Wrong(self.failure(own, words, self.twin.line).into()));
            }
        }
        Ok(Beyond::Doubt(self.doubt(&split)))
    }

    fn agrees_on_small_inputs(&self, tally: &Tally) -> Result<bool, Error> {
        let problem = self.session.problem;
        let large = tally.large_compared.iter().rev().take(LARGE_CASES);
        let attempt = |recipe: &Recipe| {
            let input = recipe.input(problem.fresh_inputs)?;
            let is_compared = recipe.stored_answer()?.is_some()
                || problem
                    .answers
                    .expected(&input, Mode::Warm)
                    .is_ok_and(|it| matches!(it, Expected::Known(_)));
            let text = input.content.text();
            let is_tiny = text.len() < 200
                && text.split_ascii_whitespace().all(|value| value.len() <= SHORT_DIGITS);
            if !is_compared && !is_tiny {
                return Ok(Continue(()));
            }
            let differs = !run(self.session, &self.built, &input)?.has_passed()
                || self.split(recipe)?.is_some();
            Ok(if differs { Break(()) } else { Continue(()) })
        };
        let recipes: Vec<_> = tally.passed.iter().take(SMALL_CASES).chain(large).collect();
        Ok(first_failure(recipes.into_iter(), attempt, |()| Ok(Continue(())))?.is_none())
    }

    /// With few queries, a brute force may answer the largest input.
    fn smaller(&self, mut split: Split) -> Result<Split, Error> {
        let Some(shape) = self.session.problem.fresh_inputs.shape() else { return Ok(split) };
        for (name, _) in shape.sizes() {
            for design in
                split.design.iter().flat_map(|design| design.lowered(name)).collect::<Vec<_>>()
            {
                if let Some(smaller) = self.split(&design.into())? {
                    split = smaller;
                    break;
                }
            }
        }
        while let Some(design) = split.design.as_ref().filter(|design| design.cap > 1) {
            match self.split(&design.capped(design.cap.min(shape.top()) / 2).into())? {
                Some(smaller) => split = smaller,
                None => break,
            }
        }
        Ok(split)
    }

    /// The failure, if the checks find just what the twin does away with.
    fn by_the_checks(&self, split: &Split) -> Result<Option<Failure>, Error> {
        let Some(program) = self.session.runner.program() else { return Ok(None) };
        if !matches!(self.twin.room, Room::WiderIntegers | Room::LongerArrays) {
            return Ok(None);
        }
        let Some(checked) = program.checked()? else { return Ok(None) };
        let Some(finding) = checked.finding(&split.own.case.input.content)? else {
            return Ok(None);
        };
        let fits = match self.twin.room {
            Room::LongerArrays => finding.is_out_of_bounds,
            _ => !finding.is_out_of_bounds && finding.message.contains("overflow"),
        };
        if !fits {
            return Ok(None);
        }
        let mut own = split.own.clone();
        own.run.verdict = Verdict::WrongAnswer;
        own.run.detail = self.answers_otherwise(split);
        let words = format!("A build with checks finds this: {}", finding.message);
        Ok(Some(self.failure(own, words, finding.line)))
    }

    /// The twin is what the site would run, so it is judged as the program was.
    pub fn as_on_the_site(&self, scope: Scope) -> Result<Option<Failure>, Error> {
        let has_searched = self.session.options.effort != Effort::Cases(0);
        let effort = Effort::Cases(if has_searched { NARROW_CASES } else { 0 });
        let session = Session {
            runner: &self.built,
            options: Options { effort, ..self.session.options },
            ..self.session
        };
        let scope = if scope.is_narrow() { scope } else { Scope::All { last_failure: None } };
        let (ran, Some(failure)) = cases::run(session, scope)? else { return Ok(None) };
        let first = failure.rejection.attempt;
        if first.run.verdict != Verdict::WrongAnswer
            || !self.session.attempt(first.case.clone(), Mode::Fresh)?.has_passed()
        {
            return Ok(None);
        }
        // A twin that is wrong from the start may have been made wrongly, unless a number overflows in it.
        if ran.tally.passed.is_empty() && !self.overflows_on(&first.case.input)? {
            return Ok(None);
        }
        let attempt = if scope.is_narrow() {
            first
        } else {
            smallest(session, &first, &first)?.rejection.attempt
        };
        let site = session.problem.site.map_or("", |site| site.name);
        let words = format!(
            "On {site}, `long` has only 32 bits, and this is what it prints there. Use `long long`:"
        );
        Ok(Some(self.failure(attempt, words, self.twin.line)))
    }

    fn overflows_on(&self, input: &Instance) -> Result<bool, Error> {
        let Some(checked) = self.built.checked()? else { return Ok(false) };
        Ok(checked.finding(&input.content)?.is_some_and(|finding| !finding.is_out_of_bounds))
    }

    fn failure(&self, attempt: Attempt, words: String, number: usize) -> Failure {
        let mut failure = Failure { runs: Some(Vec::new()), ..Failure::of(attempt) };
        let line = Line { number, text: self.code.text_of_line(number).to_owned() };
        failure.rejection.cause = Some(Cause { words, line });
        failure
    }

    fn in_words(&self) -> String {
        let changed = &self.twin.changed;
        match self.twin.room {
            Room::WiderIntegers => "With integers of 64 bits".into(),
            Room::LongerArrays => "With longer arrays".into(),
            Room::LargerInfinity | Room::MoreLevels => {
                format!("With a larger number for {changed}")
            }
            Room::OtherModulus => "With another modulus".into(),
            Room::NarrowLong => "With a `long` of 32 bits".into(),
        }
    }

    fn answers_otherwise(&self, split: &Split) -> String {
        let [other, own] = split.values();
        format!("{}, it prints {other} in place of {own}.", self.in_words())
    }

    fn doubt(&self, split @ Split { own, design, .. }: &Split) -> String {
        let Twin { room, changed, line, .. } = self.twin;
        let cause = match room {
            Room::WiderIntegers => "the width of its integers.".to_owned(),
            _ => format!(
                "the {changed} in line {line}:\n\n    {}\n",
                self.code.text_of_line(*line).trim()
            ),
        };
        let text = own.case.input.content.whole_text();
        let words =
            self.session.problem.fresh_inputs.shape().map(|it| it.describe(&text, design.as_ref()));
        let advice = match room {
            Room::OtherModulus => "Use two moduli, or one of 61 bits",
            _ => "Make it larger",
        };
        format!(
            "on an input that no reference here can answer, the answer depends on {cause}\n{}\nThe input: {}\n\
             {advice}, or add a faster reference",
            self.answers_otherwise(split),
            words.map_or(format!("{} bytes.", text.len()), |words| words.join(" ")),
        )
    }
}

fn may_be_remainder(split: &Split) -> bool {
    let own = split.own.run.stdout.text();
    let mut pairs = own.split_ascii_whitespace().zip(split.of_twin.split_ascii_whitespace());
    pairs.any(|(own, other)| own != other && own.len().max(other.len()) >= LEAST_REMAINDER_DIGITS)
}
