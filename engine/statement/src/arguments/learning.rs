//! What the facts say about the forms of arguments: which are tuples, and which lengths are equal.

use super::names::{Names, own_size};
use super::terms::{TERM, Term, is_free};
use crate::chain::Chain;
use crate::page::Page;
use crate::regex;
use crate::sentences::Fact;

/// A row with more values than this is a list, and no tuple.
const LONGEST_TUPLE: usize = 6;

impl Names {
    /// Finds the tuples, and which lengths are equal, before any rule is written.
    pub fn learn<'a>(&mut self, facts: impl Iterator<Item = &'a Fact> + Clone, page: &Page) {
        self.has_matrix = page.says(regex!(r"(?i)matrix|grid|board|행렬"));
        for fact in facts.clone() {
            if let Fact::Tuple(item, names) = fact {
                self.learn_tuple(item, names);
            }
        }
        let chains =
            facts.filter_map(|fact| if let Fact::Chain(chain) = fact { Some(chain) } else { None });
        for formula in chains.clone().flat_map(|chain| chain.sides.iter().flatten()) {
            for term in regex!(TERM).captures_iter(formula).map(|found| Term::of(&found)) {
                self.learn_term(&term);
            }
        }
        for equals in chains.clone().flat_map(Chain::equals) {
            self.learn_lengths(&equals);
        }
        self.learn_common_length(chains.flat_map(|chain| chain.sides.iter().flatten()), page);
    }

    fn learn_tuple(&mut self, item: &str, names: &[String]) {
        let Some(term) = Term::whole(item) else { return };
        let is_taken = |name: &String| {
            self.arguments
                .iter()
                .any(|it| it.name == *name || it.tuple.iter().flatten().any(|it| it == name))
        };
        let own = |name: &String| {
            if is_taken(name) { format!("{}_{name}", term.name) } else { name.clone() }
        };
        let are_names = names.iter().all(|name| name.starts_with(char::is_alphabetic));
        let names: Vec<_> = names.iter().map(own).collect();
        if let Some(argument) = self.arguments.iter_mut().find(|it| it.name == term.name)
            && argument.depth == term.indices.len() + 1
            && argument.width().is_none_or(|width| width == names.len())
            && are_names
            && !argument.is_ragged(argument.depth - 1)
        {
            argument.tuple.get_or_insert(names);
        }
    }

    /// A list whose rows are indexed by a number holds tuples.
    fn learn_term(&mut self, term: &Term) {
        let is_numbered = term.indices.last().is_some_and(|index| index.parse::<usize>().is_ok());
        if let Some(argument) = self.arguments.iter_mut().find(|it| it.name == term.name)
            && let Some(width @ 2..=LONGEST_TUPLE) = argument.width()
            && is_numbered
            && term.indices.len() == argument.depth
            && term.indices[..argument.depth - 1].iter().all(is_free)
        {
            let names = (0..width).map(|place| format!("{}_{place}", argument.name)).collect();
            argument.tuple.get_or_insert(names);
        }
    }

    fn learn_lengths(&mut self, equals: &[&str]) {
        let places = |formula: &str| {
            Term::whole(formula).map(|term| self.lengths_named(&term)).unwrap_or_default()
        };
        let lengths: Vec<_> = equals.iter().flat_map(|formula| places(formula)).collect();
        let Some(&(first, depth)) = lengths.first() else { return };
        let known =
            lengths.iter().find_map(|&(place, depth)| self.arguments[place].lengths[depth].clone());
        let stated =
            equals.iter().find(|formula| places(formula).is_empty()).map(|it| (*it).to_owned());
        let formula = known.or(stated).unwrap_or_else(|| own_size(&self.arguments[first], depth));

        let terms: Vec<_> =
            regex!(TERM).captures_iter(&formula).map(|found| Term::of(&found)).collect();
        let is_circular =
            terms.iter().any(|term| self.lengths_named(term).iter().any(|it| lengths.contains(it)));
        if is_circular {
            return;
        }
        let is_new = |term: &&Term| {
            term.member.is_empty() && self.arguments.iter().all(|it| it.name != term.name)
        };
        let sizes: Vec<_> = terms.iter().filter(is_new).map(|term| term.name.to_owned()).collect();
        self.sizes.extend(sizes);
        for (place, depth) in lengths {
            self.arguments[place].lengths[depth].get_or_insert(formula.clone());
        }
    }

    /// A page may bound an `n` that only its prose calls the length of its lists.
    fn learn_common_length<'a>(&mut self, formulas: impl Iterator<Item = &'a String>, page: &Page) {
        let terms: Vec<_> = formulas
            .flat_map(|it| regex!(TERM).captures_iter(it))
            .map(|it| Term::of(&it))
            .collect();
        let measured: Vec<_> = terms.iter().flat_map(|term| self.lengths_named(term)).collect();
        let is_said = page.says(regex!(r"(?:length|size)(?: of)? n\b|\bn (?:\w+ )?\w+s\b"));
        if !is_said || self.sizes.contains("n") || terms.iter().all(|term| term.name != "n") {
            return;
        }
        for (place, argument) in self.arguments.iter_mut().enumerate() {
            if argument.depth > 0
                && !measured.contains(&(place, 0))
                && argument.lengths[0].is_none()
            {
                argument.lengths[0] = Some("n".into());
                self.sizes.insert("n".into());
            }
        }
    }
}
