//! The parts of a page whose problem is a function, or a class.

mod leetcode;
mod programmers;

use serde_json::Value;

use crate::answers::AnswerRule;
use crate::draft::Draft;
use crate::{arguments, paste, regex};

#[derive(Default)]
pub struct Page {
    pub examples: Vec<Example>,
    /// The names of a function's arguments.
    pub names: Vec<String>,
    /// The class, if an input is a series of calls.
    pub class: Option<String>,
    /// The function returns a count, and the answer is so many values of this argument.
    pub counted_argument: Option<usize>,
    /// The sentences before the examples, those that explain them, and the constraints.
    pub(crate) prose: Vec<String>,
    pub(crate) explanations: Vec<String>,
    pub(crate) constraints: Vec<String>,
}

pub struct Example {
    pub(crate) arguments: Vec<Value>,
    pub(crate) answer: Value,
}

impl Page {
    /// `None` if it has no example of a call. An error names the example that cannot be read.
    pub fn read(text: &str) -> Result<Option<Self>, String> {
        let text = paste::plain(text);
        match leetcode::read(&text)? {
            Some(page) => Ok(Some(page)),
            None => programmers::read(&text),
        }
    }

    pub fn answer_rule(&self) -> AnswerRule {
        AnswerRule::of(self)
    }

    pub fn draft(&self) -> Draft {
        arguments::draft(self)
    }

    /// Whether a sentence of its prose has these words.
    pub(crate) fn says(&self, words: &regex_lite::Regex) -> bool {
        self.prose.iter().any(|sentence| words.is_match(sentence))
    }
}

impl Example {
    pub fn input(&self) -> String {
        lines(&self.arguments)
    }

    pub fn answer(&self) -> String {
        format!("{}\n", self.answer)
    }
}

fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

/// Arguments as a driver reads them, from JSON with any spaces, and with or without `name =`.
pub fn one_value_to_a_line(text: &str) -> Result<String, String> {
    match values(text) {
        (values, "") if !values.is_empty() => {
            Ok(lines(&values.into_iter().map(|it| it.1).collect::<Vec<_>>()))
        }
        (_, rest) => {
            let line = 1 + text[..text.len() - rest.len()].matches('\n').count();
            let found = base::text::shown(rest.lines().next().unwrap_or_default());
            Err(format!(
                "line {line}: expected a JSON value, such as `[1,2]` or `\"abc\"`, found `{found}`"
            ))
        }
    }
}

/// The values at the start of a text, each with any name that it has, and then the rest.
fn values(mut text: &str) -> (Vec<(Option<&str>, Value)>, &str) {
    let mut values = Vec::new();
    loop {
        text = text.trim_start_matches(|it: char| it.is_whitespace() || it == ',');
        let name = regex!(r"^([A-Za-z_]\w*)\s*[=:]\s*").captures(text);
        let rest = &text[name.as_ref().map_or(0, |name| name[0].len())..];
        let Some((value, length)) = first_value(rest) else { return (values, text) };
        values.push((name.and_then(|name| Some(name.get(1)?.as_str())), value));
        text = &rest[length..];
    }
}

/// With the number of its bytes.
fn first_value(text: &str) -> Option<(Value, usize)> {
    if let Some(word) = regex!(r"^(?:-?\d[\d.]*(?:[eE][-+]?\d+)?|true|false|null)\b").find(text) {
        return Some((word.as_str().parse().ok()?, word.len()));
    }
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let value = stream.next()?.ok()?;
    Some((value, stream.byte_offset()))
}
