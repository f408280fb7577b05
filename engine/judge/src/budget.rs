//! Every time that judging allows for something. The search's own are in `problem::budget`.

use std::time::Duration;

use problem::budget::{Overtime, SearchBudget};

/// The usual search. A crate that has families of its own needs few cases.
pub const SEARCH: Duration = Duration::from_secs(10);
pub const CASES_OF_FAMILIES: u64 = 300;

/// Where the usual search is slow, it goes on.
pub const OVERTIME: Overtime =
    Overtime { cases: 500, cases_after_slow_opening: 3000, time: Duration::from_secs(30) };
/// A search with fewer cases than this has shown too little.
pub const LEAST_CASES: u64 = 150;

/// What `verify` adds for each of a folder's solutions.
pub const SEARCH_OF_SOLUTION: SearchBudget = SearchBudget::guarded(2000, SEARCH);

/// A wrong answer that does not come back at once is tried so often, or for so long.
pub const RETRIES: usize = 2000;
pub const RETRYING: Duration = Duration::from_secs(5);

/// A failure is run again to see whether it is steady: several times, if it takes less than this.
pub const QUICK_RUN: Duration = Duration::from_millis(200);

pub mod reference {
    use super::Duration;

    /// It gets at least this long for one drawn input, beyond what it takes to start.
    pub const PATIENCE: Duration = Duration::from_secs(2);
    /// Among the thousands of a search it gets this.
    pub const NOTICEABLE: Duration = Duration::from_millis(200);
    /// Its fresh runs that are noticeable may add up to this.
    pub const IN_ALL: Duration = Duration::from_secs(4);
    /// It answers a failing input again and again for so long.
    pub const REPEATING: Duration = Duration::from_millis(150);
    /// A right solution that takes longer than this on one case does not count for a time limit.
    pub const TIMING: Duration = Duration::from_secs(60);
}

pub mod shrinking {
    use super::Duration;

    /// Unless a time-out is what is looked for, a smaller input gets this much more than thrice the time.
    pub const GRACE: Duration = Duration::from_millis(50);
    /// Before a long input is cut, mutants of the samples are searched for so long.
    pub const LEAP: Duration = Duration::from_secs(3);
    /// A program with checks starts slowly, so it gets few runs.
    pub const CHECKED_RUNS: u64 = 120;
    pub const CHECKED_GUARD: Duration = Duration::from_secs(5);
}

pub mod naming {
    use super::Duration;

    pub const GUARD: Duration = Duration::from_secs(30);
    /// A run that may well hang gets a quarter of the limit, and no less than this.
    pub const LEAST_PATIENCE: Duration = Duration::from_millis(250);
}

pub mod fixing {
    use super::{Duration, SearchBudget};

    pub const USUAL: Duration = Duration::from_secs(60);
    /// A change must pass a search at least this long, or of so many cases if the user counts them.
    pub const SEARCH: Duration = Duration::from_secs(10);
    pub const SEARCH_CASES: u64 = 2000;
    /// For the cases of the sieve.
    pub const GATHERING: SearchBudget = SearchBudget::guarded(3000, Duration::from_millis(1500));
    /// A changed program may well loop, so it gets little more than this and ten times the old one's time.
    pub const PATIENCE: Duration = Duration::from_millis(40);
}

pub mod large {
    use super::Duration;

    /// The share of the search's time in which designs are ranked.
    pub const RANKING_SHARE: u32 = 8;

    /// For the designs at the limits, and again for the twins, given the slowest run so far.
    pub fn at_the_limits(slowest: Duration) -> Duration {
        Duration::from_millis(2500) + 5 * slowest
    }
}

pub mod explaining {
    use super::Duration;

    /// The growth is measured up to a run of this length, and no run takes longer than the second.
    pub const LONG_ENOUGH: Duration = Duration::from_millis(130);
    pub const LONGEST: Duration = Duration::from_millis(1500);
    /// A shorter run is mostly noise.
    pub const SHORTEST: Duration = Duration::from_micros(700);
    /// For a small input on which it is wrong as well.
    pub const SMALL_SEARCH: Duration = Duration::from_millis(1200);
}
