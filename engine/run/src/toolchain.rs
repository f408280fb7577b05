//! What this machine can do with each language. That is found out by building an empty program.

use std::fs;
use std::path::PathBuf;

use base::content::scratch_folder;
use base::error::{Error, cannot};
use base::limits::Limits;

use crate::languages::language::Language;
use crate::program::{BuildOptions, Program};

pub struct Toolchain {
    /// The compiler or the interpreter.
    pub path: PathBuf,
    pub has_warm_runs: bool,
    /// Whether it can build a program with checks for bounds or overflow.
    pub has_checks: bool,
}

impl Language {
    /// An error if no program in this language can be built here.
    pub fn toolchain(&self) -> Result<Toolchain, Error> {
        let folder = scratch_folder()?;
        let source = folder.path().join("Main").with_extension(self.extensions[0]);
        fs::write(&source, self.empty_program).map_err(cannot("write a program"))?;
        let program = Program::build(&source, Limits::NOTHING, &BuildOptions::default())?;
        let tool = (self.tool)();
        Ok(Toolchain {
            path: which::which_global(&tool).unwrap_or(tool.into()),
            has_warm_runs: program.why_fresh().is_none(),
            has_checks: program.checked()?.is_some(),
        })
    }
}
