//! A generated case on its way to being run.

use std::sync::Arc;

use base::error::Error;
use base::failure::Failure;
use harness::cases::recipe::Recipe;
use harness::model::case::Case;
use harness::model::definition::Definition;
use harness::model::instance::{Instance, Origin};

/// The way in which a draft came about.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Seed,
    Listed,
    Tiny,
    Mutant,
    Constant,
    Larger,
}

#[derive(Clone)]
pub struct Draft {
    pub recipe: Recipe,
    pub way: Way,
    /// What the recipe has made. If it is aimed, the problem has not seen it yet.
    pub input: Option<Instance>,
    pub why_undrawn: Option<String>,
}

impl Draft {
    pub fn of(recipe: Recipe) -> Self {
        Self { recipe, way: Way::Seed, input: None, why_undrawn: None }
    }

    pub fn aimed(way: Way, text: impl Fn() -> Option<String> + Send + Sync + 'static) -> Self {
        Self { way, ..Self::of(Recipe::Aimed(Arc::new(text))) }
    }

    pub fn made(self, problem: &dyn Definition) -> Result<Self, Error> {
        let input = match &self.recipe {
            Recipe::Aimed(text) => Ok(text().map(|text| Instance::new(text, Origin::Aimed))),
            recipe => recipe.input(problem).map(Some),
        };
        match input {
            Err(Error::Problem(Failure::Undrawn(_, why))) => {
                Ok(Self { why_undrawn: Some(why), ..self })
            }
            input => Ok(Self { input: input?, ..self }),
        }
    }

    /// `None` if the problem refuses it. A validator is asked only now that the input is known to be new.
    pub fn case(&self, problem: &dyn Definition) -> Result<Option<Case>, Error> {
        let input = match &self.input {
            Some(input) if input.origin == Origin::Aimed => {
                problem.admit(&input.content.whole_text(), Origin::Aimed)?.ok()
            }
            input => input.clone(),
        };
        input.map(|input| Case::answered(problem, input)).transpose()
    }
}
