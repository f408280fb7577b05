//! A folder's package: its cases, its solutions, and its own programs behind the format's interface.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use judge::{Folder, Options, protocol, verify};
use run::{Portable, Verdict};
use walkdir::WalkDir;

use super::package::{About, Package};
use crate::hints;
use crate::judging::USUAL_CASES;
use crate::terminal::{Progress, remark};

/// How many cases are generated, besides one that catches each wrong solution.
const GENERATED: u64 = 64;

pub fn write(path: &Path, folder: &Folder, package: &mut Package) -> Result<()> {
    let contents = folder.contents();
    if contents.is_package {
        return copy_package(path, folder, package);
    }
    let progress = Progress::new();
    let report = verify::folder(folder, Options::new(0, USUAL_CASES), &|stage, done, total| {
        progress.show(stage, done, total)
    })?;
    progress.clear();
    let has_surprise = report.solutions.iter().any(|tried| tried.is_surprise());
    ensure!(
        !has_surprise,
        "it must first pass `{} verify {}`",
        hints::program(),
        hints::quoted(path)
    );

    folder.write_cases(GENERATED, |name, is_sample| package.place_case(name, is_sample))?;
    for tried in &report.solutions {
        if tried.outcome.is_err() {
            continue;
        }
        let kind = match tried.rejection().map(|rejection| rejection.verdict) {
            None => "accepted",
            Some(Verdict::WrongAnswer | Verdict::OutputLimit) => "wrong_answer",
            Some(Verdict::TimeLimit) => "time_limit_exceeded",
            Some(_) => "run_time_error",
        };
        package.copy(&tried.path, Path::new("submissions").join(kind).join(&tried.name))?;
        if let Some(it) =
            tried.rejection().filter(|it| it.stored.is_none() && !it.expected.is_empty())
        {
            package.add_case(
                &format!("catches {}", tried.name),
                false,
                [&it.input, &it.expected],
            )?;
        }
    }

    if let Some(shape) = folder.shape() {
        package.add("input_validators/shape.py", &shape.validator())?;
    }
    for (number, validator) in (1..).zip(&contents.validators) {
        wrap(
            folder,
            package,
            validator,
            &format!("input_validators/validator{number}"),
            protocol::as_input_validator,
        )?;
    }
    if let Some(checker) = &contents.checker {
        wrap(folder, package, checker, package.place_checker()?, protocol::as_output_validator)?;
    }
    for (is_missing, what) in [
        (folder.shape().is_none() && contents.validators.is_empty(), "input validator"),
        (contents.right.is_empty(), "accepted solution"),
    ] {
        if is_missing {
            remark("warning", &format!("the package has no {what}, since the folder has none"));
        }
    }

    let name = path.canonicalize()?.file_name().unwrap_or_default().display().to_string();
    let statement = ["description.md", "statement.md", "README.md"]
        .iter()
        .find_map(|file| fs::File::open(path.join(file)).ok());
    let statement = statement
        .map(base::text::read_text)
        .transpose()?
        .unwrap_or("The statement is given elsewhere.".into());
    let (title, has_checker) =
        (contents.title.as_deref().unwrap_or(&name), contents.checker.is_some());
    package.describe(About {
        name: &name,
        title,
        source: None,
        statement: &statement,
        limits: report.limits,
        has_checker,
    })
}

/// A package is one already, and lacks at most DOMjudge's time limit.
fn copy_package(path: &Path, folder: &Folder, package: &mut Package) -> Result<()> {
    let is_kept = |it: &walkdir::DirEntry| it.depth() == 0 || it.file_name() != ".git";
    for file in WalkDir::new(path).follow_links(true).into_iter().filter_entry(is_kept) {
        let file = file?;
        let name = file.path().strip_prefix(path)?;
        if file.file_type().is_file() {
            let calls_us = name.ends_with("run")
                && fs::read_to_string(file.path())
                    .is_ok_and(|it| it.contains("\ncrosscheck validate "));
            ensure!(
                !calls_us,
                "{} calls crosscheck; export the problem's crate again, by its name",
                file.path().display()
            );
            package.copy(file.path(), name)?;
            for (count, group) in package.cases.iter_mut().zip(["data/sample", "data/secret"]) {
                *count += usize::from(
                    name.starts_with(group) && name.extension().is_some_and(|it| it == "in"),
                );
            }
        }
    }
    if package.is_for_domjudge && !package.root.join(".timelimit").exists() {
        package.add_time_limit(folder.limits(None)?)?;
    }
    Ok(())
}

/// Puts a program into a folder, with scripts that build it and translate its exit status.
fn wrap(
    folder: &Folder,
    package: &Package,
    source: &Path,
    to: &str,
    script: fn(&str) -> String,
) -> Result<()> {
    let Some(Portable { source: name, headers, commands }) = folder.portable(source)? else {
        return package.copy(source, format!("{to}.ctd"));
    };
    let Some([build, run]) = commands else {
        bail!(
            "{}: a package cannot hold a validator or a checker in this language",
            source.display()
        )
    };
    for (name, path) in headers.iter().chain([&(name.into(), source.to_owned())]) {
        package.copy(path, Path::new(to).join(name))?;
    }
    let here = "here=\"$(dirname \"$0\")\"\n";
    package.add_script(format!("{to}/build"), &format!("{here}cd \"$here\" && {build}\n"))?;
    package.add_script(format!("{to}/run"), &format!("{here}{}", script(&run)))
}
