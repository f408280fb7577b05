//! The problem that a crate makes.

use base::content::Content;
use base::error::Error;
use harness::Entry;
use harness::cases::stored::{self, File};
use problem::case::{Case, Expected};
use problem::compare::Difference;
use problem::inputs::Mode;
use problem::instance::Instance;
use problem::recipe::Recipe;

use crate::model::{Answers, Notes, Problem, Referee, RefereeKind};

impl Problem<'static> {
    /// `files` is the problem's folder under `testdata/`.
    pub fn of_crate(entry: &'static Entry, files: &[File]) -> Result<Self, Error> {
        let mut cases: Vec<Case> = Vec::new();
        for (_, case) in stored::load(entry.definition, files)? {
            match cases.last_mut() {
                // Of two cases with one input, a sample is the one to keep.
                Some(last) if last.input.content.text() == case.input.content.text() => {
                    if case.input.origin.is_sample() {
                        *last = case;
                    }
                }
                _ => cases.push(case),
            }
        }
        let stored: Vec<_> = cases.into_iter().map(Recipe::Ready).collect();
        Ok(Self {
            samples: stored.iter().filter(|recipe| recipe.is_sample()).cloned().collect(),
            stored,
            has_secret_cases: false,
            fresh_inputs: entry.definition,
            warm_inputs: entry.definition,
            has_own_families: entry.shape.is_none(),
            answers: entry,
            referee: entry,
            has_own_rule: true,
            timing: &entry.limits,
            site: None,
            output_bytes: None,
            open_question: None,
            pitfalls: Some(entry.definition),
            notes: Notes::default(),
        })
    }
}

impl Answers for Entry {
    fn expected(&self, input: &Instance, _: Mode) -> Result<Expected, Error> {
        Ok(Expected::Known(self.definition.solve(input, 0)?.into()))
    }

    fn vouch(&self, case: &Case) -> Result<(), Error> {
        self.definition.cross_check(&case.input, None)?;
        Ok(())
    }

    fn has_reference(&self) -> bool {
        true
    }

    fn can_decide(&self) -> Result<bool, Error> {
        Ok(true)
    }

    fn can_mutate(&self) -> Result<bool, Error> {
        Ok(self.shape.is_some())
    }
}

impl Referee for Entry {
    fn kind(&self) -> RefereeKind {
        if self.has_check { RefereeKind::Checker } else { RefereeKind::Comparison }
    }

    fn compare(
        &self,
        input: &Instance,
        expected: &Content,
        actual: &Content,
        _: Mode,
    ) -> Result<Option<Difference>, Error> {
        self.definition.compare(input, expected, actual)
    }
}
