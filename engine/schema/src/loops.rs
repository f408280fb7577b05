//! Rules that compare values at several places, such as `A_i != A_{i+1}`.

use super::elements::Indexed;
use super::error::{Fault, fault};
use super::expression::{Element, Expression, NameId, Relation};
use super::layout::Builder;
use super::linear::{Linear, difference};
use super::model::{Loop, PromiseKind, Rule, Trend};
use super::syntax::{Comparison, LETTERS, Node};

type Promised = (Vec<PromiseKind>, Vec<NameId>);

impl<'a> Builder<'a> {
    /// The promises that say the same as a comparison of a list with itself, if there are such.
    pub fn promise_in(
        &mut self,
        comparison: &Comparison<'a>,
        guards: &[Comparison<'a>],
    ) -> Result<Option<Promised>, Fault<'a>> {
        let (Some((names, left)), Some((same, right))) =
            (self.row(&comparison.left)?, self.row(&comparison.right)?)
        else {
            return Ok(None);
        };
        let letters = left.letter().zip(right.letter()).filter(|(a, b)| a != b);
        // How the left index stands to the right one.
        let order = match (letters, guards) {
            _ if names != same => None,
            (Some(_), []) => Some(Relation::Differs),
            (Some((a, b)), [guard]) => match [guard.left.letter(), guard.right.letter()] {
                letters if letters == [Some(a), Some(b)] => Some(guard.relation),
                letters if letters == [Some(b), Some(a)] => Some(guard.relation.mirrored()),
                _ => None,
            },
            (None, []) if comparison.relation != Relation::Differs => self.step(&left, &right)?,
            _ => None,
        };
        let relation = comparison.relation;
        let mut kinds = match order {
            Some(Relation::Differs | Relation::Below | Relation::Above)
                if relation == Relation::Differs =>
            {
                vec![PromiseKind::Distinct]
            }
            Some(order)
                if order.is_strict()
                    && (relation.rises() || relation.falls())
                    && names.len() == 1 =>
            {
                vec![if order.rises() == relation.rises() {
                    PromiseKind::Sorted
                } else {
                    PromiseKind::Falling
                }]
            }
            _ => return Ok(None),
        };
        kinds.extend(relation.is_strict().then_some(PromiseKind::Distinct));
        Ok(Some((kinds, names)))
    }

    /// The names in `A_i` or in `(X_i, Y_i)`, and their one index.
    fn row(&self, node: &Node<'a>) -> Result<Option<(Vec<NameId>, Node<'a>)>, Fault<'a>> {
        let items = node.items().iter().map(|item| self.indexed(item));
        let Some(items) = items.collect::<Result<Option<Vec<_>>, _>>()? else { return Ok(None) };
        let Some(index) = items[0].places.first() else { return Ok(None) };
        let is_alike = |item: &Indexed| {
            let is_outer = |it: &Node| it.letter().is_some_and(|it| !index.letters().contains(&it));
            matches!(&item.places[..], [own] if own.text == index.text)
                && item.letter.is_none()
                && item.outer.iter().all(is_outer)
                && item.outer.first().is_none_or(|it| it.letter() == Some(0))
        };
        let names = items.iter().map(|item| item.name).collect();
        Ok(items.iter().all(is_alike).then(|| (names, index.clone())))
    }

    /// Which index is the lower, if they are `i` and one of its neighbours.
    fn step(&mut self, left: &Node<'a>, right: &Node<'a>) -> Result<Option<Relation>, Fault<'a>> {
        if left.letter().or(right.letter()).is_none() {
            return Ok(None);
        }
        Ok(match difference(&self.running_index(left)?, &self.running_index(right)?) {
            Some(-1) => Some(Relation::Below),
            Some(1) => Some(Relation::Above),
            _ => None,
        })
    }

    pub fn running_index(&mut self, node: &Node<'a>) -> Result<Expression, Fault<'a>> {
        let mut index = self.expression(node, false)?;
        index.change_leaves(&mut |leaf| {
            if let Expression::Place(_) = leaf {
                *leaf = Expression::Index(node.letters().first().copied().unwrap_or(0));
            }
        });
        Ok(index)
    }

    /// Each index letter runs through a list that it points into.
    pub fn add_loops(&mut self, code: &'a str, rule: &mut Rule) -> Result<(), Fault<'a>> {
        let leaves: Vec<_> = rule.sides.iter().flat_map(Expression::leaves).collect();
        let used =
            (0..LETTERS.len()).filter(|&letter| leaves.contains(&&Expression::Index(letter)));
        let used: Vec<_> = used.collect();
        let has_all = |element: &&Element| {
            used.iter().all(|&letter| element.indices().any(|index| index.index() == Some(letter)))
        };
        let Some(element) = rule.elements.iter().find(has_all) else {
            return fault(
                code,
                "only `!=` and an order can hold for all pairs of one list; use `min`, `max` or \
                 `alldifferent`, or `assert` this in the reference",
            );
        };
        if rule.each.is_some() || leaves.iter().any(|leaf| matches!(leaf, Expression::Beside(..))) {
            return fault(code, "give each repeated name here its index, as in `A_i`");
        }
        let word = Expression::Element(Box::new(Element { letter: None, ..element.clone() }));
        let lists = self.dimensions(element.name).into_iter().map(|list| &self.schema.lists[list]);
        let ends = lists.map(|list| (list.first.min(1), list.last())).chain([(1, word)]);
        let mut loops = Vec::<Loop>::new();
        for (index, (first, last)) in element.indices().zip(ends) {
            let letter = index.index().filter(|&it| loops.iter().all(|known| known.letter != it));
            loops.extend(letter.map(|letter| Loop { letter, first, last }));
        }
        rule.loops = loops;
        if let Some(trend) = trend(rule) {
            rule.elements
                .iter()
                .for_each(|element| self.schema.names[element.name].trend = Some(trend));
        }
        Ok(())
    }
}

/// For a rule such as `R_i + K <= L_{i+1}`.
fn trend(rule: &Rule) -> Option<Trend> {
    let linear = match &rule.sides {
        [lesser, greater] if rule.relation.rises() => Linear::of_difference(lesser, greater),
        [greater, lesser] if rule.relation.falls() => Linear::of_difference(lesser, greater),
        _ => return None,
    };
    let place = |sign: i128| {
        linear.terms.iter().find_map(|&(term, factor)| match term {
            Expression::Element(element) if factor == sign && element.letter.is_none() => {
                element.places.last()
            }
            _ => None,
        })
    };
    let is_forced =
        linear.constant >= 0 && linear.terms.iter().filter(|term| term.1 < 0).count() == 1;
    match difference(place(1)?, place(-1)?).filter(|_| is_forced)? {
        ..0 => Some(Trend::Rising),
        0 => None,
        _ => Some(Trend::Falling),
    }
}
