//! The steps of a problem, done by a folder's programs.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::files::{Files, LARGE_OUTPUT, lock};
use super::helpers::Role;
use super::slowness::Size;
use super::validators::Refusal;
use crate::tally::NO_REFERENCE;
use base::content::Content;
use base::dice::Dice;
use base::error::{Error, cannot_read, unusable};
use base::failure::{Failure, InputError};
use base::parallel;
use harness::model::compare::{Difference, Spacing};
use harness::model::definition::{Budget, Definition, Drafts, Kind, Supply};
use harness::model::instance::{Instance, Origin};
use run::Call;
use run::Verdict;
use shape::Shape;
use shape::edit;

/// How often a shape is drawn for one input that a validator lets through.
const DRAWS: u32 = 200;
/// So many more right solutions must agree before a program is rejected.
const WITNESSES: usize = 2;

impl Files {
    fn draw_shape(&self, shape: &Shape, path: &Path, seed: u64) -> Result<Instance, Error> {
        let (mut dice, origin) = (Dice::new(seed), Origin::Drawn(self.name_of(path).into(), seed));
        let (mut last, mut bytes) = (None, 0);
        for round in 0..DRAWS {
            // Some sizes may have no valid input, and large ones are dear to try.
            if round % 8 == 7 || bytes > 4 << 20 {
                (dice, bytes) =
                    (Dice::new(dice.range(0..=u64::MAX >> 8) * 64 + u64::from(round + 8) % 40), 0);
            }
            let text = shape
                .draw_with(&mut dice)
                .map_err(|error| Failure::Undrawn(seed, error.to_string()))?;
            bytes += text.len();
            let input = Instance::new(text, origin.clone());
            // The verdict on a failing input is asked for again, fresh.
            match if self.has_validators()? { self.ask_validators(&input, true)? } else { None } {
                None => return Ok(input),
                Some(refusal) => last = Some((input, refusal)),
            }
        }
        let (_, Refusal { by, why, .. }) =
            last.ok_or_else(|| unusable(path, "it gives no input"))?;
        let why = format!(
            "{} refused {DRAWS} inputs in a row, the last because: {why}",
            self.name_of(by)
        );
        Err(Failure::Undrawn(seed, why).into())
    }

    /// What a generator prints, if that is valid.
    fn generate(&self, path: &Path, call: Call, origin: Origin) -> Result<Instance, Error> {
        let mut run = self.run(Role::Generator, path, call)?;
        if run.verdict == Verdict::OutputLimit {
            run.detail += ", which is the limit on a generator's output";
        }
        if run.verdict != Verdict::Accepted {
            return Err(Role::Generator.crashed_on(path, origin, &run));
        }
        let input = Instance::new(run.stdout, origin);
        let Some(Refusal { by, why, .. }) = self.refusal(&input)? else { return Ok(input) };
        Err(Role::Generator.failed(
            path,
            &input,
            format!("{} refuses its input: {why}", self.name_of(by)),
            "",
        ))
    }
}

impl Definition for Files {
    fn families(&self) -> Vec<Supply> {
        let supply = |path: &PathBuf, kind| Supply { name: self.name_of(path).into(), kind };
        let generators = self.contents.generators.iter().map(|path| supply(path, Kind::Generator));
        let empty = self
            .contents
            .is_output_only
            .then(|| Supply { name: "no input".into(), kind: Kind::Listed });
        generators
            .chain(self.contents.shape.iter().map(|path| supply(path, Kind::Sized)))
            .chain(empty)
            .collect()
    }

    fn list(&self, family: usize) -> Result<Vec<String>, Error> {
        Ok(if self.families()[family].kind == Kind::Listed {
            vec![String::new()]
        } else {
            Vec::new()
        })
    }

    fn draw(&self, family: usize, seed: u64) -> Result<Instance, Error> {
        match (self.contents.generators.get(family), &self.shape, &self.contents.shape) {
            (Some(path), ..) => {
                let arguments =
                    self.contents.generator_arguments.clone().unwrap_or(vec!["{seed}".to_owned()]);
                let arguments = arguments
                    .iter()
                    .map(|word| word.replace("{seed}", &seed.to_string()).into())
                    .collect();
                self.generate(path, Call { arguments, ..Call::default() }, Origin::Generated(seed))
            }
            (None, Some(shape), Some(path)) => self.draw_shape(shape, path, seed),
            _ => Ok(Instance::new("", Origin::Listed("no input".into()))),
        }
    }

    fn admit(&self, draft: &str, origin: Origin) -> Result<Result<Instance, InputError>, Error> {
        let input = Instance::new(draft, origin);
        Ok(self
            .refusal(&input)?
            .map_or(Ok(input), |refusal| Err(InputError::at(draft, 0, refusal.why))))
    }

    fn open(&self, path: &Path, origin: Origin) -> Result<Instance, Error> {
        if matches!(origin, Origin::Stored(_))
            && !self.contents.is_package
            && self.name_of(path).to_lowercase().starts_with("singlegen")
        {
            return self.generate(
                path,
                Call { output_bytes: Some(LARGE_OUTPUT), ..Call::default() },
                origin,
            );
        }
        let saved = Instance::new(
            File::open(path).and_then(Content::cleaned).map_err(cannot_read(path))?,
            origin,
        );
        let Content::Text(text) = &saved.content else { return Ok(saved) };
        // Tabs and blank lines may be the input's own, so they go only where they make it invalid.
        let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        let tidy = match &self.shape {
            Some(shape) => shape.read(text).map_or(text.to_string(), Into::into),
            None if self.contents.is_package || self.contents.validators.is_empty() => {
                return Ok(saved);
            }
            None => lines.filter(|line| !line.is_empty()).map(|line| line + "\n").collect(),
        };
        let is_same = tidy == **text;
        let tidy = Instance::new(tidy, saved.origin.clone());
        Ok(if !is_same && self.refusal(&saved)?.is_some() && self.refusal(&tidy)?.is_none() {
            tidy
        } else {
            saved
        })
    }

    fn answer(&self, input: &Instance) -> Result<Option<Content>, Error> {
        if self.contents.interactor.is_some()
            && let answer = self.standing_answer()?
            && (answer.is_some() || self.contents.has_icpc_checkers)
        {
            let lacks = || {
                unusable(
                    &self.path,
                    format!(
                        "the interactor reads an answer file, and {} has none beside it",
                        input.origin
                    ),
                )
            };
            return answer.or(input.origin.name().map(|_| "".into())).ok_or_else(lacks).map(Some);
        }
        let Some(path) = self.reference()? else {
            return match input.origin {
                _ if self.has_checker_alone() => Ok(Some("".into())),
                Origin::Stored(_) | Origin::Given(_) => Ok(None),
                _ => Err(unusable(&self.path, format!("{} {NO_REFERENCE}", input.origin))),
            };
        };
        let is_optional = input.origin == Origin::Aimed
            || (self.shape.is_some()
                && !matches!(input.origin, Origin::Stored(_) | Origin::Generated(_)));
        let size = is_optional.then(|| Size::of(input));
        if size.is_some_and(|size| lock(&self.slowness).bars(size, self.is_warm.load(Relaxed))) {
            return Ok(None);
        }
        // Where many inputs are tried, no one of them is worth waiting for.
        let limit = (!self.is_warm.load(Relaxed)).then(|| self.time_limit(&path));
        let patience = size.and_then(|size| lock(&self.slowness).patience(size, limit));
        let run = self.solve(Role::Reference, &path, input, patience)?;
        let has_answered = run.verdict == Verdict::Accepted;
        match size {
            Some(size) if has_answered || run.is_exhausted() => {
                lock(&self.slowness).record(size, &run, limit.is_none())
            }
            None if has_answered => {}
            _ => return Err(Role::Reference.crashed(&path, input, &run)),
        }
        Ok(has_answered.then_some(run.stdout))
    }

    fn confirm(&self, input: &Instance, answer: Option<&Content>) -> Result<(), Error> {
        let is_stored = matches!(input.origin, Origin::Stored(_));
        if let Some(name) = input.origin.name() {
            name.clone_into(&mut lock(&self.culprit));
        }
        let vetted = parallel::map(&[true, false], |&is_first| match is_first {
            true => self.vet(input).map(|()| None),
            false => self.reference(),
        })?;
        let Some(reference) = vetted.into_iter().collect::<Result<Vec<_>, _>>()?.pop().flatten()
        else {
            let answer = answer.filter(|answer| !self.contents.is_package && !answer.is_blank());
            return answer.map_or(Ok(()), |answer| self.vet_checker(input, answer));
        };

        if let Some(answer) = answer.filter(|_| self.contents.interactor.is_none()) {
            self.try_helpers(&reference, input, answer)?;
        }
        let others = self.contents.right.iter().skip_while(|&path| *path != reference).skip(1);
        let others = others.take(WITNESSES).map(|path| (Role::Solution, path));
        let witnesses: Vec<_> =
            is_stored.then_some((Role::Reference, &reference)).into_iter().chain(others).collect();
        let ask = |&(role, path): &(Role, &PathBuf)| match (
            self.program(role, path)?,
            self.witness(role, path, input, answer),
        ) {
            (Err(unbuilt), _) => {
                self.note_skipped(path, unbuilt.headline());
                Ok(())
            }
            // A package's stored answers are its truth, and an old solution may no longer run.
            (_, Err(Error::Helper { role: "right solution", .. }))
                if is_stored && self.contents.is_package =>
            {
                Ok(())
            }
            (_, outcome) => outcome,
        };
        parallel::map(&witnesses, ask)?.into_iter().collect()
    }

    fn compare(
        &self,
        input: &Instance,
        expected: &Content,
        actual: &Content,
    ) -> Result<Option<Difference>, Error> {
        if !self.contents.checkers.is_empty() {
            let ask =
                |checker: &PathBuf| self.ask_checker(checker, input, expected, actual).transpose();
            return self.contents.checkers.iter().find_map(ask).transpose();
        }
        match self.group(input).comparison.of(expected, actual)? {
            Some(difference) if difference.is_wrong() && self.contents.lacks_checker.is_some() => {
                let (why, origin, detail) = (
                    self.contents.lacks_checker.as_deref().unwrap_or_default(),
                    &input.origin,
                    difference.detail,
                );
                Err(Error::NoVerdict(format!(
                    "{why}, but there is no checker to judge another answer to {origin} ({detail}); add --checker or --tolerance"
                )))
            }
            difference => Ok(difference),
        }
    }

    fn spacing(&self, input: &Instance) -> Spacing {
        self.group(input).spacing
    }

    fn simpler<'a>(&'a self, input: &'a Instance, stage: usize, skip: usize) -> Option<Drafts<'a>> {
        match self.can_edit() {
            Ok(true) => {}
            Ok(false) => return None,
            Err(error) => return Some(Box::new([Err(error)].into_iter())),
        }
        // Text that is cut short, or is not UTF-8, would not be written back as it was.
        let text = Some(input.content.text().into_owned())
            .filter(|it| it.len() as u64 == input.content.len())?;
        let drafts = match &self.shape {
            Some(shape) => shape.simpler(text, stage, skip),
            None => edit::blindly(text, stage, skip),
        };
        Some(Box::new(drafts?.map(Ok)))
    }

    fn budget(&self) -> Budget {
        let has_validator = !self.contents.validators.is_empty();
        // Where inputs cannot be edited, more seeds are the only way to a shorter one.
        let draws = if has_validator && !self.contents.generators.is_empty() { 24 } else { 48 };
        let drafts = if has_validator { 20_000 } else { 100_000 };
        Budget { runs: 2000, drafts, bytes: 512 << 20, draws, guard: Duration::from_secs(25) }
    }

    fn notes(&self) -> Vec<String> {
        let open = self.open_time_rule().map(|(_, least)| {
            format!("the package has no time limit, so it is {least} s until a program needs more")
        });
        lock(&self.notes).iter().cloned().chain(open).collect()
    }
}
