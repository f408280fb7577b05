//! The town: its limits, and its canonical text.

use std::fmt;
use std::ops::RangeInclusive;

use harness::Cell;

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

impl fmt::Display for Town {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} {}", self.size, self.stores.len())?;
        let mut rows = vec![format!("{}0\n", "0 ".repeat(self.size - 1)); self.size];
        for camp in &self.camps {
            rows[camp.row].replace_range(2 * camp.column..=2 * camp.column, "1");
        }
        f.write_str(&rows.concat())?;
        self.stores
            .iter()
            .try_for_each(|store| writeln!(f, "{} {}", store.row + 1, store.column + 1))
    }
}

impl fmt::Display for CutOff {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (person, minute) = (self.person + 1, self.minute);
        let plight = if person == minute { "has no free camp in reach" } else { "is cut off" };
        write!(f, "expected everyone to arrive, but person {person} {plight} in minute {minute}")
    }
}
