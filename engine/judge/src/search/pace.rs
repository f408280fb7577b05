//! Keeping a few dear cases from using up the time of thousands of cheap ones.
//!
//! Inputs are sorted into classes by their size. Of a class that is far slower than the quickest,
//! only some are run. Means are taken of logarithms, so that a hiccup of the machine changes nothing.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::draft::Way;
use harness::model::instance::Instance;

/// A class is slow if it takes this long, and so many times as long as the quickest.
const SLOW_SECONDS: f64 = 0.004;
const SLOW_RATIO: f64 = 8.0;
const LEAST_RUNS: f64 = 5.0;

/// Cases that take longer than the first may use up the second, and a tenth of the search, in each way.
const DEAR: Duration = Duration::from_millis(30);
const ALLOWANCE: Duration = Duration::from_millis(700);

/// What the dear cases of each way have cost. Size alone does not foretell all of them.
pub struct Accounts {
    start: Instant,
    milliseconds: [AtomicU64; Way::Larger as usize + 1],
}

impl Accounts {
    pub fn new() -> Self {
        Self { start: Instant::now(), milliseconds: Default::default() }
    }

    pub fn charge(&self, way: Way, time: Duration) {
        if time > DEAR && matches!(way, Way::Constant | Way::Larger) {
            self.milliseconds[way as usize].fetch_add(time.as_millis() as u64, Relaxed);
        }
    }

    pub fn is_overdrawn(&self, way: Way) -> bool {
        Duration::from_millis(self.milliseconds[way as usize].load(Relaxed))
            > ALLOWANCE + self.start.elapsed() / 10
    }
}

#[derive(Default)]
pub struct Pace {
    /// For each class, its runs and the sum of the logarithms of their seconds.
    classes: HashMap<[u32; 2], (f64, f64)>,
    quickest: Option<f64>,
}

/// The count of values, ever less exactly, and the length of the longest.
fn class(input: &Instance) -> [u32; 2] {
    let (values, longest) = base::text::values_and_longest(&input.content.text());
    [
        if values < 24 { values as u32 } else { 20 + values.ilog2() },
        if longest < 8 { longest as u32 } else { 5 + longest.ilog2() },
    ]
}

impl Pace {
    pub fn record(&mut self, input: &Instance, time: Duration) {
        let (runs, sum) = self.classes.entry(class(input)).or_default();
        (*runs, *sum) = (*runs + 1.0, *sum + time.as_secs_f64().max(1e-6).ln());
        if *runs >= LEAST_RUNS {
            let mean = (*sum / *runs).exp();
            self.quickest = Some(self.quickest.map_or(mean, |quickest| quickest.min(mean)));
        }
    }

    pub fn passes_over(&self, input: &Instance) -> bool {
        let (own, Some(quickest)) = (class(input), self.quickest) else { return false };
        let dearness = |&(runs, sum): &(f64, f64)| {
            (sum / runs).exp() / SLOW_SECONDS.max(SLOW_RATIO * quickest)
        };
        let dearness = match self.classes.get(&own).filter(|class| class.0 >= LEAST_RUNS) {
            Some(class) => dearness(class),
            // A class that has hardly run is taken to be as dear as any smaller one that is very dear.
            None => {
                let smaller = self.classes.iter().filter(|(other, class)| {
                    other[0] <= own[0] && other[1] <= own[1] && class.0 >= 2.0
                });
                smaller
                    .map(|(_, class)| dearness(class))
                    .filter(|&dearness| dearness > 4.0)
                    .fold(0.0, f64::max)
            }
        };
        dearness > 1.0 && !(input.content.digest() >> 20).is_multiple_of((4.0 * dearness) as u64)
    }
}
