//! Checking a folder itself: its inputs are valid, its right solutions agree, and its wrong ones
//! are caught.

use std::ops::ControlFlow::Continue;
use std::path::PathBuf;

use crate::folder::Folder;
use crate::{Judge, Options, Progress, Rejection, Scope, Searched};
use base::error::Error;
use base::limits::Limits;
use base::parallel;
use harness::cases::schedule;
use harness::search::first::first_failure;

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
    /// What it holds that is no program, and the like.
    pub notes: Vec<String>,
}

/// One of a folder's solutions, and how it fared.
pub struct Tried {
    /// Its source.
    pub path: PathBuf,
    /// Its path within the folder.
    pub name: String,
    /// Whether the folder says that it is right.
    pub is_meant_to_pass: bool,
    /// The judgement, or why it cannot be built here.
    pub outcome: Result<Searched, String>,
}

impl Tried {
    /// Whether it was judged, and not as the folder says.
    pub fn is_surprise(&self) -> bool {
        self.outcome.is_ok() && self.rejection().is_none() != self.is_meant_to_pass
    }

    pub fn rejection(&self) -> Option<&Rejection> {
        Some(&self.outcome.as_ref().ok()?.failed.as_ref()?.rejection)
    }
}

/// Checks every input, and then judges each solution. Call this inside
/// [`supervised`](run::supervised).
pub fn folder(
    folder: &Folder,
    options: Options,
    progress: Progress,
) -> Result<FolderReport, Error> {
    let (problem, contents) = (folder.definition(), folder.contents());
    folder.prepare(options.cases > 0)?;
    let paths = [&contents.right[..], &contents.wrong].concat();
    let programs = parallel::map(&paths, |path| folder.solution(path))?;

    let (recipes, generated) = schedule::small_to_large(problem, options.seed, options.cases)?;
    let (stored, mut done) = (contents.cases.len() as u64, 0);
    first_failure(
        folder.stored().into_iter().chain(recipes),
        |recipe| {
            // Generated inputs are checked as they are made.
            let input = recipe.input(problem)?;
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

    let (limits, mut solutions) = (folder.limits(None)?, Vec::new());
    for (place, (path, program)) in paths.into_iter().zip(programs).enumerate() {
        let (name, program) = program?;
        let outcome = match program {
            Ok(program) => {
                Ok(Judge::of_folder(folder, &program.held_to(limits), options, progress)
                    .search(Scope::All(None))?)
            }
            Err(why) => Err(why),
        };
        solutions.push(Tried {
            path,
            name,
            is_meant_to_pass: place < contents.right.len(),
            outcome,
        });
    }
    let mut notes = [contents.notes.clone(), folder.notes()].concat();
    if contents.validators.is_empty() && contents.shape.is_none() {
        notes.push("the inputs are not checked, since there is no validator and no shape".into());
    }
    if !solutions.iter().any(|tried| tried.is_meant_to_pass && tried.outcome.is_ok()) {
        notes.push("the answers are not checked, since no right solution could be run".into());
    }
    Ok(FolderReport { stored, generated, limits, solutions, notes })
}
