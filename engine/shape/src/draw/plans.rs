//! Planning all values of a list at once, so that a promise on them holds by construction.

use std::collections::HashSet;

use base::dice::Dice;
use schema::expression::{Expression, NameId, Relation};
use schema::model::{Bounds, Promise, PromiseKind, Schema};

use super::graphs::{self, Wanted};
use super::styles::{Style, uniform};
use crate::bounds::order;
use crate::state::{State, within_limit};

/// A longer list is put in order only if a rule says so, since that takes memory.
const MOST_ORDERED: usize = 1 << 19;

/// Names, each with all its values.
pub type Plan = Vec<(NameId, Vec<i128>)>;

/// A name whose list is about to start.
struct Planner<'a> {
    state: &'a State<'a>,
    name: NameId,
    style: Style,
    count: usize,
    promises: Vec<&'a Promise>,
}

/// The values for this name, and for any that it shares a promise with. It is empty if they are
/// best chosen one by one, and `None` if the promises cannot be kept.
pub fn numbers(state: &State, dice: &mut Dice, name: NameId, style: Style) -> Option<Plan> {
    let schema = state.schema;
    let count = within_limit(state.count(name)).1.clamp(0, 1 << 24) as usize;
    let promises = schema.promises.iter().filter(|promise| promise.names.contains(&name)).collect();
    let planner = Planner { state, name, style, count, promises };

    if let Some(promise) = planner.promises.iter().find(|it| it.kind == PromiseKind::AllDifferent) {
        return Some(planner.all_different(dice, promise));
    }
    if let Some(graph) = Graph::promised(state, name) {
        return planner.edges(dice, &graph);
    }
    let is_number = |&name: &NameId| schema.names[name].pattern.is_none();
    let forbids_repeats =
        |promise: &&&Promise| !promise.kind.is_order() && promise.names.iter().all(is_number);
    match planner.promises.iter().filter(forbids_repeats).min_by_key(|promise| promise.names.len())
    {
        Some(promise) => planner.different_rows(dice, &promise.names),
        None => Some(planner.values_in_order(dice)),
    }
}

/// Two names that are the ends of edges.
pub struct Graph {
    pub names: [NameId; 2],
    pub vertices: Bounds,
    pub wanted: Wanted,
    /// How a rule relates the first end to the second.
    pub order: Option<Relation>,
    /// The ends of a promised path, or the root, from 0. One that is read later is `None`.
    pub route: Vec<Option<usize>>,
}

impl Graph {
    pub fn promised(state: &State, name: NameId) -> Option<Self> {
        let schema = state.schema;
        let mut promises = schema.promises.iter().filter(|promise| promise.names.contains(&name));
        let Promise { names, ends, .. } = promises.find(|promise| is_of_pairs(schema, promise))?;
        let has = |kind| has(schema, kind, names);
        let order = order(schema, names);
        let is_simple = has(PromiseKind::Simple);
        let is_acyclic = has(PromiseKind::Acyclic);
        let has_no_repeats = is_simple || has(PromiseKind::Distinct);
        let vertices: Bounds = ends.as_ref()?.each_ref().map(|end| state.bounds(end).0).into();
        let is_of_these =
            |promise: &&Promise| promise.names.contains(&name) && !promise.route.is_empty();
        let route = schema.promises.iter().find(is_of_these).map_or(&[][..], |it| &it.route);
        let is_read_later =
            |end: &Expression| end.names().iter().any(|&it| schema.names[it].moment > state.now);
        let vertex =
            |end| (!is_read_later(end)).then(|| (state.bounds(end).0 - vertices.0) as usize);
        let route: Vec<_> = route.iter().map(vertex).collect();
        let wanted = Wanted {
            keeps_labels: route.len() == 1 && is_ordered(order),
            is_connected: route.len() == 1 || has(PromiseKind::Tree) || has(PromiseKind::Connected),
            has_no_loops: is_simple
                || is_acyclic
                || matches!(order, Some(Relation::Below | Relation::Above | Relation::Differs)),
            has_no_repeats,
            is_undirected: is_simple || is_ordered(order) || !has_no_repeats,
            is_acyclic,
        };
        Some(Self { names: [names[0], names[1]], vertices, wanted, order, route })
    }

    pub fn size(&self) -> usize {
        (self.vertices.1 - self.vertices.0 + 1).clamp(0, 1 << 62) as usize
    }

    /// Turns the edges, or renames the vertices, as an order or a route needs.
    pub fn finish(&self, dice: &mut Dice, edges: &mut [[usize; 2]]) {
        match self.route[..] {
            _ if is_ordered(self.order) => self.put_in_order(edges),
            [Some(from), Some(to)] => graphs::lead(dice, edges, [from, to]),
            [root] => graphs::spread(edges, root, self.wanted.is_acyclic),
            _ => {}
        }
    }

    fn put_in_order(&self, edges: &mut [[usize; 2]]) {
        for edge in edges {
            edge.sort();
            if !matches!(self.order, Some(Relation::Below | Relation::AtMost)) {
                edge.reverse();
            }
        }
    }

    /// For edges on the vertices from 0.
    pub fn plan(&self, edges: &[[usize; 2]]) -> Plan {
        let ends =
            |side: usize| edges.iter().map(|edge| self.vertices.0 + edge[side] as i128).collect();
        vec![(self.names[0], ends(0)), (self.names[1], ends(1))]
    }
}

pub fn is_of_pairs(schema: &Schema, promise: &Promise) -> bool {
    promise.kind.is_of_edges()
        || (promise.kind == PromiseKind::Distinct && order(schema, &promise.names).is_some())
}

fn is_ordered(order: Option<Relation>) -> bool {
    order.is_some_and(|relation| relation != Relation::Differs)
}

fn has(schema: &Schema, kind: PromiseKind, names: &[NameId]) -> bool {
    schema.promises.iter().any(|promise| {
        promise.kind == kind
            && promise.names.len() == names.len()
            && promise.names.iter().all(|name| names.contains(name))
    })
}

impl Planner<'_> {
    fn range(&self, name: NameId) -> Bounds {
        within_limit(self.state.foreseen(name))
    }

    fn edges(&self, dice: &mut Dice, graph: &Graph) -> Option<Plan> {
        let mut edges = graphs::edges(dice, graph.size(), self.count, graph.wanted)?;
        graph.finish(dice, &mut edges);
        Some(graph.plan(&edges))
    }

    /// Different values, dealt out to the names.
    fn all_different(&self, dice: &mut Dice, Promise { names, ends, .. }: &Promise) -> Plan {
        let count = |name| within_limit(self.state.count(name)).1.clamp(0, 1 << 22) as usize;
        let range = match ends {
            Some([least, most]) => (self.state.bounds(least).0, self.state.bounds(most).1),
            None => self.range(self.name),
        };
        let all = distinct(dice, &[range], names.iter().map(|&name| count(name)).sum(), self.style);
        let mut values = all.iter().map(|row| row[0]);
        let mut plan: Plan =
            names.iter().map(|&name| (name, values.by_ref().take(count(name)).collect())).collect();
        if let (Some(order), [(_, firsts), (_, seconds)]) =
            (order(self.state.schema, names), &mut plan[..])
        {
            let pairs = firsts.iter_mut().zip(seconds).filter(|(a, b)| (a < b) != order.rises());
            pairs.for_each(|(first, second)| std::mem::swap(first, second));
        }
        for (name, values) in &mut plan {
            if let Some(sign) = self.sign_of_order(*name) {
                values.sort_by_key(|value| sign * value);
            }
        }
        plan
    }

    /// 1 if a name's values must rise, and -1 if they must fall.
    fn sign_of_order(&self, name: NameId) -> Option<i128> {
        let mut signs = [(PromiseKind::Sorted, 1), (PromiseKind::Falling, -1)].into_iter();
        signs.find(|&(kind, _)| has(self.state.schema, kind, &[name])).map(|(_, sign)| sign)
    }

    /// Rows with a value for each of the names, no two of which are the same.
    fn different_rows(&self, dice: &mut Dice, names: &[NameId]) -> Option<Plan> {
        let ranges: Vec<_> = names.iter().map(|&name| self.range(name)).collect();
        let mut rows = distinct(dice, &ranges, self.count, self.style);
        let own = names.iter().position(|&name| name == self.name)?;
        let sign = self.sign_of_order(self.name);
        if let Some(sign) = sign.or_else(|| dice.chance(0.25).then(|| dice.pick(&[1, -1]))) {
            rows.sort_by_key(|row| sign * row[own]);
        }
        let column =
            |(place, &name): (usize, &NameId)| (name, rows.iter().map(|row| row[place]).collect());
        Some(names.iter().enumerate().map(column).collect())
    }

    /// Values that rise if a rule says so. Without one, they now and then rise or fall.
    fn values_in_order(&self, dice: &mut Dice) -> Plan {
        let sign = self.sign_of_order(self.name);
        let may_sort = self.state.schema.names[self.name].is_uniform
            && (2..MOST_ORDERED).contains(&self.count);
        if !(sign.is_some() || (may_sort && dice.chance(0.25))) {
            return Vec::new();
        }
        let range = self.range(self.name);
        let mut values: Vec<_> = (0..self.count).map(|_| self.style.sample(dice, range)).collect();
        values.sort_unstable();
        if sign.map_or_else(|| dice.chance(0.5), |sign| sign < 0) {
            values.reverse();
        }
        vec![(self.name, values)]
    }
}

/// Different rows with a value from each range: as many as asked for, if there are that many.
fn distinct(dice: &mut Dice, ranges: &[Bounds], count: usize, style: Style) -> Vec<Box<[i128]>> {
    let sizes = ranges.iter().map(|range| range.1 - range.0 + 1);
    let all = sizes.fold(1, i128::saturating_mul);
    if all <= 3 * count as i128 {
        let mut numbers: Vec<_> = (0..all as u32).collect();
        dice.shuffle(&mut numbers);
        let row = |number: u32| {
            let digit = |rest: &mut i128, &(least, most): &Bounds| {
                let value = least + *rest % (most - least + 1);
                *rest /= most - least + 1;
                Some(value)
            };
            ranges.iter().scan(number.into(), digit).collect()
        };
        return numbers.into_iter().take(count).map(row).collect();
    }
    let (mut seen, mut rows) = (HashSet::new(), Vec::new());
    let mut reach = 0;
    while rows.len() < count {
        // A style may have too few values, so each clash lets the next ones stray further.
        let stray = |&range: &Bounds| {
            let value = style.sample(dice, range);
            uniform(dice, ((value - reach).max(range.0), (value + reach).min(range.1)))
        };
        let row: Box<[i128]> = ranges.iter().map(stray).collect();
        if seen.insert(row.clone()) {
            rows.push(row);
            reach -= reach / 16;
        } else {
            reach = (reach + 1 + reach / 8).min(1 << 120);
        }
    }
    rows
}
