//! What is known of one argument.

use serde_json::Value;

use crate::page::Page;
use crate::regex;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Number,
    /// With its decimals.
    Real(usize),
    Word,
    Boolean,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nodes {
    List,
    Tree,
    SearchTree,
}

#[derive(Clone, Default)]
pub struct Argument {
    pub name: String,
    /// How many lists lie around each of its values.
    pub depth: usize,
    pub kind: Kind,
    pub nodes: Option<Nodes>,
    /// What it is in each example.
    pub examples: Vec<Value>,
    /// The names of the values in its innermost lists, if those are of different meanings.
    pub tuple: Option<Vec<String>>,
    /// At each depth, the formula for the length of its lists, and then for that of its words.
    pub lengths: Vec<Option<String>>,
}

impl Argument {
    pub fn new(name: &str, depth: usize, kind: Kind, examples: Vec<Value>) -> Self {
        Self {
            name: name.to_owned(),
            depth,
            kind,
            examples,
            lengths: vec![None; depth + 1],
            ..Self::default()
        }
    }

    /// The examples tell their types.
    pub fn all_of(page: &Page) -> Vec<Self> {
        let argument = |(place, name): (usize, &String)| {
            let examples: Vec<_> =
                page.examples.iter().map(|it| it.arguments[place].clone()).collect();
            let depth = examples.iter().map(depth).max().unwrap_or(0);
            let mut argument = Self::new(name, depth, Kind::Number, examples);
            argument.kind = kind(&argument.at_depth(depth));
            argument.nodes = nodes(page, &argument);
            argument
        };
        page.names.iter().enumerate().map(argument).collect()
    }

    /// How many indices it can take. The last may pick a letter.
    pub fn levels(&self) -> usize {
        self.depth + usize::from(self.kind == Kind::Word && self.tuple.is_none())
    }

    /// What the examples have within so many lists.
    pub fn at_depth(&self, depth: usize) -> Vec<&Value> {
        let mut values: Vec<_> = self.examples.iter().collect();
        for _ in 0..depth {
            values = values.into_iter().filter_map(Value::as_array).flatten().collect();
        }
        values
    }

    /// The length that all its innermost lists have in the examples.
    pub fn width(&self) -> Option<usize> {
        let rows = self.at_depth(self.depth.checked_sub(1)?);
        let mut widths = rows.iter().filter_map(|row| row.as_array()).map(Vec::len);
        widths.next().filter(|&first| widths.all(|width| width == first))
    }

    /// Whether some example has lists of different lengths at this depth.
    pub fn is_ragged(&self, depth: usize) -> bool {
        self.examples.iter().any(|example| {
            let alone = Self { examples: vec![example.clone()], ..Self::default() };
            let lists = alone.at_depth(depth);
            lists
                .windows(2)
                .any(|pair| pair[0].as_array().map(Vec::len) != pair[1].as_array().map(Vec::len))
        })
    }

    /// Each name that a shape has for its values, with what the examples have there.
    pub fn columns(&self) -> Vec<(String, Vec<&Value>)> {
        let Some(tuple) = &self.tuple else {
            return vec![(self.name.clone(), self.at_depth(self.depth))];
        };
        let rows = self.at_depth(self.depth - 1);
        let column = |(place, name): (usize, &String)| {
            (name.clone(), rows.iter().filter_map(|row| row.get(place)).collect())
        };
        tuple.iter().enumerate().map(column).collect()
    }
}

fn depth(value: &Value) -> usize {
    value.as_array().map_or(0, |items| 1 + items.iter().map(depth).max().unwrap_or(0))
}

pub fn kind(values: &[&Value]) -> Kind {
    let decimals =
        |value: &&Value| value.to_string().split_once('.').map_or(0, |(_, digits)| digits.len());
    if values.iter().any(|value| value.is_string()) {
        Kind::Word
    } else if values.iter().any(|value| value.is_boolean()) {
        Kind::Boolean
    } else if values.iter().any(|value| value.is_f64()) {
        Kind::Real(values.iter().map(decimals).max().unwrap_or(0).max(2))
    } else {
        Kind::Number
    }
}

/// The constraints speak of a tree or a linked list by its nodes, and of an array by its name.
fn nodes(page: &Page, argument: &Argument) -> Option<Nodes> {
    let says = |words: &regex_lite::Regex| {
        page.prose.iter().chain(&page.constraints).any(|it| words.is_match(it))
    };
    let is_named = |sentence: &String| {
        ["[", ".length"].iter().any(|use_| sentence.contains(&format!("{}{use_}", argument.name)))
    };
    if argument.depth != 1
        || !says(regex!(r"(?i)node\.val|number of (?:the )?nodes"))
        || page.constraints.iter().any(is_named)
    {
        return None;
    }
    let is_tree = says(regex!(r"(?i)binary (?:search )?tree|BST"))
        && !regex!("^head|^list").is_match(&argument.name);
    if is_tree { Some(Nodes::Tree) } else { says(regex!("(?i)linked.list")).then_some(Nodes::List) }
}
