//! Reading an ICPC problem package, in the legacy format or a later one.

mod data;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use base::error::{Error, unusable};
use base::limits::Limits;
use run::{Language, Program};
use yaml_rust2::Yaml;

use super::contents::{Contents, HELPER_LIMITS, TimeRule, Trust};
use super::demand::Demand;
use super::files::{extension, name_in};
use super::protocol::Protocol;
use super::settings::{domjudge_seconds, number, read_yaml, scalar, words};

/// What the format suggests where a package is silent.
const USUAL_MEGABYTES: u64 = 2048;

/// Files with these extensions lie among programs, and are none.
const STRAYS: &str = "bak bin exe out o h hpp class pyc md txt orig identifier";

/// Folders that change how a solution is judged, in ways that are not followed here.
const REFUSED: [(&str, &str); 2] =
    [("include", "adds files to each solution"), ("static_validator", "has a static validator")];

pub fn is_package(folder: &Path) -> bool {
    let has = |name| folder.join(name).symlink_metadata().is_ok();
    has("problem.yaml") || (has("domjudge-problem.ini") && has("data"))
}

pub fn read(folder: &Path) -> Result<Contents, Error> {
    let path = folder.join("problem.yaml");
    let settings = read_yaml(&path)?;
    let kinds = [words(&settings["type"]), words(&settings["validation"])].concat();
    for kind in &kinds {
        let kind = if kind == "score" || kind == "scoring" { "scored" } else { kind };
        if !["pass-fail", "default", "custom", "interactive"].contains(&kind) {
            return Err(unusable(
                &path,
                format!("this problem is {kind}, and crosscheck judges no {kind} problems"),
            ));
        }
    }
    if let Some((name, what)) = REFUSED.into_iter().find(|refused| folder.join(refused.0).is_dir())
    {
        return Err(unusable(
            &folder.join(name),
            format!("this problem {what}, which crosscheck does not do"),
        ));
    }

    let mut contents = Contents {
        title: settings["name"].as_str().or(settings["name"]["en"].as_str()).map(str::to_owned),
        is_package: true,
        trust: Trust::Data,
        protocol: Protocol::Icpc,
        validator_protocol: Protocol::Icpc,
        is_legacy: words(&settings["problem_format_version"])
            .first()
            .is_none_or(|version| version.starts_with("legacy")),
        constants: constants(&settings["constants"]),
        languages: words(&settings["languages"])
            .into_iter()
            .filter(|language| language != "all")
            .collect(),
        ..Contents::default()
    };
    let is_interactive = kinds.iter().any(|kind| kind == "interactive");
    read_programs(
        folder,
        is_interactive || kinds.iter().any(|kind| kind == "custom"),
        &mut contents,
    )?;
    read_limits(folder, &settings["limits"], &mut contents)?;
    data::read(folder, &words(&settings["validator_flags"]), &mut contents)?;
    if is_interactive {
        contents.interactor = contents.checkers.pop();
        if !contents.checkers.is_empty() {
            return Err(unusable(
                folder,
                "it is interactive, and has several output validators; keep one",
            ));
        }
    }
    contents.has_secret_cases =
        contents.cases.iter().any(|case| case.input.starts_with(folder.join("data/secret")));
    Ok(contents)
}

fn constants(settings: &Yaml) -> Vec<(String, String)> {
    let mut constants = Vec::new();
    for (name, value) in settings.as_hash().into_iter().flatten() {
        let (name, plain) =
            (scalar(name).unwrap_or_default(), scalar(value).or(scalar(&value["value"])));
        let variants = value.as_hash().into_iter().flatten().filter_map(|(variant, value)| {
            Some((format!(".{}", scalar(variant)?), scalar(value)?))
        });
        let plain = ["", ".value"]
            .into_iter()
            .filter_map(|variant| Some((variant.to_owned(), plain.clone()?)));
        constants.extend(
            plain
                .chain(variants)
                .map(|(variant, value)| (format!("{{{{{name}{variant}}}}}"), value)),
        );
    }
    constants
}

fn read_programs(folder: &Path, is_custom: bool, contents: &mut Contents) -> Result<(), Error> {
    let mut programs = |name: &str| programs(folder, name, &mut contents.notes);
    contents.right = programs("submissions/accepted");
    let kinds = Demand::of_packages(contents.is_legacy);
    for (kind, demand) in kinds {
        for path in programs(&format!("submissions/{kind}")) {
            contents.demands.insert(path.clone(), demand);
            contents.wrong.push(path);
        }
    }
    contents.validators =
        [programs("input_validators"), programs("input_format_validators")].concat();
    if is_custom || !contents.is_legacy {
        contents.checkers =
            programs("output_validators").into_iter().chain(output_validator(folder)).collect();
    }
    if is_custom && contents.checkers.is_empty() {
        return Err(unusable(
            &folder.join("problem.yaml"),
            "it says that it has an output validator of its own, but there is none",
        ));
    }
    // The quickest to run makes the best reference.
    contents.right.sort_by_key(|path| Program::slowness(path));

    let is_known = |path: &PathBuf| {
        !path.is_dir()
            || path.ends_with("accepted")
            || kinds.iter().any(|(kind, _)| path.ends_with(kind))
    };
    for other in
        self::programs(folder, "submissions", &mut Vec::new()).iter().filter(|path| !is_known(path))
    {
        contents.notes.push(format!(
            "skipped {}: the format gives that folder no verdict",
            name_in(folder, other)
        ));
    }
    let demands = read_yaml(&folder.join("submissions/submissions.yaml"))?;
    let mut keys = demands
        .as_hash()
        .into_iter()
        .flatten()
        .filter_map(|(_, demand)| demand.as_hash())
        .flatten();
    let unread = keys.find_map(|(key, _)| {
        key.as_str().filter(|key| !["authors", "model_solution"].contains(key))
    });
    contents.unread =
        unread.map(|key| format!("submissions.yaml sets `{key}`, which crosscheck does not check"));
    Ok(())
}

/// By the format this folder is the program. For problemtools, it holds the program's folder.
fn output_validator(package: &Path) -> Option<PathBuf> {
    let name = "output_validator";
    match &programs(package, name, &mut Vec::new())[..] {
        [only] if only.is_dir() => Some(only.clone()),
        _ => Some(package.join(name)).filter(|path| path.is_dir()),
    }
}

/// Each file and folder in this folder is a program, apart from stray files.
fn programs(folder: &Path, name: &str, notes: &mut Vec<String>) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder.join(name)).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    let (strays, programs): (Vec<_>, _) = paths.into_iter().partition(|path| is_stray(path));
    notes.extend(
        strays.iter().map(|path| format!("skipped {}: it is not a program", name_in(folder, path))),
    );
    programs
}

fn is_stray(path: &Path) -> bool {
    let is_program =
        |path: &Path| Program::is_source(path) || ["ctd", "viva"].contains(&&*extension(path));
    // As in `old.ctd.tooslow`.
    let is_set_aside = path.is_file()
        && !Program::is_source(path)
        && is_program(Path::new(path.file_stem().unwrap_or_default()));
    let extension = extension(path);
    is_set_aside
        || path.ends_with("__pycache__")
        || extension.ends_with('~')
        || STRAYS.split(' ').any(|stray| stray == extension)
}

fn read_limits(folder: &Path, limits: &Yaml, contents: &mut Contents) -> Result<(), Error> {
    let path = folder.join("problem.yaml");
    let limit = |key| number(&path, limits, key);
    let whole = |key| Ok::<_, Error>(limit(key)?.map(|number| number.ceil() as u64));
    contents.megabytes = Some(whole("memory")?.unwrap_or(USUAL_MEGABYTES));
    contents.output_bytes = whole("output")?.map(|mebibytes| mebibytes << 20);
    contents.code_bytes = whole("code")?.map(|kibibytes| kibibytes << 10);
    let validation = Limits::new(
        limit("validation_time")?.unwrap_or(60.0),
        whole("validation_memory")?.unwrap_or(0),
    );
    contents.validation = Some(validation.max(HELPER_LIMITS));
    let seconds = match limit("time_limit")? {
        None => domjudge_seconds(folder)?,
        stated => stated,
    };
    contents.time = seconds.map(Duration::from_secs_f64);
    contents.time_rule = Some(match contents.is_legacy {
        true => TimeRule { multiplier: limit("time_multiplier")?.unwrap_or(5.0), resolution: 1.0 },
        false => TimeRule {
            multiplier: number(&path, &limits["time_multipliers"], "ac_to_time_limit")?
                .unwrap_or(2.0),
            resolution: limit("time_resolution")?.unwrap_or(1.0),
        },
    });
    Ok(())
}

/// A package may take only some languages, and only short sources.
pub fn admit(contents: &Contents, source: &Path) -> Result<(), Error> {
    let code = Language::of(source)?.code;
    let is_taken =
        |language: &String| language.trim_end_matches("gmp").trim_end_matches("numpy") == code;
    if !contents.languages.is_empty() && !contents.languages.iter().any(is_taken) {
        return Err(unusable(
            source,
            format!("the package's `languages` are only {}", contents.languages.join(", ")),
        ));
    }
    match contents
        .code_bytes
        .filter(|&most| fs::metadata(source).is_ok_and(|file| file.is_file() && file.len() > most))
    {
        Some(most) => Err(unusable(
            source,
            format!("it is longer than the package's `limits.code` of {} KiB", most >> 10),
        )),
        None => Ok(()),
    }
}
