//! Values that a rule or a promise calls for, and that chance would seldom give.

use schema::expression::{Expression, NameId, Relation};
use schema::model::{Bounds, Trend};

use super::progress::Walk;
use crate::promise::reached;
use crate::state::within_limit;

impl Walk<'_> {
    /// Now and then, one of the numbers that a choice names.
    pub fn choice(&mut self, name: NameId) -> Option<i128> {
        let share = self.manners[name].as_ref()?.share_of_choices;
        let choices = &self.schema.names[name].choices;
        (share > 0.0 && self.dice.chance(share)).then(|| self.dice.pick(choices))
    }

    /// For an end of a path that is read after the edges, a vertex that will do.
    pub fn end_of_route(&mut self, name: NameId) -> Option<i128> {
        let (schema, own) = (self.schema, Expression::Name(name));
        let promise = schema.promises.iter().find(|promise| promise.route.contains(&own))?;
        let moment = schema.names[name].moment;
        if promise.names.iter().any(|&end| schema.names[end].moment > moment) {
            return None;
        }
        let [starts, ends] = [0, 1].map(|end| &self.state.columns[promise.names[end]].values);
        let known = |end: &Expression| Some(self.state.bounds(end)).filter(|it| it.0 == it.1);
        let (forward, backward) = (starts.iter().zip(ends), ends.iter().zip(starts));
        let vertices = match &promise.route[..] {
            [from, to] if *to == own => match known(from) {
                Some((from, _)) => reached(forward.map(|(&a, &b)| (a, b)), from),
                None => ends.clone(),
            },
            [_, to] => match known(to) {
                Some((to, _)) => reached(backward.map(|(&a, &b)| (a, b)), to),
                None => starts.clone(),
            },
            _ => starts.iter().take(1).copied().collect(),
        };
        let (&farthest, others) = vertices.split_last()?;
        Some(if others.is_empty() || self.dice.chance(0.5) {
            farthest
        } else {
            self.dice.pick(others)
        })
    }

    /// Where the values must keep rising or falling, each leaves as much room to those after it.
    pub fn step(&self, name: NameId, (least, most): Bounds) -> Bounds {
        let own = &self.schema.names[name];
        let Some(trend) = own.trend else { return (least, most) };
        let is_alike = |&&other: &&NameId| self.schema.names[other].trend == own.trend;
        let names = self.schema.lists[own.scope].names.iter().filter(is_alike).count() as i128;
        let left =
            within_limit(self.state.count(name)).1 - self.state.columns[name].tally.count as i128;
        let step = (most - least) / (left * names).max(1);
        match trend {
            Trend::Rising => (least, least + step),
            Trend::Falling => (most - step, most),
        }
    }

    /// Moves a planned value to the place at which a rule such as `P_1 = 1` wants it.
    pub fn pin(&mut self, name: NameId) {
        for rule in self.rules(name) {
            let is_element =
                |side: &Expression| matches!(side, Expression::Element(it) if it.name == name);
            if let Some((Relation::Equals, other)) = rule.about(is_element)
                && let [element] = &rule.elements[..]
                && let Some(place) = self.state.place_of(element)
                && let Some(manner) = &mut self.manners[name]
                && let value = self.state.bounds(other).0
                && let Some(from) = manner.numbers.iter().position(|&it| it == value)
                && place < manner.numbers.len()
                && !self.schema.promises.iter().any(|it| it.kind.is_order() && it.names == [name])
            {
                manner.numbers.swap(from, place);
            }
        }
    }
}
