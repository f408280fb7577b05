//! What a folder holds, before anything in it is built.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use walkdir::WalkDir;

use base::error::{Error, unusable};
use base::limits::Limits;
use harness::cases::recipe::{CaseFiles, Recipe};
use harness::model::compare::{Comparison, Spacing};

/// A folder with more files than this is surely not one problem.
const MOST_FILES: usize = 100_000;

/// The files of a problem, by role.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The problem's title, if the folder gives one.
    pub title: Option<String>,
    /// Whether it is an ICPC package.
    pub is_package: bool,
    /// The right solutions. The first that works here is the reference.
    pub right: Vec<PathBuf>,
    /// Whether it is a package in the legacy format.
    pub is_legacy: bool,
    /// The known wrong solutions.
    pub wrong: Vec<PathBuf>,
    /// The shape.
    pub shape: Option<PathBuf>,
    /// The programs that print an input for a seed.
    pub generators: Vec<PathBuf>,
    /// The programs that must all accept an input.
    pub validators: Vec<PathBuf>,
    /// The programs that must all accept an answer, in place of the comparison of tokens.
    pub checkers: Vec<PathBuf>,
    /// What stands for each `{{name}}` in a package's programs.
    pub constants: Vec<(String, String)>,
    /// The most that a solution may print, and the most that its source may have.
    pub(crate) output_bytes: Option<u64>,
    pub(crate) code_bytes: Option<u64>,
    /// The only languages that a package takes, by the format's codes.
    pub(crate) languages: Vec<String>,
    /// What a package guarantees its checker.
    pub(crate) validation: Option<Limits>,
    /// Inputs that a package's validators must refuse, and outputs that its checker must refuse or take.
    pub(crate) probes: Vec<Arc<CaseFiles>>,
    /// What it asks of its solutions that cannot be checked here.
    pub(crate) unread: Option<String>,

    /// From small to large.
    pub(crate) cases: Vec<Arc<CaseFiles>>,
    /// Whether the only input is the empty one.
    pub(crate) is_output_only: bool,
    /// How it says that it needs a checker, if it does. That counts only while it has none.
    pub lacks_checker: Option<String>,
    /// Whether it says that it is interactive, and the program that then talks to a solution.
    pub(crate) is_interactive: bool,
    pub interactor: Option<PathBuf>,
    /// Whether its checkers are called as the ICPC's format says, and not as testlib's are.
    pub(crate) has_icpc_checkers: bool,
    /// Whether it has the cases that its judge goes by.
    pub has_secret_cases: bool,
    /// The files that a solution reads and writes in place of the standard streams.
    pub files: run::Streams,
    /// Holds the cases that have no files of their own.
    pub(crate) scratch: Option<Arc<tempfile::TempDir>>,
    pub(crate) time: Option<Duration>,
    /// How a time limit that is not given follows from the right solutions: their time is
    /// multiplied by the first, and rounded up to a multiple of the second.
    pub(crate) time_rule: Option<(f64, f64)>,
    pub(crate) megabytes: Option<u64>,
    pub(crate) dialects: BTreeMap<PathBuf, String>,
    /// `{seed}` stands for the seed.
    pub(crate) generator_arguments: Option<Vec<String>>,
    /// By the name of a stored case. The empty name is for all other inputs.
    pub(crate) groups: BTreeMap<String, Arc<Group>>,
    pub(crate) notes: Vec<String>,
}

/// How some of the cases are checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Group {
    pub comparison: Comparison,
    pub spacing: Spacing,
    pub checker_arguments: Vec<String>,
    /// By a validator's name. The empty name is for all of them.
    pub validator_arguments: BTreeMap<String, Vec<String>>,
}

/// A problem that is given as separate files.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    /// A right solution, however slow.
    pub reference: Option<PathBuf>,
    /// A shape, which draws, checks and shrinks inputs.
    pub shape: Option<PathBuf>,
    /// A program that prints one input.
    pub generator: Option<PathBuf>,
    /// Its arguments, in which `{seed}` stands for the seed. By default it gets the seed alone.
    pub generator_arguments: Option<Vec<String>>,
    /// A program that exits with 0 or 42 if its input is valid.
    pub validator: Option<PathBuf>,
}

/// What the user has said, in place of what the problem says.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub time: Option<Duration>,
    /// A program that is called as `checker INPUT OUTPUT ANSWER`, and exits with 0 to accept.
    pub checker: Option<PathBuf>,
    /// How far a number may be off, absolutely or relatively.
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    /// A program that is called as `interactor INPUT OUTPUT ANSWER`, and talks to the solution.
    pub interactor: Option<PathBuf>,
    /// The name of the two files that stand for the streams, less `.in` and `.out`.
    pub files: Option<String>,
}

impl From<Parts> for Contents {
    fn from(parts: Parts) -> Self {
        Self {
            right: parts.reference.into_iter().collect(),
            shape: parts.shape,
            generators: parts.generator.into_iter().collect(),
            generator_arguments: parts.generator_arguments,
            validators: parts.validator.into_iter().collect(),
            ..Self::plain()
        }
    }
}

impl Contents {
    pub(crate) fn plain() -> Self {
        Self { groups: [(String::new(), Arc::default())].into(), ..Self::default() }
    }

    pub(crate) fn choose(&mut self, choices: &Choices) -> Result<(), Error> {
        if let Some(interactor) = &choices.interactor {
            (self.interactor, self.has_icpc_checkers) = (Some(interactor.clone()), false);
            self.checkers.retain(|_| !self.is_package);
        }
        // A site's sample of a dialogue shows its two sides, and not the hidden input.
        if self.is_interactive && !self.has_secret_cases && !self.is_package {
            self.cases.retain(|case| !Recipe::Filed(case.clone()).is_sample());
        }
        if let Some(checker) = &choices.checker {
            (self.checkers, self.has_icpc_checkers) = (vec![checker.clone()], false);
            self.each_group(|group| group.checker_arguments.clear());
        }
        if let Some(checker) =
            self.checkers.first().filter(|_| choices.tolerance.is_some() || choices.ignores_case)
        {
            return Err(unusable(
                checker,
                "this checker judges the answers, so leave out --tolerance and --ignore-case",
            ));
        }
        if choices.tolerance.is_some() {
            self.set_tolerance("--tolerance".as_ref(), choices.tolerance, choices.tolerance)?;
        }
        self.each_group(|group| group.comparison.ignores_case |= choices.ignores_case);
        self.lacks_checker.take_if(|_| {
            !self.checkers.is_empty() || choices.tolerance.is_some() || choices.ignores_case
        });
        choices.files.iter().try_for_each(|name| {
            self.set_files("--files".as_ref(), [format!("{name}.in"), format!("{name}.out")])
        })
    }

    pub(crate) fn each_group(&mut self, change: impl Fn(&mut Group)) {
        self.groups.values_mut().for_each(|group| change(Arc::make_mut(group)));
    }

    /// `source` is what says so.
    pub(crate) fn set_tolerance(
        &mut self,
        source: &Path,
        absolute: Option<f64>,
        relative: Option<f64>,
    ) -> Result<(), Error> {
        if absolute.into_iter().chain(relative).any(|tolerance| !(0.0..1.0).contains(&tolerance)) {
            return Err(unusable(
                source,
                "expected a tolerance from 0 and below 1, or 0 would pass for any number; one millionth is written 1e-6",
            ));
        }
        self.each_group(|group| {
            (group.comparison.absolute, group.comparison.relative) = (absolute, relative)
        });
        Ok(())
    }

    /// An empty name leaves that stream as it is.
    pub(crate) fn set_files(
        &mut self,
        source: &Path,
        [input, output]: [String; 2],
    ) -> Result<(), Error> {
        if !(input.is_empty() && output.is_empty()) {
            self.files =
                run::Streams::named(input, output).map_err(|cause| unusable(source, cause))?;
        }
        Ok(())
    }

    /// The flags with which the ICPC format's own comparison does as this folder's does.
    pub fn comparison_flags(&self) -> Vec<String> {
        let Comparison { ignores_case, absolute, relative, .. } = self.groups[""].comparison;
        let tolerances =
            [("float_absolute_tolerance", absolute), ("float_relative_tolerance", relative)];
        let tolerances = tolerances
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.to_owned(), format!("{:e}", value?)]));
        (!ignores_case)
            .then(|| "case_sensitive".to_owned())
            .into_iter()
            .chain(tolerances.flatten())
            .collect()
    }

    pub fn spacing(&self) -> Spacing {
        self.groups[""].spacing
    }

    /// The arguments that a package gives its checker, if they are the same for every case.
    pub fn checker_arguments(&self) -> Option<&[String]> {
        let mut all = self
            .cases
            .iter()
            .filter_map(|case| self.groups.get(case.origin.name()?))
            .map(|group| &group.checker_arguments[..]);
        let first = all.next().unwrap_or_default();
        all.all(|other| other == first).then_some(first)
    }

    pub(crate) fn with_constants(&self, text: String) -> String {
        self.constants.iter().fold(text, |text, (name, value)| text.replace(name, value))
    }

    /// The limits as far as they are stated.
    pub(crate) fn limits(&self) -> Limits {
        let Limits { time, megabytes } = Limits::USUAL;
        Limits { time: self.time.unwrap_or(time), megabytes: self.megabytes.unwrap_or(megabytes) }
    }
}

/// Whether it is something that editors and build tools leave.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || ["~", ".bak", ".orig", ".swp", "Zone.Identifier"].iter().any(|end| name.ends_with(end))
        || ["__pycache__", "__MACOSX", "node_modules", "target"].contains(&name)
}

/// Every file in and below the folder, in order, apart from litter.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy())
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
    {
        let entry = match entry {
            Ok(entry) => entry,
            // An editor's lock is a hidden link to nowhere.
            Err(error)
                if error
                    .path()
                    .and_then(Path::file_name)
                    .is_some_and(|it| it.as_encoded_bytes().starts_with(b".")) =>
            {
                continue;
            }
            Err(error) => {
                let cause = error
                    .io_error()
                    .map_or("this link leads back to a folder above it".into(), |it| {
                        format!("cannot read it: {it}")
                    });
                return Err(unusable(error.path().unwrap_or(folder), cause));
            }
        };
        files.extend(entry.file_type().is_file().then(|| entry.into_path()));
        if files.len() > MOST_FILES {
            return Err(unusable(
                folder,
                format!("it has more than {MOST_FILES} files; name the folder of one problem"),
            ));
        }
    }
    Ok(files)
}

/// The path below the folder, with `/` between its parts.
pub fn name_in(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter().map(|part| part.to_string_lossy());
    parts.collect::<Vec<_>>().join("/")
}
