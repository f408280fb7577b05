//! The problem that a program is judged on, and building both.

use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, ensure};
use base::error::Error;
use harness::{Entry, Limits};
use judge::{Folder, Problem};
use run::{BuildOptions, Language, Program, Streams, Syntax};

use super::flags::{Candidate, Flags, words};

pub enum Task {
    Crate(&'static Entry),
    /// With the path that tells it from other problems.
    Folder(Box<Folder>, PathBuf),
}

impl Task {
    pub fn problem(&self) -> Result<Problem<'_>> {
        Ok(match self {
            Self::Crate(entry) => Problem::of_crate(entry, &testdata::files(entry.name))?,
            Self::Folder(folder, _) => folder.problem(),
        })
    }

    /// Builds the candidate, and beside it the folder's programs. The inner error is the
    /// candidate's own.
    pub fn build(&self, candidate: &Candidate, flags: &Flags) -> Result<Result<Program, String>> {
        ensure!(
            candidate.source.is_some() || !candidate.command.is_empty(),
            "name the program to judge: a <SOURCE>, or a command after --"
        );
        let streams = self.streams(flags)?;
        ensure!(
            streams.is_standard() || candidate.source.is_some(),
            "this problem has files in place of streams, and those are never written to your folder; name a source"
        );
        let mut options = options(candidate)?;
        let build = |source: Option<&Path>, options: &BuildOptions| match source {
            Some(source) => Program::build(source, Limits::NOTHING, options),
            None => Ok(Program::command(candidate.command.clone(), Limits::NOTHING)),
        };

        let source = candidate.source.as_deref();
        let program = match self {
            Self::Crate(_) => build(source, &options),
            Self::Folder(folder, _) => thread::scope(|scope| {
                let admitted = source.map(|source| folder.admit(source)).transpose()?;
                options.dialect = options.dialect.take().or_else(|| folder.dialect_of(source?));
                options.calls = folder.contents().calls.clone();
                let prepare = || folder.prepare(flags.cases != Some(0) && !flags.is_narrow());
                let helpers = thread::Builder::new()
                    .spawn_scoped(scope, prepare)
                    .context("cannot start a thread")?;
                let program = build(admitted.as_deref(), &options);
                helpers.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                anyhow::Ok(program)
            })?,
        };
        let mut program = match program {
            Err(Error::Compile(words)) => return Ok(Err(words)),
            program => program?,
        };
        program.streams = streams;
        Ok(Ok(program))
    }

    /// For a function or a class: the names under which to show the lines of an input.
    pub fn argument_names(&self, program: &Program) -> Option<Vec<String>> {
        let Self::Folder(folder, _) = self else { return None };
        let calls = folder.contents().calls.as_ref()?;
        Some(match program.function().filter(|_| calls.class.is_none()) {
            Some(function) => {
                function.methods[0].parameters.iter().map(|it| it.name.clone()).collect()
            }
            None => calls.arguments.clone().unwrap_or_default(),
        })
    }

    fn streams(&self, flags: &Flags) -> Result<Streams> {
        match (self, &flags.files) {
            (Self::Folder(folder, _), _) => Ok(folder.contents().files.clone()),
            (Self::Crate(_), Some(name)) => {
                Streams::named(format!("{name}.in"), format!("{name}.out"))
                    .map_err(anyhow::Error::msg)
            }
            (Self::Crate(_), None) => Ok(Streams::default()),
        }
    }
}

fn options(candidate: &Candidate) -> Result<BuildOptions> {
    let mut options = BuildOptions::default();
    if let Some(text) = &candidate.compiler_flags {
        options.flags = words("--flags", text)?.into_iter().map(Into::into).collect();
    }
    if candidate.pypy {
        let language = candidate.source.as_deref().and_then(|source| Language::of(source).ok());
        ensure!(
            language.is_some_and(|it| it.syntax == Syntax::Python),
            "--pypy is for a source in Python"
        );
        options.dialect = Some("pypy3".to_owned());
    }
    Ok(options)
}
