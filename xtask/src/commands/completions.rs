//! `completions`: a script by which a shell completes commands and flags.

use anyhow::Result;
use clap_complete::Shell;

#[derive(clap::Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut parser: clap::Command) -> Result<String> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut parser, "crosscheck", &mut script);
        Ok(String::from_utf8(script)?)
    }
}
