//! The town: how it is read, and its canonical text.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use harness::{InputError, Reader, spaced};

use crate::bfs;
use crate::grid::{Cell, cells};

pub const SIZES: RangeInclusive<usize> = 2..=15;
pub const MOST_PEOPLE: usize = 30;

/// Why the variants may take it that nobody is cut off.
pub const PROMISE: &str = "everyone arrives in a town that has been read";

/// A town within the limits, in which everyone arrives. Make one with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Town {
    pub(crate) size: usize,
    /// In reading order.
    pub(crate) camps: Vec<Cell>,
    /// Each person's store. In the code, people are counted from 0.
    pub(crate) stores: Vec<Cell>,
}

/// The first person who finds no camp, or no way on.
#[derive(Debug, PartialEq, Eq)]
pub struct CutOff {
    pub person: usize,
    pub minute: usize,
}

impl Town {
    /// A town that may break any of the rules.
    pub(crate) fn draft(size: usize, mut camps: Vec<Cell>, stores: Vec<Cell>) -> Self {
        camps.sort();
        Self { size, camps, stores }
    }
}

/// Each person needs a cell for a camp and another for a store.
pub fn most_people(size: usize) -> usize {
    MOST_PEOPLE.min(size * size / 2)
}

pub fn read(reader: &mut Reader) -> Result<Town, InputError> {
    let size = reader.number("the size n", SIZES)?;
    let people = reader.number("the number of people m", 1..=most_people(size))?;

    let mut camps = Vec::new();
    for cell in cells(size) {
        if reader.number(format_args!("the cell {cell}"), 0..=1)? == 1 {
            camps.push(cell);
        }
    }
    let (found, most) = (camps.len(), size * size - people);
    if !(people..=most).contains(&found) {
        return Err(reader.refuse(format!("expected {people} to {most} camps, found {found}")));
    }

    let (mut stores, mut marks) = (Vec::new(), Vec::new());
    for person in 1..=people {
        let row = reader.number(format_args!("the row of store {person}"), 1..=size)?;
        let mark = reader.mark();
        let column = reader.number(format_args!("the column of store {person}"), 1..=size)?;
        let store = Cell::new(row - 1, column - 1);
        for (taken, what) in [(&camps, "a camp"), (&stores, "another store")] {
            if taken.contains(&store) {
                let cause =
                    format!("expected a free cell for store {person}, found {what} at {store}");
                return Err(reader.refuse_at(mark, cause));
            }
        }
        stores.push(store);
        marks.push(mark);
    }

    let town = Town { size, camps, stores };
    match bfs::simulate(&town) {
        Ok(_) => Ok(town),
        Err(cut_off) => Err(reader.refuse_at(marks[cut_off.person], cut_off)),
    }
}

impl FromStr for Town {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Reader::whole(text, read)
    }
}

impl fmt::Display for Town {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} {}", self.size, self.stores.len())?;
        let mut rows = vec![vec!["0"; self.size]; self.size];
        self.camps.iter().for_each(|camp| rows[camp.row()][camp.column()] = "1");
        rows.iter().try_for_each(|row| writeln!(f, "{}", spaced(row)))?;
        self.stores
            .iter()
            .try_for_each(|store| writeln!(f, "{} {}", store.row() + 1, store.column() + 1))
    }
}

impl fmt::Display for CutOff {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (person, minute) = (self.person + 1, self.minute);
        let plight = if person == minute { "has no free camp in reach" } else { "is cut off" };
        write!(f, "expected everyone to arrive, but person {person} {plight} in minute {minute}")
    }
}
