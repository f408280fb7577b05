//! Rules about single elements, and about those at several places of a list.

use ethnum::I256;
use schema::expression::{Element, Expression, NameId};
use schema::model::{Bounds, Loop, Rule};

use super::{State, interval, meet};
use crate::interval::Interval;

/// The values of `i`, `j` and `k`, where they have one.
pub type Indices = [Option<i128>; 3];

/// One of a name's values, and perhaps a letter of it. Both count from 0.
#[derive(Clone, Copy)]
pub struct Spot {
    pub name: NameId,
    pub place: usize,
    pub letter: Option<usize>,
}

impl State<'_> {
    /// An element that is not there, or not yet, may be anything.
    pub(super) fn element(&self, element: &Element) -> Interval {
        self.known_element(element).unwrap_or(Interval::ANY)
    }

    fn known_element(&self, element: &Element) -> Option<Interval> {
        let (place, column) = (self.place_of(element)?, &self.columns[element.name]);
        if let Some(letter) = &element.letter {
            let code = column.words.get(place)?.as_bytes().get(self.index(letter)?)?;
            return Some(Interval::point(*code));
        }
        match (column.values.get(place), self.focus) {
            (Some(&value), _) => Some(Interval::point(value)),
            (None, Some((name, bounds))) if name == element.name && place == column.tally.count => {
                Some(interval(bounds))
            }
            _ => None,
        }
    }

    /// Its place among all values of its name.
    pub fn place_of(&self, element: &Element) -> Option<usize> {
        let own = &self.schema.names[element.name];
        match &element.places[..] {
            _ if !self.has_entered(own.scope) => None,
            [] => Some(0),
            [place] => self.index(place),
            [row, column, ..] => {
                let width = self.length(&self.schema.lists[own.list].count);
                let column = self.index(column).filter(|&column| column < width)?;
                self.index(row)?.checked_mul(width)?.checked_add(column)
            }
        }
    }

    fn index(&self, index: &Expression) -> Option<usize> {
        let value = self.evaluate(index, false);
        usize::try_from(value.0).ok().filter(|_| value.is_point())
    }

    /// Whether the rule fails for some indices. They are left at the first of those.
    pub fn finds_breach(&self, rule: &Rule, loops: &[Loop]) -> bool {
        let [own, inner @ ..] = loops else { return !self.may_hold(rule) };
        let last = self.index(&own.last).map_or(-1, |last| last as i128);
        (own.first..=last).any(|value| {
            self.set_index(own.letter, value);
            self.finds_breach(rule, inner)
        })
    }

    fn set_index(&self, letter: usize, value: i128) {
        let mut indices = self.indices.get();
        indices[letter] = Some(value);
        self.indices.set(indices);
    }

    /// Whether a rule with loops may hold, as far as that can be seen by now.
    pub(super) fn may_hold_throughout(&self, rule: &Rule) -> bool {
        let may_hold = match self.focus {
            _ if rule.elements.iter().all(|element| self.has_ended(element.name)) => {
                !self.finds_breach(rule, &rule.loops)
            }
            Some((name, _)) => self.may_hold_at(rule, self.next_spot(name)),
            None => true,
        };
        self.indices.take();
        may_hold
    }

    fn next_spot(&self, name: NameId) -> Spot {
        Spot { name, place: self.columns[name].tally.count, letter: None }
    }

    /// Whether the rule may hold wherever it speaks of this spot.
    pub fn may_hold_at(&self, rule: &Rule, spot: Spot) -> bool {
        let mut elements = rule.elements.iter().filter(|element| element.name == spot.name);
        let may_hold =
            elements.all(|element| !self.point(rule, element, spot) || self.may_hold(rule));
        self.indices.take();
        may_hold
    }

    /// Sets the indices so that the element is at the spot, if the rule's loops come there.
    fn point(&self, rule: &Rule, element: &Element, spot: Spot) -> bool {
        self.indices.take();
        let own = &self.schema.names[spot.name];
        let places = match element.places.len() {
            2 => {
                let width = self.length(&self.schema.lists[own.list].count).max(1);
                [spot.place / width, spot.place % width]
            }
            _ => [spot.place; 2],
        };
        let wanted =
            element.places.iter().zip(places).chain(element.letter.iter().zip(spot.letter));
        for (index, place) in wanted {
            let unset = |&letter: &usize| self.indices.get()[letter].is_none();
            let Some(letter) = index.index().filter(unset) else { continue };
            let [start, next] = [0, 1].map(|value| {
                self.set_index(letter, value);
                self.bounds(index).0
            });
            let value = (place as i128 - start).checked_div(next - start);
            let is_reached =
                |value| rule.loops.iter().all(|it| it.letter != letter || value >= it.first);
            match value.filter(|&value| is_reached(value)) {
                Some(value) => self.set_index(letter, value),
                None => return false,
            }
        }
        self.place_of(element) == Some(spot.place)
    }

    /// The bounds on the name's next value, if each of its elements is a whole side of the rule.
    pub(super) fn narrowed_as_element(
        &mut self,
        name: NameId,
        rule: &Rule,
        bounds: Bounds,
    ) -> Option<Bounds> {
        let [left, right] = &rule.sides;
        let sides = [(left, rule.relation, right), (right, rule.relation.mirrored(), left)];
        let own = sides.into_iter().filter_map(|(side, relation, other)| match side {
            Expression::Element(element) if element.name == name && element.letter.is_none() => {
                Some((element, relation, other))
            }
            _ => None,
        });
        let count = rule.elements.iter().filter(|element| element.name == name).count();
        if count == 0 || own.clone().count() < count || rule.each.is_some() {
            return None;
        }
        self.focus = Some((name, bounds));
        let pointed = own.filter(|(element, ..)| self.point(rule, element, self.next_spot(name)));
        let narrowed = pointed.fold(bounds, |bounds, (_, relation, other)| {
            let allowed = Interval::allowed(relation, self.evaluate(other, rule.is_real));
            meet(bounds, self.in_units(name, rule, allowed))
        });
        self.indices.take();
        self.focus = None;
        Some(narrowed)
    }

    /// An element as a person would write it, such as `A[2][3]`.
    pub fn spelling_of(&self, element: &Element) -> String {
        let own = &self.schema.names[element.name];
        let lists = [own.scope, own.list].into_iter().take(element.places.len());
        let firsts = lists.map(|list| self.schema.lists[list].first).chain([1]);
        let index =
            |(index, first)| format!("[{}]", self.evaluate(index, false).0 + I256::new(first));
        own.spelling.clone() + &element.indices().zip(firsts).map(index).collect::<String>()
    }
}
