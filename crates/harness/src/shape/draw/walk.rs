//! One attempt at an input: a walk through the layout that chooses each value in turn.

mod numbers;
mod texts;

use std::ops::Range;

use super::styles::Style;
use super::words::Spelling;
use super::{plans, sizes};
use crate::author::dice::Dice;
use crate::edit::outline::Number;
use crate::shape::expression::{Expression, ListId, NameId};
use crate::shape::schema::{Bounds, Field, Item, ROOT, Rule, Schema, Step};
use crate::shape::state::{State, Tally};

/// How often a line is begun again.
const LINE_ATTEMPTS: u32 = 30;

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
}
