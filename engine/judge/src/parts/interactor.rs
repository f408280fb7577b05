//! Judging a dialogue: who is to blame, whichever side ends first.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use base::content::Content;
use base::error::{Error, unusable};
use problem::case::{Case, Expected};
use problem::compare::Difference;
use problem::inputs::Mode;
use problem::instance::Instance;
use run::dialogue::{Dialogue, End, converse};
use run::{Call, Program, Run, Runner, Verdict};

use super::checker::Checker;
use super::helpers::{Helpers, Role};
use super::waiting;
use crate::formats::protocol::{FULL_SCORE, Protocol, Reply};
use crate::model::{Referee, RefereeKind};

/// So many stored answers are read to see whether they are all the same.
const MOST_ANSWERS: usize = 64;

const NONSENSE: &str = "-987654321\n";

#[derive(Clone)]
pub struct Interactor {
    pub helpers: Arc<Helpers>,
    pub path: PathBuf,
    /// For what the interactor writes down.
    pub checker: Checker,
}

/// A run whose output is the dialogue, and what the interactor wrote for a checker.
pub struct Talk {
    pub run: Run,
    reply: Reply,
    pub for_checker: Content,
}

impl Interactor {
    fn call<'a>(&self, input: &Instance, files: &'a [(&'a str, &'a Content)]) -> Call<'a> {
        let contents = &self.helpers.contents;
        let names = match contents.protocol {
            Protocol::Icpc => ["case.in", "case.ans", "./"],
            Protocol::Testlib => ["case.in", "output.txt", "case.ans"],
        };
        let arguments = contents.group(input).arguments_of_checker(names);
        Call { arguments, files, feedback: Some("judgemessage.txt"), ..Call::default() }
    }

    fn reply(&self, run: &Run) -> Reply {
        self.helpers.contents.protocol.of_interactor(run)
    }

    pub fn talk(
        &self,
        program: &Program,
        case: &Case,
        time: Option<Duration>,
    ) -> Result<Talk, Error> {
        let interactor = self.helpers.require(Role::Interactor, &self.path)?;
        let answer = case.answer_file();
        let files = [("case.in", &case.input.content), ("case.ans", &answer)];
        let own_time = interactor.limits.time.max(time.unwrap_or(program.limits.time));
        let sides = [
            (program, Call { time, ..Call::default() }),
            (&interactor, Call { time: Some(own_time), ..self.call(&case.input, &files) }),
        ];
        let dialogue =
            converse(sides, |run| matches!(self.reply(run), Reply::Yes | Reply::Score(..)))?;
        let blame = self.blame(&dialogue, program).map_err(|detail| {
            Role::Interactor.failed(&self.path, &case.input, detail, &dialogue.interactor.stderr)
        })?;

        let mut run = Run { stdout: dialogue.text.into(), ..dialogue.program };
        if let Some((verdict, detail)) = blame {
            run = Run { verdict, detail, is_stack_overflow: false, ..run };
        }
        Ok(Talk {
            run,
            reply: self.reply(&dialogue.interactor),
            for_checker: dialogue.interactor.stdout,
        })
    }

    /// The verdict that the dialogue earns the program, in place of that of its run. The error is
    /// the interactor's own fault.
    fn blame(
        &self,
        dialogue: &Dialogue,
        program: &Program,
    ) -> Result<Option<(Verdict, String)>, String> {
        let time_out = |detail| Ok(Some((Verdict::TimeLimit, detail)));
        match (dialogue.end, self.reply(&dialogue.interactor)) {
            (End::BothWait, _) => time_out(format!(
                "both sides are waiting for the other. {}",
                waiting::cause(program)
            )),
            (End::OpenLine, _) => time_out(
                "both sides are waiting for the other. Your last line has no newline at its end"
                    .into(),
            ),
            (End::ProgramIdle(time), _) => {
                time_out(format!("still waiting after {:.1} s", time.as_secs_f64()))
            }
            (End::InteractorUnflushed, _) => {
                Err("it waits for a reply to output that it has not flushed".into())
            }
            (End::InteractorIdle, _) => Err("it prints nothing, and does not end".into()),
            (End::Program, _) if dialogue.program.verdict != Verdict::Accepted => Ok(None),
            (_, Reply::Broken(why)) => Err(why),
            (_, Reply::No(why)) => Ok(Some((Verdict::WrongAnswer, why))),
            (_, Reply::Yes | Reply::Score(..)) => Ok(None),
        }
    }

    /// Whether the score is as high as the reference's. With none, only the ends of the scale are sure.
    fn is_enough(&self, score: f64, case: &Case) -> Result<bool, Error> {
        let Some(path) = self.helpers.contents.right.first() else {
            if score > 0.0 && score < FULL_SCORE {
                return Err(Error::NoVerdict(format!(
                    "the interactor gives a score of {score}, and nothing says how much is enough; add a reference"
                )));
            }
            return Ok(score > 0.0);
        };
        let talk = self.talk(&self.helpers.require(Role::Reference, path)?, case, None)?;
        match talk.reply {
            _ if talk.run.verdict != Verdict::Accepted => {
                Err(Role::Reference.crashed(path, &case.input, &talk.run))
            }
            Reply::Score(full, _) => Ok(score >= full),
            _ => Ok(false),
        }
    }

    /// The answer file for a new input, unless a reference must write it. A package's interactor may
    /// read it, so there it must be the same in every case.
    pub fn standing_answer(&self) -> Result<Option<Expected>, Error> {
        let contents = &self.helpers.contents;
        if contents.protocol == Protocol::Testlib {
            let is_read = !contents.checkers.is_empty() && !contents.right.is_empty();
            return Ok(if is_read { None } else { Some(Expected::NotNeeded) });
        }
        let mut answers = Vec::new();
        for case in contents.cases.iter().take(MOST_ANSWERS) {
            answers.push(case.read_answer()?.unwrap_or("".into()));
        }
        answers.dedup_by_key(|answer| answer.digest());
        Ok(if answers.len() > 1 { None } else { answers.pop().map(Expected::Known) })
    }
}

impl Referee for Interactor {
    fn kind(&self) -> RefereeKind {
        RefereeKind::Interactor
    }

    fn compare(
        &self,
        input: &Instance,
        expected: &Content,
        actual: &Content,
        mode: Mode,
    ) -> Result<Option<Difference>, Error> {
        self.checker.refusal(input, expected, actual, mode)
    }

    fn converse(
        &self,
        runner: &dyn Runner,
        case: &Case,
        time: Duration,
    ) -> Result<Option<Run>, Error> {
        let Some(program) = runner.program() else { return Ok(None) };
        let Talk { mut run, reply, for_checker } = self.talk(program, case, Some(time))?;
        if run.verdict == Verdict::Accepted
            && let Reply::Score(score, words) = reply
            && !self.is_enough(score, case)?
        {
            run.verdict = Verdict::WrongAnswer;
            run.detail = words;
        }
        if run.verdict == Verdict::Accepted
            && case.is_decidable()
            && let Some(refusal) =
                self.compare(&case.input, &case.answer_file(), &for_checker, Mode::Fresh)?
        {
            run.verdict = Verdict::WrongAnswer;
            run.detail = refusal.detail;
        }
        Ok(Some(run))
    }

    /// It, or the checker after it, must refuse nonsense.
    fn vouch_for_passes(
        &self,
        cases: &mut dyn Iterator<Item = Result<Case, Error>>,
    ) -> Result<(), Error> {
        let mut is_tried = false;
        for case in cases {
            let case = case?;
            let answer = case.answer_file();
            let nonsense = NONSENSE.repeat(3).into();
            let files = [("case.in", &case.input.content), ("case.ans", &answer)];
            let call = Call { stdin: Some(&nonsense), ..self.call(&case.input, &files) };
            let run = self.helpers.run(Role::Interactor, &self.path, call)?;
            let checked = self.compare(&case.input, &answer, &NONSENSE.into(), Mode::Fresh);
            if self.reply(&run) != Reply::Yes || !matches!(checked, Ok(None)) {
                return Ok(());
            }
            is_tried = true;
        }
        let cause = "the interactor passes a program that prints nonsense; it must exit with 1 to \
                     refuse, or in a package with 43";
        if is_tried { Err(unusable(&self.path, cause)) } else { Ok(()) }
    }
}
