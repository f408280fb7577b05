//! A program before a problem. Every phase evaluates an input here, and confirms a failure here.

use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use base::content::Content;
use base::error::Error;
use problem::case::{Case, Expected};
use problem::first::first_failure;
use problem::inputs::Mode;
use problem::instance::Instance;
use run::{Call, Run, Runner, Verdict};

use crate::attempt::Attempt;
use crate::budget;
use crate::model::Problem;
use crate::request::{Options, Progress};

/// A fault that comes of running warm shows in each of so many warm runs.
const WARM_REPEATS: usize = 4;

#[derive(Clone, Copy)]
pub struct Session<'a> {
    pub problem: &'a Problem<'a>,
    pub runner: &'a dyn Runner,
    pub options: Options,
    pub progress: Progress<'a>,
}

impl Session<'_> {
    /// Asks the reference and the program, and judges the answer.
    pub fn evaluate(&self, input: Instance, mode: Mode, time: Duration) -> Result<Attempt, Error> {
        let expected = self.problem.answers.expected(&input, mode)?;
        self.attempt_within(Case { input, expected }, mode, time)
    }

    /// The same where the reference has been asked.
    pub fn attempt(&self, case: Case, mode: Mode) -> Result<Attempt, Error> {
        self.attempt_within(case, mode, self.runner.limits().time)
    }

    pub fn attempt_within(&self, case: Case, mode: Mode, time: Duration) -> Result<Attempt, Error> {
        if case.is_invalid() {
            return self.judged(case, Run::printing(""), mode);
        }
        if let Some(run) = self.problem.referee.converse(self.runner, &case, time)? {
            return Ok(Attempt { case, run, mode, difference: None, is_unsteady: false });
        }
        let run = self.runner.run(Call {
            stdin: Some(&case.input.content),
            time: Some(time),
            output_bytes: Some(self.output_bytes(case.answer())),
            is_warm: mode == Mode::Warm,
            ..Call::default()
        })?;
        let Some(stdout) = run.warm_stdout.clone() else { return self.judged(case, run, mode) };

        // The program was run both ways, and either may be wrong.
        let warm = Run { is_warm: true, ..Run::printing(stdout) };
        let fresh = self.judged(case.clone(), run, mode)?;
        if !fresh.has_passed() {
            return Ok(fresh);
        }
        self.judged(case, warm, mode)
    }

    fn output_bytes(&self, answer: Option<&Content>) -> u64 {
        match (self.problem.output_bytes, answer) {
            (Some(stated), answer) => stated.max(answer.map_or(0, Content::len)),
            (None, Some(answer)) => (2 * answer.len()).max(16 << 20).next_multiple_of(1 << 20),
            (None, None) => 256 << 20,
        }
    }

    fn judged(&self, case: Case, run: Run, mode: Mode) -> Result<Attempt, Error> {
        let mut attempt = Attempt { case, run, mode, difference: None, is_unsteady: false };
        let Attempt { case, run, .. } = &mut attempt;
        if run.verdict != Verdict::Accepted || !case.is_decidable() {
            return Ok(attempt);
        }
        let referee = self.problem.referee;
        let answer = case.answer_file();
        let spacing = self.options.spacing.unwrap_or_else(|| referee.spacing(&case.input));
        match referee.compare(&case.input, &answer, &run.stdout, mode) {
            // A checker that fails warm is asked again, fresh.
            Err(error) if mode == Mode::Warm && !error.is_fatal() => {
                return self.attempt(self.answered_again(attempt.case)?, Mode::Fresh);
            }
            Err(error) => return Err(error),
            Ok(Some(difference)) if difference.is_wrong() || spacing.counts_in(&answer) => {
                run.verdict = Verdict::WrongAnswer;
                run.detail = difference.detail.clone();
                attempt.difference = Some(difference);
            }
            // An output that the checker has passed is a right answer.
            Ok(_) if matches!(case.expected, Expected::NotNeeded) => {
                case.expected = Expected::Known(run.stdout.clone());
            }
            Ok(_) => {}
        }
        Ok(attempt)
    }

    /// What a suspect comes to in a fresh run. It passes only if running warm was to blame.
    pub fn confirm(&self, suspect: Attempt) -> Result<Attempt, Error> {
        if suspect.mode == Mode::Fresh {
            return Ok(suspect);
        }
        let case = self.answered_again(suspect.case.clone())?;
        let fresh = self.attempt(case.clone(), Mode::Fresh)?;
        // Time and memory vary from run to run, and a pass shows that they suffice.
        if !fresh.has_passed() || suspect.run.is_exhausted() {
            return Ok(fresh);
        }
        if self.was_right_after_all(&suspect, &case)? {
            self.problem.answers.stay_fresh();
            return Ok(fresh);
        }
        let failure = match suspect.run.is_warm {
            true => self.failure_by_chance(suspect, &case)?,
            false => Some(suspect),
        };
        Ok(match failure {
            Some(failure) => Attempt { is_unsteady: true, ..failure },
            None => {
                self.runner.stay_fresh();
                fresh
            }
        })
    }

    /// Whether the input may be one that the reference would refuse, if it had the time.
    pub fn lacks_a_word_on(&self, case: &Case) -> bool {
        matches!(case.expected, Expected::TooLarge) && self.problem.answers.refusals() > 0
    }

    /// The same case, once the reference has had all its time for one that lacks its word.
    pub fn with_a_word_on(&self, case: Case) -> Result<Case, Error> {
        if !self.lacks_a_word_on(&case) {
            return Ok(case);
        }
        Ok(Case { expected: self.problem.answers.expected_again(&case.input)?, ..case })
    }

    /// An answer that the reference gave warm is given again, fresh.
    fn answered_again(&self, mut case: Case) -> Result<Case, Error> {
        if case.answer().is_some() && !case.input.origin.is_chosen() {
            case.expected = self.problem.answers.expected_again(&case.input)?;
        }
        Ok(case)
    }

    /// Whether a helper that ran warm was at fault, and not the program.
    fn was_right_after_all(&self, suspect: &Attempt, case: &Case) -> Result<bool, Error> {
        // Only a comparison of answers is left to a helper that runs warm.
        if suspect.difference.is_none() {
            return Ok(false);
        }
        let output = Run::printing(suspect.run.stdout.clone());
        Ok(self.judged(case.clone(), output, Mode::Fresh)?.has_passed())
    }

    /// The program has failed warm and passed fresh. Either something outlives its warm runs, or it
    /// is wrong now and then, and that must not be forgotten.
    fn failure_by_chance(&self, suspect: Attempt, case: &Case) -> Result<Option<Attempt>, Error> {
        let may_use_chance = self.runner.program().is_none_or(|it| it.may_use_chance());
        let mut passes_warm = false;
        for _ in 0..WARM_REPEATS {
            let again = self.attempt(case.clone(), Mode::Warm)?;
            passes_warm |= again.has_passed() && again.run.is_warm;
        }
        if !passes_warm && !may_use_chance {
            return Ok(None);
        }

        let deadline = Instant::now() + budget::RETRYING;
        let retry = |_| {
            let again = self.attempt(case.clone(), Mode::Fresh)?;
            Ok(match again.has_passed() || again.run.is_exhausted() {
                true if Instant::now() < deadline => Continue(()),
                true => Break(None),
                false => Break(Some(again)),
            })
        };
        match first_failure(0..budget::RETRIES, retry, |()| Ok(Continue(())))?.flatten() {
            Some(failure) => Ok(Some(failure)),
            // It is too rare to come back, but the program did print it.
            None if passes_warm && may_use_chance && suspect.difference.is_some() => {
                Ok(Some(suspect))
            }
            None => Ok(None),
        }
    }

    /// An error if this machine, and not the program, may be why the run failed.
    pub fn machine_fault(&self, run: &Run) -> Option<Error> {
        let why = if run.verdict == Verdict::TimeLimit && self.problem.timing.is_a_guess() {
            "the package has no time limit, and no accepted solution that runs here to derive one \
             from; give --time-limit"
                .to_owned()
        } else {
            self.runner.program()?.machine_fault(run)?
        };
        Some(Error::NoVerdict(format!("the program failed ({}), but {why}", run.detail)))
    }
}

/// For a step that the verdict can do without.
pub fn unless_interrupted<T>(outcome: Result<Option<T>, Error>) -> Result<Option<T>, Error> {
    match outcome {
        Err(Error::Interrupted) => Err(Error::Interrupted),
        outcome => Ok(outcome.unwrap_or(None)),
    }
}
