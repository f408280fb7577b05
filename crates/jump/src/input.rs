//! The board: its geometry, and its canonical text.

use std::fmt;
use std::ops::RangeInclusive;

use harness::{Cell, Grid};

pub const SIZES: RangeInclusive<usize> = 4..=100;
pub const LONGEST_JUMP: u8 = 9;
pub const MOST_PATHS: u64 = (1 << 63) - 1;

/// A board within the limits, with at most 2⁶³ − 1 paths. Make one with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) digits: Grid<u8>,
}

impl Board {
    pub(crate) const START: Cell = Cell::new(0, 0);

    /// A board that may break the promise. The goal's digit is always 0.
    pub(crate) fn draft(size: usize, mut digit: impl FnMut(Cell) -> u8) -> Self {
        let mut board = Self { digits: Grid::filled(size, 0) };
        let goal = board.goal();
        Cell::all(size)
            .filter(|&cell| cell != goal)
            .for_each(|cell| board.digits[cell] = digit(cell));
        board
    }

    /// The number of cells along a side.
    pub fn size(&self) -> usize {
        self.digits.size()
    }

    pub(crate) fn goal(&self) -> Cell {
        Cell { row: self.size() - 1, column: self.size() - 1 }
    }

    /// Where a jump from the cell can land: down, then right.
    #[inline]
    pub(crate) fn landings(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let jump = usize::from(self.digits[cell]);
        let fits = |from| jump > 0 && from + jump < self.size();
        let down = fits(cell.row).then_some(Cell { row: cell.row + jump, ..cell });
        let right = fits(cell.column).then_some(Cell { column: cell.column + jump, ..cell });
        down.into_iter().chain(right)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.size())?;
        // Formatting digits one by one would take a quarter of `verify`'s time.
        let mut line = vec![b' '; 2 * self.size() - 1];
        self.digits.rows().try_for_each(|row| {
            line.chunks_mut(2).zip(row).for_each(|(place, digit)| place[0] = b'0' + digit);
            writeln!(f, "{}", str::from_utf8(&line).map_err(|_| fmt::Error)?)
        })
    }
}
