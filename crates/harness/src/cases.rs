//! Which cases a run has, and in what order.

use std::fmt::{self, Display};

use crate::dice::LEVELS;
use crate::family::AnyFamily;
use crate::{Dice, Entry, Failure, Input, Part, compare, watch};

/// A family is barren when this many drafts in a row are invalid.
const DRAFTS: u32 = 100;

/// The gap between the seeds of a run. It is 1 more than a multiple of [`LEVELS`], so a run meets
/// the levels evenly, and it is large, so runs with nearby seeds share no case.
const STRIDE: u64 = 1_000_001;

/// An input on whose answer all variants agree.
#[derive(Clone)]
pub(crate) struct Case {
    pub input: Input,
    pub answer: String,
}

impl Case {
    /// The input with the reference's answer alone, where speed matters more.
    pub fn trusting(input: Input) -> Result<Self, Failure> {
        Ok(Self { answer: input.answer()?, input })
    }

    pub fn accepts(&self, answer: &str) -> Result<bool, Failure> {
        Ok(self.input.objection(&self.answer, answer)?.is_none())
    }

    pub fn catches(&self, pitfall: Part) -> Result<bool, Failure> {
        self.input.predict(pitfall)?.is_wrong(|answer| self.accepts(answer))
    }
}

/// A case that is not yet made, so that the making can be done on any core.
#[derive(Clone)]
pub(crate) enum Recipe {
    Stored(Input),
    Listed(&'static dyn AnyFamily, String),
    Drawn(&'static dyn AnyFamily, u64),
}

impl Recipe {
    pub fn make(&self, problem: &'static Entry) -> Result<Input, Failure> {
        let (family, outcome) = match self {
            Self::Stored(input) => return Ok(input.clone()),
            Self::Listed(family, draft) => (family, problem.admit(draft)?),
            Self::Drawn(family, seed) => {
                let mut dice = Dice::new(*seed);
                let mut draw =
                    || problem.admit(&watch::call(self, None, || family.draft(&mut dice))?);
                let mut outcome = draw()?;
                for _ in 1..DRAFTS {
                    if outcome.is_ok() {
                        break;
                    }
                    outcome = draw()?;
                }
                (family, outcome)
            }
        };
        outcome.map_err(|error| Failure::BarrenFamily { family: family.name().to_owned(), error })
    }

    pub fn trusted(&self, problem: &'static Entry) -> Result<Case, Failure> {
        Case::trusting(self.make(problem)?)
    }

    pub fn cross_checked(&self, problem: &'static Entry) -> Result<Case, Failure> {
        let input = self.make(problem)?;
        Ok(Case { answer: compare::cross_check(&input, None, self)?, input })
    }
}

impl Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stored(_) => write!(f, "a stored case"),
            Self::Listed(family, _) => write!(f, "the family `{}`", family.name()),
            Self::Drawn(family, seed) => {
                write!(f, "the family `{}` with seed {seed}", family.name())
            }
        }
    }
}

impl Entry {
    /// The input that a seed stands for, in the given family or in the one that the seed picks.
    pub fn generate(&'static self, seed: u64, family: Option<Part>) -> Result<Input, Failure> {
        let (all, random) = ((self.families)(), self.random_families());
        let among = match family {
            Some(family) => &all[family.index..=family.index],
            None if random.is_empty() => &all,
            None => &random,
        };
        drawn(among, seed).make(self)
    }

    fn random_families(&self) -> Vec<&'static dyn AnyFamily> {
        (self.families)().into_iter().filter(|family| family.is_random()).collect()
    }
}

/// The generated cases of a run: listed families whole, then `count` random cases from small to
/// large. Also returns how many that makes.
pub(crate) fn plan(
    problem: &Entry,
    seed: u64,
    count: u64,
) -> Result<(impl Iterator<Item = Recipe> + Send + use<>, u64), Failure> {
    let mut listed = Vec::new();
    for family in (problem.families)() {
        listed.extend(list(family)?);
    }
    let families = problem.random_families();
    let count = if families.is_empty() { 0 } else { count };
    let total = count.saturating_add(listed.len() as u64);
    Ok((
        listed.into_iter().chain(seeds(seed, count).map(move |seed| drawn(&families, seed))),
        total,
    ))
}

/// Cases to search through: listed families whole, then `count` random cases that grow from small
/// to large over and over, so that every size comes early.
pub(crate) fn pool(
    problem: &Entry,
    count: u64,
) -> Result<impl Iterator<Item = Recipe> + Send + use<>, Failure> {
    let families = problem.random_families();
    let count = if families.is_empty() { 0 } else { count };
    Ok(plan(problem, 0, 0)?.0.chain((0..count).map(move |seed| drawn(&families, seed))))
}

/// Every case of a listed family, and none of a random one.
pub(crate) fn list(family: &'static dyn AnyFamily) -> Result<Vec<Recipe>, Failure> {
    let drafts =
        watch::call(format_args!("the family `{}`", family.name()), None, || family.list())?;
    Ok(drafts.into_iter().map(|draft| Recipe::Listed(family, draft)).collect())
}

fn drawn(families: &[&'static dyn AnyFamily], seed: u64) -> Recipe {
    Recipe::Drawn(Dice::new(!seed).pick(families), seed)
}

/// `first`, `first + STRIDE` and so on, in the order of their levels.
fn seeds(first: u64, count: u64) -> impl Iterator<Item = u64> {
    (0..LEVELS)
        .flat_map(move |level| (level.wrapping_sub(first) % LEVELS..count).step_by(LEVELS as usize))
        .map(move |index| first.wrapping_add(index.wrapping_mul(STRIDE)))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rstest::rstest;

    use super::*;

    #[rstest]
    fn a_run_has_distinct_seeds_from_small_to_large(
        #[values(0, 37, u64::MAX)] first: u64,
        #[values(1, 63, 300)] count: u64,
    ) {
        let run: Vec<_> = seeds(first, count).collect();
        assert!(run.contains(&first));
        assert!(run.is_sorted_by_key(|seed| seed % LEVELS));
        assert_eq!(run.iter().collect::<HashSet<_>>().len() as u64, count);
        assert!(seeds(first.wrapping_add(1), count).all(|seed| !run.contains(&seed)));
    }
}
