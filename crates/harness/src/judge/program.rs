//! Someone's program, ready to be run on one input after another.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{self, Path};
use std::time::Duration;

use tempfile::TempDir;

use super::error::cannot;
use super::languages::{self, Allowance, INTERPRETED, LANGUAGES, Workshop};
use super::run::Run;
use super::{Error, Verdict};
use crate::cases::Case;
use crate::{Limits, read_text};

/// A compiled source, or a command. Dropping it removes its scratch folder.
pub struct Program {
    /// What it may use on a case: the problem's limits, raised for its language.
    pub limits: Limits,
    words: Vec<OsString>,
    scratch: TempDir,
    /// A command runs in the user's folder, and a source in a fresh one each time.
    is_command: bool,
    out_of_memory: Option<&'static str>,
}

impl Program {
    /// Compiles a source, in the language that its extension names. Nothing is left beside it.
    pub fn compile(source: &Path, limits: Limits) -> Result<Self, Error> {
        let reading = || cannot(format!("read {}", source.display()));
        let text = File::open(source).and_then(read_text).map_err(reading())?;
        let extension = source.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let Some(language) =
            LANGUAGES.iter().find(|language| language.extensions.contains(&&*extension))
        else {
            let known: Vec<_> =
                LANGUAGES.iter().flat_map(|language| language.extensions).copied().collect();
            return Err(Error::UnknownLanguage {
                file: source.display().to_string(),
                known: known.join(", "),
            });
        };

        let (scratch, limits) = (scratch()?, raised(limits, language.allowance));
        let file = format!("submission.{extension}");
        fs::write(scratch.path().join(&file), text).map_err(cannot("copy the source"))?;
        let source = path::absolute(source).map_err(reading())?;
        let shop = Workshop {
            folder: scratch.path(),
            file: &file,
            source: &source,
            megabytes: limits.megabytes,
        };
        let words = (language.build)(&shop)?;
        Ok(Self {
            limits,
            words,
            scratch,
            is_command: false,
            out_of_memory: language.out_of_memory,
        })
    }

    /// A program and its arguments, to be run in the current folder and with no shell.
    pub fn command(words: Vec<OsString>, limits: Limits) -> Result<Self, Error> {
        let limits = raised(limits, INTERPRETED);
        Ok(Self { limits, words, scratch: scratch()?, is_command: true, out_of_memory: None })
    }

    /// Runs the program on a case, and judges its answer.
    pub(super) fn attempt(&self, case: &Case, time: Duration) -> Result<Run, Error> {
        let run = self.run(case.input.text(), None, time)?;
        let objection = case.input.objection(&case.answer, &run.stdout)?;
        Ok(run.compared(objection))
    }

    /// The input is a file, so that a program need not read it, and a source finds it as
    /// `input.txt` too.
    pub(super) fn run(
        &self,
        input: &str,
        argument: Option<String>,
        time: Duration,
    ) -> Result<Run, Error> {
        let folder = TempDir::new_in(&self.scratch).map_err(cannot("make a scratch folder"))?;
        let file = folder.path().join("input.txt");
        let stdin = fs::write(&file, input)
            .and_then(|()| File::open(&file))
            .map_err(cannot("write the input"))?;

        let mut command = languages::command(&self.words);
        if !self.is_command {
            languages::plain_environment(&mut command, folder.path());
        }
        let mut run = Run::of(command.args(argument).stdin(stdin), Limits { time, ..self.limits })?;
        if run.verdict == Verdict::RuntimeError
            && self.out_of_memory.is_some_and(|words| run.stderr.contains(words))
        {
            run.verdict = Verdict::MemoryLimit;
            run.detail = format!("asked for more than fits in {} MB", self.limits.megabytes);
        }
        Ok(run)
    }
}

fn scratch() -> Result<TempDir, Error> {
    TempDir::with_prefix("crosscheck-").map_err(cannot("make a scratch folder"))
}

fn raised(limits: Limits, (time, memory): Allowance) -> Limits {
    Limits { time: limits.time * time, megabytes: limits.megabytes * memory }
}
