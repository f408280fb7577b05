//! The outline of an input, which its shape knows exactly.

use std::collections::HashMap;
use std::ops::Range;

use schema::expression::{Expression, ListId, NameId, Operator, Relation};
use schema::model::Schema;

use super::check::{self, Listener};
use crate::edit::outline::{Count, Graph, List, Outline, Span};

/// The name that a count follows, and how many items there are to each of it. That is for counts
/// such as `N`, `N-1` and `2*N`.
fn counter(count: &Expression) -> Option<(NameId, usize)> {
    use Expression::{Binary, Name, Number};
    match count {
        Name(name) => Some((*name, 1)),
        Binary(Operator::Add | Operator::Subtract, sides) if sides[1].is_constant() => {
            counter(&sides[0])
        }
        Binary(Operator::Multiply, sides) => match &**sides {
            [Number(times, 0), Name(name)] | [Name(name), Number(times, 0)]
                if *times > 0 && *times < 100 =>
            {
                Some((*name, times.as_usize()))
            }
            _ => None,
        },
        _ => None,
    }
}

/// Whether some count is one that the outline cannot follow.
pub fn is_partial(schema: &Schema) -> bool {
    schema.lists.iter().any(|list| !list.count.is_constant() && counter(&list.count).is_none())
}

pub fn of(schema: &Schema, text: String) -> Option<Outline> {
    let (names, lists) = (schema.names.len(), schema.lists.len());
    let choices = schema.names.iter().flat_map(|name| &name.choices).copied().collect();
    let mut recorder = Recorder {
        schema,
        text: &text,
        outline: Outline { columns: vec![Vec::new(); names], choices, ..Outline::default() },
        ceilings: (0..names).map(|name| ceilings(schema, name)).collect(),
        latest: vec![None; names],
        counts: HashMap::new(),
        rounds: vec![List::default(); lists],
    };
    check::exactly(schema, &text, &mut recorder).ok()?;
    let mut outline = recorder.outline;

    // Tests go before their parts, as the numbers that count them do.
    let mut order: Vec<_> = (0..outline.counts.len()).collect();
    let start = |count: &Count| count.number.map_or_else(|| count.lists[0].0[0], |number| number.0);
    order.sort_by_key(|&place| start(&outline.counts[place]));
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(new, &old)| places[old] = new);
    outline.graphs.iter_mut().for_each(|graph| graph.vertices = places[graph.vertices]);
    outline.counts =
        order.into_iter().map(|place| std::mem::take(&mut outline.counts[place])).collect();
    Some(Outline { text, ..outline })
}

/// The sizes that the name may not be above, directly or through other names.
fn ceilings(schema: &Schema, name: NameId) -> Vec<NameId> {
    let (mut above, mut done) = (vec![name], 0);
    while let Some(&lower) = above.get(done) {
        let bounds = schema.rules.iter().filter_map(|rule| rule.bound_on(lower));
        for (_, bound) in bounds.filter(|it| matches!(it.0, Relation::AtMost | Relation::Below)) {
            for leaf in bound.leaves() {
                let place = if let Expression::Place(list) = leaf {
                    counter(&schema.lists[*list].count)
                } else {
                    None
                };
                let higher = place.map(|it| it.0).or(leaf.name()).filter(|it| !above.contains(it));
                above.extend(higher);
            }
        }
        done += 1;
    }
    // A size is changed only together with what it counts.
    let is_free = !schema.names[name].is_size && schema.names[name].decimals == 0;
    above.into_iter().skip(1).filter(|&it| is_free && schema.names[it].is_size).collect()
}

struct Recorder<'a> {
    schema: &'a Schema,
    text: &'a str,
    outline: Outline,
    ceilings: Vec<Vec<NameId>>,
    /// Where each name last stood, and the count that the number at each such place makes.
    latest: Vec<Option<Span>>,
    counts: HashMap<Span, usize>,
    rounds: Vec<List>,
}

impl Recorder<'_> {
    /// The place of the count that the name's latest value makes, or of a new one with no number.
    fn count(&mut self, name: Option<NameId>) -> usize {
        let (number, next) = (name.and_then(|name| self.latest[name]), self.outline.counts.len());
        let place = number.map_or(next, |number| *self.counts.entry(number).or_insert(next));
        if place == next {
            self.outline.counts.push(Count { number, ..Count::default() });
        }
        place
    }

    fn add_list(&mut self, counter: Option<(NameId, usize)>, list: List) {
        let count = self.count(counter.map(|it| it.0));
        self.outline.counts[count].lists.push(list.grouped(counter.map_or(1, |it| it.1)));
    }
}

impl Listener for Recorder<'_> {
    fn value(&mut self, name: NameId, bytes: Range<usize>) {
        let span = Span::of(bytes);
        if let Some(pattern) = &self.schema.names[name].pattern {
            if span.0 < span.1 {
                self.outline.words.push(span);
            }
            let (shortest, longest) = pattern.lengths();
            let is_fixed = Some(&shortest) == longest.as_ref();
            if !(is_fixed && shortest.is_constant()) {
                self.add_list(
                    counter(&shortest).filter(|_| is_fixed),
                    List::of_letters(self.text, span),
                );
            }
            return;
        }
        self.latest[name] = Some(span);
        self.outline.columns[name].push(span);
        for place in 0..self.ceilings[name].len() {
            let ceiling = self.ceilings[name][place];
            if self.schema.names[ceiling].moment < self.schema.names[name].moment
                && self.latest[ceiling].is_some()
            {
                let count = self.count(Some(ceiling));
                self.outline.counts[count].indices.push(span);
            }
        }
    }

    fn round(&mut self, list: ListId, byte: usize) {
        self.rounds[list].0.push(byte as u32);
    }

    fn end(&mut self, list: ListId) {
        let (schema, rounds) = (self.schema, std::mem::take(&mut self.rounds[list]));
        let Some(counter) = counter(&schema.lists[list].count).filter(|_| rounds.len() > 0) else {
            return;
        };
        let is_here = |&name: &NameId| {
            schema.names[name].list == list && schema.names[name].alternative.is_none()
        };
        let edges =
            schema.promises.iter().find(|it| it.kind.is_of_edges() && it.names.iter().all(is_here));
        if let Some(promise) = edges
            && let Some(vertices) =
                promise.ends.as_ref().and_then(|ends| ends[1].names().first().copied())
        {
            let [from, to] = [0, 1].map(|end| {
                let column = &self.outline.columns[promise.names[end]];
                column[column.len() - rounds.len()..].to_vec()
            });
            let edges = self.latest[counter.0].filter(|_| counter.0 != vertices);
            let ends = from.into_iter().zip(to).map(Into::into).collect();
            let vertices = self.count(Some(vertices));
            self.outline.graphs.push(Graph { vertices, edges, lines: rounds.clone(), ends });
        }
        self.add_list(Some(counter), rounds);
    }
}
