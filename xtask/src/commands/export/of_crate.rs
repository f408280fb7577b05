//! A crate's package: its suite, its variants as solutions, and its reader and check as validators.

use anyhow::{Context, Result};
use harness::{Entry, Shape};

use super::package::{About, Package};
use crate::bundle::{self, Main};
use crate::hints;
use crate::terminal::remark;

const BUILD: &str =
    "cd \"$(dirname \"$0\")\" && exec rustc -O --edition=2024 validator.rs -o run\n";

pub fn write(problem: &'static Entry, package: &mut Package) -> Result<()> {
    let (name, program) = (problem.name, hints::program());
    let suite = problem.suite(&testdata::files(name));
    let suite =
        suite.with_context(|| format!("{name} must first pass `{program} verify {name}`"))?;
    for (cases, is_sample) in [(&suite.samples, true), (&suite.secret, false)] {
        cases.iter().try_for_each(|case| {
            package.add_case(&case.name, is_sample, [&case.input, &case.answer])
        })?;
    }

    let head = problem.readme.replace("\r\n", "\n");
    let head = head.split("\n## ").next().unwrap_or_default();
    let (title, statement) =
        head.strip_prefix("# ").and_then(|rest| rest.split_once('\n')).unwrap_or((name, head));
    let (limits, has_checker) = (problem.limits, problem.has_check);
    package.describe(About {
        name,
        title,
        source: Some(problem.origin),
        statement,
        limits,
        has_checker,
        is_interactive: false,
        flags: package.flags(has_checker, vec!["case_sensitive".into()], Default::default()),
    })?;

    let add_validator = |folder: &str, main| {
        package.add(format!("{folder}/validator.rs"), &bundle::program(problem, main)?)?;
        package.add_script(format!("{folder}/build"), BUILD)
    };
    match problem.shape {
        Some(shape) => {
            package.add("input_validators/shape.py", &Shape::parse(shape)?.validator())?
        }
        None => add_validator("input_validators/crosscheck", Main::ValidateInput)?,
    }
    if has_checker {
        add_validator(package.place_checker()?, Main::ValidateOutput)?;
    }

    let inputs = suite.secret.iter().chain(&suite.samples).map(|case| problem.read(&case.input));
    let inputs = inputs.collect::<Result<Vec<_>, _>>()?;
    for variant in problem
        .variants()
        .into_iter()
        .filter(|&it| inputs.iter().all(|input| input.suits(it) == Ok(true)))
    {
        let file: String = variant
            .name
            .chars()
            .map(|it| if it.is_ascii_alphanumeric() { it } else { '_' })
            .collect();
        match bundle::program(problem, Main::Solve(variant.name)) {
            Ok(source) => package.add(format!("submissions/accepted/{file}.rs"), &source)?,
            Err(error) => {
                remark("warning", &format!("the package lacks `{}`: {error:#}", variant.name))
            }
        }
    }
    Ok(())
}
