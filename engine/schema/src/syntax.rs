//! The grammar of one line of a shape. It takes what people paste from statements.

pub mod arguments;
pub mod dots;
mod formulas;
mod nodes;
mod rules;

use winnow::ascii::digit1;
use winnow::combinator::{
    alt, cut_err, delimited, eof, not, opt, preceded, repeat, separated, terminated,
};
use winnow::error::{ContextError, ErrMode, StrContext, StrContextValue};
use winnow::token::{one_of, rest, take_till, take_while};
use winnow::{ModalResult, Parser};

use self::formulas::expression;
pub use self::nodes::{Chain, Comparison, Kind, LETTERS, Node};
pub use self::rules::Rule;
use super::error::{Fault, fault};

const MOST_BRACKETS: usize = 16;

pub enum Line<'a> {
    Fields(Vec<Field<'a>>),
    /// A count, whether each round is one of several lines, and what follows the colon.
    Times(Option<Node<'a>>, bool, &'a str),
    /// The closing line, which is empty for the end of the input, and what follows the colon.
    Until(Vec<&'a str>, &'a str),
    Rule(Rule<'a>),
    Matches(Vec<&'a str>, &'a str),
}

pub enum Field<'a> {
    Literal(&'a str),
    /// A name and its lengths.
    Value(&'a str, Vec<Length<'a>>),
}

#[derive(Clone)]
pub struct Length<'a> {
    pub count: Node<'a>,
    /// The index of the first value.
    pub first: i128,
}

impl Line<'_> {
    pub fn is_rule(&self) -> bool {
        matches!(self, Self::Rule(_) | Self::Matches(..))
    }
}

/// The line without its comment and its margins. A pattern runs to the end of the line.
pub fn code(line: &str) -> &str {
    let mut is_quoted = false;
    let comment = line.find(|it| {
        is_quoted ^= it == '"';
        it == '#' && !is_quoted
    });
    let is_pattern = matches_head.parse_peek(line).is_ok();
    line[..comment.filter(|_| !is_pattern).unwrap_or(line.len())].trim()
}

pub fn line(code: &str) -> Result<Line<'_>, Fault<'_>> {
    if let Ok((pattern, names)) = matches_head.parse_peek(code) {
        return Ok(Line::Matches(names, pattern.trim()));
    }
    let unquoted: String = code.split('"').step_by(2).collect();
    let is_call = (name, space, '(').parse_peek(code).is_ok();
    if unquoted.contains(':') {
        whole(code, alt((until, times)))
    } else if rules::has_relation(&unquoted) || is_call {
        rules::read(code).map(Line::Rule)
    } else if dots::has_dots(&unquoted) {
        dots::line(code).map(Line::Fields)
    } else {
        let fields = terminated(repeat(1.., field), expect((space, eof), FIELD));
        whole(code, expect(fields, FIELD).map(Line::Fields))
    }
}

/// One expression, such as a count in a pattern.
pub fn lone_expression(code: &str) -> Result<Node<'_>, Fault<'_>> {
    whole(code, terminated(expression, expect((space, eof), "an operator")))
}

const FIELD: &str = "a name such as `N` or `A[N]`, or a word in quotes; a repetition is `N times:`";

type Failed = ErrMode<ContextError>;

fn whole<'a, T>(
    code: &'a str,
    mut parser: impl Parser<&'a str, T, Failed>,
) -> Result<T, Fault<'a>> {
    let depths = code.chars().scan(0_usize, |depth, it| {
        *depth = (*depth + usize::from("([{".contains(it)))
            .saturating_sub(usize::from(")]}".contains(it)));
        Some(*depth)
    });
    let sums = code.matches(['∑', 'Σ']).count() + code.matches("\\sum").count();
    if depths.max().unwrap_or(0) + code.matches('|').count() / 2 + sums > MOST_BRACKETS {
        return fault(code, format!("more than {MOST_BRACKETS} brackets are open; split the rule"));
    }
    parser.parse(code).map_err(|error| {
        let expected = error.inner().context().find_map(|context| match context {
            StrContext::Expected(what) => Some(what.to_string()),
            _ => None,
        });
        let rest = code[error.offset()..].trim_start();
        let found = rest.split(' ').next().unwrap_or(rest);
        let shown = if found.is_empty() { "the end".into() } else { format!("`{found}`") };
        Fault(
            found,
            format!("expected {}, found {shown}", expected.as_deref().unwrap_or("the end")),
        )
    })
}

/// There is no other reading, so say what is missing.
fn expect<'a, T>(
    parser: impl Parser<&'a str, T, Failed>,
    what: &'static str,
) -> impl Parser<&'a str, T, Failed> {
    cut_err(parser).context(StrContext::Expected(StrContextValue::Description(what)))
}

fn space(input: &mut &str) -> ModalResult<()> {
    take_while(0.., |it: char| it.is_whitespace() || "$•\u{200b}".contains(it))
        .void()
        .parse_next(input)
}

fn sign<'a, T>(parser: impl Parser<&'a str, T, Failed>) -> impl Parser<&'a str, T, Failed> {
    preceded(space, parser)
}

fn keyword<'a>(wanted: &'static str) -> impl Parser<&'a str, &'a str, Failed> {
    sign(word.verify(move |word: &str| word == wanted))
}

fn word<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    let is_inner = |it: char| (it.is_alphabetic() && !"ᵢⱼ".contains(it)) || it.is_ascii_digit();
    let part = ('_', take_while(1.., is_inner));
    (one_of(char::is_alphabetic), take_while(0.., is_inner), repeat::<_, _, (), _, _>(0.., part))
        .take()
        .parse_next(input)
}

/// A name, without the subscript that statements give it.
fn name<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    let letters = || take_while(1.., ['i', 'j', 'k', ',', ' ']);
    let subscript = alt((("_{", letters(), '}').void(), take_while(1.., ['ᵢ', 'ⱼ']).void()));
    let name = sign(terminated(word, opt(subscript))).parse_next(input)?;
    let stem =
        ["_i", "_j", "_k", "_ij"].into_iter().find_map(|subscript| name.strip_suffix(subscript));
    Ok(stem.unwrap_or(name))
}

fn quoted<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    delimited('"', take_till(0.., '"'), expect('"', "a closing quote")).parse_next(input)
}

fn literal<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    let number = (opt('-'), digit1, opt(('.', digit1)), not(one_of(char::is_alphabetic))).take();
    sign(alt((quoted, number))).parse_next(input)
}

fn field<'a>(input: &mut &'a str) -> ModalResult<Field<'a>> {
    let length = delimited('[', expression, expect(sign(']'), "an operator or `]`"));
    let length = length.map(|count| Length { count, first: 1 });
    let value = (preceded(not(keyword("times")), name), repeat(0..=2, length));
    alt((literal.map(Field::Literal), value.map(|(name, lengths)| Field::Value(name, lengths))))
        .parse_next(input)
}

fn matches_head<'a>(input: &mut &'a str) -> ModalResult<Vec<&'a str>> {
    terminated(separated(1.., name, sign(',')), keyword("matches")).parse_next(input)
}

fn until<'a>(input: &mut &'a str) -> ModalResult<Line<'a>> {
    let closing = alt((keyword("end").value(Vec::new()), repeat(1.., literal)));
    let closing = expect(closing, "`end`, or a closing line such as `0 0` or `\"END\"`");
    let line = (preceded(keyword("until"), closing), preceded(expect(sign(':'), "`:`"), rest));
    line.map(|(closing, rest): (_, &str)| Line::Until(closing, rest.trim())).parse_next(input)
}

fn times<'a>(input: &mut &'a str) -> ModalResult<Line<'a>> {
    let one_of = || (keyword("one"), keyword("of"));
    let count = terminated(expression, expect(keyword("times"), "`times`, as in `N times:`"));
    let counted = (count.map(Some), opt((opt(sign(',')), one_of())).map(|it| it.is_some()));
    let head = alt((one_of().map(|_| (None, true)), counted));
    let line = (head, preceded(expect(sign(':'), "`:` or `, one of:`"), rest));
    line.map(|((count, is_choice), rest): (_, &str)| Line::Times(count, is_choice, rest.trim()))
        .parse_next(input)
}
