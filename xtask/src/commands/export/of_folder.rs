//! A folder's package: its cases, its solutions, and its own programs behind the format's interface.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use harness::judge::{Options, Verdict};
use harness::{Folder, verify};
use walkdir::WalkDir;

use super::package::{About, Package};
use crate::hints;
use crate::judging::USUAL_CASES;
use crate::terminal::{Progress, remark};

/// How many cases are generated, besides one that catches each wrong solution.
const GENERATED: u64 = 64;

/// The format's validators exit with 42 for yes and 43 for no.
const AS_VALIDATOR: &str = "PROGRAM\ncase $? in\n  0 | 42) exit 42 ;;\n  *) exit 43 ;;\nesac\n";
/// The checker gets both answers as `judge` gives them: with trimmed lines, and with a last newline
/// unless it takes the expected answer only without one.
const AS_CHECKER: &str = r#"input=$1 feedback=$3
trim() { LC_ALL=C sed 's/[[:space:]]*$//' | tr '\0' '?'; }
output=$(trim) answer=$(trim < "$2")
ask() {
  printf '%s%b' "$1" "$2" > "$feedback/output"
  printf '%s%b' "$answer" "$2" > "$feedback/answer"
  PROGRAM "$input" "$feedback/output" "$feedback/answer" > "$feedback/judgemessage.txt" 2>&1
}
ending='\n'
ask "$answer" '\n' || ! ask "$answer" '' || ending=
ask "$output" "$ending"
status=$?
rm -f "$feedback/output" "$feedback/answer"
case $status in
  0) exit 42 ;;
  1 | 2) exit 43 ;;
  *) exit 1 ;;
esac
"#;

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
        let Ok(judged) = &tried.outcome else { continue };
        let kind = match judged.rejection.as_ref().map(|rejection| rejection.verdict) {
            None => "accepted",
            Some(Verdict::WrongAnswer | Verdict::OutputLimit) => "wrong_answer",
            Some(Verdict::TimeLimit) => "time_limit_exceeded",
            Some(_) => "run_time_error",
        };
        package.copy(&tried.path, Path::new("submissions").join(kind).join(&tried.name))?;
        if let Some(it) =
            judged.rejection.as_ref().filter(|it| it.stored.is_none() && !it.expected.is_empty())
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
            AS_VALIDATOR,
        )?;
    }
    if let Some(checker) = &contents.checker {
        wrap(folder, package, checker, package.place_checker()?, AS_CHECKER)?;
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
        .map(harness::read_text)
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
fn wrap(folder: &Folder, package: &Package, source: &Path, to: &str, script: &str) -> Result<()> {
    let extension = source.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let (build, run) = match &extension[..] {
        "cpp" | "cc" | "cxx" => ("g++ -O2 -std=gnu++2b -I. -o program FILE", r#""$here/program""#),
        "c" => ("gcc -O2 -I. -o program FILE -lm", r#""$here/program""#),
        "rs" => ("rustc -O --edition=2021 -o program FILE", r#""$here/program""#),
        "go" => ("go build -o program FILE", r#""$here/program""#),
        "py" => ("command -v python3", r#"python3 "$here/FILE""#),
        "js" | "mjs" | "cjs" => ("command -v node", r#"node "$here/FILE""#),
        "java" => ("command -v java", r#"java "$here/FILE""#),
        "ctd" => return package.copy(source, format!("{to}.ctd")),
        _ => bail!(
            "{}: a package cannot hold a validator or a checker in this language",
            source.display()
        ),
    };
    let file = format!("source.{extension}");
    package.copy(source, format!("{to}/{file}"))?;
    let text = String::from_utf8_lossy(&fs::read(source)?).into_owned();
    let beside = fs::read_dir(source.parent().context("a source has a folder")?)?
        .flatten()
        .map(|entry| entry.path());
    let is_header =
        |path: &std::path::PathBuf| path.extension().is_some_and(|it| it == "h" || it == "hpp");
    let testlib = folder.contents().testlib.clone().filter(|_| text.contains("testlib.h"));
    for header in beside.filter(|it| is_header(it) && text.contains("#include")).chain(testlib) {
        package.copy(&header, Path::new(to).join(header.file_name().unwrap_or_default()))?;
    }
    let here = "here=\"$(dirname \"$0\")\"\n";
    package.add_script(
        format!("{to}/build"),
        &format!("{here}cd \"$here\" && {}\n", build.replace("FILE", &file)),
    )?;
    package.add_script(
        format!("{to}/run"),
        &(here.to_owned() + &script.replace("PROGRAM", &run.replace("FILE", &file))),
    )
}
