//! The picture: the board, beside the number of paths through each cell.
//!
//! That number is `bottom-up`'s paths into the cell, times `top-down`'s paths out of it.

use harness::{Ink, Picture};

use crate::grid::{Cell, Grid, cells};
use crate::{Board, bottom_up, top_down};

const SCREEN: usize = 100;
const GAP: &str = "    ";

pub fn draw(board: &Board) -> Picture {
    let size = board.size();
    let (mut through, mut memo) = (bottom_up::paths_into(board), Grid::filled(size, None));
    for cell in cells(size) {
        through[cell] = through[cell].saturating_mul(top_down::paths_from(board, cell, &mut memo));
    }
    let answer = through[board.goal()];
    let count_width = 1 + answer.to_string().len();
    let is_exact = size * (2 + count_width) + GAP.len() <= SCREEN;
    let digit_width = if is_exact { 2 } else { 1 };

    let ink = |cell| if through[cell] > 0 { Ink::Active } else { Ink::Faint };
    let digit = |cell| (ink(cell), format!("{:>digit_width$}", board.digits[cell]));
    let count = |cell| match through[cell] {
        0 => (ink(cell), format!("{:>1$}", '.', if is_exact { count_width } else { 1 })),
        paths if is_exact => (ink(cell), format!("{paths:>count_width$}")),
        paths => (ink(cell), char::from_digit(paths.ilog10() + 1, 36).into_iter().collect()),
    };

    let mut picture = Picture::default();
    picture.line(Ink::Plain, "The board, and how many paths to the goal pass through each cell.");
    if !is_exact {
        picture.line(
            Ink::Plain,
            "To fit, a count is shown by its length: 1 to 9 digits, then a for 10, b for 11…",
        );
    }
    if 2 * size + GAP.len() <= SCREEN {
        side_by_side(&mut picture, size, &[&digit, &count]);
    } else {
        side_by_side(&mut picture, size, &[&digit]);
        side_by_side(&mut picture, size, &[&count]);
    }

    picture.line(Ink::Plain, "");
    for last in cells(size).filter(|&cell| through[cell] > 0) {
        if board.landings(last).any(|next| next == board.goal()) {
            let (paths, row, column) = (through[last], last.row + 1, last.column + 1);
            picture.line(
                Ink::Plain,
                format_args!("{paths:>count_width$} from row {row}, column {column}"),
            );
        }
    }
    picture.line(Ink::Strong, format_args!("Answer: {answer}"));
    picture
}

/// How one cell of a table is drawn.
type Panel<'a> = &'a dyn Fn(Cell) -> (Ink, String);

fn side_by_side(picture: &mut Picture, size: usize, panels: &[Panel]) {
    picture.line(Ink::Plain, "");
    for row in 0..size {
        for (place, panel) in panels.iter().enumerate() {
            picture.put(Ink::Plain, if place == 0 { "" } else { GAP });
            (0..size)
                .map(|column| panel(Cell { row, column }))
                .for_each(|(ink, text)| picture.put(ink, text));
        }
        picture.line(Ink::Plain, "");
    }
}
