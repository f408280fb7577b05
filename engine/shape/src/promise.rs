//! Checking the rules that are about a whole list.

use std::collections::{HashMap, HashSet};

use schema::model::{BRACKETS, Promise, PromiseKind};

use super::state::{Column, State};
use crate::edit::graphs::Groups;

/// The place of the first value that breaks the promise, if one value does, and how.
pub type Breach = (Option<usize>, &'static str);

pub fn check(promise: &Promise, state: &State) -> Result<(), Breach> {
    let columns: Vec<&Column> = promise.names.iter().map(|&name| &state.columns[name]).collect();
    let (values, count) = (&columns[0].values, columns[0].values.len());
    let first = |how, fails: &mut dyn FnMut(usize) -> bool| {
        (0..count).find(|&at| fails(at)).map_or(Ok(()), |at| Err((Some(at), how)))
    };
    let key = |column: &Column, at: usize| match column.words.get(at) {
        Some(word) => (0, word.clone()),
        None => (column.values[at], String::new()),
    };
    let [least, most] =
        promise.ends.as_ref().map_or([0, 0], |ends| ends.each_ref().map(|end| state.bounds(end).0));
    let edge = |at: usize| (values[at], columns[columns.len() - 1].values[at]);

    match promise.kind {
        PromiseKind::Sorted => first("this is less than the value before", &mut |at| {
            at > 0 && key(columns[0], at) < key(columns[0], at - 1)
        }),
        PromiseKind::Falling => first("this is more than the value before", &mut |at| {
            at > 0 && key(columns[0], at) > key(columns[0], at - 1)
        }),
        PromiseKind::Balanced => {
            first("the brackets do not match", &mut |at| !is_balanced(&columns[0].words[at]))
        }
        PromiseKind::AllDifferent => {
            let all: Vec<_> = columns.iter().flat_map(|column| &column.values).collect();
            first_repeat(all.len(), |at| (*all[at], 0))
                .map_or(Ok(()), |_| Err((None, "a value comes twice")))
        }
        PromiseKind::Distinct
            if columns.len() > 2 || columns.iter().any(|it| !it.words.is_empty()) =>
        {
            let mut seen = HashSet::new();
            first(REPEATED, &mut |at| {
                !seen.insert(columns.iter().map(|it| key(it, at)).collect::<Vec<_>>())
            })
        }
        PromiseKind::Distinct => {
            first_repeat(count, edge).map_or(Ok(()), |at| Err((Some(at), REPEATED)))
        }
        PromiseKind::Permutation => {
            first("this is out of range", &mut |at| !(least..=most).contains(&values[at]))?;
            first_repeat(count, edge).map_or(Ok(()), |at| Err((Some(at), REPEATED)))
        }
        PromiseKind::Simple => {
            first("this edge is a loop", &mut |at| edge(at).0 == edge(at).1)?;
            let undirected = |at| (edge(at).0.min(edge(at).1), edge(at).0.max(edge(at).1));
            first_repeat(count, undirected)
                .map_or(Ok(()), |at| Err((Some(at), "this edge has come before")))
        }
        PromiseKind::Acyclic if has_cycle((0..count).map(edge)) => {
            Err((None, "the edges make a cycle"))
        }
        PromiseKind::Acyclic => Ok(()),
        PromiseKind::Reaches => {
            let route: Vec<_> = promise.route.iter().map(|end| state.bounds(end).0).collect();
            let reached = reached((0..count).map(edge), route[0]);
            let vertices = reached.iter().filter(|&it| (least..=most).contains(it));
            match route.get(1) {
                Some(to) if !reached.contains(to) => Err((None, "no path leads there")),
                None if vertices.count() as i128 <= most - least => {
                    Err((None, "some vertex is not reached"))
                }
                _ => Ok(()),
            }
        }
        PromiseKind::Tree | PromiseKind::Connected => {
            let apart = Err((None, "the edges do not join all vertices"));
            if most - least > count as i128 {
                return apart;
            }
            first("this is not a vertex", &mut |at| {
                ![edge(at).0, edge(at).1].iter().all(|it| (least..=most).contains(it))
            })?;
            let vertices = (most - least + 1).max(0) as usize;
            let (mut groups, mut joins) = (Groups::of(vertices), 0);
            first("this edge closes a cycle", &mut |at| {
                let is_new =
                    groups.join((edge(at).0 - least) as usize, (edge(at).1 - least) as usize);
                joins += usize::from(is_new);
                !is_new && promise.kind == PromiseKind::Tree
            })?;
            if joins + 1 < vertices { apart } else { Ok(()) }
        }
    }
}

/// The vertices that a path from `start` leads to, nearest first.
pub fn reached(edges: impl Iterator<Item = (i128, i128)>, start: i128) -> Vec<i128> {
    let mut targets = HashMap::<i128, Vec<i128>>::new();
    edges.for_each(|(from, to)| targets.entry(from).or_default().push(to));
    let (mut order, mut seen, mut done) = (vec![start], HashSet::from([start]), 0);
    while let Some(vertex) = order.get(done) {
        order.extend(
            targets.remove(vertex).into_iter().flatten().filter(|&target| seen.insert(target)),
        );
        done += 1;
    }
    order
}

fn is_balanced(word: &str) -> bool {
    let mut due = Vec::new();
    for letter in word.chars() {
        match BRACKETS.iter().find(|pair| pair.0 == letter || pair.1 == letter) {
            Some(&(opening, closing)) if letter == opening => due.push(closing),
            Some(_) if due.pop() != Some(letter) => return false,
            _ => {}
        }
    }
    due.is_empty()
}

const REPEATED: &str = "this has come before";

fn first_repeat(count: usize, key: impl Fn(usize) -> (i128, i128)) -> Option<usize> {
    let mut places: Vec<_> = (0..count as u32).collect();
    places.sort_unstable_by_key(|&at| (key(at as usize), at));
    let repeats = places.windows(2).filter(|pair| key(pair[0] as usize) == key(pair[1] as usize));
    repeats.map(|pair| pair[1] as usize).min()
}

/// Takes away vertices that no edge enters, for as long as there are any.
fn has_cycle(edges: impl Iterator<Item = (i128, i128)>) -> bool {
    let mut vertices = HashMap::<i128, (usize, Vec<i128>)>::new();
    for (from, to) in edges {
        vertices.entry(from).or_default().1.push(to);
        vertices.entry(to).or_default().0 += 1;
    }
    let mut free: Vec<_> = vertices.iter().filter(|it| it.1.0 == 0).map(|it| *it.0).collect();
    while let Some((_, targets)) = free.pop().and_then(|vertex| vertices.remove(&vertex)) {
        for target in targets {
            vertices.entry(target).and_modify(|(entering, _)| {
                *entering -= 1;
                free.extend((*entering == 0).then_some(target));
            });
        }
    }
    !vertices.is_empty()
}
