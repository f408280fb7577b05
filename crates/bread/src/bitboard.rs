//! Bitboard: search a whole ring of cells at once, and search only when a route is cut.
//!
//! A set of cells is 256 bits, so four shifts take a breadth-first search one step further in
//! every direction. The first bit of a set is its first cell by row and column, which is the tie
//! rule for camps and for steps alike.
//!
//! A new wall takes routes away and adds none. So the best route stays the best until a cell on it
//! is blocked, and only then is it worked out again.
//!
//! O(1) time for a step along a route, and O(length) to find the route.

mod bits;

use self::bits::{Bit, Bits};
use crate::Town;
use crate::input::{CutOff, PROMISE};

struct Walker {
    person: usize,
    store: Bit,
    at: Bit,
    /// The cells still to be stepped on. A shortest path never touches itself, so just one of
    /// them is next to `at`.
    route: Bits,
}

/// The minute in which the last person arrives.
pub fn last_arrival(town: &Town) -> usize {
    simulate(town).expect(PROMISE)
}

pub(crate) fn simulate(town: &Town) -> Result<usize, CutOff> {
    let camps = town.camps.iter().fold(Bits::EMPTY, |camps, &camp| camps | Bits::of(Bit::of(camp)));
    let mut map = Map { open: Bits::square(town.size), rings: Vec::with_capacity(32) };
    let mut walkers: Vec<Walker> = Vec::with_capacity(town.stores.len());
    let mut minute = 0;
    while minute < town.stores.len() || !walkers.is_empty() {
        minute += 1;
        let mut reached = Bits::EMPTY;
        for Walker { person, store, at, route } in &mut walkers {
            let (store, around) = (*store, Bits::around(*at));
            if (*route - map.open).is_empty() {
                *at = (*route & around).first();
                *route = *route - around;
            } else {
                (*at, *route) =
                    map.best_way(around, store).ok_or(CutOff { person: *person, minute })?;
            }
            reached = reached | (Bits::of(*at) & Bits::of(store));
        }
        map.open = map.open - reached;
        walkers.retain(|walker| walker.at != walker.store);

        let person = minute - 1;
        if let Some(store) = town.stores.get(person).copied().map(Bit::of) {
            let (at, route) = map.best_way(camps, store).ok_or(CutOff { person, minute })?;
            map.open = map.open - Bits::of(at);
            walkers.push(Walker { person, store, at, route });
        }
    }
    Ok(minute)
}

struct Map {
    open: Bits,
    /// During a search, the cells at each distance from the store.
    rings: Vec<Bits>,
}

impl Map {
    /// The best of the `starts`, and the cells after it on the best route to the store.
    fn best_way(&mut self, starts: Bits, store: Bit) -> Option<(Bit, Bits)> {
        let (mut ring, mut unseen) = (Bits::of(store), self.open);
        while (ring & starts).is_empty() {
            self.rings.push(ring);
            unseen = unseen - ring;
            ring = ring.spread() & unseen;
            if ring.is_empty() {
                return None;
            }
        }
        let start = (ring & starts).first();
        let (mut at, mut route) = (start, Bits::EMPTY);
        while let Some(nearer) = self.rings.pop() {
            at = (Bits::around(at) & nearer).first();
            route = route | Bits::of(at);
        }
        Some((start, route))
    }
}
