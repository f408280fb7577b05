//! Checking a folder itself: its inputs are valid, its right solutions agree, and its wrong ones
//! are caught.

use std::ops::ControlFlow::Continue;
use std::path::PathBuf;

use crate::folder::{Folder, Unbuilt};
use crate::{Effort, Judge, Options, Progress, Rejection, Scope, Searched};
use base::error::Error;
use base::limits::Limits;
use base::parallel;
use harness::cases::schedule;
use harness::search::first::first_failure;
use run::Verdict::{self, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};

/// What was checked in a folder.
pub struct FolderReport {
    /// How many stored cases it has.
    pub stored: u64,
    /// How many cases were generated.
    pub generated: u64,
    /// The limits for a compiled language.
    pub limits: Limits,
    /// Its solutions, the right ones first.
    pub solutions: Vec<Tried>,
    /// Whether a shape or a validator has checked the inputs.
    pub are_inputs_checked: bool,
}

/// One of a folder's solutions, and how it fared.
pub struct Tried {
    /// Its source.
    pub path: PathBuf,
    /// Its path within the folder.
    pub name: String,
    /// What the folder says of it.
    pub demand: Demand,
    /// The judgement, or why it cannot be built here.
    pub outcome: Result<Searched, Unbuilt>,
}

/// The verdicts that a solution must get, and those that it may get on the way.
#[derive(Clone, Copy)]
pub struct Demand {
    pub name: &'static str,
    required: &'static [Verdict],
    excused: &'static [Verdict],
}

impl Demand {
    const RIGHT: Self = Self { name: "right", required: &[Verdict::Accepted], excused: &[] };

    /// For a solution that is not right, by the name of its folder in a package.
    fn of(name: &str, is_legacy: bool) -> Self {
        let (name, required, excused): (_, &[_], &[_]) = match name.split(['/', '\\']).nth(1) {
            Some("wrong_answer") => ("a wrong answer", &[WrongAnswer, OutputLimit], &[]),
            Some("time_limit_exceeded") => ("too slow", &[TimeLimit], &[WrongAnswer]),
            Some("run_time_error") => {
                ("a crash", &[RuntimeError, MemoryLimit, OutputLimit], &[WrongAnswer, TimeLimit])
            }
            Some("brute_force") => {
                ("too slow or a crash", &[TimeLimit, RuntimeError, MemoryLimit], &[])
            }
            _ => ("wrong", &[WrongAnswer, TimeLimit, RuntimeError, MemoryLimit, OutputLimit], &[]),
        };
        Self { name, required, excused: if is_legacy { excused } else { &[] } }
    }

    pub fn is_right(self) -> bool {
        self.required == Self::RIGHT.required
    }
}

impl Tried {
    /// Whether it does not compile, or was judged otherwise than the folder says.
    pub fn is_surprise(&self) -> bool {
        match &self.outcome {
            Ok(_) => !self
                .demand
                .required
                .contains(&self.rejection().map_or(Verdict::Accepted, |it| it.verdict)),
            Err(unbuilt) => unbuilt.is_broken,
        }
    }

    pub fn rejection(&self) -> Option<&Rejection> {
        Some(&self.outcome.as_ref().ok()?.failed.as_ref()?.rejection)
    }
}

/// Checks every input, and then judges each solution. Call this inside
/// [`supervised`](run::supervised).
pub fn folder(
    folder: &Folder,
    seed: u64,
    cases: u64,
    progress: Progress,
) -> Result<FolderReport, Error> {
    let options = Options::new(seed, Effort::Seeds(cases));
    let (problem, contents) = (folder.definition(), folder.contents());
    if let Some(unread) = &contents.unread {
        return Err(Error::NoVerdict(unread.clone()));
    }
    folder.prepare(cases > 0)?;
    folder.try_validators()?;
    let paths = [&contents.right[..], &contents.wrong].concat();
    let programs = parallel::map(&paths, |path| folder.solution(path))?;

    let (recipes, generated) = schedule::small_to_large(problem, seed, cases)?;
    let (stored, mut done) = (contents.cases.len() as u64, 0);
    first_failure(
        folder.stored().into_iter().chain(recipes),
        |recipe| {
            // Generated inputs are checked as they are made.
            let Some(input) = recipe.try_input(problem)? else { return Ok(Continue(())) };
            if input.origin.seed().is_none() {
                folder.vet(&input)?;
                recipe.case(problem)?;
            }
            Ok(Continue(()))
        },
        |()| {
            done += 1;
            progress("checking the inputs", done, stored.saturating_add(generated));
            Ok(Continue::<()>(()))
        },
    )?;

    folder.settle_time()?;
    let (limits, mut solutions) = (folder.limits(), Vec::<Tried>::new());
    let is_witness = |tried: &Tried| tried.demand.is_right() && tried.outcome.is_ok();
    for (place, (path, program)) in paths.into_iter().zip(programs).enumerate() {
        let (name, program) = program?;
        let demand = if place < contents.right.len() {
            Demand::RIGHT
        } else {
            Demand::of(&name, contents.is_legacy)
        };
        let outcome = match program.map(|program| program.held_to(limits)) {
            Ok(program) => {
                let mut judge = Judge::of_folder(folder, &program, options, progress);
                judge.excused = demand.excused;
                let searched = judge.search(Scope::All(None))?;
                match &searched.failed {
                    Some(failed) => match judge.excuse(&failed.attempt.run) {
                        Some(why) => Err(Unbuilt { why: why.to_string(), is_broken: false }),
                        None => Ok(searched),
                    },
                    None if demand.is_right() && !solutions.iter().any(is_witness) => {
                        Ok(judge.earn_acceptance(&searched).map(|()| searched)?)
                    }
                    None => Ok(searched),
                }
            }
            Err(unbuilt) => Err(unbuilt),
        };
        solutions.push(Tried { path, name, demand, outcome });
    }
    if !solutions.iter().any(|tried| is_witness(tried) || tried.is_surprise()) {
        let why = "the answers cannot be checked, since the folder has no right solution that runs here; add one named `reference`";
        return Err(Error::NoVerdict(why.into()));
    }
    let are_inputs_checked = !contents.validators.is_empty() || contents.shape.is_some();
    Ok(FolderReport { stored, generated, limits, solutions, are_inputs_checked })
}
