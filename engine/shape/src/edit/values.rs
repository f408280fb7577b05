//! Lowering numbers toward 0 or 1.

use std::collections::BTreeSet;
use std::rc::Rc;

use base::dice::Dice;

use super::outline::{Edit, Edits, Number, Outline, Span, edit};

/// Numbers are lowered one by one only where there are at most this many, and in pairs likewise.
const FEW: usize = 300;
const VERY_FEW: usize = 8;

/// How many drafts lower all numbers at once.
const LEAPS: u64 = 256;

/// Given the number in hand and its value, another and its value, and the new value.
type IsChanged = fn(Span, i128, Span, i128, i128) -> bool;

/// Replaces the numbers of a column by their ranks, divides them, or makes a part of them least.
pub fn whole_columns(outline: Rc<Outline>) -> Edits {
    Box::new((0..outline.columns.len()).flat_map(move |column| {
        let length = outline.columns[column].len();
        let change = move |part: std::ops::Range<usize>, new: fn(i128, &[i128]) -> i128| {
            edit(move |outline| {
                let spans = &outline.columns[column];
                let sorted: BTreeSet<_> = spans.iter().map(|&it| outline.value(it)).collect();
                let sorted: Vec<_> = sorted.into_iter().collect();
                spans[part]
                    .iter()
                    .map(|&it| outline.set(it, new(outline.value(it), &sorted)))
                    .collect()
            })
        };
        let least: fn(i128, &[i128]) -> i128 = |_, sorted| sorted[0].clamp(0, 1);
        let whole = [least, rank, |value, _| divided(value, 1000), |value, _| divided(value, 10)];
        let whole = whole.into_iter().map(move |new| change(0..length, new));
        let parts =
            [2, 4].into_iter().filter(move |parts| length > 4 * parts).flat_map(move |parts| {
                (0..parts).map(move |part| {
                    change(length * part / parts..length * (part + 1) / parts, least)
                })
            });
        whole.chain(parts).take(if length > 1 { usize::MAX } else { 0 })
    }))
}

/// Keeps the order and the signs.
fn rank(value: i128, sorted: &[i128]) -> i128 {
    let below = |bound: i128| sorted.partition_point(|&other| other < bound) as i128;
    if value > 0 { below(value + 1) - below(1) } else { below(value) - below(0) }
}

/// Keeps the sign.
fn divided(value: i128, by: i128) -> i128 {
    if value / by == 0 { value.signum() } else { value / by }
}

fn numbers(outline: &Outline, most: usize) -> Vec<Span> {
    let mut spans: Vec<_> = outline.columns.iter().flatten().copied().take(most + 1).collect();
    spans.sort();
    if spans.len() > most { Vec::new() } else { spans }
}

/// Lowers one number: alone, then with all that equal it, then with the later ones that it bounded.
pub fn singles(outline: Rc<Outline>) -> Edits {
    let spans = Rc::new(numbers(&outline, FEW));
    Box::new((0..spans.len()).flat_map(move |place| {
        let (spans, span) = (spans.clone(), spans[place]);
        let Number { units: old, decimals } = outline.number(span);
        // Each number has the same count of drafts, so that a place in the list stays a place.
        let (one, digits) = (10_i128.pow(decimals), old.unsigned_abs().max(1).ilog10());
        let round = 10_i128.pow(digits);
        let near = if old.abs() < 20 { old - old.signum() } else { old };
        let tenth = old / 10_i128.pow(digits.div_ceil(2).max(1));
        let lower = [0, one, old.abs(), tenth, old / 10, old / 2, old / round * round, near];
        let lower = [&lower[..], &outline.choices].concat();
        let ways: [IsChanged; 3] = [
            |span, _, other, _, _| other == span,
            |_, old, _, value, _| value == old,
            |span, old, other, value, new| {
                other == span || (other > span && new < value && value <= old)
            },
        ];
        ways.into_iter().flat_map(move |is_changed| {
            let spans = spans.clone();
            lower.clone().into_iter().map(move |new| -> Edit {
                let spans = spans.clone();
                edit(move |outline| {
                    let changed = spans
                        .iter()
                        .filter(|&&it| is_changed(span, old, it, outline.value(it), new));
                    changed.map(|&it| outline.set(it, new)).collect()
                })
            })
        })
    }))
}

/// Lowers two numbers by as much, which keeps a difference or a total.
pub fn pairs(outline: Rc<Outline>) -> Edits {
    let spans = numbers(&outline, VERY_FEW);
    let pairs =
        spans.iter().enumerate().flat_map(|(at, &a)| spans[at + 1..].iter().map(move |&b| [a, b]));
    let edits = pairs.map(|pair| {
        edit(move |outline| {
            let by = (outline.value(pair[0]).min(outline.value(pair[1])) - 1).max(0);
            pair.map(|span| outline.set(span, outline.value(span) - by)).into()
        })
    });
    Box::new(edits.collect::<Vec<_>>().into_iter())
}

/// Lowers all numbers by chance. That leaves a failure which no change of one or two would keep.
pub fn all_at_once(outline: Rc<Outline>) -> Edits {
    let mut spans = numbers(&outline, VERY_FEW);
    spans.retain(|&span| {
        outline.counts.iter().all(|count| count.lists.is_empty() || count.number != Some(span))
    });
    let spans = Rc::new(spans);
    Box::new((0..if spans.len() > 1 { LEAPS } else { 0 }).map(move |seed| {
        let spans = spans.clone();
        edit(move |outline| {
            let mut dice = Dice::new(seed);
            let lower = |&span: &Span| {
                let old = outline.value(span);
                outline.set(span, old.signum() * dice.range(old.abs().min(1)..=old.abs().min(9)))
            };
            spans.iter().map(lower).collect()
        })
    }))
}
