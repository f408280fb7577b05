//! The list of languages. Each has a file with all that is known of it.

mod cargo;
mod compiler;
mod csharp;
mod gnu;
mod go;
pub mod headers;
pub mod host;
pub mod java;
mod javascript;
mod kotlin;
pub mod language;
pub mod portable;
pub mod python;
mod rust;
mod rustc;
pub mod source;

use std::path::Path;

use base::error::Error;

use self::language::Language;
use self::source::{Built, Source};

const LANGUAGES: &[&Language] = &[
    &gnu::C,
    &gnu::CPP,
    &gnu::CAPITAL_C,
    &rust::RUST,
    &go::GO,
    &python::PYTHON,
    &java::JAVA,
    &kotlin::KOTLIN,
    &csharp::CSHARP,
    &javascript::JAVASCRIPT,
];

impl Language {
    pub fn all() -> Vec<&'static Self> {
        let mut all = LANGUAGES.to_vec();
        all.dedup_by_key(|language| language.name);
        all
    }

    /// The language that a source's extension names. A Cargo project counts as Rust.
    pub fn of(source: &Path) -> Result<&'static Self, Error> {
        if is_project(source) {
            return Ok(&rust::RUST);
        }
        let extension = source.extension().unwrap_or_default().to_string_lossy();
        let having = |extension: &str| {
            LANGUAGES.iter().copied().find(|language| language.extensions.contains(&extension))
        };
        having(&extension).or_else(|| having(&extension.to_lowercase())).ok_or_else(|| {
            let known: Vec<_> = LANGUAGES.iter().flat_map(|it| it.extensions).copied().collect();
            Error::UnknownLanguage { file: source.display().to_string(), known: known.join(", ") }
        })
    }

    /// Builds a source. A complaint counts against it only if an empty program gets none.
    pub(crate) fn build_or_blame(&self, source: &Source) -> Result<Built, Error> {
        let complaint = match (self.build)(source) {
            Err(error @ Error::Compile(_)) => error,
            outcome => return outcome,
        };
        let has_more_sources = source.flags.iter().any(|flag| Self::of(flag.as_ref()).is_ok());
        if has_more_sources || is_project(&source.path) {
            return Err(complaint);
        }
        match (self.build)(&Source {
            bytes: self.empty_program.into(),
            function: None,
            ..source.clone()
        }) {
            Err(Error::Compile(words)) => Err(source::broken_toolchain(&words)),
            empty => empty.and(Err(complaint)),
        }
    }

    /// The last words of every language.
    pub fn all_last_words() -> Vec<&'static str> {
        let mut words: Vec<_> = LANGUAGES.iter().flat_map(|it| it.last_words).copied().collect();
        words.dedup();
        words
    }
}

pub fn is_project(source: &Path) -> bool {
    cargo::manifest_of(source).is_some()
}
