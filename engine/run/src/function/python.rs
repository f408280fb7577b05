//! The functions and methods of a source in Python.

use super::{Method, Parameter, callees, change_of_depth, closing, split_at_commas};
use crate::tokens::{Kind, Token};

/// The names that the site's problems give to trees and to linked lists, less any digit at the end.
const OF_TREES: [&str; 4] = ["root", "subRoot", "p", "q"];
const OF_LISTS: [&str; 5] = ["head", "headA", "headB", "list", "l"];

/// A line of code, with all that its brackets carry on to.
struct Statement<'c, 't> {
    indent: usize,
    words: &'c [Token<'t>],
}

fn statements<'c, 't>(text: &str, code: &'c [Token<'t>]) -> Vec<Statement<'c, 't>> {
    let mut starts = Vec::new();
    let mut depth = 0;
    for (at, token) in code.iter().enumerate() {
        let margin = text[..token.start].rsplit('\n').next().unwrap_or_default();
        let is_continued = at > 0 && code[at - 1].text == "\\";
        if depth == 0 && !is_continued && margin.trim().is_empty() {
            starts.push((at, margin.len()));
        }
        depth += change_of_depth(token);
    }
    let ends = starts.iter().skip(1).map(|start| start.0).chain([code.len()]);
    starts
        .iter()
        .zip(ends)
        .map(|(&(start, indent), end)| Statement { indent, words: &code[start..end] })
        .collect()
}

/// Whether it calls something of its own, or prints, at the top.
pub fn has_main(text: &str, code: &[Token]) -> bool {
    let statements = statements(text, code);
    let runs = |Statement { indent, words }: &Statement| {
        let is_call =
            words.iter().any(|it| it.text == "(") && words.iter().all(|it| it.text != "=");
        let is_other =
            ["def", "class", "@", "from", "sys", "for", "while"].contains(&words[0].text);
        *indent == 0 && (words.iter().any(|it| it.text == "__name__") || (is_call && !is_other))
    };
    statements.iter().any(runs)
}

pub fn reads_its_input(code: &[Token]) -> bool {
    let is_read = |words: &[Token]| match [words[0].text, words[1].text, words[2].text] {
        ["." | "def", "input", _] => false,
        [_, "input", "("] | ["open", "(", "0"] | [_, "stdin" | "fileinput", _] => true,
        _ => false,
    };
    code.windows(3).any(is_read) || matches!(code, [Token { text: "input", .. }, ..])
}

pub fn methods(text: &str, code: &[Token]) -> Vec<Method> {
    let statements = statements(text, code);
    let mut methods = Vec::new();
    let mut class = None;
    let mut at = 0;
    while let Some(Statement { indent, words }) = statements.get(at) {
        at += 1;
        if *indent == 0 {
            class = words.get(1).filter(|_| words[0].text == "class").map(|name| name.text);
        }
        let is_inner_class = *indent > 0 && words[0].text == "class";
        if words[0].text != "def" && !is_inner_class {
            continue;
        }
        let length = statements[at..].iter().take_while(|inner| inner.indent > *indent).count();
        let end = statements.get(at + length).map_or(text.len(), |next| next.words[0].start);
        if !is_inner_class && (class.is_some() || *indent == 0) {
            let whole = &text[words[0].start..end];
            methods.extend(method([text, whole], words, &statements[at..at + length], class));
        }
        at += length;
    }
    methods
}

/// `source` is all of it, and `text` is the method's own.
fn method(
    [source, text]: [&str; 2],
    head: &[Token],
    body: &[Statement],
    class: Option<&str>,
) -> Option<Method> {
    let [_, name, Token { text: "(", .. }, ..] = head else { return None };
    let close = closing(head, 2);
    let mut parameters: Vec<_> =
        split_at_commas(&head[3..close], false).into_iter().map(parameter).collect();
    parameters.retain(|parameter| !["self", "cls", "*", "**", "/"].contains(&&*parameter.name));
    let code: Vec<_> =
        head[close..].iter().chain(body.iter().flat_map(|it| it.words)).copied().collect();
    for parameter in parameters.iter_mut().filter(|parameter| parameter.kind.is_empty()) {
        parameter.kind = unstated_kind(source, text, &parameter.name);
    }

    let hint = head.get(close + 1..)?.split(|token| token.text == ":").next()?;
    let mut returns = written(hint.get(1..).unwrap_or_default());
    if returns.is_empty() {
        returns = in_docstring(text, ":rtype:").unwrap_or_default();
    }
    let returns_a_value = body.iter().map(|it| it.words).chain([head]).any(|words| {
        words.windows(2).any(|pair| pair[0].text == "return" && pair[1].text != "None")
    });
    if returns == "None" || (returns.is_empty() && !returns_a_value) {
        returns = "void".into();
    }
    Some(Method {
        name: name.text.to_owned(),
        parameters,
        returns,
        header: head[0].start..head[close].start,
        class: class.map(str::to_owned),
        is_private: name.text.starts_with('_') && name.text != "__init__",
        callees: code
            .windows(2)
            .filter(|it| it[0].text == ".")
            .map(|it| it[1].text.to_owned())
            .chain(if class.is_none() { callees(&code) } else { Vec::new() })
            .collect(),
    })
}

fn parameter(words: &[Token]) -> Parameter {
    let equals = words.iter().position(|token| token.text == "=");
    Parameter {
        name: words[0].text.to_owned(),
        kind: written(words.get(2..equals.unwrap_or(words.len())).unwrap_or_default()),
        is_optional: equals.is_some(),
    }
}

/// A type may stand in quotes.
fn written(words: &[Token]) -> String {
    let bare = |token: &Token<'_>| match token.kind {
        Kind::Text => token.text.trim_matches(['"', '\'']).to_owned(),
        _ => token.text.to_owned(),
    };
    words.iter().map(bare).collect()
}

/// The type in the docstring that the site gives for Python 2, or else the one that the name stands for.
fn unstated_kind(source: &str, method: &str, name: &str) -> String {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match in_docstring(method, &format!(":type {name}:")) {
        Some(kind) => kind,
        None if OF_TREES.contains(&stem) && source.contains(".left") => "TreeNode".into(),
        None if OF_LISTS.contains(&stem) && source.contains(".next") => "ListNode".into(),
        None => String::new(),
    }
}

fn in_docstring(method: &str, label: &str) -> Option<String> {
    Some(method.split_once(label)?.1.split_whitespace().next()?.to_owned())
}
