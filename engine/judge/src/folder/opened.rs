//! A folder that has been read, and what the judge needs of it.

mod asking;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::contents::{Choices, Contents, Parts};
use super::files::Files;
use super::helpers::{Role, Unbuilt};
use super::layouts::PACKAGES;
use super::{beside, package, plain, timing};
use base::content::Content;
use base::error::{Error, cannot_read, unusable};
use base::limits::Limits;
use base::parallel;
use base::text::read_text;
use harness::cases::recipe::Recipe;
use harness::model::case::Case;
use harness::model::definition::Definition;
use harness::model::instance::Instance;
use run::cache;
use run::{Portable, Program, Run};
use shape::Shape;

/// A problem that is read from files. Nothing in them is ever changed.
///
/// Its programs run with the user's rights, so use it inside
/// [`supervised`](run::supervised).
///
/// ```
/// let folder = tempfile::tempdir().unwrap();
/// std::fs::write(folder.path().join("input.shape"), "N\n1 <= N <= 9").unwrap();
/// let problem = judge::Folder::open(folder.path()).unwrap();
/// assert_eq!(problem.generate(63, None).unwrap(), "9\n");
/// assert!(problem.validate(b"10\n").unwrap().is_some());
/// ```
pub struct Folder(Files);

impl Folder {
    /// Finds the folder's cases and programs. Nothing is built yet.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::open_for(path, None, &Choices::default())
    }

    /// The same for judging a source, which may have only some of the folder's cases to itself.
    pub fn open_for(path: &Path, source: Option<&Path>, choices: &Choices) -> Result<Self, Error> {
        if let Some((_, read)) = PACKAGES.iter().find(|(is_package, _)| is_package(path)) {
            return Self::new(path.to_owned(), read(path)?, choices);
        }
        let mut contents = plain::read(path)?;
        source.map_or(Ok(()), |source| beside::narrow(path, source, &mut contents))?;
        Self::new(path.to_owned(), contents, choices)
    }

    /// The problem that belongs to a source: beside it, or in its editor's file.
    pub fn beside(source: &Path, choices: &Choices) -> Result<Self, Error> {
        let (path, contents) =
            beside::read(source, choices.checker.is_some() || choices.interactor.is_some())?;
        Self::new(path, contents, choices)
    }

    /// A folder that is put together from separate files.
    pub fn of_parts(parts: Parts, choices: &Choices) -> Result<Self, Error> {
        let folder = Self::new(PathBuf::new(), Contents::from(parts), choices)?;
        let Contents { right, generators, validators, checkers, .. } = folder.contents();
        for path in [right, generators, validators, checkers].into_iter().flatten() {
            fs::metadata(path).map_err(cannot_read(path))?;
        }
        Ok(folder)
    }

    fn new(path: PathBuf, mut contents: Contents, choices: &Choices) -> Result<Self, Error> {
        contents.choose(choices)?;
        if contents.is_interactive && contents.interactor.is_none() {
            return Err(unusable(
                &path,
                "this problem is interactive; add a program named `interactor` that plays the judge's side, and a shape for its hidden input",
            ));
        }
        // A program's output may be of any size, so it comes last.
        let size = |input: &Path| {
            fs::metadata(input)
                .map_or(0, |it| if Program::is_source(input) { u64::MAX } else { it.len() })
        };
        contents.cases.sort_by_cached_key(|case| size(&case.input));
        let read = |path: &PathBuf| {
            let text = File::open(path).and_then(read_text).map_err(cannot_read(path))?;
            Shape::parse(&text)
                .map_err(|error| Error::Shape(error.report(&path.display().to_string())))
        };
        let shape = contents.shape.as_ref().map(read).transpose()?;
        let mut files = Files::new(path, contents, shape);
        files.time = choices.time;
        if files.contents.cases.is_empty() && files.families().is_empty() {
            let cause = "it has no cases, such as `1.in` with `1.out`, and no shape or generator to make any";
            return Err(unusable(&files.path, cause));
        }
        Ok(Self(files))
    }

    /// Its files, by role.
    pub fn contents(&self) -> &Contents {
        &self.0.contents
    }

    /// Its shape, if it has one.
    pub fn shape(&self) -> Option<&Arc<Shape>> {
        self.0.shape.as_ref()
    }

    /// The language tag that the folder gives one of its own files.
    pub fn dialect_of(&self, source: &Path) -> Option<String> {
        let mut dialects = self.contents().dialects.iter();
        dialects
            .find(|(path, _)| same_file::is_same_file(path, source).unwrap_or(false))
            .map(|it| it.1.clone())
    }

    /// What has come up so far that the user should know, such as programs that were skipped.
    pub fn notes(&self) -> Vec<String> {
        self.0.notes()
    }

    /// Whether a checker alone says what is right on a new input.
    pub fn has_checker_alone(&self) -> bool {
        self.0.has_checker_alone()
    }

    /// The source to build for a program that is to be judged, if the problem takes it.
    pub fn admit(&self, source: &Path) -> Result<PathBuf, Error> {
        package::admit(self.contents(), source)?;
        let mut own = self.contents().right.iter().chain(&self.contents().wrong);
        match own.find(|path| same_file::is_same_file(path, source).unwrap_or(false)) {
            Some(path) => self.0.helpers.with_constants(self.contents(), path),
            None => Ok(source.to_owned()),
        }
    }

    /// The limits for a compiled language. Until [`settle_time`](Self::settle_time), a package with
    /// no time limit has the least that its rule can give.
    pub fn limits(&self) -> Limits {
        let (contents, stated) = (self.contents(), self.contents().limits());
        let derived = self
            .0
            .derived_time
            .get()
            .copied()
            .or(contents.time_rule.map(|rule| Duration::from_secs_f64(rule.1)));
        Limits { time: self.0.time.or(contents.time).or(derived).unwrap_or(stated.time), ..stated }
    }

    /// Derives a time limit from the accepted solutions, if one is still missing. Returns whether it did.
    pub fn settle_time(&self) -> Result<bool, Error> {
        let Some(rule) = self.0.open_time_rule() else { return Ok(false) };
        let time = timing::derived(
            &self.0,
            rule,
            cache::hash((self.fingerprint(), stamps(&self.contents().right))),
        )?;
        Ok(self.0.derived_time.set(time).is_ok())
    }

    /// A number that changes when its inputs may have.
    pub fn fingerprint(&self) -> u64 {
        let contents = self.contents();
        let cases =
            contents.cases.iter().flat_map(|case| [&case.input].into_iter().chain(&case.answer));
        cache::hash((stamps(cases.chain(&contents.generators)), &contents.generator_arguments))
    }

    /// Builds side by side what judging starts with. The rest is built when it is needed.
    pub fn prepare(&self, has_generated_cases: bool) -> Result<(), Error> {
        let contents = self.contents();
        let is_generating = has_generated_cases && !self.0.families().is_empty();
        let mut wanted: Vec<_> =
            contents.checkers.iter().map(|path| (Role::Checker, path)).collect();
        wanted.extend(contents.interactor.iter().map(|path| (Role::Interactor, path)));
        if is_generating {
            wanted.extend(contents.generators.iter().map(|path| (Role::Generator, path)));
            wanted.extend(contents.validators.iter().map(|path| (Role::Validator, path)));
        }
        if is_generating
            || (has_generated_cases && contents.cases.iter().any(|case| case.answer.is_none()))
        {
            wanted.extend(contents.right.first().map(|path| (Role::Reference, path)));
        }
        parallel::map(&wanted, |&(role, path)| self.0.program(role, path).map(drop))?
            .into_iter()
            .collect()
    }

    pub(crate) fn definition(&self) -> &dyn Definition {
        &self.0
    }

    pub(crate) fn stored(&self) -> Vec<Recipe> {
        self.contents().cases.iter().cloned().map(Recipe::Filed).collect()
    }

    /// What a package needs to build one of its programs. A `.ctd` file is no source, and needs nothing.
    pub fn portable(&self, path: &Path) -> Result<Option<Portable>, Error> {
        if path.extension().is_some_and(|it| it == "ctd") {
            return Ok(None);
        }
        let is_solution = self
            .contents()
            .right
            .iter()
            .chain(&self.contents().wrong)
            .any(|solution| solution == path);
        let role = if is_solution { Role::Solution } else { Role::Validator };
        Ok(self.0.helpers.require(self.contents(), role, path)?.portable())
    }

    pub(crate) fn set_warm(&self, is_warm: bool) {
        self.0.is_warm.store(is_warm, Relaxed);
    }

    pub(crate) fn stay_cold(&self) {
        self.0.helpers.stay_cold();
    }

    /// Whether an edited input can be checked and answered. A package's secret data is what its
    /// judge goes by, so there the search must be asked for.
    pub(crate) fn can_mutate(&self, is_asked_for: bool) -> Result<bool, Error> {
        Ok((is_asked_for || !self.contents().has_secret_cases) && self.0.can_edit()?)
    }

    pub(crate) fn is_time_a_guess(&self) -> bool {
        self.0.is_time_a_guess.load(Relaxed)
    }

    pub(crate) fn try_checker_alone(
        &self,
        input: &Instance,
        output: &Content,
    ) -> Result<(), Error> {
        self.0.try_checker_alone(input, output)
    }

    pub(crate) fn try_checker(
        &self,
        cases: impl Iterator<Item = Result<Case, Error>>,
    ) -> Result<(), Error> {
        match &self.contents().interactor {
            Some(interactor) => self.0.try_interactor(interactor, cases),
            None => self.0.try_checker(cases),
        }
    }

    /// The judged run, with the dialogue as its output, if the problem is interactive.
    pub(crate) fn judge_dialogue(
        &self,
        program: &Program,
        case: &Case,
        time: Duration,
    ) -> Option<Result<Run, Error>> {
        Some(self.0.judge_dialogue(self.contents().interactor.as_ref()?, program, case, time))
    }

    pub(crate) fn try_seeds(&self, seeds: &[u64]) -> Result<(), Error> {
        self.0.try_seeds(seeds)
    }

    pub(crate) fn vet(&self, input: &Instance) -> Result<(), Error> {
        self.0.vet(input)
    }

    /// One of its solutions with its name, or why it cannot be built here.
    pub(crate) fn solution(
        &self,
        path: &Path,
    ) -> Result<(String, Result<Program, Unbuilt>), Error> {
        Ok((self.0.name_of(path), self.0.program(Role::Solution, path)?))
    }
}

fn stamps<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Vec<impl std::hash::Hash> {
    paths.into_iter().map(|path| cache::stamp(path)).collect()
}
