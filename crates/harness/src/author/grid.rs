//! Cells, and square tables with a value for each cell.

use std::fmt;
use std::ops::{Index, IndexMut};

/// A row and a column, counted from 0. Cells are ordered by row and then column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Grows downwards.
    pub row: usize,
    /// Grows to the right.
    pub column: usize,
}

impl Cell {
    /// The cell in this row and column.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The cells of a square of the size, in reading order.
    #[inline]
    pub fn all(size: usize) -> impl Iterator<Item = Self> {
        (0..size).flat_map(move |row| (0..size).map(move |column| Self { row, column }))
    }

    /// The Manhattan distance, which ignores walls.
    #[inline]
    pub fn steps_to(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }

    /// The cells next to this one in a square of the size: up, left, right, down.
    #[inline]
    pub fn neighbours(self, size: usize) -> impl Iterator<Item = Self> {
        let Self { row, column } = self;
        let up = (row > 0).then(|| Self::new(row - 1, column));
        let left = (column > 0).then(|| Self::new(row, column - 1));
        let right = (column + 1 < size).then(|| Self::new(row, column + 1));
        let down = (row + 1 < size).then(|| Self::new(row + 1, column));
        up.into_iter().chain(left).chain(right).chain(down)
    }
}

/// As statements count them, from 1.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.row + 1, self.column + 1)
    }
}

/// A square table, indexed by [`Cell`].
///
/// ```
/// use harness::{Cell, Grid};
///
/// let mut walls = Grid::filled(3, false);
/// walls[Cell::new(0, 1)] = true;
/// let open: Vec<_> = Cell::new(0, 0).neighbours(3).filter(|&cell| !walls[cell]).collect();
/// assert_eq!(open, [Cell::new(1, 0)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: usize,
    values: Vec<T>,
}

impl<T: Clone> Grid<T> {
    /// So many rows and columns, with the same value in every cell.
    pub fn filled(size: usize, value: T) -> Self {
        Self { size, values: vec![value; size * size] }
    }

    /// The number of cells along a side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The rows, from the top.
    pub fn rows(&self) -> std::slice::ChunksExact<'_, T> {
        self.values.chunks_exact(self.size)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[cell.row * self.size + cell.column]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[cell.row * self.size + cell.column]
    }
}
