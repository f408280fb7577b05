//! Choosing the next word of a walk.

use std::collections::HashSet;

use schema::expression::{Expression, NameId};
use schema::model::{PromiseKind, Step};
use schema::pattern::Pattern;

use super::progress::{Stuck, Walk, Walked};
use crate::draw::words::Spelling;
use crate::draw::{brackets, sizes};
use crate::state::within_limit;

impl Walk<'_> {
    pub fn word(&mut self, name: NameId, pattern: &Pattern) -> Walked {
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
        let word = self.fix_letters(name, pattern, word)?;
        self.text.extend([own.quote(), &word, own.quote()]);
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
        let shortest = if self.schema.names[name].is_quoted { 0 } else { 1 };
        let length = self.number(name)?.clamp(shortest, sizes::MOST_BYTES) as usize;
        self.is_retrying = was_retrying;
        let (any, state) = (Spelling::any(), &self.state);
        let spelling =
            self.manners[name].as_ref().filter(|_| !is_any).map_or(&any, |it| &it.spelling);
        let mut word = spelling.word(self.dice, pattern, length, &|count| state.length(count));
        if self.is_promised(name, PromiseKind::Balanced) {
            word = brackets::balanced(&word, &pattern.letters());
        }
        if !self.schema.names[name].is_text {
            return Ok(word);
        }
        // A line of text has no space at either end.
        let letter = word
            .chars()
            .find(|&letter| letter != ' ')
            .ok_or(Stuck::at(&self.schema.names[name].source))?;
        let last = word.chars().count() - 1;
        Ok(word
            .chars()
            .enumerate()
            .map(|(at, own)| if own == ' ' && (at == 0 || at == last) { letter } else { own })
            .collect())
    }

    /// Spells all of a list's words at once, if a rule is about them all.
    fn plan_words(&mut self, name: NameId, pattern: &Pattern) -> Walked {
        let own = &self.schema.names[name];
        let is_alike = pattern.lengths().1.is_none_or(|it| self.state.is_outside(&it, name));
        if !own.is_kept || !is_alike {
            return Ok(());
        }
        let reserved = self.counted(name).concat();
        self.manners[name]
            .iter_mut()
            .for_each(|manner| manner.spelling.reserved = reserved.clone());

        let count = within_limit(self.state.count(name)).1.clamp(0, 1 << 22) as usize;
        let (mut words, mut seen, mut clashes) = (Vec::new(), HashSet::new(), 0);
        let tally = self.state.columns[name].tally;
        while words.len() < count {
            let word = self.spell(name, pattern, clashes > 0)?;
            if self.is_promised(name, PromiseKind::Distinct) && !seen.insert(word.clone()) {
                clashes += 1;
                if clashes > 100 + 20 * count {
                    return Err(Stuck::at(&own.source));
                }
                continue;
            }
            self.state.push(name, word.chars().count() as i128);
            words.push(word);
        }
        self.plant_counted(name, &mut words);
        self.state.rewind(name, tally);
        if self.is_promised(name, PromiseKind::Sorted) {
            words.sort();
        } else if self.is_promised(name, PromiseKind::Falling) {
            words.sort_by(|a, b| b.cmp(a));
        }
        self.manners[name].iter_mut().for_each(|manner| manner.words = std::mem::take(&mut words));
        Ok(())
    }
}
