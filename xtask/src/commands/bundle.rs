//! `bundle`: a variant as one file.

use anyhow::Result;
use harness::Entry;

use crate::bundle::{self, Main};
use crate::catalogue;

#[derive(clap::Args)]
pub struct Bundle {
    /// The problem
    #[arg(value_parser = catalogue::entry)]
    problem: &'static Entry,
    /// The variant to bundle [default: the problem's first]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
}

impl Bundle {
    pub fn run(self) -> Result<String> {
        let variants = self.problem.variants();
        let name = self.variant.as_deref().unwrap_or(variants[0].name);
        bundle::program(
            self.problem,
            Main::Solve(catalogue::part("variant", name, &variants)?.name),
        )
    }
}
