//! Priority queue: let the order of a heap settle every tie.
//!
//! Cells leave the heap by (distance from the store, row, column). That is the rule for camps, and
//! since up, left, right, down is the order of neighbours by row and column, it is the rule for
//! steps too. So the first suitable cell out of the heap is the right one, and the search can stop.
//!
//! O(n² log n) time for each step at worst, but a short way needs only a short search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use harness::{Cell, Grid};

use crate::Town;
use crate::input::{CutOff, PROMISE};

/// The minute in which the last person arrives.
pub fn last_arrival(town: &Town) -> usize {
    simulate(town).expect(PROMISE)
}

pub(crate) fn simulate(town: &Town) -> Result<usize, CutOff> {
    let mut blocked = Grid::filled(town.size, false);
    let mut places: Vec<Cell> = Vec::new();
    let mut minute = 0;
    while places != town.stores {
        minute += 1;
        let mut reached = Vec::new();
        for (person, (place, &store)) in places.iter_mut().zip(&town.stores).enumerate() {
            if *place != store {
                let step =
                    first_from(store, town.size, &blocked, |cell| cell.steps_to(*place) == 1);
                *place = step.ok_or(CutOff { person, minute })?;
                reached.extend((*place == store).then_some(store));
            }
        }
        reached.into_iter().for_each(|store| blocked[store] = true);
        if let Some(&store) = town.stores.get(places.len()) {
            let camp = first_from(store, town.size, &blocked, |cell| town.camps.contains(&cell));
            let camp = camp.ok_or(CutOff { person: places.len(), minute })?;
            blocked[camp] = true;
            places.push(camp);
        }
    }
    Ok(minute)
}

/// The first unblocked cell that `suits`, by distance from the store, then row, then column.
fn first_from(
    store: Cell,
    size: usize,
    blocked: &Grid<bool>,
    suits: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let mut seen = blocked.clone();
    seen[store] = true;
    let mut heap = BinaryHeap::with_capacity(4 * size);
    heap.push(key(0, store));
    while let Some(Reverse(least)) = heap.pop() {
        let [_, distance, row, column] = least.to_be_bytes();
        let cell = Cell::new(row.into(), column.into());
        if suits(cell) {
            return Some(cell);
        }
        cell.neighbours(size).for_each(|next| {
            if !seen[next] {
                seen[next] = true;
                heap.push(key(distance + 1, next));
            }
        });
    }
    None
}

/// The three as the bytes of one number, which sorts as they do and is quicker to compare.
fn key(distance: u8, cell: Cell) -> Reverse<u32> {
    Reverse(u32::from_be_bytes([0, distance, cell.row as u8, cell.column as u8]))
}
