//! The grammar of one line of a shape. It takes what people paste from statements.

pub mod arguments;

use ethnum::I256;
use winnow::ascii::digit1;
use winnow::combinator::{
    alt, cut_err, delimited, eof, fail, not, opt, peek, preceded, repeat, separated, terminated,
};
use winnow::error::{ContextError, ErrMode, StrContext, StrContextValue};
use winnow::token::{one_of, rest, take_till, take_while};
use winnow::{ModalResult, Parser};

use super::error::{Fault, fault};
use super::expression::{Operator, Relation};

const MOST_BRACKETS: usize = 16;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// A piece of an expression, with its text.
#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub text: &'a str,
    pub kind: Kind<'a>,
}

#[derive(Clone, Debug)]
pub enum Kind<'a> {
    /// The digits, and the power of ten that they are multiplied by.
    Number(I256, i32),
    Name(&'a str),
    Quoted(&'a str),
    /// `|A|` is `abs(A)`.
    Call(&'a str, Vec<Node<'a>>),
    Binary(Operator, Box<[Node<'a>; 2]>),
}

pub enum Line<'a> {
    Fields(Vec<Field<'a>>),
    /// A count, whether each round is one of several lines, and what follows the colon.
    Times(Option<Node<'a>>, bool, &'a str),
    /// The closing line, which is empty for the end of the input, and what follows the colon.
    Until(Vec<&'a str>, &'a str),
    /// Lists of expressions, with a relation between each two.
    Chain(Vec<Node<'a>>, Vec<(Relation, Vec<Node<'a>>)>),
    Matches(Vec<&'a str>, &'a str),
}

pub enum Field<'a> {
    Literal(&'a str),
    /// A name and its lengths.
    Value(&'a str, Vec<Node<'a>>),
}

impl<'a> Node<'a> {
    pub fn names(&self) -> Vec<&'a str> {
        match &self.kind {
            Kind::Name(name) => vec![name],
            Kind::Call(_, parts) => parts.iter().flat_map(Self::names).collect(),
            Kind::Binary(_, sides) => sides.iter().flat_map(Self::names).collect(),
            Kind::Number(..) | Kind::Quoted(_) => Vec::new(),
        }
    }
}

impl Line<'_> {
    pub fn is_rule(&self) -> bool {
        matches!(self, Self::Chain(..) | Self::Matches(..))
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
    } else if unquoted.contains(['<', '>', '=', '≤', '≥', '≠', '≦', '≧', '⩽', '⩾', '\\']) || is_call
    {
        rule(code)
    } else {
        let fields = terminated(repeat(1.., field), expect((space, eof), FIELD));
        whole(code, expect(fields, FIELD).map(Line::Fields))
    }
}

/// What a page or a language writes in a way that could mean two things is refused.
fn rule(code: &str) -> Result<Line<'_>, Fault<'_>> {
    if let Some((mark @ ("-" | "−" | "–" | "—"), _)) = code.split_once(char::is_whitespace) {
        return fault(
            mark,
            "this may be a bullet or a minus; delete a bullet, or the space after a minus",
        );
    }
    let code = match code.split_once(char::is_whitespace) {
        Some(("*" | "+" | "·" | "・" | "◦" | "▪", rest)) => rest,
        Some((mark, rest))
            if mark.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok()) =>
        {
            rest
        }
        _ => code,
    };
    let line = whole(code.trim_end_matches(['.', ',', ';']), chain)?;
    let Line::Chain(first, rest) = &line else { return Ok(line) };
    let is_number = |node: &Node| matches!(node.kind, Kind::Number(..));
    let is_split = |pair: &&[Node]| {
        is_number(&pair[0])
            && is_number(&pair[1])
            && pair[0].text.as_ptr().addr() + pair[0].text.len() + 1 == pair[1].text.as_ptr().addr()
    };
    // In the middle of a chain, a comma between numbers starts another rule.
    let ends = [first].into_iter().chain(rest.last().map(|link| &link.1));
    let split = ends.flat_map(|list| list.windows(2)).find(is_split).map(|pair| &pair[0]);
    let mut nodes = first.iter().chain(rest.iter().flat_map(|link| &link.1));
    match split.or(nodes.find(|node| node.text.trim_start_matches(['-', '−']).starts_with("0,")))
    {
        Some(node) => fault(node.text, "this has a decimal comma; write a point, as in `0.5`"),
        None => Ok(line),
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

fn chain<'a>(input: &mut &'a str) -> ModalResult<Line<'a>> {
    let list = || separated(1.., expression, sign(','));
    let end = expect((space, eof), "an operator, or a comparison such as `<=`");
    terminated((list(), repeat(0.., (relation, list()))), end)
        .map(|(first, rest)| Line::Chain(first, rest))
        .parse_next(input)
}

fn relation(input: &mut &str) -> ModalResult<Relation> {
    sign(alt((
        alt(("<=", "≤", "≦", "⩽", "\\leq", "\\le")).value(Relation::AtMost),
        alt((">=", "≥", "≧", "⩾", "\\geq", "\\ge")).value(Relation::AtLeast),
        alt(("!=", "≠", "\\neq", "\\ne")).value(Relation::Differs),
        alt(("==", "=")).value(Relation::Equals),
        alt(("<", "\\lt")).value(Relation::Below),
        alt((">", "\\gt")).value(Relation::Above),
    )))
    .parse_next(input)
}

fn minus(input: &mut &str) -> ModalResult<()> {
    sign(one_of(['-', '−', '–'])).void().parse_next(input)
}

fn expression<'a>(input: &mut &'a str) -> ModalResult<Node<'a>> {
    let operator = alt((sign('+').value(Operator::Add), minus.value(Operator::Subtract)));
    from_the_left(input, operator, product)
}

fn product<'a>(input: &mut &'a str) -> ModalResult<Node<'a>> {
    let times = alt(("*", "×", "·", "⋅", "∙", "\\times", "\\cdot"));
    // As in `2N` and `N(N-1)`.
    let unwritten = peek(one_of(|it: char| it == '(' || it.is_alphabetic()));
    let operator = alt((
        sign(times).value(Operator::Multiply),
        unwritten.value(Operator::Multiply),
        sign('/').value(Operator::Divide),
        sign('%').value(Operator::Remainder),
    ));
    from_the_left(input, operator, signed)
}

fn from_the_left<'a>(
    input: &mut &'a str,
    operator: impl Parser<&'a str, Operator, Failed>,
    mut operand: fn(&mut &'a str) -> ModalResult<Node<'a>>,
) -> ModalResult<Node<'a>> {
    space(input)?;
    let (start, mut operator) = (*input, opt(operator));
    let mut left = operand.parse_next(input)?;
    while let Some(operator) = operator.parse_next(input)? {
        let right = operand.parse_next(input)?;
        left = binary(&start[..start.len() - input.len()], operator, left, right);
    }
    Ok(left)
}

/// Powers of ten are folded into numbers, so that `2.5*10^5` is a whole one.
fn binary<'a>(text: &'a str, operator: Operator, left: Node<'a>, right: Node<'a>) -> Node<'a> {
    let kind = match (operator, &left.kind, &right.kind) {
        (Operator::Power, &Kind::Number(ten, 0), &Kind::Number(power, 0))
            if ten == 10 && power.abs() < 99 =>
        {
            Kind::Number(I256::ONE, power.as_i32())
        }
        (Operator::Multiply, &Kind::Number(digits, a), &Kind::Number(I256::ONE, b)) => {
            Kind::Number(digits, a + b)
        }
        _ => Kind::Binary(operator, Box::new([left, right])),
    };
    Node { text, kind }
}

fn negated<'a>(node: Node<'a>, text: &'a str) -> Node<'a> {
    match node.kind {
        Kind::Number(digits, power) => Node { text, kind: Kind::Number(-digits, power) },
        _ => {
            binary(text, Operator::Subtract, Node { text, kind: Kind::Number(I256::ZERO, 0) }, node)
        }
    }
}

fn signed<'a>(input: &mut &'a str) -> ModalResult<Node<'a>> {
    let with_sign = |operand| {
        let negate = |((minus, node), text): ((Option<()>, _), _)| {
            if minus.is_some() { negated(node, text) } else { node }
        };
        sign((opt(minus), operand).with_taken().map(negate))
    };
    let power = |input: &mut &'a str| {
        let raised = take_while(1..=2, |it| SUPERSCRIPTS.contains(it)).map(|text: &'a str| {
            let digits =
                text.chars().filter_map(|it| SUPERSCRIPTS.chars().position(|digit| digit == it));
            Node {
                text,
                kind: Kind::Number(I256::from(digits.fold(0, |all, it| all * 10 + it as u8)), 0),
            }
        });
        let exponent = (opt(minus), atom).with_taken();
        let exponent = exponent
            .map(|((minus, it), text)| if minus.is_some() { negated(it, text) } else { it });
        let exponent = alt((raised, preceded(sign(alt(("^", "**"))), exponent)));
        let ((base, exponent), text) = (atom, opt(exponent)).with_taken().parse_next(input)?;
        Ok(match exponent {
            Some(exponent) => binary(text, Operator::Power, base, exponent),
            None => base,
        })
    };
    with_sign(power).parse_next(input)
}

fn atom<'a>(input: &mut &'a str) -> ModalResult<Node<'a>> {
    let closed =
        |open: char, close: char, what| delimited(open, expression, expect(sign(close), what));
    let function =
        word.verify(|name: &str| name.len() > 2 && name.bytes().all(|it| it.is_ascii_lowercase()));
    let arguments = delimited(
        sign('('),
        separated(1.., expression, sign(',')),
        expect(sign(')'), "`,` or `)`"),
    );
    let index = ('[', one_of(['i', 'j']), ']');
    // As in `∑n` and `\sum_{i=1}^{n} a_i`. The name tells what the sum runs over.
    let script = (
        one_of(['_', '^']),
        alt((('{', take_till(0.., '}'), '}').void(), one_of(char::is_alphanumeric).void())),
    );
    let sigma = (alt(("∑", "Σ", "\\sum")), repeat::<_, _, (), _, _>(0..=2, script));
    let kind = alt((
        number,
        preceded(sigma, product).map(|node| Kind::Call("sum", vec![node])),
        quoted.map(Kind::Quoted),
        closed('(', ')', "an operator or `)`").map(|node| node.kind),
        closed('{', '}', "an operator or `}`").map(|node| node.kind),
        closed('|', '|', "an operator or `|`").map(|node| Kind::Call("abs", vec![node])),
        (preceded(opt('\\'), function), arguments)
            .map(|(name, arguments)| Kind::Call(name, arguments)),
        terminated(name, repeat::<_, _, (), _, _>(0..=2, index)).map(Kind::Name),
        expect(fail, "a number or a name"),
    ));
    sign(kind.with_taken()).map(|(kind, text)| Node { text, kind }).parse_next(input)
}

fn number<'a>(input: &mut &'a str) -> ModalResult<Kind<'a>> {
    let digits = |count| take_while(count, |it: char| it.is_ascii_digit());
    let group = (
        alt((",", "_", "'", "\\,", "{,}", " ", "\u{2009}", "\u{202f}")),
        digits(3..=3),
        not(digit1),
    );
    let grouped = (digits(1..=3), repeat::<_, _, (), _, _>(1.., group)).take();
    let exponent =
        preceded(one_of(['e', 'E']), (opt(one_of(['+', '-'])), digits(1..=2)).take().parse_to());
    let (whole, fraction, exponent): (_, _, Option<i32>) =
        (alt((grouped, digit1)), opt(preceded('.', digit1)), opt(exponent)).parse_next(input)?;
    let fraction = fraction.unwrap_or_default();
    let all = whole.bytes().chain(fraction.bytes()).filter(u8::is_ascii_digit);
    let all = all.fold(I256::ZERO, |all, it| {
        all.saturating_mul(10.into()).saturating_add((it - b'0').into())
    });
    Ok(Kind::Number(all, exponent.unwrap_or(0) - fraction.len() as i32))
}
