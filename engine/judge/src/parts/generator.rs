//! A folder's inputs: from its files, its generators and its shape.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::content::Content;
use base::dice::{Dice, LEVELS};
use base::error::{Error, unusable};
use base::failure::{Failure, InputError};
use problem::budget::ShrinkBudget;
use problem::inputs::{Drafts, Family, Inputs, Kind, Mode};
use problem::instance::{Instance, Origin};
use run::{Call, Verdict};
use shape::{Shape, edit};
use statement::one_value_to_a_line;

use super::helpers::{Helpers, Role};
use super::validator::{Refusal, Validator};
use crate::formats::contents::{LARGE_OUTPUT, Trust, read_input};

/// How often a shape is drawn for one input that a validator lets through.
const DRAWS: u64 = 200;

/// After so many refusals, or so many bytes of them, a small size is tried.
const DRAWS_OF_ONE_SIZE: u64 = 8;
const BYTES_OF_ONE_SIZE: usize = 4 << 20;

const NO_INPUT: &str = "no input";

#[derive(Clone)]
pub struct Generator {
    pub helpers: Arc<Helpers>,
    pub validator: Arc<Validator>,
    /// How its programs are run.
    pub mode: Mode,
}

impl Generator {
    fn draw_shape(&self, shape: &Shape, path: &Path, seed: u64) -> Result<Instance, Error> {
        let origin = Origin::Drawn(self.helpers.name_of(path).into(), seed);
        let mut dice = Dice::new(seed);
        let mut bytes = 0;
        let mut why = String::new();
        for round in 0..DRAWS {
            // Some sizes may have no valid input, and large ones are expensive to try.
            if (round + 1) % DRAWS_OF_ONE_SIZE == 0 || bytes > BYTES_OF_ONE_SIZE {
                dice = Dice::new(dice.range(0..=u64::MAX >> 8) * LEVELS + (round + 8) % 40);
                bytes = 0;
            }
            let text = shape
                .draw_with(&mut dice)
                .map_err(|error| Failure::Undrawn(seed, error.to_string()))?;
            bytes += text.len();
            let input = Instance::new(text, origin.clone());
            // The word on a failing input is asked for again, fresh.
            let Some(refusal) = self.validator.refusal_of_programs(&input, Mode::Warm)? else {
                return Ok(input);
            };
            let name = self.helpers.name_of(refusal.by);
            why = format!(
                "{name} refused {DRAWS} inputs in a row, the last because: {}",
                refusal.why
            );
        }
        Err(Failure::Undrawn(seed, why).into())
    }

    /// What a generator prints, if that is valid.
    fn generate(&self, path: &Path, call: Call, origin: Origin) -> Result<Instance, Error> {
        let call = Call { is_warm: self.mode == Mode::Warm, ..call };
        let mut run = self.helpers.run(Role::Generator, path, call)?;
        if run.verdict == Verdict::OutputLimit {
            run.detail += ", which is the limit on a generator's output";
        }
        if run.verdict != Verdict::Accepted {
            return Err(Role::Generator.crashed(path, &Instance::new("", origin), &run));
        }
        let mut input = Instance::new(run.stdout, origin);
        if self.helpers.contents.calls.is_some() && !input.content.is_blank() {
            let text = one_value_to_a_line(&input.content.whole_text());
            input.content =
                text.map_err(|why| Role::Generator.failed(path, &input, why, ""))?.into();
        }
        let Some(Refusal { by, why, .. }) = self.validator.refusal(&input, self.mode)? else {
            return Ok(input);
        };
        let detail = format!("{} refuses its input: {why}", self.helpers.name_of(by));
        Err(Role::Generator.failed(path, &input, detail, ""))
    }

    /// The text with single spaces and no blank lines, if there is a way to tell that it needs that.
    fn tidied(&self, text: &str) -> Option<String> {
        let contents = &self.helpers.contents;
        if let Some(shape) = self.shape() {
            return shape.read(text).ok().map(Into::into);
        }
        if contents.trust == Trust::Data || contents.validators.is_empty() {
            return None;
        }
        let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        Some(lines.filter(|line| !line.is_empty()).map(|line| line + "\n").collect())
    }
}

impl Inputs for Generator {
    fn shape(&self) -> Option<&Shape> {
        self.validator.shape.as_ref()
    }

    fn families(&self) -> Vec<Family> {
        let contents = &self.helpers.contents;
        let family =
            |path: &PathBuf, kind| Family { name: self.helpers.name_of(path).into(), kind };
        let mut families: Vec<_> =
            contents.generators.iter().map(|path| family(path, Kind::Generator)).collect();
        families.extend(contents.shape.iter().map(|path| family(path, Kind::Sized)));
        if contents.is_output_only {
            families.push(Family { name: NO_INPUT.into(), kind: Kind::Listed });
        }
        families
    }

    fn list(&self, family: usize) -> Result<Vec<String>, Error> {
        Ok(match self.families()[family].kind {
            Kind::Listed => vec![String::new()],
            Kind::Sized | Kind::Generator => Vec::new(),
        })
    }

    fn draw(&self, family: usize, seed: u64) -> Result<Instance, Error> {
        let contents = &self.helpers.contents;
        if let Some(path) = contents.generators.get(family) {
            let words = contents.generator_arguments.clone().unwrap_or(vec!["{seed}".into()]);
            let arguments =
                words.iter().map(|word| word.replace("{seed}", &seed.to_string()).into());
            let call = Call { arguments: arguments.collect(), ..Call::default() };
            return self.generate(path, call, Origin::Generated(seed));
        }
        match (self.shape(), &contents.shape) {
            (Some(shape), Some(path)) => self.draw_shape(shape, path, seed),
            _ => Ok(Instance::new("", Origin::Listed(NO_INPUT.into()))),
        }
    }

    fn admit(&self, draft: &str, origin: Origin) -> Result<Result<Instance, InputError>, Error> {
        let input = Instance::new(draft, origin);
        Ok(match self.validator.refusal(&input, self.mode)? {
            Some(refusal) => Err(InputError::at(draft, 0, refusal.why)),
            None => Ok(input),
        })
    }

    fn open(&self, path: &Path, origin: Origin) -> Result<Instance, Error> {
        if self.helpers.contents.printed_cases.iter().any(|program| program == path) {
            let call = Call { output_bytes: Some(LARGE_OUTPUT), ..Call::default() };
            return self.generate(path, call, origin);
        }
        let saved = read_input(path, origin)?;
        if self.helpers.contents.calls.is_some() {
            let text = one_value_to_a_line(&saved.content.whole_text());
            return Ok(Instance::new(text.map_err(|why| unusable(path, why))?, saved.origin));
        }
        let Content::Text(text) = &saved.content else { return Ok(saved) };
        let Some(tidy) = self.tidied(text).filter(|tidy| *tidy != **text) else { return Ok(saved) };
        // Tabs and blank lines may be the input's own, so they go only where they make it invalid.
        let tidy = Instance::new(tidy, saved.origin.clone());
        let is_valid =
            |input| Ok::<_, Error>(self.validator.refusal(input, Mode::Fresh)?.is_none());
        Ok(if !is_valid(&saved)? && is_valid(&tidy)? { tidy } else { saved })
    }

    fn simpler<'a>(&'a self, input: &'a Instance, stage: usize, skip: usize) -> Option<Drafts<'a>> {
        match self.validator.can_tell() {
            Ok(true) => {}
            Ok(false) => return None,
            Err(error) => return Some(Box::new([Err(error)].into_iter())),
        }
        // Text that is cut short, or is not UTF-8, would not be written back as it was.
        let text = input.content.text().into_owned();
        if text.len() as u64 != input.content.len() {
            return None;
        }
        let drafts = match self.shape() {
            Some(shape) => shape.simpler(text, stage, skip),
            None => edit::blindly(text, stage, skip),
        };
        Some(Box::new(drafts?.map(Ok)))
    }

    fn shrink_budget(&self) -> ShrinkBudget {
        let contents = &self.helpers.contents;
        let mut budget = ShrinkBudget::OF_FOLDER;
        // Each draft costs a run of a validator, and with one, more seeds are not the only way down.
        if !contents.validators.is_empty() {
            budget.drafts /= 5;
            budget.draws /= if contents.generators.is_empty() { 1 } else { 2 };
        }
        budget
    }
}
