//! Keeping a slow reference away from the inputs that it cannot answer.
//!
//! It may be slow because there are many values, or because they are large. So an input is held
//! back if it is at least as large in both ways as one that took too long.

use std::time::Duration;

use harness::model::instance::Instance;

/// The reference gets at least this long for one drawn input, beyond what it takes to start.
pub const PATIENCE: Duration = Duration::from_secs(2);
/// Runs that take longer than the first of these may add up to the second.
const NOTICEABLE: Duration = Duration::from_millis(250);
const IN_ALL: Duration = Duration::from_secs(8);
/// After so many time-outs, the size of the numbers is no longer taken as an excuse.
const MOST_TIME_OUTS: usize = 4;

#[derive(Clone, Copy)]
pub struct Size {
    pub values: usize,
    /// The length of the longest value.
    digits: usize,
    bytes: usize,
}

impl Size {
    pub fn of(input: &Instance) -> Self {
        let text = input.content.text();
        let lengths = text.split_ascii_whitespace().map(str::len);
        let (values, digits) =
            lengths.fold((0, 0), |(values, digits), it| (values + 1, it.max(digits)));
        Self { values, digits, bytes: text.len() }
    }
}

#[derive(Default)]
pub struct Slowness {
    too_slow: Vec<Size>,
    spent: Duration,
    /// The least that an answer has taken, which is no matter of size.
    start: Option<Duration>,
}

impl Slowness {
    /// The time for the next input, given the problem's limit. It is `None` until the first answer.
    pub fn patience(&self, limit: Duration) -> Option<Duration> {
        Some(limit.max(self.start? + PATIENCE))
    }

    pub fn bars(&self, size: Size) -> bool {
        let plainest = self.too_slow.iter().min_by_key(|slow| (slow.digits, slow.bytes));
        let is_beyond = |slow: &Size| size.values >= slow.values && size.bytes >= slow.bytes;
        self.too_slow.iter().any(|slow| size.values >= slow.values && size.digits >= slow.digits)
            || (self.too_slow.len() >= MOST_TIME_OUTS && plainest.is_some_and(is_beyond))
    }

    pub fn record(&mut self, size: Size, time: Duration, has_answered: bool) {
        if has_answered {
            self.start = Some(self.start.map_or(time, |start| start.min(time)));
        }
        // Two runs of one length may differ by half on a busy machine.
        let time = time.saturating_sub(self.start.unwrap_or_default() * 3 / 2);
        self.spent += if time > NOTICEABLE { time } else { Duration::ZERO };
        if !has_answered || (time > NOTICEABLE && self.spent > IN_ALL) {
            self.too_slow.push(size);
        }
    }
}
