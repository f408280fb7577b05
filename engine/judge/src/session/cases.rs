//! Running cases up to the first failure: the stored ones, and then the search.

mod generated;

use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use super::{Failed, Judge, Scope, Searched, Subject};
use crate::attempt::Attempt;
use crate::report::{Effort, Rejection};
use crate::search::{Accounts, Pace};
use crate::tally::{Constant, Summary, Tally};
use base::error::Error;
use harness::cases::recipe::Recipe;
use harness::cases::schedule;
use harness::search::first::first_failure;

struct Run<'a> {
    judge: &'a Judge<'a>,
    tally: Tally,
    constant: Constant,
    pace: Pace,
    accounts: Accounts,
    /// How many more generated cases are wanted, and when the search is over.
    wanted: u64,
    deadline: Option<Instant>,
    disputes: u32,
}

impl Judge<'_> {
    /// Runs the cases up to the first failure. The outcome has yet to be [earned](Self::earn).
    pub fn search(&self, scope: Scope) -> Result<Searched, Error> {
        let (mut run, is_narrow) = (Run::new(self), !matches!(scope, Scope::All(_)));
        let last =
            if let Scope::All(Some(path)) = scope { self.try_last_failure(path)? } else { None };
        run.tally.report.passes_last_failure = last.as_ref().map(Attempt::has_passed);
        let mut failure = last.filter(|attempt| !attempt.has_passed());
        if failure.is_none() {
            failure = run.fixed(scope)?;
        }
        if failure.is_none() && !is_narrow {
            failure = run.generated(self.options.effort)?;
        }

        let Run { tally, constant, .. } = run;
        let has_checker = match self.subject {
            Subject::Crate(entry) => entry.has_check,
            Subject::Folder(folder) => {
                !folder.contents().checkers.is_empty() || self.bench.interactive.is_some()
            }
        };
        // A folder is verified on its stored and its generated cases together, and no constant holds a dialogue.
        let is_varied = (matches!(self.options.effort, Effort::Seeds(_))
            && tally.report.evidence.answers > 1)
            || self.bench.interactive.is_some();
        let has_nothing = tally.report.evidence.inputs == 0 && !matches!(scope, Scope::Input(_));
        let doubt = tally
            .doubt(&if is_varied { Constant::default() } else { constant }, has_checker)
            .filter(|_| has_nothing || !is_narrow);
        let doubt = doubt.or(has_nothing.then(|| "there is no case to run".into()));
        let suspect_seeds =
            tally.suspect_seeds().filter(|_| self.shape.is_none()).map(<[_]>::to_vec);
        let Tally { report, spread, largest, mut passed, .. } = tally;
        passed.truncate(report.cases.saturating_sub(1) as usize);
        let passed = (!is_narrow).then_some(passed);
        let failed =
            failure.map(|attempt| Failed { rejection: Rejection::of(&attempt), attempt, passed });
        let spread = spread.into_iter().chain(largest.map(|(_, recipe)| recipe)).collect();
        Ok(Searched { report, failed, spread, doubt, suspect_seeds })
    }

    /// A failure among the generated cases alone, if one comes up in so long.
    pub(super) fn search_for(&self, time: Duration) -> Result<Option<Attempt>, Error> {
        Run::new(self).generated(Effort::Time(time))
    }

    /// The cases that are all run, whatever the time.
    fn fixed_cases(&self, scope: Scope) -> Result<(schedule::Recipes, u64), Error> {
        let (mut stored, problem) = (self.stored.clone(), self.bench.problem);
        match scope {
            Scope::All(_) => {
                let count = if let Effort::Seeds(count) = self.options.effort { count } else { 0 };
                let (generated, count) =
                    schedule::small_to_large(problem, self.options.seed, count)?;
                let count = count.saturating_add(stored.len() as u64);
                return Ok((Box::new(stored.into_iter().chain(generated)), count));
            }
            // Where no case is called a sample, the few that someone has saved are just that.
            Scope::Samples
                if !stored.iter().any(Recipe::is_sample)
                    && self.folder().is_some_and(|folder| !folder.contents().has_secret_cases) => {}
            Scope::Samples => stored.retain(Recipe::is_sample),
            Scope::Input(path) => {
                let case = self.given(path, &path.display().to_string()).case(problem)?;
                problem.confirm(&case.input, case.answer.as_ref())?;
                stored = vec![Recipe::Ready(case)];
            }
        }
        match stored.len() as u64 {
            0 => Err(Error::NoVerdict(
                "there is no sample: no stored case has a name that starts with `sample`".into(),
            )),
            count => Ok((Box::new(stored.into_iter()), count)),
        }
    }
}

impl<'a> Run<'a> {
    fn new(judge: &'a Judge<'a>) -> Self {
        Self {
            judge,
            tally: Tally::new(judge.bench.program.limits),
            constant: Constant::default(),
            pace: Pace::default(),
            accounts: Accounts::new(),
            wanted: u64::MAX,
            deadline: None,
            disputes: 0,
        }
    }

    fn fixed(&mut self, scope: Scope) -> Result<Option<Attempt>, Error> {
        let Self { judge, tally, constant, .. } = self;
        let ((recipes, total), bench) = (judge.fixed_cases(scope)?, judge.bench);
        let attempt = |recipe: Recipe| {
            let Some(case) = recipe.try_case(bench.problem)? else { return Ok(Continue(None)) };
            let attempt = bench.attempt(case, bench.program.limits.time)?;
            let has_passed = attempt.has_passed() || judge.excused.contains(&attempt.run.verdict);
            if has_passed {
                constant.attempt(bench.problem, &attempt.case)?;
            }
            Ok(match (has_passed, scope) {
                (true, Scope::All(_)) => {
                    Continue(Some((Summary::of(recipe, &attempt, false), None)))
                }
                (false, Scope::All(_)) => Break((recipe, attempt)),
                _ => Continue(Some((
                    Summary::of(recipe.clone(), &attempt, true),
                    Some((recipe, attempt)).filter(|_| !has_passed),
                ))),
            })
        };
        // Every sample is shown, also after one that fails.
        let (mut first, mut later) = (None, Vec::new());
        let found = first_failure(recipes, attempt, |outcome| {
            match outcome {
                Some((summary, _)) if first.is_some() => later.extend(summary.transcript),
                Some((_, failure @ Some(_))) => first = failure,
                Some((summary, None)) => tally.add_unmet(summary),
                None => {}
            }
            (judge.progress)("judging", tally.report.cases, total);
            Ok(Continue(()))
        })?;
        tally.report.transcripts.extend(later);
        Ok(found.or(first).map(|(recipe, attempt)| {
            tally.add_unmet(Summary::of(recipe, &attempt, false));
            attempt
        }))
    }
}
