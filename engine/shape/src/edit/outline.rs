//! What the parts of an input's text are.

use std::ops::Range;

/// A stretch of the text, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span(pub u32, pub u32);

#[derive(Debug, Default)]
pub struct Outline {
    pub text: String,
    pub counts: Vec<Count>,
    pub graphs: Vec<Graph>,
    /// Numbers that play the same part.
    pub columns: Vec<Vec<Span>>,
    pub words: Vec<Span>,
    /// The numbers that a shape's choices name.
    pub choices: Vec<i128>,
}

/// Lists that must keep the same length, and what else depends on that length.
#[derive(Clone, Debug, Default)]
pub struct Count {
    /// The number that says how long they are, if there is one.
    pub number: Option<Span>,
    pub lists: Vec<List>,
    /// Numbers that may not be above it.
    pub indices: Vec<Span>,
}

/// Tests, lines, values or letters. Each item runs from one of these bytes up to the next.
#[derive(Clone, Debug, Default)]
pub struct List(pub Vec<u32>);

#[derive(Debug)]
pub struct Graph {
    /// The place in `counts` of the number of vertices.
    pub vertices: usize,
    /// The number of edges, unless it follows from that of the vertices.
    pub edges: Option<Span>,
    pub lines: List,
    pub ends: Vec<[Span; 2]>,
}

/// A stretch, and the text to put there.
pub type Splice = (Span, String);
/// An edit is worked out only when its turn comes.
pub type Edit = Box<dyn FnOnce(&Outline) -> Vec<Splice>>;
pub type Edits = Box<dyn Iterator<Item = Edit>>;

pub fn edit(splices: impl FnOnce(&Outline) -> Vec<Splice> + 'static) -> Edit {
    Box::new(splices)
}

impl Span {
    pub fn of(range: Range<usize>) -> Self {
        Self(range.start as u32, range.end as u32)
    }

    pub fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 <= other.0 && other.1 <= self.1
    }
}

impl List {
    pub fn len(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub fn span(&self, items: Range<usize>) -> Span {
        Span(self.0[items.start], self.0[items.end])
    }

    pub fn is_apart_from(&self, other: &Self) -> bool {
        self.0.last() <= other.0.first() || other.0.last() <= self.0.first()
    }

    pub fn of_letters(text: &str, word: Span) -> Self {
        let starts = text[word.range()].char_indices().map(|(byte, _)| word.0 + byte as u32);
        Self(starts.chain([word.1]).collect())
    }

    /// The list whose items are each so many of this one's.
    pub fn grouped(self, size: usize) -> Self {
        Self(self.0.into_iter().step_by(size).collect())
    }
}

/// A number as it is written: `units` of its last decimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number {
    pub units: i128,
    pub decimals: u32,
}

impl Number {
    /// `None` for a word, such as `007`, or one of too many digits.
    pub fn parse(token: &str) -> Option<Self> {
        let digits = token.strip_prefix('-').unwrap_or(token);
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let is_plain = whole == "0" || whole.starts_with(|first| first != '0');
        if !is_plain || digits.ends_with('.') || digits.len() > 33 {
            return None;
        }
        let add = |units: i128, byte: u8| {
            byte.is_ascii_digit().then(|| units * 10 + i128::from(byte - b'0'))
        };
        let units = whole.bytes().chain(fraction.bytes()).try_fold(0, add)?;
        let sign = if digits.len() < token.len() { -1 } else { 1 };
        (units > 0 || sign > 0)
            .then_some(Self { units: sign * units, decimals: fraction.len() as u32 })
    }

    pub fn write(self, text: &mut String) {
        let mut buffer = itoa::Buffer::new();
        match (i64::try_from(self.units), self.decimals as usize) {
            (Ok(units), 0) => text.push_str(buffer.format(units)),
            (_, 0) => text.push_str(buffer.format(self.units)),
            (_, decimals) => {
                let (size, one) = (self.units.unsigned_abs(), 10_u128.pow(self.decimals));
                let sign = if self.units < 0 { "-" } else { "" };
                *text += &format!("{sign}{}.{:0decimals$}", size / one, size % one);
            }
        }
    }
}

impl Outline {
    pub fn number(&self, span: Span) -> Number {
        Number::parse(&self.text[span.range()]).unwrap_or(Number { units: 0, decimals: 0 })
    }

    pub fn value(&self, span: Span) -> i128 {
        self.number(span).units
    }

    /// Gives a number another value, with as many decimals as it had.
    pub fn set(&self, span: Span, units: i128) -> Splice {
        let mut text = String::new();
        Number { units, ..self.number(span) }.write(&mut text);
        (span, text)
    }

    /// Whether these indices into so many items start at 0 or at 1.
    pub fn base(&self, indices: &[Span], items: i128) -> i128 {
        let has = |value| indices.iter().any(|&span| self.value(span) == value);
        i128::from(!has(0) || has(items))
    }

    /// The text with the splices made. One that lies within another is left out.
    pub fn apply(&self, mut splices: Vec<Splice>) -> String {
        splices.sort_by_key(|&(Span(start, end), _)| (start, u32::MAX - end));
        let (mut text, mut done) = (String::with_capacity(self.text.len()), 0);
        for (span, new) in &splices {
            let Range { start, end } = span.range();
            text.push_str(self.text.get(done..start).unwrap_or_default());
            text.push_str(if start >= done { new } else { "" });
            done = done.max(end);
            // A value goes with the space after it, and the last on a line has none.
            if new.is_empty() && text.ends_with(' ') && self.text[done..].starts_with('\n') {
                text.pop();
            }
        }
        text + &self.text[done..]
    }
}
