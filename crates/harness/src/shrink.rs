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
        let (recipes, _) = cases::plan(problem, 0, (self.runs as u64).min(problem.cases / 4))?;
        // A barren family is reported by the run itself, and is no reason to stop shrinking.
        for input in recipes.filter_map(|recipe| recipe.make(problem).ok()) {
            let is_smaller = input.weight().0 < values;
            if self.runs <= kept_runs
                || self.is_spent()
                || (is_smaller && self.attempt(input.text())?)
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

#[cfg(test)]
mod tests {
    use std::fmt::{self, Display};

    use rstest::rstest;

    use super::*;
    use crate::{Entry, Family, InputError, Problem, Reader, Variant, spaced};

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
    fn shrunk(digits: &[u8], runs: usize, fails: fn(&str) -> bool) -> (String, Vec<String>) {
        let (input, mut tried) =
            (DIGITS.read(&Digits(digits.into()).to_string()).unwrap(), Vec::new());
        let best = shrink::<Failure>(input, runs, |input| {
            tried.push(input.text().to_owned());
            Ok(fails(input.text()))
        });
        (best.unwrap().text().to_owned(), tried)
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
    fn it_tries_only_simpler_inputs_and_each_once() {
        assert_eq!(
            shrunk(&[1, 1, 2], 400, |_| false).1,
            ["1 5\n", "2 5 5\n", "1 2\n", "2 1 1\n", "2 1 2\n"]
        );
    }

    #[test]
    fn after_a_success_it_goes_on_from_the_same_place() {
        let (_, tried) = shrunk(&[1, 2, 3, 4], 5, |text| text == "3 1 3 4\n");
        assert_eq!(tried[3..], ["3 1 3 4\n", "2 1 4\n"]);
    }

    #[test]
    fn it_keeps_to_its_runs_and_spends_an_eighth_on_draws() {
        let (_, tried) = shrunk(&[1, 2, 3, 4, 6].repeat(10), 48, |_| false);
        assert_eq!(
            (tried.len(), tried.iter().filter(|text| text.ends_with("5\n")).count()),
            (48, 6)
        );
    }
}
