//! A problem that is read from files: its description is found once, and its parts are made of that.

mod asking;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, cannot_read, unusable};
use base::parallel;
use base::text::read_text;
use problem::inputs::{Inputs, Mode};
use problem::recipe::Recipe;
use run::{Portable, Program};
use shape::Shape;

use crate::formats::contents::{Choices, Contents, Parts, Trust};
use crate::formats::files::is_same_file;
use crate::formats::{beside, calls, package, statement};
use crate::model::Problem;
use crate::parts::generator::Generator;
use crate::parts::helpers::{Helpers, Role, Unbuilt};
use crate::parts::reference::Reference;
use crate::parts::solutions::Solutions;
use crate::parts::time_limit::TimeLimit;
use crate::parts::validator::Validator;

const NO_INPUTS: &str =
    "it has no cases, such as `1.in` with `1.out`, and no shape or generator to make any";
const NONE_BESIDE: &str = "no case was found for it: none beside it, in test/ or tests/, or in an editor's \
    file; add one, such as `sample-1.in` with `sample-1.out`, or paste the problem's page into `problem.txt`";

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
pub struct Folder {
    helpers: Arc<Helpers>,
    fresh_inputs: Generator,
    warm_inputs: Generator,
    solutions: Arc<Solutions>,
    reference: Reference,
    time_limit: TimeLimit,
    wants_search: bool,
}

impl Folder {
    /// Finds the folder's cases and programs. Nothing is built yet.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::open_for(path, None, &Choices::default())
    }

    /// The same for judging a source, which may have only some of the folder's cases to itself.
    pub fn open_for(path: &Path, source: Option<&Path>, choices: &Choices) -> Result<Self, Error> {
        Self::new(path.to_owned(), beside::read_named(path, source)?, source, choices)
    }

    /// The problem that belongs to a source: beside it, or in its editor's file.
    pub fn beside(source: &Path, choices: &Choices) -> Result<Self, Error> {
        let (path, contents) = beside::read(source)?;
        Self::new(path, contents, Some(source), choices).map_err(|error| match error {
            Error::Unusable { cause, .. } if cause == NO_INPUTS => unusable(source, NONE_BESIDE),
            other => other,
        })
    }

    /// A problem that is put together from the files that the user names. The page beside its
    /// source counts too.
    pub fn of_choices(source: Option<&Path>, choices: &Choices) -> Result<Self, Error> {
        let mut contents = Contents::plain();
        contents.statement =
            source.map(|it| it.with_file_name(statement::FILE)).filter(|it| it.is_file());
        Self::new(PathBuf::new(), contents, source, choices)
    }

    fn new(
        path: PathBuf,
        mut contents: Contents,
        source: Option<&Path>,
        choices: &Choices,
    ) -> Result<Self, Error> {
        contents.choose_parts(choices.parts.clone());
        let mut shape = contents.shape.as_deref().map(read_shape).transpose()?;
        let page = calls::read(&mut contents, shape.as_ref(), source)?;
        if shape.is_none() && contents.generators.is_empty() {
            shape = statement::drafted_shape(&mut contents, page.as_ref())?;
        }
        if let (Some(calls), Some(shape), Some(file)) = (&contents.calls, &shape, &contents.shape) {
            calls::hold_against(calls, shape, source).map_err(|why| unusable(file, why))?;
        }
        contents.choose(choices)?;
        if contents.is_interactive && contents.interactor.is_none() {
            let cause = "this problem is interactive; add a program named `interactor` that plays the \
                         judge's side, and a shape for its hidden input";
            return Err(unusable(&path, cause));
        }
        if let (false, Some(question)) = (contents.has_inputs(), &contents.open_question) {
            return Err(Error::NoVerdict(statement::how_to_finish(question)));
        }
        if !contents.has_inputs() {
            return Err(unusable(&path, NO_INPUTS));
        }
        contents.sort_cases();
        let Parts { reference, generator, validator, .. } = &choices.parts;
        for named in [reference, generator, validator, &choices.checker].into_iter().flatten() {
            fs::metadata(named).map_err(cannot_read(named))?;
        }

        let helpers = Arc::new(Helpers::new(path, contents));
        let validator = Arc::new(Validator::new(helpers.clone(), shape));
        let fresh_inputs = Generator { helpers: helpers.clone(), validator, mode: Mode::Fresh };
        let solutions = Arc::new(Solutions::new(fresh_inputs.clone()));
        Ok(Self {
            helpers,
            warm_inputs: Generator { mode: Mode::Warm, ..fresh_inputs.clone() },
            fresh_inputs,
            reference: Reference::new(solutions.clone()),
            time_limit: TimeLimit::new(solutions.clone()),
            solutions,
            wants_search: choices.wants_search,
        })
    }

    pub fn problem(&self) -> Problem<'_> {
        let contents = self.contents();
        let stored: Vec<_> = contents.cases.iter().cloned().map(Recipe::Filed).collect();
        let mut samples = stored.clone();
        // Where no case is called a sample, the few that someone has saved are just that.
        if contents.has_secret_cases || stored.iter().any(Recipe::is_sample) {
            samples.retain(Recipe::is_sample);
        }
        Problem {
            stored,
            samples,
            has_secret_cases: contents.has_secret_cases,
            fresh_inputs: &self.fresh_inputs,
            warm_inputs: &self.warm_inputs,
            has_own_families: false,
            answers: &self.reference,
            referee: self.solutions.referee(),
            has_own_rule: contents.trust == Trust::Data,
            timing: &self.time_limit,
            site: contents.site,
            output_bytes: contents.output_bytes,
            pitfalls: None,
            open_question: contents
                .open_question
                .as_deref()
                .filter(|_| self.wants_search || !contents.right.is_empty()),
            notes: self.helpers.notes.clone(),
        }
    }

    /// Its files, by role.
    pub fn contents(&self) -> &Contents {
        &self.helpers.contents
    }

    pub fn shape(&self) -> Option<&Shape> {
        self.fresh_inputs.shape()
    }

    /// What has come up so far that the user should know, such as programs that were skipped.
    pub fn notes(&self) -> Vec<String> {
        self.problem().all_notes()
    }

    /// The language tag that the folder gives one of its own files.
    pub fn dialect_of(&self, source: &Path) -> Option<String> {
        let mut dialects = self.contents().dialects.iter();
        dialects.find(|(path, _)| is_same_file(path, source)).map(|(_, tag)| tag.clone())
    }

    /// The source to build for a program that is to be judged, if the problem takes it.
    pub fn admit(&self, source: &Path) -> Result<PathBuf, Error> {
        package::admit(self.contents(), source)?;
        match self.contents().solutions().find(|path| is_same_file(path, source)) {
            Some(path) => self.helpers.with_constants(path),
            None => Ok(source.to_owned()),
        }
    }

    /// Builds side by side what judging starts with. The rest is built when it is needed.
    pub fn prepare(&self, has_generated_cases: bool) -> Result<(), Error> {
        let contents = self.contents();
        let is_generating = has_generated_cases && !self.fresh_inputs.families().is_empty();
        let lacks_answers = contents.cases.iter().any(|case| case.answer.is_none());
        let mut wanted: Vec<_> =
            contents.checkers.iter().map(|path| (Role::Checker, path)).collect();
        wanted.extend(contents.interactor.iter().map(|path| (Role::Interactor, path)));
        if is_generating {
            wanted.extend(contents.generators.iter().map(|path| (Role::Generator, path)));
            wanted.extend(contents.validators.iter().map(|path| (Role::Validator, path)));
        }
        if is_generating || (has_generated_cases && lacks_answers) {
            wanted.extend(contents.right.first().map(|path| (Role::Reference, path)));
        }
        let build = |&(role, path): &(Role, &PathBuf)| self.helpers.program(role, path).map(drop);
        parallel::map(&wanted, build)?.into_iter().collect()
    }

    /// What a package needs to build one of its programs. A `.ctd` file is no source, and needs nothing.
    pub fn portable(&self, path: &Path) -> Result<Option<Portable>, Error> {
        if path.extension().is_some_and(|it| it == "ctd") {
            return Ok(None);
        }
        let is_solution = self.contents().solutions().any(|solution| solution == path);
        let role = if is_solution { Role::Solution } else { Role::Validator };
        Ok(self.helpers.require(role, path)?.portable())
    }

    pub(crate) fn name_of(&self, path: &Path) -> String {
        self.helpers.name_of(path)
    }

    /// One of its solutions, or why it cannot be built here.
    pub(crate) fn solution(&self, path: &Path) -> Result<Result<Program, Unbuilt>, Error> {
        self.helpers.program(Role::Solution, path)
    }
}

fn read_shape(path: &Path) -> Result<Shape, Error> {
    let text = File::open(path).and_then(read_text).map_err(cannot_read(path))?;
    Shape::parse(&text).map_err(|error| Error::Shape {
        file: path.into(),
        report: error.report(&path.display().to_string()),
    })
}
