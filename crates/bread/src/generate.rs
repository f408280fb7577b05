//! Families of towns, and simpler versions of a town.
//!
//! Most mistakes show only when people get in each other's way, which they seldom do in a uniform
//! town. So most families have no camp to spare, and make the routes cross.

use harness::{Cell, Dice, Family, shorter};

use crate::Town;
use crate::input::{MOST_PEOPLE, SIZES, most_people};

pub const FAMILIES: &[Family<Town>] = &[
    Family::random("cut-off-camps", cut_off_camps),
    Family::random("tied-camps", tied_camps),
    Family::random("crowded-stores", crowded_stores),
    Family::random("crossing-routes", crossing_routes),
    Family::random("long-walks", long_walks),
    Family::random("detours", detours),
];

pub const WORKLOADS: &[Family<Town>] = &[
    Family::random("small", |dice| uniform(5, 3, 3, dice)),
    Family::random("medium", |dice| uniform(10, 12, 12, dice)),
    Family::random("max", |dice| uniform(15, 30, 30, dice)),
];

/// Uniform towns. Only these often leave a free camp out of reach.
fn cut_off_camps(dice: &mut Dice) -> Town {
    let size = dice.size(SIZES);
    let people = dice.range(1..=most_people(size));
    let camps = dice.range(people..=(size * size - people).min(3 * people));
    uniform(size, people, camps, dice)
}

/// Many camps, so that several are often equally near.
fn tied_camps(dice: &mut Dice) -> Town {
    let size = dice.size(SIZES);
    let people = crowd(size, dice);
    let camps = dice.range(people..=size * size - people);
    uniform(size, people, camps, dice)
}

/// The stores huddle round one point, and shut each other in as they close.
fn crowded_stores(dice: &mut Dice) -> Town {
    let size = dice.size(4..=*SIZES.end());
    let people = crowd(size, dice);
    let centre = Cell::new(dice.range(0..=size - 1), dice.range(0..=size - 1));
    let mut stores = ranked(size, dice, |cell| cell.steps_to(centre));
    let mut camps = stores.split_off(people);
    dice.shuffle(&mut stores);
    dice.shuffle(&mut camps);
    camps.truncate(people);
    Town::draft(size, camps, stores)
}

/// Camps on one side and stores on the other, so that everyone is walking at once.
fn crossing_routes(dice: &mut Dice) -> Town {
    let size = dice.size(4..=*SIZES.end());
    let people = crowd(size, dice);
    let slope = dice.range(0..=1);
    apart(size, people, dice, |cell| cell.row + slope * cell.column)
}

/// A few people, who cross an open town from corner to corner.
fn long_walks(dice: &mut Dice) -> Town {
    let size = dice.size(SIZES);
    let people = dice.range(1..=size.min(4));
    apart(size, people, dice, |cell| cell.row + cell.column)
}

/// Most people live next to their stores, and so build walls across the town, with the gaps at
/// alternate ends. The last few must wind through them.
fn detours(dice: &mut Dice) -> Town {
    let size = dice.size(3..=*SIZES.end());
    let (mut camps, mut stores) = (Vec::new(), Vec::new());
    let late = dice.range(1..=size.min(5) - 2);
    for (wall, row) in (1..size - 1).step_by(dice.range(2..=3)).enumerate() {
        let pairs = (size - 1) / 2;
        let first = if wall % 2 == 0 { 0 } else { size - 2 * pairs };
        for column in (first..).step_by(2).take(pairs.min(MOST_PEOPLE - late - stores.len())) {
            camps.push(Cell::new(row, column));
            stores.push(Cell::new(row, column + 1));
        }
    }
    camps.extend((0..late).map(|column| Cell::new(size - 1, column)));
    stores.extend((0..late).map(|column| Cell::new(0, column)));
    turned(&Town::draft(size, camps, stores), dice)
}

/// Up to as many people as can usually all arrive, and often just that many.
fn crowd(size: usize, dice: &mut Dice) -> usize {
    let most = most_people(size).min(size * size / 4 + 1);
    if dice.chance(0.3) { most } else { dice.range(2..=most) }
}

fn uniform(size: usize, people: usize, camps: usize, dice: &mut Dice) -> Town {
    let cells = ranked(size, dice, |_| 0);
    Town::draft(size, cells[people..][..camps].to_vec(), cells[..people].to_vec())
}

/// Stores where `rank` is low, and as many camps where it is high.
fn apart(size: usize, people: usize, dice: &mut Dice, rank: impl Fn(Cell) -> usize) -> Town {
    let cells = ranked(size, dice, rank);
    let mut stores = cells[..people].to_vec();
    dice.shuffle(&mut stores);
    turned(&Town::draft(size, cells[cells.len() - people..].to_vec(), stores), dice)
}

/// All cells, roughly in the order of `rank`.
fn ranked(size: usize, dice: &mut Dice, rank: impl Fn(Cell) -> usize) -> Vec<Cell> {
    let blur = dice.range(2..=size + 2);
    let mut cells: Vec<_> = Cell::all(size).collect();
    dice.shuffle(&mut cells);
    let mut keyed: Vec<_> =
        cells.into_iter().map(|cell| (rank(cell) + dice.range(0..=blur), cell)).collect();
    keyed.sort_by_key(|&(key, _)| key);
    keyed.into_iter().map(|(_, cell)| cell).collect()
}

/// One of the town's eight rotations and reflections, since the tie rules favour directions.
fn turned(town: &Town, dice: &mut Dice) -> Town {
    let [flip_rows, flip_columns, swap] = [(); 3].map(|()| dice.chance(0.5));
    let flipped = |line, flip| if flip { town.size - 1 - line } else { line };
    moved(town, town.size, |cell| {
        let (row, column) = (flipped(cell.row, flip_rows), flipped(cell.column, flip_columns));
        Some(if swap { Cell::new(column, row) } else { Cell::new(row, column) })
    })
}

/// The town with every camp and store moved, or left out.
fn moved(town: &Town, size: usize, to: impl Fn(Cell) -> Option<Cell>) -> Town {
    let all = |cells: &[Cell]| cells.iter().filter_map(|&cell| to(cell)).collect();
    Town::draft(size, all(&town.camps), all(&town.stores))
}

/// Towns with fewer people, then with a row and a column less, then with fewer camps.
pub fn simpler(town: &Town) -> impl Iterator<Item = Town> {
    let fewer_people = shorter(&town.stores).map(|stores| Town { stores, ..town.clone() });
    let smaller = Cell::all(town.size).map(|cut| {
        let closed_up = |line: usize, cut| (line != cut).then(|| line - usize::from(line > cut));
        moved(town, town.size - 1, |cell| {
            Some(Cell::new(closed_up(cell.row, cut.row)?, closed_up(cell.column, cut.column)?))
        })
    });
    // Whoever leaves takes a camp along, or the others would move to it.
    let fewer_of_both = town.stores.iter().flat_map(move |&store| {
        let mut camps = town.camps.clone();
        camps.sort_by_key(|camp| camp.steps_to(store));
        camps.into_iter().take(3).map(move |camp| {
            moved(town, town.size, |cell| (cell != store && cell != camp).then_some(cell))
        })
    });
    let fewer_camps = shorter(&town.camps).map(|camps| Town { camps, ..town.clone() });
    fewer_people.chain(fewer_of_both).chain(smaller).chain(fewer_camps)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::{bfs, bitboard, priority_queue};

    /// `bfs` decides which towns are valid, so a fault in it could hide by refusing them.
    #[rstest]
    fn variants_agree_on_who_is_cut_off_and_when(
        #[values(cut_off_camps, crowded_stores, crossing_routes)] family: fn(&mut Dice) -> Town,
    ) {
        let mut cut_off = 0;
        for seed in 0..2000 {
            let town = family(&mut Dice::new(seed));
            let outcome = bfs::simulate(&town);
            assert_eq!(priority_queue::simulate(&town), outcome, "{town}");
            assert_eq!(bitboard::simulate(&town), outcome, "{town}");
            cut_off += usize::from(outcome.is_err());
        }
        assert!((100..1900).contains(&cut_off), "{cut_off} towns were invalid");
    }
}
