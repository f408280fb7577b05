//! Looking for a change of one line that mends a rejected program.
//!
//! Each change is sifted warm on a few cases that the program fails and a few that it passes. One
//! that gets through is built as the user would build it, and judged anew. If that finds a failure, the
//! input joins the sieve.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use super::sieve::{Sieve, Sifted};
use super::{Failed, Judge, Scope};
use crate::attempt::Bench;
use crate::fix::{Batch, Built, Change, Code, Rank, batches, changes};
use crate::report::{Effort, Evidence, Fix, Line, Options};
use base::error::Error;
use base::parallel;
use harness::cases::recipe::Recipe;
use harness::search::first::first_failure;
use run::{Program, Syntax};

const USUAL_TIME: Duration = Duration::from_secs(60);

/// A change must pass a search at least as long, or of as many cases if the user counts them.
const SEARCH_TIME: Duration = Duration::from_secs(10);
const SEARCH_CASES: u64 = 2000;

/// Each search starts so many seeds on. A generator may well read its seed into 32 bits.
pub const SEED_STEP: u64 = 1_000_000;

const MOST_SOURCE_BYTES: usize = 64 << 10;
const MOST_PLACES: usize = 3;

struct Repair<'a> {
    judge: &'a Judge<'a>,
    code: &'a Code<'a>,
    sieve: Sieve<'a>,
    /// The search that a change must pass.
    options: Options,
    deadline: Instant,
    tried: usize,
    batches: VecDeque<Batch>,
    /// The changes that have mended some failures, and broken nothing.
    partial: Vec<(Change, Program)>,
}

/// What came of one batch.
#[derive(Default)]
struct Round {
    tried: usize,
    helpers: Vec<(Change, Program)>,
    survivor: Option<Change>,
    /// The changes that it did not get to, if a survivor or the clock has ended it.
    rest: Option<Vec<(Change, Program)>>,
    /// Changes that need a build each after all.
    left: Vec<Change>,
}

impl Judge<'_> {
    /// Whether there are the cases that a changed program must pass: a search, or a judge's own data.
    fn can_prove(&self) -> Result<bool, Error> {
        match self.folder() {
            Some(folder)
                if !folder.contents().has_secret_cases
                    && folder.definition().families().is_empty() =>
            {
                folder.can_mutate(true)
            }
            _ => Ok(true),
        }
    }

    fn source(&self) -> Option<(String, Syntax)> {
        self.bench.program.text().filter(|(text, _)| text.len() <= MOST_SOURCE_BYTES)
    }

    pub fn can_fix(&self) -> bool {
        self.source().is_some() && self.can_prove().unwrap_or(false)
    }

    /// `searched_for` is how long it took to find the failure. A rare one calls for a longer search after the change.
    pub fn fix(&self, failed: &Failed, searched_for: Duration) -> Result<Fix, Error> {
        // The verdict stands, whatever goes wrong after it.
        match self.try_to_fix(failed, searched_for) {
            Err(error) if !matches!(error, Error::Interrupted) => Ok(Fix::Unfit(error.to_string())),
            fix => fix,
        }
    }

    fn try_to_fix(&self, failed: &Failed, searched_for: Duration) -> Result<Fix, Error> {
        let Some((text, syntax)) = self.source() else {
            return Ok(Fix::Unfit(
                "it needs a source of one file, in UTF-8 and of at most 64 KiB".into(),
            ));
        };
        if !self.can_prove()? {
            return Ok(Fix::Unfit(
                "a change can pass a few cases by luck, so it needs a search; add a shape and a reference".into(),
            ));
        }
        let (start, longer) = (Instant::now(), SEARCH_TIME.max(4 * searched_for));
        let (budget, effort) = match self.options.effort {
            Effort::Time(budget) => (budget, Effort::Time(longer.min(budget.max(SEARCH_TIME)))),
            Effort::Cases(count) if count >= SEARCH_CASES => (USUAL_TIME, Effort::Cases(count)),
            _ => (USUAL_TIME, Effort::Time(longer.min(2 * SEARCH_TIME))),
        };
        let (code, sieve) = (Code::read(&text, syntax), Sieve::gather(self, &failed.attempt)?);
        let batches =
            batches(&code, changes(&code, &failed.rejection.expected, sieve.is_about_size()));
        let repair = Repair {
            judge: self,
            code: &code,
            sieve,
            options: Options { effort, ..self.options },
            // The last change still needs its search.
            deadline: start + budget - SEARCH_TIME.min(budget / 4),
            tried: 0,
            batches: batches.into(),
            partial: Vec::new(),
        };
        repair.look()
    }
}

impl Repair<'_> {
    fn look(mut self) -> Result<Fix, Error> {
        while !self.batches.is_empty() && Instant::now() < self.deadline {
            if let Some(change) = self.next_survivor()?
                && let Some(evidence) = self.prove(&change)?
            {
                let becomes = change.within(self.code, self.code.line_around(change.bytes.start));
                return Ok(Fix::Found { line: self.line(&change), becomes, evidence });
            }
        }
        Ok(Fix::None {
            tried: self.tried,
            untried: self.batches.iter().map(Batch::len).sum(),
            places: self.places()?,
        })
    }

    fn line(&self, change: &Change) -> Line {
        Line {
            number: change.line(self.code),
            text: self.code.text[self.code.line_around(change.bytes.start)].to_owned(),
        }
    }

    /// Builds and sifts batches on all cores, up to the first change that passes all of the sieve.
    fn next_survivor(&mut self) -> Result<Option<Change>, Error> {
        let (mut done, mut untried) =
            (Vec::new(), self.batches.iter().map(Batch::len).sum::<usize>());
        let (progress, mut tried) = (self.judge.progress, self.tried);
        let sift = |batch| {
            self.sift(batch)
                .map(|round| if round.rest.is_some() { Break(round) } else { Continue(round) })
        };
        let last = self.judge.with_warmth(true, |_| {
            first_failure(self.batches.iter(), sift, |round: Round| {
                tried += round.tried;
                untried = untried + round.left.len() - self.batches[done.len()].len();
                progress("trying changes", tried as u64, (tried + untried) as u64);
                done.push(round);
                Ok(Continue(()))
            })
        })?;
        let mut survivor = None;
        for round in done.into_iter().chain(last) {
            self.batches.pop_front();
            self.batches.extend(round.left.into_iter().map(Batch::Alone));
            if let Some(rest) = round.rest
                && !rest.is_empty()
            {
                self.batches.push_front(Batch::Ready(rest));
            }
            self.partial.extend(round.helpers);
            (self.tried, survivor) = (self.tried + round.tried, round.survivor);
        }
        Ok(survivor)
    }

    fn sift(&self, batch: &Batch) -> Result<Round, Error> {
        let Built { mut programs, unchanged, mut left } =
            batch.build(self.code, self.judge.bench.program)?;
        // A program that goes out of bounds may well do something else in a shared build.
        if let Some(unchanged) = unchanged
            && !self.sieve.knows(&unchanged)?
        {
            left.extend(programs.drain(..).map(|(change, _)| change));
        }
        left.retain(|change| change.rank < Rank::Remote);
        let mut round = Round { left, ..Round::default() };
        for (change, program) in &programs {
            let sifted = self.sieve.sift(program)?;
            round.tried += 1;
            if sifted != Sifted::Fails {
                round.helpers.push((change.clone(), program.clone()));
            }
            round.survivor = (sifted == Sifted::Passes).then(|| change.clone());
            if round.survivor.is_some() || Instant::now() >= self.deadline {
                break;
            }
        }
        let is_over = round.survivor.is_some() || Instant::now() >= self.deadline;
        Ok(Round { rest: is_over.then(|| programs.split_off(round.tried)), ..round })
    }

    /// Judges the changed source as if the user had written it, and first on all that has failed.
    fn prove(&mut self, change: &Change) -> Result<Option<Evidence>, Error> {
        let Some(program) = self.judge.bench.program.rewritten(change.source(self.code))? else {
            return Ok(None);
        };
        self.options.seed = self.options.seed.wrapping_add(SEED_STEP);
        let failures: Vec<_> = self.sieve.failures().map(Recipe::Ready).collect();
        let stored = failures.iter().chain(&self.judge.stored).cloned().collect();
        let judge = Judge {
            bench: Bench { program: &program, ..self.judge.bench },
            stored,
            options: self.options,
            shape: self.judge.shape.clone(),
            ..*self.judge
        };
        let mut searched = judge.search(Scope::All(None))?;
        if let Some(failed) = searched.failed {
            judge
                .bench
                .problem
                .confirm(&failed.attempt.case.input, failed.attempt.case.answer.as_ref())?;
            let is_long = failed.attempt.case.input.content.len() > 1000
                && !failed.attempt.run.is_exhausted();
            let failed = if is_long { judge.shrink(failed)?.failed } else { failed };
            self.sieve.add(failed.attempt.case)?;
            return Ok(None);
        }
        judge.earn(&searched)?;
        // In C, a change may only have moved the damage to where it does not show.
        searched.spread.extend(failures.into_iter().take(4));
        let is_lucky = judge.inspect_passes(&searched)?.is_some();
        Ok((!is_lucky).then_some(searched.report.evidence))
    }

    /// The lines whose changes mend the most of the failures, if that is more than half.
    fn places(&self) -> Result<Vec<Line>, Error> {
        let end = Instant::now() + SEARCH_TIME / 2;
        let share = |(_, program): &(Change, Program)| {
            if Instant::now() < end { self.sieve.share_mended(program) } else { Ok(0) }
        };
        let shares = self.judge.with_warmth(true, |_| parallel::map(&self.partial, share))?;
        let mut best = BTreeMap::new();
        for ((change, _), share) in self.partial.iter().zip(shares) {
            let (most, _) = best.entry(change.line(self.code)).or_insert((0, change));
            *most = share?.max(*most);
        }
        let mut best: Vec<_> = best.into_values().filter(|&(share, _)| share > 50).collect();
        best.sort_by_key(|&(share, _)| std::cmp::Reverse(share));
        Ok(best.into_iter().take(MOST_PLACES).map(|(_, change)| self.line(change)).collect())
    }
}
