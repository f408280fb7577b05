//! Judging a dialogue: who is to blame, whichever side ends first.

use std::path::Path;
use std::time::Duration;

use super::files::Files;
use super::helpers::Role;
use super::protocol::{self, EARLY_END, LAST_WORDS, NO, REFUSALS, YES};
use base::content::Content;
use base::error::{Error, unusable};
use harness::cases::recipe::Recipe;
use harness::model::case::Case;
use harness::model::instance::Instance;
use run::dialogue::{Dialogue, End, converse};
use run::{Call, Program, Run, Verdict};

/// An interactor's word.
enum Word {
    Right,
    Wrong(String),
    Failed,
}

/// A run whose output is the dialogue, and what the interactor wrote for a checker.
pub struct Judged {
    pub run: Run,
    pub for_checker: Content,
}

impl Files {
    fn call<'a>(&self, input: &Instance, files: &'a [(&'a str, &'a Content)]) -> Call<'a> {
        let names = if self.contents.has_icpc_checkers {
            ["case.in", "case.ans", "./"]
        } else {
            ["case.in", "output.txt", "case.ans"]
        };
        let arguments = names
            .into_iter()
            .chain(self.group(input).checker_arguments.iter().map(String::as_str))
            .map(Into::into);
        Call {
            arguments: arguments.collect(),
            files,
            feedback: Some("judgemessage.txt"),
            ..Call::default()
        }
    }

    fn word(&self, run: &Run) -> Word {
        let says = |words: &[&str]| words.iter().any(|words| run.stderr.contains(words));
        let why = || {
            run.stderr
                .lines()
                .map(str::trim)
                .find(|line| !line.is_empty())
                .unwrap_or("the interactor refuses it")
                .chars()
                .take(300)
                .collect()
        };
        match (run.code, self.contents.has_icpc_checkers) {
            (Some(YES), true) => Word::Right,
            (Some(NO), true) => Word::Wrong(why()),
            (Some(0), false)
                if !protocol::says_no(&run.stderr)
                    && !run.stderr.starts_with("partially correct") =>
            {
                Word::Right
            }
            (Some(1), false) if says(&EARLY_END) => {
                Word::Wrong("the program ended too early".into())
            }
            (Some(code), false) if REFUSALS.contains(&code) && !says(&LAST_WORDS) => {
                Word::Wrong(why())
            }
            _ => Word::Failed,
        }
    }

    pub fn converse(
        &self,
        path: &Path,
        program: &Program,
        Case { input, answer }: &Case,
        time: Option<Duration>,
    ) -> Result<Judged, Error> {
        let (interactor, answer) = (
            self.helpers.require(&self.contents, Role::Interactor, path)?,
            answer.clone().unwrap_or("".into()),
        );
        let files = [("case.in", &input.content), ("case.ans", &answer)];
        let own_time = interactor.limits.time.max(time.unwrap_or(program.limits.time));
        let sides = [
            (program, Call { time, ..Call::default() }),
            (&interactor, Call { time: Some(own_time), ..self.call(input, &files) }),
        ];
        let Dialogue { program: mut run, interactor, end, text } =
            converse(sides, |run| matches!(self.word(run), Word::Right))?;
        let own_fault =
            |detail: &str| Role::Interactor.failed(path, input, detail, &interactor.stderr);

        let has_failed = run.verdict != Verdict::Accepted;
        let judged = match (end, self.word(&interactor)) {
            (End::BothWait, _) => {
                let call = program.flush().map(|call| format!(", with {call}")).unwrap_or_default();
                Some((
                    Verdict::TimeLimit,
                    format!(
                        "both sides are waiting for the other. A flush is probably missing: do one after each line that you print{call}"
                    ),
                ))
            }
            (End::ProgramIdle(time), _) => Some((
                Verdict::TimeLimit,
                format!("still waiting after {:.1} s", time.as_secs_f64()),
            )),
            (End::InteractorUnflushed, _) => {
                return Err(own_fault("it waits for a reply to words that it has not flushed"));
            }
            (End::InteractorIdle, _) => return Err(own_fault("it neither speaks nor ends")),
            (End::Program, _) if has_failed => None,
            (_, Word::Failed) if interactor.detail.is_empty() => {
                return Err(own_fault(
                    "its exit status of 0 does not fit its words, or its format",
                ));
            }
            (_, Word::Failed) => return Err(own_fault(&interactor.detail)),
            (_, Word::Wrong(why)) => Some((Verdict::WrongAnswer, why)),
            (_, Word::Right) => None,
        };
        if let Some((verdict, detail)) = judged {
            run = Run { verdict, detail, is_stack_overflow: false, ..run };
        }
        Ok(Judged { run: Run { stdout: text.into(), ..run }, for_checker: interactor.stdout })
    }

    /// The same with the word of any checker that comes after the interactor.
    pub fn judge_dialogue(
        &self,
        path: &Path,
        program: &Program,
        case: &Case,
        time: Duration,
    ) -> Result<Run, Error> {
        let Judged { mut run, for_checker } = self.converse(path, program, case, Some(time))?;
        for checker in self
            .contents
            .checkers
            .iter()
            .filter(|_| run.verdict == Verdict::Accepted)
            .collect::<Vec<_>>()
        {
            let Some(answer) = &case.answer else { break };
            if let Some(refusal) = self.ask_checker(checker, &case.input, answer, &for_checker)? {
                (run.verdict, run.detail) = (Verdict::WrongAnswer, refusal.detail);
            }
        }
        Ok(run)
    }

    /// The answer file for a new input, unless a reference must write it. A package's interactor may
    /// read it, so there it must be the same in every case.
    pub fn standing_answer(&self) -> Result<Option<Content>, Error> {
        if !self.contents.has_icpc_checkers {
            return Ok((self.contents.checkers.is_empty() || self.contents.right.is_empty())
                .then(|| "".into()));
        }
        let answers = self
            .contents
            .cases
            .iter()
            .take(64)
            .map(|case| Ok(Recipe::Filed(case.clone()).stored_answer()?.unwrap_or("".into())));
        let mut answers = answers.collect::<Result<Vec<Content>, Error>>()?;
        answers.dedup_by_key(|answer| answer.digest());
        Ok(if answers.len() > 1 { None } else { answers.pop() })
    }

    /// An interactor, or the checker after it, must refuse nonsense on one of these cases at least.
    pub fn try_interactor(
        &self,
        path: &Path,
        cases: impl Iterator<Item = Result<Case, Error>>,
    ) -> Result<(), Error> {
        for case in cases {
            let Case { input, answer } = case?;
            let (answer, nonsense) = (answer.unwrap_or("".into()), "-987654321\n".repeat(3).into());
            let files = [("case.in", &input.content), ("case.ans", &answer)];
            let run = self.run(
                Role::Interactor,
                path,
                Call { stdin: Some(&nonsense), ..self.call(&input, &files) },
            )?;
            let passes = |checker: &std::path::PathBuf| {
                matches!(
                    self.ask_checker(checker, &input, &answer, &"-987654321\n".into()),
                    Ok(None)
                )
            };
            if !matches!(self.word(&run), Word::Right) || !self.contents.checkers.iter().all(passes)
            {
                return Ok(());
            }
        }
        Err(unusable(
            path,
            "the interactor passes a program that prints nonsense; it must exit with 1 to refuse, or in a package with 43",
        ))
    }
}
