//! Naming the mistake.
//!
//! Every pitfall starts as a suspect, and is cleared by the first run that it does not predict.
//! Pitfalls are cheap to run, so they choose the inputs: first ones that tell the suspects apart,
//! then fresh ones on which the last suspect is wrong. A wrong name is worse than none, so
//! whatever is left in doubt ends in silence.

mod evidence;

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use evidence::{SURELY_FAST, Seen, conflict, fits};

use super::run::{Run, check_interrupt};
use super::{Diagnosis, Error, Program, Progress, Verdict};
use crate::cases::{self, Case, Recipe};
use crate::parallel::in_order;
use crate::text::digest;
use crate::{Entry, Input, Part, Prediction};

/// How many fresh inputs the last suspect is tried on: with a wrong answer, and with a right one.
const WRONG_PROBES: usize = 48;
const RIGHT_PROBES: usize = 16;
/// Inputs on which it predicts no answer prove little, and may each cost a time-out. They only
/// make the wrong answers up to this many.
const LEAST_FAILURES: usize = 6;

const TIME_GUARD: Duration = Duration::from_secs(30);

pub struct Detective<'a> {
    problem: &'static Entry,
    program: &'a Program,
    stored: &'a [Input],
    suspects: Vec<Part>,
    /// Digests of the inputs that the program has been seen on.
    compared: HashSet<u64>,
}

impl<'a> Detective<'a> {
    pub fn new(problem: &'static Entry, program: &'a Program, stored: &'a [Input]) -> Self {
        Self { problem, program, stored, suspects: problem.pitfalls(), compared: HashSet::new() }
    }

    /// Clears the suspects that do not predict this run.
    pub fn observe(&mut self, case: &Case, run: &Run) -> Result<(), Error> {
        self.learn(case, Seen::of(run))
    }

    /// Clears the suspects that would have failed one of the cases that the program passed.
    pub fn recall(&mut self, mut passed: impl Iterator<Item = Recipe>) -> Result<(), Error> {
        while !self.suspects.is_empty()
            && let Some(recipe) = passed.next()
        {
            self.learn(&Case::trusting(recipe.make(self.problem)?)?, Seen::Right)?;
        }
        Ok(())
    }

    pub fn conclude(mut self, progress: Progress) -> Result<Option<Diagnosis>, Error> {
        let deadline = Instant::now() + TIME_GUARD;
        while self.suspects.len() > 1 {
            let Some(case) = self.separating_case(deadline)? else { return Ok(None) };
            self.observe(&case, &self.program.attempt(&case, self.patience())?)?;
        }
        let [pitfall] = self.suspects[..] else { return Ok(None) };

        let probes = self.probes(deadline)?;
        let is_confirmed = self.predicts_all(probes.runs, deadline, progress)?
            && (probes.ladder.is_empty() || self.slows_down(probes.ladder)?);
        Ok(is_confirmed.then_some(Diagnosis { pitfall, cases: self.compared.len() }))
    }

    fn learn(&mut self, case: &Case, seen: Seen) -> Result<(), Error> {
        self.compared.insert(digest(case.input.text().bytes()));
        for suspect in std::mem::take(&mut self.suspects) {
            if fits(&case.input.predict(suspect)?, seen, case)? {
                self.suspects.push(suspect);
            }
        }
        Ok(())
    }

    /// The time limit for a run that may well hang. A quarter of the real one shows that as well.
    fn patience(&self) -> Duration {
        let limit = self.program.limits.time;
        (limit / 4).max(Duration::from_millis(250)).min(limit)
    }

    /// Shows `visit` the stored and generated cases that the program has not met, each with the
    /// suspects' predictions, until it breaks.
    fn search(
        &self,
        deadline: Instant,
        mut visit: impl FnMut(Case, Vec<Prediction>) -> Result<ControlFlow<()>, Error> + Send,
    ) -> Result<(), Error> {
        let stored = self.stored.iter().cloned().map(Recipe::Stored);
        let predict = |recipe: Recipe| {
            check_interrupt()?;
            let case = Case::trusting(recipe.make(self.problem)?)?;
            let predictions = self.suspects.iter().map(|&suspect| case.input.predict(suspect));
            Ok((predictions.collect::<Result<_, _>>()?, case))
        };
        let mut met = self.compared.clone();
        let end = in_order(
            stored.chain(cases::pool(self.problem, self.problem.cases)?),
            predict,
            |outcome| {
                let step = outcome.and_then(|(predictions, case): (_, Case)| {
                    let is_new = met.insert(digest(case.input.text().bytes()));
                    if is_new { visit(case, predictions) } else { Ok(Continue(())) }
                });
                match step {
                    Ok(Continue(())) if Instant::now() < deadline => Continue(()),
                    end => Break(end),
                }
            },
        );
        end.transpose().map(drop)
    }

    fn separating_case(&self, deadline: Instant) -> Result<Option<Case>, Error> {
        let mut found = None;
        self.search(deadline, |case, predictions| {
            found = conflict(&predictions, &case)?.then_some(case);
            Ok(if found.is_some() { Break(()) } else { Continue(()) })
        })?;
        Ok(found)
    }

    /// The inputs that put the last suspect to the test.
    fn probes(&self, deadline: Instant) -> Result<Probes, Error> {
        let (mut stored, mut wrong, mut right, mut stuck) = (vec![], vec![], vec![], vec![]);
        let mut ladder = BTreeMap::new();
        // Half of the time is for searching, and half for running.
        self.search(deadline - TIME_GUARD / 2, |case, predictions| {
            let is_stored = self.stored.iter().any(|input| input.text() == case.input.text());
            let (probes, room) = match &predictions[0] {
                &Prediction::Calls(calls) if calls > SURELY_FAST => {
                    ladder.entry(calls.ilog2()).or_insert((calls, case));
                    return Ok(Continue(()));
                }
                Prediction::Fails => (&mut stuck, LEAST_FAILURES),
                _ if is_stored => (&mut stored, usize::MAX),
                prediction if fits(prediction, Seen::Right, &case)? => (&mut right, RIGHT_PROBES),
                _ => (&mut wrong, WRONG_PROBES),
            };
            probes.extend((probes.len() < room).then_some(case));
            Ok(if wrong.len() == WRONG_PROBES { Break(()) } else { Continue(()) })
        })?;

        stuck.truncate(LEAST_FAILURES.saturating_sub(wrong.len()));
        let answered = [stored, wrong, right]
            .concat()
            .into_iter()
            .map(|case| (case, self.program.limits.time));
        let runs = answered.chain(stuck.into_iter().map(|case| (case, self.patience()))).collect();
        Ok(Probes { runs, ladder: ladder.into_values().collect() })
    }

    fn predicts_all(
        &mut self,
        runs: Vec<(Case, Duration)>,
        deadline: Instant,
        progress: Progress,
    ) -> Result<bool, Error> {
        let (program, total, mut done) = (self.program, runs.len() as u64, 0);
        let doubt = in_order(
            runs.iter(),
            |(case, time)| program.attempt(case, *time).map(|run| (case, run)),
            |outcome| {
                done += 1;
                progress("naming the mistake", done, total);
                match outcome.and_then(|(case, run)| self.observe(case, &run)) {
                    Ok(()) if !self.suspects.is_empty() && Instant::now() < deadline => {
                        Continue(())
                    }
                    doubt => Break(doubt),
                }
            },
        );
        Ok(doubt.transpose()?.is_none())
    }

    /// Whether the program's time grows with the calls until it runs out. A program that is quick
    /// on one rung and hangs on the next has some other fault.
    fn slows_down(&mut self, ladder: Vec<(u64, Case)>) -> Result<bool, Error> {
        let mut seconds_a_call = 0.0;
        for (calls, case) in ladder {
            let run = self.program.attempt(&case, self.patience())?;
            self.observe(&case, &run)?;
            if self.suspects.is_empty() || run.verdict != Verdict::Accepted {
                let foreseen = seconds_a_call * calls as f64;
                return Ok(
                    !self.suspects.is_empty() && 2.0 * foreseen >= self.patience().as_secs_f64()
                );
            }
            seconds_a_call = run.used.time.as_secs_f64() / calls as f64;
        }
        Ok(false)
    }
}

struct Probes {
    /// Each with its time limit.
    runs: Vec<(Case, Duration)>,
    /// For a suspect that is right but slow: cases with ever more calls, about doubling.
    ladder: Vec<(u64, Case)>,
}
