//! `export`: a problem as an ICPC problem package, in the format `2023-07-draft`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use harness::{Entry, Stored};
use serde_json::json;
use uuid::Uuid;

use crate::checkout::create;
use crate::{arguments, hints};

/// The format's validators exit with 42 for yes and 43 for no.
const TRANSLATE_STATUS: &str =
    "case $? in\n  0) exit 42 ;;\n  1) exit 43 ;;\n  *) exit 1 ;;\nesac\n";

#[derive(clap::Args)]
pub struct Export {
    /// The problem
    #[arg(value_parser = arguments::problem)]
    problem: &'static Entry,
    /// A new or empty folder, which contest systems want named in lower-case letters and digits
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Export {
    pub fn run(self) -> Result<String> {
        let Self { problem, folder } = self;
        match fs::read_dir(&folder).map(|mut entries| entries.next().is_none()) {
            Ok(false) => bail!("{} is not empty; name a new or empty folder", folder.display()),
            Err(error) if error.kind() != ErrorKind::NotFound => {
                bail!("cannot use {}: {error}", folder.display())
            }
            _ => {}
        }
        let (name, program) = (problem.name, hints::program());
        let suite = problem.suite(&testdata::files(name));
        let suite =
            suite.with_context(|| format!("{name} must first pass `{program} verify {name}`"))?;

        let (title, statement) = statement(problem);
        create(&folder.join("problem.yaml"), &configuration(problem, title))?;
        create(&folder.join("statement/problem.en.md"), &format!("{}\n", statement.trim()))?;
        write_cases(&folder.join("data/sample"), &suite.samples)?;
        write_cases(&folder.join("data/secret"), &suite.secret)?;
        write_validator(&folder.join("input_validators/crosscheck"), name)?;
        if problem.has_check {
            let arguments = format!(r#"{name} "$1" --answer "$2" > "$3/judgemessage.txt""#);
            write_validator(&folder.join("output_validator"), &arguments)?;
        }
        let (samples, secret) = (suite.samples.len(), suite.secret.len());
        Ok(format!(
            "Wrote {}: {samples} sample and {secret} secret cases.\n",
            hints::quoted(folder)
        ))
    }
}

/// The README's title, and what stands between it and the first `##` heading.
fn statement(problem: &Entry) -> (&str, &str) {
    let head = problem.readme.split("\n## ").next().unwrap_or_default();
    let titled = head.strip_prefix("# ").and_then(|rest| rest.split_once('\n'));
    titled.unwrap_or((problem.name, head))
}

/// Strings are written as JSON, which YAML reads back unchanged.
fn configuration(problem: &Entry, title: &str) -> String {
    let uuid =
        Uuid::new_v5(&Uuid::NAMESPACE_URL, format!("crosscheck:{}", problem.name).as_bytes());
    format!(
        "problem_format_version: 2023-07-draft\nname: {}\nuuid: {uuid}\nsource: {}\n\
         limits:\n  time_limit: {:?}\n  memory: {}\n  output: 16\n",
        json!(title.trim()),
        json!(problem.origin),
        problem.limits.time.as_secs_f64(),
        problem.limits.megabytes,
    )
}

/// Cases run in the order of their names, which the format limits to a few characters.
fn write_cases(folder: &Path, cases: &[Stored]) -> Result<()> {
    for (number, case) in (1..).zip(cases) {
        let words =
            case.name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let name = words.fold(format!("{number:03}"), |name, word| name + "-" + word);
        create(&folder.join(format!("{name}.in")), &case.input)?;
        create(&folder.join(format!("{name}.ans")), &case.answer)?;
    }
    Ok(())
}

/// A validator that calls the installed program, so that the rules are not written twice.
fn write_validator(folder: &Path, arguments: &str) -> Result<()> {
    let build = "command -v crosscheck || { echo 'crosscheck must be on the PATH' >&2; exit 1; }\n";
    let run = format!("crosscheck validate {arguments}\n{TRANSLATE_STATUS}");
    for (name, script) in [("build", build), ("run", &run)] {
        let path = folder.join(name);
        create(&path, &format!("#!/bin/sh\n{script}"))?;
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
            .with_context(|| format!("cannot make {} executable", path.display()))?;
    }
    Ok(())
}
