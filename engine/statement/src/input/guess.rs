//! The layouts that fit the samples, simplest first.
//!
//! A layout grows part by part, for as long as the first test of every sample goes on that way. Each
//! part has a cost, and the cheapest layout is the one that explains the most by the least.

mod parts;

use self::parts::{Count, Line, Part, Reading, Row};

/// The name of a line of text starts so.
pub const TEXT: &str = "TEXT";

const MOST_PARTS: usize = 9;
const MOST_STEPS: usize = 3000;
/// Larger samples are left out, if there is a smaller one.
const MOST_SAMPLE_BYTES: usize = 20_000;
/// A guess may cost this much more than the best.
const MARGIN: u32 = 260;
const MOST_GUESSES: usize = 40;

#[derive(Clone, PartialEq)]
enum Tests {
    One,
    Counted,
    /// Up to a closing line, or to the end of the input if that is empty.
    Until(Vec<String>),
}

#[derive(Clone)]
pub struct Guess {
    tests: Tests,
    parts: Vec<Part>,
    pub cost: u32,
}

/// A place for a name.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    CountOfTests,
    Single,
    Repeated,
    Text,
}

pub fn all(samples: &[String]) -> Vec<Guess> {
    let shortest = samples.iter().map(String::len).min().unwrap_or(0);
    let small = samples.iter().filter(|sample| sample.len() <= MOST_SAMPLE_BYTES.max(shortest));
    let samples: Vec<Vec<Line>> =
        small.map(|sample| parts::lines(sample)).filter(|it| !it.is_empty()).collect();
    let Some(last) = samples.first().and_then(|sample| sample.last()) else { return Vec::new() };
    let is_closing =
        last.iter().all(|it| ["0", "-1", "#", "*", ".", "END", "end", "0.0"].contains(it));
    let closing = last.iter().map(|&token| token.to_owned()).collect();

    let bytes: usize = samples.iter().flatten().map(Vec::len).sum();
    let mut search = Search {
        samples: &samples,
        found: Vec::new(),
        best: u32::MAX / 2,
        steps: MOST_STEPS * 200 / bytes.max(200) + 50,
    };
    let kinds = [
        (Tests::Counted, 215),
        (Tests::Until(closing), 60),
        (Tests::One, 0),
        (Tests::Until(Vec::new()), 430),
    ];
    for (tests, cost) in kinds {
        if is_closing || !matches!(&tests, Tests::Until(closing) if !closing.is_empty()) {
            let start = Reading::at(usize::from(tests == Tests::Counted));
            let steps = search.steps;
            search.grow(&mut Guess { tests, parts: Vec::new(), cost }, &vec![start; samples.len()]);
            search.steps = steps;
        }
    }
    let Search { mut found, best, .. } = search;
    found.retain(|guess| guess.cost <= best + MARGIN);
    found.sort_by_key(|guess| guess.cost);
    found.truncate(MOST_GUESSES);
    found
}

struct Search<'a> {
    samples: &'a [Vec<Line<'a>>],
    found: Vec<Guess>,
    best: u32,
    steps: usize,
}

impl Search<'_> {
    fn grow(&mut self, guess: &mut Guess, readings: &[Reading]) {
        if !guess.parts.is_empty() && guess.fits(self.samples) {
            self.best = self.best.min(guess.cost);
            return self.found.push(guess.clone());
        }
        let mut next = self.samples.iter().zip(readings);
        let Some((lines, reading)) = next.find(|(lines, reading)| reading.line < lines.len())
        else {
            return;
        };
        for (part, cost) in parts::candidates(lines, reading, &guess.parts) {
            if self.steps == 0
                || guess.parts.len() == MOST_PARTS
                || guess.cost + cost > self.best + MARGIN
            {
                return;
            }
            let read = self
                .samples
                .iter()
                .zip(readings)
                .map(|(lines, reading)| part.read(lines, reading.clone()));
            let Some(after) = read.collect::<Option<Vec<_>>>() else { continue };
            if after.iter().zip(readings).any(|(after, before)| after.line > before.line) {
                self.steps -= 1;
                guess.parts.push(part);
                guess.cost += cost;
                self.grow(guess, &after);
                guess.cost -= cost;
                guess.parts.pop();
            }
        }
    }
}

impl Guess {
    fn fits(&self, samples: &[Vec<Line>]) -> bool {
        let counts =
            samples.iter().map(|lines| self.count_of_tests(lines)).collect::<Option<Vec<_>>>();
        // Tests of one line are rows, and one test shows no repetition.
        let is_row =
            matches!(self.parts[..], [Part { rows: None, .. }]) && self.tests == Tests::Counted;
        counts.is_some_and(|counts| {
            self.tests == Tests::One || (!is_row && counts.iter().any(|&count| count > 1))
        })
    }

    fn count_of_tests(&self, lines: &[Line]) -> Option<usize> {
        let (mut line, end, wanted) = match (&self.tests, &lines[0][..]) {
            (Tests::One, _) => (0, lines.len(), Some(1)),
            (Tests::Counted, [count]) => (1, lines.len(), Some(count.parse().ok()?)),
            (Tests::Until(closing), _) if closing.is_empty() => (0, lines.len(), None),
            (Tests::Until(closing), _) if lines.last()? == closing => (0, lines.len() - 1, None),
            _ => return None,
        };
        let mut count = 0;
        while line < end && wanted.is_none_or(|wanted| count < wanted) {
            line = self
                .parts
                .iter()
                .try_fold(Reading::at(line), |reading, part| part.read(lines, reading))?
                .line;
            count += 1;
        }
        (line == end && wanted.is_none_or(|wanted| count == wanted)).then_some(count)
    }

    pub fn has_rounds(&self) -> bool {
        self.tests != Tests::One || self.parts.iter().any(|part| part.rows.is_some())
    }

    /// Line by line.
    pub fn slots(&self) -> Vec<Vec<Slot>> {
        let tests = (self.tests == Tests::Counted).then(|| vec![Slot::CountOfTests]);
        tests.into_iter().chain(self.parts.iter().map(Part::slots)).collect()
    }

    /// A slot with no name gets one.
    pub fn lines(&self, names: &[Option<String>]) -> Vec<String> {
        let names = self.all_names(names);
        let mut names = &names[..];
        let mut lines = Vec::new();
        match &self.tests {
            Tests::One => {}
            Tests::Counted => {
                lines.extend([names[0].clone(), format!("{} times:", names[0])]);
                names = &names[1..];
            }
            Tests::Until(closing) if closing.is_empty() => lines.push("until end:".into()),
            Tests::Until(closing) => lines.push(format!("until \"{}\":", closing.join("\" \""))),
        }
        let indent = if self.tests == Tests::One { "" } else { "  " };
        let mut singles = Vec::new();
        for part in &self.parts {
            let (own, rest) = names.split_at(part.slots().len());
            lines.extend(
                part.lines(own, &singles).into_iter().map(|line| format!("{indent}{line}")),
            );
            if let Part { rows: None, row: Row::Values(_) } = part {
                singles.extend_from_slice(own);
            }
            names = rest;
        }
        lines
    }

    fn all_names(&self, given: &[Option<String>]) -> Vec<String> {
        let counts: Vec<_> =
            self.parts.iter().flat_map(Part::counts).filter_map(Count::single).collect();
        let (mut names, mut singles) = (Vec::<String>::new(), 0);
        for (slot, name) in self.slots().concat().into_iter().zip(given) {
            let first_choices = match slot {
                Slot::CountOfTests => "T",
                Slot::Single if counts.contains(&singles) => "NMQK",
                _ => "",
            };
            singles += usize::from(slot == Slot::Single);
            let stem = if slot == Slot::Text { TEXT } else { "" };
            let letters = first_choices.chars().chain("ABCDEFGHUVWXYZ".chars()).map(String::from);
            let numbered =
                (1..).map(|number| format!("{}{number}", if stem.is_empty() { "A" } else { stem }));
            let mut fresh = letters.filter(|_| stem.is_empty()).chain(numbered);
            let is_free =
                |name: &String| !names.contains(name) && !given.contains(&Some(name.clone()));
            names.push(name.clone().or_else(|| fresh.find(is_free)).unwrap_or_default());
        }
        names
    }
}
