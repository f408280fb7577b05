//! Dropping a run of tests, lines, values or letters, and lowering the number that counts them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use schema::model::BRACKETS;

use super::graphs;
use super::outline::{Count, Edit, Edits, Outline, Span, Splice, edit};

/// Runs that start anywhere are tried only in lists as short as this.
const SHORT: usize = 24;

/// What becomes of the numbers that point into the shortened lists.
#[derive(Clone, Copy)]
enum Indices {
    /// They go on pointing at the same items.
    Follow,
    /// They stay, unless they are now too large.
    Clamp,
    /// They are replaced by their ranks, as a permutation needs.
    Rank,
    /// They were no indices after all.
    Stay,
}

/// Drops each of so many equal parts of every list, unless fewer parts were just as long.
pub fn into_parts(outline: Rc<Outline>, parts: usize) -> Edits {
    every_run(outline, move |length| {
        let size = length.div_ceil(parts);
        let is_new = parts == 2 || size < length.div_ceil(if parts > 16 { 16 } else { parts / 2 });
        let starts = (0..if is_new { length } else { 0 }).step_by(size.max(1)).rev();
        starts.map(|start| start..length.min(start + size)).collect()
    })
}

/// Drops short runs that no division into equal parts has, and the single items of long lists.
pub fn unaligned(outline: Rc<Outline>) -> Edits {
    every_run(outline, |length| {
        let sizes = match length {
            ..=SHORT => &[4, 3, 2][..],
            65..=256 => &[1],
            _ => &[],
        };
        let runs =
            |&size: &usize| (0..(length + 1).saturating_sub(size)).map(move |at| at..at + size);
        sizes.iter().flat_map(runs).collect()
    })
}

/// Drops a run of letters that opens as many brackets as it closes, or all but that.
pub fn between_brackets(outline: Rc<Outline>) -> Edits {
    Box::new((0..outline.counts.len()).flat_map(move |place| {
        let list = outline.counts[place].lists.first();
        let span = list.map_or(Span(0, 0), |list| list.span(0..list.len()));
        let is_word = outline.words.binary_search(&span).is_ok();
        let runs = if is_word { level_runs(&outline.text[span.range()]) } else { Vec::new() };
        runs.into_iter()
            .flat_map(move |run| [cut(place, run.clone(), Indices::Clamp), keep(place, run)])
    }))
}

fn keep(place: usize, run: Range<usize>) -> Edit {
    edit(move |outline| {
        let count = &outline.counts[place];
        let lists = count.lists.iter().filter(|list| list.len() >= run.end);
        let ends = lists.flat_map(|list| [list.span(0..run.start), list.span(run.end..list.len())]);
        let number = count.number.map(|number| outline.set(number, run.len() as i128));
        ends.map(|span| (span, String::new())).chain(number).collect()
    })
}

/// From evenly spread starts, the longest such runs within a half of the word, a quarter, and so on.
fn level_runs(word: &str) -> Vec<Range<usize>> {
    let change = |letter| {
        let changes =
            BRACKETS.iter().map(|pair| i32::from(letter == pair.0) - i32::from(letter == pair.1));
        changes.sum::<i32>()
    };
    let mut depths = vec![0];
    word.chars().for_each(|letter| depths.push(depths[depths.len() - 1] + change(letter)));
    let (length, mut runs) = (depths.len() - 1, Vec::new());
    if depths[length] != 0 || depths.iter().all(|&depth| depth == 0) {
        return runs;
    }
    for parts in [2, 4, 16] {
        for start in (0..length).step_by(length.div_ceil(2 * parts)) {
            let mut ends = start + 1..=length.min(start + length.div_ceil(parts).max(2));
            let run = ends.rfind(|&end| depths[end] == depths[start]).map(|end| start..end);
            runs.extend(run.filter(|run| !runs.contains(run)));
        }
    }
    runs
}

pub fn one_item(count: usize, item: usize) -> Edit {
    edit(move |outline| {
        let is_there = item < length(outline, &outline.counts[count]);
        if is_there { cut(count, item..item + 1, Indices::Clamp)(outline) } else { Vec::new() }
    })
}

fn every_run(
    outline: Rc<Outline>,
    runs: impl Fn(usize) -> Vec<Range<usize>> + Copy + 'static,
) -> Edits {
    let of_graphs = graphs::every_run(outline.clone(), runs);
    // A draft of a large input is expensive. Its last list is the one that nothing else points into.
    let (is_large, mut places) =
        (outline.text.len() > 50_000, (0..outline.counts.len()).collect::<Vec<_>>());
    if is_large {
        places.sort_by_key(|&place| {
            let Count { number, lists, .. } = &outline.counts[place];
            let bytes: usize =
                lists.iter().map(|list| list.span(0..list.len()).range().len()).sum();
            (number.is_none(), bytes < outline.text.len() / 20, std::cmp::Reverse(*number))
        });
    }
    let of_counts = places.into_iter().flat_map(move |place| {
        let count = &outline.counts[place];
        let is_vertices = outline.graphs.iter().any(|graph| graph.vertices == place);
        let runs = if is_vertices { Vec::new() } else { runs(length(&outline, count)) };
        let ways: &[_] = match count.indices.is_empty() {
            true => &[Indices::Stay],
            false if is_large => &[Indices::Stay, Indices::Clamp, Indices::Follow, Indices::Rank],
            false => &[Indices::Follow, Indices::Clamp, Indices::Rank, Indices::Stay],
        };
        runs.into_iter()
            .flat_map(move |run| ways.iter().map(move |&way| cut(place, run.clone(), way)))
    });
    if is_large {
        Box::new(of_counts.chain(of_graphs))
    } else {
        Box::new(of_graphs.chain(of_counts))
    }
}

/// A number that only bounds indices counts as a list too.
fn length(outline: &Outline, count: &Count) -> usize {
    let counted = count.number.map(|number| outline.value(number).clamp(0, 1 << 40) as usize);
    counted.or(count.lists.first().map(|list| list.len())).unwrap_or(0)
}

fn cut(place: usize, run: Range<usize>, way: Indices) -> Edit {
    edit(move |outline| {
        let count = &outline.counts[place];
        let (length, size) = (length(outline, count), run.len());
        let mut splices: Vec<Splice> = Vec::new();
        for list in count.lists.iter().filter(|list| list.len() >= size) {
            // A list that is one short, such as each vertex's parent, lacks its first item.
            let start = run.start.saturating_sub(length.saturating_sub(list.len()));
            let start = start.min(list.len() - size);
            splices.push((list.span(start..start + size), String::new()));
        }

        let mut dropped: Vec<Span> = splices.iter().map(|splice| splice.0).collect();
        dropped.sort();
        let is_kept = |&index: &Span| {
            let after = dropped.partition_point(|span| span.0 <= index.0);
            after == 0 || !dropped[after - 1].contains(index)
        };
        let kept: Vec<_> = count.indices.iter().copied().filter(is_kept).collect();
        let ranks: Vec<_> = match way {
            Indices::Rank => kept
                .iter()
                .map(|&it| outline.value(it))
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect(),
            _ => Vec::new(),
        };
        let base = outline.base(&count.indices, length as i128);
        let [start, end, last] = [run.start, run.end, length - size].map(|it| it as i128 + base);
        for index in kept {
            let old = outline.value(index);
            let new = match way {
                Indices::Follow if old >= end => old - size as i128,
                Indices::Follow if old >= start => (start - 1).max(base),
                Indices::Clamp => old.min(last - 1),
                Indices::Rank => base + ranks.partition_point(|&value| value < old) as i128,
                _ => old,
            };
            splices.extend((new != old).then(|| outline.set(index, new)));
        }
        splices.extend(count.number.map(|number| outline.set(number, (length - size) as i128)));
        splices
    })
}
