//! Breadth-first search: do just what the statement says.
//!
//! For each person in each minute, search from their store. That gives every cell's distance to
//! the store, and then the best camp or step is the first one with the least distance.
//!
//! O(n²) time for each step that someone takes.

use std::collections::VecDeque;

use crate::Town;
use crate::grid::{CELLS, Cell, Grid};
use crate::input::{CutOff, PROMISE};

const OUT_OF_REACH: u8 = u8::MAX;

/// The minute in which the last person arrives.
pub fn last_arrival(town: &Town) -> usize {
    simulate(town).expect(PROMISE)
}

pub(crate) fn simulate(town: &Town) -> Result<usize, CutOff> {
    narrate(town, |_| ())
}

/// What [`narrate`] tells. `distances` are those to the person's store.
pub(crate) enum Event<'a> {
    StartOfMinute(usize),
    Step { person: usize, from: Cell, to: Cell, distances: &'a Grid<u8> },
    Arrive { person: usize, store: Cell },
    Enter { person: usize, camp: Cell, distances: &'a Grid<u8> },
    EndOfMinute,
}

pub(crate) fn narrate(town: &Town, mut tell: impl FnMut(Event)) -> Result<usize, CutOff> {
    let mut blocked = Grid::filled(false);
    let mut walkers: Vec<(usize, Cell)> = Vec::new();
    let mut minute = 0;
    while minute < town.stores.len() || !walkers.is_empty() {
        minute += 1;
        tell(Event::StartOfMinute(minute));
        for &mut (person, ref mut at) in &mut walkers {
            let distances = &distances_to(town.stores[person], town.size, &blocked);
            let to =
                nearest(at.neighbours(town.size), distances).ok_or(CutOff { person, minute })?;
            tell(Event::Step { person, from: *at, to, distances });
            *at = to;
        }
        for (person, store) in walkers.extract_if(.., |&mut (person, at)| at == town.stores[person])
        {
            tell(Event::Arrive { person, store });
            blocked[store] = true;
        }
        let person = minute - 1;
        if let Some(&store) = town.stores.get(person) {
            let distances = &distances_to(store, town.size, &blocked);
            let camp =
                nearest(town.camps.iter().copied(), distances).ok_or(CutOff { person, minute })?;
            tell(Event::Enter { person, camp, distances });
            blocked[camp] = true;
            walkers.push((person, camp));
        }
        tell(Event::EndOfMinute);
    }
    Ok(minute)
}

/// The first of the nearest options that are in reach.
fn nearest(options: impl Iterator<Item = Cell>, distances: &Grid<u8>) -> Option<Cell> {
    options.filter(|&cell| distances[cell] != OUT_OF_REACH).min_by_key(|&cell| distances[cell])
}

fn distances_to(store: Cell, size: usize, blocked: &Grid<bool>) -> Grid<u8> {
    let mut distances = Grid::filled(OUT_OF_REACH);
    distances[store] = 0;
    let mut queue = VecDeque::with_capacity(CELLS);
    queue.push_back(store);
    while let Some(cell) = queue.pop_front() {
        cell.neighbours(size).for_each(|next| {
            if !blocked[next] && distances[next] == OUT_OF_REACH {
                distances[next] = distances[cell] + 1;
                queue.push_back(next);
            }
        });
    }
    distances
}
