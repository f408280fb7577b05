//! The grammar of a formula.

use ethnum::I256;
use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, fail, not, opt, peek, preceded, repeat, separated};
use winnow::token::{one_of, take_while};
use winnow::{ModalResult, Parser};

use super::dots::dots;
use super::{Failed, Kind, Node, expect, quoted, sign, space, word};
use crate::expression::Operator;

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

fn minus(input: &mut &str) -> ModalResult<()> {
    sign(one_of(['-', '−', '–'])).void().parse_next(input)
}

pub fn expression<'a>(input: &mut &'a str) -> ModalResult<Node<'a>> {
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
            if ten == 10 && power.abs() <= 10_000_000 =>
        {
            Kind::Number(I256::ONE, power.as_i32())
        }
        (Operator::Multiply, &Kind::Number(digits, a), &Kind::Number(I256::ONE, b)) => {
            Kind::Number(digits, a.saturating_add(b))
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
    let kind = alt((
        number,
        alt((sigma, dots.value(Kind::Dots))),
        quoted.map(Kind::Quoted),
        in_brackets,
        closed('{', '}', "an operator or `}`").map(|node| node.kind),
        closed('|', '|', "an operator or `|`").map(|node| Kind::Call("abs", vec![node])),
        (preceded(opt('\\'), function), arguments)
            .map(|(name, arguments)| Kind::Call(name, arguments)),
        element,
        expect(fail, "a number or a name"),
    ));
    sign(kind.with_taken()).map(|(kind, text)| Node { text, kind }).parse_next(input)
}

fn in_brackets<'a>(input: &mut &'a str) -> ModalResult<Kind<'a>> {
    let inside = separated(1.., expression, sign(','));
    let mut items: Vec<_> =
        delimited('(', inside, expect(sign(')'), "an operator or `)`")).parse_next(input)?;
    Ok(if items.len() == 1 { items.remove(0).kind } else { Kind::Tuple(items) })
}

/// As in `∑n` and `\sum_{i=1}^{n} a_i`. Any first and last index follow the term.
fn sigma<'a>(input: &mut &'a str) -> ModalResult<Kind<'a>> {
    let single = || one_of(char::is_alphanumeric).take();
    let first = delimited(('{', sign(word), sign('=')), expression, sign('}')).map(Some);
    let letter = alt((('{', sign(word), sign('}')).take(), single())).value(None);
    let last = alt((delimited('{', expression, sign('}')), single().and_then(expression)));
    let (_, first, last, term) = (
        alt(("∑", "Σ", "\\sum")),
        opt(preceded('_', alt((first, letter)))),
        opt(preceded('^', last)),
        product,
    )
        .parse_next(input)?;
    let ends = first.flatten().zip(last).map(<[_; 2]>::from);
    Ok(Kind::Call("sum", [term].into_iter().chain(ends.into_iter().flatten()).collect()))
}

/// A name with any indices. Whether `A_1` has one depends on the names that there are.
fn element<'a>(input: &mut &'a str) -> ModalResult<Kind<'a>> {
    let letters = |text: &'a str| {
        let index = |(at, letter): (usize, char)| {
            let place = ["iᵢ", "jⱼ", "k"].iter().position(|forms| forms.contains(letter))?;
            Some(Node { text: &text[at..at + letter.len_utf8()], kind: Kind::Index(place) })
        };
        text.char_indices().filter_map(index).collect::<Vec<_>>()
    };
    let spelling = word(input)?;
    let (stem, mut indices) = match spelling.rsplit_once('_') {
        Some((stem, subscript @ ("i" | "j" | "k" | "ij"))) => (stem, letters(subscript)),
        _ => (spelling, Vec::new()),
    };
    let listed = |open, close, what| {
        delimited(open, separated(1.., expression, sign(',')), expect(sign(close), what))
    };
    let subscript = alt((
        delimited("_{", take_while(1.., ['i', 'j', 'k', ',', ' ']), '}').map(letters),
        take_while(1.., ['ᵢ', 'ⱼ']).map(letters),
        listed("_{", '}', "an operator or `}`"),
        listed("[", ']', "an operator or `]`"),
    ));
    let subscripts: Vec<Vec<_>> = repeat(0..=3, subscript).parse_next(input)?;
    indices.extend(subscripts.concat());
    indices.iter_mut().for_each(|index| index.mark_letters(2));
    Ok(if indices.is_empty() { Kind::Name(stem) } else { Kind::Element(stem, indices) })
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
