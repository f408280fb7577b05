//! `gen`: one valid input.

use anyhow::{Result, ensure};

use crate::catalogue::{self, Inputs, Problem};

#[derive(clap::Args)]
pub struct Generate {
    /// A crate's name, a folder, or a .shape file
    #[arg(value_parser = catalogue::inputs)]
    problem: Inputs,
    /// Picks the input; sizes grow from seed 0 to 63, and then start again
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The family, or a folder's generator, to draw from [default: the one that the seed picks]
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
}

impl Generate {
    pub fn run(self) -> Result<String> {
        let Self { problem, seed, family } = self;
        match problem {
            Inputs::Of(Problem::Crate(entry)) => {
                let family = family.map(|name| catalogue::part("family", &name, &entry.families()));
                Ok(entry.generate(seed, family.transpose()?)?.text().to_owned())
            }
            Inputs::Of(Problem::Folder(path)) => {
                catalogue::with_folder(
                    &path,
                    |folder| Ok(folder.generate(seed, family.as_deref())?),
                )
            }
            Inputs::Shape(path) => {
                ensure!(family.is_none(), "a shape has no families");
                Ok(catalogue::shape(&path)?.0.draw(seed)?)
            }
        }
    }
}
