//! Expressions as sums of terms, by which two of them are compared without any input.

use super::expression::{Expression, Operator};

/// A constant, and other terms that each have a factor.
#[derive(Default)]
pub struct Linear<'a> {
    pub constant: i128,
    pub terms: Vec<(&'a Expression, i128)>,
}

impl<'a> Linear<'a> {
    pub fn of_difference(left: &'a Expression, right: &'a Expression) -> Self {
        let mut linear = Self::default();
        linear.add(left, 1);
        linear.add(right, -1);
        linear.terms.retain(|&(_, factor)| factor != 0);
        linear
    }

    fn add(&mut self, expression: &'a Expression, factor: i128) {
        match expression {
            Expression::Binary(Operator::Add, sides) => {
                sides.iter().for_each(|side| self.add(side, factor));
            }
            Expression::Binary(Operator::Subtract, sides) => {
                self.add(&sides[0], factor);
                self.add(&sides[1], -factor);
            }
            &Expression::Number(digits, 0) if i64::try_from(digits).is_ok() => {
                self.constant += factor * digits.as_i128();
            }
            term => match self.terms.iter_mut().find(|known| known.0 == term) {
                Some(known) => known.1 += factor,
                None => self.terms.push((term, factor)),
            },
        }
    }
}

/// By how much the first is greater, if that is the same in every input.
pub fn difference(left: &Expression, right: &Expression) -> Option<i128> {
    let linear = Linear::of_difference(left, right);
    linear.terms.is_empty().then_some(linear.constant)
}
