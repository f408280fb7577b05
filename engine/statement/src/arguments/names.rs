//! From a page's names, such as `nums.length` and `edges[i][0]`, to those of a shape.

use std::collections::{BTreeMap, BTreeSet};

use super::terms::{Term, is_free};
use super::values::{Argument, Kind, Nodes, kind};

pub struct Names {
    pub arguments: Vec<Argument>,
    /// The sizes that the page has names for.
    pub sizes: BTreeSet<String>,
    /// By the name of a word.
    pub words: BTreeMap<String, Word>,
    pub has_matrix: bool,
}

#[derive(Clone, Default)]
pub struct Word {
    pub class: Option<String>,
    pub choices: Vec<String>,
    pub has_single_spaces: bool,
    pub has_no_leading_zero: bool,
    pub is_measured: bool,
}

impl Names {
    pub fn new(arguments: Vec<Argument>) -> Self {
        Self { arguments, sizes: BTreeSet::new(), words: BTreeMap::new(), has_matrix: false }
    }

    /// The arguments and the depths whose length a term is.
    pub fn lengths_named(&self, term: &Term) -> Vec<(usize, usize)> {
        let own = |(place, argument): (usize, &Argument)| {
            let is_it = if term.member == "count" {
                argument.nodes.is_some()
            } else {
                argument.name == term.name
            };
            let is_any_row = term.indices.iter().all(|index| is_free(index) || *index == "0");
            (is_it && is_any_row && term.is_length() && term.indices.len() < argument.levels())
                .then_some((place, term.indices.len()))
        };
        self.arguments.iter().enumerate().filter_map(own).collect()
    }

    pub fn has_search_tree(&self) -> bool {
        self.arguments.iter().any(|argument| argument.nodes == Some(Nodes::SearchTree))
    }

    pub fn has_equal_lengths(&self) -> bool {
        let lengths: Vec<_> = self.arguments.iter().flat_map(|it| &it.lengths).flatten().collect();
        lengths.iter().enumerate().any(|(place, length)| lengths[..place].contains(length))
    }

    /// What a shape writes for the length of an argument's lists at this depth, or of its words.
    pub fn length(&self, argument: &Argument, depth: usize) -> String {
        match (&argument.tuple, &argument.lengths[depth]) {
            (Some(tuple), _) if depth + 1 == argument.depth => tuple.len().to_string(),
            (_, Some(formula)) => {
                // One length may be given by another, and that by a name.
                let others = Self {
                    arguments: self.without_length(argument, depth),
                    sizes: self.sizes.clone(),
                    ..Self::new(Vec::new())
                };
                others.formulas(formula).and_then(|mut all| all.pop()).unwrap_or(formula.clone())
            }
            _ if depth == argument.depth => format!("|{}|", argument.name),
            _ => own_size(argument, depth),
        }
    }

    fn without_length(&self, argument: &Argument, depth: usize) -> Vec<Argument> {
        let mut arguments = self.arguments.clone();
        arguments
            .iter_mut()
            .filter(|it| it.name == argument.name)
            .for_each(|it| it.lengths[depth] = None);
        arguments
    }

    pub fn form(&self, argument: &Argument) -> String {
        match argument.nodes {
            Some(Nodes::List) => return format!("list[{}]", self.length(argument, 0)),
            Some(Nodes::Tree) => return format!("tree[{}]", self.length(argument, 0)),
            Some(Nodes::SearchTree) => return format!("search tree[{}]", self.length(argument, 0)),
            None => {}
        }
        let mut form = String::new();
        for depth in 0..argument.depth - usize::from(argument.tuple.is_some()) {
            form += if self.has_own_rows(argument, depth) { " of " } else { "" };
            form += &format!("[{}]", self.length(argument, depth));
        }
        let item = match (&argument.tuple, argument.kind) {
            (Some(tuple), _) => format!("[{}]", tuple.join(", ")),
            (_, Kind::Word) => "word".into(),
            (_, Kind::Boolean) => "boolean".into(),
            _ if form.is_empty() => "number".into(),
            _ => return form,
        };
        if form.is_empty() { item } else { format!("{form} of {item}") }
    }

    /// Whether each of its lists at this depth has a length of its own.
    pub fn has_own_rows(&self, argument: &Argument, depth: usize) -> bool {
        depth > 0
            && argument.lengths[depth].is_none()
            && (argument.is_ragged(depth) || !self.has_matrix)
    }

    /// The arguments that a subject is or is a part of, with how many indices it has.
    pub fn arguments_named(&self, subject: &str) -> Vec<(usize, usize)> {
        let Some(term) = Term::whole(subject) else { return Vec::new() };
        let is_it = |argument: &Argument| match term.member {
            "val" => argument.nodes.is_some(),
            "word" => argument.kind == Kind::Word,
            "tuples" => {
                argument.tuple.is_some()
                    && self.arguments.iter().filter(|it| it.tuple.is_some()).count() == 1
            }
            "" => {
                argument.name == term.name
                    && term.is_any()
                    && term.indices.len() <= argument.levels()
            }
            _ => false,
        };
        let named = self.arguments.iter().enumerate().filter(|(_, argument)| is_it(argument));
        named.map(|(place, _)| (place, term.indices.len())).collect()
    }

    /// The shape's names for the values that a subject holds, or is, or is a letter of.
    pub fn columns(&self, subject: &str) -> Vec<String> {
        let whole = self
            .arguments_named(subject)
            .into_iter()
            .flat_map(|(place, _)| self.arguments[place].columns());
        let whole: Vec<_> = whole.map(|(name, _)| name).collect();
        match Term::whole(subject) {
            Some(term) if whole.is_empty() && term.member.is_empty() => self.in_tuples(&term),
            _ => whole,
        }
    }

    /// The values of tuples that a term names: as `edges[i][0]`, `ui` or `uj`.
    fn in_tuples(&self, term: &Term) -> Vec<String> {
        let stem = |name: &'_ str| name.strip_suffix(['i', 'j']).unwrap_or(name).to_owned();
        let mut names = Vec::new();
        for argument in &self.arguments {
            let Some(tuple) = &argument.tuple else { continue };
            if let Some((last, others)) = term.indices.split_last() {
                let is_it = argument.name == term.name
                    && term.indices.len() == argument.depth
                    && others.iter().all(is_free);
                names.extend(
                    last.parse()
                        .ok()
                        .and_then(|place: usize| tuple.get(place))
                        .filter(|_| is_it)
                        .cloned(),
                );
                continue;
            }
            let prefix = format!("{}_", argument.name);
            let is_it = |name: &&String| {
                stem(name.strip_prefix(&prefix).unwrap_or(name)) == stem(term.name)
            };
            names.extend(tuple.iter().filter(is_it).cloned());
        }
        names
    }

    pub fn kind_of(&self, column: &str) -> Option<Kind> {
        self.arguments.iter().find_map(|argument| {
            let (_, values) = argument.columns().into_iter().find(|(name, _)| name == column)?;
            Some(if argument.tuple.is_some() { kind(&values) } else { argument.kind })
        })
    }
}

pub fn own_size(argument: &Argument, depth: usize) -> String {
    let word = match depth {
        0 if argument.nodes.is_some() => "nodes",
        0 => "length",
        1 => "width",
        _ => "depth",
    };
    format!("{}_{word}", argument.name)
}
