//! `gen`: one valid input.

use anyhow::Result;
use harness::Entry;

use crate::arguments;

#[derive(clap::Args)]
pub struct Generate {
    /// The problem
    #[arg(value_parser = arguments::problem)]
    problem: &'static Entry,
    /// Picks the input; sizes grow from seed 0 to 63, and then start again
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The family to draw from [default: the one that the seed picks]
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
}

impl Generate {
    pub fn run(self) -> Result<String> {
        let family =
            self.family.map(|name| arguments::part("family", &name, &self.problem.families()));
        Ok(self.problem.generate(self.seed, family.transpose()?)?.text().to_owned())
    }
}
