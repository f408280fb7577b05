//! Arithmetic on the intervals in which the values of expressions lie.
//!
//! A value that is known is an interval of one point, so one evaluator serves both to check an
//! input and to see what a half-drawn one can still become.

use ethnum::I256;
use schema::expression::{HUGE, Operator, Relation};

/// All numbers from the first to the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval(pub I256, pub I256);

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

    /// The values that stand in this relation to some value of `other`, as far as an interval can
    /// say that.
    pub fn allowed(relation: Relation, other: Self) -> Self {
        match relation {
            Relation::Below => Self(-HUGE, other.1 - 1),
            Relation::AtMost => Self(-HUGE, other.1),
            Relation::Equals => other,
            Relation::Differs => Self::ANY,
            Relation::AtLeast => Self(other.0, HUGE),
            Relation::Above => Self(other.0 + 1, HUGE),
        }
    }

    pub fn may_be(self, relation: Relation, other: Self) -> bool {
        let allowed = Self::allowed(relation, other);
        let is_same = self.is_point() && self == other;
        self.0 <= allowed.1 && allowed.0 <= self.1 && !(relation == Relation::Differs && is_same)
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
            Operator::Test(relation) => {
                let truth = |holds| if holds { one } else { I256::ZERO };
                Self(
                    truth(!self.may_be(relation.negated(), other)),
                    truth(self.may_be(relation, other)),
                )
            }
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
