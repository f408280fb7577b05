//! Reading a town, and refusing one in which someone is cut off.

use std::str::FromStr;

use harness::{Cell, InputError, Reader, within};
use proconio::input;

use crate::bfs;
use crate::input::{SIZES, Town, most_people};

pub fn town(reader: &mut Reader) -> Result<Town, InputError> {
    input! {
        from &mut *reader,
        size: with within("the size n", SIZES),
        people: with within("the number of people m", 1..=most_people(size)),
    }

    let mut camps = Vec::new();
    for cell in Cell::all(size) {
        input! { from &mut *reader, digit: with within(format_args!("the cell {cell}"), 0..=1) }
        if digit == 1 {
            camps.push(cell);
        }
    }
    let (found, most) = (camps.len(), size * size - people);
    if !(people..=most).contains(&found) {
        return Err(reader.refuse(format!("expected {people} to {most} camps, found {found}")));
    }

    let (mut stores, mut marks) = (Vec::new(), Vec::new());
    for person in 1..=people {
        let place = |axis| within(format!("the {axis} of store {person}"), 1..=size);
        input! { from &mut *reader, row: with place("row") }
        let mark = reader.mark();
        input! { from &mut *reader, column: with place("column") }
        let store = Cell::new(row - 1, column - 1);
        for (taken, what) in [(&camps, "a camp"), (&stores, "another store")] {
            if taken.contains(&store) {
                let cause =
                    format!("expected a free cell for store {person}, found {what} at {store}");
                return Err(reader.refuse_at(mark, cause));
            }
        }
        stores.push(store);
        marks.push(mark);
    }

    let town = Town { size, camps, stores };
    match bfs::simulate(&town) {
        Ok(_) => Ok(town),
        Err(cut_off) => Err(reader.refuse_at(marks[cut_off.person], cut_off)),
    }
}

impl FromStr for Town {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Reader::whole(text, town)
    }
}
