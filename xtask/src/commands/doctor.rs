//! `doctor`: which languages can be judged on this machine.

use anyhow::Result;
use base::error::Error;
use base::parallel;
use run::{Checks, Language, Toolchain, supervised};

use crate::terminal::printable;

pub fn run() -> Result<String> {
    let languages = Language::all();
    let toolchains = supervised(|| parallel::map(&languages, |language| language.toolchain()))??;
    let mut table = row("language", "warm runs", "checks", "compiler");
    let mut advice = String::new();
    for (language, toolchain) in languages.into_iter().zip(toolchains) {
        let Language { name, to_install, .. } = language;
        match toolchain {
            Ok(toolchain) => {
                let warm = if toolchain.has_warm_runs { "yes" } else { "no" };
                let checks = checks(language, &toolchain);
                table += &row(name, warm, checks, &toolchain.path.to_string_lossy());
                if checks == "no" {
                    advice += &format!(
                        "For checks in {name}, use a compiler that has -fsanitize, such as GCC on Linux.\n"
                    );
                }
            }
            Err(Error::Interrupted) => return Err(Error::Interrupted.into()),
            Err(Error::Missing(_)) => {
                table += &row(name, "", "", "not found");
                advice += &format!("For {name}, install {to_install}.\n");
            }
            Err(error) => {
                table += &row(name, "", "", "does not work");
                advice +=
                    &format!("For {name}, install {to_install} again. The error is: {error}\n");
            }
        }
    }
    Ok(printable(&format!("{table}\n{MEANINGS}{advice}")))
}

const MEANINGS: &str = "Warm runs make the search faster. Checks show the line of an overflow, or of an index out of bounds.\n";

fn checks(language: &Language, toolchain: &Toolchain) -> &'static str {
    match language.checks {
        Checks::NotNeeded => "no need",
        Checks::Lacking => "none",
        _ if toolchain.has_checks => "yes",
        _ => "no",
    }
}

fn row(language: &str, warm: &str, checks: &str, compiler: &str) -> String {
    format!("{language:12}{warm:11}{checks:10}{compiler}\n")
}
