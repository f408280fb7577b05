//! The table of languages, and the scratch folder in which a source is compiled.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use super::error::cannot;
use super::run::Run;
use super::{Error, Verdict, java};
use crate::Limits;

/// The stack of a judged program. In practice, the memory limit ends a recursion first.
pub const STACK_MEGABYTES: u64 = 512;

const COMPILER_LIMITS: Limits = Limits::new(120.0, 8192);

/// How many times the problem's time and memory a language gets.
pub type Allowance = (u32, u64);
const COMPILED: Allowance = (1, 1);
const JVM: Allowance = (3, 2);
pub const INTERPRETED: Allowance = (5, 2);

pub struct Language {
    pub extensions: &'static [&'static str],
    pub allowance: Allowance,
    /// What a program says on standard error when it dies for want of memory.
    pub out_of_memory: Option<&'static str>,
    /// Compiles the source, and returns the command that runs it.
    pub build: fn(&Workshop) -> Result<Vec<OsString>, Error>,
}

pub const LANGUAGES: &[Language] = &[
    Language {
        extensions: &["c"],
        allowance: COMPILED,
        out_of_memory: None,
        build: |shop| shop.gnu("gcc", "-std=gnu17"),
    },
    Language {
        extensions: &["cpp", "cc", "cxx"],
        allowance: COMPILED,
        out_of_memory: Some("std::bad_alloc"),
        // Each standard takes some names, such as `numbers` and `data`, that older programs use.
        build: |shop| {
            let older = |error, standard| match error {
                Error::Compile(_) => shop.gnu("g++", standard).or(Err(error)),
                _ => Err(error),
            };
            shop.gnu("g++", "-std=gnu++20")
                .or_else(|error| older(error, "-std=gnu++17"))
                .or_else(|error| older(error, "-std=gnu++14"))
        },
    },
    Language {
        extensions: &["rs"],
        allowance: COMPILED,
        out_of_memory: Some("memory allocation of "),
        build: |shop| {
            shop.run(["rustc", "-O", "--edition=2021", "-Awarnings", shop.file, "-o", "program"])?;
            Ok(vec![shop.path("program")])
        },
    },
    Language {
        extensions: &["py"],
        allowance: INTERPRETED,
        out_of_memory: Some("MemoryError"),
        build: |shop| {
            let interpreter =
                shop.run(["python3", "-c", COMPILE_PYTHON, shop.file, &shop.shown()])?;
            Ok(vec![interpreter.trim_end().into(), shop.path("program.pyc")])
        },
    },
    Language {
        extensions: &["java"],
        allowance: JVM,
        out_of_memory: Some("java.lang.OutOfMemoryError"),
        build: |shop| {
            let class = java::compile(shop)?;
            Ok(shop.jvm(["-cp".into(), shop.path(java::CLASSES), class.into()]))
        },
    },
    Language {
        extensions: &["kt"],
        allowance: JVM,
        out_of_memory: Some("java.lang.OutOfMemoryError"),
        build: |shop| {
            shop.run(["kotlinc", "-nowarn", "-include-runtime", shop.file, "-d", "program.jar"])?;
            Ok(shop.jvm(["-jar".into(), shop.path("program.jar")]))
        },
    },
    Language {
        extensions: &["js", "mjs", "cjs"],
        allowance: INTERPRETED,
        out_of_memory: Some("JavaScript heap out of memory"),
        build: |shop| {
            shop.run(["node", "--check", shop.file])?;
            let stack = format!("--stack-size={}", STACK_MEGABYTES * 1000);
            let heap = format!("--max-old-space-size={}", shop.heap_megabytes());
            Ok(vec!["node".into(), stack.into(), heap.into(), shop.path(shop.file)])
        },
    },
];

/// Writes the bytecode, and prints the real interpreter: a version manager's shim in front of it
/// can take ten times as long to start.
const COMPILE_PYTHON: &str = "
import importlib.util, marshal, sys
sys.tracebacklimit = 0
code = compile(open(sys.argv[1], encoding='utf-8').read(), sys.argv[2], 'exec')
with open('program.pyc', 'wb') as file:
    file.write(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
print(sys.executable)
";

/// A scratch folder with a copy of the source, in UTF-8 and under a harmless name.
pub struct Workshop<'a> {
    pub folder: &'a Path,
    /// The name of the copy.
    pub file: &'a str,
    /// The original, as an absolute path.
    pub source: &'a Path,
    pub megabytes: u64,
}

impl Workshop<'_> {
    pub fn path(&self, file: &str) -> OsString {
        self.folder.join(file).into()
    }

    pub fn rename(&self, from: &str, to: &str) -> Result<(), Error> {
        fs::rename(self.path(from), self.path(to)).map_err(cannot("rename the copy of the source"))
    }

    /// Runs a compiler, and returns what it prints.
    pub fn run(&self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<String, Error> {
        let mut command = command(words);
        plain_environment(&mut command, self.folder).stdin(Stdio::null());
        let run = Run::of(&mut command, COMPILER_LIMITS)?;
        let words = (run.stdout.clone() + &run.stderr).replace(self.file, &self.shown());
        match run.verdict {
            Verdict::Accepted => Ok(run.stdout),
            Verdict::RuntimeError if !words.trim().is_empty() => Err(Error::Compile(words)),
            _ => Err(Error::Compile(format!("{words}the compiler stopped: {}", run.detail))),
        }
    }

    /// The source's own name, for messages.
    fn shown(&self) -> String {
        self.source.file_name().unwrap_or_default().display().to_string()
    }

    /// Headers beside the source are found, since generators often include `"testlib.h"`.
    fn gnu(&self, compiler: &str, standard: &str) -> Result<Vec<OsString>, Error> {
        let options =
            [compiler, standard, "-O2", "-w", "-fmax-errors=5", "-DONLINE_JUDGE", "-pthread"];
        let files = [self.file, "-lm", "-o", "program", "-iquote"];
        let beside = self.source.parent().unwrap_or(self.folder).as_os_str();
        self.run(options.into_iter().chain(files).map(OsStr::new).chain([beside]))?;
        Ok(vec![self.path("program")])
    }

    /// Without a bound on the heap and a frugal collector, garbage alone passes the memory limit.
    fn jvm(&self, program: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
        let (heap, stack) =
            (format!("-Xmx{}m", self.heap_megabytes()), format!("-Xss{STACK_MEGABYTES}m"));
        let quiet = ["-XX:-UsePerfData", "-XX:MaxJavaStackTraceDepth=8"];
        let options = ["java", &heap, &stack, "-XX:+UseSerialGC", "-DONLINE_JUDGE=true"];
        options.into_iter().chain(quiet).map(OsString::from).chain(program).collect()
    }

    /// The memory limit, less room for the runtime itself.
    fn heap_megabytes(&self) -> u64 {
        self.megabytes - (self.megabytes / 4).min(64)
    }
}

pub fn command(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut words = words.into_iter();
    let mut command = Command::new(words.next().as_ref().map_or(OsStr::new(""), AsRef::as_ref));
    command.args(words);
    command
}

/// Keeps a command's files in `folder`, and its text in English and UTF-8.
pub fn plain_environment<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    command
        .current_dir(folder)
        .env("TMPDIR", folder)
        .env("LC_ALL", "C.UTF-8")
        .env_remove("RUST_BACKTRACE")
}
