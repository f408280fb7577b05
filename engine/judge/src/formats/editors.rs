//! The files in which editors and helper tools keep a problem's cases and settings.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use base::content::scratch_folder;
use base::error::{Error, cannot, unusable};
use problem::compare::Spacing;
use problem::instance::Origin;
use problem::recipe::CaseFiles;
use serde_json::Value;
use yaml_rust2::Yaml;

use super::contents::Contents;
use super::files::files_under;
use super::settings::{read_small, read_yaml, scalar};
use crate::sites::{ATCODER, Site};

const MOST_JSON_BYTES: usize = 16 << 20;

fn read_json(path: &Path) -> Result<Value, Error> {
    let text = read_small(path, MOST_JSON_BYTES)?.unwrap_or("null".into());
    serde_json::from_str(&text).map_err(|error| unusable(path, error))
}

/// A setting that may be written as a string too. A tool that does not know it writes 0 or nothing.
fn number(path: &Path, settings: &Value, key: &str) -> Result<Option<f64>, Error> {
    let number = match &settings[key] {
        Value::Null => return Ok(None),
        Value::String(text) if text.trim().is_empty() => return Ok(None),
        Value::String(text) => text.trim().parse().ok(),
        other => other.as_f64(),
    };
    match number {
        Some(0.0) => Ok(None),
        Some(0.0..1e8) => Ok(number),
        _ => Err(unusable(path, format!("expected `{key}` to be a number from 0 to 10^8"))),
    }
}

fn milliseconds(path: &Path, settings: &Value, key: &str) -> Result<Option<Duration>, Error> {
    Ok(number(path, settings, key)?.map(|count| Duration::from_secs_f64(count / 1000.0)))
}

/// Adds cases that have no files of their own. An editor keeps an unknown answer as an empty
/// one, and a new case as two empty texts.
pub fn add_cases(
    contents: &mut Contents,
    cases: impl Iterator<Item = (String, Option<String>)>,
) -> Result<(), Error> {
    let folder = match &contents.scratch {
        Some(folder) => folder.clone(),
        None => Arc::new(scratch_folder()?),
    };
    let before = contents.cases.len();
    for (number, (input, answer)) in (1..).zip(cases) {
        let answer = answer.filter(|answer| !answer.trim().is_empty());
        if input.trim().is_empty() && answer.is_none() {
            continue;
        }
        let write = |extension, text: String| {
            let path = folder.path().join(format!("{before}-{number}.{extension}"));
            fs::write(&path, text).map(|()| path).map_err(cannot("write a case"))
        };
        let answer = answer.map(|answer| write("ans", answer)).transpose()?;
        contents.cases.push(Arc::new(CaseFiles {
            origin: Origin::Stored(format!("sample {number}").into()),
            input: write("in", input)?,
            answer,
        }));
    }
    contents.scratch = Some(folder);
    Ok(())
}

/// cph, for VS Code, keeps `.cph/SOURCE_HASH.prob`, in older versions with a dot before it.
pub fn cph_file(source: &Path) -> Option<PathBuf> {
    let is_own = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        let own = name
            .strip_suffix(".prob")
            .and_then(|name| name.trim_start_matches('.').rsplit_once('_'));
        own.is_some_and(|(own, _)| {
            source.file_name().is_some_and(|name| name.eq_ignore_ascii_case(own))
        })
    };
    let entries = fs::read_dir(source.with_file_name(".cph")).into_iter().flatten().flatten();
    // The hash is of the source's whole path, so a folder that has moved has a second, newer file.
    let modified = |entry: &fs::DirEntry| entry.metadata().and_then(|file| file.modified()).ok();
    entries.filter(is_own).max_by_key(modified).map(|entry| entry.path())
}

pub fn cph(source: &Path, contents: &mut Contents) -> Result<bool, Error> {
    let Some(path) = cph_file(source) else { return Ok(false) };
    let problem = read_json(&path)?;
    let tests =
        problem["tests"].as_array().ok_or_else(|| unusable(&path, "expected a list of `tests`"))?;
    let text = |test: &Value, key: &str| test[key].as_str().map(str::to_owned);
    add_cases(
        contents,
        tests.iter().filter_map(|test| Some((text(test, "input")?, text(test, "output")))),
    )?;
    contents.site = problem["url"].as_str().and_then(Site::of).or(contents.site);
    contents.time = milliseconds(&path, &problem, "timeLimit")?.or(contents.time);
    let megabytes = number(&path, &problem, "memoryLimit")?;
    contents.megabytes = megabytes.map(|count| count.ceil() as u64).or(contents.megabytes);
    contents.is_interactive |= problem["interactive"] == true;
    // Where the input is downloaded and the output uploaded, a program may use its streams.
    if problem["input"]["type"] != "regex" {
        let names =
            ["input", "output"].map(|side| text(&problem[side], "fileName").unwrap_or_default());
        contents.set_files(&path, names)?;
    }
    if problem["customCheckerPath"].as_str().is_some_and(|checker| !checker.trim().is_empty()) {
        contents.lacks_checker =
            Some("cph has a checker for it, which is called in another way".into());
    }
    Ok(true)
}

/// cargo-compete keeps `testcases/NAME.yml` for `src/bin/NAME.rs`.
pub fn cargo_compete(source: &Path, contents: &mut Contents) -> Result<bool, Error> {
    let name =
        Path::new("testcases").join(source.with_extension("yml").file_name().unwrap_or_default());
    let Some(path) = source
        .ancestors()
        .skip(1)
        .take(3)
        .map(|folder| folder.join(&name))
        .find(|path| path.is_file())
    else {
        return Ok(false);
    };
    let suite = read_yaml(&path)?;
    contents.is_interactive |= suite["type"].as_str() == Some("Interactive");
    let cases = suite["cases"].as_vec().into_iter().flatten();
    add_cases(
        contents,
        cases.filter_map(|case| Some((scalar(&case["in"])?, scalar(&case["out"])))),
    )?;

    // The judge's own cases, once they are downloaded.
    let more = path.with_extension("");
    for input in if more.join("in").is_dir() { files_under(&more.join("in"))? } else { Vec::new() }
    {
        let name = input.file_name().unwrap_or_default();
        let answer = Some(more.join("out").join(name)).filter(|answer| answer.is_file());
        contents.cases.push(Arc::new(CaseFiles {
            origin: Origin::Stored(name.to_string_lossy().into()),
            input,
            answer,
        }));
    }

    if let Some(limit) = scalar(&suite["timelimit"]) {
        let time = duration(&limit);
        contents.time =
            Some(time.ok_or_else(|| unusable(&path, "expected a `timelimit` such as `2s`"))?);
    }
    let rule = &suite["match"];
    let error = |kind: &str| Some(scalar(&rule["Float"][kind])?.parse().unwrap_or(f64::NAN));
    if !rule["Float"].is_badvalue() {
        contents.set_tolerance(&path, error("absolute_error"), error("relative_error"))?;
    } else if rule.as_str() == Some("SplitWhitespace") {
        contents.each_group(|group| group.spacing = Spacing::Never);
    } else if !matches!(rule["Checker"], Yaml::BadValue) {
        contents.lacks_checker =
            Some("its `match` names a checker, which is called in another way".into());
    }
    Ok(true)
}

/// As in `2s 500ms` or `1m30s`.
fn duration(text: &str) -> Option<Duration> {
    let is_numeral = |letter: char| letter.is_ascii_digit() || letter == '.';
    let counts = text.split(|letter| !is_numeral(letter)).filter(|count| !count.is_empty());
    let mut units = text.split(is_numeral).map(str::trim).filter(|unit| !unit.is_empty());
    let mut seconds = 0.0;
    for count in counts {
        let unit = match units.next()? {
            "ms" | "msec" => 0.001,
            "s" | "sec" | "second" | "seconds" => 1.0,
            "m" | "min" | "minute" | "minutes" => 60.0,
            "h" | "hour" | "hours" => 3600.0,
            _ => return None,
        };
        seconds += unit * count.parse::<f64>().ok()?;
    }
    (0.001..1e5).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}

/// atcoder-tools keeps `metadata.json` beside the cases.
pub fn atcoder_tools(folder: &Path, contents: &mut Contents) -> Result<(), Error> {
    let path = folder.join("metadata.json");
    // Any other program may have a file of this name.
    let text = read_small(&path, MOST_JSON_BYTES).ok().flatten().unwrap_or_default();
    let has_its_keys =
        ["sample_in_pattern", "judge_type", "code_filename"].iter().any(|key| text.contains(key));
    let has_its_cases = path.exists() && folder.join("in_1.txt").exists();
    if !has_its_keys && !has_its_cases {
        return Ok(());
    }
    let metadata = read_json(&path)?;
    contents.site = Some(&ATCODER);
    contents.time = milliseconds(&path, &metadata, "timeout_ms")?.or(contents.time);
    let judge = &metadata["judge"];
    let tolerance = number(&path, judge, "diff")?;
    let applies = |kind| judge["error_type"].as_str().is_none_or(|kinds| kinds.contains(kind));
    let error = |kind| if applies(kind) { tolerance } else { None };
    match judge["judge_type"].as_str() {
        Some("decimal") if tolerance.is_none() => {
            return Err(unusable(&path, "expected the tolerance as `diff`"));
        }
        Some("decimal") => contents.set_tolerance(&path, error("absolute"), error("relative"))?,
        Some("multisolution") => {
            contents.lacks_checker =
                Some("metadata.json says that several answers are right".into())
        }
        Some("interactive") => contents.is_interactive = true,
        Some("normal") | None => {}
        Some(other) => return Err(unusable(&path, format!("`{other}` is no known `judge_type`"))),
    }
    Ok(())
}
