//! The picture: the town minute by minute, as `bfs` reports it.

use std::mem;

use harness::{Ink, Picture};

use crate::Town;
use crate::bfs::{self, Event};
use crate::grid::{Cell, Grid};
use crate::input::PROMISE;

/// A town larger than this is drawn only in the minutes that block a cell.
const ALWAYS_DRAWN: usize = 8;

pub fn draw(town: &Town) -> Picture {
    let mut scene = Scene {
        town,
        picture: Picture::default(),
        blocked: Grid::filled(false),
        walkers: vec![None; town.stores.len()],
        has_new_wall: false,
    };
    scene
        .picture
        .line(Ink::Plain, "P1 person (+ with others)   s1 their store   ^ free camp   # blocked");
    scene.picture.line(Ink::Strong, "\nAt the start");
    scene.draw_town();
    let answer = bfs::narrate(town, |event| scene.follow(event)).expect(PROMISE);
    scene.picture.line(Ink::Strong, format_args!("\nAnswer: {answer}"));
    scene.picture
}

struct Scene<'a> {
    town: &'a Town,
    picture: Picture,
    blocked: Grid<bool>,
    /// Where each person is, while they walk.
    walkers: Vec<Option<Cell>>,
    has_new_wall: bool,
}

impl Scene<'_> {
    fn follow(&mut self, event: Event) {
        match event {
            Event::StartOfMinute(minute) => {
                self.picture.line(Ink::Strong, format_args!("\nMinute {minute}"))
            }
            Event::Step { person, from, to, distances } => {
                self.walkers[person] = Some(to);
                let tied = from
                    .neighbours(self.town.size)
                    .filter(|&cell| cell != to && distances[cell] == distances[to]);
                let tied: Vec<_> = tied.map(|cell| direction(from, cell)).collect();
                if !tied.is_empty() {
                    let way = direction(from, to);
                    self.note(
                        Ink::Plain,
                        person,
                        format!("steps {way} to {to}, winning a tie with {}", tied.join(", ")),
                    );
                }
            }
            Event::Arrive { person, store } => {
                self.walkers[person] = None;
                self.block(store);
                self.note(Ink::Goal, person, format!("arrives, and the store at {store} closes"));
            }
            Event::Enter { person, camp, distances } => {
                self.walkers[person] = Some(camp);
                self.block(camp);
                let tied = self
                    .town
                    .camps
                    .iter()
                    .filter(|&&cell| cell != camp && distances[cell] == distances[camp]);
                let tie = match tied.collect::<Vec<_>>()[..] {
                    [] => String::new(),
                    [other] => format!(", winning a tie with {other}"),
                    ref others => format!(", winning a tie with {} others", others.len()),
                };
                self.note(
                    Ink::Active,
                    person,
                    format!("takes the camp at {camp}, {} away{tie}", distances[camp]),
                );
            }
            Event::EndOfMinute => self.end_minute(),
        }
    }

    fn note(&mut self, ink: Ink, person: usize, deed: String) {
        self.picture.line(ink, format_args!("  P{} {deed}", person + 1));
    }

    fn block(&mut self, cell: Cell) {
        (self.blocked[cell], self.has_new_wall) = (true, true);
    }

    fn end_minute(&mut self) {
        if mem::take(&mut self.has_new_wall) || self.town.size <= ALWAYS_DRAWN {
            return self.draw_town();
        }
        let places = self
            .walkers
            .iter()
            .zip(1..)
            .filter_map(|(at, person)| Some(format!("P{person} at {}", (*at)?)));
        for places in places.collect::<Vec<_>>().chunks(4) {
            self.picture.line(Ink::Faint, format_args!("  {}", places.join(", ")));
        }
    }

    fn draw_town(&mut self) {
        let width = if self.town.stores.len() < 10 { 4 } else { 5 };
        for row in 0..self.town.size {
            for column in 0..self.town.size {
                let (ink, symbol) = self.symbol(Cell::new(row, column));
                self.picture.put(ink, format_args!("{symbol:>width$}"));
            }
            self.picture.line(Ink::Plain, "");
        }
    }

    fn symbol(&self, cell: Cell) -> (Ink, String) {
        let mut here = (1..).zip(&self.walkers).filter(|&(_, &at)| at == Some(cell));
        if let Some((person, _)) = here.next() {
            (Ink::Active, format!("P{person}{}", if here.next().is_some() { "+" } else { "" }))
        } else if self.blocked[cell] {
            (Ink::Obstacle, "#".to_owned())
        } else if let Some(person) = self.town.stores.iter().position(|&store| store == cell) {
            (Ink::Goal, format!("s{}", person + 1))
        } else if self.town.camps.contains(&cell) {
            (Ink::Plain, "^".to_owned())
        } else {
            (Ink::Faint, ".".to_owned())
        }
    }
}

fn direction(from: Cell, to: Cell) -> &'static str {
    match (to.row() == from.row(), to < from) {
        (false, true) => "up",
        (true, true) => "left",
        (true, false) => "right",
        (false, false) => "down",
    }
}
