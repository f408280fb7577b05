//! Reading an input, with errors that say where and why.
//!
//! proconio's own sources panic on bad input, and know no position. So [`Tokens`] is a source that
//! remembers its place, and [`Valid`] is a readable whose output is a `Result`.

use std::fmt::Display;
use std::io::{BufRead, Empty};
use std::ops::RangeInclusive;
use std::str::{FromStr, SplitWhitespace};

use proconio::read_value;
use proconio::source::{RuntimeReadable, Source};

use crate::failure::InputError;
use crate::text::shown;

/// Reads values one after another, whatever white space lies between them.
///
/// Each method takes `what`, the value's name in an error. `format_args!` makes a name that costs
/// nothing until it is needed.
pub struct Reader<'a>(Tokens<'a>);

/// The place of a value that has been read.
#[derive(Clone, Copy, Debug)]
pub struct Mark(usize);

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self(Tokens { text, rest: text.split_whitespace(), start: 0, end: 0 })
    }

    /// Reads the whole text with `read`. A value that is left over is an error.
    ///
    /// ```
    /// # use harness::Reader;
    /// let read = |text| Reader::whole(text, |reader| reader.number("N", 1..=100));
    /// assert_eq!(read(" 42\r\n"), Ok(42));
    /// assert_eq!(
    ///     read("\n  420").unwrap_err().to_string(),
    ///     "line 2, column 3: expected N (1 to 100), found `420`",
    /// );
    /// ```
    pub fn whole<T>(
        text: &'a str,
        read: impl FnOnce(&mut Self) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        let mut reader = Self::new(text);
        let value = read(&mut reader)?;
        match reader.0.next_token().map(shown) {
            None => Ok(value),
            Some(extra) => Err(reader.refuse(format!("expected nothing more, found `{extra}`"))),
        }
    }

    /// The next value, an integer or a real number in the range.
    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        what: impl Display,
        range: RangeInclusive<T>,
    ) -> Result<T, InputError> {
        let (least, most) = (range.start(), range.end());
        let parse = |token: &str| token.parse().ok().filter(|number| range.contains(number));
        if least == most {
            return self.value(format_args!("{what} ({least})"), parse);
        }
        self.value(format_args!("{what} ({least} to {most})"), parse)
    }

    /// The next value, if `parse` takes it.
    pub fn value<T>(
        &mut self,
        what: impl Display,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, InputError> {
        read_value!(from &mut self.0, with Valid(parse))
            .map_err(|found| self.refuse(format!("expected {what}, found {found}")))
    }

    /// The place of the value that was read last.
    pub fn mark(&self) -> Mark {
        Mark(self.0.start)
    }

    /// An error at the value that was read last.
    pub fn refuse(&self, cause: impl Display) -> InputError {
        self.refuse_at(self.mark(), cause)
    }

    /// An error at an earlier value.
    pub fn refuse_at(&self, mark: Mark, cause: impl Display) -> InputError {
        InputError::at(self.0.text, mark.0, cause)
    }
}

/// `start..end` is the last token, or the empty place after it once the text has run out.
struct Tokens<'a> {
    text: &'a str,
    rest: SplitWhitespace<'a>,
    start: usize,
    end: usize,
}

impl Source<Empty> for Tokens<'_> {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        self.start = self.end;
        let token = self.rest.next()?;
        self.start = token.as_ptr().addr() - self.text.as_ptr().addr();
        self.end = self.start + token.len();
        Some(token)
    }

    fn is_empty(&mut self) -> bool {
        self.rest.clone().next().is_none()
    }
}

/// Reads the value that a function makes of the next token, or says what stood there instead.
struct Valid<F>(F);

impl<T, F: FnOnce(&str) -> Option<T>> RuntimeReadable for Valid<F> {
    type Output = Result<T, String>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output {
        let token = source.next_token().ok_or("nothing more")?;
        self.0(token).ok_or_else(|| format!("`{}`", shown(token)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_source_is_empty_once_only_white_space_is_left() {
        let Reader(mut tokens) = Reader::new("7 \n");
        assert!(!tokens.is_empty());
        assert_eq!(tokens.next_token(), Some("7"));
        assert!(tokens.is_empty());
    }
}
