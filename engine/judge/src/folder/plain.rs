//! Reading a folder whose files tell their roles by their names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::contents::{Contents, files_under, name_in};
use super::editors;
use super::layouts::answers_to;
use super::settings::{domjudge_seconds, number, read_yaml, scalar};
use base::error::{Error, unusable};
use harness::cases::recipe::CaseFiles;
use harness::model::compare::Spacing;
use harness::model::instance::Origin;
use run::Program;

/// A file with one of these extensions is no program, whatever its name starts with.
const NO_PROGRAMS: &str =
    "in out ans txt md pdf yaml yml json log h hpp o bin exe class jar pyc shape gz zip";
const ARCHIVES: [&str; 7] = ["gz", "zip", "xz", "bz2", "zst", "7z", "rar"];

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_program(path: &Path) -> bool {
    let extension = extension(path);
    !extension.is_empty() && !NO_PROGRAMS.split(' ').any(|other| other == extension)
}

pub fn read(folder: &Path) -> Result<Contents, Error> {
    let files = files_under(folder)?;
    let is_inner = |file: &&PathBuf| {
        (file.ends_with("problem.yaml") || file.ends_with("metadata.yaml"))
            && name_in(folder, file).contains('/')
    };
    if let Some(inner) = files.iter().find(is_inner).and_then(|file| file.parent()) {
        return Err(unusable(
            folder,
            format!("it holds other problems, such as {}; name one of them", inner.display()),
        ));
    }
    let mut contents = read_cases(folder, &files)?;
    read_programs(folder, &files, &mut contents, false)?;
    Ok(contents)
}

/// The cases among the files, and the folder's settings.
pub fn read_cases(folder: &Path, files: &[PathBuf]) -> Result<Contents, Error> {
    let mut contents = Contents::plain();
    let names: Vec<_> = files.iter().map(|path| name_in(folder, path)).collect();
    let by_lower_case: BTreeMap<_, _> =
        names.iter().map(|name| name.to_lowercase()).zip(files).collect();
    for (path, name) in files.iter().zip(&names) {
        let lower = name.to_lowercase();
        let answers =
            match lower.starts_with("singlegen") && !name.contains('/') && is_program(path) {
                true => Some(vec![format!("{lower}.out")]),
                false => answers_to(&lower).filter(|_| !Program::is_source(path)),
            };
        let Some(answers) = answers else { continue };
        if ARCHIVES.contains(&&*extension(path)) {
            contents.notes.push(format!("skipped {name}: unpack it to have it run"));
            continue;
        }
        // Where two files differ in case alone, each keeps its own answer.
        let alike = answers_to(name)
            .into_iter()
            .flatten()
            .map(|answer| folder.join(answer))
            .find(|answer| answer.is_file());
        let answer = alike.or_else(|| {
            answers.iter().find_map(|answer| by_lower_case.get(answer)).map(|&path| path.clone())
        });
        contents.cases.push(Arc::new(CaseFiles {
            origin: Origin::Stored(name[..].into()),
            input: path.clone(),
            answer,
        }));
    }
    editors::atcoder_tools(folder, &mut contents)?;
    read_metadata(folder, &mut contents)?;
    Ok(contents)
}

/// Beside a source of their own, people also write `slow.py` and `gen.py`, which count if `is_casual`.
pub fn read_programs(
    folder: &Path,
    files: &[PathBuf],
    contents: &mut Contents,
    is_casual: bool,
) -> Result<(), Error> {
    let on_top = || {
        files
            .iter()
            .map(|path| (name_in(folder, path).to_lowercase(), path))
            .filter(|(name, _)| !name.contains('/'))
    };
    let role = |starts: &[&str], casual: &[&str]| -> Vec<PathBuf> {
        let has_role = |name: &str, path: &Path| {
            let is_casual = is_casual
                && Program::is_source(path)
                && name.split(['_', '-', '.']).any(|word| casual.contains(&word));
            is_casual
                || (starts.iter().any(|start| name.starts_with(start))
                    && is_program(path)
                    && answers_to(name).is_none_or(|_| Program::is_source(path)))
        };
        on_top().filter(|(name, path)| has_role(name, path)).map(|(_, path)| path.clone()).collect()
    };
    contents.right = role(&["reference", "correct"], &["slow", "brute", "naive"]);
    contents.wrong = role(&["wrong", "rejected"], &[]);
    contents.generators = role(&["generator"], &["gen"]);
    contents.validators = role(&["validator"], &[]);
    contents.checkers.extend(only(folder, "checkers", role(&["checker"], &[]))?);
    contents.interactor = only(folder, "interactors", role(&["interactor"], &[]))?;
    let shapes = on_top().map(|(_, path)| path.clone()).filter(|path| extension(path) == "shape");
    contents.shape = only(folder, "shapes", shapes.collect())?;
    Ok(())
}

fn only(folder: &Path, what: &str, mut paths: Vec<PathBuf>) -> Result<Option<PathBuf>, Error> {
    match &paths[..] {
        [one, other, ..] => {
            let [one, other] = [one, other].map(|path| name_in(folder, path));
            Err(unusable(folder, format!("it has two {what}, {one} and {other}; keep one")))
        }
        _ => Ok(paths.pop()),
    }
}

fn read_metadata(folder: &Path, contents: &mut Contents) -> Result<(), Error> {
    let path = folder.join("metadata.yaml");
    let metadata = read_yaml(&path)?;
    let is_set = |key: &str| match &metadata[key] {
        value if value.is_badvalue() || value.is_null() => Ok(false),
        value => value
            .as_bool()
            .ok_or_else(|| unusable(&path, format!("expected `{key}` to be true or false"))),
    };
    contents.title = metadata["title"].as_str().map(str::to_owned);
    // testcase-ac writes 0 where the statement gives no one limit.
    let milliseconds = if metadata["timeLimitMs"].as_i64() == Some(0) {
        None
    } else {
        number(&path, &metadata, "timeLimitMs")?
    };
    let seconds = milliseconds.map(|count| count / 1000.0).or(domjudge_seconds(folder)?);
    contents.time = seconds.map(Duration::from_secs_f64).or(contents.time);
    contents.megabytes =
        number(&path, &metadata, "memoryLimitMb")?.map(|count| count.ceil() as u64);
    contents.is_output_only = is_set("outputOnly")?;
    contents.is_interactive |= is_set("interactive")?;
    if is_set("isSpecialJudge")? {
        contents.lacks_checker = Some("metadata.yaml says `isSpecialJudge`".into());
    }
    if let Some(text) = scalar(&metadata["tolerance"]) {
        let tolerance = Some(text.parse().unwrap_or(f64::NAN));
        contents.set_tolerance(&path, tolerance, tolerance)?;
    }
    let (ignores_case, is_free) = (is_set("ignoreCase")?, is_set("tokens")?);
    contents.each_group(|group| {
        group.comparison.ignores_case |= ignores_case;
        group.spacing = if is_free { Spacing::Never } else { group.spacing };
    });
    let file = |key: &str, ending| {
        scalar(&metadata[key])
            .or(scalar(&metadata["files"]).map(|name| name + ending))
            .unwrap_or_default()
    };
    contents.set_files(&path, [file("inputFile", ".in"), file("outputFile", ".out")])?;
    let codes = metadata["codes"].as_hash().into_iter().flatten();
    contents.dialects.extend(
        codes.filter_map(|(file, tag)| {
            Some((folder.join(file.as_str()?), tag.as_str()?.to_owned()))
        }),
    );
    Ok(())
}
