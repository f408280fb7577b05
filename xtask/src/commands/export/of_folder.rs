//! A folder's package: its cases, its solutions, and its own programs behind the format's interface.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use harness::Limits;
use judge::verify::{self, FolderReport, Tried, Verification};
use judge::{Folder, scripts};
use run::{Portable, Verdict};

use super::package::{About, Package};
use super::{of_package, statement};
use crate::hints;
use crate::judging::USUAL_CASES;
use crate::terminal::{Progress, remark};

/// How many cases are generated, besides one that catches each wrong solution.
const GENERATED: u64 = 64;

pub fn write(path: &Path, folder: &Folder, package: &mut Package) -> Result<()> {
    ensure!(
        folder.contents().calls.is_none(),
        "a contest system cannot judge a function, so this problem cannot be exported"
    );
    let contents = folder.contents();
    of_package::files(path)?;
    if let Some(why) = &contents.lacks_checker {
        bail!("{why}, but there is no checker, so the package would reject right programs");
    }
    ensure!(
        contents.files.is_standard(),
        "its solutions read and write files, which a package's cannot"
    );
    let progress = Progress::new();
    let show = |stage, done, total| progress.show(stage, done, total);
    let how = Verification { seed: 0, cases: USUAL_CASES, time: None, progress: &show };
    let report = verify::folder(folder, how)?;
    progress.clear();
    if let Some(Tried { name, .. }) = report.solutions.iter().find(|tried| tried.is_surprise()) {
        bail!(
            "{name} is not what the folder says; it must first pass `{} verify {}`",
            hints::program(),
            hints::quoted(path)
        );
    }
    if contents.is_package {
        return of_package::write(path, folder, report.limits, package);
    }
    ensure!(
        report.solutions.iter().any(|tried| tried.outcome.is_ok() && tried.rejection().is_none()),
        "a package needs a solution that is fast enough; add one named `reference`"
    );
    let limits = limits(&report);
    folder.write_cases(GENERATED, |name, is_sample| package.place_case(name, is_sample))?;
    for tried in &report.solutions {
        let why_not = match &tried.outcome {
            Err(unbuilt) => Some(unbuilt.headline()),
            Ok(judgement) => {
                let own = judgement.report.limits;
                let is_at_a_limit = tried.rejection().is_some_and(|rejection| {
                    matches!(rejection.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit)
                });
                (is_at_a_limit && own.max(limits) != own)
                    .then_some("it might meet the raised limits")
            }
        };
        if let Some(why) = why_not {
            remark("note", &format!("the package lacks {}: {why}", tried.name));
            continue;
        }
        let kind = match tried.rejection().map(|rejection| rejection.verdict()) {
            None | Some(Verdict::Accepted) => "accepted",
            Some(Verdict::WrongAnswer | Verdict::OutputLimit) => "wrong_answer",
            Some(Verdict::TimeLimit) => "time_limit_exceeded",
            Some(Verdict::MemoryLimit | Verdict::RuntimeError | Verdict::CompileError) => {
                "run_time_error"
            }
        };
        // With headers, a solution is a folder.
        let headers = folder.portable(&tried.path)?.map(|it| it.headers).unwrap_or_default();
        let mut to = Path::new("submissions").join(kind);
        if !headers.is_empty() {
            to.push(tried.name.replace(['.', '/', '\\'], "_"));
        }
        headers.iter().try_for_each(|(name, header)| package.copy(header, to.join(name)))?;
        package.copy(&tried.path, to.join(tried.path.file_name().unwrap_or_default()))?;
        if let Some(rejection) = tried.rejection()
            && rejection.origin.name().is_none()
            && rejection.attempt.case.is_decidable()
            && !package.has_input(&rejection.input().whole_text())
        {
            let answer = rejection.attempt.case.answer_file();
            let texts = [&*rejection.input().whole_text(), &*answer.whole_text()];
            package.add_case(&format!("catches {}", tried.name), false, texts)?;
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
            &scripts::as_input_validator,
        )?;
    }
    if let Some(interactor) = &contents.interactor {
        let to = package.place_checker()?;
        let checker = contents.checkers.first().map(|checker| {
            wrap(folder, package, checker, &format!("{to}/checker"), &|run| {
                format!("exec {run} \"$@\"\n")
            })
        });
        let checker = checker.transpose()?.map(|()| r#""$here/checker/run""#);
        wrap(folder, package, interactor, to, &|run| {
            scripts::as_interactive_validator(run, checker)
        })?;
    } else if let Some(checker) = contents.checkers.first() {
        wrap(folder, package, checker, package.place_checker()?, &scripts::as_output_validator)?;
    }
    if !report.are_inputs_checked {
        package.add("input_validators/known.py", &validator_of_known_inputs(package)?)?;
    }

    let name = path.canonicalize()?.file_name().unwrap_or_default().display().to_string();
    let statement = ["description.md", "statement.md", "README.md"]
        .iter()
        .find_map(|file| Some((*file == "README.md", fs::File::open(path.join(file)).ok()?)));
    let statement = match statement {
        Some((is_readme, file)) => {
            statement::without_solutions(&base::text::read_text(file)?, is_readme)
        }
        None => "The statement is given elsewhere.".into(),
    };
    let (title, has_checker) = (
        contents.title.as_deref().unwrap_or(&name),
        !contents.checkers.is_empty() || contents.interactor.is_some(),
    );
    package.describe(About {
        name: &name,
        title,
        source: None,
        statement: &statement,
        limits,
        has_checker,
        is_interactive: contents.interactor.is_some(),
        flags: package.flags(has_checker, contents.comparison_flags(), contents.spacing()),
    })
}

/// A contest system gives no language more than another, so the limits leave every accepted
/// solution room to spare.
fn limits(report: &FolderReport) -> Limits {
    let accepted = report
        .solutions
        .iter()
        .filter(|tried| tried.demand.is_right())
        .flat_map(|tried| &tried.outcome);
    let Limits { time, megabytes } =
        accepted.fold(Limits::NOTHING, |worst, judgement| worst.max(judgement.report.worst));
    let stated = report.limits;
    Limits {
        time: if time * 5 / 4 > stated.time {
            Duration::from_secs((2.0 * time.as_secs_f64()).ceil() as u64)
        } else {
            stated.time
        },
        megabytes: if megabytes > stated.megabytes { 2 * megabytes } else { stated.megabytes },
    }
}

/// The format demands a validator. With nothing else known, this one takes the package's own inputs.
fn validator_of_known_inputs(package: &Package) -> Result<String> {
    let digests = package
        .files("in")
        .into_iter()
        .map(|path| Ok(format!("    {},\n", base::text::digest(fs::read(path)?))));
    Ok(format!(
        "#!/usr/bin/env python3\n\"\"\"Takes only the inputs that the package was written with.\"\"\"\nimport sys\n\n\
KNOWN = {{\n{}}}\ndigest = 0xCBF29CE484222325\nfor byte in sys.stdin.buffer.read():\n    \
digest = (digest ^ byte) * 0x100000001B3 % 2**64\nsys.exit(42 if digest in KNOWN else 43)\n",
        digests.collect::<Result<String>>()?
    ))
}

/// Puts a program into a folder, with scripts that build it and translate its exit status.
fn wrap(
    folder: &Folder,
    package: &Package,
    source: &Path,
    to: &str,
    script: &dyn Fn(&str) -> String,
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
    let inner =
        if package.root.join(to).join("checker").is_dir() { " && sh checker/build" } else { "" };
    package
        .add_script(format!("{to}/build"), &format!("{here}cd \"$here\" && {build}{inner}\n"))?;
    package.add_script(format!("{to}/run"), &format!("{here}{}", script(&run)))
}
