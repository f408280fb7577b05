//! The town, as a program with some mistakes runs it.
//!
//! Apart from the order of a minute, there are three decisions to get wrong: what is a wall, which
//! camp, and which step. Each is one function, so that mistakes in different ones combine.

use harness::{Cell, Grid, Mistakes, Prediction};

use super::orders::{self, RIGHT_ORDER};
use crate::Town;

/// Nobody who is still walking after this many minutes will ever arrive.
const FOR_EVER: usize = 600;

pub fn predict(town: &Town, mistakes: Mistakes) -> Prediction {
    let mut simulation = Simulation {
        town,
        mistakes,
        is_taken: Grid::filled(town.size, false),
        walls_for_camps: Grid::filled(town.size, false),
        walls_for_steps: Grid::filled(town.size, false),
    };
    if mistakes.has("free-camps-block") {
        town.camps.iter().for_each(|&camp| simulation.walls_for_steps[camp] = true);
    }
    if mistakes.has("open-stores-block") {
        town.stores.iter().for_each(|&store| simulation.block(store));
    }
    simulation.run().map_or(Prediction::Fails, Prediction::prints)
}

struct Simulation<'a> {
    town: &'a Town,
    mistakes: Mistakes<'a>,
    is_taken: Grid<bool>,
    walls_for_camps: Grid<bool>,
    walls_for_steps: Grid<bool>,
}

struct Walker {
    store: Cell,
    /// One cell, unless the walker follows all routes at once.
    places: Vec<Cell>,
    /// The steps that the walker means to take, last first.
    route: Vec<Cell>,
}

/// What a BFS from a store finds for each cell: its distance, and its turn in the queue.
type Search = Grid<Option<(u8, u8)>>;

impl Simulation<'_> {
    /// The minute of the last arrival, unless someone is stuck.
    fn run(mut self) -> Option<usize> {
        let has = |name| self.mistakes.has(name);
        let (moves_on_entry, closes_at_once) = (has("move-on-entry"), has("block-mid-minute"));
        let (enters_first, closes_last) =
            (moves_on_entry || has("place-before-move"), has("camp-before-stores-close"));
        let mut walkers = Vec::new();
        for minute in 1..FOR_EVER {
            let mut store = self.town.stores.get(minute - 1);
            let mut newcomer = None;
            if let Some(&store) = store.take_if(|_| enters_first) {
                newcomer = Some(self.enter(store)?);
                walkers.extend(newcomer.take_if(|_| moves_on_entry));
            }
            for walker in &mut walkers {
                self.advance(walker)?;
                if closes_at_once && walker.places.contains(&walker.store) {
                    self.close(walker.store);
                }
            }
            if let Some(&store) = store.take_if(|_| closes_last) {
                newcomer = Some(self.enter(store)?);
            }
            walkers
                .extract_if(.., |it| it.places.contains(&it.store))
                .for_each(|it| self.close(it.store));
            if let Some(&store) = store {
                newcomer = Some(self.enter(store)?);
            }
            walkers.extend(newcomer);
            if walkers.is_empty() && minute >= self.town.stores.len() {
                return Some(minute);
            }
        }
        None
    }

    fn block(&mut self, cell: Cell) {
        (self.walls_for_camps[cell], self.walls_for_steps[cell]) = (true, true);
    }

    fn close(&mut self, store: Cell) {
        if !self.mistakes.has("store-never-blocked") {
            self.block(store);
        }
    }

    fn enter(&mut self, store: Cell) -> Option<Walker> {
        let camp = self.camp(store)?;
        self.is_taken[camp] = true;
        if !self.mistakes.has("camp-never-blocked") {
            self.block(camp);
        }
        Some(Walker { store, places: vec![camp], route: Vec::new() })
    }

    /// Nobody takes their own store for a wall.
    fn is_open(&self, cell: Cell, store: Cell) -> bool {
        cell == store || !self.walls_for_steps[cell]
    }

    fn advance(&self, Walker { store, places, route }: &mut Walker) -> Option<()> {
        if self.mistakes.has("all-routes") {
            let spread = places.iter().flat_map(|place| place.neighbours(self.town.size));
            *places = spread.filter(|&cell| self.is_open(cell, *store)).collect();
            places.sort();
            places.dedup();
            return (!places.is_empty()).then_some(());
        }
        let (is_fixed, is_lazy) =
            (self.mistakes.has("route-fixed"), self.mistakes.has("route-lazy"));
        if !route.last().is_some_and(|&next| is_fixed || self.is_open(next, *store)) {
            // Only a mistake in the route, or one about cells out of reach, needs the whole town.
            let is_whole = is_fixed || is_lazy || self.mistakes.has("unreachable-step-wins");
            let is_enough = |cell: Cell| !is_whole && cell.steps_to(places[0]) == 1;
            let search = self.search(*store, &self.walls_for_steps, "move-from-store", is_enough);
            *route = vec![self.step(places[0], *store, &search)?];
            while (is_fixed || is_lazy) && route[0] != *store {
                let next =
                    self.step(route[0], *store, &search).filter(|_| route.len() < FOR_EVER)?;
                route.insert(0, next);
            }
        }
        places[0] = route.pop()?;
        Some(())
    }

    fn camp(&self, store: Cell) -> Option<Cell> {
        let has = |name| self.mistakes.has(name);
        let search = self.search(store, &self.walls_for_camps, "camp-first-found", |_| false);
        let (by_manhattan, unreachable_wins) =
            (has("camp-manhattan"), has("unreachable-camp-wins"));
        let (by_turn, by_column) = (has("camp-first-found"), has("camp-column-first"));
        let rank = |camp: Cell| {
            let (distance, turn) = match search[camp] {
                found if by_manhattan => {
                    (camp.steps_to(store) as u8, found.map_or(u8::MAX, |it| it.1))
                }
                found if unreachable_wins => found.unwrap_or_default(),
                found => found?,
            };
            Some((
                distance,
                if by_turn {
                    turn
                } else if by_column {
                    camp.column as u8
                } else {
                    0
                },
            ))
        };
        best(self.town.camps.iter().copied().filter(|&camp| !self.is_taken[camp]), rank)
    }

    fn step(&self, from: Cell, store: Cell, search: &Search) -> Option<Cell> {
        let has = |name| self.mistakes.has(name);
        let (is_greedy, unreachable_wins) = (has("move-greedy"), has("unreachable-step-wins"));
        let (takes_walls, by_turn) = (has("step-onto-wall"), has("move-from-store"));
        let rank = |to: Cell| {
            let (distance, turn) = match (search[to], self.is_open(to, store)) {
                (found, true) if is_greedy => {
                    (to.steps_to(store) as u8, found.map_or(u8::MAX, |it| it.1))
                }
                (None, true) if unreachable_wins => (0, 0),
                (None, false) if takes_walls => {
                    let (distance, _) =
                        to.neighbours(self.town.size).filter_map(|it| search[it]).min()?;
                    (distance + 1, u8::MAX)
                }
                (found, _) => found?,
            };
            Some((distance, if by_turn { turn } else { 0 }))
        };
        best(self.around(from, self.order("move-order")), rank)
    }

    fn order(&self, pitfall: &str) -> [(isize, isize); 4] {
        orders::steps(self.mistakes.member(pitfall).unwrap_or(RIGHT_ORDER))
    }

    fn around(&self, cell: Cell, order: [(isize, isize); 4]) -> impl Iterator<Item = Cell> {
        let step = move |(down, right)| {
            Cell::new(cell.row.wrapping_add_signed(down), cell.column.wrapping_add_signed(right))
        };
        order.into_iter().map(step).filter(|next| next.row.max(next.column) < self.town.size)
    }

    /// It goes in the order of the `pitfall`, and stops once it has found all cells that are as
    /// near as one that `is_enough`.
    fn search(
        &self,
        store: Cell,
        walls: &Grid<bool>,
        pitfall: &str,
        is_enough: impl Fn(Cell) -> bool,
    ) -> Search {
        let infinity =
            if self.mistakes.has("distance-cap") { 2 * self.town.size as u8 } else { u8::MAX };
        let (order, mut found) = (self.order(pitfall), Grid::filled(self.town.size, None));
        found[store] = Some((0, 0));
        let (mut queue, mut turn) = (Vec::with_capacity(self.town.size.pow(2)), 0);
        queue.push((store, 0));
        while let Some(&(cell, distance)) =
            queue.get(turn).filter(|it| it.1 + 1 < infinity && !is_enough(it.0))
        {
            self.around(cell, order).for_each(|next| {
                if found[next].is_none() && !walls[next] {
                    found[next] = Some((distance + 1, queue.len() as u8));
                    queue.push((next, distance + 1));
                }
            });
            turn += 1;
        }
        found
    }
}

/// The first of the cells with the lowest rank. A cell with no rank is out of the running.
fn best(
    cells: impl Iterator<Item = Cell>,
    rank: impl Fn(Cell) -> Option<(u8, u8)>,
) -> Option<Cell> {
    cells
        .filter_map(|cell| Some((rank(cell)?, cell)))
        .min_by_key(|ranked| ranked.0)
        .map(|ranked| ranked.1)
}
