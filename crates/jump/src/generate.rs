//! Families of boards, and simpler versions of a board.
//!
//! Uniform digits rarely leave a path, and low digits on a large board leave too many. So most
//! families plant a path, or build their answer on purpose.

use harness::{Cell, Dice, Family};

use crate::input::{LONGEST_JUMP, MOST_PATHS, SIZES};
use crate::{Board, bottom_up};

pub const FAMILIES: &[Family<Board>] = &[
    Family::random("merging-paths", merging_paths),
    Family::random("jumps-off-the-edge", jumps_off_the_edge),
    Family::random("stray-zeros", stray_zeros),
    Family::random("wide-counts", wide_counts),
    Family::random("exact-answers", exact_answers),
    Family::random("dead-ends", dead_ends),
    Family::random("unreachable-cells", unreachable_cells),
    Family::random("maybe-no-path", maybe_no_path),
];

pub const WORKLOADS: &[Family<Board>] = &[
    Family::random("small", |dice| Board::draft(10, |_| dice.range(1..=3))),
    Family::random("medium", |dice| Board::draft(40, |_| dice.range(1..=5))),
    Family::random("max", |dice| Board::draft(100, |_| dice.range(1..=LONGEST_JUMP))),
    // With so many zeros, all but one path soon die out.
    Family::random("sparse", |dice| {
        with_a_path(
            Board::draft(100, |_| dice.range(0..=2 * LONGEST_JUMP).saturating_sub(LONGEST_JUMP)),
            dice,
        )
    }),
];

/// Small boards of short jumps, where paths split and meet all the time.
fn merging_paths(dice: &mut Dice) -> Board {
    Board::draft(dice.size(4..=12), |_| dice.pick(&[0, 1, 1, 1, 1, 2, 2, 3]))
}

fn jumps_off_the_edge(dice: &mut Dice) -> Board {
    let shortest = dice.range(1..=5);
    with_a_path(Board::draft(dice.size(SIZES), |_| dice.range(shortest..=LONGEST_JUMP)), dice)
}

fn stray_zeros(dice: &mut Dice) -> Board {
    let zeros = dice.range(0.1..=0.6);
    let board =
        Board::draft(dice.size(SIZES), |_| if dice.chance(zeros) { 0 } else { dice.range(1..=4) });
    with_a_path(board, dice)
}

/// About the shortest jumps that keep the promise on a board of the size.
fn wide_counts(dice: &mut Dice) -> Board {
    let size = dice.size(SIZES);
    let longest = (size as u8 / 18 + dice.range(1..=2)).min(LONGEST_JUMP);
    with_a_path(Board::draft(size, |_| dice.range(1..=longest)), dice)
}

/// Answers at and around the powers of two where number types end.
fn exact_answers(dice: &mut Dice) -> Board {
    let size = dice.size(5..=*SIZES.end());
    let most = MOST_PATHS >> 67_usize.saturating_sub(size);
    let edge = dice.pick(&[1 << 31, 1 << 32, 1 << 53, MOST_PATHS]) - 1 + dice.range(0..=2);
    let paths = if edge <= most + 1 { edge.min(most) } else { dice.range(1..=most) };
    maybe_mirrored(with_answer(size, paths), dice)
}

/// A sea of short jumps that never reaches the goal, because a column of zeros cuts it off.
fn dead_ends(dice: &mut Dice) -> Board {
    let size = dice.size(SIZES);
    let shore = |cell: Cell| cell.row > 0 && (cell.column == size - 2 || cell.column == size - 3);
    maybe_mirrored(sea(size, shore, dice), dice)
}

/// A sea of short jumps that the start never reaches, because a row of zeros cuts it off.
fn unreachable_cells(dice: &mut Dice) -> Board {
    let size = dice.size(SIZES);
    let shore = |cell: Cell| cell.column < size - 1 && (cell.row == 1 || cell.row == 2);
    maybe_mirrored(sea(size, shore, dice), dice)
}

/// Uniform digits, which often leave no path, or a 0 at the start.
fn maybe_no_path(dice: &mut Dice) -> Board {
    Board::draft(dice.size(SIZES), |_| dice.range(0..=LONGEST_JUMP))
}

/// Zeros on the shore, and elsewhere 1s with a few 2s.
fn sea(size: usize, shore: impl Fn(Cell) -> bool, dice: &mut Dice) -> Board {
    let twos = dice.pick(&[0.0, 0.05, 0.2]);
    Board::draft(size, |cell| if shore(cell) { 0 } else { 1 + u8::from(dice.chance(twos)) })
}

/// Walks from the start to the goal, and changes only the digits that would stop the walk.
fn with_a_path(mut board: Board, dice: &mut Dice) -> Board {
    let mut cell = Board::START;
    while cell != board.goal() {
        match board.landings(cell).collect::<Vec<_>>()[..] {
            [] => board.digits[cell] = dice.range(1..=LONGEST_JUMP),
            ref landings => cell = dice.pick(landings),
        }
    }
    board
}

/// A board with exactly this many paths, which needs 4 more rows than the number has bits.
///
/// A band of 1s along the diagonal doubles its count at each step. One path runs down a rail four
/// columns to the right of it, and for each set bit a 3 drops that path into the band.
fn with_answer(size: usize, paths: u64) -> Board {
    let has_bit = |bit: usize| bit < 64 && (paths >> bit) & 1 == 1;
    Board::draft(size, |cell| match cell.column as isize - cell.row as isize {
        0 if cell == Board::START => 4,
        -1..=1 if cell.row >= 4 => 1,
        3 => 3 * u8::from(has_bit(size - 1 - cell.column)),
        4 | 5 => 1,
        _ => 0,
    })
}

fn maybe_mirrored(board: Board, dice: &mut Dice) -> Board {
    if dice.chance(0.5) {
        return board;
    }
    Board::draft(board.size(), |Cell { row, column }| {
        board.digits[Cell { row: column, column: row }]
    })
}

/// Smaller boards, then boards with more zeros.
pub fn simpler(board: &Board) -> impl Iterator<Item = Board> {
    let size = board.size();
    let cuts = [size / 2, size / 4, size / 8, 1].into_iter().flat_map(move |lines| {
        [size - lines, 0, (size - lines) / 2].map(|from| without_lines(board, from, lines))
    });
    let paths = bottom_up::paths_into(board);
    let unreached = zeroed(board, |cell| paths[cell] == 0);
    let rows = (0..size).map(|row| zeroed(board, |cell| cell.row == row));
    // On a board that is too large to read, single cells are not worth a run each.
    let singles =
        Cell::all(size).filter(move |_| size <= 12).map(|one| zeroed(board, |cell| cell == one));
    cuts.chain([unreached]).chain(rows).chain(singles)
}

/// The board without so many rows, and the same columns.
fn without_lines(board: &Board, from: usize, lines: usize) -> Board {
    let old = |line| if line < from { line } else { line + lines };
    Board::draft(board.size() - lines, |cell| {
        board.digits[Cell { row: old(cell.row), column: old(cell.column) }]
    })
}

fn zeroed(board: &Board, is_zero: impl Fn(Cell) -> bool) -> Board {
    Board::draft(board.size(), |cell| if is_zero(cell) { 0 } else { board.digits[cell] })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(5, 1)]
    #[case(12, 0b1011_0010)]
    #[case(67, MOST_PATHS)]
    #[case(100, (1 << 53) + 1)]
    fn any_answer_can_be_built(#[case] size: usize, #[case] paths: u64) {
        let board: Board = with_answer(size, paths).to_string().parse().unwrap();
        assert_eq!(bottom_up::count_paths(&board), paths);
    }

    #[rstest]
    #[case::by_one_path(with_answer(68, MOST_PATHS + 1))]
    #[case::past_128_bits(Board::draft(100, |_| 1))]
    fn a_board_that_breaks_the_promise_is_refused(#[case] board: Board) {
        let error = board.to_string().parse::<Board>().unwrap_err();
        assert_eq!(error.cause, "expected at most 2^63 - 1 paths to the goal, found more");
    }
}
