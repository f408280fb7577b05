//! Choosing the next number of a walk.

use schema::expression::{Expression, NameId, Operator, Relation, Total};
use schema::model::{Bounds, ROOT};

use super::progress::{Stuck, Walk, Walked};
use crate::aim::Aim;
use crate::draw::sizes;
use crate::draw::styles::{Style, uniform};
use crate::state::{first_true, within_limit};

/// How far from a wish a value is looked for.
const NEIGHBOURS: i128 = 40;

impl Walk<'_> {
    /// The next value of a number, or the length of a word.
    #[inline]
    pub fn number(&mut self, name: NameId) -> Walked<i128> {
        let own = &self.schema.names[name];
        self.state.now = own.moment - 1;
        if self.manners[name].is_none() {
            self.plan(name)?;
        }
        let Some(manner) = &self.manners[name] else { return Err(Stuck::at(&own.source)) };
        let planned = manner
            .numbers
            .get(self.state.columns[name].tally.count)
            .copied()
            .filter(|_| !self.is_retrying);
        let style = if self.is_retrying { Style::Uniform } else { manner.style };
        let is_size = own.is_size || own.pattern.is_some();
        let bounds = manner.bounds;
        let wish = self.end_of_route(name).or_else(|| self.choice(name));
        if let Some(wish) = wish.or_else(|| self.world?.wish(self.dice, name, own.scope == ROOT)) {
            let bounds = self.bounds(name)?;
            return self.near(name, wish.clamp(bounds.0, bounds.1), bounds);
        }
        let design = self.design.filter(|_| !self.is_retrying);
        match (planned, bounds) {
            (Some(value), _) if own.is_uniform => Ok(value),
            (None, Some(bounds)) if !is_size && design.is_none() => {
                Ok(style.sample(self.dice, bounds))
            }
            (_, bounds) => {
                let bounds = bounds.map_or_else(|| self.bounds(name), Ok)?;
                let wish = match planned {
                    Some(value) => value.clamp(bounds.0, bounds.1),
                    None if is_size => self.size(name, bounds),
                    None => {
                        let share = self.fair_share(name, self.step(name, bounds));
                        match design {
                            Some(design) => self.designed(design, name, share),
                            None => style.sample(self.dice, share),
                        }
                    }
                };
                if own.is_uniform { Ok(wish) } else { self.near(name, wish, bounds) }
            }
        }
    }

    fn size(&mut self, name: NameId, bounds: Bounds) -> i128 {
        let (own, share) = (&self.schema.names[name], self.fair_share(name, bounds));
        let is_outer = sizes::is_outer(self.schema, name);
        let mut size = match (self.design, self.world) {
            (Some(design), _) => design.single(self.schema, name, self.dice, share),
            (_, Some(world)) => world.size(self.dice, share, is_outer, self.text.is_empty()),
            _ => sizes::pick(self.dice, self.level, share, is_outer),
        };
        match self.aim {
            Aim::Stretch(target) | Aim::Alone(target) if name == target => size = bounds.1,
            Aim::Alone(_) => size = (share.0 + 3).min(share.1),
            Aim::Stretch(target) if name < target => size = share.0,
            _ => {}
        }
        if self.is_retrying {
            size = uniform(self.dice, (share.0, (size + 3).min(share.1)));
        }
        let room = self.rooms[own.list].0;
        if size == share.0 || own.pattern.is_some() {
            return size.min(room).max(share.0);
        }
        let mut fits = |size| {
            self.state.focus = Some((name, (size, size)));
            let bytes = sizes::least_bytes(&self.state, own.list);
            self.state.focus = None;
            bytes <= room
        };
        (-first_true((-size, -share.0), |negated| fits(-negated))).max(share.0)
    }

    /// Under a bound on its sum, a value mostly leaves as much to each of those after it.
    fn fair_share(&mut self, name: NameId, (least, most): Bounds) -> Bounds {
        let is_sum = |side: &Expression| match *side {
            Expression::Total(Total::Sum, it) => it == name,
            _ => false,
        };
        let Some((_, limit)) = self
            .rules(name)
            .filter(|it| !it.is_real)
            .filter_map(|rule| rule.about(is_sum))
            .find(|it| it.0 != Relation::AtLeast && it.0 != Relation::Above)
        else {
            return (least, most);
        };
        let tally = self.state.columns[name].tally;
        let left = (within_limit(self.state.count(name)).1 - tally.count as i128).max(1);
        if least < 0 || (self.level < sizes::AT_THE_LIMITS && self.dice.chance(0.5 / left as f64)) {
            return (least, most);
        }
        let share = (self.state.bounds(limit).1 - tally.sum) / left;
        (
            least,
            (if self.level < sizes::AT_THE_LIMITS { 2 * share } else { share }).clamp(least, most),
        )
    }

    /// The value nearest to the wish with which every rule may still hold.
    fn near(&mut self, name: NameId, wish: i128, bounds: Bounds) -> Walked<i128> {
        let is_remainder = |side: &Expression| matches!(side, Expression::Binary(Operator::Remainder, it) if it[0] == Expression::Name(name));
        let (mut start, mut stride) = (wish, 1);
        for rule in
            self.rules(name).filter(|rule| rule.relation == Relation::Equals && !rule.is_real)
        {
            if let Some((_, rest)) = rule.about(is_remainder)
                && let Some(Expression::Binary(_, sides)) =
                    rule.sides.iter().find(|side| is_remainder(side))
                && let (modulus @ 1.., same) = self.state.bounds(&sides[1])
                && modulus == same
            {
                (start, stride) =
                    (wish - (wish - self.state.bounds(rest).0).rem_euclid(modulus), modulus);
            }
        }
        let steps = (0..=2 * NEIGHBOURS)
            .map(|step| start + stride * if step % 2 == 0 { -step / 2 } else { step / 2 + 1 });
        // A choice may have wide gaps.
        let has_choices = !self.schema.names[name].choices.is_empty();
        let beyond =
            has_choices.then(|| self.state.least_allowed(name, (wish, bounds.1))).flatten();
        let mut source = &self.schema.names[name].source;
        for value in beyond
            .into_iter()
            .chain(steps)
            .chain([bounds.0, bounds.1])
            .filter(|value| (bounds.0..=bounds.1).contains(value))
        {
            self.state.focus = Some((name, (value, value)));
            // Plain bounds have been met already.
            let mut open = self.rules(name).filter(|it| {
                it.relation == Relation::Differs || it.each.is_some() || it.bound_on(name).is_none()
            });
            let broken = open.find(|rule| self.state.check(rule).is_err());
            self.state.focus = None;
            match broken {
                Some(rule) => source = &rule.source,
                None => return Ok(value),
            }
        }
        Err(Stuck::at(source))
    }
}
