//! Listing every small input of a shape, least first.
//!
//! An input is a series of choices. They are counted through like the wheels of an odometer, and
//! whatever comes out is checked.

use schema::expression::{Expression, ListId, NameId};
use schema::model::{Field, Item, Schema, Step};

use crate::edit::outline::Number;
use crate::state::State;
use crate::{check, notation};

/// No more inputs than this are listed, and no more series than the second are tried for them.
const MOST_INPUTS: usize = 20_000;
const MOST_SERIES: usize = 100_000;
const MOST_CHOICES: usize = 64;

#[derive(Default)]
pub struct Listing {
    pub inputs: Vec<String>,
    /// For each bound on the sizes, from low to high: how many of the inputs keep to it, and the
    /// bound in words, such as `N, M <= 3`. That is empty if they are all the inputs that there are.
    pub marks: Vec<(usize, String)>,
}

impl Listing {
    pub fn is_whole(&self) -> bool {
        self.marks.last().is_some_and(|mark| mark.1.is_empty())
    }
}

pub fn of(schema: &Schema) -> Listing {
    let (mut listing, mut seen, mut series) =
        (Listing::default(), std::collections::HashSet::new(), 0);
    let sizes = schema
        .names
        .iter()
        .filter(|name| (name.is_size || name.pattern.is_some()) && name.range.0 < name.range.1);
    let least = sizes.clone().map(|name| name.range.0).max().unwrap_or(0);
    let names: Vec<_> = sizes
        .map(|name| match (&name.pattern, &name.spelling[..]) {
            (_, "") => "the number of rounds".to_owned(),
            (Some(_), word) => format!("|{word}|"),
            (None, number) => number.to_owned(),
        })
        .collect();

    for bound in least.. {
        let (mut wheels, mut is_held_back, before) = (Vec::new(), false, listing.inputs.len());
        loop {
            let mut walk = Walk {
                state: State::new(schema),
                bound,
                wheels: &mut wheels,
                turn: 0,
                text: String::new(),
                is_held_back: &mut is_held_back,
            };
            let text = walk.items(&schema.layout).map(|()| walk.text);
            let text = text
                .filter(|text| check::exactly(schema, text, &mut ()).is_ok())
                .and_then(|text| notation::shown(schema, text))
                .filter(|text| seen.insert(base::text::digest(text.bytes())));
            listing.inputs.extend(text);
            series += 1;
            let room = wheels.iter().fold(1_i128, |room, wheel| room.saturating_mul(wheel.1));
            if listing.inputs.len() > MOST_INPUTS
                || series > MOST_SERIES
                || room > MOST_SERIES as i128
                || wheels.len() > MOST_CHOICES
            {
                listing.inputs.truncate(before);
                return listing;
            }
            while wheels.pop_if(|wheel| wheel.0 + 1 == wheel.1).is_some() {}
            let Some(wheel) = wheels.last_mut() else { break };
            wheel.0 += 1;
        }
        let words =
            if is_held_back { format!("{} <= {bound}", names.join(", ")) } else { String::new() };
        listing.marks.push((listing.inputs.len(), words));
        if !is_held_back {
            break;
        }
    }
    listing
}

struct Walk<'a> {
    state: State<'a>,
    bound: i128,
    /// Each choice, and how many there are to choose from.
    wheels: &'a mut Vec<(i128, i128)>,
    turn: usize,
    text: String,
    /// Whether the bound has kept a size from a value that it may have.
    is_held_back: &'a mut bool,
}

impl Walk<'_> {
    fn choose(&mut self, count: i128) -> Option<i128> {
        if count < 1 || self.turn > MOST_CHOICES {
            return None;
        }
        self.wheels.extend((self.turn == self.wheels.len()).then_some((0, count)));
        self.turn += 1;
        Some(self.wheels[self.turn - 1].0)
    }

    fn items(&mut self, items: &[Item]) -> Option<()> {
        items.iter().try_for_each(|item| match item {
            Item::Line(fields) => self.line(fields),
            Item::Repeat(list, body) => self.repeat(*list, |walk| walk.items(body)),
            Item::Choice(list, lines) => self.repeat(*list, |walk| {
                let line = walk.choose(lines.len() as i128)?;
                walk.line(&lines[line as usize])
            }),
        })
    }

    fn repeat(
        &mut self,
        list: ListId,
        mut round: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let own = &self.state.schema.lists[list];
        if let (Some(_), &Expression::Name(rounds)) = (&own.closing, &own.count) {
            let count = self.number(rounds)?;
            self.state.push(rounds, count);
        }
        let count = self.state.length(&own.count);
        self.state.enter(list);
        for place in 1..=count {
            (self.state.places[list], self.state.now) = (place, own.start);
            // A round with nothing to choose counts too, so that a long list ends the listing.
            self.choose(1)?;
            round(self)?;
        }
        if let Some(closing) = own.closing.as_ref().filter(|closing| !closing.is_empty()) {
            self.text += &(closing.join(" ") + "\n");
        }
        self.state.now = own.end;
        self.derive(own.end);
        Some(())
    }

    fn line(&mut self, fields: &[Field]) -> Option<()> {
        for field in fields {
            match *field {
                Field::Literal(ref literal) => self.text += &format!("{literal} "),
                Field::Value(name) => self.value(name)?,
                Field::Array(name) => {
                    self.repeat(self.state.schema.names[name].list, |walk| walk.value(name))?
                }
            }
        }
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
        Some(())
    }

    fn value(&mut self, name: NameId) -> Option<()> {
        let (own, units) = (&self.state.schema.names[name], self.number(name)?);
        if let Some(pattern) = &own.pattern {
            let letters = pattern.letters();
            let word = (0..units)
                .map(|_| Some(letters[self.choose(letters.len() as i128)? as usize]))
                .collect::<Option<String>>()?;
            self.state.push_word(name, &word);
            self.text.extend([own.quote(), &word, own.quote()]);
        } else {
            self.state.push(name, units);
            Number { units, decimals: own.decimals }.write(&mut self.text);
        }
        self.text.push(' ');
        self.derive(own.moment);
        Some(())
    }

    fn number(&mut self, name: NameId) -> Option<i128> {
        let schema = self.state.schema;
        let own = &schema.names[name];
        self.state.now = own.moment - 1;
        let (least, mut most) = own.rules.iter().fold(own.range, |bounds, &rule| {
            self.state.narrowed(name, &schema.rules[rule], bounds)
        });
        if (own.is_size || own.pattern.is_some()) && most > self.bound && own.range.0 < own.range.1
        {
            (most, *self.is_held_back) = (self.bound, true);
        }
        if own.choices.is_empty() {
            return Some(least + self.choose(most - least + 1)?);
        }
        let first = self.state.least_allowed(name, (least, most));
        let values =
            std::iter::successors(first, |last| self.state.least_allowed(name, (last + 1, most)));
        let values: Vec<_> = values.take(MOST_CHOICES + 1).collect();
        match values.len() {
            count @ ..=MOST_CHOICES => Some(values[self.choose(count as i128)? as usize]),
            _ => Some(least + self.choose(most - least + 1)?),
        }
    }

    fn derive(&mut self, moment: usize) {
        for step in &self.state.schema.steps[moment] {
            if let Step::Derive(name) = *step {
                self.state.derive(name);
            }
        }
    }
}
