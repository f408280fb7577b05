//! Choosing the inputs that put suspects to the test. Only pitfalls are run here, never the program.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

use super::Detective;
use super::evidence::{SURELY_FAST, Seen, conflict, fits};
use crate::Prediction;
use crate::cases::{self, Case, Recipe};
use crate::judge::Error;
use crate::judge::run::check_interrupt;
use crate::parallel::in_order;
use crate::text::digest;

/// How many fresh inputs the last suspect is tried on: with a wrong answer, and with a right one.
const WRONG_PROBES: usize = 48;
const RIGHT_PROBES: usize = 16;
/// Inputs on which it predicts no answer prove little, and may each cost a time-out. They only
/// make the wrong answers up to this many.
const LEAST_FAILURES: usize = 6;

pub struct Probes {
    /// Each with its time limit.
    pub runs: Vec<(Case, Duration)>,
    /// For a suspect that is right but slow: cases with ever more calls, about doubling.
    pub ladder: Vec<(u64, Case)>,
}

impl Detective<'_> {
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
            let case = recipe.trusted(self.problem)?;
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

    /// A case on which a run must clear at least one suspect.
    pub(super) fn separating_case(&self, deadline: Instant) -> Result<Option<Case>, Error> {
        let mut found = None;
        self.search(deadline, |case, predictions| {
            found = conflict(&predictions, &case)?.then_some(case);
            Ok(if found.is_some() { Break(()) } else { Continue(()) })
        })?;
        Ok(found)
    }

    /// The inputs that put the last suspect to the test.
    pub(super) fn probes(&self, deadline: Instant) -> Result<Probes, Error> {
        let (mut stored, mut wrong, mut right, mut stuck) = (vec![], vec![], vec![], vec![]);
        let mut ladder = BTreeMap::new();
        self.search(deadline, |case, predictions| {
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
}
