//! The expressions of a source, and their parts.

use std::ops::Range;

use super::code::{Code, Role, is_among};

/// How tightly an operator binds.
pub type Level = u8;
pub const OR: Level = 1;
pub const AND: Level = 2;
const NOT: Level = 3;
pub const SHIFT: Level = 10;
pub const SUM: Level = 11;
pub const PRODUCT: Level = 12;
pub const UNARY: Level = 13;
pub const ATOM: Level = 15;

pub const ASSIGNMENTS: &str = "= += -= *= /= //= %= |= &= ^= <<= >>= **= :=";

/// A longer expression is a table, or was not written by hand.
const MOST_TOKENS: usize = 200;

#[derive(Clone, Debug)]
pub struct Term {
    pub tokens: Range<usize>,
    pub level: Level,
    /// The loosest level that can stand in its place without brackets. It is 0 for a whole expression.
    pub room: Level,
    /// The place of its operator, if that has two sides.
    pub operator: Option<usize>,
}

fn level(code: &Code, at: usize) -> Option<Level> {
    if code.role(at) != Role::Sign || !code.ends_value(at.checked_sub(1)?) {
        return None;
    }
    Some(match code.at(at) {
        "||" | "or" => OR,
        "&&" | "and" => AND,
        "in" | "is" | "not" | "==" | "!=" | "<" | "<=" | ">" | ">=" if code.is_python() => 4,
        "|" => 5,
        "^" => 6,
        "&" => 7,
        "==" | "!=" => 8,
        "<" | "<=" | ">" | ">=" => 9,
        "<<" | ">>" => SHIFT,
        "+" | "-" => SUM,
        "*" | "/" | "//" | "%" => PRODUCT,
        "**" => 14,
        _ => return None,
    })
}

impl Term {
    pub fn of(code: &Code, tokens: Range<usize>, room: Level) -> Self {
        let binary = code.outermost(tokens.clone()).skip(1).filter(|&at| at + 1 < tokens.end);
        let loosest = binary
            .filter_map(|at| Some((level(code, at)?, at)))
            .min_by_key(|&(level, at)| (level, usize::MAX - at));
        let own = match code.at(tokens.start) {
            "not" if code.is_python() => NOT,
            "!" | "-" | "~" | "not" | "*" | "&" => UNARY,
            _ => ATOM,
        };
        match loosest {
            Some((level, at)) if level < own => Self { tokens, level, room, operator: Some(at) },
            _ => Self { tokens, level: own, room, operator: None },
        }
    }

    /// Its two sides, or the one after its sign.
    pub fn parts(&self, code: &Code) -> Vec<Self> {
        let Range { start, end } = self.tokens;
        match self.operator {
            Some(at) => {
                let right = at + 1 + usize::from(code.at(at) == "not" && at + 2 < end);
                vec![
                    Self::of(code, start..at, self.level),
                    Self::of(code, right..end, self.level + 1),
                ]
            }
            None if self.level < ATOM && start + 1 < end => {
                vec![Self::of(code, start + 1..end, self.level)]
            }
            None => Vec::new(),
        }
    }

    /// Its text, in brackets if it could not otherwise stand where `room` is needed.
    pub fn text(&self, code: &Code, room: Level) -> String {
        bracketed(code.slice(self.tokens.clone()), self.level, room)
    }

    /// Whether it is `cout << …` or the like.
    pub fn is_stream(&self, code: &Code) -> bool {
        let first = self.tokens.start + if code.at(self.tokens.start) == "std" { 2 } else { 0 };
        is_among(code.at(first), "cin cout cerr endl") && self.level >= SHIFT
    }
}

pub fn bracketed(text: &str, level: Level, room: Level) -> String {
    if level < room { format!("({text})") } else { text.to_owned() }
}

/// Every expression and every part of one. What a declaration declares is left out.
pub fn terms(code: &Code) -> Vec<Term> {
    let brackets = code.all().filter(|&at| code.partner(at) > at).map(|at| code.inside(at));
    let wholes = brackets.chain([code.all()]).flat_map(|range| wholes(code, range));
    let mut terms: Vec<_> = wholes
        .filter(|tokens| tokens.len() <= MOST_TOKENS)
        .map(|tokens| Term::of(code, tokens, 0))
        .collect();
    let mut next = 0;
    while let Some(term) = terms.get(next) {
        terms.extend(term.parts(code));
        next += 1;
    }
    terms.sort_by_key(|term| term.tokens.start);
    terms
}

/// The whole expressions in a range, outside its brackets.
fn wholes(code: &Code, range: Range<usize>) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), range.start);
    // In a declaration, and in Python between `for` and `in`, names are given and not used.
    let (mut is_declaration, mut is_naming) = (false, false);
    for at in code.outermost(range.clone()).chain([range.end]) {
        let (word, role) = (code.at(at), code.role(at));
        let is_separator = at == range.end
            || matches!(role, Role::Keyword | Role::Type)
            || is_among(word, ", ; : ? => .. ..= #")
            || is_among(word, ASSIGNMENTS)
            || (word == "{" && !code.is_python())
            || (word == "in" && is_naming);
        let is_new_line = at > start
            && code.line(at) != code.line(at - 1)
            && (code.is_directive(at - 1) || (code.is_python() && range.start == 0));
        let is_head = !code.is_python()
            && code.before(at) == ")"
            && is_among(code.before(code.partner(at - 1)), "if while for");
        let is_second_value = at > start && role == Role::Name && code.ends_value(at - 1);
        if is_separator || is_new_line || is_head || is_second_value {
            found.extend((start < at && !is_naming).then_some(start..at));
            start = if is_separator { code.after(at) } else { at };
        }
        (is_declaration, is_naming) = match word {
            _ if role == Role::Type => (true, true),
            "for" | "def" | "lambda" | "import" | "global" | "nonlocal" if code.is_python() => {
                (false, true)
            }
            "," => (is_declaration, is_declaration || is_naming),
            ";" | "{" | "in" | ":" => (false, false),
            _ if is_new_line => (false, false),
            _ => (is_declaration, is_naming && word != "="),
        };
    }
    found
}
