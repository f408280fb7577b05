//! No verdict is given that the cases, the helpers or the machine cannot bear out.

use base::error::Error;
use problem::case::{Case, Expected};
use problem::explore::End;
use problem::inputs::Mode;
use problem::instance::Origin;
use problem::schedule;

use super::cases::Ran;
use super::search::Search;
use crate::attempt::Attempt;
use crate::budget::LEAST_CASES;
use crate::formats::statement::how_to_finish;
use crate::model::{Problem, RefereeKind};
use crate::report::Evidence;
use crate::request::{Effort, Scope};
use crate::session::Session;
use crate::tally::Tally;

/// Fewer inputs than this may well have one answer by chance.
const FEW: u64 = 5;

/// So many compared inputs are a search, however many more were beyond the reference.
const ENOUGH: u64 = 100;

/// So many seeds are tried for one that gives something else.
const SEEDS: u64 = 24;

const SILENT_GENERATOR: &str =
    "the generator printed nothing; it must print one input to standard output";
const SILENT_REFERENCE: &str = "every right answer is empty, so nothing was compared; \
    the reference must read standard input and print its answer, or else add --files NAME";

/// The machine must not be to blame, and the right solutions must agree on a valid input.
pub fn for_rejection(session: Session, attempt: &Attempt) -> Result<(), Error> {
    if let Some(fault) = session.machine_fault(&attempt.run) {
        return Err(fault);
    }
    let problem = session.problem;
    let case = &attempt.case;
    if matches!(case.input.origin, Origin::Generated(_))
        && case.input.content.is_blank()
        && !has_case(problem, |case| !case.input.content.is_blank())?
    {
        return Err(Error::NoVerdict(SILENT_GENERATOR.into()));
    }
    if case.input.origin.name().is_none()
        && problem.referee_kind() != RefereeKind::Interactor
        && case.answer().is_some_and(|answer| answer.is_blank())
        && !has_case(problem, |case| !case.answer_file().is_blank())?
    {
        return Err(Error::NoVerdict(SILENT_REFERENCE.into()));
    }
    let vouched = session.with_a_word_on(case.clone())?;
    if vouched.is_invalid() || session.lacks_a_word_on(&vouched) {
        return Err(Error::NoVerdict(format!(
            "the program failed ({}), but the input may not be valid: the reference has refused others, and \
             has not answered this one; give a faster reference, or put the promise into the shape",
            attempt.run.detail
        )));
    }
    problem.referee.vouch_for_refusal(attempt)?;
    problem.answers.vouch(case)
}

/// Whether one of a few stored or generated cases is such a case.
fn has_case(problem: &Problem, is_such: impl Fn(&Case) -> bool) -> Result<bool, Error> {
    let (generated, _) = schedule::small_to_large(problem.fresh_inputs, 0, 2 * SEEDS)?;
    for recipe in problem.stored.iter().take(FEW as usize).cloned().chain(generated) {
        if problem.case(&recipe, Mode::Fresh)?.is_some_and(|case| is_such(&case)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The cases must have been able to tell a wrong program, and the helpers must work.
pub fn for_acceptance(session: Session, ran: &Ran, scope: Scope) -> Result<(), Error> {
    let problem = session.problem;
    let with_answer = |case: Case| match case.expected {
        // The program's own output stands in for it.
        Expected::NotNeeded if problem.referee_kind() == RefereeKind::Checker => {
            Ok(session.attempt(case, Mode::Fresh)?.case)
        }
        _ => Ok(case),
    };
    let spread = ran.tally.spread();
    let cases =
        spread.iter().filter_map(|passed| problem.case(&passed.recipe, Mode::Fresh).transpose());
    problem.referee.vouch_for_passes(&mut cases.map(|case| with_answer(case?)))?;

    if let Some(doubt) = doubt(session, ran, scope) {
        return Err(Error::NoVerdict(doubt));
    }
    match &ran.search {
        Some(Search { generated, .. })
            if generated.repeats_itself() && problem.fresh_inputs.shape().is_none() =>
        {
            try_seeds(problem, &generated.seeds)
        }
        _ => Ok(()),
    }
}

/// Why the cases could not have told a wrong program from a right one, if they could not.
fn doubt(session: Session, Ran { tally, search }: &Ran, scope: Scope) -> Option<String> {
    let report = &tally.report;
    let Evidence { inputs, unanswered, largest, .. } = report.evidence;
    if let Some(search) = search {
        if search.generated.all > 0 && !search.generated.has_values {
            return Some(SILENT_GENERATOR.into());
        }
        if let Some(why) = &search.why_undrawn
            && tally.generated + unanswered == 0
        {
            return Some(format!("the shape gave no valid input: {why}"));
        }
    }
    if report.cases == 0 && !matches!(scope, Scope::Input(_)) {
        return Some(match report.transcripts.first() {
            Some(shown) => format!(
                "{} has no answer, and there is no reference to give one; name one with --reference",
                shown.case
            ),
            None => "there is no case to run".into(),
        });
    }
    let search = search.as_ref()?;
    if let Some(question) =
        session.problem.open_question.filter(|_| session.options.effort != Effort::Cases(0))
    {
        return Some(format!("the samples pass, but {}", how_to_finish(question)));
    }
    if inputs < ENOUGH && report.refused > ENOUGH * inputs.min(FEW) && report.proof.is_none() {
        return Some(format!(
            "the reference refused {} inputs as not valid, and answered only {inputs}; \
             put more of what it asserts into the shape, or write a generator",
            report.refused
        ));
    }
    let has_reference = !report.shortfalls.is_empty();
    if has_reference && inputs < ENOUGH && 2 * unanswered > 3 * inputs {
        return Some(format!(
            "the reference answered only {inputs} of {} inputs, of up to {} values, and {} the others; \
             give a faster one, or lower the shape's bounds",
            inputs + unanswered,
            largest.values,
            report.shortfalls.join(", or "),
        ));
    }
    let is_usual = session.options.effort == Effort::Usual && !session.problem.has_secret_cases;
    if is_usual && search.end == End::OutOfTime && report.cases < LEAST_CASES {
        let fresh =
            report.why_fresh.map(|why| format!(", and each started a new process, since {why}"));
        return Some(format!(
            "the search got through only {} cases, which shows too little. A run of your program takes \
             up to {:.1} s{}; give it longer with --for, or ask for fewer cases with --cases",
            report.cases,
            report.worst.time.as_secs_f64(),
            fresh.unwrap_or_default(),
        ));
    }
    let kind = session.problem.referee_kind();
    if inputs > 0 && !tally.has_answer_with_values && kind == RefereeKind::Comparison {
        return Some(SILENT_REFERENCE.into());
    }
    let answer = search.constant.unbeaten_answer()?;
    if !should_vary(session, tally, search) {
        return None;
    }
    Some(format!(
        "a program that always prints `{}` would have passed every generated case; \
         {}tighten the shape, or write a generator, so that other answers come up",
        base::text::shown(answer.trim()),
        if kind == RefereeKind::Checker { "fix the checker, " } else { "" }
    ))
}

/// Whether so many inputs were generated that one answer to them all is a fault.
fn should_vary(session: Session, tally: &Tally, search: &Search) -> bool {
    let problem = session.problem;
    let is_whole = tally.report.proof.as_ref().is_some_and(|proof| proof.bound.is_none());
    let is_small_space = search.end == End::OutOfInputs || search.generated.repeats_itself();
    let least = if is_small_space { 10 * FEW } else { FEW };
    // A folder is verified on its stored and its generated cases together.
    let is_varied =
        matches!(session.options.effort, Effort::Seeds { .. }) && tally.report.evidence.answers > 1;
    tally.generated >= least
        && !is_whole
        && !is_varied
        && !problem.fresh_inputs.families().is_empty()
        && problem.referee_kind() != RefereeKind::Interactor
}

/// Some seed must give another input than the first, which is drawn before and after it. One that
/// is drawn by the clock is like one of its two neighbours. `seeds` gave different inputs.
fn try_seeds(problem: &Problem, seeds: &[u64]) -> Result<(), Error> {
    let inputs = problem.fresh_inputs;
    let draw = |seed| match schedule::of_seed(inputs, seed) {
        Some(recipe) => recipe.input(inputs).map(|input| input.content.digest()),
        None => Ok(0),
    };
    let first = seeds.first().copied().unwrap_or(0);
    let further = (1..=SEEDS).map(|step| first.wrapping_add(step * step));
    let mut before = draw(first)?;
    for seed in seeds.iter().copied().skip(1).chain(further) {
        let other = draw(seed)?;
        let after = draw(first)?;
        if other != before && other != after {
            return Ok(());
        }
        before = after;
    }
    Err(Error::NoVerdict(
        "the seed has no effect on the generator; seed its random numbers with its first argument"
            .into(),
    ))
}
