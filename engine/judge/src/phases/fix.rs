//! Looking for a change of one line that fixes a rejected program.
//!
//! Each change is sifted warm on a few cases that the program fails and a few that it passes. One
//! that gets through is built as the user would build it, and judged anew. If that finds a failure, the
//! input joins the sieve.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use base::error::Error;
use base::parallel;
use problem::first::first_failure;
use problem::recipe::Recipe;
use run::{Program, Syntax};

use super::beyond::{self, Beyond};
use super::harmless::base_for_changes;
use super::sieve::{Sieve, Sifted};
use super::smallest::smallest;
use super::{cases, inspect, vouch};
use crate::attempt::Attempt;
use crate::budget::fixing::{SEARCH, SEARCH_CASES, USUAL};
use crate::fix::{Batch, Built, Change, Code, Rank, batches, changes};
use crate::model::Problem;
use crate::report::{Evidence, Fix, Line};
use crate::request::{Effort, Options, Scope};
use crate::session::Session;
use crate::tally::Passed;

/// Each search starts so many seeds on. A generator may well read its seed into 32 bits.
const SEED_STEP: u64 = 1_000_000;

const MOST_SOURCE_BYTES: usize = 64 << 10;
const MOST_PLACES: usize = 3;

/// A longer input is shrunk before it joins the sieve.
const LONG_BYTES: u64 = 1000;

struct Repair<'a> {
    /// Its options are those of the search that a change must pass.
    session: Session<'a>,
    program: &'a Program,
    code: &'a Code<'a>,
    sieve: Sieve<'a>,
    deadline: Instant,
    tried: usize,
    batches: VecDeque<Batch>,
    /// The changes that have fixed some failures, and broken nothing.
    partial: Vec<(Change, Program)>,
}

/// What came of one batch.
#[derive(Default)]
struct Round {
    tried: usize,
    partial: Vec<(Change, Program)>,
    survivor: Option<Change>,
    /// The changes that it did not get to, if a survivor or the clock has ended it.
    rest: Option<Vec<(Change, Program)>>,
    /// Changes that need a build each after all.
    left: Vec<Change>,
}

pub fn is_possible(problem: &Problem, program: &Program) -> bool {
    source(program).is_some() && can_prove(problem).unwrap_or(false)
}

fn source(program: &Program) -> Option<(String, Syntax)> {
    program.text().filter(|(text, _)| text.len() <= MOST_SOURCE_BYTES)
}

/// Whether there are the cases that a changed program must pass: a judge's own data, or a search.
fn can_prove(problem: &Problem) -> Result<bool, Error> {
    let has_families = !problem.fresh_inputs.families().is_empty();
    Ok(problem.has_secret_cases
        || (problem.answers.can_decide()? && (has_families || problem.answers.can_mutate()?)))
}

/// `searched_for` is how long it took to find the failure. A rare one calls for a longer search after the change.
pub fn find(
    session: Session,
    program: &Program,
    failure: &Attempt,
    searched_for: Duration,
) -> Result<Fix, Error> {
    // The verdict stands, whatever goes wrong after it.
    match try_to_find(session, program, failure, searched_for) {
        Err(error) if !matches!(error, Error::Interrupted) => Ok(Fix::Unfit(error.to_string())),
        fix => fix,
    }
}

fn try_to_find(
    session: Session,
    program: &Program,
    failure: &Attempt,
    searched_for: Duration,
) -> Result<Fix, Error> {
    let Some((text, syntax)) = source(program) else {
        return Ok(Fix::Unfit(
            "it needs a source of one file, in UTF-8 and of at most 64 KiB".into(),
        ));
    };
    if !can_prove(session.problem)? {
        let why = "a change can pass a few cases by luck, so it needs a search; add a shape and a reference";
        return Ok(Fix::Unfit(why.into()));
    }
    let start = Instant::now();
    let longer = SEARCH.max(4 * searched_for);
    let (time, effort) = match session.options.effort {
        Effort::Time(time) => (time, Effort::Time(longer.min(time.max(SEARCH)))),
        Effort::Cases(count) if count >= SEARCH_CASES => (USUAL, Effort::Cases(count)),
        _ => (USUAL, Effort::Time(longer.min(2 * SEARCH))),
    };
    let code = &Code::read(&text, syntax);
    let program = &match base_for_changes(session, program, code, &failure.case)? {
        Ok(program) => program,
        Err(line) => {
            return Ok(Fix::Unfit(format!(
                "line {line} can reach other files or programs, and a changed program cannot be kept \
                 from that here; take it out, and try again"
            )));
        }
    };
    let seed = session.options.seed.wrapping_add(SEED_STEP / 2);
    let sieve = Sieve::gather(session, program, failure, seed)?;
    let expected = failure.case.answer_file();
    let changes = changes(code, program.function(), &expected.text(), sieve.is_about_size());
    let repair = Repair {
        session: Session { options: Options { effort, ..session.options }, ..session },
        program,
        code,
        sieve,
        // The last change still needs its search.
        deadline: start + time - SEARCH.min(time / 4),
        tried: 0,
        batches: batches(code, changes).into(),
        partial: Vec::new(),
    };
    repair.look()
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
        Ok(Fix::None { tried: self.tried, untried: self.untried(), places: self.places()? })
    }

    fn untried(&self) -> usize {
        self.batches.iter().map(Batch::len).sum()
    }

    fn line(&self, change: &Change) -> Line {
        Line {
            number: change.line(self.code),
            text: self.code.text[self.code.line_around(change.bytes.start)].to_owned(),
        }
    }

    /// Builds and sifts batches on all cores, up to the first change that passes all of the sieve.
    fn next_survivor(&mut self) -> Result<Option<Change>, Error> {
        let mut done = Vec::new();
        let mut tried = self.tried;
        let mut untried = self.untried();
        let sift = |batch| {
            let round = self.sift(batch)?;
            Ok(if round.rest.is_some() { Break(round) } else { Continue(round) })
        };
        let last = first_failure(self.batches.iter(), sift, |round: Round| {
            tried += round.tried;
            untried = untried + round.left.len() - self.batches[done.len()].len();
            (self.session.progress)("trying changes", tried as u64, (tried + untried) as u64);
            done.push(round);
            Ok(Continue(()))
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
            self.partial.extend(round.partial);
            self.tried += round.tried;
            survivor = round.survivor;
        }
        Ok(survivor)
    }

    fn sift(&self, batch: &Batch) -> Result<Round, Error> {
        let Built { mut programs, unchanged, mut left } = batch.build(self.code, self.program)?;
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
                round.partial.push((change.clone(), program.clone()));
            }
            if sifted == Sifted::Passes {
                round.survivor = Some(change.clone());
            }
            if round.survivor.is_some() || Instant::now() >= self.deadline {
                break;
            }
        }
        if round.survivor.is_some() || Instant::now() >= self.deadline {
            round.rest = Some(programs.split_off(round.tried));
        }
        Ok(round)
    }

    /// Judges the changed source as if the user had written it, and first on all that has failed.
    fn prove(&mut self, change: &Change) -> Result<Option<Evidence>, Error> {
        let Some(program) = &self.program.rewritten(change.source(self.code))? else {
            return Ok(None);
        };
        self.session.options.seed = self.session.options.seed.wrapping_add(SEED_STEP);
        let failures: Vec<_> = self.sieve.failures().map(Recipe::Ready).collect();
        let stored = [&failures[..], &self.session.problem.stored].concat();
        let problem = &Problem { stored, ..self.session.problem.clone() };
        let session = Session { problem, runner: program, ..self.session };

        let scope = Scope::All { last_failure: None };
        let (ran, failure) = cases::run(session, scope)?;
        if let Some(failure) = failure {
            let mut attempt = failure.rejection.attempt;
            problem.answers.vouch(&attempt.case)?;
            if attempt.case.input.content.len() > LONG_BYTES && !attempt.run.is_exhausted() {
                attempt = smallest(session, &attempt, &attempt)?.rejection.attempt;
            }
            self.sieve.add(attempt.case)?;
            return Ok(None);
        }
        vouch::for_acceptance(session, &ran, scope)?;
        if !matches!(beyond::compare(session, program, &ran.tally, scope)?, Beyond::Alike) {
            return Ok(None);
        }
        // In C, a change may only have moved the damage to where it does not show.
        let fixed = failures.into_iter().take(4).map(|recipe| Passed { recipe, is_compared: true });
        let cases: Vec<_> = ran.tally.spread().into_iter().chain(fixed).collect();
        Ok(match inspect::passes(problem, program, &cases)? {
            Some(_) => None,
            None => Some(ran.tally.report.evidence),
        })
    }

    /// The lines whose changes fix the most of the failures, if that is more than half.
    fn places(&self) -> Result<Vec<Line>, Error> {
        let end = Instant::now() + SEARCH / 2;
        let shares = parallel::map(&self.partial, |(_, program)| {
            if Instant::now() < end { self.sieve.share_fixed(program) } else { Ok(0) }
        })?;
        let mut best = BTreeMap::new();
        for ((change, _), share) in self.partial.iter().zip(shares) {
            let (most, _) = best.entry(change.line(self.code)).or_insert((0, change));
            *most = share?.max(*most);
        }
        let mut best: Vec<_> = best.into_values().filter(|&(share, _)| share > 0).collect();
        best.sort_by_key(|&(share, _)| Reverse(share));
        Ok(best.into_iter().take(MOST_PLACES).map(|(_, change)| self.line(change)).collect())
    }
}
