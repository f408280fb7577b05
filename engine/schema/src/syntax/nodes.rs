//! Formulas and comparisons as they are written.

use ethnum::I256;

use crate::error::{Fault, fault};
use crate::expression::{Operator, Relation};

/// The letters that stand for any index.
pub const LETTERS: [&str; 3] = ["i", "j", "k"];

/// A piece of an expression, with its text.
#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub text: &'a str,
    pub kind: Kind<'a>,
}

#[derive(Clone, Debug)]
pub enum Kind<'a> {
    /// The digits, and the power of ten that they are multiplied by.
    Number(I256, i32),
    Name(&'a str),
    /// A name with its indices.
    Element(&'a str, Vec<Node<'a>>),
    /// One of the [`LETTERS`], in an index or in a range.
    Index(usize),
    Quoted(&'a str),
    Tuple(Vec<Node<'a>>),
    Dots,
    /// `|A|` is `abs(A)`.
    Call(&'a str, Vec<Node<'a>>),
    Binary(Operator, Box<[Node<'a>; 2]>),
}

/// Lists of formulas, each with its relation to the one before.
pub type Chain<'a> = Vec<(Relation, Vec<Node<'a>>)>;

#[derive(Clone)]
pub struct Comparison<'a> {
    pub left: Node<'a>,
    pub relation: Relation,
    pub right: Node<'a>,
}

impl<'a> Node<'a> {
    pub fn whole(text: &'a str, number: i128) -> Self {
        Self { text, kind: Kind::Number(number.into(), 0) }
    }

    pub fn with(self, operator: Operator, other: Self) -> Self {
        Self { text: self.text, kind: Kind::Binary(operator, Box::new([self, other])) }
    }

    pub fn as_whole(&self) -> Option<i128> {
        let Kind::Number(digits, 0) = self.kind else { return None };
        i64::try_from(digits).ok().map(i128::from)
    }

    pub fn letter(&self) -> Option<usize> {
        if let Kind::Index(letter) = self.kind { Some(letter) } else { None }
    }

    /// The name, if it stands for each of its values, as in `A` and `A_i`.
    pub fn bare(&self) -> Option<&'a str> {
        match &self.kind {
            Kind::Name(name) => Some(name),
            Kind::Element(name, indices) => {
                let is_new = |(place, index): (usize, &Self)| {
                    let earlier = &indices[..place];
                    index.letter().is_some()
                        && earlier.iter().all(|it| it.letter() != index.letter())
                };
                indices.iter().enumerate().all(is_new).then_some(name)
            }
            _ => None,
        }
    }

    pub fn parts(&self) -> &[Self] {
        match &self.kind {
            Kind::Call(_, parts) | Kind::Element(_, parts) | Kind::Tuple(parts) => parts,
            Kind::Binary(_, sides) => &sides[..],
            _ => &[],
        }
    }

    pub fn parts_mut(&mut self) -> &mut [Self] {
        match &mut self.kind {
            Kind::Call(_, parts) | Kind::Element(_, parts) | Kind::Tuple(parts) => parts,
            Kind::Binary(_, sides) => &mut sides[..],
            _ => &mut [],
        }
    }

    /// The items of a tuple, or else itself.
    pub fn items(&self) -> &[Self] {
        if let Kind::Tuple(items) = &self.kind { items } else { std::slice::from_ref(self) }
    }

    pub fn names(&self) -> Vec<&'a str> {
        let own = match self.kind {
            Kind::Name(name) | Kind::Element(name, _) => Some(name),
            _ => None,
        };
        own.into_iter().chain(self.parts().iter().flat_map(Self::names)).collect()
    }

    /// The index letters in it, but for those of its elements.
    pub fn letters(&self) -> Vec<usize> {
        match self.kind {
            Kind::Index(letter) => vec![letter],
            Kind::Element(..) => Vec::new(),
            _ => self.parts().iter().flat_map(Self::letters).collect(),
        }
    }

    /// Takes so many of the [`LETTERS`] for indices, and not for names.
    pub fn mark_letters(&mut self, count: usize) {
        if let Kind::Name(name) = self.kind
            && let Some(letter) = LETTERS[..count].iter().position(|it| *it == name)
        {
            self.kind = Kind::Index(letter);
        }
        self.parts_mut().iter_mut().for_each(|part| part.mark_letters(count));
    }
}

impl<'a> Comparison<'a> {
    pub fn new(left: &Node<'a>, relation: Relation, right: &Node<'a>) -> Self {
        Self { left: left.clone(), relation, right: right.clone() }
    }

    /// Each formula of a chain against each of the next list.
    pub fn all_in(chain: &Chain<'a>) -> Vec<Self> {
        let mut all = Vec::new();
        for links in chain.windows(2) {
            for left in &links[0].1 {
                all.extend(links[1].1.iter().map(|right| Self::new(left, links[1].0, right)));
            }
        }
        all
    }

    /// That this formula, which is 1 or 0, is 1.
    pub fn of_truth(truth: Node<'a>) -> Self {
        Self { right: Node::whole(truth.text, 1), relation: Relation::AtLeast, left: truth }
    }

    /// A formula that is 1 where it holds, and 0 elsewhere.
    pub fn truth(&self) -> Result<Node<'a>, Fault<'a>> {
        let (left, right) = (self.left.items(), self.right.items());
        let is_equality = matches!(self.relation, Relation::Equals | Relation::Differs);
        let join = if self.relation == Relation::Differs { Operator::Max } else { Operator::Min };
        let test = |(a, b): (&Node<'a>, &Node<'a>)| {
            a.clone().with(Operator::Test(self.relation), b.clone())
        };
        match left.iter().zip(right).map(test).reduce(|all, it| all.with(join, it)) {
            Some(truth) if left.len() == right.len() && (left.len() == 1 || is_equality) => {
                Ok(truth)
            }
            _ => fault(self.left.text, "tuples are compared by `=` or `!=`, and must be as long"),
        }
    }
}
