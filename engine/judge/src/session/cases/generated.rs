//! Running generated cases up to the first failure.
//!
//! The search goes in batches of a fixed size. Each is drafted and run on all cores, but counted in
//! order, and only a finished batch bears on the next. So the seed alone decides the sequence.

use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use super::Run;
use crate::attempt::{Attempt, Bench};
use crate::report::Effort;
use crate::search::{Aims, Draft, Way};
use crate::session::Subject;
use crate::tally::Summary;
use base::error::Error;
use base::parallel;
use harness::model::case::Case;
use harness::search::first::first_failure;

/// The usual search. A crate that has families of its own needs few cases.
const USUAL_TIME: Duration = Duration::from_secs(10);
const USUAL_FOR_FAMILIES: u64 = 300;

/// After so many failures on mutated inputs that the right solutions do not bear out, the
/// validator is taken to be too lax to mutate under.
const MOST_DISPUTES: u32 = 8;

/// What came of a draft that did not fail.
struct Passed {
    summary: Option<Summary>,
    draft: Draft,
    answer: Option<u64>,
    time: Duration,
}

impl Run<'_> {
    /// The sweep of all sizes, fresh, and then small inputs, warm.
    pub(super) fn generated(&mut self, effort: Effort) -> Result<Option<Attempt>, Error> {
        let (judge, start) = (self.judge, Instant::now());
        let has_families = matches!(judge.subject, Subject::Crate(_)) && judge.shape.is_none();
        let time;
        (self.wanted, time) = match effort {
            Effort::Seeds(_) | Effort::Cases(0) => return Ok(None),
            Effort::Cases(count) => (count, None),
            Effort::Usual if has_families => (USUAL_FOR_FAMILIES, None),
            Effort::Usual => (u64::MAX, Some(USUAL_TIME)),
            Effort::Time(time) => (u64::MAX, Some(time)),
        };
        let is_asked_for = matches!(effort, Effort::Time(_));
        let mut aims = Aims::new(judge.bench, judge.shape.clone(), judge.options.seed);
        if judge.can_mutate(is_asked_for)? {
            aims.allow_mutation(&judge.stored)?;
        }
        self.tally.is_generating = aims.has_source();
        self.tally.inputs.iter().for_each(|&digest| aims.learn_stored(digest));

        while self.wanted > 0
            && let Some((recipes, is_warm)) = aims.batch(self.wanted)
        {
            if is_warm && self.deadline.is_none() {
                // A slow sweep must not leave the search without time.
                self.deadline = time.map(|time| (start + time).max(Instant::now() + time * 4 / 5));
            }
            let mut drafts = self.draft(recipes, is_warm, &mut aims)?;
            while self.wanted > 0 && !drafts.is_empty() {
                if let Some(failure) = self.run(&mut drafts, is_warm, &mut aims)? {
                    return Ok(Some(failure));
                }
            }
            if self.is_late() {
                break;
            }
            if self.disputes >= MOST_DISPUTES {
                aims.forbid_mutation();
            }
        }
        self.tally.is_used_up = aims.is_used_up();
        self.tally.report.listed = aims.listed();
        Ok(None)
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The drafts that are new, and worth their time.
    fn draft(
        &mut self,
        recipes: Vec<Draft>,
        is_warm: bool,
        aims: &mut Aims,
    ) -> Result<VecDeque<Draft>, Error> {
        let make = |bench: Bench| {
            parallel::map(&recipes, |draft| {
                (!self.is_late()).then(|| draft.clone().made(bench.problem))
            })
        };
        let mut drafts = VecDeque::new();
        for draft in self.judge.with_warmth(is_warm, make)?.into_iter().flatten() {
            let draft = draft?;
            let Some(input) = &draft.input else {
                self.tally.why_undrawn =
                    draft.why_undrawn.clone().or(self.tally.why_undrawn.take());
                aims.learn_nothing();
                continue;
            };
            let is_dear = is_warm && draft.way != Way::Listed && self.pace.passes_over(input);
            if !is_dear && self.tally.meet(input) {
                drafts.push_back(draft)
            } else {
                aims.learn_nothing()
            }
        }
        Ok(drafts)
    }

    /// Runs drafts from the front, up to the first that fails. That counts once it has failed fresh.
    fn run(
        &mut self,
        drafts: &mut VecDeque<Draft>,
        is_warm: bool,
        aims: &mut Aims,
    ) -> Result<Option<Attempt>, Error> {
        let (judge, mut done, count) =
            (self.judge, 0, drafts.len().min(self.wanted.try_into().unwrap_or(usize::MAX)));
        let Self { tally, constant, pace, accounts, wanted, deadline, .. } = self;
        let is_mutating_alone = !tally.is_generating;
        let found = judge.with_warmth(is_warm, |bench| {
            let attempt = |draft: &Draft| {
                let start = Instant::now();
                if deadline.is_some_and(|deadline| start >= deadline) {
                    return Ok(Break(None));
                }
                let is_affordable = !accounts.is_overdrawn(draft.way);
                let case = match if is_affordable { draft.case(bench.problem) } else { Ok(None) } {
                    Err(Error::Helper { .. }) if judge.is_disputable(draft) => None,
                    case => case?.filter(|case| case.answer.is_some() || !is_mutating_alone),
                };
                let mut answer = None;
                let summary = match case {
                    Some(case) if is_warm && case.answer.is_none() => {
                        Some(Summary::unanswered(draft.recipe.clone(), &case))
                    }
                    Some(case) => match bench.attempt(case.clone(), bench.program.limits.time) {
                        Ok(attempt) if attempt.has_passed() => {
                            constant.attempt(bench.problem, &attempt.case)?;
                            answer = attempt.case.answer.as_ref().map(|answer| answer.digest());
                            Some(Summary::of(draft.recipe.clone(), &attempt, false))
                        }
                        Err(error) if error.is_fatal() || !is_warm => return Err(error),
                        attempt => return Ok(Break(Some((case, attempt.ok())))),
                    },
                    None => None,
                };
                let time = start.elapsed();
                if is_warm {
                    accounts.charge(draft.way, time);
                }
                Ok(Continue(is_affordable.then(|| Passed {
                    summary,
                    draft: draft.clone(),
                    answer,
                    time,
                })))
            };
            first_failure(drafts.iter().take(count), attempt, |passed| {
                done += 1;
                let Some(Passed { summary, draft, answer, time }) = passed else {
                    return Ok(Continue(()));
                };
                aims.learn(&draft, summary.is_some(), answer);
                if let (Some(summary), Some(input)) = (summary, &draft.input) {
                    if is_warm && (answer.is_some() || time > Duration::from_millis(30)) {
                        pace.record(input, time);
                    }
                    *wanted -= u64::from(tally.add(summary));
                    (judge.progress)("searching", tally.report.cases, 0);
                }
                Ok(Continue(()))
            })
        })?;
        drafts.drain(..done);
        match (found, drafts.front().cloned()) {
            (Some(Some((case, attempt))), Some(draft)) => {
                drafts.pop_front();
                self.confirm(&draft, case, attempt.filter(|_| !is_warm), aims)
            }
            (Some(_), _) => {
                drafts.clear();
                Ok(None)
            }
            (None, _) => Ok(None),
        }
    }

    /// `fresh` is the failure, unless it was seen in a warm run.
    fn confirm(
        &mut self,
        draft: &Draft,
        case: Case,
        fresh: Option<Attempt>,
        aims: &mut Aims,
    ) -> Result<Option<Attempt>, Error> {
        let (judge, Bench { problem, program, .. }) = (self.judge, self.judge.bench);
        let is_disputable = judge.is_disputable(draft);
        let again = || {
            let attempt = judge
                .bench
                .attempt(Case::answered(problem, case.input.clone())?, program.limits.time)?;
            if attempt.has_passed() {
                judge.find_who_differs_warm(&attempt)?;
            } else if is_disputable {
                problem.confirm(&attempt.case.input, attempt.case.answer.as_ref())?;
            }
            Ok(attempt)
        };
        let attempt = match fresh.map_or_else(again, Ok) {
            Err(Error::Helper { .. }) if is_disputable => {
                self.disputes += 1;
                return Ok(None);
            }
            attempt => attempt?,
        };
        aims.learn(draft, true, attempt.case.answer.as_ref().map(|answer| answer.digest()));
        self.wanted -=
            u64::from(self.tally.add(Summary::of(draft.recipe.clone(), &attempt, false)));
        Ok(Some(attempt).filter(|attempt| !attempt.has_passed()))
    }
}
