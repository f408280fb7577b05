//! The picture: the board, and `bottom-up`'s table of the paths into each cell.

use harness::{Cell, Grid, Ink, Picture};

use crate::{Board, bottom_up};

const SCREEN: usize = 100;
/// On a larger board, long counts are rounded so that the table stays readable.
const EXACT_UP_TO: usize = 30;

pub fn draw(board: &Board) -> Picture {
    let (size, paths) = (board.size(), bottom_up::paths_into(board));
    let ink = |cell| if paths[cell] > 0 { Ink::Active } else { Ink::Faint };
    let mut picture = Picture::default();

    picture.line(Ink::Strong, "The board\n");
    let width = if 2 * size <= SCREEN { 2 } else { 1 };
    for cell in Cell::all(size) {
        picture.put(ink(cell), format_args!("{:>width$}", board.digits[cell]));
        picture.put(Ink::Plain, if cell.column + 1 == size { "\n" } else { "" });
    }

    picture.line(Ink::Strong, "\nThe paths from the start into each cell");
    picture.line(
        Ink::Plain,
        "In reading order, each cell adds its count to the two cells that it jumps to.",
    );
    let text = |cell| match paths[cell] {
        0 => ".".to_owned(),
        u64::MAX => "huge".to_owned(),
        count @ 1_000_000.. if size > EXACT_UP_TO => format!("{:.1e}", count as f64),
        count => count.to_string(),
    };
    let width = 1 + Cell::all(size)
        .map(|cell| text(cell).len())
        .max()
        .unwrap_or(0)
        .max(size.to_string().len());
    for columns in (0..size).collect::<Vec<_>>().chunks((SCREEN - 4) / width) {
        picture.put(Ink::Plain, "\n    ");
        columns
            .iter()
            .for_each(|column| picture.put(Ink::Faint, format_args!("{:>width$}", column + 1)));
        for row in 0..size {
            picture.put(Ink::Faint, format_args!("\n{:>3} ", row + 1));
            for cell in columns.iter().map(|&column| Cell::new(row, column)) {
                picture.put(ink(cell), format_args!("{:>width$}", text(cell)));
            }
        }
        picture.line(Ink::Plain, "");
    }

    picture.line(Ink::Plain, "");
    mark_moments(&mut picture, board, &paths);
    picture.line(Ink::Strong, format_args!("Answer: {}", paths[board.goal()]));
    picture
}

/// The first cell of each kind that some path reaches.
fn mark_moments(picture: &mut Picture, board: &Board, paths: &Grid<u64>) {
    let reached = || Cell::all(board.size()).filter(|&cell| paths[cell] > 0);
    let mut arrivals = Grid::filled(board.size(), 0);
    reached().flat_map(|cell| board.landings(cell)).for_each(|next| arrivals[next] += 1);
    let kinds: [(&dyn Fn(Cell) -> bool, &str); 4] = [
        (
            &|cell| paths[cell] > i32::MAX as u64,
            "the count no longer fits in a signed 32-bit integer",
        ),
        (
            &|cell| board.digits[cell] == 0 && cell != board.goal(),
            "a 0 that is not the goal ends the paths into it",
        ),
        (&|cell| arrivals[cell] > 1, "jumps from several cells land here, and their counts add up"),
        (
            &|cell| board.digits[cell] > 0 && board.landings(cell).count() < 2,
            "a jump would leave the board, and is not made",
        ),
    ];
    for (is_kind, what) in kinds {
        if let Some(Cell { row, column }) = reached().find(|&cell| is_kind(cell)) {
            picture.moment(format_args!("row {}, column {}: {what}", row + 1, column + 1));
        }
    }
}
