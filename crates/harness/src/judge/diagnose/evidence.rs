//! Whether what a program did is what a pitfall predicts.

use crate::cases::Case;
use crate::judge::Verdict;
use crate::judge::run::Run;
use crate::{Failure, Prediction, compare};

/// Between these counts of calls, it depends on the language whether a program is in time.
pub const SURELY_FAST: u64 = 100_000;
const SURELY_SLOW: u64 = 100_000_000_000;

/// How far, relatively, two orders of adding doubles may end up apart.
const ROUNDING: f64 = 1e-13;

/// What a program did on a case.
#[derive(Clone, Copy, PartialEq)]
pub enum Seen<'a> {
    Right,
    Wrong(&'a str),
    TimedOut,
    Crashed,
}

impl<'a> Seen<'a> {
    pub fn of(run: &'a Run) -> Self {
        match run.verdict {
            Verdict::Accepted => Self::Right,
            Verdict::WrongAnswer => Self::Wrong(&run.stdout),
            Verdict::TimeLimit => Self::TimedOut,
            _ => Self::Crashed,
        }
    }
}

pub fn fits(prediction: &Prediction, seen: Seen, case: &Case) -> Result<bool, Failure> {
    Ok(match (prediction, seen) {
        (Prediction::Prints(answer), Seen::Right) => case.accepts(answer)?,
        // A problem's own check knows when two spellings of a wrong answer are the same.
        (Prediction::Prints(answer), Seen::Wrong(output)) => {
            compare::by_tokens(answer, output).is_none()
                || (!case.accepts(answer)? && case.input.objection(answer, output)?.is_none())
        }
        (Prediction::Near(_), Seen::Right) => true,
        (Prediction::Near(number), Seen::Wrong(output)) => output
            .trim()
            .parse()
            .is_ok_and(|printed: f64| (printed - number).abs() <= number.abs() * ROUNDING),
        (Prediction::Fails, seen) => seen != Seen::Right,
        (&Prediction::Calls(calls), Seen::Right) => calls < SURELY_SLOW,
        (&Prediction::Calls(calls), Seen::TimedOut) => calls > SURELY_FAST,
        _ => false,
    })
}

/// Whether a run on this case must clear at least one of the suspects, whatever the program does.
pub fn conflict(predictions: &[Prediction], case: &Case) -> Result<bool, Failure> {
    let printed = predictions.iter().find_map(|prediction| match prediction {
        Prediction::Prints(answer) => Some(answer.clone()),
        Prediction::Near(number) => Some(number.to_string()),
        _ => None,
    });
    for seen in [Seen::Right, Seen::TimedOut].into_iter().chain(printed.as_deref().map(Seen::Wrong))
    {
        // A right answer is never seen as a wrong one.
        let mut fits_all = !matches!(seen, Seen::Wrong(answer) if case.accepts(answer)?);
        for prediction in predictions {
            fits_all &= fits(prediction, seen, case)?;
        }
        if fits_all {
            return Ok(false);
        }
    }
    Ok(true)
}
