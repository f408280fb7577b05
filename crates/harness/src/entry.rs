//! A problem with its types erased, so that the rest of the harness is compiled only once.

use std::sync::Arc;

use crate::family::AnyFamily;
use crate::input::Parsed;
use crate::{Failure, Input, InputError, Limits, Problem, Reader, watch};

/// What a problem crate exports: `pub static PROBLEM: Entry = Entry::of::<Board>();`
pub struct Entry {
    /// [`Problem::NAME`].
    pub name: &'static str,
    /// [`Problem::ORIGIN`].
    pub origin: &'static str,
    /// [`Problem::README`].
    pub readme: &'static str,
    /// [`Problem::LIMITS`].
    pub limits: Limits,
    /// [`Problem::CASES`].
    pub cases: u64,
    /// Whether there is a [`Problem::CHECK`].
    pub has_check: bool,
    variants: fn() -> Vec<Part>,
    pitfalls: fn() -> Vec<Part>,
    pub(crate) families: fn() -> Vec<&'static dyn AnyFamily>,
    pub(crate) workloads: fn() -> Vec<&'static dyn AnyFamily>,
    parse: fn(&mut Reader) -> Result<Arc<dyn Parsed>, InputError>,
}

/// One of a problem's variants, families or pitfalls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub(crate) index: usize,
    /// Its name.
    pub name: &'static str,
    /// A variant's idea, a family's kind, or how to mend a pitfall.
    pub about: &'static str,
}

impl Entry {
    /// The entry of the problem whose input type is `P`.
    pub const fn of<P: Problem>() -> Self {
        assert!(!P::FAMILIES.is_empty(), "a problem needs a family");
        assert!(!P::VARIANTS.is_empty(), "a problem needs a variant");
        assert!(P::VARIANTS[0].takes.is_none(), "the first variant must take every input");
        Self {
            name: P::NAME,
            origin: P::ORIGIN,
            readme: P::README,
            limits: P::LIMITS,
            cases: P::CASES,
            has_check: P::CHECK.is_some(),
            variants: || parts(P::VARIANTS, |variant| (variant.name, variant.idea)),
            pitfalls: || parts(P::PITFALLS, |pitfall| (pitfall.name(), pitfall.mend)),
            families: || P::FAMILIES.iter().map(|family| family as _).collect(),
            workloads: || P::WORKLOADS.iter().map(|family| family as _).collect(),
            parse: |reader| Ok(Arc::new(P::read(reader)?)),
        }
    }

    /// The variants, with the reference first.
    pub fn variants(&self) -> Vec<Part> {
        (self.variants)()
    }

    /// The pitfalls.
    pub fn pitfalls(&self) -> Vec<Part> {
        (self.pitfalls)()
    }

    /// The families.
    pub fn families(&self) -> Vec<Part> {
        (self.families)().iter().enumerate().map(|(index, family)| family.part(index)).collect()
    }

    /// Reads an input in any layout.
    pub fn read(&'static self, text: &str) -> Result<Input, InputError> {
        let parsed = Reader::whole(text, self.parse)?;
        Ok(Input { problem: self, text: parsed.to_string().into(), parsed })
    }

    /// Reads a draft, whose text is canonical already.
    pub(crate) fn admit(&'static self, draft: &str) -> Result<Result<Input, InputError>, Failure> {
        let parsed = self.watch_reader(draft, || Reader::whole(draft, self.parse))?;
        Ok(parsed.map(|parsed| Input { problem: self, text: draft.into(), parsed }))
    }

    /// A reader may run the reference to test a promise, so the blame is shared.
    pub(crate) fn watch_reader<T>(
        &self,
        text: &str,
        read: impl FnOnce() -> T,
    ) -> Result<T, Failure> {
        let culprit = std::fmt::from_fn(|f| {
            write!(f, "the reader (or the variant `{}`, if it calls that)", self.variants()[0].name)
        });
        watch::call(culprit, Some(text), read)
    }
}

fn parts<T>(items: &[T], label: fn(&T) -> (&'static str, &'static str)) -> Vec<Part> {
    let labels = items.iter().map(label).enumerate();
    labels.map(|(index, (name, about))| Part { index, name, about }).collect()
}
