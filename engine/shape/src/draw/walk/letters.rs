//! Meeting the rules about single letters, and about how often letters come.

use schema::expression::{Expression, NameId, Relation};
use schema::model::Rule;
use schema::pattern::Pattern;

use super::progress::{Stuck, Walk, Walked};
use crate::bounds::evenly_counted;
use crate::draw::styles::{Style, uniform};
use crate::draw::words;
use crate::interval::Interval;
use crate::state::{Spot, meet, within_limit};

impl<'a> Walk<'a> {
    /// Changes each letter of the latest word that breaks a rule, from left to right.
    pub fn fix_letters(&mut self, name: NameId, pattern: &Pattern, word: String) -> Walked<String> {
        let is_of_letters =
            |rule: &&Rule| rule.elements.iter().any(|it| it.name == name && it.letter.is_some());
        let rules: Vec<_> = self.rules(name).filter(is_of_letters).collect();
        if rules.is_empty() {
            return Ok(word);
        }
        let (mut others, counted) = (pattern.letters(), self.counted(name).concat());
        self.dice.shuffle(&mut others);
        others.sort_by_key(|&letter| counted.contains(letter));

        let place = self.state.columns[name].tally.count - 1;
        self.state.columns[name].words[place].clear();
        for (at, own) in word.chars().enumerate() {
            let spot = Spot { name, place, letter: Some(at) };
            let fits = |letter: &char| {
                self.state.columns[name].words[place].truncate(at);
                self.state.columns[name].words[place].push(*letter);
                rules.iter().all(|rule| self.state.may_hold_at(rule, spot))
            };
            [own].iter().chain(&others).copied().find(fits).ok_or(Stuck::at(&rules[0].source))?;
        }
        Ok(self.state.columns[name].words[place].clone())
    }

    /// The letters of each count. Where equal counts take in all letters, the last follows from the rest.
    pub fn counted(&self, name: NameId) -> Vec<&'a str> {
        let sides = self.schema.rules.iter().flat_map(|rule| &rule.sides);
        let counts = sides.flat_map(Expression::leaves).filter_map(|leaf| match leaf {
            Expression::Letters(word, letters) if *word == name => Some(letters.as_str()),
            _ => None,
        });
        let mut counted: Vec<_> = counts.collect();
        counted.dedup();
        let even = evenly_counted(self.schema, name);
        counted.retain(|letters| !(even.has_all && even.counts.last() == Some(letters)));
        counted
    }

    /// Puts in as many of each counted letter as the rules allow.
    pub fn plant_counted(&mut self, name: NameId, words: &mut [String]) {
        let (schema, length) = (self.schema, self.state.columns[name].tally.sum);
        let (counted, even) = (self.counted(name), evenly_counted(schema, name));
        let share = length.checked_div(even.counts.len() as i128);
        let share =
            share.map(|most| if even.has_all { most } else { uniform(self.dice, (0, most)) });
        for letters in &counted {
            let is_count = |side: &Expression| matches!(side, Expression::Letters(it, own) if *it == name && own == letters);
            let bounds = schema.rules.iter().filter_map(|rule| rule.about(is_count));
            let is_even = |(relation, other): &(Relation, &Expression)| {
                *relation == Relation::Equals
                    && matches!(other, Expression::Letters(it, _) if *it == name)
            };
            let bounds = bounds.filter(|bound| !is_even(bound)).map(|(relation, other)| {
                within_limit(Interval::allowed(relation, self.state.evaluate(other, false)))
            });
            let (least, most) = bounds.fold((0, length), meet);
            let (least, most) = (least.min(length), most.max(least).min(length));
            let wanted = match share.filter(|_| even.counts.contains(letters)) {
                Some(share) => share.clamp(least, most),
                None => Style::pick(self.dice, self.level, false).sample(self.dice, (least, most)),
            };
            words::plant(self.dice, words, letters, wanted as usize, &counted.concat());
        }
    }
}
