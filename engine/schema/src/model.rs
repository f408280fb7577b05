//! A shape, once its names are resolved.
//!
//! Reading an input passes *moments*, numbered in the order of the layout: a name gets a value, or
//! a list starts or ends. Each rule is checked at the last moment that it needs.

use std::ops::Range;

use super::error::ShapeError;
use super::expression::{Element, Expression, ListId, NameId, Relation};
use super::pattern::Pattern;

/// Values lie strictly within this, in units of their last decimal.
pub const VALUE_LIMIT: i128 = 10_i128.pow(32);
/// The most text that an input may have.
pub const INPUT_BYTES: usize = 64 << 20;

/// The list that holds the whole input, and has one round.
pub const ROOT: ListId = 0;

/// In the plain text, this stands around a word that is an argument. No pattern has it.
pub const QUOTE: &str = "\u{7f}";

/// Each opening bracket, with its closing one.
pub const BRACKETS: [(char, char); 4] = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')];

pub fn is_bracket(letter: &char) -> bool {
    BRACKETS.iter().any(|(opening, closing)| letter == opening || letter == closing)
}

/// The least and the most.
pub type Bounds = (i128, i128);

#[derive(Debug, Default)]
pub struct Schema {
    pub text: String,
    pub layout: Vec<Item>,
    pub names: Vec<Name>,
    pub lists: Vec<List>,
    pub rules: Vec<Rule>,
    pub promises: Vec<Promise>,
    /// What is to be done at each moment.
    pub steps: Vec<Vec<Step>>,
    /// How the layout's values make up arguments, if it is written so.
    pub arguments: Option<Arguments>,
}

#[derive(Debug)]
pub enum Arguments {
    Function(Call),
    /// Each round of the list is a call of one of the methods.
    Class {
        constructor: Call,
        list: ListId,
        methods: Vec<Call>,
    },
}

#[derive(Debug)]
pub struct Call {
    pub name: String,
    pub arguments: Vec<(String, Form)>,
}

#[derive(Debug)]
pub enum Form {
    /// A number or a word.
    Value(NameId),
    Boolean(NameId),
    List(ListId, Box<Form>),
    Tuple(Vec<Form>),
    Tree {
        list: ListId,
        value: NameId,
        depth: NameId,
    },
}

#[derive(Debug)]
pub enum Item {
    Line(Vec<Field>),
    Repeat(ListId, Vec<Item>),
    /// Each round is one of these lines.
    Choice(ListId, Vec<Vec<Field>>),
}

#[derive(Debug, PartialEq)]
pub enum Field {
    Literal(String),
    Value(NameId),
    /// The name's own list, on one line.
    Array(NameId),
}

#[derive(Debug, Default)]
pub struct Name {
    pub spelling: String,
    pub source: Range<usize>,
    pub moment: usize,
    /// The innermost list that it is in.
    pub list: ListId,
    /// The list that functions run over. It differs only in a grid, where it is that of the rows.
    pub scope: ListId,
    /// In a choice, the place of its line.
    pub alternative: Option<usize>,
    pub decimals: u32,
    pub pattern: Option<Pattern>,
    /// Whether it is the rest of its line, spaces and all.
    pub is_text: bool,
    /// Whether it is a word among arguments, which may be empty or have spaces.
    pub is_quoted: bool,
    /// For the depths of a binary tree's nodes, the name of their values.
    pub depth_of: Option<NameId>,
    /// For a name that stands for the inside of a function, such as `sum(N*M)`.
    pub formula: Option<Expression>,
    /// What the rules allow in any input.
    pub range: Bounds,
    /// What the rules that only compare it with a number allow.
    pub fixed: Bounds,
    /// The rules that bear on its choice.
    pub rules: Vec<usize>,
    /// Whether those bound all values of its list alike.
    pub is_uniform: bool,
    /// Whether it decides how large the input is.
    pub is_size: bool,
    /// Whether a rule needs all its values, and not only the latest.
    pub is_kept: bool,
    /// The numbers that a choice or a count names for it.
    pub choices: Vec<i128>,
    /// Where a rule between neighbours drives its values.
    pub trend: Option<Trend>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trend {
    Rising,
    Falling,
}

#[derive(Debug)]
pub struct List {
    pub parent: ListId,
    pub count: Expression,
    /// The index of its first round.
    pub first: i128,
    /// For `until`, the closing line. The count is then a name that the input does not show.
    pub closing: Option<Vec<String>>,
    pub start: usize,
    pub end: usize,
    /// The names whose scope it is.
    pub names: Vec<NameId>,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub sides: [Expression; 2],
    pub relation: Relation,
    pub source: Range<usize>,
    pub is_real: bool,
    /// The list for each of whose rounds it holds.
    pub list: ListId,
    /// A name for each of whose values it holds.
    pub each: Option<NameId>,
    /// It follows from other rules, and is there only to guide drawing.
    pub is_hint: bool,
    /// It holds for each value of these index letters, from the outermost.
    pub loops: Vec<Loop>,
    pub elements: Vec<Element>,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub letter: usize,
    pub first: i128,
    pub last: Expression,
}

#[derive(Debug)]
pub struct Promise {
    pub kind: PromiseKind,
    pub names: Vec<NameId>,
    pub source: Range<usize>,
    /// The first and the last vertex, or value of a permutation.
    pub ends: Option<[Expression; 2]>,
    /// The vertex from which paths must lead, and the one to which, unless that is every one.
    pub route: Vec<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PromiseKind {
    Distinct,
    AllDifferent,
    Sorted,
    Falling,
    Balanced,
    Permutation,
    Tree,
    Simple,
    Connected,
    Acyclic,
    Reaches,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Derive(NameId),
    Rule(usize),
    Promise(usize),
}

impl Name {
    /// What stands on both sides of its words.
    #[inline]
    pub fn quote(&self) -> &'static str {
        if self.is_quoted { QUOTE } else { "" }
    }
}

impl List {
    /// The index of its last round.
    pub fn last(&self) -> Expression {
        self.count.clone().plus(self.first - 1)
    }
}

impl PromiseKind {
    pub const ALL: [(&str, Self); 11] = [
        ("distinct", Self::Distinct),
        ("alldifferent", Self::AllDifferent),
        ("sorted", Self::Sorted),
        ("falling", Self::Falling),
        ("balanced", Self::Balanced),
        ("permutation", Self::Permutation),
        ("tree", Self::Tree),
        ("simple", Self::Simple),
        ("connected", Self::Connected),
        ("acyclic", Self::Acyclic),
        ("reaches", Self::Reaches),
    ];

    pub fn word(self) -> &'static str {
        Self::ALL.iter().find(|it| it.1 == self).map_or("", |it| it.0)
    }

    #[inline]
    pub fn is_of_edges(self) -> bool {
        matches!(self, Self::Tree | Self::Simple | Self::Connected | Self::Acyclic | Self::Reaches)
    }

    #[inline]
    pub fn is_order(self) -> bool {
        matches!(self, Self::Sorted | Self::Falling)
    }
}

impl Rule {
    pub fn hint(
        left: Expression,
        relation: Relation,
        right: Expression,
        list: ListId,
        source: &Range<usize>,
    ) -> Self {
        let (sides, source) = ([left, right], source.clone());
        Self {
            sides,
            relation,
            source,
            is_real: false,
            list,
            each: None,
            is_hint: true,
            loops: Vec::new(),
            elements: Vec::new(),
        }
    }

    /// The relation and the other side, if one side is just what `is_subject` looks for.
    #[inline]
    pub fn about(
        &self,
        is_subject: impl Fn(&Expression) -> bool,
    ) -> Option<(Relation, &Expression)> {
        match &self.sides {
            _ if !self.loops.is_empty() => None,
            [left, right] if is_subject(left) => Some((self.relation, right)),
            [left, right] if is_subject(right) => Some((self.relation.mirrored(), left)),
            _ => None,
        }
    }

    /// The same if one side is just the name, and the other does not have it.
    #[inline]
    pub fn bound_on(&self, name: NameId) -> Option<(Relation, &Expression)> {
        let is_name = |side: &Expression| matches!(*side, Expression::Name(it) | Expression::Each(it) | Expression::Beside(it, _) if it == name);
        self.about(is_name).filter(|(_, other)| !other.mentions(name))
    }
}

impl Schema {
    /// The list, and those around it, up to but without the root.
    #[inline]
    pub fn around(&self, list: ListId) -> impl Iterator<Item = ListId> {
        std::iter::successors(Some(list), |&list| Some(self.lists[list].parent))
            .take_while(|&it| it != ROOT)
    }

    #[inline]
    pub fn encloses(&self, outer: ListId, inner: ListId) -> bool {
        outer == ROOT || self.around(inner).any(|list| list == outer)
    }

    /// The counts whose product is the number of a name's values.
    #[inline]
    pub fn lengths(&self, name: NameId) -> impl Iterator<Item = &Expression> {
        let Name { list, scope, .. } = self.names[name];
        [list, scope]
            .into_iter()
            .take(if list == scope { 1 } else { 2 })
            .map(|it| &self.lists[it].count)
    }

    pub fn error(&self, source: &Range<usize>, cause: impl ToString) -> ShapeError {
        ShapeError::at(&self.text, &self.text[source.clone()], cause)
    }
}
