//! The town, as a program with one [`Mistake`] runs it.
//!
//! Apart from the order of a minute, there are three decisions to get wrong: what is a wall, which
//! camp, and which step.

use harness::Prediction;

use super::Mistake::{self, *};
use crate::Town;
use crate::grid::{Cell, Grid};

/// Nobody who is still walking after this many minutes will ever arrive.
const FOR_EVER: usize = 600;

pub fn predict(town: &Town, mistake: Mistake) -> Prediction {
    let simulation = Simulation { town, mistake, used: Grid::filled(false) };
    simulation.run().map_or(Prediction::Fails, Prediction::prints)
}

struct Simulation<'a> {
    town: &'a Town,
    mistake: Mistake,
    /// Taken camps and reached stores.
    used: Grid<bool>,
}

struct Walker {
    store: Cell,
    /// One cell, unless the walker spreads over all routes.
    places: Vec<Cell>,
    /// The steps that the walker means to take, last first.
    route: Vec<Cell>,
}

/// What a BFS from a store finds for each cell: its distance, and its turn in the queue.
type Search = Grid<Option<(u8, u8)>>;

impl Simulation<'_> {
    /// The minute of the last arrival, unless someone is stuck.
    fn run(mut self) -> Option<usize> {
        let mut walkers = Vec::new();
        for minute in 1..FOR_EVER {
            let mut store = self.town.stores.get(minute - 1);
            let mut newcomer = None;
            if matches!(self.mistake, PlaceBeforeMove | MoveOnEntry)
                && let Some(&store) = store.take()
            {
                newcomer = Some(self.enter(store)?);
                walkers.extend(newcomer.take_if(|_| self.mistake == MoveOnEntry));
            }
            for walker in &mut walkers {
                self.advance(walker)?;
                if self.mistake == BlockMidMinute && walker.places == [walker.store] {
                    self.used[walker.store] = true;
                }
            }
            for walker in walkers.extract_if(.., |walker| walker.places.contains(&walker.store)) {
                self.used[walker.store] = true;
            }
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

    fn enter(&mut self, store: Cell) -> Option<Walker> {
        let camp = self.camp(store)?;
        self.used[camp] = true;
        Some(Walker { store, places: vec![camp], route: Vec::new() })
    }

    fn advance(&self, walker: &mut Walker) -> Option<()> {
        if self.mistake == AllRoutes {
            let spread = walker.places.iter().flat_map(|place| place.neighbours(self.town.size));
            walker.places = spread.filter(|&cell| !self.used[cell]).collect();
            walker.places.sort();
            walker.places.dedup();
            return Some(());
        }
        let keeps_route = walker.route.last().is_some_and(|&next| match self.mistake {
            RouteFixed => true,
            RouteLazy => !self.used[next],
            _ => false,
        });
        if !keeps_route {
            let search = self.search(walker.store, true);
            walker.route = vec![self.step(walker.places[0], walker.store, &search)?];
            while matches!(self.mistake, RouteFixed | RouteLazy) && walker.route[0] != walker.store
            {
                walker.route.insert(0, self.step(walker.route[0], walker.store, &search)?);
            }
        }
        walker.places[0] = walker.route.pop()?;
        Some(())
    }

    fn is_wall(&self, cell: Cell, is_walking: bool) -> bool {
        let is_camp = || self.town.camps.contains(&cell);
        match self.mistake {
            StoreNeverBlocked => self.used[cell] && is_camp(),
            CampNeverBlocked => self.used[cell] && !is_camp(),
            FreeCampsBlock => self.used[cell] || (is_walking && is_camp()),
            OpenStoresBlock => self.used[cell] || self.town.stores.contains(&cell),
            _ => self.used[cell],
        }
    }

    fn camp(&self, store: Cell) -> Option<Cell> {
        let search = self.search(store, false);
        let rank = |camp: Cell| match self.mistake {
            CampManhattan => Some((camp.steps_to(store) as u8, 0)),
            CampFirstFound => search[camp],
            CampColumnFirst => Some((search[camp]?.0, camp.column() as u8)),
            UnreachableCampWins => Some((search[camp].unwrap_or_default().0, 0)),
            _ => Some((search[camp]?.0, 0)),
        };
        best(self.town.camps.iter().copied().filter(|&camp| !self.used[camp]), rank)
    }

    fn step(&self, from: Cell, store: Cell, search: &Search) -> Option<Cell> {
        let rank = |to: Cell| match self.mistake {
            MoveOrderUrdl => Some((search[to]?.0, u8::from(to.column() < from.column()))),
            MoveOrderUdlr => Some((search[to]?.0, u8::from(to.row() == from.row()))),
            MoveFromStore => search[to],
            MoveGreedy => (!self.used[to]).then(|| (to.steps_to(store) as u8, 0)),
            _ => Some((search[to]?.0, 0)),
        };
        best(from.neighbours(self.town.size), rank)
    }

    fn search(&self, store: Cell, is_walking: bool) -> Search {
        let infinity = if self.mistake == DistanceCap { 2 * self.town.size as u8 } else { u8::MAX };
        let mut found = Grid::filled(None);
        found[store] = Some((0, 0));
        let (mut queue, mut turn) = (vec![(store, 0)], 0);
        while let Some(&(cell, distance)) = queue.get(turn) {
            cell.neighbours(self.town.size).for_each(|next| {
                if found[next].is_none()
                    && distance + 1 < infinity
                    && !self.is_wall(next, is_walking)
                {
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
    cells.filter_map(|cell| Some((rank(cell)?, cell))).min().map(|(_, cell)| cell)
}
