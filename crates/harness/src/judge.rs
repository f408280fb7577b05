//! Judging someone's program: finding an input that breaks it, shrinking it, naming the mistake.
//!
//! This is no sandbox. The program runs with the user's own rights.

mod attempt;
mod diagnose;
mod inspect;
mod report;
mod session;
mod tally;

pub use self::inspect::Inspection;
pub use self::report::{
    Coverage, Diagnosis, Named, Naming, Options, Progress, Rejection, Report, Transcript,
};
pub use self::session::Judge;
use crate::cases::stored::File;
use crate::entry::Entry;
pub use crate::error::Error;
use crate::folder::Folder;
pub use crate::program::cache::cache_folder;
pub use crate::program::finding::Finding;
pub use crate::program::launch::{BuildOptions, Program};
pub use crate::program::run::{Verdict, supervised};

/// Runs the program on the stored cases and then on generated ones, up to its first failure, which
/// it shrinks and names. `files` is the problem's folder under `testdata/`. Call this inside
/// [`supervised`].
///
/// ```
/// # include!("../tests/triangle/mod.rs");
/// # #[cfg(not(target_os = "linux"))] fn main() {}
/// # #[cfg(target_os = "linux")] fn main() -> Result<(), harness::judge::Error> {
/// use harness::judge::{self, Options, Program};
///
/// let echo = Program::command(vec!["cat".into()], PROBLEM.limits)?;
/// let work = || judge::run(&PROBLEM, &[], &echo, Options::new(1, 100), &|_, _, _| ());
/// let rejection = judge::supervised(work)??.rejection.unwrap();
/// assert_eq!((&*rejection.input, &*rejection.detail), ("2\n", "expected 3, got 2"));
/// # Ok(()) }
/// ```
pub fn run(
    problem: &'static Entry,
    files: &[File],
    program: &Program,
    options: Options,
    progress: Progress,
) -> Result<Report, Error> {
    Judge::of_crate(problem, files, program, options, progress)?.complete()
}

/// Runs the generator on one seed after another, and the program against the reference on what it
/// prints. Call this inside [`supervised`].
pub fn stress(
    program: &Program,
    reference: &Program,
    generator: &Program,
    options: Options,
    progress: Progress,
) -> Result<Report, Error> {
    let folder = Folder::of_programs(reference, generator)?;
    Judge::of_folder(&folder, program, options, progress).complete()
}
