//! The time limit of a package that states none.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::files::Files;
use super::helpers::{HELPER_LIMITS, Role};
use base::error::Error;
use base::parallel;
use harness::cases::recipe::Recipe;
use harness::model::case::Case;
use run::Verdict;
use run::cache;

/// A right solution that takes longer than this on one case is not waited for.
const LONGEST: Duration = Duration::from_secs(60);

/// The slowest right solution's time by the package's rule, as problemtools works it out. Each
/// language's allowance is taken out first, since it is given back to the program that is judged.
pub fn derived(
    files: &Files,
    (multiplier, resolution): (f64, f64),
    key: u64,
) -> Result<Duration, Error> {
    let measure = |_: &Path| {
        let slowest = parallel::map(&files.contents.right, |path| slowest(files, path))?;
        slowest.into_iter().try_fold(0.0_f64, |most, it| Ok(most.max(it?))).map(|it| it.to_string())
    };
    // A compiler that is installed later changes who is timed.
    let builds = parallel::map(&files.contents.right, |path| {
        matches!(files.program(Role::Solution, path), Ok(Ok(_)))
    })?;
    let slowest: f64 =
        cache::get(("time limit", key, builds), &measure)?.memo.parse().unwrap_or(0.0);
    if slowest == 0.0 {
        files.is_time_a_guess.store(true, Relaxed);
        return Ok(HELPER_LIMITS.time);
    }
    let seconds = ((slowest * multiplier / resolution).ceil().max(1.0) * resolution).min(86_400.0);
    files.note(format!(
        "the package has no time limit, so it is {seconds} s: {multiplier} times the {slowest:.2} s \
         of its slowest accepted solution, rounded up"
    ));
    Ok(Duration::from_secs_f64(seconds))
}

/// One that does not work here does not count.
fn slowest(files: &Files, path: &Path) -> Result<f64, Error> {
    let Ok(program) = files.program(Role::Solution, path)? else { return Ok(0.0) };
    let mut most = Duration::from_micros(1);
    for case in files.contents.cases.iter().cloned().map(Recipe::Filed) {
        let case = Case { input: case.input(files)?, answer: case.stored_answer()? };
        let run = files.solve_case(Role::Solution, path, &case, Some(LONGEST))?;
        if run.verdict != Verdict::Accepted {
            return Ok(0.0);
        }
        most = most.max(run.used.time);
    }
    Ok(most.as_secs_f64() / f64::from(program.allowance().time))
}
