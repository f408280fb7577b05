//! Searching for a failure: the goal that `judge`, `stress` and `verify` on a folder give the search.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use base::error::Error;
use base::parallel::lock;
use problem::budget::SearchBudget;
use problem::case::{Case, Expected};
use problem::explore::{
    ANY_SIZE, End, Feedback, Generated, Goal, Plan, SMALL, Step, explore, sweep,
};
use problem::inputs::{Inputs, Mode};
use problem::instance::{Instance, Origin};
use problem::recipe::Recipe;
use problem::schedule;
use run::{Program, Verdict};
use shape::Design;

use super::designs;
use super::failure::Failure;
use super::smallest::smallest;
use crate::attempt::Attempt;
use crate::budget;
use crate::constant::Constant;
use crate::model::{Problem, RefereeKind, Risk};
use crate::request::{Effort, Options};
use crate::session::Session;
use crate::tally::{Summary, Tally};

/// So many of the stored cases are the first to be mutated, if they have at most so many bytes.
const MOST_PARENTS: usize = 32;
const PARENT_BYTES: u64 = 1000;

/// How a search went, for telling whether passing it proves anything.
pub struct Search {
    pub end: End,
    pub why_undrawn: Option<String>,
    pub generated: Generated,
    pub constant: Constant,
}

pub fn run(session: Session, tally: &mut Tally) -> Result<(Search, Option<Failure>), Error> {
    follow(Plan { passed: tally.stored.clone(), ..plan(session)? }, session, tally)
}

/// A failure among small inputs alone.
pub fn among_small(session: Session, time: Duration) -> Result<Option<Failure>, Error> {
    let options = Options { effort: Effort::Time(time), seeks_slowest: false, ..session.options };
    let session = Session { options, ..session };
    let plan = Plan { opening: Box::new(std::iter::empty()), strategies: SMALL, ..plan(session)? };
    Ok(follow(plan, session, &mut Tally::default())?.1)
}

fn follow(
    plan: Plan,
    session: Session,
    tally: &mut Tally,
) -> Result<(Search, Option<Failure>), Error> {
    let constant = Constant::default();
    let goal = FirstFailure {
        session,
        is_counted: plan.budget.cases.is_some(),
        tally: &Mutex::new(&mut *tally),
        constant: &constant,
        deadline: None,
    };
    let explored = explore(&goal, plan)?;
    let search = Search {
        end: explored.end,
        why_undrawn: explored.why_undrawn,
        generated: explored.generated,
        constant,
    };
    if let (Some(shape), Some(recipe), None) =
        (designs::shape(session), &tally.slowest, &explored.found)
    {
        let input = recipe.input(session.problem.fresh_inputs)?;
        tally.report.slowest = shape.describe(&input.content.whole_text(), recipe.design());
    }
    tally.report.proof = explored.proof;
    if tally.report.has_searched && session.problem.referee_kind() != RefereeKind::Interactor {
        tally.report.why_fresh = session.runner.program().and_then(Program::why_fresh);
    }
    Ok((search, explored.found))
}

fn plan(session: Session) -> Result<Plan, Error> {
    let Session { problem, runner, options, .. } = session;
    let inputs = problem.inputs(Mode::Fresh);
    let seeds = if let Effort::Seeds { count, .. } = options.effort { count } else { 0 };
    let (mut opening, count) = schedule::small_to_large(inputs, options.seed, seeds)?;
    let seed = options.seed.wrapping_add(seeds);
    let after_opening = |budget: SearchBudget| SearchBudget {
        cases: budget.cases.map(|cases| cases.saturating_add(count)),
        ..budget
    };
    let budget = match options.effort {
        Effort::Usual if problem.has_own_families => {
            after_opening(SearchBudget::cases(budget::CASES_OF_FAMILIES))
        }
        Effort::Usual => SearchBudget::time(budget::SEARCH),
        Effort::Time(time) => SearchBudget::time(time),
        Effort::Cases(cases) => SearchBudget::cases(cases),
        Effort::Seeds { then, .. } => after_opening(then.unwrap_or(SearchBudget::cases(0))),
    };
    let is_searching =
        !matches!(options.effort, Effort::Cases(0) | Effort::Seeds { then: None, .. });
    if is_searching {
        opening = Box::new(opening.chain(sweep(inputs, seed, designs::shape(session).is_some())));
    }
    let is_asked_for = options.effort != Effort::Usual && budget.cases.is_none();
    // A package's secret data is what its judge goes by, so there the search must be asked for.
    let may_mutate = is_searching && (is_asked_for || !problem.has_secret_cases);
    Ok(Plan {
        opening,
        strategies: if is_searching { ANY_SIZE } else { &[] },
        seed,
        budget,
        overtime: (options.effort == Effort::Usual && !problem.has_secret_cases)
            .then_some(budget::OVERTIME),
        parents: if may_mutate { parents(problem)? } else { None },
        constants: runner.program().map(Program::constants).unwrap_or_default().into(),
        cap: None,
        passed: Default::default(),
    })
}

fn parents(problem: &Problem) -> Result<Option<Vec<Instance>>, Error> {
    if !problem.answers.can_mutate()? {
        return Ok(None);
    }
    let mut parents = Vec::new();
    for recipe in problem.stored.iter().take(MOST_PARENTS) {
        let input = recipe.input(problem.inputs(Mode::Fresh))?;
        if input.content.len() > PARENT_BYTES {
            break;
        }
        parents.push(input);
    }
    Ok(Some(parents))
}

/// Whether only a validator, which may be lax, vouches for this input.
pub fn is_disputable(problem: &Problem, input: &Instance) -> bool {
    matches!(input.origin, Origin::Mutant(_)) && problem.fresh_inputs.shape().is_none()
}

#[derive(Clone, Copy)]
struct FirstFailure<'a, 't> {
    session: Session<'a>,
    /// Whether a count ends the search. Then the program's speed must not bear on the inputs.
    is_counted: bool,
    tally: &'a Mutex<&'t mut Tally>,
    constant: &'a Constant,
    /// It is set while designs are run at the limits.
    deadline: Option<Instant>,
}

impl Goal for FirstFailure<'_, '_> {
    type Pass = Summary;
    type Suspect = Attempt;
    type Found = Failure;

    fn inputs(&self, mode: Mode) -> &dyn Inputs {
        self.session.problem.inputs(mode)
    }

    fn attempt(
        &self,
        recipe: &Recipe,
        input: Instance,
        mode: Mode,
    ) -> Result<Step<Summary, Attempt>, Error> {
        let problem = self.session.problem;
        let is_disputable = is_disputable(problem, &input);
        let evaluate = || {
            let start = Instant::now();
            let case = Case { expected: problem.answers.expected(&input, mode)?, input };
            let of_reference = start.elapsed();
            if case.is_invalid() || (is_disputable && !case.is_decidable()) {
                return Ok(Step::Invalid);
            }
            let attempt = self.session.attempt(case, mode)?;
            if !attempt.has_passed() {
                return Ok(Step::Hit(attempt));
            }
            let cost = if self.is_counted { of_reference } else { start.elapsed() };
            let feedback = Feedback { cost: Some(cost), ..self.feedback(&attempt)? };
            Ok(Step::Passed(feedback, Summary::of(recipe, &attempt)))
        };
        match evaluate() {
            Err(Error::Helper { .. }) if is_disputable => Ok(Step::Invalid),
            step => step,
        }
    }

    fn confirm(&self, recipe: &Recipe, suspect: Attempt) -> Result<Step<Summary, Failure>, Error> {
        let answers = self.session.problem.answers;
        let is_disputable = is_disputable(self.session.problem, &suspect.case.input);
        let confirmed = self.session.confirm(suspect).and_then(|attempt| {
            if is_disputable && !attempt.has_passed() {
                answers.vouch(&attempt.case)?;
            }
            Ok(attempt)
        });
        let mut attempt = match confirmed {
            Err(Error::Helper { .. }) if is_disputable => return Ok(Step::Invalid),
            attempt => attempt?,
        };
        if !attempt.has_passed() {
            attempt.case = self.session.with_a_word_on(attempt.case)?;
        }
        if attempt.case.is_invalid() {
            return Ok(Step::Invalid);
        }
        if !attempt.has_passed() {
            if let Some(failure) = self.unless_the_references(&attempt)? {
                lock(self.tally).add(Summary::of(recipe, &attempt));
                return Ok(Step::Hit(Failure { design: recipe.design().cloned(), ..failure }));
            }
            attempt.case.expected = Expected::TooLarge;
            attempt.run.verdict = Verdict::Accepted;
        }
        Ok(Step::Passed(self.feedback(&attempt)?, Summary::of(recipe, &attempt)))
    }

    fn keep(&self, summary: Summary) -> ControlFlow<()> {
        let mut tally = lock(self.tally);
        tally.add(summary);
        (self.session.progress)("searching", tally.report.cases, 0);
        if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            Break(())
        } else {
            Continue(())
        }
    }

    /// The search for the slowest input.
    fn interlude(&self, seen: &mut HashSet<u64>) -> Result<Option<Failure>, Error> {
        let session = self.session;
        let Some(shape) = designs::shape(session).filter(|_| self.deadline.is_none()) else {
            return Ok(None);
        };
        let slowest = designs::slowest(session, shape)?;
        match self.run_designs([slowest, designs::staples(session, shape)].concat(), seen)? {
            None => self.run_designs(designs::attacks(session, shape), seen),
            failure => Ok(failure),
        }
    }
}

impl FirstFailure<'_, '_> {
    /// Runs designs fresh, for as long as there is time. `seen` has the inputs that have run.
    fn run_designs(
        &self,
        designs: Vec<Design>,
        seen: &mut HashSet<u64>,
    ) -> Result<Option<Failure>, Error> {
        let time = budget::large::at_the_limits(lock(self.tally).report.worst.time);
        let time = if let Effort::Time(asked) = self.session.options.effort {
            time.max(asked / 4)
        } else {
            time
        };
        let goal = Self { deadline: Some(Instant::now() + time), ..*self };
        let plan = Plan {
            opening: Box::new(designs.into_iter().map(Recipe::from)),
            passed: std::mem::take(seen),
            ..Plan::new(&[], 0, SearchBudget::cases(u64::MAX))
        };
        let explored = explore(&goal, plan)?;
        *seen = explored.seen;
        Ok(explored.found)
    }

    fn feedback(&self, Attempt { case, run, mode, .. }: &Attempt) -> Result<Feedback, Error> {
        if case.input.origin.is_random() {
            self.constant.attempt(self.session.problem.referee, case, *mode)?;
        }
        let answer = match &case.expected {
            Expected::Known(answer) => Some(answer.digest()),
            Expected::Missing => Some(run.stdout.digest()),
            Expected::NotNeeded => Some(0),
            Expected::TooLarge | Expected::Invalid(_) => None,
        };
        Ok(Feedback { answer, ..Feedback::default() })
    }

    /// The failure, unless the reference is the one that goes wrong, beyond its sizes. Shrinking
    /// tells most of the time: a failure that becomes tiny is the program's.
    fn unless_the_references(&self, attempt: &Attempt) -> Result<Option<Failure>, Error> {
        let answers = self.session.problem.answers;
        // Where two right solutions differ, `verify` reports it, whichever is wrong.
        let is_verifying = matches!(self.session.options.effort, Effort::Seeds { .. });
        let risk = match attempt.difference {
            Some(_) if !is_verifying => answers.risk_on(&attempt.case),
            _ => Risk::None,
        };
        match risk {
            Risk::None => return Ok(Some(Failure::of(attempt.clone()))),
            Risk::High if !answers.is_sound_on(&attempt.case)? => return Ok(None),
            Risk::Low | Risk::High => {}
        }
        let failure = smallest(self.session, attempt, attempt)?;
        let case = &failure.rejection.attempt.case;
        let is_programs = answers.risk_on(case) == Risk::None || answers.is_sound_on(case)?;
        Ok(if is_programs { Some(failure) } else { None })
    }
}
