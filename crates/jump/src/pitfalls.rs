//! Known wrong solutions.

use std::collections::VecDeque;

use harness::{Pitfall, Prediction};

use crate::bottom_up::{count_paths, paths_into};
use crate::grid::{Cell, Grid, cells};
use crate::input::MOST_PATHS;
use crate::{Board, top_down};

pub const ALL: &[Pitfall<Board>] = &[
    Pitfall::new(
        "goal-adds-itself",
        "Skip a cell whose digit is 0, or the goal jumps onto itself twice.",
        |board| printed(count_paths(board).saturating_mul(4)),
    ),
    Pitfall::new(
        "zero-ends-row",
        "At a 0, `continue`: a `break` loses the rest of the row.",
        zero_ends_row,
    ),
    Pitfall::new(
        "zero-is-goal",
        "Only the last cell is the goal; any other 0 is a dead end.",
        |board| printed(paths_ending(board, |cell| board.digits[cell] == 0)),
    ),
    Pitfall::new(
        "assign-not-add",
        "Several cells can jump to the same one, so pass a count on with `+=`.",
        |board| printed(count_paths(board).min(1)),
    ),
    Pitfall::new(
        "bfs-passes-early",
        "A BFS passes a count on before it is complete: take the cells in reading order.",
        bfs_passes_early,
    ),
    Pitfall::new(
        "counts-in-32-bits",
        "The answer can reach 2^63 - 1, so count in 64 bits.",
        |board| Prediction::prints(count_paths(board) as i32),
    ),
    Pitfall::new(
        "counts-in-floats",
        "A double is exact only up to 2^53: count in 64-bit integers, or BigInt.",
        counts_in_floats,
    ),
    Pitfall::new(
        "no-memo",
        "Remember each cell's count, in place of walking every path.",
        |board| Prediction::Calls(paths_ending(board, |_| true)),
    ),
    Pitfall::new(
        "zero-means-unknown",
        "0 is a real count in a dead end, so mark unknown cells in some other way.",
        zero_means_unknown,
    ),
    Pitfall::new(
        "zero-means-unknown-backward",
        "0 is a real count where no path arrives, so mark unknown cells in some other way.",
        zero_means_unknown_backward,
    ),
];

/// What a program prints past 63 bits depends on its language.
fn printed(count: u64) -> Prediction {
    if count <= MOST_PATHS { Prediction::prints(count) } else { Prediction::Fails }
}

/// The number of paths from the start that end in one of the chosen cells.
fn paths_ending(board: &Board, is_chosen: impl Fn(Cell) -> bool) -> u64 {
    let paths = paths_into(board);
    cells(board.size())
        .filter(|&cell| is_chosen(cell))
        .map(|cell| paths[cell])
        .fold(0, u64::saturating_add)
}

fn zero_ends_row(board: &Board) -> Prediction {
    let mut ended_row = None;
    printed(count_paths(&Board::draft(board.size(), |cell| {
        if board.digits[cell] == 0 {
            ended_row = Some(cell.row);
        }
        if ended_row == Some(cell.row) { 0 } else { board.digits[cell] }
    })))
}

fn bfs_passes_early(board: &Board) -> Prediction {
    let mut paths = Grid::filled(board.size(), 0_u64);
    paths[Cell::START] = 1;
    let mut queue = VecDeque::from([Cell::START]);
    while let Some(cell) = queue.pop_front() {
        for next in board.landings(cell) {
            if paths[next] == 0 {
                queue.push_back(next);
            }
            paths[next] = paths[next].saturating_add(paths[cell]);
        }
    }
    printed(paths[board.goal()])
}

fn counts_in_floats(board: &Board) -> Prediction {
    let exact = count_paths(board);
    if exact <= 1 << f64::MANTISSA_DIGITS {
        return printed(exact);
    }
    let mut paths = Grid::filled(board.size(), 0.0);
    paths[Cell::START] = 1.0;
    for cell in cells(board.size()) {
        board.landings(cell).for_each(|next| paths[next] += paths[cell]);
    }
    Prediction::Near(paths[board.goal()])
}

fn zero_means_unknown(board: &Board) -> Prediction {
    let mut memo = Grid::filled(board.size(), None);
    let forward: Vec<_> = jumps(board).collect();
    calls(board, Cell::START, forward, |cell| top_down::paths_from(board, cell, &mut memo) > 0)
}

fn zero_means_unknown_backward(board: &Board) -> Prediction {
    let paths = paths_into(board);
    let mut backward: Vec<_> = jumps(board).map(|(from, to)| (to, from)).collect();
    backward.reverse();
    calls(board, board.goal(), backward, |cell| paths[cell] > 0)
}

/// Every jump on the board, in the reading order of the cell that it leaves.
fn jumps(board: &Board) -> impl Iterator<Item = (Cell, Cell)> {
    cells(board.size()).flat_map(|from| board.landings(from).map(move |to| (from, to)))
}

/// The calls of a recursion whose memo works in some cells only. In `edges`, all those into a
/// cell come before those out of it.
fn calls(
    board: &Board,
    root: Cell,
    edges: Vec<(Cell, Cell)>,
    mut is_remembered: impl FnMut(Cell) -> bool,
) -> Prediction {
    let mut visits = Grid::filled(board.size(), 0_u64);
    visits[root] = 1;
    for (caller, callee) in edges {
        let searches = if is_remembered(caller) { visits[caller].min(1) } else { visits[caller] };
        visits[callee] = visits[callee].saturating_add(searches);
    }
    Prediction::Calls(visits.rows().flatten().copied().fold(0, u64::saturating_add))
}
