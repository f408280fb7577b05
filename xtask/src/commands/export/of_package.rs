//! A folder that is a package already: it is copied, and for DOMjudge put into the legacy format.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness::Limits;
use judge::Folder;
use walkdir::WalkDir;

use super::package::{About, Format, Package};

/// Of the hidden files, these are part of a package.
const WANTED: [&str; 1] = [".timelimit"];

/// Refuses a file that a link brings in from elsewhere, where it may be private.
pub fn ensure_inside(folder: &Path, file: &Path) -> Result<()> {
    let is_inside = file.canonicalize()?.starts_with(folder.canonicalize()?);
    ensure!(is_inside, "{} is a link out of the folder; put the file itself there", file.display());
    Ok(())
}

/// The files of a folder that are not hidden.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(name.starts_with('.') || name == "__pycache__")
            || WANTED.contains(&&*name)
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown) {
        let entry = entry?;
        ensure_inside(folder, entry.path())?;
        files.extend(entry.file_type().is_file().then(|| entry.into_path()));
    }
    Ok(files)
}

pub fn write(path: &Path, folder: &Folder, limits: Limits, package: &mut Package) -> Result<()> {
    let contents = folder.contents();
    ensure!(
        package.format != Format::Final,
        "a package keeps its own format; leave out --bapctools"
    );
    let is_converted = package.format == Format::Legacy && !contents.is_legacy;
    for file in files(path)? {
        let name = file.strip_prefix(path)?;
        let calls_us = name.ends_with("run")
            && fs::read_to_string(&file).is_ok_and(|text| text.contains("\ncrosscheck validate "));
        ensure!(
            !calls_us,
            "{} calls crosscheck; export the problem's crate again, by its name",
            file.display()
        );
        if let Some(name) = if is_converted {
            legacy_name(name, path, contents.interactor.as_ref().or(contents.checkers.last()))
        } else {
            Some(name.to_owned())
        } {
            package.copy(&file, name)?;
        }
        for (count, group) in package.cases.iter_mut().zip(["data/sample", "data/secret"]) {
            *count += usize::from(
                name.starts_with(group) && name.extension().is_some_and(|it| it == "in"),
            );
        }
    }
    if is_converted {
        return describe(path, folder, limits, package);
    }
    if package.format == Format::Legacy && !package.root.join(".timelimit").exists() {
        package.add_time_limit(limits)?;
    }
    Ok(())
}

/// Where the legacy format has this file. Settings are left out, and written afresh.
fn legacy_name(name: &Path, package: &Path, validator: Option<&PathBuf>) -> Option<PathBuf> {
    let moved = |from: &Path, to: &str| Some(Path::new(to).join(name.strip_prefix(from).ok()?));
    if name.extension().is_some_and(|it| it == "yaml") || name.ends_with(".timelimit") {
        None
    } else if name.starts_with("output_validator") {
        moved(validator?.strip_prefix(package).ok()?, "output_validators/check")
    } else {
        moved("statement".as_ref(), "problem_statement").or(Some(name.to_owned()))
    }
}

fn describe(path: &Path, folder: &Folder, limits: Limits, package: &Package) -> Result<()> {
    let contents = folder.contents();
    ensure!(contents.constants.is_empty(), "it has `constants`, which DOMjudge's format lacks");
    let flags = contents.checker_arguments().context("its groups differ in `output_validator_args`, and DOMjudge's format has one setting for all")?;

    let statements = fs::read_dir(path.join("statement"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut statements: Vec<_> = statements
        .filter(|file| {
            file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"problem."))
        })
        .collect();
    statements.sort_by_key(|file| (!file.to_string_lossy().contains(".en."), file.clone()));
    let of_kind =
        |kind: &str| statements.iter().find(|file| file.extension().is_some_and(|it| it == kind));
    let read = |file: &PathBuf| fs::File::open(file).and_then(base::text::read_text);
    let statement = match (of_kind("md"), of_kind("tex")) {
        (Some(file), _) => read(file)?,
        (None, Some(file)) => format!("````latex\n{}\n````", read(file)?),
        (None, None) => "The statement is given elsewhere.".to_owned(),
    };
    let name = path.canonicalize()?.file_name().unwrap_or_default().display().to_string();
    let (title, has_checker) =
        (contents.title.as_deref().unwrap_or(&name), !contents.checkers.is_empty());
    package.describe(About {
        name: &name,
        title,
        source: None,
        statement: &statement,
        limits,
        has_checker,
        is_interactive: contents.interactor.is_some(),
        flags: flags.to_vec(),
    })?;
    if let Some(file) = of_kind("pdf") {
        fs::remove_file(package.root.join("problem_statement/problem.html"))?;
        package.copy(file, "problem.pdf")?;
    }
    Ok(())
}
