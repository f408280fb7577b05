//! Known wrong solutions, as predictions of what a program with the mistake would do.

use std::fmt::Display;

/// A right program is too slow when it makes more calls than this.
const TOO_MANY_CALLS: u64 = 1_000_000_000;

/// A mistake that people really make.
pub struct Pitfall<P> {
    name: &'static str,
    pub(crate) mend: &'static str,
    predict: fn(&P) -> Prediction,
}

impl<P> Pitfall<P> {
    /// `mend` is a sentence that says how to put the mistake right. `predict` must itself never
    /// hang or panic: it wraps with `wrapping_*`, and counts calls in place of making them.
    pub const fn new(
        name: &'static str,
        mend: &'static str,
        predict: fn(&P) -> Prediction,
    ) -> Self {
        Self { name, mend, predict }
    }

    /// The pitfall's name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What a program with this mistake does on the input.
    pub fn predict(&self, input: &P) -> Prediction {
        (self.predict)(input)
    }
}

/// What a program with a certain mistake does on one input.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Prediction {
    /// It prints this answer, which may be right.
    Prints(String),
    /// It prints about this number: the last digits depend on how it rounds.
    Near(f64),
    /// It goes wrong in a way that depends on the program: it hangs, crashes or prints rubbish.
    Fails,
    /// It finds the right answer after this many calls. Past 10⁹ that is too slow.
    Calls(u64),
}

impl Prediction {
    /// [`Prints`](Self::Prints), from any value.
    pub fn prints(answer: impl Display) -> Self {
        Self::Prints(answer.to_string())
    }

    /// Whether a judge would reject the program, given how it would take an answer.
    pub(crate) fn is_wrong<E>(&self, accepts: impl Fn(&str) -> Result<bool, E>) -> Result<bool, E> {
        Ok(match self {
            Self::Prints(answer) => !accepts(answer)?,
            Self::Near(number) => !accepts(&number.to_string())?,
            Self::Fails => true,
            Self::Calls(calls) => *calls > TOO_MANY_CALLS,
        })
    }
}
