//! The grammar of a layout of arguments, such as `edges = [m] of [u, v]`, and of calls on a class.

use winnow::combinator::{alt, delimited, eof, opt, preceded, separated, terminated};
use winnow::{ModalResult, Parser};

use super::{Node, expect, expression, keyword, name, sign, space, whole, word};
use crate::error::Fault;

#[derive(Clone)]
pub enum Form<'a> {
    Number,
    Word,
    Boolean,
    Tuple(Vec<&'a str>),
    Tree { count: Node<'a>, is_search_tree: bool },
    List { count: Node<'a>, item: Box<Form<'a>>, has_ragged_rows: bool },
}

pub struct Argument<'a> {
    pub name: &'a str,
    pub form: Form<'a>,
}

pub struct Call<'a> {
    pub name: &'a str,
    pub arguments: Vec<Argument<'a>>,
}

const FORM: &str = "`number`, `word`, `boolean`, `tree[n]`, `list[n]` or a list such as `[n]`";

pub fn is_argument(code: &str) -> bool {
    let keywords = ["number", "word", "boolean", "tree", "search", "list"];
    let start = alt(('['.void(), word.verify(|word: &str| keywords.contains(&word)).void()));
    (name, sign('='), sign(start)).parse_peek(code).is_ok()
}

pub fn is_constructor(code: &str) -> bool {
    (keyword("new"), sign(word), sign('(')).parse_peek(code).is_ok()
}

pub fn argument(code: &str) -> Result<Argument<'_>, Fault<'_>> {
    whole(code, terminated(named_form, end))
}

pub fn constructor(code: &str) -> Result<Call<'_>, Fault<'_>> {
    whole(code, delimited(keyword("new"), call, end))
}

pub fn method(code: &str) -> Result<Call<'_>, Fault<'_>> {
    whole(code, terminated(expect(call, "a call such as `push(x)`"), end))
}

/// The count in `q calls, one of:`.
pub fn count_of_calls(code: &str) -> Result<Node<'_>, Fault<'_>> {
    let words = (keyword("calls"), opt(sign(',')), keyword("one"), keyword("of"), sign(':'));
    whole(code, terminated(expression, (expect(words, "`calls, one of:`"), end)))
}

fn end(input: &mut &str) -> ModalResult<()> {
    expect((space, eof), "the end of the line").void().parse_next(input)
}

fn call<'a>(input: &mut &'a str) -> ModalResult<Call<'a>> {
    let arguments = separated(0.., named_form, sign(','));
    (sign(word), delimited(sign('('), arguments, expect(sign(')'), "`,` or `)`")))
        .map(|(name, arguments)| Call { name, arguments })
        .parse_next(input)
}

/// In a call, a name alone is a number or a word.
fn named_form<'a>(input: &mut &'a str) -> ModalResult<Argument<'a>> {
    (name, opt(preceded(sign('='), expect(form, FORM))))
        .map(|(name, form)| Argument { name, form: form.unwrap_or(Form::Number) })
        .parse_next(input)
}

fn form<'a>(input: &mut &'a str) -> ModalResult<Form<'a>> {
    let tree = (opt(keyword("search")), preceded(keyword("tree"), count));
    alt((
        keyword("number").value(Form::Number),
        keyword("word").value(Form::Word),
        keyword("boolean").value(Form::Boolean),
        tree.map(|(search, count)| Form::Tree { count, is_search_tree: search.is_some() }),
        delimited(sign('['), separated(2.., name, sign(',')), sign(']')).map(Form::Tuple),
        preceded(opt(keyword("list")), list),
    ))
    .parse_next(input)
}

fn list<'a>(input: &mut &'a str) -> ModalResult<Form<'a>> {
    let count = count(input)?;
    let ragged = opt(preceded(keyword("of"), expect(form, FORM))).parse_next(input)?;
    let has_ragged_rows = ragged.is_some();
    let item = match ragged {
        Some(item) => item,
        None => opt(list).parse_next(input)?.unwrap_or(Form::Number),
    };
    Ok(Form::List { count, item: Box::new(item), has_ragged_rows })
}

fn count<'a>(input: &mut &'a str) -> ModalResult<Node<'a>> {
    delimited(sign('['), expression, expect(sign(']'), "an operator or `]`")).parse_next(input)
}
