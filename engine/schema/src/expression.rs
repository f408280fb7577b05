//! The expressions and relations that a rule is made of.

use ethnum::I256;

pub type NameId = usize;
pub type ListId = usize;

/// Far beyond any product of three values. Arithmetic stops here.
pub const HUGE: I256 = I256::from_words(1 << 122, 0);

/// A rule with real numbers counts in units of this many decimals.
pub const DECIMALS: u32 = 18;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    /// The digits, and how many of them are decimals.
    Number(I256, u32),
    /// The latest value of a name. That of a word is its length.
    Name(NameId),
    /// The value of the first name that stands at the same place as the latest of the second.
    Beside(NameId, NameId),
    /// Each value of a name whose list has ended.
    Each(NameId),
    /// The position in a list, from 1.
    Place(ListId),
    Total(Total, NameId),
    /// How often a word's list has any of these letters.
    Letters(NameId, String),
    /// A number that two words share only if they are the same.
    Spelling(NameId),
    Element(Box<Element>),
    /// The value of `i`, `j` or `k`, in a rule that is checked for each.
    Index(usize),
    Absolute(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
}

/// One value of a name, or one letter of a word as its code. All its indices count from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub name: NameId,
    /// Its place in a list, or its row and its column.
    pub places: Vec<Expression>,
    pub letter: Option<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Total {
    Sum,
    Count,
    Least,
    Most,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    /// Gives 1 if the relation holds, and else 0.
    Test(Relation),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Below,
    AtMost,
    Equals,
    Differs,
    AtLeast,
    Above,
}

impl Expression {
    pub fn whole(number: i128) -> Self {
        Self::Number(number.into(), 0)
    }

    pub fn with(self, operator: Operator, other: Self) -> Self {
        Self::Binary(operator, Box::new([self, other]))
    }

    pub fn plus(self, number: i128) -> Self {
        if number == 0 { self } else { self.with(Operator::Add, Self::whole(number)) }
    }

    /// The parts that are no operations. An element is one, and has more in its indices.
    #[inline]
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Absolute(inner) => inner.leaves(),
            Self::Binary(_, sides) => sides.iter().flat_map(Self::leaves).collect(),
            Self::Element(element) => {
                element.indices().flat_map(Self::leaves).chain([self]).collect()
            }
            leaf => vec![leaf],
        }
    }

    pub fn change_leaves(&mut self, change: &mut impl FnMut(&mut Self)) {
        match self {
            Self::Absolute(inner) => inner.change_leaves(change),
            Self::Binary(_, sides) => sides.iter_mut().for_each(|side| side.change_leaves(change)),
            Self::Element(element) => {
                let indices = element.places.iter_mut().chain(&mut element.letter);
                indices.for_each(|index| index.change_leaves(change));
                change(self);
            }
            leaf => change(leaf),
        }
    }

    /// The name that a leaf is about.
    #[inline]
    pub fn name(&self) -> Option<NameId> {
        match *self {
            Self::Name(name) | Self::Beside(name, _) | Self::Each(name) | Self::Spelling(name) => {
                Some(name)
            }
            Self::Total(_, name) | Self::Letters(name, _) => Some(name),
            Self::Element(ref element) => Some(element.name),
            _ => None,
        }
    }

    #[inline]
    pub fn names(&self) -> Vec<NameId> {
        self.leaves().into_iter().filter_map(Self::name).collect()
    }

    #[inline]
    pub fn mentions(&self, name: NameId) -> bool {
        match self {
            Self::Absolute(inner) => inner.mentions(name),
            Self::Binary(_, sides) => sides.iter().any(|side| side.mentions(name)),
            Self::Element(element) => {
                element.name == name || element.indices().any(|index| index.mentions(name))
            }
            leaf => leaf.name() == Some(name),
        }
    }

    /// The first index letter in it, but for those of its elements.
    #[inline]
    pub fn index(&self) -> Option<usize> {
        match self {
            Self::Index(letter) => Some(*letter),
            Self::Absolute(inner) => inner.index(),
            Self::Binary(_, sides) => sides.iter().find_map(Self::index),
            _ => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        self.leaves().iter().all(|leaf| matches!(leaf, Self::Number(..)))
    }
}

impl Element {
    #[inline]
    pub fn indices(&self) -> impl Iterator<Item = &Expression> {
        self.places.iter().chain(&self.letter)
    }
}

impl Relation {
    pub fn rises(self) -> bool {
        matches!(self, Self::Below | Self::AtMost)
    }

    pub fn falls(self) -> bool {
        self.mirrored().rises()
    }

    pub fn is_strict(self) -> bool {
        matches!(self, Self::Below | Self::Above)
    }

    /// The relation that holds where this one does not.
    #[inline]
    pub fn negated(self) -> Self {
        match self {
            Self::Below => Self::AtLeast,
            Self::AtMost => Self::Above,
            Self::Equals => Self::Differs,
            Self::Differs => Self::Equals,
            Self::AtLeast => Self::Below,
            Self::Above => Self::AtMost,
        }
    }

    /// The relation with its sides swapped.
    #[inline]
    pub fn mirrored(self) -> Self {
        match self {
            Self::Below => Self::Above,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Above => Self::Below,
            same => same,
        }
    }
}

#[inline]
pub fn power_of_ten(exponent: u32) -> I256 {
    I256::new(10).saturating_pow(exponent).min(HUGE)
}
