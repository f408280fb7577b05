#![doc = include_str!("../README.md")]

// CHANGE: one file for each variant.
pub mod brute_force;
pub mod linear;

use std::fmt::{self, Display};

use harness::{Dice, Entry, Family, InputError, Limits, Pitfall, Prediction, Problem};
use harness::{Reader, Variant, shorter, spaced};

/// The problem, as the harness sees it.
pub static PROBLEM: Entry = Entry::of::<Input>();

// CHANGE: what an input holds.
/// A list of numbers.
pub struct Input {
    numbers: Vec<i64>,
}

impl Problem for Input {
    // CHANGE: the type of the answer, the origin and the limits.
    type Answer = i64;
    const NAME: &str = "best-run";
    const ORIGIN: &str = "folklore";
    const README: &str = include_str!("../README.md");
    const LIMITS: Limits = Limits::new(1.0, 256);

    // CHANGE: the right solutions. The first is the reference, and takes every input.
    const VARIANTS: &[Variant<Self>] = &[
        Variant::new("linear", "one pass", linear::solve),
        Variant::limited("brute-force", "every run", brute_force::solve, |input| {
            input.numbers.len() <= 300
        }),
    ];

    // CHANGE: the kinds of input, each named for what it breaks.
    const FAMILIES: &[Family<Self>] = &[Family::random("mixed-signs", mixed_signs)];

    // CHANGE: the known wrong solutions, each with a sentence that mends it.
    const PITFALLS: &[Pitfall<Self>] = &[Pitfall::new(
        "empty-run",
        "A run has at least one number, even if all are negative.",
        empty_run,
    )];

    // CHANGE: how an input is read. Refuse all that the statement rules out.
    fn read(reader: &mut Reader) -> Result<Self, InputError> {
        let count = reader.number("the count N", 1..=1000)?;
        let numbers = (0..count).map(|_| reader.number("a number", -1000..=1000));
        Ok(Self { numbers: numbers.collect::<Result<_, _>>()? })
    }

    // CHANGE: simpler versions of an input, for shrinking. Invalid ones are skipped.
    fn simpler(&self) -> impl Iterator<Item = impl Display> {
        let halved = self.numbers.iter().map(|number| number / 2).collect();
        shorter(&self.numbers).chain([halved]).map(|numbers| Self { numbers })
    }
}

// CHANGE: the input as the statement lays it out.
impl Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\n{}", self.numbers.len(), spaced(&self.numbers))
    }
}

fn mixed_signs(dice: &mut Dice) -> Input {
    let (count, largest) = (dice.size(1..=1000), dice.size(3..=1000) as i64);
    Input { numbers: (0..count).map(|_| dice.range(-largest..=largest)).collect() }
}

fn empty_run(input: &Input) -> Prediction {
    Prediction::prints(linear::solve(input).max(0))
}
