//! Reading a board, and refusing one that breaks the promise.

use std::str::FromStr;

use harness::{Cell, Grid, InputError, Reader};

use crate::bottom_up;
use crate::input::{Board, LONGEST_JUMP, MOST_PATHS, SIZES};

pub fn board(reader: &mut Reader) -> Result<Board, InputError> {
    let size = reader.number("the size N", SIZES)?;
    let mut board = Board { digits: Grid::filled(size, 0) };
    for cell in Cell::all(size) {
        let (row, column) = (cell.row + 1, cell.column + 1);
        board.digits[cell] = if cell == board.goal() {
            reader.number("the goal's digit", 0..=0)?
        } else {
            reader
                .number(format_args!("the digit in row {row}, column {column}"), 0..=LONGEST_JUMP)?
        };
    }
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
