//! What happens in each minute, in words.

use harness::{Cell, Grid, Ink};

use crate::Town;
use crate::bfs::{distances_to, nearest};
use crate::input::PROMISE;

/// The town at the end of a minute, and what was worth a word in it.
pub struct Minute {
    pub notes: Vec<Note>,
    pub walkers: Vec<(usize, Cell)>,
    pub blocked: Grid<bool>,
}

pub struct Note {
    pub ink: Ink,
    pub person: usize,
    pub deed: String,
    pub rule: Option<Rule>,
}

/// The rules that can decide something, from the one that seldom does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    NewWall,
    CampTie,
    StepTie,
    Crossing,
}

pub fn tell(town: &Town) -> Vec<Minute> {
    let (mut blocked, mut walkers) = (Grid::filled(town.size, false), Vec::<(usize, Cell)>::new());
    let (mut minutes, mut steps_left) = (Vec::new(), vec![0; town.stores.len()]);
    while minutes.len() < town.stores.len() || !walkers.is_empty() {
        let mut notes = Vec::new();
        let mut note = |ink, person, rule, deed| notes.push(Note { ink, person, deed, rule });
        for &mut (person, ref mut at) in &mut walkers {
            let distances = distances_to(town.stores[person], &blocked);
            let to = nearest(at.neighbours(town.size), &distances).expect(PROMISE);
            let (way, steps) = (direction(*at, to), distances[to] + 1);
            if steps > steps_left[person] {
                let deed = format!(
                    "finds the way blocked, and now has {steps} steps to go, not {}",
                    steps_left[person]
                );
                note(Ink::Obstacle, person, Some(Rule::NewWall), deed);
            }
            if let Some(ties) =
                several(at.neighbours(town.size).filter(|&it| distances[it] == distances[to]))
            {
                note(
                    Ink::Plain,
                    person,
                    Some(Rule::StepTie),
                    format!("has {ties} equally short steps, and goes {way}"),
                );
            }
            let is_open_store = town.stores.contains(&to) && to != town.stores[person];
            if is_open_store || town.camps.contains(&to) {
                let what = if is_open_store { "a store that is still open" } else { "a free camp" };
                note(
                    Ink::Plain,
                    person,
                    Some(Rule::Crossing),
                    format!("steps onto {what}, at {to}"),
                );
            }
            (*at, steps_left[person]) = (to, distances[to]);
        }
        for (person, store) in walkers.extract_if(.., |&mut (person, at)| at == town.stores[person])
        {
            blocked[store] = true;
            note(Ink::Goal, person, None, format!("arrives, and the store at {store} closes"));
        }
        let person = minutes.len();
        if let Some(&store) = town.stores.get(person) {
            let distances = distances_to(store, &blocked);
            let camp = nearest(town.camps.iter().copied(), &distances).expect(PROMISE);
            let ties = several(town.camps.iter().filter(|&&it| distances[it] == distances[camp]));
            let tie =
                ties.map(|ties| format!("has {ties} equally near camps, and ")).unwrap_or_default();
            let deed = format!("{tie}takes the camp at {camp}, {} away", distances[camp]);
            note(Ink::Active, person, (!tie.is_empty()).then_some(Rule::CampTie), deed);
            (blocked[camp], steps_left[person]) = (true, distances[camp]);
            walkers.push((person, camp));
        }
        minutes.push(Minute { notes, walkers: walkers.clone(), blocked: blocked.clone() });
    }
    minutes
}

/// How many there are, if there is more than one.
fn several(options: impl Iterator) -> Option<String> {
    let count = options.count();
    let word = ["two", "three", "four"].get(count.checked_sub(2)?);
    Some(word.map_or_else(|| count.to_string(), |&word| word.to_owned()))
}

fn direction(from: Cell, to: Cell) -> &'static str {
    match (to.row == from.row, to < from) {
        (false, true) => "up",
        (true, true) => "left",
        (true, false) => "right",
        (false, false) => "down",
    }
}
