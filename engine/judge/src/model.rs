//! A problem as the judge sees it. It is made once, from a crate or a folder, and nothing that uses
//! it knows which, or in what format.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use base::content::Content;
use base::error::Error;
use base::limits::Limits;
use base::parallel::lock;
use harness::model::definition::Crate;
use problem::case::{Case, Expected};
use problem::compare::{Comparison, Difference, Spacing};
use problem::inputs::{Inputs, Mode};
use problem::instance::Instance;
use problem::recipe::Recipe;
use run::{Run, Runner};

use crate::attempt::Attempt;
use crate::sites::Site;

#[derive(Clone)]
pub struct Problem<'a> {
    /// From small to large.
    pub(crate) stored: Vec<Recipe>,
    pub(crate) samples: Vec<Recipe>,
    /// Whether the stored cases are the ones that its judge goes by.
    pub has_secret_cases: bool,
    pub(crate) fresh_inputs: &'a dyn Inputs,
    pub(crate) warm_inputs: &'a dyn Inputs,
    /// Whether its families were written to catch its mistakes, so that a few hundred cases do.
    pub(crate) has_own_families: bool,
    pub(crate) answers: &'a dyn Answers,
    pub(crate) referee: &'a dyn Referee,
    /// Whether it says in full how answers are compared, so that no flag can be missing.
    pub(crate) has_own_rule: bool,
    pub(crate) timing: &'a dyn Timing,
    pub(crate) site: Option<&'static Site>,
    /// How much a program may print, if it says so.
    pub(crate) output_bytes: Option<u64>,
    pub(crate) pitfalls: Option<&'static dyn Crate>,
    /// What keeps a search that is wanted from being run.
    pub(crate) open_question: Option<&'a str>,
    pub(crate) notes: Notes,
}

impl Problem<'_> {
    pub(crate) fn inputs(&self, mode: Mode) -> &dyn Inputs {
        match mode {
            Mode::Fresh => self.fresh_inputs,
            Mode::Warm => self.warm_inputs,
        }
    }

    pub fn referee_kind(&self) -> RefereeKind {
        self.referee.kind()
    }

    /// The recipe's input with its stored answer, or else with the reference's. `None` if it makes
    /// no valid input.
    pub(crate) fn case(&self, recipe: &Recipe, mode: Mode) -> Result<Option<Case>, Error> {
        let Some(input) = recipe.try_input(self.inputs(mode))? else { return Ok(None) };
        let expected = match recipe.stored_answer()? {
            Some(answer) => Expected::Known(answer),
            None => self.answers.expected(&input, mode)?,
        };
        match expected {
            Expected::Invalid(why) if input.origin.is_chosen() => {
                Err(Error::NoVerdict(format!("{} is not valid: {why}", input.origin)))
            }
            Expected::Invalid(_) => Ok(None),
            expected => Ok(Some(Case { input, expected })),
        }
    }

    /// What has come up so far that the user should know.
    pub(crate) fn all_notes(&self) -> Vec<String> {
        self.notes.all().into_iter().chain(self.timing.note()).collect()
    }
}

/// Who knows the right answers.
pub trait Answers: Sync {
    /// The reference is kept from inputs that would take it too long.
    fn expected(&self, input: &Instance, mode: Mode) -> Result<Expected, Error>;

    /// The same, fresh, for an input that it has answered before.
    fn expected_again(&self, input: &Instance) -> Result<Expected, Error> {
        self.expected(input, Mode::Fresh)
    }

    /// Makes sure that the input is valid and that all right solutions give this answer. Nobody is
    /// told that they are wrong before that.
    fn vouch(&self, case: &Case) -> Result<(), Error>;

    /// Whether some solution is said to be right.
    fn has_reference(&self) -> bool;

    /// Whether an output for a new input can be called right or wrong.
    fn can_decide(&self) -> Result<bool, Error>;

    /// Whether a failure on a mutant can be trusted.
    fn can_mutate(&self) -> Result<bool, Error>;

    /// How many inputs the reference has called invalid. After one, no input is valid without its word.
    fn refusals(&self) -> u64 {
        0
    }

    /// How likely it is that a brute force goes wrong on the case in silence, as with `1 << n`.
    fn risk_on(&self, _: &Case) -> Risk {
        Risk::None
    }

    /// Finds that out. If it does go wrong, it gets no more such inputs.
    fn is_sound_on(&self, _: &Case) -> Result<bool, Error> {
        Ok(true)
    }

    /// What the reference did on the inputs beyond it, as in "was too slow for".
    fn shortfalls(&self) -> Vec<String> {
        Vec::new()
    }

    /// From now on all the problem's own programs run fresh.
    fn stay_fresh(&self) {}
}

#[derive(Clone, Copy, PartialEq)]
pub enum Risk {
    None,
    Low,
    /// It has gone wrong before, or has had no answer to a smaller input.
    High,
}

/// Who says whether an output is right.
pub trait Referee: Sync {
    fn kind(&self) -> RefereeKind;

    /// How the `actual` answer differs from a right one, if it does.
    fn compare(
        &self,
        input: &Instance,
        expected: &Content,
        actual: &Content,
        mode: Mode,
    ) -> Result<Option<Difference>, Error>;

    /// When a difference in layout alone makes an answer wrong.
    fn spacing(&self, _: &Instance) -> Spacing {
        Spacing::InDrawings
    }

    /// How values are compared, if that is how it judges.
    fn comparison(&self, _: &Instance) -> Option<Comparison> {
        (self.kind() == RefereeKind::Comparison).then(Comparison::default)
    }

    /// The judged run, with the dialogue as its output, if the problem is interactive.
    fn converse(&self, _: &dyn Runner, _: &Case, _: Duration) -> Result<Option<Run>, Error> {
        Ok(None)
    }

    /// An error unless it can refuse, on one of these cases at least.
    fn vouch_for_passes(
        &self,
        _: &mut dyn Iterator<Item = Result<Case, Error>>,
    ) -> Result<(), Error> {
        Ok(())
    }

    /// An error if this refusal may be its own fault.
    fn vouch_for_refusal(&self, _: &Attempt) -> Result<(), Error> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RefereeKind {
    /// Answers are compared value by value.
    Comparison,
    Checker,
    Interactor,
}

/// The limits for a compiled language.
pub trait Timing: Sync {
    fn limits(&self) -> Limits;

    /// Derives a time limit, if one is still missing. Returns whether it did.
    fn settle(&self) -> Result<bool, Error> {
        Ok(false)
    }

    /// Whether the time limit had to be derived, with nothing to derive it from.
    fn is_a_guess(&self) -> bool {
        false
    }

    fn note(&self) -> Option<String> {
        None
    }
}

impl Timing for Limits {
    fn limits(&self) -> Limits {
        *self
    }
}

/// Things that the user should know, each once.
#[derive(Clone, Default)]
pub struct Notes(Arc<Mutex<Vec<String>>>);

impl Notes {
    pub fn add(&self, note: String) {
        let mut notes = lock(&self.0);
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn all(&self) -> Vec<String> {
        lock(&self.0).clone()
    }
}
