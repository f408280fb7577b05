//! What is known of an input so far, and what its rules can still come to.

mod elements;

use std::cell::Cell;

use base::text::digest;
use ethnum::I256;
use schema::expression::{
    DECIMALS, Expression, HUGE, ListId, NameId, Relation, Total, power_of_ten,
};
use schema::model::{Bounds, Name, ROOT, Rule, Schema, VALUE_LIMIT};

use self::elements::Indices;
pub use self::elements::Spot;
use crate::interval::Interval;

pub struct State<'a> {
    pub schema: &'a Schema,
    pub columns: Vec<Column>,
    /// The round of each list, from 1.
    pub places: Vec<usize>,
    /// All moments up to this one have passed.
    pub now: usize,
    /// A name that is not yet chosen, and the values that are being considered for it.
    pub focus: Option<(NameId, Bounds)>,
    /// Which value a rule on each of a name's values is at. `None` stands for any.
    pub cursor: Option<usize>,
    /// How much has been evaluated, by which hopeless work is cut short.
    pub work: Cell<u64>,
    is_nested: Cell<bool>,
    indices: Cell<Indices>,
}

/// A name's values since its list last started.
#[derive(Default)]
pub struct Column {
    pub tally: Tally,
    /// These two are filled only for a name that is kept.
    pub values: Vec<i128>,
    pub words: Vec<String>,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub count: usize,
    pub last: i128,
    spelling: u64,
    pub sum: i128,
    extremes: Bounds,
}

impl<'a> State<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        let columns = schema.names.iter().map(|_| Column::default()).collect();
        let (places, work, is_nested) =
            (vec![1; schema.lists.len()], Cell::new(0), Cell::new(false));
        Self {
            schema,
            columns,
            places,
            now: 0,
            focus: None,
            cursor: None,
            work,
            is_nested,
            indices: Cell::default(),
        }
    }

    pub fn enter(&mut self, list: ListId) {
        self.now = self.schema.lists[list].start;
        for &name in &self.schema.lists[list].names {
            self.rewind(name, Tally::default());
        }
    }

    /// Forgets the values that came after the tally was taken.
    pub fn rewind(&mut self, name: NameId, tally: Tally) {
        let column = &mut self.columns[name];
        column.tally = tally;
        column.values.truncate(tally.count);
        column.words.truncate(tally.count);
    }

    #[inline]
    pub fn push(&mut self, name: NameId, value: i128) {
        let (Column { tally, values, .. }, own) =
            (&mut self.columns[name], &self.schema.names[name]);
        let (least, most) = if tally.count == 0 { (value, value) } else { tally.extremes };
        tally.extremes = (least.min(value), most.max(value));
        (tally.count, tally.last, tally.sum) =
            (tally.count + 1, value, tally.sum.saturating_add(value));
        if own.is_kept {
            values.push(value);
        }
        self.now = own.moment;
    }

    pub fn push_word(&mut self, name: NameId, word: &str) {
        self.push(name, word.chars().count() as i128);
        self.columns[name].tally.spelling = digest(word.bytes());
        if self.schema.names[name].is_kept {
            self.columns[name].words.push(word.to_owned());
        }
    }

    /// Gives a hidden name the value of its formula.
    pub fn derive(&mut self, name: NameId) {
        let formula = self.schema.names[name].formula.as_ref();
        let value = formula.map_or(0, |formula| self.bounds(formula).0);
        self.push(name, value);
    }

    /// The bounds of an expression of whole numbers.
    pub fn bounds(&self, expression: &Expression) -> Bounds {
        within_limit(self.evaluate(expression, false))
    }

    /// A count whose names are known.
    pub fn length(&self, count: &Expression) -> usize {
        self.bounds(count).0.clamp(0, usize::MAX as i128 / 2) as usize
    }

    pub fn evaluate(&self, expression: &Expression, is_real: bool) -> Interval {
        self.work.set(self.work.get() + 1);
        let (value, decimals) = match expression {
            Expression::Absolute(inner) => return self.evaluate(inner, is_real).abs(),
            Expression::Binary(operator, sides) => {
                let one = if is_real { power_of_ten(DECIMALS) } else { I256::ONE };
                return self.evaluate(&sides[0], is_real).apply(
                    *operator,
                    self.evaluate(&sides[1], is_real),
                    one,
                );
            }
            &Expression::Number(digits, decimals) => (Interval::point(digits), decimals),
            &Expression::Place(list) if self.has_entered(list) => {
                (Interval::point(self.places[list] as u64), 0)
            }
            &Expression::Place(list) => {
                let most = self.evaluate(&self.schema.lists[list].count, false).1;
                (Interval(I256::ONE, most.max(I256::ONE)), 0)
            }
            &Expression::Total(Total::Count, name) => (self.count(name), 0),
            &Expression::Total(total, name) => {
                (self.total(total, name), self.schema.names[name].decimals)
            }
            Expression::Letters(name, letters) => (self.letters(*name, letters), 0),
            &Expression::Spelling(name) if self.is_known(name) => {
                (Interval::point(self.columns[name].tally.spelling), 0)
            }
            Expression::Spelling(_) => (Interval::ANY, 0),
            &Expression::Index(letter) => {
                (self.indices.get()[letter].map_or(Interval::ANY, Interval::point), 0)
            }
            Expression::Element(element) => {
                (self.element(element), self.schema.names[element.name].decimals)
            }
            &(Expression::Name(name) | Expression::Beside(name, _) | Expression::Each(name)) => {
                (self.value(expression, name), self.schema.names[name].decimals)
            }
        };
        if is_real {
            value.times(Interval::point(power_of_ten(DECIMALS - decimals)))
        } else {
            value
        }
    }

    fn is_known(&self, name: NameId) -> bool {
        self.schema.names[name].moment <= self.now
    }

    fn has_entered(&self, list: ListId) -> bool {
        self.schema.lists[list].start <= self.now
    }

    fn has_ended(&self, name: NameId) -> bool {
        let scope = self.schema.names[name].scope;
        self.schema.lists[scope].end <= self.now || (scope == ROOT && self.is_known(name))
    }

    fn value(&self, leaf: &Expression, name: NameId) -> Interval {
        if !self.is_known(name) {
            return match (self.focus, &self.schema.names[name].formula) {
                (Some((focus, bounds)), _) if focus == name => interval(bounds),
                (_, Some(formula)) => self.evaluate(formula, false),
                _ => self.foreseen(name),
            };
        }
        let Column { tally, values, .. } = &self.columns[name];
        let place = match *leaf {
            Expression::Beside(_, other) if self.has_entered(self.schema.names[other].scope) => {
                self.columns[other].tally.count.checked_sub(usize::from(self.is_known(other)))
            }
            Expression::Beside(..) => None,
            Expression::Each(_) => self.cursor,
            _ => return Interval::point(tally.last),
        };
        place
            .and_then(|it| values.get(it))
            .map_or(interval(tally.extremes), |&it| Interval::point(it))
    }

    /// The bounds on a value that is yet to come, as far as the known values set them.
    pub fn foreseen(&self, name: NameId) -> Interval {
        let own = &self.schema.names[name];
        let mut bounds = own.range;
        if !self.is_nested.replace(true) {
            for rule in own.rules.iter().map(|&rule| &self.schema.rules[rule]) {
                let is_settled = |other: &Expression| self.is_outside(other, name);
                if let Some((relation, other)) = rule.bound_on(name).filter(|it| is_settled(it.1)) {
                    bounds = meet(
                        bounds,
                        self.in_units(
                            name,
                            rule,
                            Interval::allowed(relation, self.evaluate(other, rule.is_real)),
                        ),
                    );
                }
            }
            self.is_nested.set(false);
        }
        interval((bounds.0.min(bounds.1), bounds.1))
    }

    /// Whether the expression is the same for all values in the name's list.
    pub fn is_outside(&self, expression: &Expression, name: NameId) -> bool {
        let start = self.schema.lists[self.schema.names[name].scope].start;
        let start = if self.schema.names[name].scope == ROOT {
            self.schema.names[name].moment
        } else {
            start
        };
        match expression {
            Expression::Absolute(inner) => self.is_outside(inner, name),
            Expression::Binary(_, sides) => sides.iter().all(|side| self.is_outside(side, name)),
            Expression::Place(list) => self.schema.lists[*list].start < start,
            Expression::Beside(..) => false,
            Expression::Element(element)
                if !element.indices().all(|it| self.is_outside(it, name)) =>
            {
                false
            }
            leaf => leaf.name().is_none_or(|other| self.schema.names[other].moment < start),
        }
    }

    /// How many values the name will have had when its list ends.
    pub fn count(&self, name: NameId) -> Interval {
        let so_far = I256::from(self.columns[name].tally.count as u64);
        if self.has_ended(name) {
            return Interval::point(so_far);
        }
        let lengths = self.schema.lengths(name).map(|length| self.evaluate(length, false));
        let all = lengths
            .fold(Interval::point(1), |all, it| all.times(Interval(it.0.max(I256::ZERO), it.1)));
        let Name { alternative, list, scope, .. } = self.schema.names[name];
        let is_sometimes = alternative.is_some() && list == scope;
        if is_sometimes { Interval(I256::ZERO, all.1) } else { all }
    }

    fn total(&self, total: Total, name: NameId) -> Interval {
        let is_open = self.has_entered(self.schema.names[name].scope);
        let tally = if is_open { self.columns[name].tally } else { Tally::default() };
        let (least, most) = tally.extremes;
        if self.has_ended(name) {
            return Interval::point(match total {
                Total::Least => least,
                Total::Most => most,
                _ => tally.sum,
            });
        }
        let (later, left) =
            (self.foreseen(name), self.count(name).plus(Interval::point(-(tally.count as i128))));
        // The value that is due next may be known better than those after it.
        let is_due = is_open
            && !self.is_known(name)
            && left.1 > 0
            && (left.0 > 0 || self.focus.is_some_and(|it| it.0 == name));
        let next = is_due.then(|| self.value(&Expression::Name(name), name));
        let left = left.plus(Interval::point(-i128::from(is_due)));
        let left = Interval(left.0.max(I256::ZERO), left.1.max(I256::ZERO));
        let seen = (tally.count > 0)
            .then_some(if total == Total::Least { least } else { most })
            .map(Interval::point);
        let sure = seen.into_iter().chain(next);
        // With no value to come after those, they alone decide.
        let is_last = left.1 == 0 && (tally.count > 0 || is_due);
        let later = if is_last && total != Total::Sum { Interval(HUGE, -HUGE) } else { later };
        match total {
            Total::Least => sure.fold(Interval(later.0, HUGE), |all, it| {
                Interval(all.0.min(it.0), all.1.min(it.1))
            }),
            Total::Most => sure.fold(Interval(-HUGE, later.1), |all, it| {
                Interval(all.0.max(it.0), all.1.max(it.1))
            }),
            _ => Interval::point(tally.sum)
                .plus(next.unwrap_or(Interval::point(0)))
                .plus(left.times(later)),
        }
    }

    fn letters(&self, name: NameId, letters: &str) -> Interval {
        if !self.has_ended(name) {
            let most = if self.schema.names[name].scope == ROOT {
                self.value(&Expression::Name(name), name)
            } else {
                self.total(Total::Sum, name)
            };
            return Interval(I256::ZERO, most.1);
        }
        let all = self.columns[name].words.iter().flat_map(|word| word.chars());
        Interval::point(all.filter(|&letter| letters.contains(letter)).count() as u64)
    }

    /// Whether some way of going on would meet the rule. One on a list that may stay empty does.
    pub fn may_hold(&self, rule: &Rule) -> bool {
        let [left, right] = &rule.sides;
        let may_be_empty = |list: ListId| {
            let own = &self.schema.lists[list];
            let is_choice =
                own.names.iter().any(|&name| self.schema.names[name].alternative.is_some());
            !self.has_entered(list) && (is_choice || self.evaluate(&own.count, false).0 <= 0)
        };
        let is_focus = |list| {
            self.focus
                .is_some_and(|(name, _)| self.schema.encloses(list, self.schema.names[name].list))
        };
        let each = rule.each.map(|name| self.schema.names[name].scope);
        self.evaluate(left, rule.is_real).may_be(rule.relation, self.evaluate(right, rule.is_real))
            || self
                .schema
                .around(rule.list)
                .chain(each)
                .any(|list| !is_focus(list) && may_be_empty(list))
    }

    /// The same for each value that the rule runs over. Returns the place of one that fails.
    pub fn check(&mut self, rule: &Rule) -> Result<(), Option<usize>> {
        if !rule.loops.is_empty() {
            return if self.may_hold_throughout(rule) { Ok(()) } else { Err(None) };
        }
        let Some(name) = rule.each.filter(|&name| self.has_ended(name)) else {
            return if self.may_hold(rule) { Ok(()) } else { Err(None) };
        };
        let failing = (0..self.columns[name].values.len()).find(|&place| {
            self.cursor = Some(place);
            !self.may_hold(rule)
        });
        self.cursor = None;
        failing.map_or(Ok(()), |place| Err(Some(place)))
    }

    /// An interval in a rule's units, as bounds in a name's.
    fn in_units(&self, name: NameId, rule: &Rule, allowed: Interval) -> Bounds {
        if !rule.is_real {
            return within_limit(allowed);
        }
        let unit = power_of_ten(DECIMALS - self.schema.names[name].decimals);
        within_limit(Interval(-(-allowed.0).div_euclid(unit), allowed.1.div_euclid(unit)))
    }

    /// The least value within the bounds that the name's rules leave to it.
    pub fn least_allowed(&mut self, name: NameId, mut bounds: Bounds) -> Option<i128> {
        let schema = self.schema;
        for _ in 0..=schema.names[name].choices.len() {
            let rules = schema.names[name].rules.iter().map(|&rule| &schema.rules[rule]);
            let narrowed = rules.fold(bounds, |bounds, rule| self.narrowed(name, rule, bounds));
            if std::mem::replace(&mut bounds, narrowed) == narrowed {
                break;
            }
        }
        (bounds.0 <= bounds.1).then_some(bounds.0)
    }

    /// The bounds, less the ends at which the name's next value cannot meet the rule. The result
    /// is empty, with the least above the most, if no value can.
    pub fn narrowed(&mut self, name: NameId, rule: &Rule, bounds: Bounds) -> Bounds {
        if rule.relation == Relation::Differs || bounds.0 > bounds.1 {
            return bounds;
        }
        if !rule.elements.is_empty()
            && let Some(bounds) = self.narrowed_as_element(name, rule, bounds)
        {
            return bounds;
        }
        let own = &self.schema.names[name];
        let is_own_round =
            self.schema.encloses(rule.list, own.list) && rule.each.is_none_or(|it| it == name);
        if let Some((relation, other)) = rule.bound_on(name).filter(|_| is_own_round) {
            self.focus = Some((name, bounds));
            let allowed = Interval::allowed(relation, self.evaluate(other, rule.is_real));
            self.focus = None;
            return meet(bounds, self.in_units(name, rule, allowed));
        }
        let is_sum = |side: &Expression| *side == Expression::Total(Total::Sum, name);
        if let Some((relation, other)) =
            rule.about(is_sum).filter(|it| !rule.is_real && !it.1.mentions(name))
            && self.has_entered(own.scope)
        {
            self.focus = Some((name, (0, 0)));
            let (others, allowed) = (
                self.total(Total::Sum, name),
                Interval::allowed(relation, self.evaluate(other, false)),
            );
            self.focus = None;
            return meet(bounds, within_limit(allowed.plus(Interval(-others.1, -others.0))));
        }

        let mut is_possible = |bounds| {
            self.focus = Some((name, bounds));
            let is_possible = self.check(rule).is_ok();
            self.focus = None;
            is_possible
        };
        let least = first_true(bounds, |most| is_possible((bounds.0, most)));
        (least, -first_true((-bounds.1, -least), |least| is_possible((-least, bounds.1))))
    }
}

/// The first number within the bounds from which `holds` is true, or else the one after them.
pub fn first_true((mut low, most): Bounds, mut holds: impl FnMut(i128) -> bool) -> i128 {
    if low > most || holds(low) {
        return low;
    }
    let mut high = most + 1;
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if holds(middle) { high = middle } else { low = middle }
    }
    high
}

pub fn meet(one: Bounds, other: Bounds) -> Bounds {
    (one.0.max(other.0), one.1.min(other.1))
}

fn interval((least, most): Bounds) -> Interval {
    Interval(least.into(), most.into())
}

pub fn within_limit(Interval(least, most): Interval) -> Bounds {
    let clamp = |end: I256| end.clamp((-VALUE_LIMIT).into(), VALUE_LIMIT.into()).as_i128();
    (clamp(least), clamp(most))
}
