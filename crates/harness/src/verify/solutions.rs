//! Checking a folder itself: its inputs are valid, its right solutions agree, and its wrong ones
//! are caught.

use std::ops::ControlFlow::Continue;
use std::path::PathBuf;

use crate::author::limits::Limits;
use crate::cases::schedule;
use crate::error::Error;
use crate::folder::Folder;
use crate::judge::{Judge, Options, Progress, Report};
use crate::parallel;
use crate::search::first::first_failure;

/// What was checked in a folder.
#[derive(Debug)]
#[non_exhaustive]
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
#[derive(Debug)]
#[non_exhaustive]
pub struct Tried {
    /// Its source.
    pub path: PathBuf,
    /// Its path within the folder.
    pub name: String,
    /// Whether the folder says that it is right.
    pub is_meant_to_pass: bool,
    /// The judgement, or why it cannot be built here.
    pub outcome: Result<Report, String>,
}

impl Tried {
    /// Whether it was judged, and not as the folder says.
    pub fn is_surprise(&self) -> bool {
        self.outcome
            .as_ref()
            .is_ok_and(|report| report.rejection.is_none() != self.is_meant_to_pass)
    }
}

/// Checks every input, and then judges each solution. Call this inside
/// [`supervised`](crate::judge::supervised).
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
                    .search()?)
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
