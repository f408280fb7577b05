//! Planning all values of a list at once, so that a promise on them holds by construction.

use std::collections::HashSet;

use super::graphs::{self, Wanted};
use super::styles::{Style, uniform};
use crate::author::dice::Dice;
use crate::shape::bounds::order;
use crate::shape::expression::{NameId, Relation};
use crate::shape::schema::{Bounds, Promise, PromiseKind};
use crate::shape::state::{State, within_limit};

/// A longer list is put in order only if a rule says so, since that takes memory.
const MOST_ORDERED: usize = 1 << 19;

/// The values for this name, and for any that it shares a promise with. It is empty if they are
/// best chosen one by one, and `None` if the promises cannot be kept.
pub fn numbers(
    state: &State,
    dice: &mut Dice,
    name: NameId,
    style: Style,
) -> Option<Vec<(NameId, Vec<i128>)>> {
    let schema = state.schema;
    let count = within_limit(state.count(name)).1.clamp(0, 1 << 24) as usize;
    let promises: Vec<_> = schema.promises.iter().filter(|it| it.names.contains(&name)).collect();
    let has = |kind, names: &[NameId]| {
        promises.iter().any(|it| {
            it.kind == kind
                && it.names.len() == names.len()
                && it.names.iter().all(|it| names.contains(it))
        })
    };
    let range = |name| within_limit(state.foreseen(name));

    let is_pair = |it: &&&Promise| it.kind.is_of_edges() || order(schema, &it.names).is_some();
    if let Some(promise) = promises.iter().find(is_pair)
        && let Some([least, most]) =
            promise.ends.as_ref().map(|it| it.each_ref().map(|end| state.bounds(end).0))
    {
        let (names, order) = (&promise.names, order(schema, &promise.names));
        let [is_tree, is_simple, is_acyclic] =
            [PromiseKind::Tree, PromiseKind::Simple, PromiseKind::Acyclic].map(|it| has(it, names));
        let is_ordered = order.is_some_and(|it| it != Relation::Differs);
        let has_no_repeats = is_simple || has(PromiseKind::Distinct, names);
        let wanted = Wanted {
            is_connected: is_tree || has(PromiseKind::Connected, names),
            has_no_loops: is_simple
                || is_acyclic
                || matches!(order, Some(Relation::Below | Relation::Above | Relation::Differs)),
            has_no_repeats,
            is_undirected: is_simple || is_ordered || !has_no_repeats,
            is_acyclic,
        };
        let edges =
            graphs::edges(dice, (most - least + 1).clamp(0, 1 << 62) as usize, count, wanted)?;
        let end = |side: usize| {
            let is_lower = matches!(order, Some(Relation::Below | Relation::AtMost)) == (side == 0);
            let pick = |edge: &[usize; 2]| match (is_ordered, is_lower) {
                (false, _) => edge[side],
                (true, true) => edge[0].min(edge[1]),
                (true, false) => edge[0].max(edge[1]),
            };
            (names[side], edges.iter().map(|edge| least + pick(edge) as i128).collect())
        };
        return Some(vec![end(0), end(1)]);
    }

    let is_number = |&it: &NameId| schema.names[it].pattern.is_none();
    let unique = promises
        .iter()
        .filter(|it| it.kind != PromiseKind::Sorted && it.names.iter().all(is_number));
    let is_sorted = has(PromiseKind::Sorted, &[name]);
    let (names, mut rows) = match unique.min_by_key(|it| it.names.len()) {
        Some(promise) => {
            let ranges: Vec<_> = promise.names.iter().map(|&it| range(it)).collect();
            (promise.names.clone(), distinct(dice, &ranges, count, style))
        }
        None if is_sorted
            || (schema.names[name].is_uniform
                && (2..MOST_ORDERED).contains(&count)
                && dice.chance(0.25)) =>
        {
            let range = range(name);
            let mut values: Vec<_> = (0..count).map(|_| style.sample(dice, range)).collect();
            values.sort_unstable();
            if !is_sorted && dice.chance(0.5) {
                values.reverse();
            }
            return Some(vec![(name, values)]);
        }
        None => return Some(Vec::new()),
    };
    let own = names.iter().position(|&it| it == name)?;
    if is_sorted || dice.chance(0.25) {
        let sign = if is_sorted { 1 } else { dice.pick(&[1, -1]) };
        rows.sort_by_key(|row| sign * row[own]);
    }
    Some(
        names
            .iter()
            .enumerate()
            .map(|(place, &name)| (name, rows.iter().map(|row| row[place]).collect()))
            .collect(),
    )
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
