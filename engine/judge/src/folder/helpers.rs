//! A folder's own programs, each built when it is first needed.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use std::fs;

use tempfile::TempDir;

use super::contents::{Contents, files_under, name_in};
use super::files::lock;
use base::content::scratch_folder;
use base::error::{Error, cannot, cannot_read, unusable};
use base::limits::Limits;
use harness::model::instance::{Instance, Origin};
use run::Run;
use run::{BuildOptions, Call, Program, cache};

/// They may be brute forces, and are not what is being judged.
pub const HELPER_LIMITS: Limits = Limits::new(10.0, 2048);

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Reference,
    Solution,
    Generator,
    Validator,
    Checker,
    Interactor,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Solution => "right solution",
            Self::Generator => "generator",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        }
    }

    /// The error for a run that went wrong.
    pub fn failed(
        self,
        file: &Path,
        input: &Instance,
        detail: impl ToString,
        stderr: &str,
    ) -> Error {
        let text = (input.content.len() > 0).then(|| input.content.text().into());
        Error::Helper {
            role: self.name(),
            detail: detail.to_string(),
            stderr: stderr.to_owned(),
            file: file.into(),
            case: input.origin.to_string().into(),
            input: text,
        }
    }

    pub fn crashed(self, file: &Path, input: &Instance, run: &Run) -> Error {
        self.failed(file, input, &run.detail, &run.stderr)
    }

    /// The same where there is no input yet.
    pub fn crashed_on(self, file: &Path, origin: Origin, run: &Run) -> Error {
        self.crashed(file, &Instance::new("", origin), run)
    }
}

/// Why a program cannot be built.
#[derive(Clone, Debug)]
pub struct Unbuilt {
    /// One line, and any words of the compiler.
    pub why: String,
    /// Whether its source is at fault, and not just this machine.
    pub is_broken: bool,
}

impl Unbuilt {
    pub fn headline(&self) -> &str {
        self.why.lines().next().unwrap_or_default().trim_end_matches(':')
    }
}

type Slot = Arc<Mutex<Option<Result<Program, Unbuilt>>>>;

#[derive(Default)]
pub struct Helpers {
    slots: Mutex<BTreeMap<PathBuf, Slot>>,
    copies: Mutex<Vec<TempDir>>,
}

impl Helpers {
    /// The program's path or, if the package has constants, that of a copy with their values.
    pub fn with_constants(&self, contents: &Contents, path: &Path) -> Result<PathBuf, Error> {
        let Some(around) = path.parent().filter(|_| !contents.constants.is_empty()) else {
            return Ok(path.to_owned());
        };
        let copy = scratch_folder()?;
        let is_header =
            |file: &PathBuf| file.extension().is_some_and(|it| it == "h" || it == "hpp");
        for file in files_under(around)?
            .into_iter()
            .filter(|file| file.starts_with(path) || is_header(file))
        {
            let (to, bytes) = (
                copy.path().join(name_in(around, &file)),
                fs::read(&file).map_err(cannot_read(&file))?,
            );
            let bytes = String::from_utf8(bytes).map_or_else(
                |error| error.into_bytes(),
                |text| contents.with_constants(text).into_bytes(),
            );
            to.parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::write(&to, bytes))
                .map_err(cannot("copy a program"))?;
        }
        let path = copy.path().join(name_in(around, path));
        lock(&self.copies).push(copy);
        Ok(path)
    }

    pub fn stay_cold(&self) {
        for slot in lock(&self.slots).values() {
            lock(slot).iter().flatten().for_each(Program::stay_cold);
        }
    }

    fn slot(&self, path: &Path) -> Slot {
        self.slots
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(path.to_owned())
            .or_default()
            .clone()
    }

    /// The program, or why it cannot be built here.
    pub fn get(
        &self,
        contents: &Contents,
        role: Role,
        path: &Path,
    ) -> Result<Result<Program, Unbuilt>, Error> {
        let slot = self.slot(path);
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = &*slot {
            return Ok(known.clone());
        }
        let is_helper = !matches!(role, Role::Reference | Role::Solution);
        let options = BuildOptions {
            dialect: contents.dialects.get(path).cloned(),
            is_helper,
            ..BuildOptions::default()
        };
        let limits = contents
            .validation
            .filter(|_| matches!(role, Role::Checker | Role::Interactor))
            .unwrap_or(HELPER_LIMITS);
        let built = match build(&self.with_constants(contents, path)?, options) {
            Ok(mut program) => {
                program.limits = limits;
                if !is_helper {
                    program.streams = contents.files.or_standard();
                }
                Ok(program)
            }
            Err(error) if error.is_fatal() => return Err(error),
            Err(Error::Unusable { cause, .. }) => Err(Unbuilt { why: cause, is_broken: false }),
            Err(error) => Err(Unbuilt {
                why: error.to_string(),
                is_broken: matches!(error, Error::Compile(_)),
            }),
        };
        Ok(slot.insert(built).clone())
    }

    pub fn require(&self, contents: &Contents, role: Role, path: &Path) -> Result<Program, Error> {
        let named = PathBuf::from(format!("the {}, {}", role.name(), path.display()));
        self.get(contents, role, path)?.map_err(|unbuilt| unusable(&named, unbuilt.why))
    }
}

fn build(path: &Path, mut options: BuildOptions) -> Result<Program, Error> {
    if path.extension().is_some_and(|it| it == "ctd") {
        return checktestdata(path);
    }
    if !path.is_dir() || Program::is_source(path) {
        return Program::build(path, HELPER_LIMITS, &options);
    }
    if path.join("build").is_file() || path.join("run").is_file() {
        return Program::scripted(path, HELPER_LIMITS);
    }
    let mut sources: Vec<_> =
        files_under(path)?.into_iter().filter(|it| Program::is_source(it)).collect();
    let is_python = |source: &&PathBuf| source.extension().is_some_and(|it| it == "py");
    let is_main =
        |source: &&PathBuf| ["__main__.py", "main.py"].iter().any(|name| source.ends_with(name));
    if let Some(main) = sources.iter().filter(is_python).find(is_main) {
        options.has_modules = true;
        return Program::build(main, HELPER_LIMITS, &options);
    }
    let Some(main) = sources.pop() else {
        return Err(unusable(path, "it holds no source in a known language"));
    };
    let is_c = |path: &PathBuf| {
        path.extension()
            .is_some_and(|it| ["c", "cc", "cpp", "cxx", "c++", "C"].iter().any(|&c| it == c))
    };
    if !sources.is_empty() && !sources.iter().chain([&main]).all(is_c) {
        return Err(unusable(
            path,
            "a program of several sources must be C or C++, or have a `__main__.py` or a `build` script",
        ));
    }
    for source in sources {
        options.flags.push(path::absolute(&source).map_err(cannot_read(&source))?.into());
    }
    Program::build(&main, HELPER_LIMITS, &options)
}

/// As a Python program it can be run warm.
fn checktestdata(path: &Path) -> Result<Program, Error> {
    let bytes = fs::read(path).map_err(cannot_read(path))?;
    let converted = cache::get(("checktestdata", bytes), &|folder| {
        let words =
            ["pyctd".into(), "--convert".into(), folder.join("validator.py").into(), path.into()];
        match Program::command(words.into(), HELPER_LIMITS).run(Call::default()) {
            Err(Error::Missing(_)) => {
                Err(unusable(path, "it needs `pyctd`, which `pip install checktestdata` installs"))
            }
            Ok(run) if run.code != Some(0) => {
                Err(unusable(path, format!("`pyctd --convert` fails: {}", run.stderr.trim())))
            }
            run => run.map(|_| String::new()),
        }
    })?;
    Program::build(&converted.folder.join("validator.py"), HELPER_LIMITS, &BuildOptions::default())
}
