//! The problem that a program is judged on, and getting both ready.

use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, ensure};
use base::error::Error;
use harness::{Entry, Limits};
use judge::{Folder, Judge, Options, Progress};
use run::{BuildOptions, Program, Streams};

use super::flags::{Candidate, Flags, words};

pub enum Task {
    Crate(&'static Entry),
    /// With the path that tells it from other problems.
    Folder(Box<Folder>, PathBuf),
}

impl Task {
    /// Builds the candidate, and beside it the folder's programs. The inner error is the
    /// candidate's own.
    pub fn build(&self, candidate: &Candidate, flags: &Flags) -> Result<Result<Program, String>> {
        ensure!(
            candidate.source.is_some() || !candidate.command.is_empty(),
            "name the program to judge: a <SOURCE>, or a command after --"
        );
        let has_rule = flags.tolerance.is_some()
            || flags.ignore_case
            || flags.checker.is_some()
            || flags.interactor.is_some();
        ensure!(
            !(has_rule && matches!(self, Self::Crate(_))),
            "a crate has its own rule for comparing; leave out --tolerance, --ignore-case, --checker and --interactor"
        );
        let streams = match (self, &flags.files) {
            (Self::Folder(folder, _), _) => folder.contents().files.clone(),
            (_, Some(name)) => Streams::named(format!("{name}.in"), format!("{name}.out"))
                .map_err(anyhow::Error::msg)?,
            (_, None) => Streams::default(),
        };
        ensure!(
            streams.is_standard() || candidate.source.is_some(),
            "this problem has files in place of streams, and those are never written to your folder; name a source"
        );
        let mut options = BuildOptions::default();
        let given =
            candidate.compiler_flags.as_deref().map(|text| words("--flags", text)).transpose()?;
        options.flags = given.into_iter().flatten().map(Into::into).collect();
        options.dialect = candidate.pypy.then(|| "pypy3".to_owned());
        let is_python = candidate
            .source
            .as_ref()
            .and_then(|it| it.extension())
            .is_some_and(|it| it.eq_ignore_ascii_case("py"));
        ensure!(is_python || !candidate.pypy, "--pypy is for a source in Python");
        let source = match (self, &candidate.source) {
            (Self::Folder(folder, _), Some(source)) => Some(folder.admit(source)?),
            (_, source) => source.clone(),
        };
        let build = |options: &BuildOptions| match &source {
            Some(source) => Program::build(source, Limits::new(0.0, 0), options),
            None => Ok(Program::command(candidate.command.clone(), Limits::new(0.0, 0))),
        };

        let program = match self {
            Self::Crate(_) => build(&options),
            Self::Folder(folder, _) => thread::scope(|scope| {
                let own = candidate.source.as_deref().and_then(|source| folder.dialect_of(source));
                options.dialect = options.dialect.take().or(own);
                let prepare = || folder.prepare(flags.cases != Some(0) && !flags.is_narrow());
                let helpers = thread::Builder::new()
                    .spawn_scoped(scope, prepare)
                    .context("cannot start a thread")?;
                let program = build(&options);
                helpers.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                anyhow::Ok(program)
            })?,
        };
        let mut program = match program {
            Err(Error::Compile(words)) => return Ok(Err(words)),
            program => program?,
        };
        program.streams = streams;
        Ok(Ok(self.limited(program, flags)))
    }

    pub fn limited(&self, program: Program, flags: &Flags) -> Program {
        let mut program = program.held_to(match self {
            Self::Crate(entry) => entry.limits,
            Self::Folder(folder, _) => folder.limits(),
        });
        program.limits.time = flags.time_limit.unwrap_or(program.limits.time);
        program.limits.megabytes = flags.memory_limit.unwrap_or(program.limits.megabytes);
        program
    }

    pub fn judge<'a>(
        &'a self,
        program: &'a Program,
        options: Options,
        progress: Progress<'a>,
    ) -> Result<Judge<'a>> {
        Ok(match self {
            Self::Crate(entry) => {
                Judge::of_crate(entry, &testdata::files(entry.name), program, options, progress)?
            }
            Self::Folder(folder, _) => Judge::of_folder(folder, program, options, progress),
        })
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self, Self::Folder(folder, _) if folder.contents().interactor.is_some())
    }

    /// Whether a checker, and not a comparison, decides on an answer.
    pub fn has_checker(&self) -> bool {
        match self {
            Self::Crate(entry) => entry.has_check,
            Self::Folder(folder, _) => !folder.contents().checkers.is_empty(),
        }
    }
}
