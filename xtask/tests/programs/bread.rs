//! A solution of bread that makes the mistake named by its argument. Whoever is stuck, panics.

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
        self.mistake == mistake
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
            if !self.is("stores-close-after-entry") {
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
            let key = match &*self.mistake {
                "camp-manhattan" => (manhattan(camp, store), 0),
                "unreachable-camp-wins" => (seen.map_or(0, |seen| seen.0), 0),
                "camp-first-found" => seen?,
                "camp-column-first" => (seen?.0, column),
                "camp-highest-row" => (seen?.0, -row),
                "camp-highest-column" => (seen?.0, row * 16 - column),
                _ => (seen?.0, 0),
            };
            Some((key, camp))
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
            return spread.filter(|&cell| self.is_open(cell, true)).collect();
        }
        let is_kept = route.first().is_some_and(|&next| {
            self.is("route-fixed") || (self.is("route-lazy") && self.is_open(next, true))
        });
        if !is_kept {
            let found = self.search(store, true);
            *route = vec![self.step(*places.first().unwrap(), store, &found)];
            while self.mistake.starts_with("route-") && route[route.len() - 1] != store {
                route.push(self.step(route[route.len() - 1], store, &found));
            }
        }
        [route.remove(0)].into()
    }

    fn step(&self, from: Cell, store: Cell, found: &HashMap<Cell, (i32, i32)>) -> Cell {
        let order = self.mistake.strip_prefix("move-order-").unwrap_or("ulrd");
        let keys = around(from, order).filter_map(|to| {
            let key = match &*self.mistake {
                "move-greedy" => self.is_open(to, true).then(|| manhattan(to, store))?,
                "move-from-store" => found.get(&to)?.1,
                _ => found.get(&to)?.0,
            };
            Some((key, to))
        });
        keys.min_by_key(|&(key, _)| key).unwrap().1
    }

    /// Each cell's distance from the store, and its turn in the queue.
    fn search(&self, store: Cell, is_walking: bool) -> HashMap<Cell, (i32, i32)> {
        let cap = match &*self.mistake {
            "distance-cap" => 2 * self.n,
            "distance-cap-of-64" => 64,
            _ => i32::MAX,
        };
        let (mut found, mut queue) = (HashMap::from([(store, (0, 0))]), vec![store]);
        for turn in 0.. {
            let Some(&cell) = queue.get(turn) else { break };
            let distance = found[&cell].0 + 1;
            for next in around(cell, "ulrd") {
                if distance < cap && !found.contains_key(&next) && self.is_open(next, is_walking) {
                    found.insert(next, (distance, queue.len() as i32));
                    queue.push(next);
                }
            }
        }
        found
    }

    fn is_open(&self, cell: Cell, is_walking: bool) -> bool {
        let (is_camp, is_store) = (|| self.camps.contains(&cell), || self.stores.contains(&cell));
        let is_closed = self.closed.contains(&cell);
        let is_wall = match &*self.mistake {
            "store-never-blocked" => is_closed && !is_store(),
            "camp-never-blocked" => is_closed && !is_camp(),
            "free-camps-block" => is_closed || (is_walking && is_camp()),
            "open-stores-block" => is_closed || is_store(),
            _ => is_closed,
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
