//! Cells, and tables with a value for each cell.

use std::fmt;
use std::ops::{Index, IndexMut};

/// The most cells that a grid can have: 16 rows of 16.
pub const CELLS: usize = 256;

/// A row and a column, from 0, packed into a byte. Cells are ordered by row and then column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(pub u8);

impl Cell {
    pub fn new(row: usize, column: usize) -> Self {
        Self((row * 16 + column) as u8)
    }

    pub fn row(self) -> usize {
        usize::from(self.0 / 16)
    }

    pub fn column(self) -> usize {
        usize::from(self.0 % 16)
    }

    /// The Manhattan distance, which ignores walls.
    pub fn steps_to(self, other: Self) -> usize {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column())
    }

    /// The cells next to this one in a town of the size: up, left, right, down.
    pub fn neighbours(self, size: usize) -> impl Iterator<Item = Self> {
        let step = |fits: bool, offset| fits.then_some(Self(self.0.wrapping_add_signed(offset)));
        let (up, left) = (step(self.row() > 0, -16), step(self.column() > 0, -1));
        let (right, down) = (step(self.column() + 1 < size, 1), step(self.row() + 1 < size, 16));
        [up, left, right, down].into_iter().flatten()
    }
}

/// As the statement counts them, from 1.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.row() + 1, self.column() + 1)
    }
}

/// The cells of a town of the size, in reading order.
pub fn cells(size: usize) -> impl Iterator<Item = Cell> {
    (0..size).flat_map(move |row| (0..size).map(move |column| Cell::new(row, column)))
}

#[derive(Clone, Debug)]
pub struct Grid<T>([T; CELLS]);

impl<T: Copy> Grid<T> {
    pub fn filled(value: T) -> Self {
        Self([value; CELLS])
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell.0)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell.0)]
    }
}
