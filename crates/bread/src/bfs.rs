//! Breadth-first search: do just what the statement says.
//!
//! For each person in each minute, search from their store. That gives every cell's distance to
//! the store, and then the best camp or step is the first one with the least distance.
//!
//! O(n²) time for each step that someone takes.

use harness::{Cell, Grid};

use crate::Town;
use crate::input::{CutOff, PROMISE};

const OUT_OF_REACH: u8 = u8::MAX;

/// The minute in which the last person arrives.
pub fn last_arrival(town: &Town) -> usize {
    simulate(town).expect(PROMISE)
}

pub(crate) fn simulate(town: &Town) -> Result<usize, CutOff> {
    let mut blocked = Grid::filled(town.size, false);
    let mut walkers: Vec<(usize, Cell)> = Vec::new();
    let mut minute = 0;
    while minute < town.stores.len() || !walkers.is_empty() {
        minute += 1;
        for &mut (person, ref mut at) in &mut walkers {
            let distances = distances_to(town.stores[person], &blocked);
            *at = nearest(at.neighbours(town.size), &distances).ok_or(CutOff { person, minute })?;
        }
        for (_, store) in walkers.extract_if(.., |&mut (person, at)| at == town.stores[person]) {
            blocked[store] = true;
        }
        let person = minute - 1;
        if let Some(&store) = town.stores.get(person) {
            let distances = distances_to(store, &blocked);
            let camp =
                nearest(town.camps.iter().copied(), &distances).ok_or(CutOff { person, minute })?;
            blocked[camp] = true;
            walkers.push((person, camp));
        }
    }
    Ok(minute)
}

/// The first of the nearest options that are in reach.
pub(crate) fn nearest(options: impl Iterator<Item = Cell>, distances: &Grid<u8>) -> Option<Cell> {
    options.filter(|&cell| distances[cell] != OUT_OF_REACH).min_by_key(|&cell| distances[cell])
}

pub(crate) fn distances_to(store: Cell, blocked: &Grid<bool>) -> Grid<u8> {
    let size = blocked.size();
    let mut distances = Grid::filled(size, OUT_OF_REACH);
    let mut seen = blocked.clone();
    seen[store] = true;
    // Each cell joins the queue once, so a list and the place of its front will do.
    let mut queue = Vec::with_capacity(size * size);
    queue.push((store, 0));
    let mut front = 0;
    while let Some(&(cell, distance)) = queue.get(front) {
        front += 1;
        distances[cell] = distance;
        cell.neighbours(size).for_each(|next| {
            if !seen[next] {
                seen[next] = true;
                queue.push((next, distance + 1));
            }
        });
    }
    distances
}
