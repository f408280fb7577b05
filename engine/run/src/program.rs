//! Someone's program, ready to be run on one input after another.

mod changed;
mod running;
mod sampled;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path};
use std::sync::Arc;
use std::{env, io};

use base::content::Content;
use base::error::{Error, cannot, cannot_read, unusable};
use base::limits::Limits;
use base::text::decode;
use walkdir::WalkDir;

use super::call::Call;
use super::finding::Finding;
use super::function::{Calls, Function};
use super::job::{Job, MISSING_LIBRARY};
use super::languages::language::{Allowance, Checks, Language};
use super::languages::portable::Portable;
use super::languages::source::{self, Built, Purpose, Source};
use super::languages::{self, host};
use super::outcome::{Run, Verdict};
use super::streams::Streams;
use super::warm::Pool;
use super::{cache, drivers, system, tokens};

const MOST_SOURCE_BYTES: u64 = 64 << 20;

const NO_LIBRARIES: &str =
    "its compiler's libraries are not on the PATH; add them, or link with -static";
const SMALL_STACK: &str = "an interpreter's stack cannot be enlarged on this system; \
                           recurse in a thread with a large stack";

/// Parts of the names by which a source gets chance, the clock or a second thread.
const OF_CHANCE: [&str; 9] =
    ["rand", "shuffle", "mt19937", "secrets", "uuid", "time", "clock", "thread", "getpid"];

/// How to build a source, beyond what its extension says.
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// More words for the compiler. For Python and JavaScript, they go to the interpreter.
    pub flags: Vec<OsString>,
    /// `pypy3`, or a standard to keep to: `cpp14`, `cpp17`, `cpp20`, `c99` or `c11`.
    pub dialect: Option<String>,
    /// Whether to build it quickly in place of well.
    pub is_helper: bool,
    /// Whether the modules beside a Python source come before the libraries.
    pub has_modules: bool,
    /// What the inputs stand for, if a source needs no main program.
    pub calls: Option<Calls>,
}

/// A compiled source, or a command.
#[derive(Clone, Debug)]
pub struct Program {
    /// What it may use on a case: the problem's limits, raised for its language.
    pub limits: Limits,
    pub streams: Streams,
    kind: Kind,
    pool: Arc<Pool>,
    /// Its first argument, if it has several changes in it.
    switch: Option<usize>,
    is_confined: bool,
    has_assertions: bool,
}

#[derive(Clone, Debug)]
enum Kind {
    /// It runs in the user's folder.
    Command(Vec<OsString>),
    /// These run in a fresh folder each time.
    Source(Arc<Built>, Arc<Source>, &'static Language),
    Script(Arc<cache::Build>),
}

impl Program {
    /// Compiles a source, in the language that its extension names, or a Cargo project's folder.
    pub fn build(path: &Path, limits: Limits, options: &BuildOptions) -> Result<Self, Error> {
        let bytes = read_source(path)?;
        let language = Language::of(path)?;
        let BuildOptions { flags, dialect, is_helper, has_modules, calls } = options.clone();
        let purpose = if is_helper { Purpose::Helper } else { Purpose::Judged };
        let function = calls.filter(|_| !languages::is_project(path)).map(|calls| {
            Function::read(&decode(&bytes), language.driver, &calls)
                .map_err(|why| unusable(path, why))
        });
        let source = Source {
            path: path::absolute(path).map_err(cannot_read(path))?,
            function: function.transpose()?.flatten().map(Arc::new),
            bytes,
            syntax: language.syntax,
            flags,
            dialect,
            purpose,
            has_modules,
        };
        let built = language.build_or_blame(&source)?;
        let kind = Kind::Source(Arc::new(built), Arc::new(source), language);
        Ok(Self::new(kind, limits).held_to(limits))
    }

    /// A program and its arguments, to be run in the current folder and with no shell.
    pub fn command(words: Vec<OsString>, limits: Limits) -> Self {
        Self::new(Kind::Command(words), limits).held_to(limits)
    }

    fn new(kind: Kind, limits: Limits) -> Self {
        Self {
            limits,
            streams: Streams::default(),
            kind,
            pool: Arc::default(),
            switch: None,
            is_confined: false,
            has_assertions: false,
        }
    }

    /// A folder with a `run` script, or with a `build` script that makes one. A copy is built.
    pub fn scripted(folder: &Path, limits: Limits) -> Result<Self, Error> {
        let mut files = Vec::new();
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
            let entry = entry.map_err(|error| unusable(folder, error))?;
            if let (true, Ok(name)) =
                (entry.file_type().is_file(), entry.path().strip_prefix(folder))
            {
                let bytes = fs::read(entry.path()).map_err(cannot_read(entry.path()))?;
                files.push((name.to_owned(), bytes));
            }
        }
        let compilers = ["gcc", "g++", "rustc", "javac"].map(|tool| source::identity(tool).ok());
        let build = cache::get((&files, compilers), &|copy| {
            for (name, bytes) in &files {
                write_executable(&copy.join(name), bytes).map_err(cannot("copy a program"))?;
            }
            if copy.join("build").is_file() {
                source::run_tool(with_own_folder_on_path(source::tool(
                    copy,
                    host::script(&copy.join("build")),
                )))?;
            }
            Ok(String::new())
        })?;
        Ok(Self::new(Kind::Script(Arc::new(build)), limits))
    }

    /// Whether the path's extension is that of a known language.
    pub fn is_source(path: &Path) -> bool {
        Language::of(path).is_ok()
    }

    /// How many times the usual time a source in this language gets.
    pub fn slowness(path: &Path) -> u32 {
        Language::of(path).map_or(u32::MAX, |language| language.allowance.time)
    }

    /// The program under a problem's limits, raised for its language.
    fn held_to(self, limits: Limits) -> Self {
        Self { limits: self.allowance().raise(limits), ..self }
    }

    /// The program under just these limits.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The JVM skips each `assert` unless it is told otherwise.
    pub fn with_assertions(self) -> Self {
        Self { has_assertions: true, ..self }
    }

    pub fn allowance(&self) -> Allowance {
        self.language().map_or(Allowance::INTERPRETED, |language| language.allowance)
    }

    /// `None` for a command or a script.
    pub fn language(&self) -> Option<&'static Language> {
        if let Kind::Source(.., language) = self.kind { Some(language) } else { None }
    }

    /// The code of its language, in which PyPy is `pypy3`.
    pub fn language_code(&self) -> Option<&'static str> {
        Some(self.built()?.runtime.unwrap_or(self.language()?.code))
    }

    /// What this machine lacks, if that may be why the run failed.
    pub fn machine_fault(&self, run: &Run) -> Option<String> {
        let has_died = matches!(run.verdict, Verdict::RuntimeError | Verdict::MemoryLimit);
        let may_lack_stack =
            run.is_stack_overflow || (run.verdict == Verdict::RuntimeError && run.code.is_none());
        // A runtime that cannot start its threads may wait for them for ever.
        let is_stalled = run.verdict == Verdict::TimeLimit && run.used.time < self.limits.time;
        let has_small_stack = !cfg!(target_os = "linux")
            && self.language().is_some_and(|language| language.has_fixed_stack);

        if has_died && self.function().is_some() && run.stderr.contains(drivers::MISFIT) {
            Some(format!(
                "{}; a node that is given by its value cannot be judged, nor a number beyond its type",
                drivers::MISFIT
            ))
        } else if has_died && let Some(name) = languages::python::missing_library(&run.stderr) {
            Some(format!(
                "`{name}` is not installed here, though contest sites have it; install it with pip"
            ))
        } else if run.verdict != Verdict::WrongAnswer
            && let Some(shortfall) = self.built().and_then(|built| built.shortfall)
        {
            Some(shortfall.into())
        } else if run.detail.starts_with(MISSING_LIBRARY) {
            Some(NO_LIBRARIES.into())
        } else if has_died && run.code.is_none() && may_lack_stack && has_small_stack {
            Some(SMALL_STACK.into())
        } else if has_died || is_stalled {
            system::tight_limit(may_lack_stack)
        } else {
            None
        }
    }

    /// The source that crash reports speak of.
    pub fn source(&self) -> Option<&Path> {
        Some(&self.built()?.reported.0)
    }

    /// What its driver calls, if it has no main program.
    pub fn function(&self) -> Option<&Function> {
        let Kind::Source(_, source, _) = &self.kind else { return None };
        source.function.as_deref()
    }

    /// What a package needs to build it, if it is a source.
    pub fn portable(&self) -> Option<Portable> {
        let Kind::Source(built, source, language) = &self.kind else { return None };
        Some(Portable::of(source, built, language.commands))
    }

    fn built(&self) -> Option<&Built> {
        match &self.kind {
            Kind::Source(built, ..) => Some(built),
            _ => None,
        }
    }

    pub fn checks(&self) -> Checks {
        self.language().map_or(Checks::Lacking, |language| language.checks)
    }

    /// The same source, built with checks for bounds and overflow, where that can be done.
    pub fn checked(&self) -> Result<Option<Self>, Error> {
        let Kind::Source(_, source, language) = &self.kind else { return Ok(None) };
        if matches!(language.checks, Checks::Lacking | Checks::NotNeeded) {
            return Ok(None);
        }
        let source = Source { purpose: Purpose::Checked, ..Source::clone(source) };
        let built = match (language.build)(&source) {
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(_) => return Ok(None),
            Ok(built) => Arc::new(built),
        };
        let Limits { time, megabytes } = self.limits;
        let limits =
            Limits { time: time.saturating_mul(2), megabytes: megabytes.saturating_add(512) };
        Ok(Some(Self {
            streams: self.streams.clone(),
            is_confined: self.is_confined,
            ..Self::new(Kind::Source(built, Arc::new(source), language), limits)
        }))
    }

    /// For a build with checks: what they find on an input.
    pub fn finding(&self, input: &Content) -> Result<Option<Finding>, Error> {
        let run = self.run(Call { stdin: Some(input), ..Call::default() })?;
        Ok(self.source().and_then(|source| Finding::first(&run.stderr, source)))
    }

    /// The numbers in its source that an input might have to meet, such as the size of a block.
    pub fn constants(&self) -> Vec<i128> {
        let Kind::Source(_, source, _) = &self.kind else { return Vec::new() };
        tokens::constants(&decode(&source.bytes), source.is_python())
    }

    /// Whether two runs on one input may well differ.
    pub fn may_use_chance(&self) -> bool {
        let Kind::Source(_, source, _) = &self.kind else { return true };
        let text = decode(&source.bytes).to_lowercase();
        let mut code = tokens::tokens(&text, source.is_python());
        code.retain(|token| !matches!(token.kind, tokens::Kind::Comment | tokens::Kind::Text));
        code.iter().any(|token| OF_CHANCE.iter().any(|part| token.text.contains(part)))
    }

    /// The texts between quotes in its source.
    pub fn strings(&self) -> Vec<String> {
        let Kind::Source(_, source, _) = &self.kind else { return Vec::new() };
        let text = decode(&source.bytes);
        let strings = tokens::tokens(&text, source.is_python())
            .into_iter()
            .filter(|token| token.kind == tokens::Kind::Text);
        strings.map(|token| token.text.trim_matches(['"', '\'', '`']).to_owned()).collect()
    }
}

fn read_source(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    if !path.is_dir() {
        let read =
            File::open(path).and_then(|it| it.take(MOST_SOURCE_BYTES).read_to_end(&mut bytes));
        if read.map_err(cannot_read(path))? as u64 == MOST_SOURCE_BYTES {
            return Err(unusable(path, "it is larger than the limit of 64 MiB"));
        }
    }
    Ok(bytes)
}

impl Calls {
    /// What a source expects, if nothing in it would run by itself.
    pub fn expected_by(source: &Path) -> Option<Self> {
        let driver = Language::of(source).ok()?.driver?;
        Function::expected_calls(&decode(&read_source(source).ok()?), driver)
    }

    /// The function that a source has for these calls, if it has one.
    pub fn function_in(&self, source: &Path) -> Option<Function> {
        let driver = Language::of(source).ok()?.driver;
        Function::read(&decode(&read_source(source).ok()?), driver, self).ok()?
    }
}

/// The validators in packages of format 1 call `crosscheck`.
fn with_own_folder_on_path(mut job: Job) -> Job {
    let path = env::var_os("PATH").unwrap_or_default();
    let own = env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
    job.set("PATH", env::join_paths(env::split_paths(&path).chain(own)).unwrap_or(path));
    job
}

/// An archive may have lost the permission to run a script.
fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}
