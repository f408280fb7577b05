//! The parts that a guessed layout is made of, and what each costs.

use std::collections::BTreeMap;

use super::Slot;

const MOST_VALUES: usize = 12;
const MOST_KINDS: usize = 8;

pub type Line<'a> = Vec<&'a str>;

/// One line, or so many rows.
#[derive(Clone)]
pub struct Part {
    pub rows: Option<Count>,
    pub row: Row,
}

#[derive(Clone)]
pub enum Row {
    Values(usize),
    Array(Count),
    /// A count, and then so many values.
    Counted,
    Text,
    /// The first word of each kind of line, and how many values follow it.
    Choice(BTreeMap<String, usize>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Count {
    Fixed(usize),
    /// From one of the single values so far.
    Of {
        single: usize,
        times: usize,
        plus: isize,
    },
}

/// How far a test has been read.
#[derive(Clone)]
pub struct Reading {
    pub line: usize,
    singles: Vec<Option<usize>>,
}

pub fn lines(sample: &str) -> Vec<Line<'_>> {
    let lines = sample.lines().map(|line| line.split_whitespace().collect::<Line>());
    lines.filter(|line| !line.is_empty()).collect()
}

fn is_number(token: &str) -> bool {
    token.parse::<f64>().is_ok_and(f64::is_finite)
}

/// What may come next in a sample, cheapest first.
pub fn candidates(lines: &[Line], reading: &Reading, before: &[Part]) -> Vec<(Part, u32)> {
    let (line, rest) = (&lines[reading.line], &lines[reading.line..]);
    let used: Vec<_> = before.iter().flat_map(Part::counts).collect();
    let mut counts = Vec::new();
    for single in 0..reading.singles.len() {
        for (times, plus, cost) in [(1, 0, 0), (1, -1, 35), (1, 1, 90), (2, 0, 70)] {
            let count = Count::Of { single, times, plus };
            counts.push((count, cost + single as u32 + if used.contains(&count) { 12 } else { 0 }));
        }
    }
    let mut widths = counts.clone();
    widths.retain(|(count, _)| count.value(reading).is_some_and(|it| it == line.len() || it == 0));
    widths.extend((line.len() > 4).then_some((Count::Fixed(line.len()), 190)));
    let alike = rest.iter().take_while(|other| other.len() == line.len()).count();
    counts.extend((alike > 2).then_some((Count::Fixed(alike), 270)));
    let has_text = rest.iter().any(|line| line.len() > 1 && !line.iter().all(|it| is_number(it)));

    // Each with its cost alone, and as a row.
    let width = line.len() as u32;
    let mut rows = vec![(Row::Counted, 290, 130)];
    rows.extend((line.len() <= MOST_VALUES).then_some((
        Row::Values(line.len()),
        100 + 60 * width,
        22 * width,
    )));
    rows.extend(widths.into_iter().map(|(count, cost)| (Row::Array(count), 180 + cost, 50 + cost)));
    rows.extend(has_text.then_some((Row::Text, 330, 260)));
    let mut parts = Vec::new();
    for (row, alone, as_row) in &rows {
        parts.push((Part { rows: None, row: row.clone() }, *alone));
        for &(count, cost) in &counts {
            let is_square = matches!(row, Row::Array(width) if *width == count);
            parts.push((
                Part { rows: Some(count), row: row.clone() },
                130 + cost + as_row + 5 * u32::from(is_square),
            ));
        }
    }
    for &(count, cost) in counts.iter().filter(|(count, _)| count.single().is_some()) {
        let rows = rest.iter().take(count.value(reading).unwrap_or(0));
        let kinds: BTreeMap<_, _> = rows.map(|line| (line[0].to_owned(), line.len() - 1)).collect();
        let is_word = |word: &String| !word.contains('"');
        if (2..=MOST_KINDS).contains(&kinds.len())
            && kinds.keys().all(is_word)
            && kinds.values().all(|&it| it < MOST_VALUES)
        {
            parts.push((Part { rows: Some(count), row: Row::Choice(kinds) }, 330 + cost));
        }
    }
    parts.sort_by_key(|&(_, cost)| cost);
    parts
}

impl Reading {
    pub fn at(line: usize) -> Self {
        Self { line, singles: Vec::new() }
    }
}

impl Count {
    pub fn single(self) -> Option<usize> {
        if let Self::Of { single, .. } = self { Some(single) } else { None }
    }

    fn value(self, reading: &Reading) -> Option<usize> {
        match self {
            Self::Fixed(count) => Some(count),
            Self::Of { single, times, plus } => {
                reading.singles[single]?.checked_mul(times)?.checked_add_signed(plus)
            }
        }
    }

    fn text(self, singles: &[String]) -> String {
        match self {
            Self::Fixed(count) => count.to_string(),
            Self::Of { single, times: 1, plus: 0 } => singles[single].clone(),
            Self::Of { single, times: 1, plus } => format!("{}{plus:+}", singles[single]),
            Self::Of { single, times, .. } => format!("{times}*{}", singles[single]),
        }
    }
}

impl Part {
    pub fn counts(&self) -> impl Iterator<Item = Count> {
        let width = if let Row::Array(count) = self.row { Some(count) } else { None };
        self.rows.into_iter().chain(width)
    }

    /// How far the test has been read after this part, if it has one.
    pub fn read(&self, lines: &[Line], mut reading: Reading) -> Option<Reading> {
        let count = self.rows.map_or(Some(1), |rows| rows.value(&reading))?;
        if matches!(self.row, Row::Array(width) if width.value(&reading) == Some(0)) {
            return Some(reading);
        }
        let rows = lines.get(reading.line..reading.line.checked_add(count)?)?;
        let fits = |line: &Line| match &self.row {
            Row::Values(width) => line.len() == *width,
            Row::Array(width) => Some(line.len()) == width.value(&reading),
            Row::Counted => line[0].parse() == Ok(line.len() - 1),
            Row::Text => true,
            Row::Choice(kinds) => kinds.get(line[0]) == Some(&(line.len() - 1)),
        };
        if !rows.iter().all(fits) {
            return None;
        }
        if let Self { rows: None, row: Row::Values(_) } = self {
            reading.singles.extend(rows[0].iter().map(|token| token.parse().ok()));
        }
        reading.line += count;
        Some(reading)
    }

    pub fn slots(&self) -> Vec<Slot> {
        match &self.row {
            Row::Values(width) if self.rows.is_none() => vec![Slot::Single; *width],
            Row::Values(width) => vec![Slot::Repeated; *width],
            Row::Array(_) => vec![Slot::Repeated],
            Row::Counted => vec![Slot::Repeated; 2],
            Row::Text => vec![Slot::Text],
            Row::Choice(kinds) => vec![Slot::Repeated; kinds.values().sum()],
        }
    }

    /// As a shape writes it.
    pub fn lines(&self, names: &[String], singles: &[String]) -> Vec<String> {
        let rows = self.rows.map(|rows| rows.text(singles));
        let row = match (&self.row, &rows) {
            (Row::Values(_) | Row::Text, _) => names.join(" "),
            (Row::Array(width), Some(rows)) => {
                return vec![format!("{}[{rows}][{}]", names[0], width.text(singles))];
            }
            (Row::Array(width), None) => format!("{}[{}]", names[0], width.text(singles)),
            (Row::Counted, _) => format!("{0} {1}[{0}]", names[0], names[1]),
            (Row::Choice(kinds), _) => {
                let mut names = names.iter();
                let line = |(word, &count)| {
                    names
                        .by_ref()
                        .take(count)
                        .fold(format!("  \"{word}\""), |line, name| line + " " + name)
                };
                let head = format!("{} times, one of:", rows.unwrap_or_default());
                return [head].into_iter().chain(kinds.iter().map(line)).collect();
            }
        };
        vec![rows.map_or(row.clone(), |rows| format!("{rows} times: {row}"))]
    }
}
