//! Judging someone's program: finding an input that breaks it, shrinking it, naming the mistake.
//!
//! This is no sandbox. The program runs with the user's own rights.

mod diagnose;
mod error;
mod java;
mod languages;
mod program;
mod report;
mod run;
mod stress;
#[cfg_attr(target_os = "linux", path = "judge/system/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "judge/system/unsupported.rs")]
mod system;

use std::ops::ControlFlow::{Break, Continue};

use diagnose::Detective;
pub use error::Error;
pub use program::Program;
pub use report::{Diagnosis, Rejection, Report, Verdict};
use run::Run;
pub use run::supervised;
pub use stress::stress;

use crate::cases::{self, Case, Recipe};
use crate::parallel::in_order;
use crate::shrink::shrink;
use crate::{Entry, File, Input, compare, stored};

/// How often shrinking may run the program.
const SHRINK_RUNS: usize = 400;

/// Which cases to generate.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The seed of the first case.
    pub seed: u64,
    /// How many random cases to try.
    pub cases: u64,
}

impl Options {
    /// So many cases, from this seed.
    pub fn new(seed: u64, cases: u64) -> Self {
        Self { seed, cases }
    }
}

/// Is told the stage of the work, and how many of its runs are done, of at most how many.
pub type Progress<'a> = &'a (dyn Fn(&'static str, u64, u64) + Sync);

/// Runs the program on the stored cases and then on generated ones, up to its first failure.
/// `files` is the problem's folder under `testdata/`. Call this inside [`supervised`].
pub fn run(
    problem: &'static Entry,
    files: &[File],
    program: &Program,
    options: Options,
    progress: Progress,
) -> Result<Report, Error> {
    let mut stored: Vec<_> =
        stored::load(problem, files)?.into_iter().map(|(_, case)| case.input).collect();
    stored.dedup_by(|a, b| a.text() == b.text());
    let plan = || {
        let (generated, count) = cases::plan(problem, options.seed, options.cases)?;
        let recipes = stored.iter().cloned().map(Recipe::Stored).chain(generated);
        Ok::<_, Error>((recipes, count.saturating_add(stored.len() as u64)))
    };

    let (recipes, total) = plan()?;
    let mut report = Report::new(program.limits);
    let failure = in_order(
        recipes,
        |recipe| {
            let case = recipe.trusted(problem)?;
            Ok::<_, Error>((program.attempt(&case, program.limits.time)?, case))
        },
        |outcome| match outcome {
            Ok((run, _)) if run.verdict == Verdict::Accepted => {
                report.count(&run);
                progress("judging", report.cases, total);
                Continue(())
            }
            failure => Break(failure),
        },
    );
    let Some((run, case)) = failure.transpose()? else { return Ok(report.accepted()) };

    let mut detective = Detective::new(problem, program, &stored);
    detective.observe(&case, &run)?;
    detective.recall(plan()?.0.take(report.cases as usize))?;
    report.count(&run);

    let (run, input) = shrunk(program, run, case.input, &mut detective, progress)?;
    // Before anyone is told that they are wrong, all variants must agree that they are.
    let expected = compare::cross_check(&input, None, "the input that the program failed")?;
    let diagnosis = detective.conclude(progress)?;
    Ok(report.rejected(run, input.text().to_owned(), expected, diagnosis))
}

/// The smallest input found that earns the same verdict, and the run on it.
fn shrunk(
    program: &Program,
    mut failure: Run,
    input: Input,
    detective: &mut Detective,
    progress: Progress,
) -> Result<(Run, Input), Error> {
    let (mut length, mut runs) = (input.text().len(), 0);
    let input = shrink(input, SHRINK_RUNS, |smaller| {
        let Some(time) = failure.time_to_repeat(program.limits.time, length, smaller.text().len())
        else {
            return Ok::<_, Error>(false);
        };
        let case = Case::trusting(smaller.clone())?;
        let run = program.attempt(&case, time)?;
        detective.observe(&case, &run)?;
        runs += 1;
        progress("shrinking", runs, SHRINK_RUNS as u64);
        let fails_alike = run.verdict == failure.verdict;
        if fails_alike {
            (failure, length) = (run, smaller.text().len());
        }
        Ok(fails_alike)
    })?;
    Ok((failure, input))
}
