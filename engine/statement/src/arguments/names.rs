//! From a page's names, such as `nums.length` and `edges[i][0]`, to those of a shape.

use std::collections::{BTreeMap, BTreeSet};

use super::values::{Argument, Kind, Nodes, kind};
use crate::chain::Chain;
use crate::page::Page;
use crate::regex;
use crate::sentences::Fact;

/// A row with more values than this is a list, and no tuple.
const LONGEST_TUPLE: usize = 6;

pub struct Names {
    pub arguments: Vec<Argument>,
    /// The sizes that the page has names for.
    sizes: BTreeSet<String>,
    /// By the name of a word.
    pub words: BTreeMap<String, Word>,
    has_matrix: bool,
}

#[derive(Clone, Default)]
pub struct Word {
    pub class: Option<String>,
    pub choices: Vec<String>,
    pub has_single_spaces: bool,
    pub has_no_leading_zero: bool,
    pub is_measured: bool,
}

/// A name with its indices, and any member such as `length`.
struct Term<'a> {
    name: &'a str,
    indices: Vec<&'a str>,
    member: &'a str,
}

const TERM: &str = r"([A-Za-z_]\w*)((?:\[[^\[\]]*\])*)(?:\.(length|size|val|count|word)\b)?";

impl<'a> Term<'a> {
    fn of(found: &regex_lite::Captures<'a>) -> Self {
        let part = |group| found.get(group).map_or("", |it| it.as_str());
        let indices = part(2).split(['[', ']']).filter(|index| !index.is_empty()).collect();
        Self { name: part(1), indices, member: part(3) }
    }

    fn whole(text: &'a str) -> Option<Self> {
        regex!(TERM)
            .captures(text)
            .filter(|found| found[0].len() == text.len())
            .map(|found| Self::of(&found))
    }

    fn is_length(&self) -> bool {
        ["length", "size", "count"].contains(&self.member)
    }
}

fn is_free(index: &&str) -> bool {
    index.len() == 1 && index.chars().all(char::is_alphabetic)
}

impl Names {
    pub fn new(arguments: Vec<Argument>) -> Self {
        Self { arguments, sizes: BTreeSet::new(), words: BTreeMap::new(), has_matrix: false }
    }

    /// Finds the tuples, and which lengths are equal, before any rule is written.
    pub fn learn<'a>(&mut self, facts: impl Iterator<Item = &'a Fact> + Clone, page: &Page) {
        self.has_matrix =
            page.prose.iter().any(|it| regex!(r"(?i)matrix|grid|board|행렬").is_match(it));
        for fact in facts.clone() {
            if let Fact::Tuple(item, names) = fact {
                self.learn_tuple(item, names);
            }
        }
        let chains =
            facts.filter_map(|fact| if let Fact::Chain(chain) = fact { Some(chain) } else { None });
        for formula in chains.clone().flat_map(|chain| chain.sides.iter().flatten()) {
            for term in regex!(TERM).captures_iter(formula).map(|found| Term::of(&found)) {
                self.learn_term(&term);
            }
        }
        for equals in chains.flat_map(Chain::equals) {
            self.learn_lengths(&equals);
        }
    }

    fn learn_tuple(&mut self, item: &str, names: &[String]) {
        let Some(term) = Term::whole(item) else { return };
        let is_taken = |name: &String| {
            self.arguments
                .iter()
                .any(|it| it.name == *name || it.tuple.iter().flatten().any(|it| it == name))
        };
        let own = |name: &String| {
            if is_taken(name) { format!("{}_{name}", term.name) } else { name.clone() }
        };
        let are_names = names.iter().all(|name| name.starts_with(char::is_alphabetic));
        let names: Vec<_> = names.iter().map(own).collect();
        if let Some(argument) = self.arguments.iter_mut().find(|it| it.name == term.name)
            && argument.depth == term.indices.len() + 1
            && argument.width().is_none_or(|width| width == names.len())
            && are_names
            && !argument.is_ragged(argument.depth - 1)
        {
            argument.tuple.get_or_insert(names);
        }
    }

    /// A list whose rows are indexed by a number holds tuples.
    fn learn_term(&mut self, term: &Term) {
        let is_numbered = term.indices.last().is_some_and(|index| index.parse::<usize>().is_ok());
        if let Some(argument) = self.arguments.iter_mut().find(|it| it.name == term.name)
            && let Some(width @ 2..=LONGEST_TUPLE) = argument.width()
            && is_numbered
            && term.indices.len() == argument.depth
            && term.indices[..argument.depth - 1].iter().all(is_free)
        {
            let names = (0..width).map(|place| format!("{}_{place}", argument.name)).collect();
            argument.tuple.get_or_insert(names);
        }
    }

    /// The arguments and the depths whose length a term is.
    fn lengths_named(&self, term: &Term) -> Vec<(usize, usize)> {
        let own = |(place, argument): (usize, &Argument)| {
            let levels = argument.depth
                + usize::from(argument.kind == Kind::Word && argument.tuple.is_none());
            let is_it = if term.member == "count" {
                argument.nodes.is_some()
            } else {
                argument.name == term.name
            };
            let is_any_row = term.indices.iter().all(|index| is_free(index) || *index == "0");
            (is_it && is_any_row && term.is_length() && term.indices.len() < levels)
                .then_some((place, term.indices.len()))
        };
        self.arguments.iter().enumerate().filter_map(own).collect()
    }

    fn learn_lengths(&mut self, equals: &[&str]) {
        let places = |formula: &str| {
            Term::whole(formula).map(|term| self.lengths_named(&term)).unwrap_or_default()
        };
        let lengths: Vec<_> = equals.iter().flat_map(|formula| places(formula)).collect();
        let Some(&(first, depth)) = lengths.first() else { return };
        let known =
            lengths.iter().find_map(|&(place, depth)| self.arguments[place].lengths[depth].clone());
        let stated =
            equals.iter().find(|formula| places(formula).is_empty()).map(|it| (*it).to_owned());
        let formula = known.or(stated).unwrap_or_else(|| own_size(&self.arguments[first], depth));

        let terms: Vec<_> =
            regex!(TERM).captures_iter(&formula).map(|found| Term::of(&found)).collect();
        let is_circular =
            terms.iter().any(|term| self.lengths_named(term).iter().any(|it| lengths.contains(it)));
        if is_circular {
            return;
        }
        let is_new = |term: &&Term| {
            term.member.is_empty() && self.arguments.iter().all(|it| it.name != term.name)
        };
        let sizes: Vec<_> = terms.iter().filter(is_new).map(|term| term.name.to_owned()).collect();
        self.sizes.extend(sizes);
        for (place, depth) in lengths {
            self.arguments[place].lengths[depth].get_or_insert(formula.clone());
        }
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
            "" => argument.name == term.name && term.indices.iter().all(is_free),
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

    /// What a term may stand for in a formula. `is_total` is for one in `sum(…)` and the like.
    fn meanings(&self, term: &Term, text: &str, is_total: bool) -> Vec<String> {
        let lengths = self.lengths_named(term);
        if !lengths.is_empty() {
            let length =
                |(place, depth): (usize, usize)| match self.length(&self.arguments[place], depth) {
                    formula if formula.contains(['+', '-']) && formula != text => {
                        format!("({formula})")
                    }
                    formula => formula,
                };
            return lengths.into_iter().map(length).collect();
        }
        if term.is_length() {
            let words = self.columns(text.rsplit_once('.').map_or(text, |it| it.0)).into_iter();
            return words
                .filter(|it| self.kind_of(it) == Some(Kind::Word))
                .map(|it| format!("|{it}|"))
                .collect();
        }
        let named = self.arguments_named(text);
        let is_value = |&(place, indices): &(usize, usize)| {
            let Argument { depth, nodes, .. } = self.arguments[place];
            indices == depth || nodes.is_some() || (is_total && indices == 0)
        };
        if !named.iter().all(is_value) {
            return Vec::new();
        }
        let mut columns = self.columns(text);
        columns.retain(|column| !matches!(self.kind_of(column), Some(Kind::Word | Kind::Boolean)));
        if columns.is_empty() && self.sizes.contains(text) {
            columns.push(text.to_owned());
        }
        columns
    }

    /// A formula in the shape's names. One about several values becomes one for each.
    pub fn formulas(&self, formula: &str) -> Option<Vec<String>> {
        // `2n` may have been a power, and `ai+1` a subscript.
        if regex!(r"(?:^|[^\w])\d+[A-Za-z]|[^-+*/%^|(),.\w\[\] ]|[a-z][ij][-+]\d").is_match(formula)
        {
            return None;
        }
        let mut formulas = vec![String::new()];
        let mut done = 0;
        for found in regex!(TERM).captures_iter(formula) {
            let (term, whole) = (Term::of(&found), found.get(0)?);
            let before = &formula[done..whole.start()];
            let is_function = ["min", "max", "sum", "abs"].contains(&term.name)
                && formula[whole.end()..].starts_with('(');
            let is_total = regex!(r"(?:sum|min|max)\($").is_match(&formula[..whole.start()])
                && formula[whole.end()..].starts_with(')');
            let meanings = if is_function {
                vec![term.name.to_owned()]
            } else {
                self.meanings(&term, whole.as_str(), is_total)
            };
            formulas = formulas
                .iter()
                .flat_map(|start| meanings.iter().map(move |it| format!("{start}{before}{it}")))
                .collect();
            done = whole.end();
        }
        let bare = |text: String| match regex!(r"^\(([^()]*)\)$").captures(&text) {
            Some(inside) => inside[1].to_owned(),
            None => text,
        };
        (!formulas.is_empty())
            .then(|| formulas.into_iter().map(|start| bare(start + &formula[done..])).collect())
    }

    /// The chain in the shape's names. One that compares two places of a list is not understood.
    pub fn chain(&self, chain: &Chain) -> Option<Chain> {
        let mut sides = Vec::<Vec<String>>::new();
        for side in &chain.sides {
            let formulas =
                side.iter().map(|formula| self.formulas(formula)).collect::<Option<Vec<_>>>()?;
            sides.push(formulas.concat());
        }
        for (place, pair) in sides.windows(2).enumerate() {
            let is_value =
                |formula: &&String| self.kind_of(formula).is_some() && !self.is_single(formula);
            let has_same = pair[0].iter().filter(is_value).any(|formula| pair[1].contains(formula));
            let indices = |side: &[String]| {
                side.iter()
                    .filter_map(|it| {
                        Some(Term::whole(it)?.indices.first().copied().filter(is_free)?.to_owned())
                    })
                    .collect::<BTreeSet<_>>()
            };
            let [left, right] = [indices(&chain.sides[place]), indices(&chain.sides[place + 1])];
            let has_many = pair.iter().all(|side| side.iter().filter(is_value).count() > 1);
            if has_same || has_many || !(left.is_empty() || right.is_empty() || left == right) {
                return None;
            }
        }
        // A real number gets its decimals from those of its bounds.
        let decimals = sides.iter().flatten().find_map(|it| {
            if let Some(Kind::Real(count)) = self.kind_of(it) { Some(count) } else { None }
        });
        if let Some(decimals) = decimals
            && let Some((formula, number)) = sides
                .iter_mut()
                .flatten()
                .find_map(|it| it.parse::<f64>().ok().map(|number| (it, number)))
        {
            *formula = format!("{number:.decimals$}");
        }
        Some(Chain { sides, relations: chain.relations.clone() })
    }

    fn is_single(&self, column: &str) -> bool {
        self.arguments.iter().any(|argument| argument.name == column && argument.depth == 0)
    }
}

fn own_size(argument: &Argument, depth: usize) -> String {
    let word = match depth {
        0 if argument.nodes.is_some() => "nodes",
        0 => "length",
        1 => "width",
        _ => "depth",
    };
    format!("{}_{word}", argument.name)
}
