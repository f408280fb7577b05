//! A source that is being built, and what every language's build has in common.

use std::ffi::{OsStr, OsString};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use base::error::{Error, cannot, unusable};
use base::limits::Limits;

use crate::cache::{self, Build};
use crate::drivers;
use crate::environment::{self, Variables};
use crate::function::Function;
use crate::job::Job;
use crate::outcome::{Run, Verdict};
use crate::tokens::{Kind, tokens};

const COMPILER_LIMITS: Limits = Limits::new(300.0, 8192);

/// What a compiler says when it or the machine is at fault, and not the source.
const SHORTAGES: [&str; 10] = [
    "internal compiler error",
    "Killed signal terminated program",
    "No space left on device",
    "Disk quota exceeded",
    "File size limit exceeded",
    "File too large",
    "Cannot allocate memory",
    "virtual memory exhausted",
    "out of memory allocating",
    "Error occurred during initialization of VM",
];

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Purpose {
    /// As a real judge would build it.
    Judged,
    /// With checks for bounds and overflow.
    Checked,
    /// With a sampler, and knowing its lines.
    Sampled,
    /// A validator, generator or checker, which is built more often than it is hard at work.
    Helper,
    /// One of many changed sources, which is not kept.
    Trial,
}

#[derive(Clone, Debug)]
pub struct Source {
    /// As an absolute path.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub syntax: Syntax,
    /// More words for the compiler, or for the interpreter.
    pub flags: Vec<OsString>,
    /// A tag such as `cpp14` or `pypy3`.
    pub dialect: Option<String>,
    pub purpose: Purpose,
    /// Whether the modules beside it come before the libraries.
    pub has_modules: bool,
    /// What a driver is to call, if it has no main program.
    pub function: Option<Arc<Function>>,
}

/// How a source is written, as far as reading and changing it are concerned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    C,
    Cpp,
    Python,
    /// Any other language with braces.
    Other,
}

impl Syntax {
    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}

/// A source that is ready to run.
#[derive(Debug)]
pub struct Built {
    pub command: Vec<OsString>,
    pub warm: Warm,
    pub build: Build,
    /// The source that crash reports speak of, and the name by which they know it.
    pub reported: (PathBuf, String),
    /// How this build falls short of the one that the source asks for.
    pub shortfall: Option<&'static str>,
    /// What runs it, if that is not the language's usual runtime.
    pub runtime: Option<&'static str>,
    /// More variables for each run.
    pub variables: Variables,
}

/// How it is run warm.
#[derive(Clone, Copy, Debug)]
pub enum Warm {
    Never,
    /// The server is linked in.
    Forking,
    /// The server's words go before the last so many of the command, which name the program.
    Hosted {
        server: fn() -> Option<Vec<OsString>>,
        program_words: usize,
        may_be_ended: bool,
    },
}

impl Source {
    /// The source is compiled as a copy, under a name that no tool can object to.
    pub fn copy_name(&self) -> String {
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        format!("submission.{}", extension.to_lowercase())
    }

    /// The source's own name, for messages.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }

    pub fn is_python(&self) -> bool {
        self.syntax == Syntax::Python
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Copies the user's bytes. No compiler takes UTF-16, so that alone is turned into UTF-8.
    pub fn copy_as_bytes(&self, folder: &Path) -> Result<OsString, Error> {
        match encoding_rs::Encoding::for_bom(&self.bytes) {
            Some((encoding, _)) if encoding != encoding_rs::UTF_8 => self.copy_as_text(folder),
            _ => write(folder, &self.copy_name(), &self.bytes),
        }
    }

    /// Copies the source for a tool that takes nothing but UTF-8.
    pub fn copy_as_text(&self, folder: &Path) -> Result<OsString, Error> {
        write(folder, &self.copy_name(), self.text()?)
    }

    /// The source in UTF-8. Only a comment may lose characters on the way.
    pub fn text(&self) -> Result<String, Error> {
        let (text, _, is_changed) = encoding_rs::UTF_8.decode(&self.bytes);
        let tokens = if is_changed { tokens(&text, self.is_python()) } else { Vec::new() };
        match tokens
            .iter()
            .find(|token| token.kind != Kind::Comment && token.text.contains('\u{fffd}'))
        {
            Some(token) => {
                let line = 1 + text[..token.start].matches('\n').count();
                Err(unusable(
                    Path::new(&self.name()),
                    format!("line {line} is not UTF-8; save the file as UTF-8"),
                ))
            }
            None => Ok(text.into_owned()),
        }
    }

    /// The build of this source with these `tools`, which `build` makes unless the cache has it.
    pub fn cached(
        &self,
        tools: impl Hash,
        build: impl Fn(&Path) -> Result<String, Error>,
    ) -> Result<Build, Error> {
        let driver = self.function.as_ref().map(|function| (function, drivers::TEXTS));
        match self.purpose {
            Purpose::Trial => cache::uncached(&build),
            _ => cache::get(
                (tools, &self.bytes, self.copy_name(), &self.flags, self.purpose, driver),
                &build,
            ),
        }
    }

    /// A compiler's run in `folder`. The user's flags come after the `options`, and so win.
    pub fn job(
        &self,
        folder: &Path,
        options: impl IntoIterator<Item = impl AsRef<OsStr>>,
        files: impl IntoIterator<Item = OsString>,
    ) -> Job {
        let mut job = tool(folder, options);
        job.words.extend(self.flags.iter().cloned().chain(files));
        job
    }

    /// Runs a compiler, and returns what it prints.
    pub fn compile(&self, mut job: Job, folder: &Path) -> Result<String, Error> {
        job.is_talkative = self.purpose == Purpose::Trial;
        let copy = self.copy_name();
        run_tool(job).map_err(|error| match error {
            Error::Compile(words) => {
                let words = words.replace(&*folder.join(&copy).to_string_lossy(), &copy);
                let is_own = |line: &&str| {
                    !(line.starts_with("In file included") && line.contains(drivers::MAIN_IN_CPP))
                };
                let words: String = words.split_inclusive('\n').filter(is_own).collect();
                Error::Compile(words.replace(&copy, &self.name()))
            }
            other => other,
        })
    }

    pub fn built(&self, command: Vec<OsString>, warm: Warm, build: Build) -> Built {
        let reported = (self.path.clone(), self.copy_name());
        Built {
            command,
            warm,
            build,
            reported,
            shortfall: None,
            runtime: None,
            variables: Vec::new(),
        }
    }
}

/// Writes a file, and returns its path.
pub fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> Result<OsString, Error> {
    let path = folder.join(name);
    fs::write(&path, bytes).map_err(cannot(format_args!("write {}", path.display())))?;
    Ok(path.into())
}

/// A run of a build tool in `folder`.
pub fn tool(folder: &Path, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Job {
    let mut job = Job {
        folder: Some(folder.into()),
        variables: environment::fixed(folder),
        ..Job::new(words, COMPILER_LIMITS)
    };
    if job.words[0] == "cargo" {
        job.variables.extend(environment::network());
    }
    job
}

/// Runs a build tool, and returns what it prints.
pub fn run_tool(job: Job) -> Result<String, Error> {
    let run = Run::of(job)?;
    let words = run.stdout.text().into_owned() + &run.stderr;
    let shortage = SHORTAGES.into_iter().find(|shortage| words.contains(shortage));
    match (run.verdict, shortage) {
        (Verdict::Accepted, _) => Ok(run.stdout.text().into_owned()),
        (_, Some(shortage)) => Err(cannot("compile")(io::Error::other(shortage))),
        (Verdict::RuntimeError, _) if !words.trim().is_empty() => Err(Error::Compile(words)),
        _ => Err(Error::Compile(format!("{words}the compiler stopped: {}", run.detail))),
    }
}

/// Compiles under the first of the `standards` that takes the source, and returns that one. If none
/// does, the complaint is the shortest that is about the source, since that standard fits best.
pub fn first_standard(
    source: &Source,
    standards: &[&str],
    compile: impl Fn(&str) -> Result<String, Error>,
) -> Result<String, Error> {
    let mut complaints = Vec::new();
    for standard in standards {
        match compile(standard) {
            Err(Error::Compile(words)) => complaints.push(words),
            outcome => return outcome.map(|_| (*standard).to_owned()),
        }
    }
    let misfit = |words: &String| (!words.contains(&source.name()), words.matches("error").count());
    Err(Error::Compile(complaints.into_iter().min_by_key(misfit).unwrap_or_default()))
}

/// Something that changes when the tool does. Every one on the `PATH` counts, since the first may
/// be a wrapper that calls the next.
pub fn identity(tool: &str) -> Result<u64, Error> {
    let paths = which::which_all_global(tool).into_iter().flatten();
    let found: Vec<_> = paths.filter_map(|path| cache::stamp(&path)).collect();
    if found.is_empty() { Err(Error::Missing(tool.to_owned())) } else { Ok(cache::hash(found)) }
}

/// The error for a compiler that fails whatever the source.
pub fn broken_toolchain(words: &str) -> Error {
    Error::NoVerdict(format!(
        "the compiler cannot build even an empty program, so the fault is in it or in its flags:\n{}",
        words.trim_end()
    ))
}
