//! Top-down: ask how many paths leave the start, and remember each cell's reply.
//!
//! A cell has as many ways to the goal as its two landing cells have together. Many cells have
//! none, so the memo must tell "none" from "not asked yet": hence the `Option`.
//!
//! O(N²) time and space at worst, but a cell that no path reaches is never looked at.

use harness::{Cell, Grid};

use crate::Board;

/// The number of paths from the start to the goal.
pub fn count_paths(board: &Board) -> u64 {
    paths_from(board, Board::START, &mut Grid::filled(board.size(), None))
}

pub(crate) fn paths_from(board: &Board, cell: Cell, memo: &mut Grid<Option<u64>>) -> u64 {
    if let Some(known) = memo[cell] {
        return known;
    }
    let ending_here = u64::from(cell == board.goal());
    let onward = board.landings(cell).map(|next| paths_from(board, next, memo));
    let paths = onward.fold(ending_here, u64::saturating_add);
    memo[cell] = Some(paths);
    paths
}
