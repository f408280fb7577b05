//! C#, on .NET if its SDK is installed, and else on Mono.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use base::error::{Error, cannot, unusable};

use super::language::{Allowance, Checks, Language};
use super::source::{self, Built, Source, Syntax, Warm};
use crate::sampling::Sampling;

pub const CSHARP: Language = Language {
    name: "C#",
    tool: || if source::identity("dotnet").is_ok() { "dotnet" } else { "mcs" }.into(),
    to_install: "the .NET SDK, or Mono",
    extensions: &["cs"],
    code: "csharp",
    syntax: Syntax::Other,
    allowance: Allowance::MANAGED,
    out_of_memory: Some("OutOfMemoryException"),
    out_of_stack: Some("Stack overflow"),
    last_words: &["Unhandled Exception"],
    checks: Checks::Lacking,
    sampling: Sampling::Lacking,
    driver: None,
    slow_streams: &[],
    has_fixed_stack: false,
    flush: "Console.Out.Flush()",
    empty_program: "class Program { static void Main() {} }",
    build,
    tune: |job, heap| {
        job.set("DOTNET_GCHeapHardLimit", format!("{:x}", heap << 20));
        job.set("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    },
    commands: None,
};

const CSC_OPTIONS: &str =
    "-nologo -noconfig -optimize -unsafe -warn:0 -d:ONLINE_JUDGE -out:program.dll @libraries.rsp";
const MCS: &str = "mcs -optimize -unsafe -warn:0 -codepage:utf8 -d:ONLINE_JUDGE \
                   -r:System.Numerics -out:program.exe";

/// What a new project of .NET's takes for granted.
const USINGS: &str = "System System.Collections.Generic System.IO System.Linq System.Threading System.Threading.Tasks";

/// Errors of Mono's that may only mean that it is older than the source.
const OF_AGE: [&str; 6] = ["CS1525", "CS1644", "CS0246", "CS0234", "CS1061", "CS0117"];

fn build(source: &Source) -> Result<Built, Error> {
    match (source::identity("dotnet"), source::identity("mcs")) {
        (Err(_), Ok(mono)) => with_mono(source, mono),
        (dotnet, _) => with_dotnet(source, dotnet?),
    }
}

/// The version and the folder of the newest part that `dotnet` lists, as in `NAME 8.0.1 [FOLDER]`.
fn newest(flag: &str, name: &str) -> Result<(String, PathBuf), Error> {
    let listed = source::run_tool(source::tool(&env::temp_dir(), ["dotnet", flag]))?;
    let part = |line: &str| {
        let (version, folder) =
            line.strip_prefix(name)?.trim().strip_suffix(']')?.split_once(" [")?;
        Some((version.to_owned(), Path::new(folder).join(version)))
    };
    listed.lines().filter_map(part).next_back().ok_or(Error::Missing("the .NET SDK".into()))
}

/// The compiler is called directly, which takes a fifth of the time of `dotnet build`.
fn with_dotnet(source: &Source, identity: u64) -> Result<Built, Error> {
    let (_, sdk) = newest("--list-sdks", "")?;
    let (version, runtime) = newest("--list-runtimes", "Microsoft.NETCore.App")?;
    let build = source.cached((identity, &sdk, &runtime), |folder| {
        write_project(folder, &version, &runtime)?;
        source.copy_as_text(folder)?;
        let compile = |files: &[&str]| {
            let mut options = vec!["dotnet".into(), sdk.join("Roslyn/bincore/csc.dll").into()];
            options.extend(CSC_OPTIONS.split(' ').map(OsString::from));
            let mut job = source.job(folder, options, files.iter().map(OsString::from));
            job.set("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
            source.compile(job, folder)
        };
        // An older source may have a class of its own by a name that those bring in.
        let copy = source.copy_name();
        compile(&["usings.cs", &copy]).or_else(|error| compile(&[&copy]).map_err(|_| error))
    })?;
    let command = vec!["dotnet".into(), build.folder.join("program.dll").into()];
    Ok(source.built(command, Warm::Never, build))
}

/// The files that `dotnet build` would work out from a project.
fn write_project(folder: &Path, version: &str, runtime: &Path) -> Result<(), Error> {
    let mut libraries = String::new();
    for file in fs::read_dir(runtime).map_err(cannot("find .NET's libraries"))?.flatten() {
        let name = file.file_name().to_string_lossy().into_owned();
        let is_standard = name.starts_with("System") || name == "Microsoft.CSharp.dll";
        if is_standard && name.ends_with(".dll") && !name.contains("Native") {
            libraries += &format!("-r:\"{}\"\n", file.path().display());
        }
    }
    source::write(folder, "libraries.rsp", libraries)?;
    let framework = format!(r#"{{"name":"Microsoft.NETCore.App","version":"{version}"}}"#);
    let settings = format!(r#"{{"runtimeOptions":{{"framework":{framework}}}}}"#);
    source::write(folder, "program.runtimeconfig.json", settings)?;
    let usings: String = USINGS.split(' ').map(|name| format!("global using {name};\n")).collect();
    source::write(folder, "usings.cs", usings).map(drop)
}

fn with_mono(source: &Source, identity: u64) -> Result<Built, Error> {
    let build = source.cached(identity, |folder| {
        let copy = source.copy_as_text(folder)?;
        source.compile(source.job(folder, MCS.split_whitespace(), [copy]), folder)
    });
    let build = build.map_err(|error| match error {
        Error::Compile(words) if OF_AGE.iter().any(|code| words.contains(code)) => unusable(
            &source.path,
            format!("Mono knows only C# 7; for a verdict on this, install the .NET SDK:\n{words}"),
        ),
        other => other,
    })?;
    let command = vec!["mono".into(), build.folder.join("program.exe").into()];
    Ok(source.built(command, Warm::Never, build))
}
