//! Finding the problem that belongs to a source, when no folder is named.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::contents::{Contents, files_under, is_litter};
use super::layouts::{self, EDITORS, PACKAGES};
use super::plain;
use base::error::{Error, cannot_read, unusable};
use harness::cases::recipe::CaseFiles;
use run::Program;

/// Beside a source, only these folders are looked into, and one that is named like the source.
const FOLDERS: &str = "test tests sample samples in out input output";

/// Words that name a kind of case or of program, and no problem.
const COMMON: &str = "sample samples test tests testcase case example input in random rand small medium large big max min edge \
    hack secret main sol solution mine my code answer slow brute naive gen generator reference correct wrong rejected \
    validator checker interactor template";

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_common(name: &str) -> bool {
    let word = name.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    COMMON.split(' ').any(|common| common.eq_ignore_ascii_case(word))
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).map_err(cannot_read(folder))?.flatten();
    let mut paths: Vec<_> = entries
        .filter(|entry| !is_litter(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    Ok(paths)
}

/// The folder of the source's problem, and what belongs to the source there. `has_judge` says that
/// a flag gives a checker or an interactor.
pub fn read(source: &Path, has_judge: bool) -> Result<(PathBuf, Contents), Error> {
    let whole = source.canonicalize().map_err(cannot_read(source))?;
    let folder =
        source.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let above = whole.ancestors().skip(2).take(2).filter(|above| {
        ["submissions", "solutions"].iter().any(|name| whole.starts_with(above.join(name)))
    });
    for folder in [folder].into_iter().chain(above) {
        if let Some((_, read)) = PACKAGES.iter().find(|(is_package, _)| is_package(folder)) {
            return Ok((folder.to_owned(), read(folder)?));
        }
    }

    let (own, all) = (stem(source), entries(folder)?);
    let mut files = Vec::new();
    for path in &all {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if path.is_file() && !same_file::is_same_file(path, source).unwrap_or(false) {
            files.push(path.clone());
        } else if path.is_dir() && (name == own || FOLDERS.split(' ').any(|folder| folder == name))
        {
            files.extend(
                files_under(path)?.into_iter().filter(|file| !file.ends_with("metadata.yaml")),
            );
        }
    }
    let mut contents = plain::read_cases(folder, &files)?;
    let mut of_editor = contents.clone();
    of_editor.cases.clear();
    let has_editor = EDITORS
        .iter()
        .try_fold(false, |found, read| Ok::<_, Error>(found || read(&whole, &mut of_editor)?))?;
    let sharing = Sharing::of(source, &all, &contents);
    if has_editor {
        of_editor.cases.extend(sharing.own_cases(&contents));
        contents = of_editor;
    } else if sharing.is_shared {
        contents.cases = sharing.own_cases(&contents);
        if contents.cases.is_empty() && !sharing.has_no_cases {
            let cause = format!(
                "several problems share its folder, and no case is named for it, as `{own}_1.in` would be; rename its cases, or give them a folder of their own"
            );
            return Err(unusable(source, cause));
        }
    }

    // In a shared folder, a helper must have the source's name among the words of its own.
    let is_own = |file: &PathBuf| {
        stem(file).split(['_', '-', '.']).any(|word| word == own)
            || stem(file).ends_with(&format!("_{own}"))
    };
    let has_rivals = sharing.is_shared || (has_editor && sharing.has_other_sources);
    files.retain(|file| !has_rivals || is_own(file));
    plain::read_programs(folder, &files, &mut contents, true)?;
    if contents.right.is_empty()
        && contents.checkers.is_empty()
        && !has_judge
        && contents.interactor.is_none()
    {
        (contents.shape, contents.generators) = (None, Vec::new());
    }
    if contents.cases.is_empty()
        && !contents.is_interactive
        && contents.shape.is_none()
        && contents.generators.is_empty()
    {
        return Err(unusable(
            source,
            "no case was found for it: none beside it, in test/ or tests/, or in an editor's file; add one, such as `sample-1.in` with `sample-1.out`",
        ));
    }
    Ok((folder.to_owned(), contents))
}

/// In a folder that was named, drops the cases that are named for other problems than the source's.
pub fn narrow(folder: &Path, source: &Path, contents: &mut Contents) -> Result<(), Error> {
    if same_file::is_same_file(folder, source.with_file_name(".")).unwrap_or(false) {
        let sharing = Sharing::of(source, &entries(folder)?, contents);
        let own = sharing.own_cases(contents);
        if sharing.is_shared && !own.is_empty() {
            contents.cases = own;
        }
    }
    Ok(())
}

/// Whether a folder holds several problems, and which cases are the source's.
struct Sharing {
    is_shared: bool,
    has_other_sources: bool,
    has_no_cases: bool,
    is_own: Vec<bool>,
}

impl Sharing {
    fn of(source: &Path, entries: &[PathBuf], contents: &Contents) -> Self {
        let own = stem(source);
        let sources = entries
            .iter()
            .filter(|path| path.is_file() && Program::is_source(path))
            .map(|path| stem(path));
        let others: Vec<_> = sources
            .filter(|other| {
                *other != own && !is_common(other) && !other.starts_with(&format!("{own}_"))
            })
            .collect();
        let owner = |name: &str| {
            let name = name.to_lowercase();
            let is_named_for = |stem: &&String| {
                let goes_on = |rest: &str| {
                    rest.starts_with(char::is_alphabetic)
                        || (stem.ends_with(|last: char| last.is_ascii_digit())
                            && rest.starts_with(|next: char| next.is_ascii_digit()))
                };
                name.split('/').any(|part| {
                    !is_common(part)
                        && part.strip_prefix(&stem[..]).is_some_and(|rest| !goes_on(rest))
                })
            };
            let by_layout = layouts::owner(name.rsplit('/').next().unwrap_or_default())
                .filter(|owner| *owner == own || !is_common(owner));
            by_layout.map(str::to_owned).or_else(|| {
                others
                    .iter()
                    .chain([&own])
                    .filter(is_named_for)
                    .max_by_key(|stem| stem.len())
                    .cloned()
            })
        };
        let owners: Vec<_> = contents
            .cases
            .iter()
            .map(|case| owner(case.origin.name().unwrap_or_default()))
            .collect();
        let mut foreign = owners.iter().flatten().filter(|owner| **owner != own);
        // A source called `main` has no name by which to disown the one problem that is there.
        let is_foreign = foreign.next().is_some_and(|first| {
            !is_common(&own) || others.contains(first) || foreign.any(|other| other != first)
        });
        let is_letter = |stem: &str| {
            stem.len() <= 2
                && stem.starts_with(|first: char| first.is_ascii_alphabetic())
                && !stem[1..].contains(char::is_alphabetic)
        };
        Self {
            is_shared: is_foreign
                || (is_letter(&own)
                    && others.iter().any(|other| is_letter(other) && other[..1] != own[..1])),
            has_other_sources: !others.is_empty(),
            has_no_cases: owners.is_empty(),
            is_own: owners.iter().map(|owner| owner.as_ref() == Some(&own)).collect(),
        }
    }

    fn own_cases(&self, contents: &Contents) -> Vec<Arc<CaseFiles>> {
        contents
            .cases
            .iter()
            .zip(&self.is_own)
            .filter(|case| *case.1)
            .map(|case| case.0.clone())
            .collect()
    }
}
