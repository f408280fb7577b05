//! Reading an input by its shape, and refusing it at the first value that breaks a rule.

use std::collections::HashSet;
use std::ops::Range;

use base::failure::InputError;
use base::text::shown;
use schema::expression::{Expression, ListId, NameId, Total};
use schema::model::{Field, INPUT_BYTES, Item, QUOTE, ROOT, Rule, Schema, Step};

use super::state::State;
use super::{matching, promise};
use crate::edit::outline::Number;

pub struct Refusal {
    pub error: InputError,
    /// The part of the shape that refuses it.
    pub source: Range<usize>,
}

/// Hears where in the text the parts of an input lie.
pub trait Listener {
    fn value(&mut self, _name: NameId, _bytes: Range<usize>) {}
    /// A round of the list starts at this byte, or its last one ends there.
    fn round(&mut self, _list: ListId, _byte: usize) {}
    fn end(&mut self, _list: ListId) {}
    /// The next line is this one of a choice.
    fn choice(&mut self, _line: usize) {}
}

impl Listener for () {}

pub fn exactly(
    schema: &Schema,
    text: &str,
    listener: &mut impl Listener,
) -> Result<(), Box<Refusal>> {
    Checker::new(schema, text, None, listener).whole().map(drop)
}

/// Takes any white space between values, and returns the canonical text.
pub fn leniently(schema: &Schema, text: &str) -> Result<String, InputError> {
    Checker::new(schema, text, Some(String::new()), &mut ())
        .whole()
        .map_err(|refusal| refusal.error)
}

type Checked<T = ()> = Result<T, Box<Refusal>>;

struct Checker<'a, L> {
    schema: &'a Schema,
    state: State<'a>,
    text: &'a str,
    /// The last token.
    token: Range<usize>,
    at: usize,
    is_line_empty: bool,
    /// Where each value of a kept name starts.
    starts: Vec<Vec<u32>>,
    /// Rounds may take no text, so they are counted too.
    rounds: usize,
    /// The canonical text, if the layout is free.
    copy: Option<String>,
    listener: &'a mut L,
}

impl<'a, L: Listener> Checker<'a, L> {
    fn new(schema: &'a Schema, text: &'a str, copy: Option<String>, listener: &'a mut L) -> Self {
        let (state, starts) = (State::new(schema), vec![Vec::new(); schema.names.len()]);
        Self {
            schema,
            state,
            text,
            token: 0..0,
            at: 0,
            is_line_empty: true,
            starts,
            rounds: 0,
            copy,
            listener,
        }
    }

    fn refuse<T>(&self, byte: usize, source: &Range<usize>, cause: impl ToString) -> Checked<T> {
        Err(Box::new(Refusal {
            error: InputError::at(self.text, byte, cause),
            source: source.clone(),
        }))
    }

    fn expected<T>(&self, what: impl std::fmt::Display, source: &Range<usize>) -> Checked<T> {
        let rest = &self.text[self.at..];
        let found = match rest.chars().next() {
            None => "the end of the input".to_owned(),
            Some('\n') => "the end of the line".to_owned(),
            Some(' ')
                if !self.is_line_empty
                    && !rest[1..].starts_with(char::is_whitespace)
                    && rest.len() > 1 =>
            {
                format!("`{}`", shown(rest.split_ascii_whitespace().next().unwrap_or_default()))
            }
            Some(' ') => "a space too many".to_owned(),
            Some(first) if first.is_whitespace() => format!("`{}`", first.escape_debug()),
            Some(_) => {
                format!("`{}`", shown(rest.split(char::is_whitespace).next().unwrap_or_default()))
            }
        };
        self.refuse(self.at, source, format!("expected {what}, found {found}"))
    }

    fn whole(mut self) -> Checked<String> {
        if self.text.len() > INPUT_BYTES {
            return self.refuse(0, &(0..0), "an input may have at most 64 MiB");
        }
        self.steps(0)?;
        self.items(&self.schema.layout)?;
        self.end(ROOT)?;
        self.skip_free_space();
        if self.at < self.text.len() {
            return self.expected("nothing more", &(0..0));
        }
        Ok(self.copy.unwrap_or_default())
    }

    fn items(&mut self, items: &[Item]) -> Checked {
        for item in items {
            match item {
                Item::Line(fields) => self.line(fields)?,
                Item::Repeat(list, body) => self.repeat(*list, |checker| checker.items(body))?,
                Item::Choice(list, lines) => self.repeat(*list, |checker| checker.choice(lines))?,
            }
        }
        Ok(())
    }

    fn repeat(&mut self, list: ListId, mut round: impl FnMut(&mut Self) -> Checked) -> Checked {
        let own = &self.schema.lists[list];
        let count = self.state.length(&own.count);
        if own.closing.is_none() && self.state.bounds(&own.count).0 < 0 {
            return self.refuse(self.token.start, &(0..0), "this makes a count negative");
        }
        self.state.enter(list);
        let mut place = 0;
        while own.closing.as_ref().map_or(place < count, |closing| !self.is_at(closing)) {
            (place, self.rounds) = (place + 1, self.rounds + 1);
            if self.rounds > INPUT_BYTES.min(1000 + 16 * self.text.len()) {
                return self.expected("as much as the counts say", &(0..0));
            }
            (self.state.places[list], self.state.now) = (place, own.start);
            self.listener.round(list, self.at + usize::from(!self.is_line_empty));
            round(self)?;
        }
        self.listener.round(list, self.at + usize::from(self.text[self.at..].starts_with(' ')));
        if let Some(closing) = own.closing.as_ref().filter(|closing| !closing.is_empty()) {
            self.line(&closing.iter().cloned().map(Field::Literal).collect::<Vec<_>>())?;
        }
        self.listener.end(list);
        self.end(list)
    }

    fn end(&mut self, list: ListId) -> Checked {
        self.state.now = self.schema.lists[list].end;
        self.steps(self.state.now)
    }

    /// The tokens that are left on this line or, where the layout is free, on the next that has any.
    fn ahead(&self) -> std::str::SplitWhitespace<'a> {
        let rest = if self.copy.is_some() {
            self.text[self.at..].trim_start()
        } else {
            &self.text[self.at..]
        };
        let near = rest.char_indices().take(4096).find(|&(_, it)| it == '\n' || it == '\r');
        rest[..near.map_or(rest.floor_char_boundary(4096), |it| it.0)].split_whitespace()
    }

    fn is_at(&self, closing: &[String]) -> bool {
        match (closing, &self.copy) {
            ([], None) => self.at == self.text.len(),
            ([], Some(_)) => self.ahead().next().is_none(),
            _ => self.ahead().eq(closing),
        }
    }

    fn choice(&mut self, lines: &[Vec<Field>]) -> Checked {
        let agrees = |fields: &&Vec<Field>| {
            let (mut ahead, plain) =
                (self.ahead(), fields.iter().take_while(|it| !matches!(it, Field::Array(_))));
            plain.into_iter().all(|field| match (field, ahead.next()) {
                (Field::Literal(literal), token) => token == Some(literal),
                _ => true,
            })
        };
        let is_as_long = |fields: &&Vec<Field>| fields.len() == self.ahead().count();
        let mut agreeing = lines.iter().filter(agrees);
        let chosen = match (agreeing.next(), agreeing.clone().next()) {
            (Some(only), None) => only,
            (Some(first), _) => {
                [first].into_iter().chain(agreeing).find(is_as_long).unwrap_or(first)
            }
            (None, _) => {
                self.skip_free_space();
                let starts = lines.iter().flatten().filter_map(|it| {
                    if let Field::Literal(it) = it { Some(format!("`{it}`")) } else { None }
                });
                return self.expected(
                    format!("a line with {}", starts.collect::<Vec<_>>().join(" or ")),
                    &(0..0),
                );
            }
        };
        self.listener.choice(lines.iter().position(|line| std::ptr::eq(line, chosen)).unwrap_or(0));
        self.line(chosen)
    }

    fn line(&mut self, fields: &[Field]) -> Checked {
        for field in fields {
            match *field {
                Field::Value(name) => self.value(name)?,
                Field::Array(name) => {
                    self.repeat(self.schema.names[name].list, |checker| checker.value(name))?
                }
                Field::Literal(ref literal) => {
                    let start = self.at;
                    if self.next_token() != Some(literal) {
                        self.at = start;
                        return self.expected(format_args!("`{literal}`"), &(0..0));
                    }
                    self.copy.iter_mut().for_each(|copy| copy.push_str(literal));
                }
            }
        }
        match &mut self.copy {
            Some(copy) => copy.push('\n'),
            None if self.text[self.at..].starts_with('\n') => self.at += 1,
            None => return self.expected("the end of the line", &(0..0)),
        }
        self.is_line_empty = true;
        Ok(())
    }

    /// Lengthens the last token up to the last value of its line.
    fn rest_of_line(&mut self) -> &'a str {
        let line =
            self.text[self.token.start..].split(['\r', '\n']).next().unwrap_or_default().trim_end();
        self.at = self.token.start + line.len();
        self.token.end = self.at;
        line
    }

    /// The next word of an argument, without its quotes.
    fn quoted_token(&mut self) -> Option<&'a str> {
        let start = self.at + usize::from(!self.is_line_empty) + QUOTE.len();
        let (word, _) =
            self.text.get(start - QUOTE.len()..)?.strip_prefix(QUOTE)?.split_once(QUOTE)?;
        self.token = start..start + word.len();
        self.at = self.token.end + QUOTE.len();
        self.is_line_empty = false;
        Some(word)
    }

    fn skip_free_space(&mut self) {
        if self.copy.is_some() {
            self.at = self.text.len() - self.text[self.at..].trim_start().len();
        }
    }

    #[inline]
    fn next_token(&mut self) -> Option<&'a str> {
        let bytes = self.text.as_bytes();
        let (start, length) = match &mut self.copy {
            None if !self.is_line_empty && bytes.get(self.at) != Some(&b' ') => return None,
            None => {
                let start = self.at + usize::from(!self.is_line_empty);
                (start, bytes[start..].iter().position(|&byte| byte <= b' '))
            }
            Some(copy) => {
                copy.extend((!self.is_line_empty).then_some(' '));
                let start = self.text.len() - self.text[self.at..].trim_start().len();
                (start, self.text[start..].find(char::is_whitespace))
            }
        };
        let end = length.map_or(bytes.len(), |length| start + length);
        if start == end {
            return None;
        }
        (self.token, self.at, self.is_line_empty) = (start..end, end, false);
        Some(&self.text[start..end])
    }

    #[inline]
    fn value(&mut self, name: NameId) -> Checked {
        let own = &self.schema.names[name];
        let Some(token) = (if own.is_quoted { self.quoted_token() } else { self.next_token() })
        else {
            return self.expected(&own.spelling, &own.source);
        };
        let token = if own.is_text { self.rest_of_line() } else { token };
        let value = match &own.pattern {
            Some(pattern) => {
                self.state.now = own.moment - 1;
                let matches = matching::matches(pattern, token, &|count| self.state.length(count));
                if matches != Some(true) {
                    return self.mismatch(name, token, matches.is_some());
                }
                self.state.push_word(name, token);
                self.copy.iter_mut().for_each(|copy| copy.push_str(token));
                self.state.columns[name].tally.last
            }
            None => {
                let Some(units) = self.number(token, own.decimals) else {
                    return self.mismatch(name, token, true);
                };
                self.state.push(name, units);
                self.copy
                    .iter_mut()
                    .for_each(|copy| Number { units, decimals: own.decimals }.write(copy));
                units
            }
        };
        if own.is_kept {
            self.starts[name].truncate(self.state.columns[name].tally.count - 1);
            self.starts[name].push(self.token.start as u32);
        }
        self.listener.value(name, self.token.clone());
        if value < own.fixed.0 || value > own.fixed.1 {
            let rules = own.rules.iter().map(|&rule| &self.schema.rules[rule]);
            rules
                .filter(|rule| !rule.is_hint && rule.bound_on(name).is_some())
                .try_for_each(|rule| self.rule(rule))?;
            return self.mismatch(name, token, true);
        }
        if self.schema.steps[own.moment].is_empty() { Ok(()) } else { self.steps(own.moment) }
    }

    #[inline]
    fn number(&self, token: &str, decimals: u32) -> Option<i128> {
        if let (0, [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]) = (decimals, token.as_bytes())
            && let Ok(whole) = token.parse::<i64>()
        {
            return Some(whole.into());
        }
        let number = Number::parse(token).or_else(|| {
            let units = token.parse().ok().filter(|_| self.copy.is_some())?;
            Some(Number { units, decimals: 0 })
        })?;
        let missing =
            decimals.checked_sub(number.decimals).filter(|&it| it == 0 || self.copy.is_some())?;
        number.units.checked_mul(10_i128.pow(missing))
    }

    #[cold]
    fn mismatch(&self, name: NameId, token: &str, is_sure: bool) -> Checked {
        let (own, token) = (&self.schema.names[name], shown(token));
        let pattern = own
            .rules
            .iter()
            .map(|&it| &self.schema.rules[it])
            .find(|it| it.is_hint && it.bound_on(name).is_some())
            .map(|it| &it.source);
        let (source, what) = match (pattern.filter(|_| own.pattern.is_some()), own.decimals) {
            (Some(source), _) if !is_sure => {
                (source, "by a pattern that is not so ambiguous".to_owned())
            }
            (Some(source), _) => {
                (source, format!("to match `{}`", &self.schema.text[source.clone()]))
            }
            (None, 0) => (&own.source, "as a whole number".to_owned()),
            (None, decimals) => (&own.source, format!("as a number with {decimals} decimals")),
        };
        self.refuse(
            self.token.start,
            source,
            format!("expected {} {what}, found `{token}`", own.spelling),
        )
    }

    fn steps(&mut self, moment: usize) -> Checked {
        for &step in &self.schema.steps[moment] {
            match step {
                Step::Derive(name) => self.state.derive(name),
                Step::Rule(rule) => self.rule(&self.schema.rules[rule])?,
                Step::Promise(promise) => {
                    let promise = &self.schema.promises[promise];
                    if let Err((place, how)) = promise::check(promise, &self.state) {
                        let cause = format!(
                            "{how}, which breaks `{}`",
                            &self.schema.text[promise.source.clone()]
                        );
                        return self.refuse(
                            self.start_of(Some(promise.names[0]), place),
                            &promise.source,
                            cause,
                        );
                    }
                }
            }
        }
        Ok(())
    }

    fn start_of(&self, name: Option<NameId>, place: Option<usize>) -> usize {
        let start = name.zip(place).and_then(|(name, place)| self.starts[name].get(place));
        start.map_or(self.token.start, |&start| start as usize)
    }

    fn rule(&mut self, rule: &Rule) -> Checked {
        let Err(place) = self.state.check(rule) else { return Ok(()) };
        self.state.cursor = place;
        self.state.finds_breach(rule, &rule.loops);
        let places =
            rule.elements.iter().map(|it| self.start_of(Some(it.name), self.state.place_of(it)));
        let start = places.max().filter(|_| !rule.loops.is_empty());
        let mut facts: Vec<_> =
            rule.sides.iter().flat_map(Expression::leaves).filter_map(|it| self.fact(it)).collect();
        let mut seen = HashSet::new();
        facts.retain(|fact| seen.insert(fact.clone()));
        let (verb, text) = (
            if facts.len() > 1 { "break" } else { "breaks" },
            &self.schema.text[rule.source.clone()],
        );
        let facts = if facts.is_empty() { "this".to_owned() } else { facts.join(" and ") };
        self.refuse(
            start.unwrap_or(self.start_of(rule.each, place)),
            &rule.source,
            format!("{facts} {verb} `{text}`"),
        )
    }

    /// A leaf with its value, such as `sum(N) = 12`.
    fn fact(&self, leaf: &Expression) -> Option<String> {
        let own = &self.schema.names[leaf.name()?];
        let name = &self.schema.text[own.source.clone()];
        let name = if own.pattern.is_some() { format!("|{name}|") } else { name.to_owned() };
        let (mut text, decimals) = match leaf {
            Expression::Spelling(_) => return None,
            Expression::Element(element) => {
                let value = Some(self.state.evaluate(leaf, false)).filter(|it| it.is_point())?;
                let name = self.state.spelling_of(element);
                match (&element.letter, &own.pattern) {
                    (Some(_), _) => {
                        return Some(format!("{name} = \"{}\"", char::from(value.0.as_u8())));
                    }
                    (None, Some(_)) => (format!("|{name}|"), 0),
                    (None, None) => (name, own.decimals),
                }
            }
            Expression::Total(Total::Sum, _) if name.starts_with("count(") => (name, 0),
            Expression::Letters(_, letters) => {
                (format!("count({}, \"{letters}\")", own.spelling), 0)
            }
            Expression::Total(Total::Count, _) => (format!("count({})", own.spelling), 0),
            Expression::Total(Total::Sum, _) => (format!("sum({name})"), own.decimals),
            Expression::Total(Total::Least, _) => (format!("min({name})"), own.decimals),
            Expression::Total(Total::Most, _) => (format!("max({name})"), own.decimals),
            _ => (name, own.decimals),
        };
        text += " = ";
        Number { units: self.state.evaluate(leaf, false).0.as_i128(), decimals }.write(&mut text);
        Some(text)
    }
}
