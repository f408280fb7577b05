//! Making a failing input small.
//!
//! First the families are drawn again, for smaller inputs that fail too. That leaps to inputs
//! which no series of small edits would reach. Then the problem's own simpler drafts are tried,
//! until none of them fails.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use crate::input::weight;
use crate::text::digest;
use crate::{Failure, Input, cases};

/// How many draws are searched for smaller inputs.
const DRAWS: u64 = 256;

/// Only slow candidates meet this guard; for the others, the count of runs ends the work.
const TIME_GUARD: Duration = Duration::from_secs(15);

/// The lists that lack a stretch of `items`: each half, then each quarter, down to each item.
/// This is what [`Problem::simpler`](crate::Problem::simpler) needs for a list.
///
/// ```
/// let lists: Vec<_> = harness::shorter(&[1, 2, 3]).collect();
/// assert_eq!(lists, [vec![3], vec![1, 2], vec![2, 3], vec![1, 3], vec![1, 2]]);
/// ```
pub fn shorter<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let halve = |&length: &usize| (length > 1).then(|| length.div_ceil(2));
    std::iter::successors(halve(&items.len()), halve).flat_map(move |length| {
        let without =
            move |start| [&items[..start], &items[items.len().min(start + length)..]].concat();
        (0..items.len()).step_by(length).map(without)
    })
}

/// The simplest valid input found that still `fails`, which is asked at most `runs` times. The
/// last input for which it said yes is the one returned.
pub(crate) fn shrink<E: From<Failure>>(
    input: Input,
    runs: usize,
    fails: impl FnMut(&Input) -> Result<bool, E>,
) -> Result<Input, E> {
    let deadline = Instant::now() + TIME_GUARD;
    let mut search = Search { best: input, fails, runs, deadline, tried: HashSet::new() };
    search.redraw()?;
    while search.simplify()? {}
    Ok(search.best)
}

struct Search<F> {
    best: Input,
    fails: F,
    runs: usize,
    deadline: Instant,
    tried: HashSet<u64>,
}

impl<E: From<Failure>, F: FnMut(&Input) -> Result<bool, E>> Search<F> {
    /// Tries draws with fewer values, smallest first, on at most an eighth of the runs.
    fn redraw(&mut self) -> Result<(), E> {
        let problem = self.best.problem;
        let (values, ..) = self.best.weight();
        let kept_runs = self.runs - self.runs / 8;
        for recipe in cases::plan(problem, 0, DRAWS)?.0 {
            if self.runs <= kept_runs || self.is_spent() {
                break;
            }
            // A barren family is reported by the run itself, and is no reason to stop shrinking.
            if let Ok(input) = recipe.make(problem)
                && input.weight().0 < values
                && self.attempt(input.text())?
            {
                break;
            }
        }
        Ok(())
    }

    /// One pass over the simpler drafts. After a success it goes on from the same place in the new
    /// list, since the drafts before it have most likely been tried. Returns whether it gained.
    fn simplify(&mut self) -> Result<bool, E> {
        let (mut place, mut gained) = (0, false);
        'list: loop {
            let input = self.best.clone();
            for draft in input.simpler(place) {
                if self.is_spent() {
                    return Ok(false);
                }
                if self.attempt(&draft?)? {
                    gained = true;
                    continue 'list;
                }
                place += 1;
            }
            return Ok(gained);
        }
    }

    /// Makes the draft the best input, if it is simpler, new, valid and failing.
    fn attempt(&mut self, draft: &str) -> Result<bool, E> {
        if weight(draft) >= self.best.weight() || !self.tried.insert(digest(draft.bytes())) {
            return Ok(false);
        }
        let Ok(input) = self.best.problem.admit(draft)? else { return Ok(false) };
        self.runs -= 1;
        let fails = (self.fails)(&input)?;
        if fails {
            self.best = input;
        }
        Ok(fails)
    }

    fn is_spent(&self) -> bool {
        self.runs == 0 || Instant::now() >= self.deadline
    }
}
