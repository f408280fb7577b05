//! Telling whether an output is right: by the folder's checkers, or else value by value.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use base::content::Content;
use base::error::{Error, cannot, unusable};
use problem::case::{Case, Expected};
use problem::compare::{Comparison, Difference, Spacing};
use problem::inputs::Mode;
use problem::instance::Instance;
use run::{Call, Calls, Run};

use super::helpers::{Helpers, Role};
use super::values::{self, Outcome};
use crate::attempt::Attempt;
use crate::formats::contents::read_input;
use crate::formats::protocol::{Protocol, Reply, failed_assertion};
use crate::model::{Referee, RefereeKind};

#[derive(Clone)]
pub struct Checker {
    helpers: Arc<Helpers>,
    /// Whether it has passed any output.
    has_passed: Arc<AtomicBool>,
}

/// One checker, and one input to ask it about.
#[derive(Clone, Copy)]
struct Question<'a> {
    helpers: &'a Helpers,
    has_passed: &'a AtomicBool,
    path: &'a Path,
    input: &'a Instance,
    mode: Mode,
}

impl Referee for Checker {
    fn kind(&self) -> RefereeKind {
        match self.helpers.contents.checkers.is_empty() {
            true => RefereeKind::Comparison,
            false => RefereeKind::Checker,
        }
    }

    fn compare(
        &self,
        input: &Instance,
        expected: &Content,
        actual: &Content,
        mode: Mode,
    ) -> Result<Option<Difference>, Error> {
        if self.kind() == RefereeKind::Checker {
            return self.refusal(input, expected, actual, mode);
        }
        let contents = &self.helpers.contents;
        let difference = match &contents.calls {
            Some(calls) => self.difference_of_values(calls, input, [expected, actual])?,
            None => contents.group(input).comparison.of(expected, actual)?,
        };
        match (difference, &contents.lacks_checker) {
            (Some(difference), Some(why)) if difference.is_wrong() => {
                Err(Error::NoVerdict(format!(
                    "{why}, but there is no checker to judge another answer to {} ({}); add --checker{}",
                    input.origin,
                    difference.detail,
                    if contents.calls.is_some() { "" } else { " or --tolerance" }
                )))
            }
            (difference, _) => Ok(difference),
        }
    }

    fn spacing(&self, input: &Instance) -> Spacing {
        self.helpers.contents.group(input).spacing
    }

    fn comparison(&self, input: &Instance) -> Option<Comparison> {
        let contents = &self.helpers.contents;
        (contents.checkers.is_empty() && contents.calls.is_none())
            .then(|| contents.group(input).comparison)
    }

    fn vouch_for_passes(
        &self,
        cases: &mut dyn Iterator<Item = Result<Case, Error>>,
    ) -> Result<(), Error> {
        let Some(path) = self.helpers.contents.checkers.first() else { return Ok(()) };
        let mut is_tried = false;
        for case in cases {
            let Case { input, expected: Expected::Known(answer) } = case? else { continue };
            is_tried = true;
            if input.origin.name().is_none() {
                self.vet(&input, &answer)?;
            }
            match self.refusal(&input, &answer, &spoiled(&answer.text()).into(), Mode::Fresh) {
                Ok(None) => {}
                Err(error) if error.is_fatal() => return Err(error),
                _ => return Ok(()),
            }
        }
        if !is_tried {
            return Ok(());
        }
        let call = match self.helpers.contents.protocol {
            Protocol::Icpc => {
                "it gets the output on standard input, and must exit with 43 to refuse"
            }
            Protocol::Testlib => {
                "it is run as `checker INPUT OUTPUT ANSWER`, and must exit with 1 to refuse"
            }
        };
        Err(unusable(path, format!("the checker passes answers that are clearly wrong; {call}")))
    }

    /// With no reference, it must not have missed the answer, and it must pass the stored answers.
    fn vouch_for_refusal(
        &self,
        Attempt { case, run, difference, .. }: &Attempt,
    ) -> Result<(), Error> {
        if difference.is_none() || !matches!(case.expected, Expected::NotNeeded) {
            return Ok(());
        }
        for stored in self.helpers.contents.trial_cases() {
            let input = read_input(&stored.input, stored.origin.clone())?;
            self.vet(&input, &stored.read_answer()?.unwrap_or("".into()))?;
        }
        match self.refusal(&case.input, &run.stdout, &run.stdout, Mode::Fresh) {
            Ok(None) => Err(Error::NoVerdict(
                "the checker needs a right answer to compare with; add a reference".into(),
            )),
            Err(error) if error.is_fatal() => Err(error),
            _ => Ok(()),
        }
    }
}

impl Checker {
    pub fn new(helpers: Arc<Helpers>) -> Self {
        Self { helpers, has_passed: Arc::default() }
    }

    fn question<'a>(&'a self, path: &'a Path, input: &'a Instance, mode: Mode) -> Question<'a> {
        Question { helpers: &self.helpers, has_passed: &self.has_passed, path, input, mode }
    }

    /// An answer that does not fit the function's type has no say, as its input is not valid.
    fn difference_of_values(
        &self,
        calls: &Calls,
        input: &Instance,
        answers: [&Content; 2],
    ) -> Result<Option<Difference>, Error> {
        let contents = &self.helpers.contents;
        let (rule, text) = (&contents.value_rule, input.content.text());
        let names = calls.class.as_ref().and(text.lines().next());
        match values::compare(rule, contents.group(input).comparison, answers, names) {
            Outcome::Differs(difference) if values::fits(rule, answers[0]) => Ok(Some(difference)),
            Outcome::Same | Outcome::Differs(_) => Ok(None),
            Outcome::Unclear(detail) => Err(Error::NoVerdict(format!(
                "the page does not say whether the order within each item is free, and only that differs on {} \
                 ({detail}); add --checker",
                input.origin
            ))),
        }
    }

    /// Why one of the checkers refuses the output, if one does.
    pub fn refusal(
        &self,
        input: &Instance,
        expected: &Content,
        actual: &Content,
        mode: Mode,
    ) -> Result<Option<Difference>, Error> {
        for path in &self.helpers.contents.checkers {
            if let Some(why) = self.question(path, input, mode).ask(expected, actual)? {
                return Ok(Some(Difference::refusal(why)));
            }
        }
        Ok(None)
    }

    /// A checker must pass the right answer.
    pub fn vet(&self, input: &Instance, answer: &Content) -> Result<(), Error> {
        for path in &self.helpers.contents.checkers {
            let detail = match self.question(path, input, Mode::Fresh).ask(answer, answer) {
                Ok(None) => continue,
                Ok(Some(why)) => format!("it refuses the reference's own answer: {why}"),
                Err(error) if error.is_fatal() => return Err(error),
                Err(_) => "it fails on the reference's own answer".to_owned(),
            };
            return Err(Role::Checker.failed(path, input, detail, ""));
        }
        Ok(())
    }
}

impl Question<'_> {
    /// A package's checker gets every byte. Any other gets trimmed lines, as on testcase-ac. Some
    /// of those demand a last newline and some forbid it, which shows on the expected answer.
    fn ask(self, expected: &Content, actual: &Content) -> Result<Option<String>, Error> {
        if self.helpers.contents.protocol == Protocol::Icpc {
            return self.refusal(expected, actual);
        }
        let ask = |actual: &Content, ending| {
            let trim = |it: &Content| it.trimmed(ending).map_err(cannot("write an answer"));
            self.refusal(&trim(expected)?, &trim(actual)?)
        };
        let takes_expected = |ending| match ask(expected, ending) {
            Err(error) if error.is_fatal() => Err(error),
            outcome => Ok(matches!(outcome, Ok(None))),
        };
        match ask(actual, "\n") {
            Ok(None) => Ok(None),
            Err(mut error) if expected.is_blank() => {
                if let Error::Helper { detail, .. } = &mut error
                    && self.helpers.contents.has_checker_alone()
                {
                    *detail += "; if it needs the right answer, add a solution named `reference`";
                }
                Err(error)
            }
            _ if !expected.is_blank() && !takes_expected("\n")? && takes_expected("")? => {
                ask(actual, "")
            }
            outcome => outcome,
        }
    }

    /// A score is enough if the expected answer gets no more.
    fn refusal(self, expected: &Content, actual: &Content) -> Result<Option<String>, Error> {
        let run = self.run(expected, actual)?;
        Ok(match self.reply(&run) {
            Reply::Yes => {
                self.has_passed.store(true, Relaxed);
                None
            }
            Reply::No(why) => Some(why),
            Reply::Score(score, why) => match self.reply(&self.run(expected, expected)?) {
                Reply::Score(full, _) if score >= full => None,
                _ => Some(why),
            },
            Reply::Broken(why) => match failed_assertion(&run) {
                Some(assertion) if self.passes_a_right_answer(expected)? => Some(assertion),
                _ => {
                    let words = run.stderr + &run.stdout.text();
                    return Err(Role::Checker.failed(self.path, self.input, why, &words));
                }
            },
        })
    }

    /// Where no right answer to this input is known, one to another input will do.
    fn passes_a_right_answer(self, expected: &Content) -> Result<bool, Error> {
        if !expected.is_blank() {
            return Ok(self.reply(&self.run(expected, expected)?) == Reply::Yes);
        }
        let Some(case) = self.helpers.contents.trial_cases().pop() else {
            return Ok(self.has_passed.load(Relaxed));
        };
        let input = &read_input(&case.input, case.origin.clone())?;
        let answer = case.read_answer()?.unwrap_or("".into());
        Ok(self.reply(&Question { input, ..self }.run(&answer, &answer)?) == Reply::Yes)
    }

    fn reply(self, run: &Run) -> Reply {
        self.helpers.contents.protocol.of_checker(run)
    }

    fn run(self, expected: &Content, actual: &Content) -> Result<Run, Error> {
        let Self { helpers, path, input, mode, .. } = self;
        let protocol = helpers.contents.protocol;
        let files = [("case.in", &input.content), ("case.ans", expected), ("case.out", actual)];
        let (names, files, stdin) = match protocol {
            Protocol::Icpc => (["case.in", "case.ans", "./"], &files[..2], Some(actual)),
            Protocol::Testlib => (["case.in", "case.out", "case.ans"], &files[..], None),
        };
        let call = Call {
            stdin,
            arguments: helpers.contents.group(input).arguments_of_checker(names),
            files,
            feedback: Some("judgemessage.txt"),
            is_warm: mode == Mode::Warm,
            ..Call::default()
        };
        helpers.run(Role::Checker, path, call)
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
