//! `solve`: the answer alone.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::arguments;
use crate::catalogue::{self, Problem};

#[derive(clap::Args)]
pub struct Solve {
    /// A crate's name, or a folder
    #[arg(value_parser = catalogue::problem)]
    problem: Problem,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// The variant, or a folder's right solution, to run [default: the problem's first]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
}

impl Solve {
    pub fn run(self) -> Result<String> {
        let (file, variant) = (self.file.as_deref(), self.variant.as_deref());
        let answer = match self.problem {
            Problem::Crate(entry) => {
                let variants = entry.variants();
                let name = variant.unwrap_or(variants[0].name);
                let variant = catalogue::part("variant", name, &variants)?;
                let input = arguments::input(entry, file)?;
                ensure!(
                    input.suits(variant)?,
                    "this input is too large for `{name}`; choose another variant"
                );
                input.solve(variant)?
            }
            Problem::Folder(path) => {
                let (name, text) = arguments::read(file)?;
                catalogue::with_folder(&path, |folder| Ok(folder.solve(&name, &text, variant)?))?
            }
        };
        Ok(format!("{}\n", answer.trim_end()))
    }
}
