//! Trees and graphs, built to order.

use std::collections::{HashMap, HashSet};

use base::dice::Dice;

#[derive(Clone, Copy, Default)]
pub struct Wanted {
    pub is_connected: bool,
    pub has_no_loops: bool,
    /// No edge comes twice, and if `is_undirected`, not the other way round either.
    pub has_no_repeats: bool,
    pub is_undirected: bool,
    pub is_acyclic: bool,
    /// Each vertex but the first has an edge from a lower one.
    pub keeps_labels: bool,
}

/// So many edges on the vertices from 0, unless there cannot be that many.
pub fn edges(
    dice: &mut Dice,
    vertices: usize,
    count: usize,
    wanted: Wanted,
) -> Option<Vec<[usize; 2]>> {
    let is_one_way = wanted.is_undirected || wanted.is_acyclic;
    let room = |vertices: usize| match (wanted.has_no_repeats, wanted.has_no_loops) {
        (false, has_no_loops) => {
            if vertices > usize::from(has_no_loops) {
                usize::MAX
            } else {
                0
            }
        }
        (true, has_no_loops) => {
            let pairs = vertices.saturating_mul(vertices.saturating_sub(1))
                / if is_one_way { 2 } else { 1 };
            pairs.saturating_add(if has_no_loops { 0 } else { vertices })
        }
    };
    if count > room(vertices) || (wanted.is_connected && count + 1 < vertices) {
        return None;
    }
    // Of a huge set of vertices, the edges can touch only a few.
    let used = vertices.min(4 * count + 1000);
    let has_tree = wanted.is_connected || (count + 1 >= used && dice.chance(0.5));
    let mut edges = if has_tree { tree(dice, used) } else { Vec::new() };

    let key = |[a, b]: [usize; 2]| if is_one_way { [a.min(b), a.max(b)] } else { [a, b] };
    let mut seen: HashSet<_> = edges.iter().copied().filter(|_| count > edges.len()).collect();
    let is_dense = dice.chance(0.2);
    let among = (2..used).find(|&few| is_dense && room(few) >= count).unwrap_or(used);
    let mut take = |edge: [usize; 2], edges: &mut Vec<_>| {
        if !(wanted.has_no_loops && edge[0] == edge[1])
            && (!wanted.has_no_repeats || seen.insert(key(edge)))
        {
            edges.push(key(edge));
        }
    };
    if room(among) / 2 < count {
        let mut all: Vec<_> = (0..among).flat_map(|a| (0..among).map(move |b| [a, b])).collect();
        dice.shuffle(&mut all);
        all.into_iter().for_each(|edge| take(edge, &mut edges));
        edges.truncate(count);
    }
    while edges.len() < count {
        take([(); 2].map(|()| dice.range(0..=among - 1)), &mut edges);
    }

    let mut labels: Vec<_> =
        (0..used).map(|it| if it < used / 2 { it } else { it + (vertices - used) }).collect();
    if !wanted.keeps_labels && dice.chance(0.8) {
        dice.shuffle(&mut labels);
        dice.shuffle(&mut edges);
    }
    let is_turned = is_one_way && !wanted.is_acyclic && dice.chance(0.8);
    let labelled = |[a, b]: [usize; 2]| {
        if is_turned && dice.chance(0.5) { [labels[b], labels[a]] } else { [labels[a], labels[b]] }
    };
    Some(edges.into_iter().map(labelled).collect())
}

/// Each edge goes from a vertex to a later one.
fn tree(dice: &mut Dice, vertices: usize) -> Vec<[usize; 2]> {
    // A path, a star, a caterpillar, a binary tree, a deep one, or any.
    let (form, spine) = (dice.range(0..=7), vertices.div_ceil(2));
    let parent = |child: usize| match form {
        0 => child - 1,
        1 => 0,
        2 if child < spine => child - 1,
        2 => dice.range(0..=spine - 1),
        3 => (child - 1) / 2,
        4 => dice.range(child.saturating_sub(3)..=child - 1),
        _ => dice.range(0..=child - 1),
    };
    (1..vertices).map(parent).zip(1..).map(Into::into).collect()
}

/// Renames vertices, so that a path that the graph has leads from `from` to `to`.
pub fn lead(dice: &mut Dice, edges: &mut [[usize; 2]], [from, to]: [usize; 2]) {
    if edges.is_empty() || from == to {
        return;
    }
    swap(edges, dice.pick(edges)[0], from);
    let reached = crate::promise::reached(
        edges.iter().map(|edge| (edge[0] as i128, edge[1] as i128)),
        from as i128,
    );
    if let [_, others @ .., farthest] = &reached[..] {
        swap(
            edges,
            if others.is_empty() || dice.chance(0.6) { *farthest } else { dice.pick(others) }
                as usize,
            to,
        );
    }
}

/// Makes paths lead from the root to all of a connected graph. The first edge then leaves the root.
pub fn spread(edges: &mut [[usize; 2]], root: Option<usize>, is_acyclic: bool) {
    let targets: HashSet<_> = edges.iter().map(|edge| edge[1]).collect();
    let is_source = |edge: &[usize; 2]| !is_acyclic || !targets.contains(&edge[0]);
    let Some(first) = edges.iter().position(is_source) else { return };
    edges.swap(0, first);
    let start = edges[0][0];
    if !is_acyclic {
        turn_away_from(edges, start);
    }
    swap(edges, start, root.unwrap_or(start));
}

fn turn_away_from(edges: &mut [[usize; 2]], start: usize) {
    // An edge is turned only if none leads that way already.
    let mut touching = HashMap::<usize, Vec<usize>>::new();
    for side in 0..2 {
        for (place, edge) in edges.iter().enumerate() {
            touching.entry(edge[side]).or_default().push(place);
        }
    }
    let (mut pending, mut seen) = (vec![start], HashSet::from([start]));
    while let Some(vertex) = pending.pop() {
        for place in touching.remove(&vertex).unwrap_or_default() {
            let other = edges[place][usize::from(edges[place][0] == vertex)];
            if seen.insert(other) {
                pending.push(other);
                edges[place] = [vertex, other];
            }
        }
    }
}

fn swap(edges: &mut [[usize; 2]], one: usize, other: usize) {
    for end in edges.as_flattened_mut() {
        if *end == one {
            *end = other;
        } else if *end == other {
            *end = one;
        }
    }
}
