//! What a folder holds, before anything in it is built.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use walkdir::WalkDir;
use yaml_rust2::{Yaml, YamlLoader};

use base::error::{Error, cannot_read, unusable};
use base::limits::Limits;
use base::text::read_text;
use harness::cases::recipe::CaseFiles;
use harness::model::compare::Comparison;

/// A folder with more files than this is surely not one problem.
const MOST_FILES: usize = 100_000;
const MOST_SETTINGS_BYTES: usize = 256 << 10;

/// The files of a problem, by role.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The problem's title, if the folder gives one.
    pub title: Option<String>,
    /// Whether it is an ICPC package.
    pub is_package: bool,
    /// The right solutions. The first that works here is the reference.
    pub right: Vec<PathBuf>,
    /// The known wrong solutions.
    pub wrong: Vec<PathBuf>,
    /// The shape.
    pub shape: Option<PathBuf>,
    /// The programs that print an input for a seed.
    pub generators: Vec<PathBuf>,
    /// The programs that must all accept an input.
    pub validators: Vec<PathBuf>,
    /// The program that judges an answer, in place of the comparison of tokens.
    pub checker: Option<PathBuf>,

    /// From small to large.
    pub(crate) cases: Vec<Arc<CaseFiles>>,
    /// Whether the only input is the empty one.
    pub(crate) is_output_only: bool,
    /// Whether it says that it needs a checker, and has none.
    pub(crate) lacks_checker: bool,
    pub(crate) time: Option<Duration>,
    /// How a time limit that is not given follows from the right solutions: their time is
    /// multiplied by the first, and rounded up to a multiple of the second.
    pub(crate) time_rule: Option<(f64, f64)>,
    pub(crate) megabytes: Option<u64>,
    pub(crate) dialects: BTreeMap<PathBuf, String>,
    /// `{seed}` stands for the seed.
    pub(crate) generator_arguments: Option<Vec<String>>,
    /// For the cases whose names start like this. The last that fits counts.
    pub(crate) groups: Vec<(String, Group)>,
    pub(crate) notes: Vec<String>,
}

/// How some of the cases are checked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    pub comparison: Comparison,
    pub is_exact: bool,
    pub checker_arguments: Vec<OsString>,
    pub validator_arguments: Vec<OsString>,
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
            ignores_case: false,
        };
        Self {
            right: vec![parts.reference],
            shape: parts.shape,
            generators: parts.generator.into_iter().collect(),
            generator_arguments: parts.generator_arguments,
            validators: parts.validator.into_iter().collect(),
            checker: parts.checker,
            groups: vec![(String::new(), Group { comparison, ..Group::default() })],
            ..Self::default()
        }
    }
}

impl Contents {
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
            || ["~", ".bak", ".orig", ".swp"].iter().any(|end| name.ends_with(end))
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

/// A file of settings. One that is not there has none.
pub fn read_yaml(path: &Path) -> Result<Yaml, Error> {
    if path.symlink_metadata().is_err() {
        return Ok(Yaml::Null);
    }
    let text = File::open(path).and_then(read_text).map_err(cannot_read(path))?;
    // Aliases can make a short text stand for a huge one.
    if text.len() > MOST_SETTINGS_BYTES || (text.contains('&') && text.matches('*').count() > 20) {
        return Err(unusable(path, "settings may have at most 256 KiB and 20 aliases"));
    }
    match YamlLoader::load_from_str(&text)
        .map_err(|error| unusable(path, error))?
        .into_iter()
        .next()
    {
        None | Some(Yaml::Null | Yaml::BadValue) => Ok(Yaml::Null),
        Some(settings @ Yaml::Hash(_)) => Ok(settings),
        Some(_) => Err(unusable(path, "expected lines such as `key: value`")),
    }
}

/// A setting that must be a positive number of a sensible size, if it is there.
pub fn number(path: &Path, settings: &Yaml, key: &str) -> Result<Option<f64>, Error> {
    let value = match &settings[key] {
        Yaml::BadValue | Yaml::Null => return Ok(None),
        Yaml::Integer(whole) => Some(*whole as f64),
        Yaml::Real(text) | Yaml::String(text) => text.trim().parse().ok(),
        _ => None,
    };
    let value = value.filter(|value| (0.001..=1e8).contains(value));
    value.map(Some).ok_or_else(|| {
        unusable(path, format!("expected `{key}` to be a number from 0.001 to 10^8"))
    })
}
