//! A solution of bread that makes the mistakes named by its argument, joined by `+`. The order
//! of a search follows a colon, as in `camp-first-found:drul`. Whoever is stuck, panics.

use std::collections::{BTreeSet, HashMap};

type Cell = (i32, i32);

struct Town {
    mistake: String,
    n: i32,
    camps: Vec<Cell>,
    stores: Vec<Cell>,
    closed: Vec<Cell>,
}

pub fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|token| token.parse().unwrap()).collect();
    let (n, m) = (numbers[0], numbers[1] as usize);
    let camps = (0..n * n).filter(|&at| numbers[2 + at as usize] == 1).map(|at| (at / n, at % n));
    let stores = numbers[numbers.len() - 2 * m..].chunks(2).map(|pair| (pair[0] - 1, pair[1] - 1));
    let mistake = std::env::args().nth(1).unwrap();
    let town =
        Town { mistake, n, camps: camps.collect(), stores: stores.collect(), closed: vec![] };
    assert!(!(town.is("arrays-too-short") && (n == 15 || m == 30)));
    println!("{}", town.run());
}

impl Town {
    fn is(&self, mistake: &str) -> bool {
        self.mistake.split(['+', ':']).any(|made| made == mistake)
    }

    /// The four letters after this text, or else the right order.
    fn order(&self, before: &str) -> &str {
        self.mistake.split_once(before).map_or("ulrd", |(_, rest)| &rest[..4])
    }

    fn run(mut self) -> usize {
        let m = self.stores.len();
        let (mut places, mut routes) = (Vec::<BTreeSet<Cell>>::new(), vec![vec![]; m]);
        let mut arrivals = vec![0; m];
        let is_early = self.is("place-before-move") || self.is("move-on-entry");
        for t in 1..500 {
            if is_early && t <= m {
                places.push([self.enter(t - 1)].into());
            }
            let mut order: Vec<_> =
                (0..m.min(t - 1 + usize::from(self.is("move-on-entry")))).collect();
            order.retain(|&person| arrivals[person] == 0);
            if self.is("mid-minute-last-first") {
                order.reverse();
            }
            let mut reached = vec![];
            for person in order {
                let store = self.stores[person];
                places[person] = self.advance(&places[person], store, &mut routes[person]);
                if places[person].contains(&store) {
                    arrivals[person] = t;
                    reached.push(store);
                }
                if self.mistake.contains("mid-minute") {
                    self.closed.append(&mut reached);
                }
            }
            if !self.is("camp-before-stores-close") {
                self.closed.append(&mut reached);
            }
            if !is_early && t <= m {
                places.push([self.enter(t - 1)].into());
            }
            self.closed.append(&mut reached);
            if !arrivals.contains(&0) {
                return if self.is("last-person-decides") { arrivals[m - 1] } else { t };
            }
        }
        panic!("someone never arrives");
    }

    fn enter(&mut self, person: usize) -> Cell {
        let store = self.stores[person];
        let found = self.search(store, false);
        let free = self.camps.iter().filter(|camp| !self.closed.contains(camp));
        let keys = free.filter_map(|&camp @ (row, column)| {
            let seen = found.get(&camp).copied();
            let distance = match seen {
                _ if self.is("camp-manhattan") => manhattan(camp, store),
                None if self.is("unreachable-camp-wins") => 0,
                _ => seen?.0,
            };
            let ties = [
                (
                    "camp-first-found",
                    seen.map_or(if distance == 0 { 0 } else { 999 }, |seen| seen.1),
                ),
                ("camp-column-first", column),
                ("camp-highest-row", -row),
                ("camp-highest-column", row * 16 - column),
            ];
            Some((
                (distance, ties.into_iter().find(|tie| self.is(tie.0)).map_or(0, |tie| tie.1)),
                camp,
            ))
        });
        let (_, camp) = keys.min().unwrap();
        self.closed.push(camp);
        camp
    }

    fn advance(
        &self,
        places: &BTreeSet<Cell>,
        store: Cell,
        route: &mut Vec<Cell>,
    ) -> BTreeSet<Cell> {
        if self.is("all-routes") {
            let spread = places.iter().flat_map(|&place| around(place, "ulrd"));
            return spread.filter(|&cell| self.is_open(cell, store, true)).collect();
        }
        let is_kept = route.first().is_some_and(|&next| {
            self.is("route-fixed") || (self.is("route-lazy") && self.is_open(next, store, true))
        });
        if !is_kept {
            let found = self.search(store, true);
            *route = vec![self.step(*places.first().unwrap(), store, &found)];
            while self.mistake.contains("route-") && route[route.len() - 1] != store {
                assert!(route.len() < 1000, "the route goes round in a circle");
                route.push(self.step(route[route.len() - 1], store, &found));
            }
        }
        [route.remove(0)].into()
    }

    fn step(&self, from: Cell, store: Cell, found: &HashMap<Cell, (i32, i32)>) -> Cell {
        let is_inside = |&(row, column): &Cell| row.min(column) >= 0 && row.max(column) < self.n;
        let keys = around(from, self.order("move-order-")).filter(is_inside).filter_map(|to| {
            let (is_open, seen) = (self.is_open(to, store, true), found.get(&to).copied());
            let distance = match seen {
                _ if self.is("move-greedy") => is_open.then(|| manhattan(to, store))?,
                None if is_open && self.is("unreachable-step-wins") => return Some(((0, 0), to)),
                None if !is_open && self.is("step-onto-wall") => {
                    around(to, "ulrd").filter_map(|next| found.get(&next)).min()?.0 + 1
                }
                _ => seen?.0,
            };
            Some((
                (
                    distance,
                    if self.is("move-from-store") { seen.map_or(999, |seen| seen.1) } else { 0 },
                ),
                to,
            ))
        });
        keys.min_by_key(|&(key, _)| key).unwrap().1
    }

    /// Each cell's distance from the store, and its turn in the queue.
    fn search(&self, store: Cell, is_walking: bool) -> HashMap<Cell, (i32, i32)> {
        let caps = [("distance-cap", 2 * self.n), ("distance-cap-of-64", 64)];
        let cap = caps.into_iter().find(|cap| self.is(cap.0)).map_or(i32::MAX, |cap| cap.1);
        let order = self.order(if is_walking { "move-from-store:" } else { "camp-first-found:" });
        let (mut found, mut queue) = (HashMap::from([(store, (0, 0))]), vec![store]);
        for turn in 0.. {
            let Some(&cell) = queue.get(turn) else { break };
            let distance = found[&cell].0 + 1;
            for next in around(cell, order) {
                if distance < cap
                    && !found.contains_key(&next)
                    && self.is_open(next, store, is_walking)
                {
                    found.insert(next, (distance, queue.len() as i32));
                    queue.push(next);
                }
            }
        }
        found
    }

    fn is_open(&self, cell: Cell, own_store: Cell, is_walking: bool) -> bool {
        let is_wall = match (self.closed.contains(&cell), self.camps.contains(&cell)) {
            (is_closed, true) => {
                (is_closed && !self.is("camp-never-blocked"))
                    || (is_walking && self.is("free-camps-block"))
            }
            _ if cell == own_store || !self.stores.contains(&cell) => false,
            (is_closed, _) => {
                (is_closed && !self.is("store-never-blocked")) || self.is("open-stores-block")
            }
        };
        (0..self.n).contains(&cell.0) && (0..self.n).contains(&cell.1) && !is_wall
    }
}

fn around((row, column): Cell, order: &str) -> impl Iterator<Item = Cell> {
    order.chars().map(move |way| match way {
        'u' => (row - 1, column),
        'l' => (row, column - 1),
        'r' => (row, column + 1),
        _ => (row + 1, column),
    })
}

fn manhattan(a: Cell, b: Cell) -> i32 {
    (a.0 - b.0).abs() + (a.1 - b.1).abs()
}
