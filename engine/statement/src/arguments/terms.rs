//! A name as a page writes it, such as `edges[i][0]` or `nums.length`.

use std::collections::BTreeSet;

use crate::regex;

/// A name with its indices, and any member such as `length`.
pub struct Term<'a> {
    pub name: &'a str,
    pub indices: Vec<&'a str>,
    pub member: &'a str,
}

pub const TERM: &str =
    r"([A-Za-z_]\w*)((?:\[[^\[\]]*\])*)(?:\.(length|size|val|count|word|tuples)\b)?";

impl<'a> Term<'a> {
    pub fn of(found: &regex_lite::Captures<'a>) -> Self {
        let part = |group| found.get(group).map_or("", |it| it.as_str());
        let indices = part(2).split(['[', ']']).filter(|index| !index.is_empty()).collect();
        Self { name: part(1), indices, member: part(3) }
    }

    pub fn whole(text: &'a str) -> Option<Self> {
        regex!(TERM)
            .captures(text)
            .filter(|found| found[0].len() == text.len())
            .map(|found| Self::of(&found))
    }

    /// Whether it stands for every value, as `grid[i][j]` does and `grid[i][i]` does not.
    pub fn is_any(&self) -> bool {
        let different: BTreeSet<_> = self.indices.iter().collect();
        self.indices.iter().all(is_free) && different.len() == self.indices.len()
    }

    pub fn is_length(&self) -> bool {
        ["length", "size", "count"].contains(&self.member)
    }
}

pub fn is_free(index: &&str) -> bool {
    index.len() == 1 && index.chars().all(char::is_alphabetic)
}
