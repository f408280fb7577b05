//! Naming the mistake.
//!
//! Every pitfall starts as a suspect, and is cleared by the first run that it does not predict.
//! Pitfalls are cheap to run, so they choose the inputs: first ones that tell the suspects apart,
//! then fresh ones on which the last suspect is wrong. A wrong name is worse than none, so
//! whatever is left in doubt ends in silence.

mod evidence;
mod probes;

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use evidence::{Seen, fits};

use super::run::Run;
use super::{Diagnosis, Error, Program, Progress, Verdict};
use crate::cases::{Case, Recipe};
use crate::parallel::in_order;
use crate::text::digest;
use crate::{Entry, Input, Part};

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
            self.learn(&recipe.trusted(self.problem)?, Seen::Right)?;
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

        // The search may have half of the time, so that some is left for the runs.
        let probes = self.probes(deadline - TIME_GUARD / 2)?;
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
            if self.suspects.is_empty() {
                break;
            }
            if run.verdict == Verdict::TimeLimit {
                let foreseen = seconds_a_call * calls as f64;
                return Ok(2.0 * foreseen >= self.patience().as_secs_f64());
            }
            seconds_a_call = run.used.time.as_secs_f64() / calls as f64;
        }
        Ok(false)
    }
}
