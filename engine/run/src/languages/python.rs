//! Python, on CPython or PyPy.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use base::error::Error;

use super::host;
use super::language::{Allowance, Checks, Language};
use super::portable::interpreted;
use super::source::{self, Built, Source, Syntax, Warm};
use crate::drivers::{self, Driver};
use crate::sampling::Sampling;
use crate::{cache, warm};

pub const PYTHON: Language = Language {
    name: "Python",
    tool: || {
        real_interpreter("python3")
            .map_or("python3".into(), |it| it.program.to_string_lossy().into())
    },
    to_install: "Python 3.8 or later, from python.org",
    extensions: &["py", "py3"],
    code: "python3",
    syntax: Syntax::Python,
    allowance: Allowance::INTERPRETED,
    out_of_memory: Some("MemoryError"),
    out_of_stack: Some("RecursionError"),
    last_words: &["Traceback (most recent call last)"],
    checks: Checks::NotNeeded,
    sampling: Sampling::Python,
    driver: Some(Driver::Python),
    slow_streams: &[
        ("input(", "Read with `sys.stdin.readline`, in place of `input`."),
        ("print(", "Gather the answers in a list, and print it once with `sys.stdout.write`."),
    ],
    has_fixed_stack: true,
    flush: "print(…, flush=True)",
    empty_program: "",
    build,
    tune: |job, _| {
        job.set("PYTHONDONTWRITEBYTECODE", "1");
        job.set("PYPY_GC_NURSERY", "4MB");
    },
    commands: Some(|source, _| interpreted("python3", source)),
};

/// Refuses a source as Python itself would, and shows no traceback of its own.
const CHECK: &str = "
import io, sys, tokenize
sys.tracebacklimit = 0
source = open(sys.argv[1], 'rb').read()
compile(source, sys.argv[1], 'exec')
source.decode(tokenize.detect_encoding(io.BytesIO(source).readline)[0])
";

fn build(source: &Source) -> Result<Built, Error> {
    let first_line = source.bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let first_line = String::from_utf8_lossy(first_line);
    let hopes_for_pypy = first_line.starts_with("#!") && first_line.contains("pypy");
    let has_pypy = || source::identity("pypy3").is_ok();
    let name = match source.dialect.as_deref() {
        Some("pypy3") => "pypy3",
        None if hopes_for_pypy && has_pypy() => "pypy3",
        _ => "python3",
    };
    let Interpreter { program: interpreter, mut folders } = real_interpreter(name)?;

    let build = source.cached(cache::stamp(interpreter.as_ref()), |folder| {
        let check = |copy: OsString| {
            let words = [interpreter.clone(), "-S".into(), "-c".into(), CHECK.into(), copy];
            source.compile(source::tool(folder, words), folder)
        };
        if let Some(function) = &source.function {
            drivers::for_python(function, &source.copy_name(), folder)?;
        }
        match check(source.copy_as_bytes(folder)?) {
            // What an old editor left in a comment should not stand in the way.
            Err(Error::Compile(_)) => {
                check(source::write(folder, &source.copy_name(), without_coding(&source.text()?))?)
            }
            outcome => outcome,
        }
    })?;

    let script = match source.function {
        Some(_) => build.folder.join(drivers::MAIN_IN_PYTHON).into(),
        None => build.folder.join(source.copy_name()).into(),
    };
    let words = [&[interpreter], &source.flags[..], &[script]].concat();
    let lacks_pypy = hopes_for_pypy && source.dialect.is_none() && name != "pypy3";
    let shortfall = lacks_pypy
        .then_some("its first line asks for PyPy, which is not installed; install `pypy3`");
    let server = || Some(vec!["-c".into(), warm::IN_PYTHON.into()]);
    let warm = Warm::Hosted { server, program_words: 1, may_be_ended: false };
    // A file beside the source, such as another solution called `queue.py`, must not hide a library.
    folders.insert(if source.has_modules { 0 } else { folders.len() }, source.folder().into());
    let variables = env::join_paths(folders).map(|path| ("PYTHONPATH".into(), path));
    Ok(Built {
        shortfall,
        runtime: (name == "pypy3").then_some(name),
        variables: variables.into_iter().collect(),
        ..source.built(words, warm, build)
    })
}

/// The library that a program could not import, if it is one that contest sites have.
pub fn missing_library(stderr: &str) -> Option<&'static str> {
    const OF_SITES: &str = "numpy scipy networkx sympy sortedcontainers more_itertools atcoder numba \
    bitarray mpmath pandas sklearn shapely pulp ortools z3";
    OF_SITES.split(' ').find(|name| stderr.contains(&format!("No module named '{name}'")))
}

/// The text, with any encoding that its first two lines declare made into a plain comment.
fn without_coding(text: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate();
    let declares = |place: usize, line: &str| place < 2 && line.trim_start().starts_with('#');
    lines
        .map(|(at, it)| if declares(at, it) { it.replace("coding", "") } else { it.into() })
        .collect()
}

#[derive(Clone)]
struct Interpreter {
    program: OsString,
    /// Where it looks for modules.
    folders: Vec<PathBuf>,
}

/// A version manager's shim in front of the interpreter can take ten times as long to start.
fn real_interpreter(name: &'static str) -> Result<Interpreter, Error> {
    const ASK: &str = "import sys; print(sys.executable, *sys.path[1:], sep=chr(10))";
    static KNOWN: Mutex<BTreeMap<&str, Interpreter>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(interpreter) = known.get(name) {
        return Ok(interpreter.clone());
    }
    let ask = |command: &&str| {
        let words = command.split(' ').chain(["-X", "utf8", "-c", ASK]);
        let mut job = source::tool(&env::temp_dir(), words);
        job.folder = Some(Path::new("/").into());
        match source::run_tool(job) {
            Err(Error::Compile(_) | Error::Missing(_)) => None,
            outcome => Some(outcome),
        }
    };
    let commands = if name == "python3" { host::PYTHONS } else { &[name] };
    let answer =
        commands.iter().find_map(ask).ok_or_else(|| Error::Missing(commands[0].to_owned()))??;
    let mut lines = answer.lines();
    let program = lines.next().unwrap_or_default().into();
    let interpreter = Interpreter { program, folders: lines.map(PathBuf::from).collect() };
    Ok(known.entry(name).or_insert(interpreter).clone())
}
