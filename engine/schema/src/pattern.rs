//! The regular expression of a word, whose counts may be expressions.

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind};

use super::error::{Fault, fault};
use super::expression::{Expression, Operator};
use super::syntax::{self, Node};

/// A count is handed to the regex parser as this plus its place, and put back afterwards.
const MARKER: u32 = 1_000_000;

#[derive(Debug)]
pub enum Pattern {
    /// Ranges of letters.
    Letter(Vec<(char, char)>),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    /// The least and, if there is one, the most.
    Repeat(Box<Pattern>, Expression, Option<Expression>),
}

impl Pattern {
    pub fn parse<'a>(
        text: &'a str,
        has_spaces: bool,
        resolve: &mut dyn FnMut(&Node<'a>) -> Result<Expression, Fault<'a>>,
    ) -> Result<Self, Fault<'a>> {
        let (mut plain, mut counts, mut rest) = (String::new(), Vec::new(), text);
        while let Some((start, end)) = next_braces(rest) {
            let inside = &rest[start + 1..end];
            let mut count = |text| resolve(&syntax::lone_expression(text)?);
            counts.push(match split_count(inside) {
                (least, None) => count(least).map(|count| (count.clone(), Some(count)))?,
                (least, Some("")) => (count(least)?, None),
                (least, Some(most)) => (count(least)?, Some(count(most)?)),
            });
            plain += &format!("{}{{{}}}", &rest[..start], MARKER + counts.len() as u32 - 1);
            rest = &rest[end + 1..];
        }
        let parser =
            regex_syntax::ParserBuilder::new().nest_limit(24).build().parse(&(plain + rest));
        let hir = parser.map_err(|error| {
            let why = error.to_string().rsplit("error: ").next().unwrap_or_default().to_owned();
            Fault(text, format!("this is not a valid regular expression: {why}"))
        })?;
        match Self::of(&hir, &counts, &visible(text.is_ascii(), has_spaces)) {
            Some(pattern) if !text.is_empty() => Ok(pattern),
            _ => fault(
                text,
                "expected the pattern of a word, such as `[a-z]{1,100}`: it has no white space, \
                 and runs to the end of the line; for text with spaces, write `matches line`",
            ),
        }
    }

    fn of(
        hir: &Hir,
        counts: &[(Expression, Option<Expression>)],
        visible: &ClassUnicode,
    ) -> Option<Self> {
        let all = |parts: &[Hir]| {
            parts.iter().map(|it| Self::of(it, counts, visible)).collect::<Option<_>>()
        };
        let letter = |mut class: ClassUnicode| {
            class.intersect(visible);
            let ranges: Vec<_> = class.iter().map(|range| (range.start(), range.end())).collect();
            (!ranges.is_empty()).then_some(Self::Letter(ranges))
        };
        match hir.kind() {
            HirKind::Empty | HirKind::Look(_) => Some(Self::Sequence(Vec::new())),
            HirKind::Literal(text) => {
                let single = |it| letter(ClassUnicode::new([ClassUnicodeRange::new(it, it)]));
                str::from_utf8(&text.0).ok()?.chars().map(single).collect::<Option<Vec<_>>>().map(
                    |mut all| {
                        if all.len() == 1 { all.remove(0) } else { Self::Sequence(all) }
                    },
                )
            }
            HirKind::Class(Class::Unicode(class)) => letter(class.clone()),
            HirKind::Class(Class::Bytes(class)) => letter(class.to_unicode_class()?),
            HirKind::Capture(group) => Self::of(&group.sub, counts, visible),
            HirKind::Concat(parts) => all(parts).map(Self::Sequence),
            HirKind::Alternation(parts) => all(parts).map(Self::Either),
            HirKind::Repetition(it) => {
                let plain = |count: u32| Expression::whole(count.into());
                let written =
                    it.min.checked_sub(MARKER).and_then(|place| counts.get(place as usize));
                let (least, most) = written.cloned().unwrap_or((plain(it.min), it.max.map(plain)));
                Some(Self::Repeat(Box::new(Self::of(&it.sub, counts, visible)?), least, most))
            }
        }
    }

    /// Every letter that a word may have, in order.
    #[inline]
    pub fn letters(&self) -> Vec<char> {
        let mut letters: Vec<_> = match self {
            Self::Letter(ranges) => ranges.iter().flat_map(|&(from, to)| from..=to).collect(),
            Self::Sequence(parts) | Self::Either(parts) => {
                parts.iter().flat_map(Self::letters).collect()
            }
            Self::Repeat(inner, ..) => inner.letters(),
        };
        letters.sort();
        letters.dedup();
        letters
    }

    /// The least length of a word and, if there is one, the most.
    pub fn lengths(&self) -> (Expression, Option<Expression>) {
        let join = |parts: &[Self], [low, high]: [Operator; 2]| {
            let join = |a: (Expression, Option<Expression>),
                        b: (Expression, Option<Expression>)| {
                (a.0.with(low, b.0), a.1.zip(b.1).map(|(a, b)| a.with(high, b)))
            };
            let nothing = (Expression::whole(0), Some(Expression::whole(0)));
            parts.iter().map(Self::lengths).reduce(join).unwrap_or(nothing)
        };
        match self {
            Self::Letter(_) => (Expression::whole(1), Some(Expression::whole(1))),
            Self::Sequence(parts) => join(parts, [Operator::Add; 2]),
            Self::Either(parts) => join(parts, [Operator::Min, Operator::Max]),
            Self::Repeat(inner, least, most) if matches!(**inner, Self::Letter(_)) => {
                (least.clone(), most.clone())
            }
            Self::Repeat(inner, least, most) => {
                let (shortest, longest) = inner.lengths();
                let times = |(a, b): (Expression, Expression)| a.with(Operator::Multiply, b);
                (times((shortest, least.clone())), longest.zip(most.clone()).map(times))
            }
        }
    }

    /// The length that all its words have, if they have the same.
    pub fn fixed_length(&self) -> Option<Expression> {
        let (shortest, longest) = self.lengths();
        longest.filter(|longest| *longest == shortest)
    }
}

/// The letters that a pattern can stand for. In one that is ASCII, so are `.`, `\w` and `[^x]`.
fn visible(is_ascii: bool, has_spaces: bool) -> ClassUnicode {
    let others = [('¡', '\u{167f}'), ('\u{3001}', '\u{d7ff}')].into_iter().filter(|_| !is_ascii);
    let ranges = [(if has_spaces { ' ' } else { '!' }, '~')].into_iter().chain(others);
    ClassUnicode::new(ranges.map(|(from, to)| ClassUnicodeRange::new(from, to)))
}

/// The first braces that are neither escaped nor in a class.
fn next_braces(text: &str) -> Option<(usize, usize)> {
    let (mut classes, mut braces, mut start, mut is_escaped) = (0_u32, 0_u32, 0, false);
    for (at, letter) in text.char_indices() {
        match letter {
            _ if is_escaped => {}
            '[' => classes += 1,
            ']' => classes = classes.saturating_sub(1),
            '{' if classes == 0 => {
                (start, braces) = (if braces == 0 { at } else { start }, braces + 1)
            }
            '}' if classes == 0 && braces == 1 => return Some((start, at)),
            '}' if classes == 0 => braces = braces.saturating_sub(1),
            _ => {}
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    None
}

/// Splits at the first comma that is not in brackets, nor in a number such as `100,000`.
fn split_count(inside: &str) -> (&str, Option<&str>) {
    let mut depth = 0;
    let comma = inside.char_indices().find(|&(at, letter)| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0 && !inside[at..].starts_with(",00")
    });
    comma.map_or((inside, None), |(at, _)| (&inside[..at], Some(inside[at + 1..].trim())))
}
