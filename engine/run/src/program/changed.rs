//! The same program with another source.

use std::sync::Arc;
use std::time::Duration;

use base::error::Error;

use super::{Kind, Program};
use crate::function::Function;
use crate::languages;
use crate::languages::source::{Purpose, Source, Syntax, Warm};
use crate::warm::Pool;

impl Program {
    /// Its source, if that is one file of text.
    pub fn text(&self) -> Option<(String, Syntax)> {
        let Kind::Source(_, source, language) = &self.kind else { return None };
        Some((
            source.text().ok().filter(|_| !languages::is_project(&source.path))?,
            language.syntax,
        ))
    }

    /// The same program, unable to write outside its run's folder, to start a program or to open a
    /// connection. So are all that are made from it. Where the system cannot do that, no run starts.
    pub fn confined(&self) -> Option<Self> {
        let confined = Self { is_confined: true, pool: Arc::default(), ..self.clone() };
        cfg!(target_os = "linux").then_some(confined)
    }

    fn with_source(&self, text: String, purpose: Purpose) -> Result<Self, Error> {
        let Kind::Source(built, source, language) = &self.kind else { return Ok(self.clone()) };
        let mut source = Source { purpose, ..Source::clone(source) };
        // A twin may have other types, which the driver in C++ must declare.
        if let Some(function) = source.function.as_ref().filter(|_| purpose == Purpose::Judged)
            && let Ok(Some(function)) = Function::read(&text, language.driver, &function.calls)
        {
            source.function = Some(Arc::new(function));
        }
        source.bytes = text.into();
        // Trying each standard in turn would make every failed build five times as slow.
        if purpose == Purpose::Trial && language.syntax.is_c_or_cpp() {
            source.dialect = Some(built.build.memo.clone());
        }
        let kind = Kind::Source(Arc::new((language.build)(&source)?), Arc::new(source), language);
        let pool = if language.syntax.is_c_or_cpp() {
            Pool::starting_in(Duration::from_millis(10))
        } else {
            Pool::default()
        };
        Ok(Self {
            streams: self.streams.clone(),
            pool: Arc::new(pool),
            is_confined: self.is_confined,
            ..Self::new(kind, self.limits)
        })
    }

    /// The program that its user would get with this source, if that compiles.
    pub fn rewritten(&self, text: String) -> Result<Option<Self>, Error> {
        match self.with_source(text, Purpose::Judged) {
            Err(Error::Compile(_)) => Ok(None),
            program => program.map(Some),
        }
    }

    /// A build that is not kept, and whose failed warm runs are not repeated. Or else the lines that
    /// the compiler speaks of.
    pub fn trial(&self, text: String) -> Result<Result<Self, Vec<usize>>, Error> {
        match (self.with_source(text, Purpose::Trial), &self.kind) {
            (Err(Error::Compile(words)), Kind::Source(_, source, _)) => {
                let name = source.name() + ":";
                let faults = words
                    .lines()
                    .filter(|line| !line.contains(" note: ") || line.contains(" macro "));
                Ok(Err(faults
                    .filter_map(|line| line.strip_prefix(&name)?.split(':').next()?.parse().ok())
                    .collect()))
            }
            (program, _) => program.map(Ok),
        }
    }

    /// Whether its trials may run warm. A program can end the JVM's server, and a trial gets no second run.
    pub fn has_warm_trials(&self) -> bool {
        !self
            .built()
            .is_some_and(|built| matches!(built.warm, Warm::Hosted { may_be_ended: true, .. }))
    }

    /// The same program, given this number as its first argument.
    pub fn switched(&self, number: usize) -> Self {
        Self { switch: Some(number), ..self.clone() }
    }

    pub(super) fn is_trial(&self) -> bool {
        matches!(&self.kind, Kind::Source(_, source, _) if source.purpose == Purpose::Trial)
    }
}
