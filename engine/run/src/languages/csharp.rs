//! C#, on .NET if its SDK is installed, and else on Mono.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::source::{self, Built, Runtime, Source};
use base::error::{Error, cannot, unusable};

/// What a new project of .NET's takes for granted.
const USINGS: &str = "System System.Collections.Generic System.IO System.Linq System.Threading System.Threading.Tasks";

/// Errors of Mono's that may only mean that it is older than the source.
const OF_AGE: [&str; 6] = ["CS1525", "CS1644", "CS0246", "CS0234", "CS1061", "CS0117"];

pub fn build(source: &Source) -> Result<Built, Error> {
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
    let ((_, sdk), (version, runtime)) =
        (newest("--list-sdks", "")?, newest("--list-runtimes", "Microsoft.NETCore.App")?);
    let build = source.cached((identity, &sdk, &runtime), |folder| {
let files = fs::read_dir(&runtime).map_err(cannot("find .NET's libraries"))?.flatten();
let is_library = |name: &str| name.ends_with(".dll") && (name.starts_with("System") || name == "Microsoft.CSharp.dll") && !name.contains("Native");
let libraries = files.filter(|file| is_library(&file.file_name().to_string_lossy()));
source::write(folder, "libraries.rsp", libraries.map(|file| format!("-r:\"{}\"\n", file.path().display())).collect::<String>())?;
let settings = format!(r#"{{"runtimeOptions":{{"framework":{{"name":"Microsoft.NETCore.App","version":"{version}"}}}}}}"#);
source::write(folder, "program.runtimeconfig.json", settings)?;
source::write(folder, "usings.cs", USINGS.split(' ').map(|name| format!("global using {name};\n")).collect::<String>())?;
source.copy_as_text(folder)?;

let options = "-nologo -noconfig -optimize -unsafe -warn:0 -d:ONLINE_JUDGE -out:program.dll @libraries.rsp".split(' ').map(OsString::from);
let options: Vec<_> = ["dotnet".into(), sdk.join("Roslyn/bincore/csc.dll").into()].into_iter().chain(options).collect();
let compile = |more: Option<&str>| {
let mut job = source.job(folder, &options, more.into_iter().map(Into::into).chain([source.copy_name().into()]));
job.set("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
source.compile(job, folder)
};
// An older source may have a class of its own by a name that those bring in.
compile(Some("usings.cs")).or_else(|error| compile(None).map_err(|_| error))
})?;
    Ok(source.built(
        Runtime::Hosted(vec!["dotnet".into(), build.folder.join("program.dll").into()]),
        build,
    ))
}

fn with_mono(source: &Source, identity: u64) -> Result<Built, Error> {
    let build = source.cached(identity, |folder| {
let options = "mcs -optimize -unsafe -warn:0 -codepage:utf8 -d:ONLINE_JUDGE -r:System.Numerics -out:program.exe";
source.compile(source.job(folder, options.split(' '), [source.copy_as_text(folder)?]), folder)
});
    let build = build.map_err(|error| match error {
        Error::Compile(words) if OF_AGE.iter().any(|code| words.contains(code)) => unusable(
            &source.path,
            format!("Mono knows only C# 7; for a verdict on this, install the .NET SDK:\n{words}"),
        ),
        other => other,
    })?;
    Ok(source.built(
        Runtime::Hosted(vec!["mono".into(), build.folder.join("program.exe").into()]),
        build,
    ))
}
