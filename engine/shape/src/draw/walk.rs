//! One attempt at an input: a walk through the layout that chooses each value in turn.

mod designs;
mod letters;
mod numbers;
mod progress;
mod texts;
mod wishes;

use std::cell::Cell;

use base::dice::Dice;
use schema::expression::{Expression, ListId, NameId};
use schema::model::{Field, Item, ROOT, Step};

use self::progress::Walked;
pub use self::progress::{Stuck, Walk};
use super::sizes;
use crate::edit::outline::Number;
use crate::state::Tally;

/// How often a line is begun again.
const LINE_ATTEMPTS: u32 = 30;

impl<'a> Walk<'a> {
    /// Also returns the work that it took.
    pub fn run(mut self) -> (Walked<String>, u64) {
        let schema = self.schema;
        let outcome = match sizes::least_bytes(&self.state, ROOT) > sizes::MOST_BYTES {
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
            false => self.items(&schema.layout),
        };
        let work = self.state.work.get() + self.text.len() as u64 / 4 + 200;
        (outcome.map(|()| self.text), work)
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
                Item::Choice(list, lines) if self.design.is_some_and(|it| it.is_phased) => {
                    let count = self.state.length(&self.schema.lists[*list].count);
                    self.repeat(*list, |walk| {
                        let line = &lines[(walk.state.places[*list] - 1) * lines.len() / count];
                        // A line that gets stuck gives way to any other.
                        let is_first = Cell::new(true);
                        let any = |dice: &mut Dice| &lines[dice.range(0..=lines.len() - 1)];
                        walk.line(
                            |dice| if is_first.replace(false) { line } else { any(dice) },
                            &[],
                        )
                    })?;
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
        for &name in &own.names {
            if !self.is_planned_early(name) {
                self.manners[name] = None;
            }
        }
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
}
