//! The one interface behind a crate, a folder and a shape.

use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::compare::{Difference, Spacing};
use super::instance::{Instance, Origin};
use super::part::{Mistake, Part};
use crate::author::picture::Picture;
use crate::author::pitfall::Prediction;
use base::content::Content;
use base::error::Error;
use base::failure::{Failure, InputError};

/// What searching and shrinking need of a problem. A program may do any step, so each can fail,
/// and can be slow. Families go by their place in [`families`](Self::families).
pub trait Definition: Sync {
    fn families(&self) -> Vec<Supply>;

    /// Every draft of a listed family.
    fn list(&self, family: usize) -> Result<Vec<String>, Error>;

    /// The valid input that a seed stands for.
    fn draw(&self, family: usize, seed: u64) -> Result<Instance, Error>;

    /// Takes a draft in canonical text, or says why it is invalid.
    fn admit(&self, draft: &str, origin: Origin) -> Result<Result<Instance, InputError>, Error>;

    /// Takes a file, however it was saved.
    fn open(&self, path: &Path, origin: Origin) -> Result<Instance, Error>;

    /// The reference's answer, or `None` if the input is too large for it.
    fn answer(&self, input: &Instance) -> Result<Option<Content>, Error>;

    /// Makes sure that the input is valid and that all right solutions give this answer. Nobody is
    /// told that they are wrong before that.
    fn confirm(&self, input: &Instance, answer: Option<&Content>) -> Result<(), Error>;

    /// How the `actual` answer differs from a right one, if it does.
    fn compare(
        &self,
        input: &Instance,
        expected: &Content,
        actual: &Content,
    ) -> Result<Option<Difference>, Error>;

    /// When a difference in layout alone makes an answer wrong.
    fn spacing(&self, _: &Instance) -> Spacing {
        Spacing::InDrawings
    }

    /// Simpler drafts come in stages, boldest first. These are the ones of a stage after its first
    /// `skip`, or `None` if there is no such stage.
    fn simpler<'a>(&'a self, input: &'a Instance, stage: usize, skip: usize) -> Option<Drafts<'a>>;

    /// What shrinking may spend.
    fn budget(&self) -> Budget;

    /// What has come up so far that the user should know.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}

/// What a crate has besides. Its code runs in this process, so only that code can be at fault.
pub trait Crate: Definition + RefUnwindSafe {
    fn variants(&self) -> Vec<Part>;
    fn mistakes(&self) -> Vec<Mistake>;
    /// Each workload's name, and a way to draw it that [`Definition::draw`] takes as a family.
    fn workloads(&self) -> Vec<(&'static str, usize)>;
    fn family_name(&self, family: usize) -> &'static str;
    /// How many random cases make a thorough run.
    fn cases(&self) -> u64;

    /// The input that a snapshot pins for a seed for which the shape gives none.
    fn least(&self) -> Result<Instance, Error>;
    /// Reads a text in any layout.
    fn read(&self, text: &str, origin: Origin) -> Result<Result<Instance, InputError>, Failure>;
    fn suits(&self, input: &Instance, variant: usize) -> Result<bool, Failure>;
    fn solve(&self, input: &Instance, variant: usize) -> Result<String, Failure>;
    fn exercise(&self, input: &Instance, variant: usize);
    /// The answer on which all variants agree, with each other and with the `stored` one.
    fn cross_check(&self, input: &Instance, stored: Option<&str>) -> Result<String, Failure>;
    fn predict(&self, input: &Instance, mistakes: &[Mistake]) -> Result<Prediction, Failure>;
    fn explain(&self, input: &Instance) -> Result<Option<Picture>, Failure>;
}

pub type Drafts<'a> = Box<dyn Iterator<Item = Result<String, Error>> + 'a>;

/// A family, as a run sees it.
#[derive(Clone, Debug)]
pub struct Supply {
    pub name: Arc<str>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// It is finite, and is run whole.
    Listed,
    /// A seed's level sets the size.
    Sized,
    /// Nothing is known about what a seed gives.
    Generator,
}

/// Shrinking stops at the first of these that runs out. All but `guard` are counts, so that the
/// result is the same on every machine.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Runs of the candidate.
    pub runs: u64,
    /// Drafts, valid or not, and their bytes.
    pub drafts: u64,
    pub bytes: u64,
    /// Fresh inputs to draw before any is edited.
    pub draws: u64,
    pub guard: Duration,
}
