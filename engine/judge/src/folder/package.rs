//! Reading an ICPC problem package, in the legacy format or a later one.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use yaml_rust2::Yaml;

use super::contents::{Contents, Group, files_under, name_in, number, read_yaml};
use base::error::{Error, unusable};
use base::text::decode;
use harness::cases::recipe::CaseFiles;
use harness::model::compare::Comparison;
use harness::model::instance::Origin;
use run::Program;

/// What the format suggests where a package is silent.
const USUAL_MEGABYTES: u64 = 2048;

pub fn read(folder: &Path) -> Result<Contents, Error> {
    let path = folder.join("problem.yaml");
    let settings = read_yaml(&path)?;
    let kinds = [words(&settings["type"]), words(&settings["validation"])].concat();
    for kind in &kinds {
        let kind = if kind == "score" || kind == "scoring" { "scored" } else { kind };
        if ["interactive", "scored", "multi-pass", "submit-answer"].contains(&kind) {
            return Err(unusable(
                &path,
                format!("this problem is {kind}, and crosscheck judges no {kind} problems"),
            ));
        }
    }
    if folder.join("include").is_dir() {
        return Err(unusable(
            folder,
            "this problem adds files to each solution, which crosscheck does not do",
        ));
    }

    let is_legacy = words(&settings["problem_format_version"])
        .first()
        .is_none_or(|it| it.starts_with("legacy"));
    let title = settings["name"].as_str().or(settings["name"]["en"].as_str()).map(str::to_owned);
    let mut contents = Contents { title, is_package: true, ..Contents::default() };
    let mut programs = |names: &[&str]| programs(folder, names, &mut contents.notes);
    let right = programs(&["submissions/accepted"]);
    let wrong = programs(&WRONG);
    let validators = programs(&["input_validators", "input_format_validators"]);
    let mut checkers = programs(&["output_validators"]);
    checkers.extend(output_validator(folder));
    let is_custom = kinds.iter().any(|kind| kind == "custom");
    match checkers.len() {
        _ if is_legacy && !is_custom => {}
        0 if is_custom => {
            return Err(unusable(
                &path,
                "it says `validation: custom`, but there is no output validator",
            ));
        }
        0 | 1 => contents.checker = checkers.pop(),
        _ => return Err(unusable(folder, "it has several output validators; keep one")),
    }
    (contents.right, contents.wrong, contents.validators) = (right, wrong, validators);
    // The quickest to run makes the best reference.
    contents.right.sort_by_key(|path| Program::slowness(path));

    read_limits(folder, &settings["limits"], is_legacy, &mut contents)?;
    read_data(folder, words(&settings["validator_flags"]), &mut contents)?;
    Ok(contents)
}

const WRONG: [&str; 4] = [
    "submissions/wrong_answer",
    "submissions/time_limit_exceeded",
    "submissions/run_time_error",
    "submissions/rejected",
];

/// A string or a list of strings, as words.
fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => {
            text.split_whitespace().map(str::to_owned).collect()
        }
        Yaml::Integer(number) => vec![number.to_string()],
        Yaml::Array(items) => items.iter().flat_map(words).collect(),
        _ => Vec::new(),
    }
}

/// By the format this folder is the program. For problemtools, it holds the program's folder.
fn output_validator(package: &Path) -> Option<PathBuf> {
    let name = "output_validator";
    match &programs(package, &[name], &mut Vec::new())[..] {
        [only] if only.is_dir() => Some(only.clone()),
        _ => Some(package.join(name)).filter(|path| path.is_dir()),
    }
}

/// Each file and folder in these folders is a program, apart from stray files.
fn programs(folder: &Path, names: &[&str], notes: &mut Vec<String>) -> Vec<PathBuf> {
    let entries = names.iter().flat_map(|name| fs::read_dir(folder.join(name))).flatten().flatten();
    let mut paths: Vec<_> = entries
        .filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."))
        .map(|it| it.path())
        .collect();
    paths.sort();
    paths.retain(|path| {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let is_stray = path.ends_with("__pycache__")
            || extension.ends_with('~')
            || ["bak", "bin", "exe", "out", "o", "h", "class", "pyc", "md", "txt", "orig"]
                .contains(&&*extension);
        notes.extend(
            is_stray.then(|| format!("skipped {}: it is no program", name_in(folder, path))),
        );
        !is_stray
    });
    paths
}

fn read_limits(
    folder: &Path,
    limits: &Yaml,
    is_legacy: bool,
    contents: &mut Contents,
) -> Result<(), Error> {
    let path = folder.join("problem.yaml");
    contents.megabytes =
        Some(number(&path, limits, "memory")?.map_or(USUAL_MEGABYTES, |it| it.ceil() as u64));
    let mut seconds = number(&path, limits, "time_limit")?;

    // DOMjudge has two files of its own for this.
    let read = |name| fs::read(folder.join(name)).ok().map(|bytes| (name, decode(&bytes)));
    let in_ini = read("domjudge-problem.ini").and_then(|(name, text)| {
        let settings = text.lines().filter_map(|line| line.split_once('='));
        Some((
            name,
            settings.into_iter().find(|it| it.0.trim() == "timelimit")?.1.replace(['"', '\''], ""),
        ))
    });
    if let Some((name, text)) = in_ini.or(read(".timelimit")).filter(|_| seconds.is_none()) {
        let stated =
            text.trim().parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
        seconds = Some(
            stated
                .ok_or_else(|| unusable(&folder.join(name), "expected a time limit in seconds"))?,
        );
    }
    contents.time = seconds.map(Duration::from_secs_f64);
    contents.time_rule = Some(match is_legacy {
        true => (number(&path, limits, "time_multiplier")?.unwrap_or(5.0), 1.0),
        false => (
            number(&path, &limits["time_multipliers"], "ac_to_time_limit")?.unwrap_or(2.0),
            number(&path, limits, "time_resolution")?.unwrap_or(1.0),
        ),
    });
    Ok(())
}

fn read_data(folder: &Path, flags: Vec<String>, contents: &mut Contents) -> Result<(), Error> {
    let mut groups = vec![folder.join("data")];
    for top in ["data/sample", "data/secret"]
        .map(|name| folder.join(name))
        .into_iter()
        .filter(|it| it.exists())
    {
        for input in
            files_under(&top)?.into_iter().filter(|it| it.extension().is_some_and(|it| it == "in"))
        {
            if input.with_extension("files").exists() {
                return Err(unusable(
                    &input,
                    "this case gives solutions more files, which crosscheck does not do",
                ));
            }
            groups.extend(
                input.ancestors().skip(1).take_while(|it| it.starts_with(&top)).map(Path::to_owned),
            );
            let answer = Some(input.with_extension("ans")).filter(|answer| answer.exists());
            contents.cases.push(Arc::new(CaseFiles {
                origin: Origin::Stored(name_in(folder, &input).into()),
                input,
                answer,
            }));
        }
    }
    groups.sort();
    groups.dedup();

    // A group has the settings of the one around it, unless it says otherwise.
    let mut inherited: Vec<(PathBuf, [Vec<String>; 2])> = Vec::new();
    for group in groups {
        let outer = inherited.iter().rfind(|outer| group.starts_with(&outer.0));
        let (mut arguments, mut source) =
            (outer.map(|it| it.1.clone()).unwrap_or_default(), folder.join("problem.yaml"));
        for file in ["testdata.yaml", "test_group.yaml"].map(|name| group.join(name)) {
            let settings = read_yaml(&file)?;
            for (side, arguments) in ["output", "input"].into_iter().zip(&mut arguments) {
                let given =
                    ["flags", "args"].map(|kind| &settings[&*format!("{side}_validator_{kind}")]);
                if let Some(given) = given.into_iter().find(|it| !it.is_badvalue()) {
                    (*arguments, source) = (words(given), file.clone());
                }
            }
        }
        let for_output = [&flags[..], &arguments[0]].concat();
        let default = if contents.checker.is_none() {
            comparison(&source, &for_output)?
        } else {
            Group::default()
        };
        let [checker_arguments, validator_arguments] =
            [&for_output, &arguments[1]].map(|it| it.iter().map(Into::into).collect());
        contents.groups.push((
            name_in(folder, &group) + "/",
            Group { checker_arguments, validator_arguments, ..default },
        ));
        inherited.push((group, arguments));
    }
    Ok(())
}

/// The format's own comparison, which ignores case unless it is told not to.
fn comparison(source: &Path, flags: &[String]) -> Result<Group, Error> {
    let mut group = Group {
        comparison: Comparison { ignores_case: true, ..Comparison::default() },
        ..Group::default()
    };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let value = flags.next().and_then(|it| it.parse().ok()).filter(|it: &f64| *it >= 0.0);
            value
                .map(Some)
                .ok_or_else(|| unusable(source, format!("expected a number after `{flag}`")))
        };
        match &flag[..] {
            "case_sensitive" => group.comparison.ignores_case = false,
            "space_change_sensitive" => group.is_exact = true,
            "float_absolute_tolerance" => group.comparison.absolute = tolerance()?,
            "float_relative_tolerance" => group.comparison.relative = tolerance()?,
            "float_tolerance" => {
                [group.comparison.absolute, group.comparison.relative] = [tolerance()?; 2]
            }
            _ => {
                return Err(unusable(
                    source,
                    format!("`{flag}` is no flag of the default output validator"),
                ));
            }
        }
    }
    Ok(group)
}
