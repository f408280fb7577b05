//! A case that is not yet made, so that the making can be done on any core.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use crate::model::case::Case;
use crate::model::definition::Definition;
use crate::model::instance::{Instance, Origin};
use base::content::Content;
use base::error::{Error, cannot_read};
use base::failure::Failure;

#[derive(Clone)]
pub enum Recipe {
    Ready(Case),
    Filed(Arc<CaseFiles>),
    /// A family's name, and one of its drafts.
    Listed(Arc<str>, String),
    /// A family and a seed.
    Drawn(usize, u64),
    /// Makes a draft, which the problem may refuse.
    Aimed(Arc<dyn Fn() -> Option<String> + Send + Sync>),
}

/// An input on the disk, and its answer if that is there too.
#[derive(Clone, Debug)]
pub struct CaseFiles {
    pub origin: Origin,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Recipe {
    pub fn input(&self, problem: &dyn Definition) -> Result<Instance, Error> {
        match self {
            Self::Ready(case) => Ok(case.input.clone()),
            Self::Filed(files) => problem.open(&files.input, files.origin.clone()),
            Self::Drawn(family, seed) => problem.draw(*family, *seed),
            Self::Aimed(draft) => {
                let input =
                    draft().map(|draft| problem.admit(&draft, Origin::Aimed)).transpose()?;
                Ok(input.and_then(Result::ok).ok_or(Failure::Undrawn(0, String::new()))?)
            }
            Self::Listed(family, draft) => {
                let input = problem.admit(draft, Origin::Listed(family.clone()))?;
                let family = family.to_string();
                Ok(input.map_err(|error| Failure::BarrenFamily { family, error })?)
            }
        }
    }

    /// The same, or `None` if a shape gives no input for this seed.
    pub fn try_input(&self, problem: &dyn Definition) -> Result<Option<Instance>, Error> {
        match self.input(problem) {
            Err(Error::Problem(Failure::Undrawn(..))) => Ok(None),
            input => input.map(Some),
        }
    }

    /// The input with its stored answer, or else with the reference's.
    pub fn case(&self, problem: &dyn Definition) -> Result<Case, Error> {
        match (self.input(problem)?, self.stored_answer()?) {
            (input, None) => Case::answered(problem, input),
            (input, answer) => Ok(Case { input, answer }),
        }
    }

    pub fn try_case(&self, problem: &dyn Definition) -> Result<Option<Case>, Error> {
        match self.case(problem) {
            Err(Error::Problem(Failure::Undrawn(..))) => Ok(None),
            case => case.map(Some),
        }
    }

    pub fn stored_answer(&self) -> Result<Option<Content>, Error> {
        let read =
            |path: &PathBuf| File::open(path).and_then(Content::cleaned).map_err(cannot_read(path));
        match self {
            Self::Ready(case) => Ok(case.answer.clone()),
            Self::Filed(files) => files.answer.as_ref().map(read).transpose(),
            _ => Ok(None),
        }
    }

    /// Whether it is one of the statement's examples: a file or a folder called `sample…`.
    pub fn is_sample(&self) -> bool {
        let origin = match self {
            Self::Ready(case) => &case.input.origin,
            Self::Filed(files) => &files.origin,
            _ => return false,
        };
        let is_named = |part: &str| {
            part.trim_start_matches("testcase_").starts_with("sample") || part.ends_with("(sample)")
        };
        matches!(origin, Origin::Stored(name) if name.to_lowercase().split(['/', '\\']).any(is_named))
    }
}
