//! `stress`: `judge` on a folder that is put together from flags.

use anyhow::{Result, ensure};
use judge::{Choices, Folder};

use crate::judging::{self, Candidate, Flags, Task};
use crate::outcome::Outcome;

#[derive(clap::Args)]
pub struct Stress {
    #[command(flatten)]
    candidate: Candidate,
    #[command(flatten)]
    flags: Flags,
}

impl Stress {
    pub fn run(self) -> Result<Outcome> {
        let Self { candidate, flags } = self;
        let choices = Choices { wants_search: true, ..flags.choices()? };
        let source = candidate.source.as_deref();
        let has_page = source.is_some_and(|source| source.with_file_name("problem.txt").is_file());
        ensure!(
            flags.shape.is_some() || flags.generator.is_some() || has_page,
            "name the inputs with --shape or --generator, or paste the problem's page into problem.txt, beside the source"
        );
        let folder = Folder::of_choices(source, &choices)?;
        let parts =
            [&flags.reference, &flags.interactor, &flags.checker, &flags.shape, &flags.generator];
        let name = parts.into_iter().flatten().next().cloned().unwrap_or_default();
        judging::run(&Task::Folder(Box::new(folder), name), &candidate, &flags)
    }
}
