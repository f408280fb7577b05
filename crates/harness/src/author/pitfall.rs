//! Known wrong solutions, as predictions of what a program with the mistake would do.

use std::fmt::Display;

/// A right program is too slow when it makes more calls than this.
const TOO_MANY_CALLS: u64 = 1_000_000_000;

/// A mistake that people really make.
///
/// ```
/// use harness::{Mistakes, Pitfall, Prediction};
///
/// /// The sum of 1 to N, as a program with these mistakes works it out.
/// fn simulate(&n: &u64, mistakes: Mistakes) -> Prediction {
///     let sum: u64 = (1..n + u64::from(!mistakes.has("stops-early"))).sum();
///     Prediction::prints(if mistakes.has("in-16-bits") { sum % 65536 } else { sum })
/// }
///
/// const PITFALLS: &[Pitfall<u64>] = &[
///     Pitfall::combining("stops-early", "the range", "N itself counts.", simulate),
///     Pitfall::combining("in-16-bits", "the type", "The sum needs 64 bits.", simulate),
///     Pitfall::new("squares", "Halve it.", |n| Prediction::prints(n * (n + 1))),
/// ];
/// assert_eq!(PITFALLS[0].predict(&4), Prediction::prints(6));
/// ```
pub struct Pitfall<P> {
    pub(crate) about: About,
    predictor: Predictor<P>,
}

enum Predictor<P> {
    Alone(fn(&P) -> Prediction),
    Combining(fn(&P, Mistakes) -> Prediction),
}

/// All of a pitfall that does not depend on the input type.
#[derive(Clone, Copy, Debug)]
pub struct About {
    pub name: &'static str,
    pub advice: &'static str,
    /// `None` if it combines with nothing.
    pub decision: Option<&'static str>,
    /// A plain pitfall has one member, the empty one.
    pub members: &'static [&'static str],
    pub describe: Option<fn(&str) -> String>,
}

impl<P> Pitfall<P> {
    /// `advice` is a sentence that says how to put the mistake right. `predict` must itself never
    /// hang or panic: it wraps with `wrapping_*`, and counts calls in place of making them.
    pub const fn new(
        name: &'static str,
        advice: &'static str,
        predict: fn(&P) -> Prediction,
    ) -> Self {
        let about = About { name, advice, decision: None, members: &[""], describe: None };
        Self { about, predictor: Predictor::Alone(predict) }
    }

    /// A mistake in one `decision` of a solution. It combines with every such mistake in another
    /// decision, so `simulate` must be one function for them all.
    pub const fn combining(
        name: &'static str,
        decision: &'static str,
        advice: &'static str,
        simulate: fn(&P, Mistakes) -> Prediction,
    ) -> Self {
        let about =
            About { name, advice, decision: Some(decision), members: &[""], describe: None };
        Self { about, predictor: Predictor::Combining(simulate) }
    }

    /// Gives a combining mistake several *members*, such as each wrong order of the directions.
    /// `describe` words one of them for the report. A member that starts with the pitfall's name
    /// is listed and reported as a name of its own.
    pub const fn with_members(
        mut self,
        members: &'static [&'static str],
        describe: fn(&str) -> String,
    ) -> Self {
        assert!(!members.is_empty(), "a pitfall needs a member");
        (self.about.members, self.about.describe) = (members, Some(describe));
        self
    }

    /// The pitfall's name.
    pub fn name(&self) -> &'static str {
        self.about.name
    }

    /// What a program with this mistake, or with its first member, does on the input.
    pub fn predict(&self, input: &P) -> Prediction {
        self.predict_with(input, Mistakes(&[(self.about.name, self.about.members[0])]))
    }

    /// The same for some mistakes, of which this is one.
    pub(crate) fn predict_with(&self, input: &P, mistakes: Mistakes) -> Prediction {
        match self.predictor {
            Predictor::Alone(predict) => predict(input),
            Predictor::Combining(simulate) => simulate(input, mistakes),
        }
    }
}

/// The one or two mistakes that a simulation is to make.
#[derive(Clone, Copy, Debug)]
pub struct Mistakes<'a>(pub(crate) &'a [(&'static str, &'static str)]);

impl Mistakes<'_> {
    /// Whether the pitfall of this name is among them.
    #[inline]
    pub fn has(self, name: &str) -> bool {
        self.member(name).is_some()
    }

    /// Which member of that pitfall it is, if the pitfall is among them.
    #[inline]
    pub fn member(self, name: &str) -> Option<&'static str> {
        self.0.iter().find(|mistake| mistake.0 == name).map(|mistake| mistake.1)
    }
}

/// What a program with a certain mistake does on one input.
#[derive(Clone, Debug, PartialEq)]
pub enum Prediction {
    /// It prints this answer, which may be right.
    Prints(String),
    /// It prints about this number: the last digits depend on how it rounds.
    Near(f64),
    /// It goes wrong in a way that depends on the program: it hangs, crashes or prints rubbish.
    Fails,
    /// It finds the right answer after this many calls. Past 10⁹ that is too slow.
    Calls(u64),
    /// It never gets to an answer: it hangs, or runs out of stack or memory.
    NeverEnds,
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
            Self::Fails | Self::NeverEnds => true,
            Self::Calls(calls) => *calls > TOO_MANY_CALLS,
        })
    }
}
