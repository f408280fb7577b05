//! `shape`: a draft of a problem's shape.

use std::path::PathBuf;

use anyhow::Result;

use crate::outcome::Outcome;
use crate::terminal::printable;

#[derive(clap::Args)]
pub struct Shape {
    /// A folder with samples, or with the problem's page as problem.txt
    #[arg(default_value = ".")]
    folder: PathBuf,
}

impl Shape {
    pub fn run(self) -> Result<Outcome> {
        let draft = judge::draft(&self.folder)?;
        Ok(Outcome { passed: draft.first_question().is_none(), ..printable(&draft.text()).into() })
    }
}
