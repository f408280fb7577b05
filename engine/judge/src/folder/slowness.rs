//! Keeping a slow reference away from the inputs that it cannot answer.
//!
//! It may be slow because there are many values, or because they are large. So an input is held
//! back if it is at least as large in both ways as one that took too long.

use std::time::Duration;

use harness::model::instance::Instance;
use run::{Run, Verdict};

/// The reference gets at least this long for one drawn input, beyond what it takes to start. Among
/// the thousands of a search it gets the second.
pub const PATIENCE: Duration = Duration::from_secs(2);
const NOTICEABLE: Duration = Duration::from_millis(200);

/// Runs that are noticeable may add up to this.
const IN_ALL: Duration = Duration::from_secs(4);

/// After so many time-outs, it is plain that it is not meant for large inputs, and is waited for less.
const MOST_TIME_OUTS: usize = 2;

#[derive(Clone, Copy)]
pub struct Size {
    values: usize,
    /// The largest number, or the length of the longest word.
    largest: u64,
}

impl Size {
    pub fn of(input: &Instance) -> Self {
        let (values, largest) = base::text::values_and_largest(&input.content.text());
        Self { values, largest }
    }

    fn covers(self, other: Self) -> bool {
        self.values >= other.values && self.largest >= other.largest
    }
}

#[derive(Default)]
pub struct Slowness {
    too_slow: Vec<Size>,
    /// Sizes that are too slow only for a search.
    too_dear: Vec<Size>,
    /// Sizes that it has answered in more than the time of a search. A failure of such a size must be shrunk.
    answered: Vec<Size>,
    spent: Duration,
    /// The least that a fresh answer has taken, which is no matter of size.
    start: Option<Duration>,
}

impl Slowness {
    /// The time for an input, given the problem's limit or else in a search. It is `None` until the first answer.
    pub fn patience(&self, size: Size, limit: Option<Duration>) -> Option<Duration> {
        let start = self.start? * 3 / 2;
        let is_known_to_end =
            size.values > 1000 && self.answered.iter().any(|answered| answered.covers(size));
        match limit {
            None if is_known_to_end => None,
            Some(limit) if self.too_slow.len() < MOST_TIME_OUTS || is_known_to_end => {
                Some(limit.max(start + PATIENCE))
            }
            _ => Some(start + NOTICEABLE),
        }
    }

    pub fn bars(&self, size: Size, is_searching: bool) -> bool {
        self.too_slow
            .iter()
            .chain(self.too_dear.iter().filter(|_| is_searching))
            .any(|&slow| size.covers(slow))
    }

    pub fn record(&mut self, size: Size, run: &Run, is_searching: bool) {
        if run.verdict != Verdict::Accepted {
            return if is_searching { &mut self.too_dear } else { &mut self.too_slow }.push(size);
        }
        if !run.is_warm {
            self.start = Some(self.start.map_or(run.used.time, |start| start.min(run.used.time)));
        }
        // Two runs of one length may differ by half on a busy machine.
        let time = run.used.time.saturating_sub(self.start.unwrap_or_default() * 3 / 2);
        if time > NOTICEABLE && !is_searching {
            self.spent += time;
            if self.spent > IN_ALL { &mut self.too_slow } else { &mut self.answered }.push(size);
        }
    }
}
