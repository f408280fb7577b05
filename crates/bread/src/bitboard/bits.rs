//! A set of cells, one bit each.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use harness::Cell;

/// The most cells that a set can have: 16 rows of 16.
const CELLS: usize = 256;

/// A cell, as the place of its bit.
#[derive(Clone, Copy, PartialEq)]
pub struct Bit(u8);

impl Bit {
    pub fn of(cell: Cell) -> Self {
        Self((cell.row * 16 + cell.column) as u8)
    }
}

/// Four rows of 16 bits to a word. No town has a 16th column, so a bit that is shifted off the end
/// of its row lands outside the town, and not in the next row.
#[derive(Clone, Copy)]
pub struct Bits([u64; 4]);

/// Each cell on its own, and its neighbours.
static CELL_AND_AROUND: [(Bits, Bits); CELLS] = {
    let mut table = [(Bits::EMPTY, Bits::EMPTY); CELLS];
    let mut cell = 0;
    while cell < CELLS {
        table[cell].0.0[cell / 64] = 1 << (cell % 64);
        table[cell].1 = table[cell].0.spread();
        cell += 1;
    }
    table
};

impl Bits {
    pub const EMPTY: Self = Self([0; 4]);

    pub fn of(cell: Bit) -> Self {
        CELL_AND_AROUND[usize::from(cell.0)].0
    }

    pub fn around(cell: Bit) -> Self {
        CELL_AND_AROUND[usize::from(cell.0)].1
    }

    /// Every cell of a town of the size.
    pub fn square(size: usize) -> Self {
        let mut words = [0; 4];
        (0..size).for_each(|row| words[row / 4] |= ((1 << size) - 1) << (row % 4 * 16));
        Self(words)
    }

    pub fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d == 0
    }

    /// The first cell, by row and then column, of a set that is not empty.
    pub fn first(self) -> Bit {
        let [a, b, c, _] = self.0;
        let word = usize::from(a == 0) + usize::from(a | b == 0) + usize::from(a | b | c == 0);
        Bit(64 * word as u8 + self.0[word].trailing_zeros() as u8)
    }

    /// The neighbours of all the cells.
    pub const fn spread(self) -> Self {
        const fn between(above: u64, word: u64, below: u64) -> u64 {
            let (up, down) = (word >> 16 | below << 48, word << 16 | above >> 48);
            up | word >> 1 | word << 1 | down
        }
        let [a, b, c, d] = self.0;
        Self([between(0, a, b), between(a, b, c), between(b, c, d), between(c, d, 0)])
    }

    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|word| join(self.0[word], other.0[word])))
    }
}

impl BitAnd for Bits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Bits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for Bits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
