//! Asking the checker whether an answer is right.

use std::path::Path;

use super::files::Files;
use super::helpers::Role;
use super::protocol::{self, LAST_WORDS, NO, REFUSALS, YES};
use base::content::Content;
use base::error::{Error, cannot};
use harness::model::compare::Difference;
use harness::model::instance::Instance;
use run::Call;

impl Files {
    /// A package's checker gets every byte. Any other gets trimmed lines, as on testcase-ac. Some
    /// of those demand a last newline and some forbid it, which shows on the expected answer.
    pub fn ask_checker(
        &self,
        path: &Path,
        input: &Instance,
        expected: &Content,
        actual: &Content,
    ) -> Result<Option<Difference>, Error> {
        if self.contents.has_icpc_checkers {
            return self.run_checker(path, input, expected, actual);
        }
        let ask = |actual: &Content, ending| {
            let trim = |it: &Content| it.trimmed(ending).map_err(cannot("write an answer"));
            self.run_checker(path, input, &trim(expected)?, &trim(actual)?)
        };
        let takes_expected = |ending| match ask(expected, ending) {
            Err(error) if error.is_fatal() => Err(error),
            outcome => Ok(matches!(outcome, Ok(None))),
        };
        let mut outcome = ask(actual, "\n");
        if let Err(Error::Helper { detail, .. }) = &mut outcome
            && expected.is_blank()
            && self.has_checker_alone()
        {
            *detail += "; if it needs the right answer, add a solution named `reference`";
        }
        if matches!(outcome, Ok(None))
            || expected.is_blank()
            || takes_expected("\n")?
            || !takes_expected("")?
        {
            return outcome;
        }
        ask(actual, "")
    }

    /// A score is full only if the expected answer gets the same.
    fn run_checker(
        &self,
        path: &Path,
        input: &Instance,
        expected: &Content,
        actual: &Content,
    ) -> Result<Option<Difference>, Error> {
        let refusal = self.call_checker(path, input, expected, actual)?;
        let score = |refusal: &Option<Difference>| {
            protocol::score(&refusal.as_ref()?.detail).map(str::to_owned)
        };
        let is_full = score(&refusal).is_some()
            && score(&refusal) == score(&self.call_checker(path, input, expected, expected)?);
        Ok(refusal.filter(|_| !is_full))
    }

    fn call_checker(
        &self,
        path: &Path,
        input: &Instance,
        expected: &Content,
        actual: &Content,
    ) -> Result<Option<Difference>, Error> {
        let is_package = self.contents.has_icpc_checkers;
        let names = if is_package {
            ["case.in", "case.ans", "./"]
        } else {
            ["case.in", "case.out", "case.ans"]
        };
        let files = [("case.in", &input.content), ("case.ans", expected), ("case.out", actual)];
        let call = Call {
            stdin: is_package.then_some(actual),
            arguments: names
                .into_iter()
                .map(Into::into)
                .chain(self.group(input).checker_arguments.iter().map(Into::into))
                .collect(),
            files: &files[..if is_package { 2 } else { 3 }],
            feedback: Some("judgemessage.txt"),
            ..Call::default()
        };
        let run = self.run(Role::Checker, path, call)?;
        let words = run.stderr.clone() + &run.stdout.text();
        let has_died = LAST_WORDS.iter().any(|last| words.contains(last));
        let (accepts, refuses) = match is_package {
            true => (run.code == Some(YES), run.code == Some(NO)),
            false if run.code.is_some() && protocol::score(&words).is_some() => (false, true),
            false if run.code == Some(0) && protocol::says_no(&words) => {
                return Err(Role::Checker.failed(
                    path,
                    input,
                    "it calls the answer wrong, but exits with 0; it must exit with 1 to refuse",
                    &words,
                ));
            }
            false => (
                run.code == Some(0),
                !has_died && run.code.is_some_and(|code| REFUSALS.contains(&code)),
            ),
        };
        match run.code {
            _ if accepts => Ok(None),
            _ if refuses => {
                let why = words
                    .lines()
                    .map(str::trim)
                    .find(|line| !line.is_empty())
                    .unwrap_or("the checker refuses it");
                Ok(Some(Difference::refusal(why.chars().take(300).collect::<String>())))
            }
            Some(0) => Err(Role::Checker.failed(
                path,
                input,
                "exit status: 0, where 42 or 43 is due",
                &run.stderr,
            )),
            _ => Err(Role::Checker.crashed(path, input, &run)),
        }
    }
}
