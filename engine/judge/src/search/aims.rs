//! The sequence of generated cases: a sweep of all sizes, and then small inputs without end.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::draft::{Draft, Way};
use super::rare::Rare;
use crate::attempt::Bench;
use base::content::Content;
use base::dice::{Dice, LEVELS};
use base::error::Error;
use base::text::digest;
use harness::cases::recipe::Recipe;
use harness::cases::schedule;
use harness::model::definition::{Definition, Kind};
use shape::{Aim, Listing, Shape};

/// The levels of the sweep. It goes up to the limits several times, so that any start of it does.
const SWEEP: [u64; 40] = [
    0, 7, 12, 19, 24, 31, 36, 42, 48, 54, 63, 11, 15, 21, 27, 33, 39, 45, 57, 62, 61, 3, 9, 19, 23,
    30, 38, 51, 59, 63, 62, 15, 23, 29, 35, 37, 53, 60, 61, 63,
];
const SWEEP_BATCH: usize = 8;

/// A longer input is not mutated.
const PARENT_BYTES: usize = 1000;

pub struct Aims<'a> {
    problem: &'a dyn Definition,
    shape: Option<Arc<Shape>>,
    constants: Arc<[i128]>,
    dice: Dice,
    /// The families whose sizes follow a seed's level.
    sized: Vec<usize>,
    /// The next seed for a generator, if there is one.
    counter: Option<u64>,
    sweep: VecDeque<Draft>,
    listing: Option<Listing>,
    handed_out: usize,
    /// The digests of the listed inputs, each with whether it was valid, once it has been judged.
    outcomes: HashMap<u64, Option<bool>>,
    parents: Option<Rare>,
    /// How many drafts have been run, and how many since the last of those were of no use.
    useful: u64,
    stale: u64,
}

impl<'a> Aims<'a> {
    pub fn new(
        Bench { problem, program, .. }: Bench<'a>,
        shape: Option<Arc<Shape>>,
        seed: u64,
    ) -> Self {
        let families = problem.families();
        let mut aims = Self {
            problem,
            shape,
            constants: program.constants().into(),
            dice: Dice::new(seed),
            sized: (0..families.len())
                .filter(|&family| families[family].kind == Kind::Sized)
                .collect(),
            counter: schedule::has_generator(problem).then_some(seed),
            sweep: VecDeque::new(),
            listing: None,
            handed_out: 0,
            outcomes: HashMap::new(),
            parents: None,
            useful: 0,
            stale: 0,
        };
        for (place, level) in SWEEP.into_iter().enumerate() {
            // A number on its own may be large at any level, and too much for a slow reference.
            let tiny =
                (level < 40 && level % 4 == 3).then(|| aims.aimed(Aim::Tiny, level)).flatten();
            let drafts = [aims.generated(), tiny.or_else(|| aims.drawn(level))];
            aims.sweep.extend(drafts.into_iter().flatten());
            if place == SWEEP.len() / 2 {
                let extremes =
                    aims.shape.as_ref().map(|shape| shape.extremes()).unwrap_or_default();
                let drafts: Vec<_> =
                    extremes.into_iter().filter_map(|aim| aims.aimed(aim, 0)).collect();
                aims.sweep.extend(drafts);
            }
        }
        aims
    }

    /// Whether it has more to go by than the stored cases.
    pub fn has_source(&self) -> bool {
        !self.sized.is_empty() || self.counter.is_some()
    }

    pub fn allow_mutation(&mut self, stored: &[Recipe]) -> Result<(), Error> {
        let parents = self.parents.insert(Rare::default());
        for recipe in stored.iter().take(32) {
            match recipe.input(self.problem)?.content {
                Content::Text(text) if text.len() <= PARENT_BYTES => {
                    parents.keep(&mut self.dice, digest(text.bytes()), text)
                }
                _ => break,
            }
        }
        Ok(())
    }

    pub fn forbid_mutation(&mut self) {
        self.parents = None;
    }

    /// The next drafts, and whether they are for warm runs. `wanted` only saves work, and never
    /// changes their order.
    pub fn batch(&mut self, wanted: u64) -> Option<(Vec<Draft>, bool)> {
        if !self.sweep.is_empty() {
            // The least input runs alone, and shows what the reference needs just to start.
            let is_first = self.useful + self.stale == 0;
            let count =
                self.sweep.len().min(if is_first { 1 } else { SWEEP_BATCH }).min(wanted as usize);
            return Some((self.sweep.drain(..count).collect(), false));
        }
        if self.listing.is_none() {
            let listing = self
                .listing
                .insert(self.shape.as_ref().map(|shape| shape.listing()).unwrap_or_default());
            listing
                .inputs
                .iter()
                .for_each(|text| _ = self.outcomes.entry(digest(text.bytes())).or_default());
        }
        let count =
            if self.is_used_up() { 0 } else { (self.useful + self.stale).clamp(128, 2048) / 8 };
        let drafts: Vec<_> = (0..count).filter_map(|_| self.small()).collect();
        (!drafts.is_empty()).then_some((drafts, true))
    }

    /// Whether every input has been listed, or nothing new has come up for a long time.
    pub fn is_used_up(&self) -> bool {
        let patience = if self.sized.is_empty() && self.parents.is_none() { 200 } else { 5000 };
        let is_listed = self
            .listing
            .as_ref()
            .is_some_and(|listing| listing.is_whole() && self.handed_out == listing.inputs.len());
        is_listed
            || (self.stale > (patience + 10 * self.useful).min(100_000) && !self.is_listing_whole())
    }

    fn is_listing_whole(&self) -> bool {
        self.listing.as_ref().is_some_and(Listing::is_whole)
    }

    fn small(&mut self) -> Option<Draft> {
        if self.is_listing_whole() {
            return self.next_listed();
        }
        let level = self.dice.range(0..=39);
        let draft = match self.dice.range(0..=199) {
            0..100 if self.counter.is_some() => self.generated(),
            ..20 => self.next_listed(),
            20..65 | 100..115 => self.mutant(),
            115..125 if !self.constants.is_empty() => {
                let constant = self.dice.pick(&self.constants);
                self.aimed(Aim::Near(constant), level)
            }
            125..155 => self.aimed(Aim::Usual, level),
            155..160 => self.aimed(Aim::Usual, 40 + level % 12),
            160 if level < 20 => self.aimed(Aim::Usual, 52 + level % 4),
            // A crate may have families beside its shape.
            161..180 if self.sized.len() > 1 => self.drawn(level),
            _ => None,
        };
        let level = self.dice.range(0..=LEVELS - 1);
        draft
            .or_else(|| self.aimed(Aim::Tiny, 20))
            .or_else(|| self.drawn(level))
            .or_else(|| self.generated())
            .or_else(|| self.mutant())
    }

    fn seed(&mut self, level: u64) -> u64 {
        self.dice.range(0..=999_999) * LEVELS + level
    }

    /// A case that `gen` gives for its seed.
    fn drawn(&mut self, level: u64) -> Option<Draft> {
        self.sized.first()?;
        loop {
            let recipe = schedule::of_seed(self.problem, self.seed(level))?;
            if matches!(recipe, Recipe::Drawn(family, _) if self.sized.contains(&family)) {
                return Some(Draft::of(recipe));
            }
        }
    }

    fn generated(&mut self) -> Option<Draft> {
        let seed = self.counter?;
        self.counter = Some(seed.wrapping_add(1));
        schedule::of_seed(self.problem, seed).map(Draft::of)
    }

    fn aimed(&mut self, aim: Aim, level: u64) -> Option<Draft> {
        let (shape, seed) =
            (self.shape.clone()?, self.dice.range(0..=u64::MAX / LEVELS) * LEVELS + level);
        let way = match aim {
            Aim::Tiny => Way::Tiny,
            Aim::Near(_) => Way::Constant,
            _ => Way::Larger,
        };
        Some(Draft::aimed(way, move || shape.aimed(aim, seed)))
    }

    fn next_listed(&mut self) -> Option<Draft> {
        let text = self.listing.as_ref()?.inputs.get(self.handed_out)?.clone();
        self.handed_out += 1;
        Some(Draft::aimed(Way::Listed, move || Some(text.clone())))
    }

    fn mutant(&mut self) -> Option<Draft> {
        let parent = self.parents.as_ref()?.pick(&mut self.dice)?;
        let (shape, constants, seed) =
            (self.shape.clone(), self.constants.clone(), self.dice.range(0..=u64::MAX));
        let mutated = move || {
            shape::edit::mutated(
                parent.to_string(),
                shape.as_deref(),
                &mut Dice::new(seed),
                &constants,
            )
        };
        Some(Draft::aimed(Way::Mutant, mutated))
    }

    /// Hears of a new draft: whether it was valid, and its answer if it got one.
    pub fn learn(&mut self, draft: &Draft, is_valid: bool, answer: Option<u64>) {
        // A listed input may have come up in another way, even before the listing was made.
        if let Some(key) = draft.input.as_ref().map(|input| input.content.digest())
            && (self.listing.is_none() || self.outcomes.contains_key(&key))
        {
            self.outcomes.insert(key, (answer.is_some() || !is_valid).then_some(is_valid));
        }
        let Some(answer) = answer else { return self.learn_nothing() };
        (self.useful, self.stale) = (self.useful + 1, 0);
        if let (Some(parents), Some(Content::Text(text))) =
            (&mut self.parents, draft.input.as_ref().map(|input| &input.content))
            && text.len() <= PARENT_BYTES
        {
            // A short word matches anywhere, so an answer is rare apart for each length of the shortest.
            let words = text
                .split_ascii_whitespace()
                .filter(|value| !value.ends_with(|last: char| last.is_ascii_digit()));
            let shortest = words.map(str::len).min().unwrap_or(0).min(6);
            parents.keep(
                &mut Dice::new(self.useful),
                answer.wrapping_add(shortest as u64),
                text.clone(),
            );
        }
    }

    pub fn learn_nothing(&mut self) {
        self.stale += 1;
    }

    /// Hears of a stored case, which has passed.
    pub fn learn_stored(&mut self, digest: u64) {
        self.outcomes.insert(digest, Some(true));
    }

    /// The most inputs that have been run to the last one, and their bound, which is empty for none.
    pub fn listed(&self) -> Option<(usize, String)> {
        let Listing { inputs, marks } = self.listing.as_ref()?;
        let outcomes: Vec<_> =
            inputs.iter().map_while(|text| self.outcomes[&digest(text.bytes())]).collect();
        let (count, bound) = marks.iter().rfind(|mark| mark.0 <= outcomes.len())?;
        let valid = outcomes[..*count].iter().filter(|&&is_valid| is_valid).count();
        (valid > 1 || bound.is_empty()).then(|| (valid, bound.clone()))
    }
}
