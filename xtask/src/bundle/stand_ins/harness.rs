//! The little of crosscheck's harness that reading an input needs.

mod grid;

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::str::{FromStr, SplitAsciiWhitespace};

pub use self::grid::{Cell, Grid};

pub type Check<P> = fn(&P, &mut Reader, &mut Reader) -> Result<(), InputError>;

pub type Source<'a> = Reader<'a>;

#[derive(Debug)]
pub struct InputError {
    pub cause: String,
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Mark;

pub struct Reader<'a>(pub SplitAsciiWhitespace<'a>);

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.split_ascii_whitespace())
    }

    pub fn whole<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Result<T, InputError>) -> Result<T, InputError> {
        let mut reader = Self::new(text);
                let outcome = catch_unwind(AssertUnwindSafe(|| read(&mut reader)));
        let value = outcome.unwrap_or_else(|_| Err(reader.refuse("a value is refused")))?;
        reader.0.next().map_or(Ok(value), |_| Err(reader.refuse("expected nothing more")))
    }

    pub fn number<T: FromStr + PartialOrd + Display>(&mut self, what: impl Display, range: RangeInclusive<T>) -> Result<T, InputError> {
        let convert = |token: &str| T::from_str(token).ok().filter(|number| range.contains(number));
        self.value(format_args!("{} ({} to {})", what, range.start(), range.end()), convert)
    }

    pub fn value<T>(&mut self, what: impl Display, convert: impl FnOnce(&str) -> Option<T>) -> Result<T, InputError> {
        let value = self.0.next().and_then(convert);
        value.ok_or_else(|| self.refuse(format_args!("expected {}", what)))
    }

    pub fn mark(&self) -> Mark {
        Mark
    }

    pub fn refuse(&self, cause: impl Display) -> InputError {
        InputError { cause: cause.to_string() }
    }

    pub fn refuse_at(&self, _: Mark, cause: impl Display) -> InputError {
        self.refuse(cause)
    }
}

pub fn within<T: FromStr + PartialOrd + Display>(what: impl Display, range: RangeInclusive<T>) -> impl FnOnce(&mut Reader) -> T {
    move |reader: &mut Reader| reader.number(what, range).unwrap()
}

pub fn spaced(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
