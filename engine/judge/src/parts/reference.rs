//! The answers to a folder's new inputs, as far as its reference can give them.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use base::content::Content;
use base::error::Error;
use base::parallel::lock;
use problem::case::{Case, Expected};
use problem::inputs::{Inputs, Mode};
use problem::instance::{Instance, Origin};
use problem::size::Size;
use run::{Checks, Program, Run, Verdict, blamed_line};

use super::helpers::Role;
use super::reach::{Reach, is_tiny};
use super::solutions::Solutions;
use super::values;
use crate::formats::protocol::{Protocol, failed_assertion};
use crate::model::{Answers, Notes, Risk};

/// So many of the last tiny inputs are kept, to tell a harmless finding of the checks.
const TINY_INPUTS: usize = 8;

const IF_NOT_VALID: &str = "if the statement rules out this input, `assert` that in the reference";

const WIDEST_SHIFT: u64 = 30;
const FIRST_NUMBERS: usize = 4;

/// In lines. A failure may name the last of them.
const LONGEST_ASSERT: usize = 4;

pub struct Reference {
    solutions: Arc<Solutions>,
    reach: Mutex<Reach>,
    tiny_inputs: Mutex<VecDeque<Content>>,
    shortfalls: Notes,
    refused: Mutex<HashSet<u64>>,
}

impl Reference {
    pub fn new(solutions: Arc<Solutions>) -> Self {
        Self {
            solutions,
            reach: Mutex::default(),
            tiny_inputs: Mutex::default(),
            shortfalls: Notes::default(),
            refused: Mutex::default(),
        }
    }

    fn size(&self, input: &Instance) -> Size {
        Size::of(input, self.solutions.inputs.shape())
    }

    /// What is expected, unless a solution must be run for it.
    fn without_running(&self, input: &Instance) -> Result<Option<Expected>, Error> {
        let helpers = &self.solutions.helpers;
        let Some(interactor) = &self.solutions.interactor else {
            return Ok(helpers.contents.has_checker_alone().then_some(Expected::NotNeeded));
        };
        match interactor.standing_answer()? {
            None if helpers.contents.protocol == Protocol::Icpc => match input.origin.name() {
                Some(_) => Ok(Some(Expected::NotNeeded)),
                None => Err(helpers.unusable(format!(
                    "the interactor reads an answer file, and {} has none beside it",
                    input.origin
                ))),
            },
            standing => Ok(standing),
        }
    }

    /// With `may_give_up`, an input that takes too long is one more that is beyond it.
    fn ask(&self, input: &Instance, mode: Mode, may_give_up: bool) -> Result<Expected, Error> {
        if let Some(expected) = self.without_running(input)? {
            return Ok(expected);
        }
        let Some(path) = &self.solutions.reference()? else { return Ok(Expected::Missing) };
        let size = self.size(input);
        let mut patience = None;
        if may_give_up {
            let reach = lock(&self.reach);
            if reach.excludes(&size, mode) {
                return Ok(Expected::TooLarge);
            }
            patience = reach.patience(&size, mode, self.solutions.helpers.stated_time(path));
        }
        let run = self.solutions.answer(path, input, patience, mode)?;
        if let Some(why) = self.refusal(path, &run)? {
            lock(&self.refused).insert(input.content.digest());
            return Ok(Expected::Invalid(why));
        }

        let mut reach = lock(&self.reach);
        if run.verdict == Verdict::Accepted {
            self.keep_if_tiny(input, &size);
            reach.record_answer(size, &run, mode);
            return Ok(Expected::Known(run.stdout));
        }
        // A crash on an input like those that it has answered is a fault, and no matter of size.
        let is_beyond = run.is_exhausted()
            || (run.verdict == Verdict::RuntimeError && reach.is_beyond_all_answered(&size));
        if input.origin.name().is_some() {
            return Err(Role::Reference.crashed(path, input, &run));
        }
        if !is_beyond {
            let detail = format!("{}; {IF_NOT_VALID}", run.detail);
            return Err(Role::Reference.failed(path, input, detail, &run.stderr));
        }
        reach.record_no_answer(size, &run, mode);
        self.shortfalls.add(shortfall(&run).into());
        Ok(Expected::TooLarge)
    }

    /// How a run of the reference shows that its input is not valid, if it does.
    fn refusal(&self, path: &Path, run: &Run) -> Result<Option<&'static str>, Error> {
        let helpers = &self.solutions.helpers;
        if run.verdict == Verdict::RuntimeError && self.solutions.interactor.is_none() {
            let source = helpers.require(Role::Reference, path)?.text().map(|(text, _)| text);
            let is_refused = source.is_some_and(|source| is_own_assertion(run, path, &source));
            return Ok(is_refused.then_some("an `assert` of the reference fails on it"));
        }
        let is_too_large = run.verdict == Verdict::Accepted
            && helpers.contents.calls.is_some()
            && !values::fits(&helpers.contents.value_rule, &run.stdout);
        Ok(is_too_large.then_some("its answer does not fit the function's type"))
    }

    fn keep_if_tiny(&self, input: &Instance, size: &Size) {
        if is_tiny(size) {
            let mut inputs = lock(&self.tiny_inputs);
            inputs.push_front(input.content.clone());
            inputs.truncate(TINY_INPUTS);
        }
    }

    fn program(&self) -> Result<Option<(PathBuf, Program)>, Error> {
        let Some(path) = self.solutions.reference()? else { return Ok(None) };
        let program = self.solutions.helpers.require(Role::Reference, &path)?;
        Ok(Some((path, program)))
    }

    /// What the checks find on this input, unless they find that on tiny ones too.
    fn harmful_finding(
        &self,
        checked: &Program,
        input: &Instance,
    ) -> Result<Option<String>, Error> {
        let Some(finding) = checked.finding(&input.content)? else { return Ok(None) };
        let tiny_inputs = lock(&self.tiny_inputs).clone();
        for tiny in &tiny_inputs {
            if checked.finding(tiny)?.is_some_and(|it| it.line == finding.line) {
                return Ok(None);
            }
        }
        Ok(Some(format!("{}:{}: {}", finding.file, finding.line, finding.message)))
    }

    /// A loop up to `1 << n` takes too long for some n, and for a larger one hardly runs.
    fn is_too_quick(&self, path: &Path, input: &Instance) -> Result<bool, Error> {
        for smaller in with_a_number_lowered(&input.content.text()) {
            if let Ok(smaller) = self.solutions.inputs.admit(&smaller, Origin::Searched)? {
                self.expected(&smaller, Mode::Warm)?;
            }
        }
        if !lock(&self.reach).has_failed_below(&self.size(input)) {
            return Ok(false);
        }
        let run = self.solutions.answer(path, input, None, Mode::Fresh)?;
        Ok(!lock(&self.reach).is_noticeable(&run))
    }
}

impl Answers for Reference {
    fn expected(&self, input: &Instance, mode: Mode) -> Result<Expected, Error> {
        self.ask(input, mode, !input.origin.is_chosen())
    }

    fn expected_again(&self, input: &Instance) -> Result<Expected, Error> {
        self.ask(input, Mode::Fresh, false)
    }

    fn vouch(&self, case: &Case) -> Result<(), Error> {
        self.solutions.vouch(case)
    }

    fn has_reference(&self) -> bool {
        !self.solutions.helpers.contents.right.is_empty()
    }

    fn can_decide(&self) -> Result<bool, Error> {
        let contents = &self.solutions.helpers.contents;
        Ok(match &self.solutions.interactor {
            Some(interactor) if interactor.standing_answer()?.is_some() => true,
            Some(_) if contents.protocol == Protocol::Icpc => false,
            _ => contents.has_checker_alone() || self.solutions.reference()?.is_some(),
        })
    }

    /// A validator may be lax, so the right solutions must bear out what it lets through.
    fn can_mutate(&self) -> Result<bool, Error> {
        let validator = &self.solutions.inputs.validator;
        let has_validators = !self.solutions.helpers.contents.validators.is_empty();
        Ok(validator.shape.is_some()
            || (has_validators && self.can_decide()? && validator.can_tell()?))
    }

    fn risk_on(&self, case: &Case) -> Risk {
        let Ok(Some((_, program))) = self.program() else { return Risk::None };
        let size = self.size(&case.input);
        let reach = lock(&self.reach);
        if program.checks() == Checks::NotNeeded || is_tiny(&size) {
            Risk::None
        } else if reach.has_been_unsound() || reach.has_failed_below(&size) {
            Risk::High
        } else {
            Risk::Low
        }
    }

    fn is_sound_on(&self, Case { input, .. }: &Case) -> Result<bool, Error> {
        let Some((path, program)) = self.program()? else { return Ok(true) };
        let sign = match program.checked()? {
            Some(checked) => self.harmful_finding(&checked, input)?,
            None if self.is_too_quick(&path, input)? => {
                Some("it answers at once, though smaller inputs take it too long".to_owned())
            }
            None => None,
        };
        let Some(sign) = sign else { return Ok(true) };
        let mut reach = lock(&self.reach);
        if !reach.has_been_unsound() {
            let note = format!(
                "the reference goes wrong on larger inputs ({sign}), so those are not compared"
            );
            self.solutions.helpers.notes.add(note);
            self.shortfalls.add("could not be trusted on".into());
        }
        reach.record_unsound(self.size(input));
        Ok(false)
    }

    fn refusals(&self) -> u64 {
        lock(&self.refused).len() as u64
    }

    fn shortfalls(&self) -> Vec<String> {
        self.shortfalls.all()
    }

    fn stay_fresh(&self) {
        self.solutions.helpers.stay_fresh();
    }
}

/// Libraries assert too, so a run that names a line must name one with an `assert`.
fn is_own_assertion(run: &Run, path: &Path, source: &str) -> bool {
    let Some(line) = blamed_line(&run.stderr, path) else { return false };
    let lines: Vec<_> = source.lines().take(line).collect();
    let has_word = |count, word| lines.iter().rev().take(count).any(|line| line.contains(word));
    // With a message of its own, Rust does not call it an assertion.
    has_word(1, "assert!")
        || (failed_assertion(run).is_some() && has_word(LONGEST_ASSERT, "assert"))
}

/// The text with one of its first numbers lowered to the most that `1 << n` takes.
fn with_a_number_lowered(text: &str) -> Vec<String> {
    let values: Vec<_> = text.split_inclusive([' ', '\n']).collect();
    let lowered = |place: usize| {
        let number = values[place].trim_end();
        number.parse::<u64>().ok().filter(|&number| number > WIDEST_SHIFT)?;
        let rest = &values[place][number.len()..];
        Some(format!(
            "{}{WIDEST_SHIFT}{rest}{}",
            values[..place].concat(),
            values[place + 1..].concat()
        ))
    };
    (0..values.len().min(FIRST_NUMBERS)).filter_map(lowered).collect()
}

fn shortfall(run: &Run) -> &'static str {
    match run.verdict {
        _ if run.is_stack_overflow => "had too deep a recursion on",
        Verdict::TimeLimit => "was too slow for",
        Verdict::MemoryLimit => "ran out of memory on",
        _ => "crashed on",
    }
}
