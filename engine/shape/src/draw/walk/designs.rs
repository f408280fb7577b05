//! A walk that follows a design.

use schema::expression::NameId;
use schema::model::{Bounds, PromiseKind};

use super::progress::{Manner, Stuck, Walk, Walked};
use crate::design::Design;
use crate::design::columns::{Column, make_distinct};
use crate::design::roles::{self, Role};
use crate::draw::graphs::Wanted;
use crate::draw::plans::{self, Graph};
use crate::draw::sizes::MOST_BYTES;
use crate::draw::styles::Style;
use crate::draw::words::Spelling;
use crate::state::within_limit;

/// Under a cap, many tests share so many bytes for each unit of it.
const BYTES_OF_TESTS: i128 = 24;

impl<'a> Walk<'a> {
    pub fn following(mut self, design: &'a Design) -> Self {
        self.roles = roles::all(self.schema);
        let has_many_tests =
            self.roles.iter().zip(&design.parts).any(|(&role, part)| {
                role == Role::Tests && part.extent != crate::design::Extent::Low
            });
        if has_many_tests {
            let room = (BYTES_OF_TESTS * i128::from(design.cap)).clamp(1 << 12, MOST_BYTES);
            self.rooms.fill((room, room));
        }
        self.design = Some(design);
        self
    }

    /// What the design wishes for a number that has not been planned.
    pub fn designed(&mut self, design: &Design, name: NameId, bounds: Bounds) -> i128 {
        if self.roles[name] != Role::Column {
            return design.single(self.schema, name, self.dice, bounds);
        }
        let count = self.manners[name].as_ref().map_or(1, |manner| manner.count);
        let place = self.state.columns[name].tally.count;
        design.parts[name].column.value(self.dice, place, count, bounds)
    }

    pub fn plan_by(&mut self, design: &Design, name: NameId) -> Walked {
        let own = &self.schema.names[name];
        let count = within_limit(self.state.count(name)).1.clamp(0, 1 << 24) as usize;
        let manner = Manner {
            style: Style::Uniform,
            spelling: Spelling::designed(design.parts[name].wording),
            numbers: Vec::new(),
            words: Vec::new(),
            bounds: if own.is_uniform { Some(self.bounds(name)?) } else { None },
            count,
            share_of_choices: 0.0,
        };
        self.manners[name] = Some(manner.clone());
        if self.roles[name] == Role::Column {
            for (name, numbers) in
                self.columns(design, name, count).ok_or(Stuck::at(&own.source))?
            {
                self.manners[name] = Some(Manner { numbers, bounds: None, ..manner.clone() });
            }
        }
        Ok(())
    }

    /// The values of this name, and of any that go with it. It is empty if they are chosen one by one.
    fn columns(&mut self, design: &Design, name: NameId, count: usize) -> Option<plans::Plan> {
        let schema = self.schema;
        if self.is_promised(name, PromiseKind::AllDifferent) {
            return plans::numbers(&self.state, self.dice, name, Style::Uniform);
        }
        let column = design.parts[name].column;
        let bounds = within_limit(self.state.foreseen(name));
        let is_pair = column == Column::OfGraph && roles::starts_pair(schema, name);
        let unpromised = || Graph {
            names: [name, name + 1],
            vertices: bounds,
            wanted: Wanted::default(),
            order: crate::bounds::order(schema, &[name, name + 1]),
            route: Vec::new(),
        };
        if let Some(graph) = Graph::promised(&self.state, name).or(is_pair.then(unpromised)) {
            let edges =
                design.form.edges(self.dice, design.numbering, graph.size(), count, graph.wanted);
            let Some(edges) = edges else {
                return plans::numbers(&self.state, self.dice, name, Style::Uniform);
            };
            self.weights = edges.iter().map(|edge| edge.weight).collect();
            let mut ends: Vec<_> = edges.iter().map(|edge| edge.ends).collect();
            graph.finish(self.dice, &mut ends);
            return Some(graph.plan(&ends));
        }

        let promises = || schema.promises.iter().filter(|promise| promise.names.contains(&name));
        let forbids_repeats = |alone: bool| {
            promises().any(|it| !it.kind.is_order() && (it.names.len() == 1) == alone)
        };
        let is_sorted = promises().any(|promise| promise.kind.is_order());
        let has_room = bounds.1 - bounds.0 + 1 >= count as i128;
        // Rows differ if their first values do.
        let is_distinct =
            forbids_repeats(true) || (forbids_repeats(false) && self.is_first_of_rows(name));
        if is_distinct && (column == Column::Random || !has_room) {
            return plans::numbers(&self.state, self.dice, name, Style::Uniform);
        }
        let is_weight = column == Column::OfGraph && self.weights.len() == count;
        if !(schema.names[name].is_uniform || is_distinct || is_sorted || is_weight) {
            return Some(Vec::new());
        }
        let mut values = match is_weight {
            true => self.weights.iter().map(|weight| weight.value(self.dice, bounds)).collect(),
            false => column.values(self.dice, count, bounds),
        };
        if is_distinct {
            make_distinct(&mut values, bounds);
        }
        if is_sorted {
            values.sort_unstable();
        }
        if self.is_promised(name, PromiseKind::Falling) {
            values.reverse();
        }
        Some(vec![(name, values)])
    }

    fn is_first_of_rows(&self, name: NameId) -> bool {
        self.schema.promises.iter().any(|promise| promise.names.iter().min() == Some(&name))
    }
}
