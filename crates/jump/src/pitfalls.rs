//! Known wrong solutions.

use std::collections::VecDeque;

use harness::{Cell, Grid, Mistakes, Pitfall, Prediction};

use crate::bottom_up::{count_paths, paths_into};
use crate::input::MOST_PATHS;
use crate::{Board, top_down};

/// The first count that a double cannot hold.
const BEYOND_FLOATS: u64 = (1 << f64::MANTISSA_DIGITS) + 1;
/// A wrong answer that takes more calls than this may never be printed.
const FEW_CALLS: u64 = 100_000;

pub const ALL: &[Pitfall<Board>] = &[
    pitfall(
        "goal-adds-itself",
        "zeros",
        "Skip a cell whose digit is 0, or the goal jumps onto itself twice.",
    ),
    pitfall("zero-ends-row", "zeros", "At a 0, `continue`: a `break` loses the rest of the row."),
    pitfall("zero-is-goal", "zeros", "Only the last cell is the goal; any other 0 is a dead end."),
    pitfall(
        "zero-recurses",
        "zeros",
        "A 0 jumps onto itself, so stop the search at every 0, not only at the goal.",
    ),
    pitfall(
        "assign-not-add",
        "the method",
        "Several cells can jump to the same one, so pass a count on with `+=`.",
    ),
    pitfall(
        "bfs-passes-early",
        "the method",
        "A BFS passes a count on before it is complete: take the cells in reading order.",
    ),
    pitfall("counts-in-32-bits", "the type", "The answer can reach 2^63 - 1, so count in 64 bits."),
    pitfall(
        "counts-in-floats",
        "the type",
        "A double is exact only up to 2^53: count in 64-bit integers, or BigInt.",
    ),
    pitfall("no-memo", "the method", "Remember each cell's count, in place of walking every path."),
    pitfall(
        "zero-means-unknown",
        "the method",
        "0 is a real count in a dead end, so mark unknown cells in some other way.",
    ),
    pitfall(
        "zero-means-unknown-backward",
        "the method",
        "0 is a real count where no path arrives, so mark unknown cells in some other way.",
    ),
];

const fn pitfall(
    name: &'static str,
    decision: &'static str,
    advice: &'static str,
) -> Pitfall<Board> {
    Pitfall::combining(name, decision, advice, simulate)
}

fn simulate(board: &Board, mistakes: Mistakes) -> Prediction {
    let is_stray_zero = |&cell: &Cell| board.digits[cell] == 0 && cell != board.goal();
    if mistakes.has("zero-recurses") {
        let paths = paths_into(board);
        if Cell::all(board.size()).filter(is_stray_zero).any(|cell| paths[cell] > 0) {
            return Prediction::NeverEnds;
        }
    }
    let seen = &if mistakes.has("zero-ends-row") { with_rows_ended(board) } else { board.clone() };
    let printed = match count(board, seen, mistakes, 1, u64::saturating_add) {
        _ if mistakes.has("counts-in-32-bits") => {
            Prediction::prints(count(board, seen, mistakes, 1, i32::wrapping_add))
        }
        BEYOND_FLOATS.. if mistakes.has("counts-in-floats") => {
            Prediction::Near(count(board, seen, mistakes, 1.0, |a, b| a + b))
        }
        exact @ ..=MOST_PATHS => Prediction::prints(exact),
        // What a program prints past 63 bits depends on its language.
        _ => Prediction::Fails,
    };
    type Search = fn(&Board) -> u64;
    let searches: [(_, Search); 3] = [
        ("no-memo", no_memo),
        ("zero-means-unknown", zero_means_unknown),
        ("zero-means-unknown-backward", zero_means_unknown_backward),
    ];
    match searches.into_iter().find(|search| mistakes.has(search.0)).map(|search| search.1(seen)) {
        Some(calls) if printed == Prediction::prints(count_paths(board)) => {
            Prediction::Calls(calls)
        }
        Some(FEW_CALLS..) => Prediction::Fails,
        _ => printed,
    }
}

fn with_rows_ended(board: &Board) -> Board {
    let mut ended_row = None;
    Board::draft(board.size(), |cell| {
        if board.digits[cell] == 0 {
            ended_row = Some(cell.row);
        }
        if ended_row == Some(cell.row) { 0 } else { board.digits[cell] }
    })
}

/// The answer in some type of number, for a program that jumps as on the board that is `seen`.
fn count<T: Copy + Default + PartialEq>(
    board: &Board,
    seen: &Board,
    mistakes: Mistakes,
    one: T,
    add: fn(T, T) -> T,
) -> T {
    let (assigns, is_bfs) = (mistakes.has("assign-not-add"), mistakes.has("bfs-passes-early"));
    let doubles_goal = mistakes.has("goal-adds-itself") && !assigns;
    let (mut paths, mut is_queued) =
        (Grid::filled(board.size(), T::default()), Grid::filled(board.size(), false));
    paths[Board::START] = one;
    let mut queue: VecDeque<_> =
        Cell::all(board.size()).take(if is_bfs { 1 } else { usize::MAX }).collect();
    while let Some(cell) = queue.pop_front() {
        let arriving = paths[cell];
        if doubles_goal && cell == board.goal() {
            paths[cell] = add(add(arriving, arriving), add(arriving, arriving));
        }
        for next in seen.landings(cell).filter(|_| is_bfs || arriving != T::default()) {
            paths[next] = if assigns { arriving } else { add(paths[next], arriving) };
            queue
                .extend((is_bfs && !std::mem::replace(&mut is_queued[next], true)).then_some(next));
        }
    }
    match mistakes.has("zero-is-goal") {
        true => Cell::all(board.size())
            .filter(|&it| board.digits[it] == 0)
            .map(|it| paths[it])
            .fold(T::default(), add),
        false => paths[board.goal()],
    }
}

/// A call, or an entry in a queue, for every path from the start.
fn no_memo(board: &Board) -> u64 {
    paths_into(board).rows().flatten().copied().fold(0, u64::saturating_add)
}

fn zero_means_unknown(board: &Board) -> u64 {
    let mut memo = Grid::filled(board.size(), None);
    let forward: Vec<_> = jumps(board).collect();
    calls(board, Board::START, forward, |cell| top_down::paths_from(board, cell, &mut memo) > 0)
}

fn zero_means_unknown_backward(board: &Board) -> u64 {
    let paths = paths_into(board);
    let mut backward: Vec<_> = jumps(board).map(|(from, to)| (to, from)).collect();
    backward.reverse();
    calls(board, board.goal(), backward, |cell| paths[cell] > 0)
}

/// Every jump on the board, in the reading order of the cell that it leaves.
fn jumps(board: &Board) -> impl Iterator<Item = (Cell, Cell)> {
    Cell::all(board.size()).flat_map(|from| board.landings(from).map(move |to| (from, to)))
}

/// The calls of a recursion whose memo works in some cells only. In `edges`, all those into a
/// cell come before those out of it.
fn calls(
    board: &Board,
    root: Cell,
    edges: Vec<(Cell, Cell)>,
    mut is_remembered: impl FnMut(Cell) -> bool,
) -> u64 {
    let mut visits = Grid::filled(board.size(), 0_u64);
    visits[root] = 1;
    for (caller, callee) in edges {
        let searches = if is_remembered(caller) { visits[caller].min(1) } else { visits[caller] };
        visits[callee] = visits[callee].saturating_add(searches);
    }
    visits.rows().flatten().copied().fold(0, u64::saturating_add)
}
