//! Reading a sentence by the tables in `patterns`.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::chain::{Chain, split_at_commas};
use crate::patterns::{PARTS, PHRASES, SENTENCES};
use crate::{letters, regex};

/// What a sentence says, in the statement's own names.
#[derive(Clone)]
pub enum Fact {
    Chain(Chain),
    /// Any other rule that a shape may well take as it is.
    Formula(String),
    /// A promise such as `distinct`, and what it is about.
    Promise(String, Vec<String>),
    /// A word, and the class of its letters.
    Letters(String, String),
    /// A word, and all the words that it may be.
    Words(String, Vec<String>),
    /// A number, and all the numbers that it may be.
    Numbers(String, Vec<i64>),
    /// An item of a list, and the names of its values.
    Tuple(String, Vec<String>),
}

pub struct Table(Vec<(Regex, &'static str)>);

impl Table {
    /// `whole` stands around each pattern.
    pub fn new(rows: &[(&str, &'static str)], whole: [&str; 2]) -> Self {
        let compile = |&(pattern, meaning): &(&str, &'static str)| {
            let pattern =
                PARTS.iter().fold(pattern.to_owned(), |it, (mark, part)| it.replace(mark, part));
            (
                Regex::new(&format!("(?i){}{pattern}{}", whole[0], whole[1]))
                    .expect("the pattern is valid"),
                meaning,
            )
        };
        Self(rows.iter().map(compile).collect())
    }

    /// For patterns with no marks, in which letter case counts.
    pub fn exact(rows: &[(&str, &'static str)]) -> Self {
        Self(
            rows.iter()
                .map(|&(pattern, text)| (Regex::new(pattern).expect("the pattern is valid"), text))
                .collect(),
        )
    }

    /// The text with each row's meaning in the place of its matches.
    pub fn reworded(&self, text: &str) -> String {
        self.0
            .iter()
            .fold(text.to_owned(), |it, (phrase, plain)| phrase.replace_all(&it, *plain).into())
    }

    /// The text without the matches whose meanings are taken.
    pub fn without_understood(&self, text: &str, mut takes: impl FnMut(&str) -> bool) -> String {
        self.0.iter().fold(text.to_owned(), |text, (pattern, meaning)| {
            let rest = |found: &Captures| {
                if takes(&expanded(found, meaning)) { " ".to_owned() } else { found[0].to_owned() }
            };
            pattern.replace_all(&text, rest).into()
        })
    }

    /// The meaning of each match of each row.
    pub fn meanings<'a>(&'a self, text: &'a str) -> impl Iterator<Item = String> + 'a {
        self.0.iter().flat_map(move |(pattern, meaning)| {
            pattern.captures_iter(text).map(move |found| expanded(&found, meaning))
        })
    }
}

fn expanded(found: &Captures, meaning: &str) -> String {
    let mut text = String::new();
    found.expand(meaning, &mut text);
    text
}

/// Each way to read the sentence, best first. One with no fact promises nothing.
pub fn readings(sentence: &str) -> Vec<Vec<Fact>> {
    static REWORDINGS: LazyLock<Table> = LazyLock::new(|| Table::new(PHRASES, ["", ""]));
    static WHOLE: LazyLock<Table> = LazyLock::new(|| Table::new(SENTENCES, ["^(?:", ")$"]));
    let text = sentence.trim_end_matches(['.', ',', ';', ' ']);
    let text = REWORDINGS.reworded(text);
    let text = text.trim();
    if regex!(r"^[^a-zA-Z가-힣]*$").is_match(text) && !text.contains(['<', '>', '=']) {
        return if text.contains(char::is_numeric) { Vec::new() } else { vec![Vec::new()] };
    }
    let is_formula = !regex!(r"[A-Za-z\]] +[A-Za-z]|[^ -&(-~]").is_match(text);
    let formula = if is_formula { facts(text) } else { None };
    match formula {
        Some(facts) => vec![facts],
        None => WHOLE.meanings(text).filter_map(|meaning| facts(&meaning)).collect(),
    }
}

/// The facts in a meaning, which has `;` between them.
pub fn facts(meaning: &str) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    for part in meaning.split(" ; ").map(str::trim).filter(|part| !part.is_empty()) {
        let subjects = |text: &str| split_at_commas(&regex!(",? and ").replace_all(text, ", "));
        if let Some(formula) = part.strip_prefix("rule: ") {
            facts.push(Fact::Formula(formula.to_owned()));
        } else if let Some(found) = regex!(r"^(.+?) (letters|among): (.+)$").captures(part) {
            for subject in subjects(&found[1]) {
                facts.push(choice(subject, &found[3], &found[2] == "among")?);
            }
        } else if let Some(found) = regex!(r"^([\w ]+): (.*)$").captures(part) {
            facts.push(Fact::Promise(found[1].to_owned(), subjects(&found[2])));
        } else if let Some(found) =
            regex!(r"^(\w+(?:\[\w\])*) ?==? ?[\[(](\w+(?:, ?\w+)+)[\])]$").captures(part)
        {
            facts.push(Fact::Tuple(found[1].to_owned(), split_at_commas(&found[2])));
        } else {
            facts.push(Fact::Chain(Chain::read(&regex!(",? and ").replace_all(part, ", "))?));
        }
    }
    Some(facts)
}

/// With `is_one`, the subject is one of the things in the phrase, and is not made of them.
fn choice(subject: String, phrase: &str, is_one: bool) -> Option<Fact> {
    let items =
        regex!(r",? (?:or|and|또는|와|과) |, ?").split(phrase.trim_start_matches("either "));
    let items: Vec<_> = items.collect();
    if let Ok(numbers) = items.iter().map(|item| item.parse()).collect() {
        return Some(Fact::Numbers(subject, numbers));
    }
    let word = |item: &&str| Some(regex!(r#"^["'](\w+)["']$"#).captures(item)?[1].to_owned());
    match items.iter().map(word).collect::<Option<Vec<_>>>() {
        Some(words) if words.iter().any(|word| word.len() > 1) => {
            is_one.then_some(Fact::Words(subject, words))
        }
        _ => Some(Fact::Letters(subject, letters::class(phrase)?)),
    }
}
