//! Asking a folder for an input, an answer, or its word on either.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use base::content::{Content, temporary_file};
use base::error::{Error, cannot, cannot_read, unusable};
use problem::compare::Difference;
use problem::inputs::{Inputs, Mode};
use problem::instance::{Instance, Origin};
use problem::recipe::{CaseFiles, Recipe};
use problem::schedule;
use run::Verdict;

use super::Folder;
use crate::formats::contents::Probe;
use crate::model::Referee;
use crate::parts::helpers::Role;

impl Folder {
    /// The input that a seed stands for, from the generator or shape of this name or the one that
    /// the seed picks.
    pub fn generate(&self, seed: u64, family: Option<&str>) -> Result<String, Error> {
        let inputs = &self.fresh_inputs;
        let names: Vec<_> =
            inputs.families().iter().map(|family| family.name.to_string()).collect();
        let recipe = match family {
            Some(name) => Some(Recipe::Drawn(self.choose("family", name, &names)?, seed)),
            None => schedule::of_seed(inputs, seed),
        };
        let recipe =
            recipe.ok_or_else(|| self.helpers.unusable("it has no shape and no generator"))?;
        Ok(recipe.input(inputs)?.content.whole_text().into_owned())
    }

    fn choose(&self, kind: &str, name: &str, names: &[String]) -> Result<usize, Error> {
        let is_meant = |own: &String| {
            let path = Path::new(own);
            own == name || [path.file_name(), path.file_stem()].contains(&Some(name.as_ref()))
        };
        let choice = format!("there is no {kind} `{name}`; choose from {}", names.join(", "));
        names.iter().position(is_meant).ok_or_else(|| self.helpers.unusable(choice))
    }

    /// The answer to a valid input, from the right solution of this name or else the reference.
    pub fn solve(&self, name: &str, text: &str, solution: Option<&str>) -> Result<String, Error> {
        if self.contents().interactor.is_some() {
            return Err(self.helpers.unusable(
                "an interactive problem has no one answer; judge a solution with --input to see its dialogue",
            ));
        }
        let input = self.given(name, text)?;
        let right = &self.contents().right;
        let names: Vec<_> = right.iter().map(|path| self.name_of(path)).collect();
        let path = match solution {
            Some(name) => Some(right[self.choose("variant", name, &names)?].clone()),
            None => self.solutions.reference()?,
        };
        let path = path.ok_or_else(|| {
            self.helpers.unusable("it has no right solution; add one named `reference`")
        })?;
        let run = self.solutions.answer(&path, &input, None, Mode::Fresh)?;
        match run.verdict {
            Verdict::Accepted => Ok(run.stdout.whole_text().into_owned()),
            _ => Err(Role::Reference.crashed(&path, &input, &run)),
        }
    }

    fn given(&self, name: &str, text: &str) -> Result<Instance, Error> {
        let file = saved(text.as_bytes()).map_err(cannot("keep the input"))?;
        let input = self.fresh_inputs.open(&file, Origin::given(name))?;
        match self.refusal(&input)? {
            Some(why) => Err(unusable(Path::new(name), why)),
            None => Ok(input),
        }
    }

    fn refusal(&self, input: &Instance) -> Result<Option<String>, Error> {
        Ok(self.fresh_inputs.validator.refusal(input, Mode::Fresh)?.map(|refusal| refusal.why))
    }

    pub(crate) fn vet(&self, input: &Instance) -> Result<(), Error> {
        self.fresh_inputs.validator.vet(input)
    }

    /// Why the shape or a validator refuses these very bytes, if one does.
    pub fn validate(&self, bytes: &[u8]) -> Result<Option<String>, Error> {
        if !self.fresh_inputs.validator.can_tell()? {
            return Err(self.helpers.unusable("it has no shape, and no validator that works here"));
        }
        let content = saved(bytes).and_then(Content::of_file).map_err(cannot("keep the input"))?;
        self.refusal(&Instance::new(content, Origin::given("the input")))
    }

    /// What is wrong with the `actual` answer to an input, if anything, given a right one.
    pub fn objection(
        &self,
        input: &str,
        expected: &str,
        actual: &str,
    ) -> Result<Option<String>, Error> {
        let input = self.given("the input", input)?;
        let difference = self.difference(&input, &expected.into(), &actual.into())?;
        Ok(difference.filter(Difference::is_wrong).map(|difference| difference.detail))
    }

    fn difference(
        &self,
        input: &Instance,
        expected: &Content,
        actual: &Content,
    ) -> Result<Option<Difference>, Error> {
        self.solutions.checker.compare(input, expected, actual, Mode::Fresh)
    }

    /// Writes the stored cases and up to `count` generated ones, each with its answer. `place`
    /// is told a case's name and whether it is a sample, and says where the two files go.
    pub fn write_cases(
        &self,
        count: u64,
        mut place: impl FnMut(&str, bool) -> io::Result<[PathBuf; 2]>,
    ) -> Result<(), Error> {
        let problem = self.problem();
        let (generated, _) = schedule::small_to_large(&self.fresh_inputs, 0, count)?;
        let mut seen = HashSet::new();
        for recipe in problem.stored.iter().cloned().chain(generated) {
            let Some(case) = problem.case(&recipe, Mode::Fresh)? else { continue };
            if !case.is_decidable() || !seen.insert(case.input.content.digest()) {
                continue;
            }
            let write = |[input, answer]: [PathBuf; 2]| {
                case.input.content.save(&input)?;
                case.answer_file().save(&answer)
            };
            let name = case.input.origin.name().unwrap_or("generated");
            place(name, recipe.is_sample()).and_then(write).map_err(cannot("write a case"))?;
        }
        Ok(())
    }

    /// Makes sure that every validator works, and that a package's probes come out as it says.
    pub(crate) fn try_validators(&self) -> Result<(), Error> {
        self.fresh_inputs.validator.insist()?;
        for (probe, files) in &self.contents().probes {
            let input = Instance::new(exactly(&files.input)?, files.origin.clone());
            let (role, is_taken) = match probe {
                Probe::InvalidInput => (Role::Validator, self.refusal(&input)?.is_none()),
                Probe::InvalidOutput | Probe::ValidOutput => {
                    (Role::Checker, self.takes_output(files, &input)?)
                }
            };
            let detail = match (is_taken, *probe == Probe::ValidOutput) {
                (true, false) => "it accepts what it must refuse",
                (false, true) => "it refuses what it must accept",
                _ => continue,
            };
            return Err(role.failed(&files.input, &input, detail, ""));
        }
        Ok(())
    }

    fn takes_output(&self, files: &CaseFiles, input: &Instance) -> Result<bool, Error> {
        self.vet(input)?;
        let answer = files.read_answer()?.unwrap_or("".into());
        let output = exactly(&files.input.with_extension("out"))?;
        let counts_layout = self.contents().group(input).spacing.counts_in(&answer);
        Ok(self
            .difference(input, &answer, &output)?
            .is_none_or(|it| it.is_layout && !counts_layout))
    }
}

/// A file's very bytes.
fn exactly(path: &Path) -> Result<Content, Error> {
    fs::read(path)
        .and_then(|bytes| saved(&bytes))
        .and_then(Content::of_file)
        .map_err(cannot_read(path))
}

fn saved(bytes: &[u8]) -> io::Result<tempfile::TempPath> {
    let mut file = temporary_file()?;
    file.write_all(bytes)?;
    Ok(file.into_temp_path())
}
