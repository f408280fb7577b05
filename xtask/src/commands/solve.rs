//! `solve`: the answer alone.

use anyhow::{Result, ensure};

use crate::arguments::{self, ProblemInput};

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    input: ProblemInput,
    /// The variant to run [default: the problem's first]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
}

impl Solve {
    pub fn run(self) -> Result<String> {
        let variants = self.input.problem.variants();
        let name = self.variant.as_deref().unwrap_or(variants[0].name);
        let variant = arguments::part("variant", name, &variants)?;
        let input = self.input.read()?;
        ensure!(
            input.suits(variant)?,
            "this input is too large for `{name}`; choose another variant"
        );
        Ok(format!("{}\n", input.solve(variant)?.trim_end()))
    }
}
