//! A solution of jump that makes the mistakes named by its argument, joined by `+`.

use std::collections::VecDeque;

/// A count, in the type that the program keeps it in.
#[derive(Clone, Copy, PartialEq)]
enum Count {
    Wide(i64),
    Narrow(i32),
    Float(f64),
}

struct Solution {
    mistakes: Vec<String>,
    digits: Vec<usize>,
    /// For each cell, where its jumps land.
    edges: Vec<Vec<usize>>,
}

pub fn main() {
    let mistakes = std::env::args().nth(1).unwrap().split('+').map(str::to_owned).collect();
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let mut solution = Solution { mistakes, digits: numbers.collect(), edges: Vec::new() };
    solution.edges = (0..n * n).map(|cell| solution.jumps(n, cell)).collect();
    assert!(!solution.is("table-too-short") || n < 100);
    match solution.answer() {
        Count::Wide(count) if solution.is("counts-in-unsigned-32-bits") => {
            println!("{}", count as u32)
        }
        Count::Wide(count) => println!("{count}"),
        Count::Narrow(count) => println!("{count}"),
        Count::Float(count) => println!("{count:.0}"),
    }
}

impl Solution {
    fn is(&self, mistake: &str) -> bool {
        self.mistakes.iter().any(|made| made == mistake)
    }

    fn jumps(&self, n: usize, cell: usize) -> Vec<usize> {
        let (row, column, goal) = (cell / n, cell % n, n * n - 1);
        let jump = self.digits
            [if self.is("swapped-indices") && row > 0 { column * n + row } else { cell }];
        if (self.is("zero-ends-row") && self.digits[row * n..cell].contains(&0))
            || (self.is("longest-jump-is-8") && jump == 9)
        {
            return Vec::new();
        }
        let fits = |line: usize| line + jump < n && jump > 0;
        let spills = self.is("no-right-edge") && jump > 0 && cell + jump <= goal;
        let both = [(fits(row), cell + jump * n), (fits(column) || spills, cell + jump)];
        both.into_iter().filter(|jump| jump.0).map(|jump| jump.1).collect()
    }

    fn number(&self, value: i32) -> Count {
        match (self.is("counts-in-32-bits"), self.is("counts-in-floats")) {
            (true, _) => Count::Narrow(value),
            (_, true) => Count::Float(value.into()),
            _ => Count::Wide(value.into()),
        }
    }

    fn answer(&self) -> Count {
        let (zero, goal) = (self.number(0), self.digits.len() - 1);
        let is_goal =
            |cell: usize| cell == goal || (self.is("zero-is-goal") && self.digits[cell] == 0);
        if self.is("zero-recurses") {
            let mut is_reached = vec![false; goal + 1];
            is_reached[0] = true;
            for cell in 0..goal {
                assert!(!is_reached[cell] || self.digits[cell] > 0, "the recursion never ends");
                self.edges[cell].iter().for_each(|&next| is_reached[next] |= is_reached[cell]);
            }
        }
        let found = if self.is("zero-means-unknown-backward") {
            let mut backward = vec![Vec::new(); goal + 1];
            (0..=goal).for_each(|cell| {
                self.edges[cell].iter().for_each(|&next| backward[next].push(cell))
            });
            let mut memo = vec![zero; goal + 1];
            let ends: Vec<_> = (0..=goal).map(|cell| self.number((cell == 0).into())).collect();
            (0..=goal)
                .filter(|&cell| is_goal(cell))
                .map(|cell| search(&backward, cell, &ends, zero, &mut memo))
                .fold(zero, add)
        } else if self.is("no-memo") || self.is("zero-means-unknown") {
            let ends: Vec<_> = (0..=goal).map(|cell| self.number(is_goal(cell).into())).collect();
            search(
                &self.edges,
                0,
                &ends,
                zero,
                &mut vec![zero; if self.is("no-memo") { 0 } else { goal + 1 }],
            )
        } else {
            let paths = self.table();
            return (0..=goal)
                .filter(|&cell| is_goal(cell))
                .map(|cell| paths[cell])
                .fold(zero, add);
        };
        if self.is("goal-adds-itself") { add(add(found, found), add(found, found)) } else { found }
    }

    fn table(&self) -> Vec<Count> {
        let (cells, is_bfs) = (self.digits.len(), self.is("bfs-passes-early"));
        let (assigns, reduces) = (self.is("assign-not-add"), self.is("reduces-by-a-prime"));
        let (mut paths, mut is_seen) = (vec![self.number(0); cells], vec![!is_bfs; cells]);
        paths[0] = self.number(1);
        let mut queue: VecDeque<_> = (0..if is_bfs { 1 } else { cells }).collect();
        while let Some(cell) = queue.pop_front() {
            let onto_itself = [cell, cell]
                .into_iter()
                .filter(|_| cell == cells - 1 && self.is("goal-adds-itself"));
            for next in self.edges[cell].iter().copied().chain(onto_itself) {
                paths[next] = match add(paths[next], paths[cell]) {
                    _ if assigns && paths[cell] != self.number(0) => paths[cell],
                    Count::Wide(sum) if reduces => Count::Wide(sum % 1_000_000_007),
                    sum => sum,
                };
                queue.extend((!std::mem::replace(&mut is_seen[next], true)).then_some(next));
            }
        }
        paths
    }
}

fn add(one: Count, other: Count) -> Count {
    match (one, other) {
        (Count::Wide(a), Count::Wide(b)) => Count::Wide(a.wrapping_add(b)),
        (Count::Narrow(a), Count::Narrow(b)) => Count::Narrow(a.wrapping_add(b)),
        (Count::Float(a), Count::Float(b)) => Count::Float(a + b),
        _ => unreachable!("a program has one type of count"),
    }
}

/// Recursion with a memo in which 0 means "unknown". An empty memo remembers nothing.
fn search(
    edges: &[Vec<usize>],
    cell: usize,
    ends: &[Count],
    zero: Count,
    memo: &mut [Count],
) -> Count {
    if let Some(&known) = memo.get(cell).filter(|&&known| known != zero) {
        return known;
    }
    let paths =
        edges[cell].iter().map(|&next| search(edges, next, ends, zero, memo)).fold(ends[cell], add);
    if let Some(known) = memo.get_mut(cell) {
        *known = paths;
    }
    paths
}
