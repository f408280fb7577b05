//! Cases with known answers, which tell a hopeless change from a promising one in a run or two.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::Judge;
use super::fixing::SEED_STEP;
use crate::attempt::{Attempt, Bench};
use crate::search::{Aims, Draft};
use base::error::Error;
use base::parallel;
use harness::cases::recipe::Recipe;
use harness::model::case::Case;
use run::{Program, Verdict};

/// Gathering ends with so many of each, or after so many drafts, or in so long.
const FAILURES: usize = 24;
const PASSES: usize = 300;
const DRAFTS: usize = 3000;
const GATHERING: Duration = Duration::from_millis(1500);

/// A change is dropped if it mends none of the first few failures, or breaks a pass.
const FIRST_FAILURES: usize = 2;
const FIRST_PASSES: usize = 12;

/// A changed program may well loop, so it gets little more time than this and ten times the old one's.
const PATIENCE: Duration = Duration::from_millis(40);

/// A longer input takes as long as many others.
const CHEAP_BYTES: u64 = 4 << 10;

pub struct Sieve<'a> {
    /// The old program runs warm only if the changed ones do, since its times set their limits.
    bench: Bench<'a>,
    failures: Vec<Mesh>,
    passes: Vec<Mesh>,
}

struct Mesh {
    case: Case,
    /// How long a changed program may take, or `None` for the whole limit and a fresh run.
    time: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sifted {
    Passes,
    /// It mends some failures, and has broken nothing so far.
    Helps,
    Fails,
}

impl Mesh {
    fn of(Attempt { case, run, .. }: Attempt) -> Self {
        let bytes =
            case.input.content.len() + case.answer.as_ref().map_or(0, |answer| answer.len());
        // A run that went to a limit says nothing of how long a right one takes.
        let used =
            if run.is_exhausted() { Duration::from_micros(bytes + 1000) } else { run.used.time };
        Self { case, time: (bytes < 200 << 10 && used < PATIENCE).then_some(PATIENCE + 9 * used) }
    }

    fn is_dear(&self) -> bool {
        self.time.is_none() || self.case.input.content.len() > CHEAP_BYTES
    }
}

impl<'a> Sieve<'a> {
    /// From the failure, the stored cases, and small inputs, many of them near the failure.
    pub fn gather(judge: &'a Judge<'a>, first: &Attempt) -> Result<Self, Error> {
        let (Bench { problem, program, .. }, deadline) = (judge.bench, Instant::now() + GATHERING);
        let bench = Bench { is_warm: program.has_warm_trials(), ..judge.bench };
        let mut sieve = Self { bench, failures: vec![Mesh::of(first.clone())], passes: Vec::new() };
        let mut aims = Aims::new(
            judge.bench,
            judge.shape.clone(),
            judge.options.seed.wrapping_add(SEED_STEP / 2),
        );
        if judge.can_mutate(true)? {
            aims.allow_mutation(&[Recipe::Ready(first.case.clone())])?;
        }
        let is_slow = first.run.verdict == Verdict::TimeLimit;
        let time = if is_slow { program.limits.time / 10 } else { program.limits.time };
        let attempt = |draft: &Draft| -> Result<Option<Attempt>, Error> {
            if Instant::now() >= deadline {
                return Ok(None);
            }
            let case = match &draft.recipe {
                Recipe::Filed(_) | Recipe::Ready(_) => draft.recipe.try_case(problem)?,
                _ => draft.clone().made(problem)?.case(problem)?,
            };
            let Some(case) = case.filter(|case| case.answer.is_some()) else { return Ok(None) };
            let attempt = bench.attempt(case, time)?;
            if !attempt.has_passed() && judge.is_disputable(draft) {
                problem.confirm(&attempt.case.input, attempt.case.answer.as_ref())?;
            }
            Ok(Some(attempt)
                .filter(|attempt| !(is_slow && attempt.run.verdict == Verdict::TimeLimit)))
        };

        let stored = judge.stored.iter().take(64).cloned().map(Draft::of).collect();
        let small = std::iter::from_fn(|| aims.batch(u64::MAX >> 1))
            .filter(|&(_, is_warm)| is_warm)
            .map(|(drafts, _)| drafts);
        let (mut seen, mut count) = (HashSet::from([first.case.input.content.digest()]), 0);
        for drafts in [stored].into_iter().chain(small) {
            for outcome in judge.with_warmth(true, |_| parallel::map(&drafts, attempt))? {
                match outcome {
                    Ok(Some(attempt)) if seen.insert(attempt.case.input.content.digest()) => {
                        sieve.keep(attempt)
                    }
                    Err(error) if error.is_fatal() => return Err(error),
                    _ => {}
                }
            }
            count += drafts.len();
            if count >= DRAFTS
                || Instant::now() >= deadline
                || (sieve.failures.len(), sieve.passes.len()) == (FAILURES, PASSES)
            {
                break;
            }
        }
        Ok(sieve)
    }

    fn keep(&mut self, attempt: Attempt) {
        let (has_passed, mesh) = (attempt.has_passed(), Mesh::of(attempt));
        let (meshes, most) =
            if has_passed { (&mut self.passes, PASSES) } else { (&mut self.failures, FAILURES) };
        if meshes.len() < most && !mesh.is_dear() {
            meshes.push(mesh);
        }
    }

    /// Takes in a case on which a change has failed.
    pub fn add(&mut self, case: Case) -> Result<(), Error> {
        let attempt = self.bench.attempt(case, self.bench.program.limits.time)?;
        let (has_passed, mesh) = (attempt.has_passed(), Mesh::of(attempt));
        let meshes = if has_passed { &mut self.passes } else { &mut self.failures };
        meshes.insert(if mesh.is_dear() { meshes.len() } else { usize::from(!has_passed) }, mesh);
        Ok(())
    }

    pub fn failures(&self) -> impl Iterator<Item = Case> {
        self.failures.iter().map(|mesh| mesh.case.clone())
    }

    /// Whether the first failure has large numbers, or many.
    pub fn is_about_size(&self) -> bool {
        let Case { input, answer } = &self.failures[0].case;
        let is_large = |value: &str| value.bytes().filter(u8::is_ascii_digit).count() > 4;
        input.content.len() > 100
            || [&input.content]
                .into_iter()
                .chain(answer)
                .any(|text| text.text().split_ascii_whitespace().any(is_large))
    }

    fn run(&self, program: &Program, Mesh { case, time }: &Mesh) -> Result<Verdict, Error> {
        let bench = Bench { program, is_warm: self.bench.is_warm && time.is_some(), ..self.bench };
        match bench
            .attempt(case.clone(), time.unwrap_or(program.limits.time).min(program.limits.time))
        {
            Err(error) if !error.is_fatal() => Ok(Verdict::WrongAnswer),
            attempt => Ok(attempt?.run.verdict),
        }
    }

    fn passes_all<'m>(
        &self,
        program: &Program,
        meshes: impl IntoIterator<Item = &'m Mesh>,
    ) -> Result<bool, Error> {
        let mut verdicts = meshes.into_iter().map(|mesh| self.run(program, mesh));
        Ok(verdicts
            .find(|verdict| !matches!(verdict, Ok(Verdict::Accepted)))
            .transpose()?
            .is_none())
    }

    /// Whether another build of the unchanged source has its fault, and no other.
    pub fn knows(&self, program: &Program) -> Result<bool, Error> {
        let cheap = self.failures.iter().filter(|mesh| !mesh.is_dear());
        Ok((self.failures[0].is_dear() || !self.passes_all(program, cheap)?)
            && (self.passes.is_empty()
                || self.passes_all(program, self.passes.iter().take(2))?
                || self.passes_all(program, self.passes.last())?))
    }

    pub fn sift(&self, program: &Program) -> Result<Sifted, Error> {
        let (first_passes, passes) = self.passes.split_at(FIRST_PASSES.min(self.passes.len()));
        let (first, failures) = self.failures.split_at(FIRST_FAILURES.min(self.failures.len()));
        if first[0].is_dear() && !self.passes_all(program, first_passes)? {
            return Ok(Sifted::Fails);
        }
        let mut mended = 0;
        for mesh in first {
            match self.run(program, mesh)? {
                Verdict::Accepted => mended += 1,
                Verdict::TimeLimit => return Ok(Sifted::Fails),
                _ => {}
            }
        }
        Ok(if mended == 0 || !self.passes_all(program, first_passes)? {
            Sifted::Fails
        } else if mended < first.len() || !self.passes_all(program, failures)? {
            Sifted::Helps
        } else if self.passes_all(program, passes)? {
            Sifted::Passes
        } else {
            Sifted::Fails
        })
    }

    /// The percentage of the failures that it mends, or 0 if it breaks a pass, or if there are too
    /// few of either to tell.
    pub fn share_mended(&self, program: &Program) -> Result<usize, Error> {
        let verdicts = self
            .failures
            .iter()
            .map(|mesh| self.run(program, mesh))
            .collect::<Result<Vec<_>, _>>()?;
        let share = 100 * verdicts.iter().filter(|&&verdict| verdict == Verdict::Accepted).count()
            / verdicts.len();
        let can_tell = verdicts.len() > FIRST_FAILURES && self.passes.len() > 1;
        Ok(if can_tell && share > 50 && self.passes_all(program, &self.passes)? {
            share
        } else {
            0
        })
    }
}
