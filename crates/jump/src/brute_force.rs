//! Brute force: walk every path, and count those that end at the goal.
//!
//! It keeps no table, so it cannot share a table's mistakes.
//!
//! Up to O(4ᴺ) time, so it is for small boards only.

use harness::Cell;

use crate::Board;

/// The number of paths from the start to the goal.
pub fn count_paths(board: &Board) -> u64 {
    walk(board, Board::START)
}

fn walk(board: &Board, cell: Cell) -> u64 {
    if cell == board.goal() {
        return 1;
    }
    board.landings(cell).map(|next| walk(board, next)).sum()
}
