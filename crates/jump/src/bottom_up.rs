//! Bottom-up: in reading order, each cell passes its count on to its two landing cells.
//!
//! Jumps go only right and down, so a cell's count is complete by the time its turn comes. The
//! addition saturates, because counts in dead ends can be of any size.
//!
//! O(N²) time and space.

use harness::{Cell, Grid};

use crate::Board;

/// The number of paths from the start to the goal.
pub fn count_paths(board: &Board) -> u64 {
    paths_into(board)[board.goal()]
}

/// The number of paths from the start into each cell.
pub(crate) fn paths_into(board: &Board) -> Grid<u64> {
    let mut paths = Grid::filled(board.size(), 0_u64);
    paths[Board::START] = 1;
    for row in 0..board.size() {
        for column in 0..board.size() {
            let cell = Cell { row, column };
            let arriving = paths[cell];
            board
                .landings(cell)
                .for_each(|next| paths[next] = paths[next].saturating_add(arriving));
        }
    }
    paths
}
