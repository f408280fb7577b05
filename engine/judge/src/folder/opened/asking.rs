//! Asking a folder for an input, an answer, or its word on either.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Folder;
use crate::folder::files::lock;
use crate::folder::helpers::{Role, Unbuilt};
use base::content::{Content, temporary_file};
use base::error::{Error, cannot, cannot_read, unusable};
use harness::cases::recipe::Recipe;
use harness::cases::schedule;
use harness::model::compare::Difference;
use harness::model::definition::Definition;
use harness::model::instance::{Instance, Origin};
use run::Verdict;

impl Folder {
    /// The input that a seed stands for, from the generator or shape of this name or the one that
    /// the seed picks.
    pub fn generate(&self, seed: u64, family: Option<&str>) -> Result<String, Error> {
        let names: Vec<_> = self.0.families().into_iter().map(|family| family.name).collect();
        let recipe = match family {
            Some(name) => Some(Recipe::Drawn(self.choose("family", name, &names)?, seed)),
            None => schedule::of_seed(&self.0, seed),
        };
        let recipe =
            recipe.ok_or_else(|| unusable(&self.0.path, "it has no shape and no generator"))?;
        Ok(recipe.input(&self.0)?.content.whole_text().into_owned())
    }

    fn choose(&self, kind: &str, name: &str, names: &[impl AsRef<str>]) -> Result<usize, Error> {
        let names: Vec<_> = names.iter().map(AsRef::as_ref).collect();
        let is_meant = |it: &&str| {
            *it == name
                || [Path::new(it).file_name(), Path::new(it).file_stem()]
                    .contains(&Some(name.as_ref()))
        };
        let choice = format!("there is no {kind} `{name}`; choose from {}", names.join(", "));
        names.iter().position(is_meant).ok_or_else(|| unusable(&self.0.path, choice))
    }

    /// The answer to a valid input, from the right solution of this name or else the reference.
    pub fn solve(&self, name: &str, text: &str, solution: Option<&str>) -> Result<String, Error> {
        if self.contents().interactor.is_some() {
            return Err(unusable(
                &self.0.path,
                "an interactive problem has no one answer; judge a solution with --input to see its dialogue",
            ));
        }
        let input = self.given(name, text)?;
        let names: Vec<_> = self.contents().right.iter().map(|path| self.0.name_of(path)).collect();
        let path = match solution {
            Some(name) => {
                Some(self.contents().right[self.choose("variant", name, &names)?].clone())
            }
            None => self.0.reference()?,
        };
        let path = path.ok_or_else(|| {
            unusable(&self.0.path, "it has no right solution; add one named `reference`")
        })?;
        let run = self.0.solve(Role::Reference, &path, &input, None)?;
        match run.verdict {
            Verdict::Accepted => Ok(run.stdout.whole_text().into_owned()),
            _ => Err(Role::Reference.crashed(&path, &input, &run)),
        }
    }

    fn given(&self, name: &str, text: &str) -> Result<Instance, Error> {
        let file = saved(text.as_bytes()).map_err(cannot("keep the input"))?;
        let input = self.0.open(&file, Origin::Given(name.into()))?;
        self.0
            .refusal(&input)?
            .map_or(Ok(input), |refusal| Err(unusable(Path::new(name), refusal.why)))
    }

    /// Why the shape or a validator refuses these very bytes, if one does.
    pub fn validate(&self, bytes: &[u8]) -> Result<Option<String>, Error> {
        if self.shape().is_none() && !self.0.has_validators()? {
            return Err(unusable(
                &self.0.path,
                "it has no shape, and no validator that works here",
            ));
        }
        let content = saved(bytes).and_then(Content::of_file).map_err(cannot("keep the input"))?;
        let refusal = self.0.refusal(&Instance::new(content, Origin::Given("the input".into())))?;
        Ok(refusal.map(|refusal| refusal.why))
    }

    /// What is wrong with the `actual` answer to an input, if anything, given a right one.
    pub fn objection(
        &self,
        input: &str,
        expected: &str,
        actual: &str,
    ) -> Result<Option<String>, Error> {
        let difference =
            self.0.compare(&self.given("the input", input)?, &expected.into(), &actual.into())?;
        Ok(difference.filter(Difference::is_wrong).map(|difference| difference.detail))
    }

    /// Writes the stored cases and up to `count` generated ones, each with its answer. `place`
    /// is told a case's name and whether it is a sample, and says where the two files go.
    pub fn write_cases(
        &self,
        count: u64,
        mut place: impl FnMut(&str, bool) -> io::Result<[PathBuf; 2]>,
    ) -> Result<(), Error> {
        let mut seen = std::collections::HashSet::new();
        for recipe in
            self.stored().into_iter().chain(schedule::small_to_large(&self.0, 0, count)?.0)
        {
            let Some(case) = recipe.try_case(&self.0)? else { continue };
            if let Some(answer) = case
                .answer
                .filter(|_| seen.insert((case.input.content.digest(), case.input.content.len())))
            {
                let name =
                    if let Origin::Stored(name) = &case.input.origin { name } else { "generated" };
                let write = |[input, output]: [PathBuf; 2]| {
                    case.input.content.save(&input).and_then(|()| answer.save(&output))
                };
                place(name, recipe.is_sample()).and_then(write).map_err(cannot("write a case"))?;
            }
        }
        Ok(())
    }

    /// Makes sure that every validator works, and that a package's probes come out as it says.
    pub(crate) fn try_validators(&self) -> Result<(), Error> {
        let (files, contents) = (&self.0, self.contents());
        for path in &contents.validators {
            if let Err(Unbuilt { why, is_broken: true }) = files.program(Role::Validator, path)? {
                return Err(Role::Validator.failed(
                    path,
                    &Instance::new("", Origin::Given("every input".into())),
                    why,
                    "",
                ));
            }
            files.helpers.require(contents, Role::Validator, path)?;
        }
        *lock(&files.are_validators_usable) = Some(!contents.validators.is_empty());
        for probe in &contents.probes {
            let (recipe, name) =
                (Recipe::Filed(probe.clone()), probe.origin.name().unwrap_or_default());
            let read = |path: &Path| {
                fs::read(path)
                    .and_then(|bytes| saved(&bytes))
                    .and_then(Content::of_file)
                    .map_err(cannot_read(path))
            };
            let input = Instance::new(read(&probe.input)?, probe.origin.clone());
            let (role, is_taken) = match name.starts_with("data/invalid_input") {
                true => (Role::Validator, files.refusal(&input)?.is_none()),
                false => {
                    files.vet(&input)?;
                    let (answer, output) = (
                        recipe.stored_answer()?.unwrap_or("".into()),
                        read(&probe.input.with_extension("out"))?,
                    );
                    let difference = files.compare(&input, &answer, &output)?;
                    (
                        Role::Checker,
                        difference.is_none_or(|it| {
                            it.is_layout && !files.spacing(&input).counts_in(&answer)
                        }),
                    )
                }
            };
            if is_taken != name.starts_with("data/valid") {
                return Err(role.failed(
                    &probe.input,
                    &input,
                    if is_taken {
                        "it takes what it must refuse"
                    } else {
                        "it refuses what it must take"
                    },
                    "",
                ));
            }
        }
        Ok(())
    }
}

fn saved(bytes: &[u8]) -> io::Result<tempfile::TempPath> {
    let mut file = temporary_file()?;
    file.write_all(bytes)?;
    Ok(file.into_temp_path())
}
