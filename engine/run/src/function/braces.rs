//! The functions and methods of a source in C++ or Java.

use std::ops::Range;

use super::{Method, Parameter, callees, closing, split_at_commas};
use crate::tokens::{Kind, Token};

const MODIFIERS: [&str; 12] = [
    "public",
    "private",
    "protected",
    "static",
    "final",
    "const",
    "constexpr",
    "inline",
    "virtual",
    "explicit",
    "synchronized",
    "&",
];

pub fn has_main(code: &[Token]) -> bool {
    code.windows(2).any(|pair| pair[0].text == "main" && pair[1].text == "(")
}

pub fn reads_its_input(code: &[Token]) -> bool {
    let is_read = |words: &[Token]| {
        matches!(
            [words[0].text, words[1].text, words[2].text],
            ["cin", ">>", _]
                | [_, "(", "cin"]
                | ["System", ".", "in"]
                | ["scanf" | "getchar" | "stdin", ..]
        )
    };
    code.windows(3).any(is_read)
}

pub fn methods(text: &str, code: &[Token]) -> Vec<Method> {
    let is_directive = |token: &Token| {
        let line = text[..token.start].rfind('\n').map_or(0, |newline| newline + 1);
        text[line..].trim_start().starts_with('#')
    };
    let code: Vec<_> = code.iter().copied().filter(|token| !is_directive(token)).collect();
    let mut methods = Vec::new();
    read_block(&code, 0..code.len(), None, &mut methods);
    methods
}

/// The top of the source, or the inside of a class there.
fn read_block(code: &[Token], block: Range<usize>, class: Option<&str>, methods: &mut Vec<Method>) {
    let (mut start, mut at) = (block.start, block.start);
    let mut is_private = false;
    while at < block.end {
        let before = &code[start..at];
        match code[at].text {
            ":" if before.len() == 1 => {
                is_private = before[0].text != "public";
                start = at + 1;
            }
            ";" => start = at + 1,
            "(" => {
                let close = closing(code, at);
                if let Some(mut method) = method(code, start..at, close) {
                    method.class = class.map(str::to_owned);
                    method.is_private |= is_private;
                    methods.push(method);
                }
                at = close;
            }
            "{" => {
                let close = closing(code, at);
                let name =
                    before.windows(2).find(|pair| ["class", "struct"].contains(&pair[0].text));
                if let (Some(pair), None) = (name, class) {
                    read_block(code, at + 1..close, Some(pair[1].text), methods);
                }
                at = close;
                start = at + 1;
            }
            _ => {}
        }
        at += 1;
    }
}

/// The method whose brackets follow these first words, if it is one.
fn method(code: &[Token], first: Range<usize>, close: usize) -> Option<Method> {
    let (name, before) = code[first.clone()].split_last().filter(|it| it.0.kind == Kind::Word)?;
    let before = without_annotations(before);
    if before.iter().any(|token| {
        ["=", "(", "~", ",", "record"].contains(&token.text) && !is_in_angles(before, token)
    }) {
        return None;
    }
    let open =
        close + code.get(close..)?.iter().position(|token| ["{", ";"].contains(&token.text))?;
    let body = if code[open].text == "{" { &code[open..closing(code, open)] } else { &[] };
    let parameters = split_at_commas(&code[first.end + 1..close], true);
    Some(Method {
        name: name.text.to_owned(),
        parameters: parameters.into_iter().filter_map(parameter).collect(),
        returns: written(before),
        header: code[first.start].start..code[close].start,
        class: None,
        is_private: before.iter().any(|token| token.text == "private"),
        callees: callees(body),
    })
}

fn is_in_angles(words: &[Token], token: &Token) -> bool {
    token.text == "," && words.iter().any(|other| other.text == "<" && other.start < token.start)
}

fn without_annotations<'c, 't>(mut words: &'c [Token<'t>]) -> &'c [Token<'t>] {
    while let [Token { text: "@", .. } | Token { text: "__attribute__", .. }, _, ..] = words {
        let name_end = if words[0].text == "@" { 2 } else { 1 };
        let has_arguments = words.get(name_end).is_some_and(|token| token.text == "(");
        let end = if has_arguments { closing(words, name_end) + 1 } else { name_end };
        words = words.get(end..).unwrap_or_default();
    }
    words
}

fn parameter(words: &[Token]) -> Option<Parameter> {
    let equals = words.iter().position(|token| token.text == "=");
    let words = &words[..equals.unwrap_or(words.len())];
    let name = words.iter().rposition(|token| token.kind == Kind::Word).filter(|&name| name > 0)?;
    Some(Parameter {
        name: words[name].text.to_owned(),
        kind: written(&[&words[..name], &words[name + 1..]].concat()),
        is_optional: equals.is_some(),
    })
}

/// A type, as a variable would have it.
fn written(words: &[Token]) -> String {
    let mut text = String::new();
    for token in words.iter().filter(|token| !MODIFIERS.contains(&token.text)) {
        if token.kind == Kind::Word && text.ends_with(char::is_alphanumeric) {
            text.push(' ');
        }
        text += token.text;
    }
    text
}
