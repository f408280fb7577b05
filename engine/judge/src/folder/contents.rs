//! What a folder holds, before anything in it is built.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use walkdir::WalkDir;

use base::error::{Error, unusable};
use base::limits::Limits;
use harness::cases::recipe::CaseFiles;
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
    /// Whether it says that it needs a checker, and has none.
    pub lacks_checker: bool,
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
    pub reference: PathBuf,
    /// A shape, which draws, checks and shrinks inputs.
    pub shape: Option<PathBuf>,
    /// A program that prints one input.
    pub generator: Option<PathBuf>,
    /// Its arguments, in which `{seed}` stands for the seed. By default it gets the seed alone.
    pub generator_arguments: Option<Vec<String>>,
    /// A program that exits with 0 or 42 if its input is valid.
    pub validator: Option<PathBuf>,
    /// A program that is called as `checker INPUT OUTPUT ANSWER`, and exits with 0 to accept.
    pub checker: Option<PathBuf>,
    /// How far a number may be off, absolutely or relatively.
    pub tolerance: Option<f64>,
}

impl From<Parts> for Contents {
    fn from(parts: Parts) -> Self {
        let comparison = Comparison {
            absolute: parts.tolerance,
            relative: parts.tolerance,
            ..Comparison::default()
        };
        Self {
            right: vec![parts.reference],
            shape: parts.shape,
            generators: parts.generator.into_iter().collect(),
            generator_arguments: parts.generator_arguments,
            validators: parts.validator.into_iter().collect(),
            checkers: parts.checker.into_iter().collect(),
            groups: [(String::new(), Arc::new(Group { comparison, ..Group::default() }))].into(),
            ..Self::default()
        }
    }
}

impl Contents {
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

/// Every file in and below the folder, in order, apart from what editors and build tools leave.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_litter = name.starts_with('.')
            || ["~", ".bak", ".orig", ".swp", "Zone.Identifier"]
                .iter()
                .any(|end| name.ends_with(end))
            || ["__pycache__", "__MACOSX", "node_modules", "target"].contains(&&*name);
        entry.depth() == 0 || !is_litter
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
