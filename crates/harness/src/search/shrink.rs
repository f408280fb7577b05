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
use crate::model::definition::{Budget, Definition};
use crate::model::instance::{Instance, Origin};
use base::error::Error;
use base::parallel;
use base::text::{digest, weight};

/// Drafts are made in batches of at most this many, and this much text.
const BATCH: usize = 32;
const BATCH_BYTES: usize = 4 << 20;

const LARGE_BYTES: u64 = 50_000;

/// So many inputs are drawn side by side.
const DRAW_BATCH: usize = 8;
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
    let left = Left { budget, deadline: Instant::now() + budget.guard, tried: HashSet::new() };
    let mut search = Search { problem, best: input, failure, test, left };
    search.redraw()?;
    search.simplify()?;
    let is_cut_short = Instant::now() >= search.left.deadline;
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

/// A text that may replace the best input.
struct Draft {
    /// Its place among those of its stage.
    place: usize,
    digest: u64,
    text: String,
}

/// An input that fails alike, and its place among those that were tried.
struct Gain<F> {
    place: usize,
    input: Instance,
    failure: F,
    bill: Bill,
}

/// What came of one stage of drafts.
enum Stage {
    Gained,
    Fruitless,
    /// There is no such stage.
    Missing,
}

/// What trying a draft has cost.
struct Bill {
    digest: u64,
    bytes: u64,
    runs: u64,
}

impl<F: Send + Sync, T: Fn(&Instance, &F) -> Result<Trial<F>, Error> + Sync> Search<'_, F, T> {
    /// Draws get at most an eighth of the runs. Those that grow are tried up to the first that
    /// fails. Of a generator's, any may be the smallest.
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

        let size = |it: &Instance| if is_growing { it.values() } else { it.content.len() };

        let (mut spent, mut larger) = (0, 0);
        for batch in recipes.chunks(DRAW_BATCH) {
            if self.left.is_spent() || spent >= runs / 8 || (is_growing && larger >= LARGER_DRAWS) {
                break;
            }
            let best = size(&self.best);
            // A barren family is reported by the run itself, and is no reason to stop shrinking.
            let draw = |recipe: &Recipe| match recipe.input(problem) {
                Err(error) if error.is_fatal() => Err(error),
                input => Ok(input.ok().filter(|input| size(input) < best)),
            };
            let (mut inputs, mut digests) = (Vec::new(), HashSet::new());
            for input in parallel::map(batch, draw)? {
                let input = input?;
                larger = if input.is_some() { 0 } else { larger + 1 };
                inputs.extend(input.filter(|input| {
                    let digest = input.content.digest();
                    !self.left.tried.contains(&digest) && digests.insert(digest)
                }));
            }
            inputs.sort_by_cached_key(size);
            let has_had_enough = |bill: &Bill| {
                spent += bill.runs;
                spent >= runs / 8
            };
            let drawn = |input: &Instance| Ok(Ok(input.clone()));
            let found = self.try_each(&inputs, drawn, has_had_enough)?;
            if found.is_some() && is_growing {
                break;
            }
        }
        Ok(())
    }

    /// Goes through the stages, and starts again with the boldest after each gain.
    fn simplify(&mut self) -> Result<(), Error> {
        let mut stage = 0;
        while !self.left.is_spent() {
            stage = match self.run_stage(stage)? {
                Stage::Gained => 0,
                Stage::Fruitless => stage + 1,
                Stage::Missing => break,
            };
        }
        Ok(())
    }

    /// One pass over a stage. After a success it goes on from the same place in the new list, since
    /// the drafts before it have most likely been tried.
    fn run_stage(&mut self, stage: usize) -> Result<Stage, Error> {
        let (problem, mut place, mut outcome) = (self.problem, 0, Stage::Missing);
        loop {
            let input = self.best.clone();
            let Some(drafts) = problem.simpler(&input, stage, place) else { return Ok(outcome) };
            match (self.first_gain(&input, (place..).zip(drafts))?, outcome) {
                (Some(found), _) => (place, outcome) = (found, Stage::Gained),
                (None, Stage::Gained) => return Ok(Stage::Gained),
                (None, _) => return Ok(Stage::Fruitless),
            }
        }
    }

    /// The place of the first draft that fails alike, which has then become the best input.
    fn first_gain(
        &mut self,
        input: &Instance,
        mut texts: impl Iterator<Item = (usize, Result<String, Error>)>,
    ) -> Result<Option<usize>, Error> {
        let (problem, text) = (self.problem, input.content.text());
        let admit = |Draft { digest, text, .. }: &Draft| {
            let refused = Bill { digest: *digest, bytes: text.len() as u64, runs: 0 };
            Ok(problem.admit(text, Origin::Edited)?.map_err(|_| refused))
        };
        while !self.left.is_spent() {
            let batch = self.next_batch(&text, &mut texts)?;
            if batch.is_empty() {
                break;
            }
            if let Some(found) = self.try_each(&batch, admit, |_| false)? {
                return Ok(Some(batch[found].place));
            }
        }
        Ok(None)
    }

    /// The next drafts that are new, and simpler than the best text.
    fn next_batch(
        &self,
        best: &str,
        texts: &mut impl Iterator<Item = (usize, Result<String, Error>)>,
    ) -> Result<Vec<Draft>, Error> {
        let (mut batch, mut bytes, heaviest) = (Vec::<Draft>::new(), 0, weight(best));
        while batch.len() < BATCH
            && bytes < BATCH_BYTES
            && Instant::now() < self.left.deadline
            && let Some((place, text)) = texts.next()
        {
            let text = text?;
            let digest = digest(text.bytes());
            let is_new = !self.left.tried.contains(&digest)
                && batch.iter().all(|draft| draft.digest != digest);
            if is_new && weight(&text) < heaviest {
                bytes += text.len();
                batch.push(Draft { place, digest, text });
            }
        }
        Ok(batch)
    }

    /// Makes the first job that fails alike the best input, and returns its place. `make` gives a
    /// job's input, or the bill for one that is invalid.
    fn try_each<J: Sync>(
        &mut self,
        jobs: &[J],
        make: impl Fn(&J) -> Result<Result<Instance, Bill>, Error> + Sync,
        mut has_had_enough: impl FnMut(&Bill) -> bool + Send,
    ) -> Result<Option<usize>, Error> {
        let Self { failure, test, left, .. } = self;
        if left.is_spent() {
            return Ok(None);
        }
        let attempt = |(place, job)| {
            let input = match make(job)? {
                Ok(input) => input,
                Err(bill) => return Ok(Continue(bill)),
            };
            // A folder's program that fails on a draft only rules out that draft.
            let trial = match test(&input, failure) {
                Err(Error::Helper { .. } | Error::Unusable { .. }) => Trial::of(None),
                trial => trial?,
            };
            let bill = Bill {
                digest: input.content.digest(),
                bytes: input.content.len(),
                runs: trial.cost,
            };
            Ok(match trial.failure {
                Some(failure) => Break(Some(Gain { place, input, failure, bill })),
                None => Continue(bill),
            })
        };
        let found = first_failure(jobs.iter().enumerate(), attempt, |bill| {
            left.pay(&bill);
            Ok(if left.is_spent() || has_had_enough(&bill) { Break(None) } else { Continue(()) })
        })?;
        Ok(found.flatten().map(|Gain { place, input, failure, bill }| {
            self.left.pay(&bill);
            // Drafts of a large input are slow, so the time that went into a great gain is given back.
            // That is no use if only a few more such runs can be paid for, as with time-outs.
            let is_great =
                bill.bytes > LARGE_BYTES && bill.bytes < self.best.content.len() * 9 / 10;
            if is_great && bill.runs * 10 < self.left.budget.runs {
                self.left.deadline = Instant::now() + self.left.budget.guard;
            }
            (self.best, self.failure) = (input, failure);
            place
        }))
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::{self, Display};
    use std::sync::Mutex;

    use rstest::rstest;

    use super::*;
    use crate::{Entry, Family, InputError, Problem, Reader, Variant, shorter, spaced};

    /// Digits, the first of which is not 0. The family has only 5s, which no draft brings in.
    struct Digits(Vec<u8>);

    impl Display for Digits {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
            writeln!(f, "{} {}", self.0.len(), spaced(&self.0))
        }
    }

    impl Problem for Digits {
        type Answer = u8;
        const NAME: &str = "digits";
        const ORIGIN: &str = "";
        const README: &str = "";
        const VARIANTS: &[Variant<Self>] = &[Variant::new("first", "", |digits| digits.0[0])];
        const FAMILIES: &[Family<Self>] =
            &[Family::random("fives", |dice| Self(vec![5; dice.size(1..=50)]))];

        fn read(reader: &mut Reader) -> Result<Self, InputError> {
            let digits = (0..reader.number("the count", 1..=50)?)
                .map(|place| reader.number("a digit", u8::from(place == 0)..=9));
            digits.collect::<Result<_, _>>().map(Self)
        }

        fn simpler(&self) -> impl Iterator<Item = impl Display> {
            shorter(&self.0).chain([[&self.0[..], &[1]].concat(), self.0.clone()]).map(Self)
        }
    }

    static DIGITS: Entry = Entry::of::<Digits>();

    /// The shrunk text, and every text that was tried on the way.
    fn shrunk(digits: &[u8], runs: u64, fails: fn(&str) -> bool) -> (String, Vec<String>) {
        let (problem, asked) = (DIGITS.definition, Mutex::new(Vec::new()));
        let input =
            problem.admit(&Digits(digits.into()).to_string(), Origin::Edited).unwrap().unwrap();
        let test = |input: &Instance, (): &()| {
            asked.lock().unwrap().push(input.content.text().into_owned());
            Ok(Trial::of(fails(&input.content.text()).then_some(())))
        };
        let best = shrink(problem, Budget { runs, ..problem.budget() }, (input, ()), test).unwrap();
        let mut tried = asked.into_inner().unwrap();
        tried.retain(|text| best.tried.contains(&digest(text.bytes())));
        tried.sort();
        tried.dedup();
        (best.input.content.text().into_owned(), tried)
    }

    #[rstest]
    #[case::by_drafts(&[1, 2, 7, 3, 4, 8, 6, 9], |text: &str| text.contains(" 7") && text.contains(" 9"), "2 7 9\n")]
    #[case::by_a_leap(&[1, 2, 3, 4], |text: &str| text == "3 5 5 5\n", "3 5 5 5\n")]
    #[case::no_leap_to_as_many_values(&[6, 7], |text: &str| text == "2 5 5\n", "2 6 7\n")]
    #[case::only_to_valid_inputs(&[3, 1, 0], |text: &str| text.contains(" 0"), "2 1 0\n")]
    #[case::in_several_passes(&[1, 2, 3], |text: &str| ["2 1 2\n", "1 2\n"].contains(&text), "1 2\n")]
    fn it_finds_a_smallest_failure(
        #[case] digits: &[u8],
        #[case] fails: fn(&str) -> bool,
        #[case] smallest: &str,
    ) {
        assert_eq!(shrunk(digits, 400, fails).0, smallest);
    }

    #[test]
    fn it_tries_only_simpler_inputs() {
        let tried = shrunk(&[1, 1, 2], 400, |_| false).1;
        assert_eq!(tried, ["1 2\n", "1 5\n", "2 1 1\n", "2 1 2\n", "2 5 5\n"]);
    }

    #[test]
    fn it_keeps_to_its_runs_and_spends_an_eighth_on_draws() {
        let (_, tried) = shrunk(&[1, 2, 3, 4, 6].repeat(10), 48, |_| false);
        let draws = tried.iter().filter(|text| text.ends_with("5\n")).count();
        assert!((1..=6).contains(&draws) && tried.len() - draws == 42, "{tried:?}");
    }
}
