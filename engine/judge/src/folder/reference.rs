//! Choosing the solution that answers new inputs, and checking its answers.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::helpers::Role;
use super::slowness::PATIENCE;
use base::content::Content;
use base::error::Error;
use harness::cases::recipe::Recipe;
use harness::model::case::Case;
use harness::model::compare::Difference;
use harness::model::definition::Definition;
use harness::model::instance::{Instance, Origin};
use run::{Call, Program};
use run::{Run, Verdict};

use super::files::{Files, LARGE_OUTPUT, lock};

/// A reference is first tried on this many stored answers.
const TRIAL_CASES: usize = 4;

impl Files {
    pub fn solve(
        &self,
        role: Role,
        path: &Path,
        input: &Instance,
        time: Option<Duration>,
    ) -> Result<Run, Error> {
        self.solve_case(role, path, &Case { input: input.clone(), answer: None }, time)
    }

    /// In a dialogue, a solution's answer is what the interactor makes of it.
    pub fn solve_case(
        &self,
        role: Role,
        path: &Path,
        case: &Case,
        time: Option<Duration>,
    ) -> Result<Run, Error> {
        if let Some(interactor) = &self.contents.interactor {
            let judged = self.converse(
                interactor,
                &self.helpers.require(&self.contents, role, path)?,
                case,
                time,
            )?;
            return Ok(Run { stdout: judged.for_checker, ..judged.run });
        }
        let input = &case.input;
        self.run(
            role,
            path,
            Call {
                stdin: Some(&input.content),
                time,
                output_bytes: Some(LARGE_OUTPUT),
                ..Call::default()
            },
        )
    }

    /// The samples first, as they are the likeliest to be right.
    pub fn trial_cases(&self) -> Vec<Recipe> {
        let answered = self
            .contents
            .cases
            .iter()
            .filter(|case| case.answer.is_some() && !Program::is_source(&case.input));
        let mut cases: Vec<_> = answered.cloned().map(Recipe::Filed).collect();
        cases.sort_by_key(|case| !case.is_sample());
        cases.truncate(TRIAL_CASES);
        cases
    }

    /// The first right solution that builds and, in a package, passes the samples.
    pub fn reference(&self) -> Result<Option<PathBuf>, Error> {
        let mut known = lock(&self.reference);
        if let Some(known) = &*known {
            return Ok(known.clone());
        }
        let mut chosen = None;
        for (place, path) in self.contents.right.iter().enumerate() {
            let is_last_hope = place + 1 == self.contents.right.len() && !self.contents.is_package;
            if let (Err(unbuilt), false) = (self.program(Role::Reference, path)?, is_last_hope) {
                self.note_skipped(path, unbuilt.headline());
                continue;
            }
            let agrees = |recipe: &Recipe| {
                let input = recipe.input(self)?;
                self.witness(Role::Reference, path, &input, recipe.stored_answer()?.as_ref())
            };
            self.helpers.require(&self.contents, Role::Reference, path)?;
            match self.trial_cases().iter().try_for_each(agrees) {
                Err(Error::Helper { role: "reference", case, .. }) if self.contents.is_package => {
                    self.note_skipped(path, &format!("it fails on {case}"));
                }
                outcome => {
                    chosen = Some(outcome.map(|()| path.clone())?);
                    break;
                }
            }
        }
        Ok(known.insert(chosen).clone())
    }

    /// Has a right solution confirm an answer. One that is too slow for the input has no say.
    pub fn witness(
        &self,
        role: Role,
        path: &Path,
        input: &Instance,
        answer: Option<&Content>,
    ) -> Result<(), Error> {
        let Some(answer) = answer else { return Ok(()) };
        let case = Case { input: input.clone(), answer: Some(answer.clone()) };
        let run =
            self.solve_case(role, path, &case, Some(PATIENCE).filter(|_| role == Role::Solution))?;
        let difference = match run.verdict {
            Verdict::Accepted => {
                self.compare(input, answer, &run.stdout)?.filter(Difference::is_wrong)
            }
            _ if run.is_exhausted() => None,
            _ => return Err(role.crashed(path, input, &run)),
        };
        let source =
            if matches!(input.origin, Origin::Stored(_)) { "the answer" } else { "the reference" };
        difference.map_or(Ok(()), |it| {
            Err(role.failed(path, input, format!("it disagrees with {source}: {}", it.detail), ""))
        })
    }
}
