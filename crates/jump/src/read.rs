//! Reading a board, and refusing one that breaks the promise.

use std::str::FromStr;

use harness::{Cell, Grid, InputError, Reader, within};
use proconio::input;

use crate::bottom_up;
use crate::input::{Board, LONGEST_JUMP, MOST_PATHS, SIZES};

pub fn board(reader: &mut Reader) -> Result<Board, InputError> {
    input! { from &mut *reader, size: with within("the size N", SIZES) }
    let mut board = Board { digits: Grid::filled(size, 0) };
    for cell in Cell::all(size).take(size * size - 1) {
        let (row, column) = (cell.row + 1, cell.column + 1);
        let what = format_args!("the digit in row {row}, column {column}");
        input! { from &mut *reader, digit: with within(what, 0..=LONGEST_JUMP) }
        board.digits[cell] = digit;
    }
    input! { from &mut *reader, _: with within("the goal's digit", 0..=0) }
    if bottom_up::count_paths(&board) > MOST_PATHS {
        return Err(reader.refuse("expected at most 2^63 - 1 paths to the goal, found more"));
    }
    Ok(board)
}

impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Reader::whole(text, board)
    }
}
