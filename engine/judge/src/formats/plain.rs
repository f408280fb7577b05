//! Reading a folder whose files tell their roles by their names.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use base::error::{Error, unusable};
use problem::compare::Spacing;
use problem::instance::Origin;
use problem::recipe::CaseFiles;
use run::Program;
use yaml_rust2::Yaml;

use super::contents::Contents;
use super::demand::Demand;
use super::editors;
use super::files::{extension, file_name, is_same_file, name_in, stem};
use super::layouts::answers_to;
use super::settings::{
    domjudge_seconds, number, read_small, read_yaml, scalar, with_keys_as_spelled,
};
use super::sharing::{SEPARATORS, rest_of};
use crate::sites::Site;

/// A file with one of these extensions is no program, whatever its name starts with.
const NO_PROGRAMS: &str =
    "in out ans txt md pdf yaml yml json log h hpp o bin exe class jar pyc shape gz zip";
const ARCHIVES: [&str; 7] = ["gz", "zip", "xz", "bz2", "zst", "7z", "rar"];

/// The name of a helper starts with one of these.
const RIGHT: &[&str] = &["reference", "correct"];
const WRONG: &[&str] = &["wrong", "rejected"];
const OTHER_ROLES: &[&str] = &["generator", "validator", "checker", "interactor"];

/// Or else it has one of these words in it, as people write them beside a source of their own.
const BRUTE_FORCE: &[&str] = &["slow", "brute", "naive"];
const GENERATOR: &[&str] = &["gen"];

/// The settings of `metadata.yaml`.
const KEYS: &str = "title url timeLimitMs memoryLimitMb outputOnly interactive isSpecialJudge \
    tolerance ignoreCase tokens files inputFile outputFile codes";

fn is_program(path: &Path) -> bool {
    let extension = extension(path);
    !extension.is_empty() && !NO_PROGRAMS.split(' ').any(|other| other == extension)
}

/// The cases among the files, and the folder's settings.
pub fn read_cases(folder: &Path, files: &[PathBuf]) -> Result<Contents, Error> {
    let mut contents = Contents::plain();
    let names: Vec<_> = files.iter().map(|path| name_in(folder, path)).collect();
    let by_lower_case: BTreeMap<_, _> =
        names.iter().map(|name| name.to_lowercase()).zip(files).collect();
    for (path, name) in files.iter().zip(&names) {
        let lower = name.to_lowercase();
        let answers = if lower.starts_with("singlegen") && !name.contains('/') && is_program(path) {
            contents.printed_cases.push(path.clone());
            vec![format!("{lower}.out")]
        } else if !Program::is_source(path)
            && let Some(answers) = answers_to(&lower)
        {
            answers
        } else {
            continue;
        };
        if ARCHIVES.contains(&&*extension(path)) {
            contents.notes.push(format!("skipped {name}: unpack it to have it run"));
            continue;
        }
        // Where two files differ in case alone, each keeps its own answer.
        let alike = answers_to(name).into_iter().flatten().map(|answer| folder.join(answer));
        let others = answers.iter().filter_map(|answer| by_lower_case.get(answer));
        let answer = alike
            .chain(others.map(|&path| path.clone()))
            .find(|answer| answer.is_file() && !is_executable(answer));
        if is_placeholder(path, answer.as_deref()) {
            continue;
        }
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

/// A build may be called `a.out` too.
fn is_executable(path: &Path) -> bool {
    const STARTS: [&[u8]; 4] = [b"\x7fELF", b"MZ\x90\0", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && STARTS.contains(&&start[..])
}

/// Editors make a new case as two empty files.
fn is_placeholder(input: &Path, answer: Option<&Path>) -> bool {
    let is_blank =
        |path| read_small(path, 64).is_ok_and(|text| text.is_some_and(|it| it.trim().is_empty()));
    is_blank(input) && answer.is_none_or(is_blank)
}

/// `name` is what tells the file's role.
fn is_called(path: &Path, name: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| name.starts_with(start))
        && is_program(path)
        && (answers_to(&file_name(path)).is_none() || Program::is_source(path))
}

pub fn has_formal_role(path: &Path) -> bool {
    is_formal(path, &stem(path))
}

pub fn is_helper(path: &Path) -> bool {
    let is_casual = |word: &str| BRUTE_FORCE.contains(&word) || GENERATOR.contains(&word);
    has_formal_role(path)
        || stem(path).starts_with("singlegen")
        || stem(path).split(SEPARATORS).any(is_casual)
}

fn is_formal(path: &Path, name: &str) -> bool {
    [RIGHT, WRONG, OTHER_ROLES].iter().any(|starts| is_called(path, name, starts))
        || extension(path) == "shape"
}

/// The helpers among the files. `source` is the program that is to be judged, if one is.
pub fn read_programs(
    folder: &Path,
    files: &[PathBuf],
    source: Option<&Path>,
    contents: &mut Contents,
) -> Result<(), Error> {
    let on_top = |is_such: &dyn Fn(&Path) -> bool| -> Vec<PathBuf> {
        files
            .iter()
            .filter(|path| !name_in(folder, path).contains('/') && is_such(path))
            .cloned()
            .collect()
    };
    // The source's own name may be a title such as "Slow Walk", and says nothing of a role.
    let title = source.map(stem).filter(|_| contents.shared_as.is_some());
    let role_name = |path: &Path| {
        title.as_ref().and_then(|title| rest_of(&stem(path), title)).unwrap_or(stem(path))
    };
    let called = |starts: &[&str]| on_top(&|path| is_called(path, &role_name(path), starts));
    let casual = |words: &[&str]| {
        on_top(&|path| {
            let name = role_name(path);
            Program::is_source(path)
                && !is_formal(path, &name)
                && !source.is_some_and(|source| is_same_file(path, source))
                && name.split(SEPARATORS).any(|word| words.contains(&word))
        })
    };
    contents.right = called(RIGHT);
    contents.wrong = called(WRONG);
    contents.generators = called(&["generator"]);
    contents.validators = called(&["validator"]);
    contents.checkers.extend(only(folder, "checkers", called(&["checker"]))?);
    contents.interactor = only(folder, "interactors", called(&["interactor"]))?;
    contents.shape = only(folder, "shapes", on_top(&|path| extension(path) == "shape"))?;
    let is_statement = |path: &Path| role_name(path) == "problem" && extension(path) == "txt";
    contents.statement = on_top(&is_statement).pop();

    if contents.right.is_empty() {
        contents.right = casual(BRUTE_FORCE);
        contents
            .demands
            .extend(contents.right.iter().map(|path| (path.clone(), Demand::BRUTE_FORCE)));
    }
    // What a seed stands for in `gen` does not depend on a generator with a casual name.
    if contents.generators.is_empty() && (source.is_some() || contents.shape.is_none()) {
        contents.generators = casual(GENERATOR);
    }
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
    let metadata = with_keys_as_spelled(read_yaml(&path)?, KEYS);
    let is_set = |key: &str| match &metadata[key] {
        value if value.is_badvalue() || value.is_null() => Ok(false),
        value => value
            .as_bool()
            .ok_or_else(|| unusable(&path, format!("expected `{key}` to be true or false"))),
    };
    contents.site = metadata["url"].as_str().and_then(Site::of).or(contents.site);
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
    if !matches!(metadata["tolerance"], Yaml::BadValue | Yaml::Null) {
        let number = scalar(&metadata["tolerance"]).and_then(|text| text.trim().parse().ok());
        let tolerance = Some(number.unwrap_or(f64::NAN));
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
