//! Guessing the outline of an input from its text alone.
//!
//! A number is taken for a count when that many tests, lines, values or letters follow it. A wrong
//! guess costs only a draft that the validator refuses.

use std::collections::BTreeMap;
use std::ops::Range;

use super::outline::{Count, Graph, List, Number, Outline, Span};

/// No more numbers than this are tried as counts.
const MOST_COUNTERS: usize = 120;
/// A line with more values than this is an array, and not a record.
const RECORD: usize = 5;

/// Which numbers on a test's first line add up to the count of its lines that are not fixed.
const COUNTED_BY: [&[usize]; 7] = [
    NONE,
    &[0],    // N, and N lines
    &[1],    // N M, and M edges
    &[0, 1], // N Q, and N lines before Q queries
    &[2],    // N M K, and K items
    &[0, 0], // N, and two blocks of N lines
    &[1, 2], // N M Q, and M edges before Q queries
];
const NONE: &[usize] = &[];
/// A test has at most so many fixed lines, and a whole input that is one test at most the second.
const MOST_FIXED_LINES: usize = 5;
const MOST_FIXED_LINES_ALONE: usize = 2;
/// Tests of a fixed length show only where the width of the lines changes this often.
const LEAST_BLOCKS: usize = 4;

/// Where the tests of an input may lie.
struct Layout {
    lines: Range<usize>,
    /// How many there are, if the input says so.
    count: Option<usize>,
}

struct Line {
    span: Span,
    tokens: Range<usize>,
}

struct Text<'a> {
    text: &'a str,
    tokens: Vec<Span>,
    lines: Vec<Line>,
    /// The first line of each run of lines with as many values, and then the end.
    blocks: Vec<usize>,
}

/// A number, and each set of lists that it may count.
struct Counter {
    line: usize,
    span: Span,
    value: usize,
    extents: Vec<Vec<List>>,
    /// The runs of whole lines among them.
    runs: Vec<Range<usize>>,
    /// The end of the test that it belongs to.
    scope: usize,
}

pub fn outline(text: String) -> Outline {
    let mut outline = Text::split(&text).outline();
    outline.text = text;
    outline
}

impl<'a> Text<'a> {
    fn split(text: &'a str) -> Self {
        let span = |part: &str| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            Span::of(start..start + part.len())
        };
        let (mut tokens, mut lines) = (Vec::new(), Vec::new());
        for line in text.split_inclusive('\n') {
            let first = tokens.len();
            tokens.extend(line.split_ascii_whitespace().map(span));
            lines.push(Line { span: span(line), tokens: first..tokens.len() });
        }
        let is_new = |&at: &usize| at == 0 || lines[at].tokens.len() != lines[at - 1].tokens.len();
        let blocks = (0..lines.len()).filter(is_new).chain([lines.len()]).collect();
        Self { text, tokens, lines, blocks }
    }

    fn on(&self, line: usize) -> &[Span] {
        self.lines.get(line).map_or(&[], |line| &self.tokens[line.tokens.clone()])
    }

    fn natural(&self, token: Span) -> Option<usize> {
        let number = Number::parse(&self.text[token.range()]).filter(|it| it.decimals == 0)?;
        u32::try_from(number.units).ok().map(|value| value as usize)
    }

    /// The list whose items start at these lines. The last is where it ends.
    fn list_of_lines(&self, starts: impl Iterator<Item = usize>) -> List {
        List(
            starts
                .map(|at| self.lines.get(at).map_or(self.text.len() as u32, |it| it.span.0))
                .collect(),
        )
    }

    fn list_of_tokens(tokens: &[Span]) -> List {
        List(tokens.iter().map(|token| token.0).chain(tokens.last().map(|it| it.1)).collect())
    }

    fn outline(&self) -> Outline {
        let (columns, words) = self.columns();
        let tests = self.tests();
        let mut outline = Outline { columns, words, ..Outline::default() };
        if tests.len() > 2 {
            let lists = vec![self.list_of_lines(tests.iter().copied())];
            let number = (tests[0] == 1).then(|| self.on(0)[0]);
            outline.counts.push(Count { number, lists, indices: Vec::new() });
        }

        // Tests that no number counts may fit by chance, so the input is also read as one.
        if tests.first() == Some(&0) {
            self.add_counted(&self.counters(&[]), &mut outline);
        }
        self.add_counted(&self.counters(&tests), &mut outline);
        self.add_uncounted(&mut outline);
        outline
    }

    fn add_counted(&self, counters: &[Counter], outline: &mut Outline) {
        for counter in counters {
            let indices = self.indices(counter, counters, &outline.columns);
            let count =
                |lists| Count { number: Some(counter.span), lists, indices: indices.clone() };
            let (place, mut extents) = (outline.counts.len(), counter.extents.clone());
            if let Some(graph) = self.graph(counter, counters, place) {
                // Lines that another number counts as edges are not one for each vertex.
                let is_free =
                    |list: &List| graph.edges.is_none() || list.is_apart_from(&graph.lines);
                extents.retain(|lists| lists.iter().all(is_free));
                outline.graphs.push(graph);
                outline.counts.push(count(extents.concat()));
            }
            // Lists of the right length may be so by chance, so each set is also tried alone.
            if extents.len() != 1 && (extents.len() > 1 || indices.len() > 2) {
                outline.counts.push(count(extents.concat()));
            }
            outline.counts.extend(extents.iter().take(3).cloned().map(count));
            // A later number that equals it may be no count, but a K that is at most N.
            let is_twin = |it: &&Counter| {
                it.line == counter.line && it.span > counter.span && it.value == counter.value
            };
            if let Some(twin) = counters.iter().find(is_twin).filter(|it| it.value > 1) {
                let mut count = count(extents.concat());
                count.indices.retain(|&it| it != twin.span);
                count.indices.insert(0, twin.span);
                outline.counts.push(count);
            }
        }
    }

    /// The numbers by the part that they seem to play, and the words.
    fn columns(&self) -> (Vec<Vec<Span>>, Vec<Span>) {
        let (mut columns, mut words) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for line in 0..self.lines.len() {
            let tokens = self.on(line);
            let first = tokens.first().map_or("", |first| &self.text[first.range()]);
            let command =
                if Number::parse(first).is_none() && first.len() < 12 { first } else { "" };
            let command = if columns.len() < 64 { command } else { "" };
            // Edges and queries may look alike, and yet play different parts.
            let is_few = self.blocks.len() <= 2 * LEAST_BLOCKS;
            let block = if is_few {
                line.min(1) + self.blocks.partition_point(|&start| start <= line)
            } else {
                line.min(1)
            };
            for (place, &token) in tokens.iter().enumerate() {
                let record = (tokens.len() <= RECORD).then_some((tokens.len(), command, place));
                match Number::parse(&self.text[token.range()]) {
                    Some(_) => columns.entry((block, record)).or_default().push(token),
                    None => words.push(token),
                }
            }
        }
        (columns.into_values().collect(), words)
    }

    /// The lines at which tests start, and then where they end, if the input seems to have tests.
    fn tests(&self) -> Vec<usize> {
        let count = if let &[only] = self.on(0) { self.natural(only) } else { None };
        let total = self.lines.len();
        // Where the first line accounts for all the others, more tests could only fit by chance.
        let mut counts = COUNTED_BY[1..].iter().filter_map(|places| self.sum_on(0, places));
        if count.is_none()
            && counts.any(|lines| (lines..=lines + MOST_FIXED_LINES_ALONE).contains(&total))
        {
            return Vec::new();
        }
        let after_a_count = count.map(|_| Layout { lines: 1..total, count });
        let before_a_closing_line = Layout { lines: 0..total.saturating_sub(1), count: None };
        let up_to_the_end = Layout { lines: 0..total, count: None };
        for layout in after_a_count.into_iter().chain([before_a_closing_line, up_to_the_end]) {
            for places in COUNTED_BY {
                let mut fits = (0..=MOST_FIXED_LINES)
                    .filter_map(|fixed| self.tests_in(&layout, places, fixed));
                if let Some(starts) = fits.next() {
                    return starts;
                }
            }
        }
        Vec::new()
    }

    /// The starts of tests that fill the layout, if each has the `fixed` lines and as many more as
    /// the numbers at these places of its first line say.
    fn tests_in(&self, layout: &Layout, places: &[usize], fixed: usize) -> Option<Vec<usize>> {
        let Layout { lines, count } = layout;
        let mut starts = vec![lines.start];
        while let Some(&start) = starts.last().filter(|&&start| start < lines.end) {
            let length = self.sum_on(start, places)? + fixed;
            if length == 0 || self.on(start).len() != self.on(lines.start).len() {
                return None;
            }
            starts.push(start + length);
        }
        let found = starts.len() - 1;
        let is_plausible = match count {
            Some(count) => *count == found,
            None => found > 1 && (places != NONE || self.blocks.len() > LEAST_BLOCKS),
        };
        (is_plausible && starts[found] == lines.end && found < lines.len()).then_some(starts)
    }

    fn sum_on(&self, line: usize, places: &[usize]) -> Option<usize> {
        places.iter().map(|&place| self.natural(*self.on(line).get(place)?)).sum()
    }

    fn counters(&self, tests: &[usize]) -> Vec<Counter> {
        let is_header = |&line: &usize| {
            line < 2
                || self.lines.len() <= 12
                || self.blocks.binary_search(&line).is_ok()
                || tests.binary_search(&line).is_ok()
        };
        let mut counters = Vec::new();
        let first = tests.first().copied().unwrap_or(0);
        for line in (first..self.lines.len()).filter(is_header).take(4 * MOST_COUNTERS) {
            let scope =
                tests.iter().copied().find(|&start| start > line).unwrap_or(self.lines.len());
            let is_first = line == 0 || tests.binary_search(&line).is_ok();
            let tokens = self.on(line);
            for (place, &span) in
                tokens.iter().enumerate().take(if tokens.len() > RECORD { 2 } else { RECORD })
            {
                let Some(value @ 1..) = self.natural(span) else { continue };
                let mut counter =
                    Counter { line, span, value, extents: vec![], runs: vec![], scope };
                self.find_values(&mut counter, &tokens[place + 1..]);
                self.find_lines(&mut counter, is_first);
                if is_first || !counter.extents.is_empty() {
                    counters.push(counter);
                }
            }
        }
        counters.truncate(MOST_COUNTERS);
        counters
    }

    /// Finds arrays and words of the counter's length, on its own line or soon after.
    fn find_values(&self, counter: &mut Counter, rest: &[Span]) {
        let value = counter.value;
        let lists = |tokens: &[Span], is_own_line: bool| -> Vec<List> {
            let is_as_long =
                |word: &&Span| value > 1 && self.text[word.range()].chars().count() == value;
            match tokens.len() {
                length if length == value || (length + 1 == value && length > RECORD) => {
                    vec![Self::list_of_tokens(tokens)]
                }
                length if length == 2 * value && (is_own_line || length > RECORD) => {
                    vec![Self::list_of_tokens(tokens).grouped(2)]
                }
                ..=2 => tokens
                    .iter()
                    .filter(is_as_long)
                    .map(|&it| List::of_letters(self.text, it))
                    .collect(),
                _ => Vec::new(),
            }
        };
        counter.extents.extend(Some(lists(rest, true)).filter(|lists| !lists.is_empty()));
        let (mut extent, mut missed) = (Vec::new(), 0);
        for line in counter.line + 1..counter.scope {
            let found = lists(self.on(line), false);
            if found.is_empty() {
                counter.extents.extend((!extent.is_empty()).then(|| std::mem::take(&mut extent)));
                missed += 1;
            }
            extent.extend(found);
            if missed > 2 {
                break;
            }
        }
        counter.extents.extend((!extent.is_empty()).then_some(extent));
    }

    /// Finds runs of as many lines, or one fewer. Those that fill whole blocks are the likeliest.
    fn find_lines(&self, counter: &mut Counter, is_first: bool) {
        let Counter { line, value, scope, .. } = *counter;
        let later = self.blocks.partition_point(|&start| start <= line + 1);
        let starts = [line + 1].into_iter().chain(self.blocks[later..].iter().copied().take(4));
        let starts = starts.take(if is_first || self.on(line).len() == 1 { 5 } else { 1 });
        let runs = starts.flat_map(|start| [start..start + value, start..start + value - 1]);
        let runs: Vec<_> = runs.filter(|run| !run.is_empty() && run.end <= scope).collect();

        let is_whole = |run: &&Range<usize>| {
            let next = self.blocks[self.blocks.partition_point(|&start| start <= run.start)];
            run.end == scope || run.end == next
        };
        counter.runs = runs.iter().filter(is_whole).cloned().collect();
        if counter.runs.is_empty()
            && counter.extents.is_empty()
            && (is_first || self.on(line).len() == 1)
        {
            let last =
                scope.checked_sub(value).filter(|&start| start > line).map(|start| start..scope);
            counter.runs = runs.into_iter().take(2).chain(last).collect();
        }
        let lists = counter.runs.iter().map(|run| vec![self.list_of_lines(run.start..=run.end)]);
        counter.extents.extend(lists);
    }

    /// The columns, within the counter's test, that never go above it.
    fn indices(&self, counter: &Counter, all: &[Counter], columns: &[Vec<Span>]) -> Vec<Span> {
        let (from, to) = (self.lines[counter.line].span.0, self.lines[counter.scope - 1].span.1);
        let is_count = |span: Span| {
            span == counter.span
                || all.iter().any(|it| {
                    it.span == span
                        && it.line == counter.line
                        && !it.extents.is_empty()
                        && it.value > 1
                })
        };
        let mut indices = Vec::new();
        for column in columns {
            let within = &column
                [column.partition_point(|it| it.0 < from)..column.partition_point(|it| it.0 < to)];
            let within = within
                .iter()
                .copied()
                .filter(|&span| span.0 >= self.lines[counter.line].span.1 || !is_count(span));
            let largest = within.clone().try_fold(0, |largest, span| {
                self.natural(span).filter(|&value| value <= counter.value).map(|it| it.max(largest))
            });
            // A long column of 1s and 2s tells kinds of query apart.
            if largest.is_some_and(|largest| largest > 3 || counter.value <= 8) {
                indices.extend(within);
            }
        }
        indices
    }

    /// A run of lines that start with two numbers up to the counter, and are one fewer than it
    /// says, or as many as its neighbour says. A run that fills a whole block is the likeliest.
    fn graph(&self, counter: &Counter, all: &[Counter], vertices: usize) -> Option<Graph> {
        let of_tree =
            counter.runs.iter().filter(|run| run.len() < counter.value).map(|run| (run, None));
        let others = all.iter().filter(|it| it.span > counter.span && it.line <= counter.line + 1);
        let of_others = others.flat_map(|it| {
            it.runs.iter().filter(|run| run.len() == it.value).map(|run| (run, Some(it.span)))
        });
        let is_border = |line: usize| {
            [counter.line + 1, counter.scope].contains(&line)
                || self.blocks.binary_search(&line).is_ok()
        };
        let mut runs: Vec<_> = of_tree.chain(of_others).collect();
        runs.sort_by_key(|(run, _)| !(is_border(run.start) && is_border(run.end)));
        runs.into_iter().find_map(|(run, edges)| {
            let is_vertex = |&end: &Span| self.natural(end).is_some_and(|it| it <= counter.value);
            let ends = |line| {
                let ends =
                    self.on(line).first_chunk().copied().filter(|_| self.on(line).len() <= RECORD);
                ends.filter(|ends: &[Span; 2]| ends.iter().all(is_vertex))
            };
            let ends = run.clone().map(ends).collect::<Option<_>>()?;
            Some(Graph { vertices, edges, lines: self.list_of_lines(run.start..=run.end), ends })
        })
    }

    /// Lines, arrays and words that no number seems to count.
    fn add_uncounted(&self, outline: &mut Outline) {
        let lists = outline.counts.iter().flat_map(|count| &count.lists);
        let mut counted: Vec<_> = lists.map(|list| list.span(0..list.len())).collect();
        counted.sort();
        let last_line = self.lines.len().saturating_sub(1);
        let mut lists = Vec::new();
        let is_all_counted = || {
            counted
                .iter()
                .any(|it| it.1 as usize == self.text.len() && it.0 <= self.lines[1].span.0)
        };
        // A first line that looks like the second may be no header.
        if last_line > 0 && (self.on(0).len() == self.on(1).len() || !is_all_counted()) {
            lists.push(self.list_of_lines(0..=last_line));
            lists.push(self.list_of_lines(0..=last_line + 1));
        }
        let arrays = (0..self.lines.len()).map(|line| self.on(line));
        let arrays = arrays
            .filter(|it| it.len() > RECORD || self.lines.len() == 1)
            .map(Self::list_of_tokens);
        let words = outline.words.iter().map(|&word| List::of_letters(self.text, word));
        let is_free = |list: &List| {
            list.len() > 1 && counted.binary_search(&list.span(0..list.len())).is_err()
        };
        lists.extend(arrays.take(MOST_COUNTERS).chain(words.take(MOST_COUNTERS)).filter(is_free));
        outline
            .counts
            .extend(lists.into_iter().map(|list| Count { lists: vec![list], ..Count::default() }));
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case::first_of_four_counts("8 2 1 9\n1 2 3 4 5 6 7 8\n5 5\n", "4 2 1 9\n1 2 3 4\n5 5\n")]
    #[case::queries_after_edges(
        "3 2\n1 2\n2 3\n4\n1 1\n2 3\n1 2\n2 2\n",
        "3 2\n1 2\n2 3\n2\n1 1\n2 3\n"
    )]
    fn each_counted_list_can_be_halved(#[case] text: &str, #[case] halved: &str) {
        assert!(crate::edit::blindly(text.to_owned(), 0, 0).unwrap().any(|draft| draft == halved));
    }

    #[rstest]
    #[case::tree("4\n1 2\n2 3\n2 4\n", 3)]
    #[case::more_edges_than_a_tree("4 6\n1 2 9\n2 3 9\n2 4 9\n1 3 9\n1 4 9\n3 4 9\n", 6)]
    #[case::tree_and_queries("4 2\n1 2\n2 3\n2 4\n1 4\n3 4\n", 3)]
    #[case::weighted_tree_and_queries("4 2\n1 2 9\n2 3 9\n2 4 9\n1 4\n3 4\n", 3)]
    fn the_edges_of_a_graph_are_found(#[case] text: &str, #[case] edges: usize) {
        assert_eq!(super::outline(text.to_owned()).graphs[0].ends.len(), edges);
    }
}
