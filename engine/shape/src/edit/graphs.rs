//! Contracting edges and dropping vertices, and numbering what is left afresh.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::outline::{Edits, Graph, List, Outline, Splice, edit};

/// For each run of edges, contracts them. For each run of vertices, drops them with their edges.
pub fn every_run(
    outline: Rc<Outline>,
    runs: impl Fn(usize) -> Vec<Range<usize>> + 'static,
) -> Edits {
    Box::new((0..outline.graphs.len()).flat_map(move |place| {
        let graph = &outline.graphs[place];
        let contractions = runs(graph.ends.len()).into_iter().map(move |run| {
            edit(move |outline| {
                let vertices = Vertices::of(outline, &outline.graphs[place]);
                vertices.merged(&vertices.contracted(run))
            })
        });
        // A tree would fall apart.
        let droppable = graph.edges.map_or(0, |_| Vertices::of(&outline, graph).count);
        let drops = runs(droppable).into_iter().map(move |run| {
            edit(move |outline| {
                let vertices = Vertices::of(outline, &outline.graphs[place]);
                let kept = (0..vertices.count).map(|it| (!run.contains(&it)).then_some(it));
                vertices.merged(&kept.collect::<Vec<_>>())
            })
        });
        drops.chain(contractions)
    }))
}

/// A graph's vertices, counted from 0.
struct Vertices<'a> {
    outline: &'a Outline,
    graph: &'a Graph,
    count: usize,
    base: i128,
}

impl<'a> Vertices<'a> {
    fn of(outline: &'a Outline, graph: &'a Graph) -> Self {
        let count = outline.counts[graph.vertices].number.map_or(0, |it| outline.value(it));
        let base = outline.base(graph.ends.as_flattened(), count);
        Self { outline, graph, count: count.clamp(1, 1 << 21) as usize, base }
    }

    fn at(&self, span: super::outline::Span) -> usize {
        (self.outline.value(span) - self.base).clamp(0, self.count as i128 - 1) as usize
    }

    /// For each vertex, the lowest that these edges join it to.
    fn contracted(&self, edges: Range<usize>) -> Vec<Option<usize>> {
        let mut groups = Groups::of(self.count);
        for &[from, to] in &self.graph.ends[edges] {
            groups.join(self.at(from), self.at(to));
        }
        (0..self.count).map(|vertex| Some(groups.lowest(vertex))).collect()
    }

    /// The graph in which each vertex becomes the one that `into` names, or goes.
    fn merged(&self, into: &[Option<usize>]) -> Vec<Splice> {
        let Self { outline, graph, .. } = self;
        let (mut labels, mut left) = (vec![0; self.count], 0);
        let mut splices = Vec::new();
        let count = &outline.counts[graph.vertices];
        let is_own = |list: &&List| list.len() == self.count && list.is_apart_from(&graph.lines);
        let of_vertices: Vec<_> = count.lists.iter().filter(is_own).collect();
        for (vertex, label) in labels.iter_mut().enumerate() {
            if into[vertex] == Some(vertex) {
                (*label, left) = (self.base + left, left + 1);
            } else {
                let own = of_vertices.iter().map(|list| list.span(vertex..vertex + 1));
                splices.extend(own.map(|span| (span, String::new())));
            }
        }
        let label = |span| into[self.at(span)].map(|vertex| labels[vertex]);

        let (mut joined, mut edges) = (HashSet::new(), 0);
        for (edge, &[from, to]) in graph.ends.iter().enumerate() {
            let was_loop = self.at(from) == self.at(to);
            match label(from).zip(label(to)) {
                Some((a, b)) if (a != b || was_loop) && joined.insert((a.min(b), a.max(b))) => {
                    edges += 1
                }
                _ => splices.push((graph.lines.span(edge..edge + 1), String::new())),
            }
        }
        let indices = graph.ends.as_flattened().iter().chain(&count.indices);
        let indices = indices.filter(|&&span| Some(span) != graph.edges);
        splices.extend(indices.map(|&span| outline.set(span, label(span).unwrap_or(self.base))));
        splices.extend(count.number.map(|number| outline.set(number, left)));
        splices.extend(graph.edges.map(|number| outline.set(number, edges)));
        splices
    }
}

/// Which vertices are joined.
pub struct Groups(Vec<usize>);

impl Groups {
    pub fn of(vertices: usize) -> Self {
        Self((0..vertices).collect())
    }

    pub fn lowest(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Returns whether they were apart.
    pub fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.lowest(one), self.lowest(other));
        self.0[one.max(other)] = one.min(other);
        one != other
    }
}
