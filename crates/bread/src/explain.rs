//! The picture: the town minute by minute, with the choices that `bfs` makes.

mod story;

use harness::{Cell, Grid, Ink, Picture};

use self::story::{Minute, Note};
use crate::Town;

/// A town larger than this is drawn only in the minutes that block a cell.
const ALWAYS_DRAWN: usize = 8;

pub fn draw(town: &Town) -> Picture {
    let minutes = story::tell(town);
    let marked = marked_moments(&minutes);
    let mut picture = Picture::default();
    picture
        .line(Ink::Plain, "P1 person (+ with others)   s1 their store   ^ free camp   # blocked");
    picture.line(Ink::Strong, "\nAt the start");
    let mut blocked = &Grid::filled(town.size, false);
    draw_town(&mut picture, town, &[], blocked);

    for (number, minute) in (1..).zip(&minutes) {
        picture.line(Ink::Strong, format_args!("\nMinute {number}"));
        for note @ Note { ink, person, deed, .. } in &minute.notes {
            match marked.iter().any(|&it| std::ptr::eq(it, note)) {
                true => {
                    picture.moment(format_args!("minute {number}: person {} {deed}", person + 1))
                }
                false => picture.line(*ink, format_args!("  P{} {deed}", person + 1)),
            }
        }
        if *blocked != minute.blocked || town.size <= ALWAYS_DRAWN {
            draw_town(&mut picture, town, &minute.walkers, &minute.blocked);
        } else {
            for walkers in minute.walkers.chunks(4) {
                let places: Vec<_> =
                    walkers.iter().map(|(person, at)| format!("P{} at {at}", person + 1)).collect();
                picture.line(Ink::Faint, format_args!("  {}", places.join(", ")));
            }
        }
        blocked = &minute.blocked;
    }
    picture.line(Ink::Strong, format_args!("\nAnswer: {}", minutes.len()));
    picture
}

/// Up to three notes: the first for each rule, the rarest rules first, and then the second.
fn marked_moments(minutes: &[Minute]) -> Vec<&Note> {
    let notes = minutes.iter().flat_map(|minute| &minute.notes);
    let mut moments: Vec<_> = notes.filter(|note| note.rule.is_some()).collect();
    moments.sort_by_key(|note| note.rule);
    let by_rule = moments.chunk_by(|a, b| a.rule == b.rule);
    (0..3)
        .flat_map(|turn| by_rule.clone().filter_map(move |notes| notes.get(turn).copied()))
        .take(3)
        .collect()
}

fn draw_town(picture: &mut Picture, town: &Town, walkers: &[(usize, Cell)], blocked: &Grid<bool>) {
    let width = if town.stores.len() < 10 { 4 } else { 5 };
    for cell in Cell::all(town.size) {
        let mut here = walkers.iter().filter(|walker| walker.1 == cell);
        let (ink, symbol) = if let Some((person, _)) = here.next() {
            (
                Ink::Active,
                format!("P{}{}", person + 1, if here.next().is_some() { "+" } else { "" }),
            )
        } else if blocked[cell] {
            (Ink::Obstacle, "#".to_owned())
        } else if let Some(person) = town.stores.iter().position(|&store| store == cell) {
            (Ink::Goal, format!("s{}", person + 1))
        } else if town.camps.contains(&cell) {
            (Ink::Plain, "^".to_owned())
        } else {
            (Ink::Faint, ".".to_owned())
        };
        picture.put(ink, format_args!("{symbol:>width$}"));
        picture.put(Ink::Plain, if cell.column + 1 == town.size { "\n" } else { "" });
    }
}
