//! The table of languages.

mod cargo;
mod csharp;
mod gnu;
pub mod headers;
pub mod host;
pub mod java;
pub mod portable;
pub mod python;
mod rust;
pub mod source;

use std::path::Path;

use self::portable::{Commands, NATIVE, interpreted};
use self::source::{Built, Runtime, Source};
use super::cache;
use base::error::Error;
use base::limits::Limits;

/// How many times the problem's time and memory a language gets.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub time: u32,
    memory: u64,
    /// Room to start in, however low the problem's limits are.
    least: Limits,
}

const COMPILED: Allowance = Allowance { time: 1, memory: 1, least: Limits::new(0.0, 8) };
const JVM: Allowance = Allowance { time: 3, ..INTERPRETED };
pub const INTERPRETED: Allowance = Allowance { time: 5, memory: 2, least: Limits::new(1.0, 96) };

impl Allowance {
    pub fn raise(self, limits: Limits) -> Limits {
        Limits {
            time: limits.time.saturating_mul(self.time).max(self.least.time),
            megabytes: limits.megabytes.saturating_mul(self.memory).max(self.least.megabytes),
        }
    }
}

/// How a source is written, as far as changing it is concerned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    C,
    Cpp,
    Python,
    /// Any other language with braces.
    Other,
}

#[derive(Debug)]
pub struct Language {
    pub syntax: Syntax,
    pub extensions: &'static [&'static str],
    pub allowance: Allowance,
    /// What a program says on standard error when it dies for want of memory, or of stack.
    pub out_of_memory: Option<&'static str>,
    pub out_of_stack: Option<&'static str>,
    /// Whether it has a build that checks bounds or overflow.
    pub has_checks: bool,
    pub flush: &'static str,
    pub build: fn(&Source) -> Result<Built, Error>,
    /// How a package builds and runs it, if it can.
    pub commands: Option<Commands>,
}

const C: Language = Language {
    extensions: &["c"],
    syntax: Syntax::C,
    allowance: COMPILED,
    out_of_memory: None,
    out_of_stack: None,
    has_checks: true,
    flush: "fflush(stdout)",
    build: gnu::build_c,
    commands: Some(|source, built| gnu::commands("gcc", source, built)),
};

const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    syntax: Syntax::Cpp,
    out_of_memory: Some("std::bad_alloc"),
    flush: "cout << flush, or fflush(stdout)",
    build: gnu::build_cpp,
    commands: Some(|source, built| gnu::commands("g++", source, built)),
    ..C
};

const JAVA: Language = Language {
    extensions: &["java"],
    syntax: Syntax::Other,
    allowance: JVM,
    out_of_memory: Some("java.lang.OutOfMemoryError"),
    out_of_stack: Some("java.lang.StackOverflowError"),
    has_checks: false,
    flush: "System.out.flush()",
    build: java::build,
    commands: Some(|source, _| interpreted("java", source)),
};

const LANGUAGES: &[Language] = &[
    C,
    CPP,
    Language {
        extensions: &["C"],
        // That is C++ by custom, but older systems save C so too.
        build: |source| {
            gnu::build_cpp(source).or_else(|error| gnu::build_c(source).map_err(|_| error))
        },
        ..CPP
    },
    Language {
        extensions: &["rs"],
        syntax: Syntax::Other,
        flush: "stdout.flush()",
        out_of_memory: Some("memory allocation of "),
        out_of_stack: Some("has overflowed its stack"),
        build: |source| cargo::build(source).transpose().unwrap_or_else(|| rust::build(source)),
        commands: Some(rust::commands),
        ..C
    },
    Language {
        extensions: &["go"],
        syntax: Syntax::Other,
        allowance: COMPILED,
        out_of_memory: Some("runtime: out of memory"),
        out_of_stack: Some("goroutine stack exceeds"),
        has_checks: false,
        flush: "writer.Flush()",
        build: build_go,
        commands: Some(|source, _| {
            [format!("go build -o program {}", source.copy_name()), NATIVE.into()]
        }),
    },
    Language {
        extensions: &["py", "py3"],
        syntax: Syntax::Python,
        allowance: INTERPRETED,
        out_of_memory: Some("MemoryError"),
        out_of_stack: Some("RecursionError"),
        has_checks: false,
        flush: "print(…, flush=True)",
        build: python::build,
        commands: Some(|source, _| interpreted("python3", source)),
    },
    JAVA,
    Language { extensions: &["kt"], build: build_kotlin, commands: None, ..JAVA },
    Language {
        extensions: &["cs"],
        out_of_memory: Some("OutOfMemoryException"),
        out_of_stack: Some("Stack overflow"),
        flush: "Console.Out.Flush()",
        build: csharp::build,
        commands: None,
        ..JAVA
    },
    Language {
        extensions: &["js", "mjs", "cjs"],
        syntax: Syntax::Other,
        allowance: INTERPRETED,
        out_of_memory: Some("JavaScript heap out of memory"),
        out_of_stack: Some("Maximum call stack size exceeded"),
        has_checks: false,
        flush: "fs.writeSync(1, text)",
        build: build_javascript,
        commands: Some(|source, _| interpreted("node", source)),
    },
];

/// The language that a source's extension names. A Cargo project counts as Rust.
pub fn of(source: &Path) -> Result<&'static Language, Error> {
    let extension = source.extension().unwrap_or_default().to_string_lossy();
    let extension =
        if extension == "C" { extension.into_owned() } else { extension.to_lowercase() };
    let extension = if is_project(source) { "rs" } else { &extension };
    LANGUAGES.iter().find(|language| language.extensions.contains(&extension)).ok_or_else(|| {
        let known: Vec<_> = LANGUAGES.iter().flat_map(|it| it.extensions).copied().collect();
        Error::UnknownLanguage { file: source.display().to_string(), known: known.join(", ") }
    })
}

pub fn is_project(source: &Path) -> bool {
    cargo::manifest_of(source).is_some()
}

fn build_go(source: &Source) -> Result<Built, Error> {
    let compiler = source::identity("go")?;
    let build = source.cached(compiler, |folder| {
        let copy = source.copy_as_text(folder)?;
        let mut job = source.job(folder, ["go", "build", "-o", host::PROGRAM], [copy]);
        // A lone file belongs to no module, and Go refuses to work without a cache of its own.
        job.set("GO111MODULE", "off");
        cache::in_workplace(compiler, |place| {
            job.set("GOCACHE", place);
            source.compile(job, folder)
        })
    })?;
    Ok(source.built(Runtime::Native(build.folder.join(host::PROGRAM)), build))
}

fn build_kotlin(source: &Source) -> Result<Built, Error> {
    let build = source.cached((source::identity("kotlinc")?, java::identity().ok()), |folder| {
        let options = ["kotlinc", "-nowarn", "-include-runtime", "-d", "program.jar"];
        source.compile(source.job(folder, options, [source.copy_as_text(folder)?]), folder)
    })?;
    let jar = vec!["-jar".into(), build.folder.join("program.jar").into()];
    Ok(source.built(Runtime::Jvm(jar), build))
}

fn build_javascript(source: &Source) -> Result<Built, Error> {
    let build = source.cached(source::identity("node")?, |folder| {
        let copy = source.copy_as_text(folder)?;
        // Node would otherwise obey any `package.json` above the cache.
        source::write(folder, "package.json", "{}")?;
        source.compile(source.job(folder, ["node", "--check"], [copy]), folder)
    })?;
    let script = build.folder.join(source.copy_name());
    Ok(source.built(Runtime::Node(source.flags.clone(), script), build))
}
