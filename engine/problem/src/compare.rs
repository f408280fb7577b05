//! Comparing answers token by token, without holding either in memory.

use std::io::{self, BufRead};

use base::content::Content;
use base::error::{Error, cannot};
use base::text::shown;

/// A longer token, or run of white space, is compared in pieces of this size.
const PIECE_BYTES: usize = 1 << 20;

/// Where and how an answer departs from a right one.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub detail: String,
    /// The line of the right answer and that of the other, from 1, if they are known.
    pub lines: Option<[u64; 2]>,
    /// Whether the tokens agree, and only the white space between them does not.
    pub is_layout: bool,
}

impl Difference {
    /// A checker's objection.
    pub fn refusal(detail: impl ToString) -> Self {
        Self { detail: detail.to_string(), lines: None, is_layout: false }
    }

    pub fn is_wrong(&self) -> bool {
        !self.is_layout
    }
}

/// When the white space between tokens counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spacing {
    /// If the right answer is a drawing.
    #[default]
    InDrawings,
    Always,
    Never,
}

impl Spacing {
    pub fn counts_in(self, answer: &Content) -> bool {
        self == Self::Always || (self == Self::InDrawings && is_drawing(&answer.text()))
    }
}

/// Whether its lines are indented differently, or have runs of spaces inside them.
fn is_drawing(answer: &str) -> bool {
    let mut lines =
        answer.lines().map(str::trim_ascii_end).filter(|line| !line.is_empty()).peekable();
    let indent = |line: &str| line.len() - line.trim_ascii_start().len();
    let first = lines.peek().map(|line| indent(line));
    lines.any(|line| Some(indent(line)) != first || line.trim_ascii_start().contains("  "))
}

/// When two tokens count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub ignores_case: bool,
    /// Whether white space at the ends of lines is part of the layout too.
    pub minds_ends: bool,
    /// A number may be off by this much, or by `relative` times the right one.
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl Comparison {
    /// The first token that differs, or else the first difference in layout. White space at the
    /// end of a line, and empty lines at the end, are free unless the ends are minded.
    pub fn of(&self, expected: &Content, actual: &Content) -> Result<Option<Difference>, Error> {
        if let (Content::Text(expected), Content::Text(actual)) = (expected, actual)
            && !self.minds_ends
            && expected.trim_ascii_end() == actual.trim_ascii_end()
        {
            return Ok(None);
        }
        let compare = || self.first(Tokens::of(expected)?, Tokens::of(actual)?);
        compare().map_err(cannot("read an answer"))
    }

    fn first(&self, mut wanted: Tokens, mut got: Tokens) -> io::Result<Option<Difference>> {
        let mut layout = None;
        loop {
            wanted.advance()?;
            got.advance()?;
            let lines = Some([wanted.line, got.line]);
            if !self.is_same(&wanted.token, &got.token) {
                let detail = describe(wanted, &got)?;
                return Ok(Some(Difference { detail, lines, is_layout: false }));
            }
            let is_off = match self.minds_ends {
                true => wanted.space != got.space,
                false => {
                    !wanted.token.is_empty() && (wanted.line, wanted.gap()) != (got.line, got.gap())
                }
            };
            if layout.is_none() && is_off {
                let detail = "the values are right, but the white space differs".to_owned();
                let lines = Some([wanted.line.min(got.line); 2]);
                layout = Some(Difference { detail, lines, is_layout: true });
            }
            if wanted.token.is_empty() {
                return Ok(layout);
            }
        }
    }

    fn is_same(&self, wanted: &[u8], got: &[u8]) -> bool {
        let number =
            |token| str::from_utf8(token).ok()?.parse().ok().filter(|it: &f64| it.is_finite());
        let is_close = || Some(self.is_close(number(wanted)?, number(got)?));
        wanted == got
            || (self.ignores_case && wanted.eq_ignore_ascii_case(got))
            || is_close() == Some(true)
    }

    /// Whether it has a tolerance, and the number is within that.
    pub fn is_close(&self, wanted: f64, got: f64) -> bool {
        let slack = self.absolute.unwrap_or(0.0).max(self.relative.unwrap_or(0.0) * wanted.abs());
        // An error of just the tolerance must not be tipped over by rounding.
        self.absolute.or(self.relative).is_some()
            && (wanted - got).abs() <= slack + wanted.abs() * f64::EPSILON * 2.0
    }
}

fn describe(mut wanted: Tokens, got: &Tokens) -> io::Result<String> {
    let [right, wrong] =
        [&wanted.token, &got.token].map(|it| String::from_utf8_lossy(it).into_owned());
    // Two long tokens are shown from just before they part.
    let shared = right.chars().zip(wrong.chars()).take_while(|(a, b)| a == b).count();
    let show = |token: &str| match token.char_indices().nth(shared.saturating_sub(10)) {
        None => "nothing".to_owned(),
        Some((start, _)) if shared > 30 => format!("…{}", shown(&token[start..])),
        Some(_) => shown(token),
    };
    let mut detail = format!("expected {}, got {}", show(&right), show(&wrong));

    let (line, place) = (wanted.line, if right.is_empty() { got.place } else { wanted.place });
    wanted.advance()?;
    if place > 1 || (wanted.line == line && !wanted.token.is_empty()) {
        detail += &format!(" as value {place}");
    }
    if let Some(note) = unseen_character(&right, &wrong) {
        detail += &format!("; {note}");
    }
    Ok(detail)
}

/// Names a character that looks like white space or like nothing, and that only `actual` has.
pub fn unseen_character(expected: &str, actual: &str) -> Option<String> {
    let is_unseen = |it: char| {
        !it.is_ascii()
            && (it.is_whitespace()
                || matches!(it, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'))
    };
    let character =
        actual.chars().find(|&it| is_unseen(it)).filter(|&it| !expected.contains(it))?;
    let name = match character {
        '\u{a0}' => ", a no-break space,",
        '\u{3000}' => ", an ideographic space,",
        '\u{feff}' => ", a byte-order mark,",
        _ => "",
    };
    Some(format!(
        "U+{:04X}{name} cannot be seen, but is not white space to a judge",
        character as u32
    ))
}

struct Tokens<'a> {
    reader: Box<dyn BufRead + 'a>,
    /// Empty at the end.
    token: Vec<u8>,
    /// The white space before it.
    space: Vec<u8>,
    line: u64,
    /// Its place on that line, from 1.
    place: u64,
}

impl<'a> Tokens<'a> {
    fn of(content: &'a Content) -> io::Result<Self> {
        Ok(Self { reader: content.reader()?, token: vec![], space: vec![], line: 1, place: 0 })
    }

    /// The white space before it on its line.
    fn gap(&self) -> Option<&[u8]> {
        self.space.rsplit(|&byte| byte == b'\n').next()
    }

    fn advance(&mut self) -> io::Result<()> {
        let (line, had_token) = (self.line, !self.token.is_empty());
        self.token.clear();
        self.space.clear();
        loop {
            let buffer = self.reader.fill_buf()?;
            let (mut used, length) = (0, buffer.len());
            for &byte in buffer {
                let is_space = byte.is_ascii_whitespace() || byte == 0x0b;
                if (is_space && !self.token.is_empty()) || self.token.len() == PIECE_BYTES {
                    // The mark keeps a token that goes on apart from one that ends here.
                    self.token.extend((!is_space).then_some(b' '));
                    break;
                }
                if byte == b'\n' {
                    (self.line, self.place) = (self.line + 1, 0);
                }
                match is_space {
                    true => self.space.extend((self.space.len() < PIECE_BYTES).then_some(byte)),
                    false => self.token.push(byte),
                }
                used += 1;
            }
            self.reader.consume(used);
            if used < length || length == 0 {
                break;
            }
        }
        self.place += 1;
        if self.token.is_empty() {
            self.line = self.line.min(line + u64::from(had_token));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn compare(comparison: Comparison, expected: &str, actual: &str) -> Option<Difference> {
        comparison.of(&expected.into(), &actual.into()).unwrap()
    }

    #[rstest]
    #[case::only_value("8", "6", 1, "expected 8, got 6")]
    #[case::first_of_several("8 1", "6 1", 1, "expected 8, got 6 as value 1")]
    #[case::last("1 2 3", "1 2 4", 1, "expected 3, got 4 as value 3")]
    #[case::later_line("1\n2\n3\n", "1\n2\n4\n", 3, "expected 3, got 4")]
    #[case::missing("8", "", 1, "expected 8, got nothing")]
    #[case::extra("8", "8 0", 1, "expected nothing, got 0 as value 2")]
    #[case::extra_line("8\n\n\n", "8\n0", 2, "expected nothing, got 0")]
    #[case::another_spelling("8", "08", 1, "expected 8, got 08")]
    #[case::another_case("YES", "yes", 1, "expected YES, got yes")]
    #[case::escape_code("8", "\x1b[1m8", 1, "expected 8, got \\u{1b}[1m8")]
    fn the_first_difference_is_described(
        #[case] expected: &str,
        #[case] actual: &str,
        #[case] line: u64,
        #[case] detail: &str,
    ) {
        let difference = compare(Comparison::default(), expected, actual).unwrap();
        assert_eq!((difference.lines.unwrap()[0], &*difference.detail), (line, detail));
        assert!(difference.is_wrong());
    }

    #[rstest]
    #[case::end_of_line("1 2\n3", "1 2 \t\r\n3\n\n", None)]
    #[case::both_empty("", "\n", None)]
    #[case::indented("1\n 2\n", "1\n2\n", Some(2))]
    #[case::one_line("1\n2\n", "1 2\n", Some(1))]
    #[case::empty_line("1\n2\n", "1\n\n2\n", Some(2))]
    fn white_space_alone_is_a_difference_of_layout(
        #[case] expected: &str,
        #[case] actual: &str,
        #[case] line: Option<u64>,
    ) {
        let difference = compare(Comparison::default(), expected, actual);
        assert_eq!(
            difference.map(|it| (it.is_layout, it.lines.unwrap()[0])),
            line.map(|it| (true, it))
        );
    }

    #[rstest]
    fn unseen_characters_are_wrong_and_named(
        #[values('\u{a0}', '\u{3000}', '\u{feff}')] odd: char,
    ) {
        let detail = compare(Comparison::default(), "9\n", &format!("9{odd}\n")).unwrap().detail;
        assert!(detail.contains(&format!("U+{:04X}", odd as u32)), "{detail}");
    }

    #[rstest]
    #[case::absolute("0.001", "0.0015", true)]
    #[case::just_the_tolerance("1.000", "1.001", true)]
    #[case::relative("5000", "5004", true)]
    #[case::exponent("100", "1e2", true)]
    #[case::too_far("1", "1.002", false)]
    #[case::not_a_number("1", "nan", false)]
    #[case::word("inf", "infinity", false)]
    fn a_tolerance_is_absolute_or_relative(
        #[case] right: &str,
        #[case] got: &str,
        #[case] is_same: bool,
    ) {
        let close =
            Comparison { absolute: Some(1e-3), relative: Some(1e-3), ..Comparison::default() };
        assert_eq!(compare(close, right, got).is_none(), is_same);
    }

    #[rstest]
    #[case::leaning(" *\n**\n", true)]
    #[case::hollow("*  *\n", true)]
    #[case::stray_at_the_start(" 1 2\n 3\n\n", false)]
    #[case::stray_at_the_end("1 2   \n3 \n", false)]
    fn a_drawing_is_told_by_its_spaces(#[case] answer: &str, #[case] counts: bool) {
        assert_eq!(Spacing::InDrawings.counts_in(&answer.into()), counts);
    }

    #[test]
    fn a_huge_token_is_not_two() {
        let half = "a".repeat(PIECE_BYTES);
        let difference = compare(Comparison::default(), &half.repeat(2), &format!("{half} {half}"));
        assert!(difference.unwrap().is_wrong());
    }
}
