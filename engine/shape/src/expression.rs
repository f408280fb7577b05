//! Expressions, and arithmetic on the intervals in which their values lie.
//!
//! A value that is known is an interval of one point, so one evaluator serves both to check an
//! input and to see what a half-drawn one can still become.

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
    Absolute(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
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

    /// The parts that have no parts of their own.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Absolute(inner) => inner.leaves(),
            Self::Binary(_, sides) => sides.iter().flat_map(Self::leaves).collect(),
            leaf => vec![leaf],
        }
    }

    pub fn change_leaves(&mut self, change: &mut impl FnMut(&mut Self)) {
        match self {
            Self::Absolute(inner) => inner.change_leaves(change),
            Self::Binary(_, sides) => sides.iter_mut().for_each(|side| side.change_leaves(change)),
            leaf => change(leaf),
        }
    }

    /// The name that a leaf is about.
    pub fn name(&self) -> Option<NameId> {
        match *self {
            Self::Name(name) | Self::Beside(name, _) | Self::Each(name) | Self::Spelling(name) => {
                Some(name)
            }
            Self::Total(_, name) | Self::Letters(name, _) => Some(name),
            _ => None,
        }
    }

    pub fn names(&self) -> Vec<NameId> {
        self.leaves().into_iter().filter_map(Self::name).collect()
    }

    pub fn mentions(&self, name: NameId) -> bool {
        match self {
            Self::Absolute(inner) => inner.mentions(name),
            Self::Binary(_, sides) => sides.iter().any(|side| side.mentions(name)),
            leaf => leaf.name() == Some(name),
        }
    }

    pub fn is_constant(&self) -> bool {
        self.leaves().iter().all(|leaf| matches!(leaf, Self::Number(..)))
    }
}

/// All numbers from the first to the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval(pub I256, pub I256);

pub fn power_of_ten(exponent: u32) -> I256 {
    I256::new(10).saturating_pow(exponent).min(HUGE)
}

impl Interval {
    pub const ANY: Self = Self(I256::from_words(-1 << 122, 0), HUGE);

    pub fn point(value: impl Into<I256>) -> Self {
        let value = value.into();
        Self(value, value)
    }

    pub fn is_point(self) -> bool {
        self.0 == self.1
    }

    pub fn abs(self) -> Self {
        Self(self.0.max(-self.1).max(I256::ZERO), self.1.max(-self.0))
    }

    pub fn plus(self, other: Self) -> Self {
        Self((self.0 + other.0).clamp(-HUGE, HUGE), (self.1 + other.1).clamp(-HUGE, HUGE))
    }

    pub fn times(self, other: Self) -> Self {
        self.corners(other, multiply)
    }

    /// For a function that only rises or only falls in each argument.
    fn corners(self, other: Self, apply: impl Fn(I256, I256) -> I256) -> Self {
        let first = apply(self.0, other.0);
        if self.is_point() && other.is_point() {
            return Self::point(first);
        }
        let rest = [apply(self.0, other.1), apply(self.1, other.0), apply(self.1, other.1)];
        rest.into_iter().fold(Self::point(first), |all, it| Self(all.0.min(it), all.1.max(it)))
    }

    /// `one` is what stands for 1. Division rounds down, and a remainder is never negative.
    /// Dividing by 0 gives 0.
    pub fn apply(self, operator: Operator, other: Self, one: I256) -> Self {
        let has_zero = other.0.signum() * other.1.signum() <= 0;
        let largest = self.abs().1;
        match operator {
            Operator::Add => self.plus(other),
            Operator::Subtract => self.plus(Self(-other.1, -other.0)),
            Operator::Multiply if one == 1 => self.times(other),
            Operator::Multiply => self.corners(other, |a, b| multiply(a, b).div_euclid(one)),
            Operator::Divide | Operator::Remainder if other == Self::point(0) => other,
            Operator::Divide if has_zero => Self(-largest, largest).times(Self::point(one)),
            Operator::Divide => {
                self.corners(other, |a, b| (multiply(a, one) * b.signum()).div_euclid(b.abs()))
            }
            Operator::Remainder if self.is_point() && other.is_point() => {
                Self::point(self.0.rem_euclid(other.0))
            }
            Operator::Remainder => Self(I256::ZERO, other.abs().1 - 1),
            Operator::Power => self.power(other, one),
            Operator::Min => Self(self.0.min(other.0), self.1.min(other.1)),
            Operator::Max => Self(self.0.max(other.0), self.1.max(other.1)),
        }
    }

    /// The exponent is rounded down to a whole number from 0.
    fn power(self, exponent: Self, one: I256) -> Self {
        let raise = |base: I256, exponent: I256| {
            let exponent = (exponent / one).max(I256::ZERO);
            let steps =
                if exponent > 256 { 256 + (exponent % 2).as_u32() } else { exponent.as_u32() };
            (0..steps).fold(one, |power, _| match multiply(power, base) {
                power if power.abs() == HUGE => power,
                power => power.div_euclid(one),
            })
        };
        if self.0 >= 0 || (self.is_point() && exponent.is_point()) {
            return self.corners(exponent, raise);
        }
        let sizes = self.abs().corners(exponent, raise);
        if exponent.is_point() && (exponent.0 / one) % 2 == 0 {
            sizes
        } else {
            Self(-sizes.1, sizes.1)
        }
    }
}

fn multiply(a: I256, b: I256) -> I256 {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => (i128::from(a) * i128::from(b)).into(),
        _ => a.saturating_mul(b).clamp(-HUGE, HUGE),
    }
}

impl Relation {
    /// The relation with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Below => Self::Above,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Above => Self::Below,
            same => same,
        }
    }

    /// The values that stand in this relation to some value of `other`, as far as an interval can
    /// say that.
    pub fn allows(self, other: Interval) -> Interval {
        match self {
            Self::Below => Interval(-HUGE, other.1 - 1),
            Self::AtMost => Interval(-HUGE, other.1),
            Self::Equals => other,
            Self::Differs => Interval::ANY,
            Self::AtLeast => Interval(other.0, HUGE),
            Self::Above => Interval(other.0 + 1, HUGE),
        }
    }

    pub fn may_hold(self, left: Interval, right: Interval) -> bool {
        let allowed = self.allows(right);
        let is_same = left.is_point() && left == right;
        left.0 <= allowed.1 && allowed.0 <= left.1 && !(self == Self::Differs && is_same)
    }
}
