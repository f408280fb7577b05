//! C and C++.

use std::ffi::OsString;
use std::path::Path;
use std::{env, fs};

use base::error::{Error, cannot, unusable};

use super::compiler::{self, Compiler, Dialect};
use super::headers::{self, Headers};
use super::host::{self, PROGRAM, STATIC};
use super::language::{Allowance, Checks, Language};
use super::portable::NATIVE;
use super::source::{self, Built, Purpose, Source, Syntax, Warm};
use crate::cache::{self, Build};
use crate::drivers::{self, Driver};
use crate::sampling::{self, Sampling};
use crate::warm;

pub const C: Language = Language {
    name: "C",
    tool: || compiler::command("gcc"),
    to_install: "GCC: the package `gcc` on Linux and in Homebrew, or MinGW-w64 on Windows",
    extensions: &["c"],
    code: "c",
    syntax: Syntax::C,
    allowance: Allowance::COMPILED,
    out_of_memory: None,
    out_of_stack: None,
    last_words: &[],
    checks: Checks::BoundsAndOverflow,
    sampling: Sampling::Native,
    driver: None,
    slow_streams: &[],
    has_fixed_stack: false,
    flush: "fflush(stdout)",
    empty_program: "int main() { return 0; }",
    build: build_c,
    tune: |job, _| {
        job.set(
            "ASAN_OPTIONS",
            "detect_leaks=0:handle_abort=1:quarantine_size_mb=64:print_legend=0",
        );
        job.set("UBSAN_OPTIONS", "print_stacktrace=1");
    },
    commands: Some(|source, built| commands(Dialect::C, source, built)),
};

pub const CPP: Language = Language {
    name: "C++",
    tool: || compiler::command("g++"),
    to_install: "GCC: the package `g++` on Linux, `gcc` in Homebrew, or MinGW-w64 on Windows",
    extensions: &["cpp", "cc", "cxx", "c++"],
    code: "cpp",
    syntax: Syntax::Cpp,
    driver: Some(Driver::Cpp),
    out_of_memory: Some("std::bad_alloc"),
    slow_streams: &[
        ("cin>>", "Start `main` with `ios::sync_with_stdio(false); cin.tie(nullptr);`."),
        ("endl", "Print `'\\n'` in place of `endl`."),
    ],
    flush: "cout << flush, or fflush(stdout)",
    build: build_cpp,
    commands: Some(|source, built| commands(Dialect::Cpp, source, built)),
    ..C
};

/// That is C++ by custom, but older systems save C so too.
pub const CAPITAL_C: Language = Language {
    extensions: &["C"],
    build: |source| build_cpp(source).or_else(|error| build_c(source).map_err(|_| error)),
    ..CPP
};

/// Every compiler takes these. The macros are those of the big sites.
const ALWAYS: &str = "-w -pipe -pthread -DONLINE_JUDGE -DATCODER";

/// The variables through which the environment changes a build.
const VARIABLES: [&str; 5] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "GCC_EXEC_PREFIX"];

/// Libraries that contest sites have, and how to get each.
const LIBRARIES: [(&str, &str); 4] = [
    ("ext/", "that is part of GCC; on macOS, `brew install gcc`"),
    (
        "testlib.h",
        "put that file (it is at github.com/MikeMirzayanov/testlib) beside the source or in a folder above it",
    ),
    (
        "atcoder/",
        "put that folder (it is at github.com/atcoder/ac-library) beside the source, or add --flags=-IFOLDER",
    ),
    ("boost/", "install Boost, as the package `libboost-dev` on Debian"),
];

fn build_c(source: &Source) -> Result<Built, Error> {
    build(source, Dialect::C)
}

fn build_cpp(source: &Source) -> Result<Built, Error> {
    build(source, Dialect::Cpp)
}

fn build(source: &Source, dialect: Dialect) -> Result<Built, Error> {
    let compiler = Compiler::find(dialect)?;
    let standards = standards(source, &compiler, dialect);
    let builder = Builder {
        source,
        dialect,
        all_headers: compiler.is_clang.then(compiler::all_headers).transpose()?,
        headers: Headers::of(source),
        tools: cache::hash((
            source::identity(&compiler.command)?,
            warm::IN_C,
            sampling::IN_C,
            VARIABLES.map(env::var_os),
        )),
        // The user's flags may be ones that the server does not compile under.
        is_forking: warm::CAN_FORK
            && !compiler.is_clang
            && !matches!(source.purpose, Purpose::Checked | Purpose::Sampled)
            && source.flags.iter().all(|flag| is_harmless(&flag.to_string_lossy())),
        compiler,
    };
    let compile = |folder: &Path| builder.compile(&standards, folder);
    let build = match builder.headers.digest {
        Some(digest) => source.cached((builder.tools, &standards, digest), compile),
        None => cache::uncached(&compile),
    };
    let build = build.map_err(|error| name_what_is_missing(source, error))?;
    let warm = if builder.is_forking { Warm::Forking } else { Warm::Never };
    Ok(source.built(vec![build.folder.join(PROGRAM).into()], warm, build))
}

/// The standards to try, in order.
fn standards<'a>(source: &'a Source, compiler: &Compiler, dialect: Dialect) -> Vec<&'a str> {
    let pinned = match source.dialect.as_deref() {
        Some("cpp14") => Some("gnu++14"),
        Some("cpp17") => Some("gnu++17"),
        Some("cpp20") => Some("gnu++20"),
        Some("c99") => Some("gnu99"),
        Some("c11") => Some("gnu11"),
        standard => standard.filter(|standard| standard.starts_with("gnu")),
    };
    if let Some(standard) = pinned {
        return vec![compiler.name_for(standard).unwrap_or(standard)];
    }
    let mut standards = compiler.standards(dialect);
    if source.flags.iter().any(|flag| flag.to_string_lossy().starts_with("-std=")) {
        standards.truncate(1);
    }
    standards
}

struct Builder<'a> {
    source: &'a Source,
    dialect: Dialect,
    compiler: Compiler,
    all_headers: Option<Build>,
    headers: Headers,
    /// It changes when the compiler or what it finds may have.
    tools: u64,
    is_forking: bool,
}

impl Builder<'_> {
    /// Returns the standard that took the source.
    fn compile(&self, standards: &[&str], folder: &Path) -> Result<String, Error> {
        let source = self.source;
        if let Some((_, testlib)) = &self.headers.testlib {
            source::write(folder, headers::TESTLIB, testlib)?;
        }
        let try_standards = || {
            source::first_standard(source, standards, |standard| self.compile_as(standard, folder))
        };
        source.copy_as_bytes(folder)?;
        match (try_standards(), without_targets(&source.bytes)) {
            (Err(Error::Compile(_)), Some(bytes)) => {
                source::write(folder, &source.copy_name(), bytes)?;
                try_standards()
            }
            (outcome, _) => outcome,
        }
    }

    fn compile_as(&self, standard: &str, folder: &Path) -> Result<String, Error> {
        let source = self.source;
        let mut options = options(source.purpose, &self.compiler, standard);
        if cfg!(windows) {
            // Without it, testlib demands CRLF.
            options.push("-DFOR_LINUX".into());
        }
        let precompiled = self.precompiled(standard, &options)?;

        // In the user's folder, relative paths in flags and variables mean what they seem to.
        let mut job = source::tool(folder, &options);
        job.folder = None;
        let mut add = |flag: &str, path: &Path| job.words.extend([flag.into(), path.into()]);
        precompiled.iter().for_each(|build| add("-I", &build.folder));
        add("-I", folder);
        add("-iquote", source.folder());
        // After the system's, so that a program called `queue` does not hide that header.
        add("-idirafter", source.folder());
        self.all_headers.iter().for_each(|build| add("-idirafter", &build.folder));
        add("-o", &folder.join(PROGRAM));
        job.words.extend(host::stack_flag(false).map(OsString::from));
        // After a `-x`, g++ would not see that it is C++, and leave out its library.
        job.words.push(match &source.function {
            Some(function) => drivers::for_cpp(function, &source.copy_name(), folder)?,
            None => folder.join(source.copy_name()).into(),
        });
        if self.is_forking {
            let server = source::write(folder, "server.c", warm::IN_C)?;
            job.words.extend(["-xc".into(), server, "-xnone".into()]);
        }
        if source.purpose == Purpose::Sampled {
            let sampler = source::write(folder, "sampler.c", sampling::IN_C)?;
            job.words.extend(["-xc".into(), sampler, "-xnone".into()]);
        }
        if source.purpose == Purpose::Trial {
            let all_errors = match self.compiler.is_clang {
                true => ["-ferror-limit=0", "-fno-caret-diagnostics"],
                false => ["-fmax-errors=0", "-fno-diagnostics-show-caret"],
            };
            job.words.extend(all_errors.map(OsString::from));
        }
        job.words.extend(source.flags.iter().cloned().chain(["-lm".into()]));

        let may_be_static =
            (source.flags.is_empty() || cfg!(windows)) && source.purpose != Purpose::Checked;
        if may_be_static && !STATIC.is_empty() {
            let mut job = job.clone();
            job.words.extend(STATIC.iter().map(OsString::from));
            match source.compile(job, folder) {
                // Not every system has the static libraries.
                Err(Error::Compile(words))
                    if words.contains("ld returned") || words.contains("linker command") => {}
                outcome => return outcome,
            }
        }
        source.compile(job, folder)
    }

    /// A folder with the precompiled form of the source's first header, which the compiler takes in
    /// its place. Only on Linux does that load at the address that it was made for.
    fn precompiled(&self, standard: &str, options: &[String]) -> Result<Option<Build>, Error> {
        let is_usual = self.dialect == Dialect::Cpp
            && self.compiler.standards(self.dialect).first() == Some(&standard)
            && !self.compiler.is_clang
            && self.source.purpose != Purpose::Sampled
            && cfg!(target_os = "linux");
        match self.headers.leading {
            Some(header) if is_usual && self.headers.is_precompilable => {
                precompile(header, &self.headers, options, self.tools)
            }
            _ => Ok(None),
        }
    }
}

/// The source with each `#pragma GCC target` left blank, if it has one. They name Intel's processors,
/// and only make a program faster.
fn without_targets(bytes: &[u8]) -> Option<Vec<u8>> {
    let is_target = |line: &[u8]| {
        String::from_utf8_lossy(line).replace([' ', '\t'], "").starts_with("#pragmaGCCtarget")
    };
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let kept: Vec<_> = lines.map(|line| if is_target(line) { b"\n" } else { line }).collect();
    Some(kept.concat()).filter(|kept| kept != bytes)
}

/// A source that its site would compile has no compile error.
fn name_what_is_missing(source: &Source, error: Error) -> Error {
    let Error::Compile(words) = &error else { return error };
    if words.contains("expected identifier before") && words.contains("(this auto") {
        return unusable(
            &source.path,
            "it has a `this` parameter of C++23, which needs GCC 14 or Clang 18; install one of those",
        );
    }
    if source.function.is_some() && words.contains("N3639") {
        return unusable(
            &source.path,
            "its lambda captures an array of variable size, which only Clang takes; use a `vector`",
        );
    }
    let lacks =
        |name: &str| words.lines().any(|line| line.contains("fatal error") && line.contains(name));
    match LIBRARIES.into_iter().find(|(name, _)| lacks(name)) {
        Some((name, advice)) => {
            unusable(&source.path, format!("it includes {name}, which is not here; {advice}"))
        }
        None => error,
    }
}

fn is_harmless(flag: &str) -> bool {
    !flag.starts_with(['-', '@'])
        || ["-D", "-I", "-O", "-l", "-std=gnu", "-std=c++"]
            .iter()
            .any(|start| flag.starts_with(start))
}

fn commands(dialect: Dialect, source: &Source, built: &Built) -> [String; 2] {
    let compiler = dialect.usual_compiler();
    let standard = &built.build.memo;
    let limits = if dialect == Dialect::Cpp { " -fconstexpr-depth=2147483647" } else { "" };
    let options = format!("-std={standard} -O2 {ALWAYS} -ffp-contract=off{limits}");
    [format!("{compiler} {options} -I. -o program {} -lm", source.copy_name()), NATIVE.into()]
}

/// The compiler's command, with all flags that do not name a file.
fn options(purpose: Purpose, compiler: &Compiler, standard: &str) -> Vec<String> {
    let tuning = match purpose {
        Purpose::Judged | Purpose::Trial => "-O2",
        Purpose::Sampled => "-O2 -g1",
        Purpose::Helper => "-Og",
        Purpose::Checked => {
            "-O0 -g1 -fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS -fno-omit-frame-pointer"
        }
    };
    let words = format!("{} -std={standard} {tuning} {ALWAYS}", compiler.command);
    words.split(' ').chain(compiler.flags()).map(str::to_owned).collect()
}

fn precompile(
    header: &str,
    headers: &Headers,
    options: &[String],
    tools: u64,
) -> Result<Option<Build>, Error> {
    let testlib =
        headers.testlib.as_ref().filter(|_| header == headers::TESTLIB).map(|(_, text)| text);
    let build = |folder: &Path| {
        fs::create_dir(folder.join("bits")).map_err(cannot("use the cache"))?;
        // The compiler reads this file if the header is included twice, or the result is unfit.
        let text = testlib.cloned().unwrap_or_else(|| format!("#include_next <{header}>\n").into());
        source::write(folder, header, text)?;
        let stub = source::write(folder, "stub.h", format!("#include <{header}>\n"))?;
        let mut job = source::tool(folder, options);
        job.folder = None;
        let result = folder.join(format!("{header}.gch"));
        job.words.extend(["-I".into(), folder.into(), "-xc++-header".into(), stub]);
        job.words.extend(["-o".into(), result.into()]);
        source::run_tool(job)
    };
    match cache::get_if_cached((header, testlib, options, tools), &build) {
        Err(Error::Compile(_)) => Ok(None),
        outcome => outcome,
    }
}
