//! The grammar of a layout with dots: `A_1 A_2 ... A_N`, and rows with `:` between them.

use winnow::combinator::{alt, delimited, eof, opt, preceded, repeat, separated, terminated};
use winnow::token::take_while;
use winnow::{ModalResult, Parser};

use super::{Field, Kind, Length, Node, expect, expression, literal, sign, space, whole};
use crate::error::{Fault, fault};
use crate::expression::Operator;

const DOTS: [&str; 7] = ["...", "…", "⋯", "\\ldots", "\\cdots", "\\dots", ".."];

/// So many rows may stand before the dots.
pub const MOST_FIRST_ROWS: usize = 3;

#[derive(Clone)]
enum Token<'a> {
    Literal(&'a str),
    Dots,
    Cell(Cell<'a>),
}

#[derive(Clone)]
struct Cell<'a> {
    text: &'a str,
    stem: &'a str,
    indices: Vec<Node<'a>>,
    /// If it stands for a run of values, which have one more index.
    run: Option<Length<'a>>,
}

pub fn dots<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    alt(DOTS).parse_next(input)
}

pub fn has_dots(code: &str) -> bool {
    DOTS.iter().any(|dots| code.contains(dots))
}

/// Whether the line stands for the rows between two others.
pub fn is_between_rows(code: &str) -> bool {
    let mark = sign(alt((dots, ":", "⋮", "\\vdots")));
    (repeat::<_, _, (), _, _>(1.., mark), space, eof).parse(code).is_ok()
}

pub fn line(code: &str) -> Result<Vec<Field<'_>>, Fault<'_>> {
    let field = |token| match token {
        Token::Cell(Cell { stem, indices, run: Some(run), .. }) if indices.is_empty() => {
            Ok(Field::Value(stem, vec![run]))
        }
        Token::Cell(Cell { text, run: None, .. }) => Ok(Field::Value(text, Vec::new())),
        Token::Literal(text) => Ok(Field::Literal(text)),
        _ => fault(code, "this is one row of several; add `:` and the last row below it"),
    };
    tokens(code)?.into_iter().map(field).collect()
}

/// How many rows there are from the first of these to the last, and the fields of each.
pub fn rows<'a>(lines: &[&'a str]) -> Result<(Length<'a>, Vec<Field<'a>>), Fault<'a>> {
    let rows = lines.iter().map(|line| tokens(line)).collect::<Result<Vec<_>, _>>()?;
    let (first, last) = (&rows[0], &rows[rows.len() - 1]);
    let unlike = || {
        let cause = "the rows must be alike but for their index; or write `N times:` and one row";
        Fault(lines[lines.len() - 1], cause.into())
    };
    let row_index = |row: &[Token<'a>]| {
        let mut indices = row.iter().filter_map(|token| match token {
            Token::Cell(cell) => Some(cell.indices.first()),
            _ => None,
        });
        let index = indices.next()??;
        indices.all(|it| it.is_some_and(|it| it.text == index.text)).then(|| index.clone())
    };
    let start = row_index(first).and_then(|index| index.as_whole()).ok_or_else(unlike)?;
    let is_in_turn = |(index, row): (i128, &Vec<Token<'a>>)| {
        row_index(row).and_then(|it| it.as_whole()) == Some(index) && row.len() == first.len()
    };
    if !(start..).zip(&rows[..rows.len() - 1]).all(is_in_turn) || first.len() != last.len() {
        return Err(unlike());
    }
    let fields = first.iter().zip(last).map(|(above, below)| field_of_rows(above, below));
    let fields = fields.collect::<Option<_>>().ok_or_else(unlike)?;
    Ok((length(start, row_index(last).ok_or_else(unlike)?), fields))
}

fn field_of_rows<'a>(above: &Token<'a>, below: &Token<'a>) -> Option<Field<'a>> {
    let (above, below) = match (above, below) {
        (&Token::Literal(text), &Token::Literal(same)) if text == same => {
            return Some(Field::Literal(text));
        }
        (Token::Cell(above), Token::Cell(below)) if above.stem == below.stem => (above, below),
        _ => return None,
    };
    let run = match (&above.run, &below.run) {
        _ if above.indices.len() != 1 => return None,
        (None, None) => None,
        (Some(run), Some(other)) if run.first != other.first => return None,
        (Some(run), Some(other)) if run.count.text == other.count.text => Some(run.clone()),
        // Each row has a length of its own, as in `K_1 A_{1,1} ... A_{1,K_1}`.
        (Some(run), Some(other)) => {
            let stem = |count: &Node<'a>| match count.kind {
                Kind::Name(name) => Some(name.split_once('_')?.0),
                Kind::Element(name, _) => Some(name),
                _ => None,
            };
            let name = stem(&run.count).filter(|&name| Some(name) == stem(&other.count))?;
            Some(Length { count: Node { text: name, kind: Kind::Name(name) }, ..*run })
        }
        _ => return None,
    };
    Some(Field::Value(above.stem, run.into_iter().collect()))
}

/// The tokens of a line, with one cell for each run.
fn tokens(code: &str) -> Result<Vec<Token<'_>>, Fault<'_>> {
    let token =
        alt((sign(dots).value(Token::Dots), literal.map(Token::Literal), cell.map(Token::Cell)));
    let end = expect((space, eof), "a name such as `A_1`, or dots");
    let mut tokens: Vec<_> = whole(code, terminated(repeat(1.., token), end))?;
    while let Some(dots) = tokens.iter().position(|token| matches!(token, Token::Dots)) {
        let (run, cell) = run_around(&tokens, dots).ok_or_else(|| {
            Fault(
                code,
                "dots must stand between values of one name, as in `A_1 A_2 ... A_N`".into(),
            )
        })?;
        tokens.splice(run, [Token::Cell(cell)]);
    }
    // Without dots, a row of a grid is written out, as in `A_{1,1} A_{1,2} A_{1,3}`.
    let is_in_grid = |token: &Token| matches!(token, Token::Cell(cell) if cell.indices.len() == 2);
    while let Some(start) = tokens.iter().position(is_in_grid) {
        let Some((run, cell)) = written_run(&tokens, start) else { break };
        tokens.splice(run, [Token::Cell(cell)]);
    }
    Ok(tokens)
}

type Run<'a> = (std::ops::Range<usize>, Cell<'a>);

fn run_around<'a>(tokens: &[Token<'a>], dots: usize) -> Option<Run<'a>> {
    let Token::Cell(model) = tokens.get(dots.checked_sub(1)?)? else { return None };
    let index = |place: &usize| last_index(tokens.get(*place)?, model);
    let start = (0..dots).rev().take_while(|place| index(place).is_some()).last()?;
    let end = (dots + 1..).take_while(|place| index(place).is_some()).last()?;
    let first = index(&start)?.as_whole()?;
    let is_in_turn = |(number, place)| index(&place).and_then(Node::as_whole) == Some(number);
    let cell = with_run(model, length(first, index(&end)?.clone()));
    (first..).zip(start..dots).all(is_in_turn).then_some((start..end + 1, cell))
}

fn written_run<'a>(tokens: &[Token<'a>], start: usize) -> Option<Run<'a>> {
    let Token::Cell(model) = &tokens[start] else { return None };
    let index = |place: usize| last_index(tokens.get(place)?, model);
    let first = index(start)?.as_whole()?;
    let is_in_turn = |&(number, place): &_| index(place).and_then(Node::as_whole) == Some(number);
    let (_, end) = (first..).zip(start..).take_while(is_in_turn).last()?;
    Some((start..end + 1, with_run(model, length(first, index(end)?.clone()))))
}

/// The last index of a token, if it differs from the model in nothing else.
fn last_index<'t, 'a>(token: &'t Token<'a>, model: &Cell<'a>) -> Option<&'t Node<'a>> {
    let Token::Cell(cell) = token else { return None };
    let ((last, others), (_, wanted)) = (cell.indices.split_last()?, model.indices.split_last()?);
    let is_alike = others.iter().map(|it| it.text).eq(wanted.iter().map(|it| it.text));
    (is_alike && cell.stem == model.stem && cell.run.is_none()).then_some(last)
}

fn with_run<'a>(model: &Cell<'a>, run: Length<'a>) -> Cell<'a> {
    let mut cell = Cell { run: Some(run), ..model.clone() };
    cell.indices.pop();
    cell
}

fn length(first: i128, last: Node) -> Length {
    let text = last.text;
    let (base, less) = match &last.kind {
        Kind::Binary(Operator::Subtract, sides) if sides[1].as_whole().is_some() => {
            (sides[0].clone(), sides[1].as_whole().unwrap_or(0))
        }
        _ => (last, 0),
    };
    let count = match (less + first - 1, base.as_whole()) {
        (less, Some(last)) => Node::whole(text, last - less),
        (0, _) => base,
        (less @ 1.., _) => base.with(Operator::Subtract, Node::whole(text, less)),
        (less, _) => base.with(Operator::Add, Node::whole(text, -less)),
    };
    Length { count: Node { text, ..count }, first }
}

fn cell<'a>(input: &mut &'a str) -> ModalResult<Cell<'a>> {
    let letters = || take_while(1.., char::is_alphanumeric);
    let listed = delimited('{', separated(1.., expression, sign(',')), expect(sign('}'), "`}`"));
    let single = letters().and_then(terminated(expression, eof)).map(|index| vec![index]);
    let cell = (letters(), opt(preceded('_', alt((listed, single))))).with_taken();
    let ((stem, indices), text) = sign(cell).parse_next(input)?;
    Ok(Cell { text, stem, indices: indices.unwrap_or_default(), run: None })
}
