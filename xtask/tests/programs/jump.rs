//! A solution of jump that makes the mistake named by its argument.

use std::collections::VecDeque;

pub fn main() {
    let mistake = std::env::args().nth(1).unwrap();
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let digits: Vec<_> = numbers.collect();
    let goal = n * n - 1;
    let mut forward = vec![vec![]; if mistake == "table-too-short" { 99 * 99 } else { n * n }];
    let mut backward = forward.clone();
    for cell in 0..n * n {
        let (row, column) = (cell / n, cell % n);
        let jump =
            digits[if mistake == "swapped-indices" && row > 0 { column * n + row } else { cell }];
        let fits = |line: usize| line + jump < n && (jump > 0 || mistake == "goal-adds-itself");
        let is_ignored = mistake == "longest-jump-is-8" && jump == 9;
        let spills = mistake == "no-right-edge" && jump > 0 && cell + jump <= goal;
        for (fits, next) in [(fits(row), cell + jump * n), (fits(column) || spills, cell + jump)] {
            if fits && !is_ignored {
                forward[cell].push(next);
                backward[next].push(cell);
            }
        }
    }

    let mut paths = vec![0_i64; forward.len()];
    match &*mistake {
        "no-memo" => println!("{}", search(&forward, 0, goal, &mut [])),
        "zero-means-unknown" => println!("{}", search(&forward, 0, goal, &mut paths)),
        "zero-means-unknown-backward" => println!("{}", search(&backward, goal, 0, &mut paths)),
        "counts-in-floats" => {
            let mut paths = vec![1.0_f64; n * n];
            for cell in (0..goal).rev() {
                paths[cell] = forward[cell].iter().fold(0.0, |sum, &next| sum + paths[next]);
            }
            println!("{:.0}", paths[0]);
        }
        "bfs-passes-early" => {
            let mut queue = VecDeque::from([0]);
            paths[0] = 1;
            while let Some(cell) = queue.pop_front() {
                for &next in &forward[cell] {
                    queue.extend((paths[next] == 0).then_some(next));
                    paths[next] = paths[next].saturating_add(paths[cell]);
                }
            }
            println!("{}", paths[goal]);
        }
        _ => println!("{}", sweep(&mistake, n, &digits, &forward)),
    }
}

fn sweep(mistake: &str, n: usize, digits: &[usize], forward: &[Vec<usize>]) -> i64 {
    let mut paths = vec![0_i64; n * n];
    paths[0] = 1;
    for row in 0..n {
        for cell in row * n..(row + 1) * n {
            if mistake == "zero-ends-row" && digits[cell] == 0 {
                break;
            }
            for &next in &forward[cell] {
                paths[next] = match mistake {
                    "assign-not-add" if paths[cell] != 0 => paths[cell],
                    "reduces-by-a-prime" => (paths[next] + paths[cell]) % 1_000_000_007,
                    _ => paths[next].wrapping_add(paths[cell]),
                };
            }
        }
    }
    let zeros = (0..n * n).filter(|&cell| digits[cell] == 0);
    match mistake {
        "zero-is-goal" => zeros.fold(0, |sum, cell| sum.wrapping_add(paths[cell])),
        "counts-in-32-bits" => (paths[n * n - 1] as i32).into(),
        "counts-in-unsigned-32-bits" => (paths[n * n - 1] as u32).into(),
        _ => paths[n * n - 1],
    }
}

/// Recursion with a memo in which 0 means "unknown". An empty memo remembers nothing.
fn search(edges: &[Vec<usize>], cell: usize, end: usize, memo: &mut [i64]) -> i64 {
    if let Some(&known @ 1..) = memo.get(cell) {
        return known;
    }
    let paths = edges[cell].iter().map(|&next| search(edges, next, end, memo)).sum::<i64>();
    if let Some(known) = memo.get_mut(cell) {
        *known = paths;
    }
    paths + i64::from(cell == end)
}
