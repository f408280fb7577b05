//! Finding a problem: in a folder that is named, or beside a source.

use std::path::{Path, PathBuf};

use base::error::{Error, cannot_read, unusable};
use run::Program;

use super::contents::Contents;
use super::files::{entries, file_name, files_under, is_same_file, name_in, stem};
use super::sharing::Sharing;
use super::{editors, package, plain, polygon};

/// Beside a source, only these folders are looked into, and one that is named like the source.
const FOLDERS: [&str; 8] = ["test", "tests", "sample", "samples", "in", "out", "input", "output"];

/// What a folder holds, if it is in a format that has a file of its own to tell all about it.
fn read_package(folder: &Path) -> Result<Option<Contents>, Error> {
    if package::is_package(folder) {
        package::read(folder).map(Some)
    } else if polygon::is_package(folder) {
        polygon::read(folder).map(Some)
    } else {
        Ok(None)
    }
}

/// A folder that is named. If the source lies in it, only what is not another problem's counts.
pub fn read_named(folder: &Path, source: Option<&Path>) -> Result<Contents, Error> {
    if let Some(contents) = read_package(folder)? {
        return Ok(contents);
    }
    let mut files = files_under(folder)?;
    let is_inner = |file: &&PathBuf| {
        (file.ends_with("problem.yaml") || file.ends_with("metadata.yaml"))
            && name_in(folder, file).contains('/')
    };
    if let Some(inner) = files.iter().find(is_inner).and_then(|file| file.parent()) {
        let cause =
            format!("it holds other problems, such as {}; name one of them", inner.display());
        return Err(unusable(folder, cause));
    }
    let mut contents = plain::read_cases(folder, &files)?;
    if let Some(source) = source
        && is_same_file(folder, &source.with_file_name("."))
    {
        let sharing = Sharing::of(source, &entries(folder)?, &contents);
        if sharing.is_shared {
            files.retain(|file| sharing.is_own_helper(file) || plain::has_formal_role(file));
        }
        if sharing.is_shared && !sharing.own_cases.is_empty() {
            contents.cases = sharing.own_cases;
        }
    }
    plain::read_programs(folder, &files, source, &mut contents)?;
    Ok(contents)
}

/// The one source in the current folder that is no helper.
pub fn only_source() -> Result<PathBuf, Error> {
    let folder = Path::new(".");
    let mut sources = entries(folder)?;
    sources.retain(|path| path.is_file() && Program::is_source(path) && !plain::is_helper(path));
    let names: Vec<_> = sources.iter().map(|source| name_in(folder, source)).collect();
    match &names[..] {
        [only] => Ok(only.into()),
        [] => Err(unusable(
            folder,
            "this folder has no source of yours; name one, as in `judge mine.cpp`",
        )),
        _ => {
            Err(unusable(folder, format!("this folder has {}; name one of them", names.join(", "))))
        }
    }
}

/// The folder of the source's problem, and what belongs to the source there.
pub fn read(source: &Path) -> Result<(PathBuf, Contents), Error> {
    let whole = source.canonicalize().map_err(cannot_read(source))?;
    let folder =
        source.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let above = whole.ancestors().skip(2).take(2).filter(|above| {
        ["submissions", "solutions"].iter().any(|name| whole.starts_with(above.join(name)))
    });
    for folder in [folder].into_iter().chain(above) {
        if let Some(contents) = read_package(folder)? {
            return Ok((folder.to_owned(), contents));
        }
    }

    let entries = entries(folder)?;
    let mut files = files_near(source, &entries)?;
    let mut contents = plain::read_cases(folder, &files)?;
    let sharing = Sharing::of(source, &entries, &contents);
    let mut of_editor = Contents { cases: Vec::new(), ..contents.clone() };
    let has_editor =
        editors::cph(&whole, &mut of_editor)? || editors::cargo_compete(&whole, &mut of_editor)?;
    let is_shared = sharing.is_shared || (has_editor && sharing.has_other_sources());
    if is_shared {
        files.retain(|file| sharing.is_own_helper(file));
    }
    if has_editor {
        contents = of_editor;
        contents.cases.extend(sharing.own_cases);
    } else if sharing.is_shared {
        if sharing.own_cases.is_empty() && !contents.cases.is_empty() {
            let cause = format!(
                "several problems share its folder, and no case is named for it, as `{}_1.in` would be; \
                 rename its cases, or give them a folder of their own",
                stem(source)
            );
            return Err(unusable(source, cause));
        }
        contents.cases = sharing.own_cases;
    }
    if is_shared {
        contents.shared_as = source.file_stem().map(|name| name.to_string_lossy().into_owned());
    }
    plain::read_programs(folder, &files, Some(source), &mut contents)?;
    Ok((folder.to_owned(), contents))
}

fn files_near(source: &Path, entries: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in entries {
        let name = file_name(path);
        if path.is_file() && !is_same_file(path, source) {
            files.push(path.clone());
        } else if path.is_dir() && (name == stem(source) || FOLDERS.contains(&&*name)) {
            files.extend(
                files_under(path)?.into_iter().filter(|file| !file.ends_with("metadata.yaml")),
            );
        }
    }
    Ok(files)
}
