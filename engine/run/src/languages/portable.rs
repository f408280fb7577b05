//! A program in the form in which another machine can build it as this one did.

use std::path::PathBuf;

use super::headers::{Headers, TESTLIB};
use super::source::{Built, Source};

/// Gives the shell commands that build the copy of a source in the current folder, and that run it
/// from the folder `$here`.
pub type Commands = fn(&Source, &Built) -> [String; 2];

pub const NATIVE: &str = r#""$here/program""#;

pub struct Portable {
    /// The name of the source's copy.
    pub source: String,
    /// The headers that it brings in, each with its path from the source's folder.
    pub headers: Vec<(PathBuf, PathBuf)>,
    /// `None` if a package cannot build the language.
    pub commands: Option<[String; 2]>,
}

impl Portable {
    pub(crate) fn of(source: &Source, built: &Built, commands: Option<Commands>) -> Self {
        let Headers { files, testlib, .. } = Headers::of(source);
        let folder = source.folder().canonicalize().unwrap_or_default();
        let local = |path: PathBuf| Some((path.strip_prefix(&folder).ok()?.to_owned(), path));
        let testlib = testlib.map(|(path, _)| (TESTLIB.into(), path));
        Self {
            source: source.copy_name(),
            headers: files.into_iter().filter_map(local).chain(testlib).collect(),
            commands: commands.map(|commands| commands(source, built)),
        }
    }
}

pub fn interpreted(interpreter: &str, source: &Source) -> [String; 2] {
    [
        format!("command -v {interpreter}"),
        format!(r#"{interpreter} "$here/{}""#, source.copy_name()),
    ]
}
