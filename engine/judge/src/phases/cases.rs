//! Running cases up to the first failure: the last failure, the stored cases, and then the search.

use std::fs;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::Arc;

use base::error::Error;
use problem::first::first_failure;
use problem::inputs::Mode;
use problem::instance::{Ancestor, Origin};
use problem::recipe::{CaseFiles, Recipe};

use super::failure::Failure;
use super::search::{self, Search};
use crate::attempt::Attempt;
use crate::formats::files::is_same_file;
use crate::model::{Problem, RefereeKind};
use crate::request::Scope;
use crate::session::{Session, unless_interrupted};
use crate::tally::{Summary, Tally};

/// What has been run.
pub struct Ran {
    pub tally: Tally,
    pub search: Option<Search>,
}

pub fn run(session: Session, scope: Scope) -> Result<(Ran, Option<Failure>), Error> {
    let mut ran = Ran { tally: Tally::default(), search: None };
    ran.tally.report.limits = session.runner.limits();

    if let Scope::All { last_failure: Some(path) } = scope
        && let Some(attempt) = unless_interrupted(try_again(session, path))?
    {
        ran.tally.report.passes_last_failure = Some(attempt.has_passed());
        if !attempt.has_passed() {
            return Ok((ran, Some(Failure::of(attempt))));
        }
    }
    let mut failure = stored(session, scope, &mut ran.tally)?.map(Failure::of);
    if failure.is_none() && !scope.is_narrow() {
        let (search, found) = search::run(session, &mut ran.tally)?;
        ran.search = Some(search);
        failure = found;
    }
    ran.tally.report.refused = session.problem.answers.refusals();
    ran.tally.report.shortfalls = session.problem.answers.shortfalls();
    Ok((ran, failure))
}

fn try_again(session: Session, last_failure: &Path) -> Result<Option<Attempt>, Error> {
    let recipe = given(session.problem, last_failure, "the last failure")?;
    let Some(case) = session.problem.case(&recipe, Mode::Fresh)? else { return Ok(None) };
    session.problem.answers.vouch(&case)?;
    session.attempt(case, Mode::Fresh).map(Some)
}

/// The first failure. If the user chose the cases, all are run and shown.
fn stored(session: Session, scope: Scope, tally: &mut Tally) -> Result<Option<Attempt>, Error> {
    let recipes = chosen(session.problem, scope)?;
    let attempt = |recipe| {
        let Some(case) = session.problem.case(recipe, Mode::Fresh)? else {
            return Ok(Continue(None));
        };
        let attempt = session.attempt(case, Mode::Fresh)?;
        let summary = Summary::of(recipe, &attempt);
        let has_passed =
            attempt.has_passed() || session.options.excused.contains(&attempt.run.verdict);
        Ok(match (has_passed, scope.is_narrow()) {
            (true, false) => Continue(Some((summary, None))),
            (true, true) => Continue(Some((summary.shown(&attempt), None))),
            (false, false) => Break((summary, attempt)),
            (false, true) => Continue(Some((summary, Some(attempt)))),
        })
    };

    let mut first = None;
    let found = first_failure(recipes.iter(), attempt, |ran| {
        match ran {
            None => {}
            Some((summary, failure)) if first.is_none() => {
                tally.add(summary);
                first = failure;
            }
            Some((summary, Some(later))) => tally.show(summary.shown(&later)),
            Some((summary, None)) => tally.show(summary),
        }
        (session.progress)("judging", tally.report.cases, recipes.len() as u64);
        Ok(Continue(()))
    })?;
    let Some((summary, attempt)) = found else { return Ok(first) };
    tally.add(summary);
    Ok(Some(attempt))
}

fn chosen(problem: &Problem, scope: Scope) -> Result<Vec<Recipe>, Error> {
    match scope {
        Scope::All { .. } => Ok(problem.stored.clone()),
        Scope::Samples if problem.samples.is_empty() => Err(Error::NoVerdict(
            "there is no sample: no stored case has a name that starts with `sample`".into(),
        )),
        Scope::Samples => Ok(problem.samples.clone()),
        Scope::Input(path) => {
            let recipe = given(problem, path, &path.display().to_string())?;
            let Some(case) = problem.case(&recipe, Mode::Fresh)? else { return Ok(Vec::new()) };
            problem.answers.vouch(&case)?;
            Ok(vec![if case.answer().is_some() { Recipe::Ready(case) } else { recipe }])
        }
    }
}

/// An input that the user names. Its answer is taken from beside it only where no solution gives one.
fn given(problem: &Problem, input: &Path, name: &str) -> Result<Recipe, Error> {
    let takes_answer =
        !problem.answers.has_reference() || problem.referee_kind() == RefereeKind::Interactor;
    let mut beside = ["ans", "out"].map(|extension| input.with_extension(extension)).into_iter();
    // Beside a saved failure, the `.out` file is what the program printed.
    let is_saved = input.with_extension("case").is_file();
    let answer = beside.by_ref().take(if is_saved { 1 } else { 2 }).find(|path| path.is_file());
    Ok(Recipe::Filed(Arc::new(CaseFiles {
        origin: Origin::Given(name.into(), ancestor(problem, input)),
        input: input.to_owned(),
        answer: if takes_answer { answer } else { None },
    })))
}

/// A saved failure has the name of the case that it came from in a `.case` file beside it.
fn ancestor(problem: &Problem, input: &Path) -> Ancestor {
    if let Ok(name) = fs::read_to_string(input.with_extension("case")) {
        return Some(name.into());
    }
    problem.stored.iter().find_map(|recipe| match recipe {
        Recipe::Filed(files) if is_same_file(&files.input, input) => files.origin.ancestor(),
        _ => None,
    })
}
