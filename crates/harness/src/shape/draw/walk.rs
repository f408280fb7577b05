//! One attempt at an input: a walk through the layout that chooses each value in turn.

use std::collections::HashSet;
use std::ops::Range;

use super::styles::{Style, uniform};
use super::words::{self, Spelling};
use super::{plans, sizes};
use crate::author::dice::Dice;
use crate::edit::outline::Number;
use crate::shape::expression::{Expression, ListId, NameId, Operator, Relation, Total};
use crate::shape::pattern::Pattern;
use crate::shape::schema::{Bounds, Field, Item, PromiseKind, ROOT, Rule, Schema, Step};
use crate::shape::state::{State, Tally, first_true, meet, within_limit};

/// How often a line is begun again, and how far from a wish a value is looked for.
const LINE_ATTEMPTS: u32 = 30;
const NEIGHBOURS: i128 = 40;

/// The rule at which a walk could not go on.
pub struct Stuck {
    pub source: Range<usize>,
    pub is_too_large: bool,
}

impl Stuck {
    pub fn at(source: &Range<usize>) -> Self {
        Self { source: source.clone(), is_too_large: false }
    }
}

type Walked<T = ()> = Result<T, Stuck>;

/// How one name's values are chosen, until its list starts again.
#[derive(Clone)]
struct Manner {
    style: Style,
    spelling: Spelling,
    /// Planned values, by their places in the list.
    numbers: Vec<i128>,
    words: Vec<String>,
    /// The bounds of a name whose rules treat all its values alike.
    bounds: Option<Bounds>,
}

pub struct Walk<'a> {
    schema: &'a Schema,
    state: State<'a>,
    dice: &'a mut Dice,
    level: u64,
    text: String,
    manners: Vec<Option<Manner>>,
    /// A style for all names, in some inputs: large values overflow only together.
    mood: Option<Style>,
    /// For each list, the bytes that its current round may take, and the length at which it ends.
    rooms: Vec<(i128, i128)>,
    is_retrying: bool,
    most_work: u64,
}

impl<'a> Walk<'a> {
    /// Also returns the work that it took.
    pub fn run(
        schema: &'a Schema,
        dice: &'a mut Dice,
        level: u64,
        most_work: u64,
    ) -> (Walked<String>, u64) {
        let mood = dice.chance(0.3).then(|| Style::pick(dice, level, false));
        let (manners, rooms) = (
            vec![None; schema.names.len()],
            vec![(sizes::room(level), sizes::room(level)); schema.lists.len()],
        );
        let (state, text) = (State::new(schema), String::new());
        let mut walk = Self {
            schema,
            state,
            dice,
            level,
            text,
            manners,
            mood,
            rooms,
            is_retrying: false,
            most_work,
        };
        let outcome = match sizes::least_bytes(&walk.state, ROOT) > sizes::MOST_BYTES {
            true => {
                let largest = schema
                    .names
                    .iter()
                    .filter(|it| it.is_size || it.pattern.is_some())
                    .max_by_key(|it| it.range.0);
                Err(Stuck {
                    source: largest.map_or(0..0, |it| it.source.clone()),
                    is_too_large: true,
                })
            }
            false => walk.items(&schema.layout),
        };
        let work = walk.state.work.get() + walk.text.len() as u64 / 4 + 200;
        (outcome.map(|()| walk.text), work)
    }

    fn items(&mut self, items: &'a [Item]) -> Walked {
        for item in items {
            match item {
                Item::Line(fields) => self.line(|_| fields, &[])?,
                Item::Repeat(list, body) => {
                    let closing = self.schema.lists[*list].closing.as_deref().unwrap_or_default();
                    self.repeat(*list, |walk| match &body[..] {
                        [Item::Line(first), rest @ ..] => {
                            walk.line(|_| first, closing).and_then(|()| walk.items(rest))
                        }
                        _ => walk.items(body),
                    })?;
                    if !closing.is_empty() {
                        self.text += &(closing.join(" ") + "\n");
                    }
                }
                Item::Choice(list, lines) => {
                    let weighted = lines
                        .iter()
                        .flat_map(|line| vec![&line[..]; self.dice.pick(&[1, 1, 2, 5])]);
                    let weighted: Vec<_> = weighted.collect();
                    self.repeat(*list, |walk| walk.line(|dice| dice.pick(&weighted), &[]))?;
                }
            }
        }
        Ok(())
    }

    fn repeat(&mut self, list: ListId, mut round: impl FnMut(&mut Self) -> Walked) -> Walked {
        let own = &self.schema.lists[list];
        if let (Some(_), &Expression::Name(rounds)) = (&own.closing, &own.count) {
            let count = self.number(rounds)?;
            self.state.push(rounds, count);
        }
        let count = self.state.length(&own.count);
        self.state.enter(list);
        own.names
            .iter()
            .filter(|&&name| !self.is_planned_early(name))
            .copied()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|name| self.manners[name] = None);
        let has_sizes =
            own.names.iter().any(|&it| {
                self.schema.names[it].is_size || self.schema.names[it].pattern.is_some()
            }) || self.schema.lists.iter().skip(1).any(|inner| inner.parent == list);
        for place in 1..=count {
            if has_sizes {
                let written = self.text.len() as i128;
                let room = (self.rooms[own.parent].1 - written) / (count - place + 1) as i128;
                self.rooms[list] = (room, written + room);
            }
            if self.state.work.get() > self.most_work
                || self.text.len() as i128 > 2 * sizes::MOST_BYTES
            {
                return Err(Stuck::at(
                    &own.names.first().map_or(0..0, |&it| self.schema.names[it].source.clone()),
                ));
            }
            self.state.work.set(self.state.work.get() + u64::from(has_sizes));
            (self.state.places[list], self.state.now) = (place, own.start);
            round(self)?;
        }
        self.state.now = own.end;
        self.derive(own.end);
        Ok(())
    }

    /// Whether the name's values were planned with those of an earlier list.
    fn is_planned_early(&self, name: NameId) -> bool {
        let start = self.schema.lists[self.schema.names[name].scope].start;
        let is_earlier = |&other: &NameId| self.schema.names[other].moment < start;
        self.schema
            .promises
            .iter()
            .any(|it| it.names.contains(&name) && it.names.iter().any(is_earlier))
    }

    fn derive(&mut self, moment: usize) {
        for step in &self.schema.steps[moment] {
            if let Step::Derive(name) = *step {
                self.state.derive(name);
            }
        }
    }

    /// Writes a line, and begins it again if it gets stuck or comes out as the `closing` one.
    fn line(&mut self, pick: impl Fn(&mut Dice) -> &'a [Field], closing: &[String]) -> Walked {
        let (start, mut attempt) = (self.text.len(), 0);
        let is_simple = self.schema.names.iter().all(|it| it.is_uniform) && closing.is_empty();
        let tallies: Vec<Tally> = if is_simple {
            Vec::new()
        } else {
            self.state.columns.iter().map(|it| it.tally).collect()
        };
        loop {
            let fields = pick(self.dice);
            let mut outcome = self.fields(fields, start);
            if !closing.is_empty() && self.text[start..].split(' ').eq(closing) {
                outcome = Err(Stuck::at(&(0..0)));
            }
            attempt += 1;
            let is_long = self.text.len() - start > 1000;
            self.is_retrying =
                outcome.is_err() && attempt < LINE_ATTEMPTS && !is_simple && !is_long;
            if !self.is_retrying {
                self.text.push('\n');
                return outcome;
            }
            self.text.truncate(start);
            tallies.iter().enumerate().for_each(|(name, &tally)| self.state.rewind(name, tally));
        }
    }

    fn fields(&mut self, fields: &[Field], start: usize) -> Walked {
        for field in fields {
            match *field {
                Field::Literal(ref literal) => {
                    self.text.extend((self.text.len() > start).then_some(' '));
                    self.text.push_str(literal);
                }
                Field::Value(name) => self.value(name, start)?,
                Field::Array(name) => {
                    self.repeat(self.schema.names[name].list, |walk| walk.value(name, start))?
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn value(&mut self, name: NameId, line_start: usize) -> Walked {
        let own = &self.schema.names[name];
        if self.text.len() > line_start {
            self.text.push(' ');
        }
        if let Some(pattern) = &own.pattern {
            self.word(name, pattern)?;
        } else {
            let units = self.number(name)?;
            self.state.push(name, units);
            Number { units, decimals: own.decimals }.write(&mut self.text);
        }
        self.derive(own.moment);
        Ok(())
    }

    fn rules(&self, name: NameId) -> impl Iterator<Item = &'a Rule> + use<'a> {
        let schema = self.schema;
        schema.names[name].rules.iter().map(move |&rule| &schema.rules[rule])
    }

    fn bounds(&mut self, name: NameId) -> Walked<Bounds> {
        self.rules(name).try_fold(self.schema.names[name].range, |bounds, rule| {
            let bounds = self.state.narrowed(name, rule, bounds);
            if bounds.0 <= bounds.1 { Ok(bounds) } else { Err(Stuck::at(&rule.source)) }
        })
    }

    fn new_manner(&mut self, name: NameId, style: Style) -> Walked<Manner> {
        let bounds =
            if self.schema.names[name].is_uniform { Some(self.bounds(name)?) } else { None };
        Ok(Manner {
            style,
            spelling: Spelling::pick(self.dice),
            numbers: vec![],
            words: vec![],
            bounds,
        })
    }

    #[cold]
    fn plan(&mut self, name: NameId) -> Walked {
        let own = &self.schema.names[name];
        let style =
            self.mood.unwrap_or_else(|| Style::pick(self.dice, self.level, own.scope == ROOT));
        self.manners[name] = Some(self.new_manner(name, style)?);
        let is_promised = self.schema.promises.iter().any(|promise| promise.names.contains(&name));
        if own.pattern.is_none() && own.scope != ROOT && (is_promised || !own.is_size) {
            let plans = plans::numbers(&self.state, self.dice, name, style)
                .ok_or(Stuck::at(&own.source))?;
            for (name, numbers) in plans {
                let spelling = Spelling::any();
                self.manners[name] =
                    Some(Manner { style, spelling, numbers, words: vec![], bounds: None });
            }
        }
        Ok(())
    }

    /// The next value of a number, or the length of a word.
    #[inline]
    fn number(&mut self, name: NameId) -> Walked<i128> {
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
        match (planned, manner.bounds) {
            (Some(value), _) if own.is_uniform => Ok(value),
            (None, Some(bounds)) if !is_size => Ok(style.sample(self.dice, bounds)),
            (_, bounds) => {
                let bounds = bounds.map_or_else(|| self.bounds(name), Ok)?;
                let wish = match planned {
                    Some(value) => value.clamp(bounds.0, bounds.1),
                    None if is_size => self.size(name, bounds),
                    None => {
                        let share = self.fair_share(name, bounds);
                        style.sample(self.dice, share)
                    }
                };
                if own.is_uniform { Ok(wish) } else { self.near(name, wish, bounds) }
            }
        }
    }

    fn size(&mut self, name: NameId, bounds: Bounds) -> i128 {
        let (own, share) = (&self.schema.names[name], self.fair_share(name, bounds));
        let mut size =
            sizes::pick(self.dice, self.level, share, sizes::is_outer(self.schema, name));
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
        let mut source = &self.schema.names[name].source;
        for value in
            steps.chain([bounds.0, bounds.1]).filter(|value| (bounds.0..=bounds.1).contains(value))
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

    fn word(&mut self, name: NameId, pattern: &Pattern) -> Walked {
        let (own, place) = (&self.schema.names[name], self.state.columns[name].tally.count);
        if self.manners[name].is_none() {
            self.state.now = own.moment - 1;
            self.plan(name)?;
            self.plan_words(name, pattern)?;
        }
        let planned = self.manners[name]
            .as_ref()
            .and_then(|it| it.words.get(place))
            .filter(|_| !self.is_retrying);
        let word = match planned {
            Some(word) => word.clone(),
            None => self.spell(name, pattern, self.is_retrying)?,
        };
        self.state.push_word(name, &word);
        self.text.push_str(&word);
        let is_due = |step: &Step| {
            if let Step::Rule(rule) = *step { Some(&self.schema.rules[rule]) } else { None }
        };
        let broken = self.schema.steps[own.moment].iter().filter_map(is_due).find(|rule| {
            rule.sides.iter().any(|side| matches!(side, Expression::Spelling(_)))
                && !self.state.may_hold(rule)
        });
        broken.map_or(Ok(()), |rule| Err(Stuck::at(&rule.source)))
    }

    fn spell(&mut self, name: NameId, pattern: &Pattern, is_any: bool) -> Walked<String> {
        let was_retrying = std::mem::replace(&mut self.is_retrying, is_any);
        let length = self.number(name)?.clamp(1, sizes::MOST_BYTES) as usize;
        self.is_retrying = was_retrying;
        let (any, state) = (Spelling::any(), &self.state);
        let spelling =
            self.manners[name].as_ref().filter(|_| !is_any).map_or(&any, |it| &it.spelling);
        Ok(spelling.word(self.dice, pattern, length, &|count| state.length(count)))
    }

    /// Spells all of a list's words at once, if a rule is about them all.
    fn plan_words(&mut self, name: NameId, pattern: &Pattern) -> Walked {
        let (schema, own) = (self.schema, &self.schema.names[name]);
        let has =
            |kind| schema.promises.iter().any(|it| it.kind == kind && it.names.contains(&name));
        let sides = schema.rules.iter().flat_map(|rule| &rule.sides).flat_map(Expression::leaves);
        let mut counted: Vec<_> = sides
            .filter_map(|it| match it {
                Expression::Letters(it, letters) if *it == name => Some(letters.as_str()),
                _ => None,
            })
            .collect();
        counted.dedup();
        let is_alike = pattern.lengths().1.is_none_or(|it| self.state.is_outside(&it, name));
        if !own.is_kept || !is_alike {
            return Ok(());
        }
        let reserved = counted.concat();
        self.manners[name]
            .iter_mut()
            .for_each(|manner| manner.spelling.reserved = reserved.clone());

        let count = within_limit(self.state.count(name)).1.clamp(0, 1 << 22) as usize;
        let (mut words, mut seen, mut clashes) = (Vec::new(), HashSet::new(), 0);
        let tally = self.state.columns[name].tally;
        while words.len() < count {
            let word = self.spell(name, pattern, clashes > 0)?;
            if has(PromiseKind::Distinct) && !seen.insert(word.clone()) {
                clashes += 1;
                if clashes > 100 + 20 * count {
                    return Err(Stuck::at(&own.source));
                }
                continue;
            }
            self.state.push(name, word.chars().count() as i128);
            words.push(word);
        }
        let length = self.state.columns[name].tally.sum;
        for letters in counted {
            let is_count = |side: &Expression| matches!(side, Expression::Letters(it, own) if *it == name && own == letters);
            let bounds = schema.rules.iter().filter_map(|rule| rule.about(is_count));
            let bounds = bounds.map(|(relation, other)| {
                within_limit(relation.allows(self.state.evaluate(other, false)))
            });
            let (least, most) = bounds.fold((0, length), meet);
            let wanted = Style::pick(self.dice, self.level, false)
                .sample(self.dice, (least.min(length), most.max(least).min(length)));
            words::plant(self.dice, &mut words, letters, wanted as usize, &reserved);
        }
        self.state.rewind(name, tally);
        if has(PromiseKind::Sorted) {
            words.sort();
        }
        self.manners[name].iter_mut().for_each(|manner| manner.words = std::mem::take(&mut words));
        Ok(())
    }
}
