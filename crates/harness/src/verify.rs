//! Showing that a problem's variants are right, and that its tests are strong.

use std::collections::HashSet;
use std::mem::discriminant;
use std::ops::ControlFlow::{Break, Continue};

use serde::{Deserialize, Serialize};

use crate::cases::{self, Case};
pub use crate::isolate::isolated;
use crate::parallel::in_order;
use crate::shrink::shrink;
pub use crate::snapshot::SNAPSHOT_FILE;
use crate::text::digest;
use crate::{Entry, Failure, File, Part, Stored, compare, snapshot, stored};

/// Distinct answers are counted up to here, so that a longer run needs no more memory.
pub const MOST_DISTINCT: usize = 20_000;

/// How often shrinking may run the variants or a pitfall.
const SHRINK_RUNS: usize = 4000;

/// Blessing searches this many times the problem's usual number of cases for each pitfall.
const SEARCH_FACTOR: u64 = 10;

/// How to verify.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The seed of the run.
    pub seed: u64,
    /// How many random cases to draw, if not [`Problem::CASES`](crate::Problem::CASES).
    pub cases: Option<u64>,
    /// Whether to find cases for uncaught pitfalls, and to take the snapshot as it comes.
    pub bless: bool,
}

/// What was checked, and what is wrong.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// Stored cases that passed.
    pub stored: usize,
    /// Generated cases that passed.
    pub generated: u64,
    /// Distinct answers among the generated cases, up to [`MOST_DISTINCT`].
    pub distinct: usize,
    /// Pitfalls that a stored case catches.
    pub caught: usize,
    /// The cases that blessing found, which the caller should store.
    pub found: Vec<Stored>,
    /// The text for [`SNAPSHOT_FILE`]. It is `None` unless all answers agreed.
    pub snapshot: Option<String>,
    /// Empty when all is well.
    pub failures: Vec<Failure>,
}

impl Report {
    pub(crate) fn of(failure: Failure) -> Self {
        Self { failures: vec![failure], ..Self::default() }
    }
}

/// Checks the stored cases, the generated cases, the pitfalls and the snapshot. `files` is the
/// problem's folder under `testdata/`, and `progress` is told how many cases of how many are done.
///
/// A panic in the problem's code is reported. To survive worse, call this through [`isolated`].
pub fn run(
    problem: &'static Entry,
    files: &[File],
    options: Options,
    progress: impl Fn(u64, u64) + Sync,
) -> Report {
    let mut report = Report::default();
    if let Err(failure) = check(problem, files, options, &progress, &mut report) {
        return Report { failures: vec![shrunk(problem, failure)], found: Vec::new(), ..report };
    }
    report
}

/// A failure that makes the later checks meaningless is returned; the others go into the report.
fn check(
    problem: &'static Entry,
    files: &[File],
    options: Options,
    progress: &(dyn Fn(u64, u64) + Sync),
    report: &mut Report,
) -> Result<(), Failure> {
    let mut stored = stored::load(problem, files)?;
    report.stored = stored.len();
    check_generated(problem, options, progress, report)?;

    for pitfall in problem.pitfalls() {
        let mut is_caught = stored::catching(&stored, pitfall)?.is_some();
        if !is_caught
            && options.bless
            && let Some(case) = find_case(problem, pitfall)?
        {
            let name = free_name(pitfall.name, &stored);
            report.found.push(Stored::new(name.clone(), &case));
            stored.push((name, case));
            (report.stored, is_caught) = (stored.len(), true);
        }
        if is_caught {
            report.caught += 1;
        } else {
            report.failures.push(Failure::UncaughtPitfall { pitfall: pitfall.name.to_owned() });
        }
    }

    let taken = report.snapshot.insert(snapshot::take(problem, &stored)?);
    if !options.bless {
        let pinned = stored::text_of(files, SNAPSHOT_FILE);
        report.failures.extend(snapshot::compare(pinned.as_deref(), taken).err());
    }
    Ok(())
}

fn check_generated(
    problem: &'static Entry,
    options: Options,
    progress: &(dyn Fn(u64, u64) + Sync),
    report: &mut Report,
) -> Result<(), Failure> {
    let (recipes, total) =
        cases::plan(problem, options.seed, options.cases.unwrap_or(problem.cases))?;
    let mut answers = HashSet::new();
    let failure = in_order(
        recipes,
        |recipe| recipe.cross_checked(problem).map(|case| digest(case.answer.bytes())),
        |outcome| {
            let answer = outcome.map_or_else(Break, Continue)?;
            if answers.len() < MOST_DISTINCT {
                answers.insert(answer);
            }
            report.generated += 1;
            progress(report.generated, total);
            Continue(())
        },
    );
    report.distinct = answers.len();
    failure.map_or(Ok(()), Err)
}

/// The same kind of failure on the smallest input found. When the variants agree and only a stored
/// answer differs, there is nothing to shrink.
fn shrunk(problem: &'static Entry, mut failure: Failure) -> Failure {
    let Some(Ok(Ok(input))) = failure.input().map(|text| problem.admit(text)) else {
        return failure;
    };
    let case = match &failure {
        Failure::Disagreement { case, .. } => case.clone(),
        _ => String::new(),
    };
    if compare::cross_check(&input, None, &case).is_ok() {
        return failure;
    }
    // Should shrinking meet another fault, the first one is still the one to report.
    _ = shrink::<Failure>(input, SHRINK_RUNS, |input| {
        match compare::cross_check(input, None, &case) {
            Err(again) if discriminant(&again) == discriminant(&failure) => {
                failure = again;
                Ok(true)
            }
            _ => Ok(false),
        }
    });
    failure
}

/// A small case that catches the pitfall.
fn find_case(problem: &'static Entry, pitfall: Part) -> Result<Option<Case>, Failure> {
    let catches = |input: &crate::Input| Case::trusting(input.clone())?.catches(pitfall);
    let found = in_order(
        cases::pool(problem, problem.cases.saturating_mul(SEARCH_FACTOR))?,
        |recipe| recipe.make(problem).and_then(|input| Ok(catches(&input)?.then_some(input))),
        |outcome| outcome.transpose().map_or(Continue(()), Break),
    );
    let Some(input) = found.transpose()? else { return Ok(None) };
    let input = shrink(input, SHRINK_RUNS, catches)?;
    let answer = compare::cross_check(&input, None, format!("a case for `{}`", pitfall.name))?;
    Ok(Some(Case { input, answer }))
}

/// `name`, or else `name-2` and so on.
fn free_name(name: &str, stored: &[(String, Case)]) -> String {
    let mut free = name.to_owned();
    for number in 2.. {
        if !stored.iter().any(|(taken, _)| taken.eq_ignore_ascii_case(&free)) {
            break;
        }
        free = format!("{name}-{number}");
    }
    free
}
