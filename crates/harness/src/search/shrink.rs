//! The one loop that makes a failing input small.
//!
//! First the families are drawn again, for smaller inputs that fail too. That leaps to inputs
//! which no series of small edits would reach. Then the problem's simpler drafts are tried, until
//! none of them fails. Drafts are tried on all cores, but only those up to the first that fails
//! count, so the result is the one that a single core would get.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Instant;

use super::first::first_failure;
use crate::cases::recipe::Recipe;
use crate::cases::schedule;
use crate::error::Error;
use crate::model::definition::{Budget, Definition};
use crate::model::instance::{Instance, Origin};
use crate::text::{digest, weight};

/// Drafts are made in batches of at most this many, and this much text.
const BATCH: usize = 32;
const BATCH_BYTES: usize = 4 << 20;

/// Draws that grow are given up after this many in a row that are no smaller.
const LARGER_DRAWS: u32 = 32;

/// How the candidate did on a smaller input.
pub struct Trial<F> {
    /// The failure, if it is like the one in hand.
    pub failure: Option<F>,
    /// How many ordinary runs it counts as.
    pub cost: u64,
}

impl<F> Trial<F> {
    pub const SKIPPED: Self = Self { failure: None, cost: 0 };

    pub fn of(failure: Option<F>) -> Self {
        Self { failure, cost: 1 }
    }
}

pub struct Shrunk<F> {
    pub input: Instance,
    pub failure: F,
    /// Whether the time guard ended the work, so that another run may get further.
    pub is_cut_short: bool,
    /// Digests of the inputs that counted. Others were only tried ahead, on another core.
    pub tried: HashSet<u64>,
}

/// The simplest valid input found that fails alike. `test` is given the failure in hand.
pub fn shrink<F: Send + Sync>(
    problem: &dyn Definition,
    budget: Budget,
    (input, failure): (Instance, F),
    test: impl Fn(&Instance, &F) -> Result<Trial<F>, Error> + Sync,
) -> Result<Shrunk<F>, Error> {
    let deadline = Instant::now() + budget.guard;
    let left = Left { budget, deadline, tried: HashSet::new() };
    let mut search = Search { problem, best: input, failure, test, left };
    search.redraw()?;
    while search.simplify()? {}
    let is_cut_short = Instant::now() >= deadline;
    Ok(Shrunk {
        input: search.best,
        failure: search.failure,
        is_cut_short,
        tried: search.left.tried,
    })
}

struct Search<'a, F, T> {
    problem: &'a dyn Definition,
    best: Instance,
    failure: F,
    test: T,
    left: Left,
}

struct Left {
    budget: Budget,
    deadline: Instant,
    /// Digests of the inputs that have been tried or refused.
    tried: HashSet<u64>,
}

impl Left {
    fn is_spent(&self) -> bool {
        let Budget { runs, drafts, bytes, .. } = self.budget;
        runs == 0 || drafts == 0 || bytes == 0 || Instant::now() >= self.deadline
    }

    fn pay(&mut self, bill: &Bill) {
        self.tried.insert(bill.digest);
        self.budget.runs = self.budget.runs.saturating_sub(bill.runs);
        self.budget.drafts = self.budget.drafts.saturating_sub(1);
        self.budget.bytes = self.budget.bytes.saturating_sub(bill.bytes);
    }
}

#[derive(Default)]
struct Bill {
    digest: u64,
    bytes: u64,
    runs: u64,
}

impl<F: Send + Sync, T: Fn(&Instance, &F) -> Result<Trial<F>, Error> + Sync> Search<'_, F, T> {
    /// Draws that grow are tried up to the first that fails, on at most an eighth of the runs. Of
    /// a generator's, any may be the smallest.
    fn redraw(&mut self) -> Result<(), Error> {
        let (problem, Budget { runs, draws, .. }) = (self.problem, self.left.budget);
        let is_growing = !schedule::has_generator(problem);
        let next_seed = self.best.origin.seed().map_or(0, |seed| seed.wrapping_add(1));
        let (recipes, _) = schedule::small_to_large(
            problem,
            if is_growing { 0 } else { next_seed },
            draws.min(runs),
        )?;
        let recipes: Vec<_> = recipes.collect();

        let (mut place, mut spent, mut larger) = (0, 0, 0);
        loop {
            let size = |it: &Instance| if is_growing { it.values() } else { it.content.len() };
            let best = size(&self.best);
            // A barren family is reported by the run itself, and is no reason to stop shrinking.
            let make = |recipe: &Recipe| match recipe.input(problem) {
                Err(error) if error.is_fatal() => Err(error),
                input => Ok(input.ok().filter(|input| size(input) < best)),
            };
            let has_had_enough = |bill: &Bill| {
                (spent, larger) = (spent + bill.runs, if bill.bytes == 0 { larger + 1 } else { 0 });
                is_growing && (spent >= runs / 8 || larger >= LARGER_DRAWS)
            };
            match self.try_each(
                &recipes[place..],
                |it| make(it).map(|it| (None, it)),
                has_had_enough,
            )? {
                Some(found) if !is_growing => place += found + 1,
                _ => return Ok(()),
            }
        }
    }

    /// Goes through the stages up to the first that gains, and says whether one did.
    fn simplify(&mut self) -> Result<bool, Error> {
        let mut stage = 0;
        while !self.left.is_spent() {
            match self.run_stage(stage)? {
                Some(false) => stage += 1,
                gained => return Ok(gained.is_some()),
            }
        }
        Ok(false)
    }

    /// One pass over a stage, if there is such a stage. After a success it goes on from the same
    /// place in the new list, since the drafts before it have most likely been tried.
    fn run_stage(&mut self, stage: usize) -> Result<Option<bool>, Error> {
        let (problem, mut place, mut gained) = (self.problem, 0, false);
        'list: loop {
            let input = self.best.clone();
            let Some(drafts) = problem.simpler(&input, stage, place) else {
                return Ok(gained.then_some(true));
            };
            let (text, mut drafts) = (input.content.text(), (place..).zip(drafts));
            let heaviest = weight(&text);
            while !self.left.is_spent() {
                let (mut batch, mut bytes) = (Vec::<(usize, u64, String)>::new(), 0);
                while batch.len() < BATCH
                    && bytes < BATCH_BYTES
                    && Instant::now() < self.left.deadline
                    && let Some((place, draft)) = drafts.next()
                {
                    let draft = draft?;
                    let digest = digest(draft.bytes());
                    let is_new =
                        !self.left.tried.contains(&digest) && batch.iter().all(|it| it.1 != digest);
                    if is_new && weight(&draft) < heaviest {
                        bytes += draft.len();
                        batch.push((place, digest, draft));
                    }
                }
                if batch.is_empty() {
                    break;
                }
                let admit = |(_, digest, draft): &(usize, u64, String)| {
                    let bill = Bill { digest: *digest, bytes: draft.len() as u64, runs: 0 };
                    Ok((Some(bill), problem.admit(draft, Origin::Edited)?.ok()))
                };
                if let Some(found) = self.try_each(&batch, admit, |_| false)? {
                    (place, gained) = (batch[found].0, true);
                    continue 'list;
                }
            }
            return Ok(Some(gained));
        }
    }

    /// Makes the first job that fails alike the best input, and returns its place.
    fn try_each<J: Sync>(
        &mut self,
        jobs: &[J],
        make: impl Fn(&J) -> Result<(Option<Bill>, Option<Instance>), Error> + Sync,
        mut has_had_enough: impl FnMut(&Bill) -> bool + Send,
    ) -> Result<Option<usize>, Error> {
        let Self { failure, test, left, .. } = self;
        if left.is_spent() {
            return Ok(None);
        }
        let attempt = |(place, job)| {
            let (bill, input) = make(job)?;
            let Some(input) = input else { return Ok(Continue(bill.unwrap_or_default())) };
            // A folder's program that fails on a draft only rules out that draft.
            let trial = match test(&input, failure) {
                Err(Error::Helper { .. } | Error::Unusable { .. }) => Trial::of(None),
                trial => trial?,
            };
            let digest = bill.map_or_else(|| input.content.digest(), |bill| bill.digest);
            let bill = Bill { digest, bytes: input.content.len(), runs: trial.cost };
            Ok(match trial.failure {
                Some(failure) => Break(Some((place, input, failure, bill))),
                None => Continue(bill),
            })
        };
        let found = first_failure(jobs.iter().enumerate(), attempt, |bill| {
            left.pay(&bill);
            Ok(if left.is_spent() || has_had_enough(&bill) { Break(None) } else { Continue(()) })
        })?;
        Ok(found.flatten().map(|(place, input, failure, bill)| {
            self.left.pay(&bill);
            (self.best, self.failure) = (input, failure);
            place
        }))
    }
}
