//! A solution of stairs that makes the mistakes named by its argument, joined by `+`.

use std::hint::black_box;

pub fn main() {
    let mistake = std::env::args().nth(1).unwrap();
    let is = |name: &str| mistake.split('+').any(|made| made == name);
    let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    let modulus = if is("wrong-modulus") { 1_000_000_007 } else { 1_000_000_000 };
    if is("no-memo") {
        return println!("{}", (0..10).map(|digit| recurse(n, digit)).sum::<i64>() % modulus);
    }
    while is("hangs-from-30") && n >= 30 {
        black_box(n);
    }

    let mut table = vec![[0_i64; 12]; if is("table-too-short") { 100 } else { 101 }];
    table[1][if is("leading-zero") { 1 } else { 2 }..11].fill(1);
    for length in 2..=n {
        let mut before = table[length - 1];
        if is("digits-wrap") || is("wraps-one-way") {
            before[0] = before[10];
        }
        if is("digits-wrap") {
            before[11] = before[1];
        }
        for place in 1..11 {
            let count = before[place - 1].wrapping_add(before[place + 1]);
            table[length][place] = if is("late-modulus") { count } else { count % modulus };
        }
    }
    let last = if is("sum-skips-nine") { 10 } else { 11 };
    let counts = &table[n][if is("sum-skips-zero") { 2 } else { 1 }..last];
    let sum = counts.iter().fold(0_i64, |sum, &count| sum.wrapping_add(count));
    let sum = if is("sum-in-32-bits") { (sum as i32).into() } else { sum };
    let sum = if is("sum-in-unsigned-32-bits") { (sum as u32).into() } else { sum };
    println!("{}", if is("no-final-modulus") { sum } else { sum % modulus });
}

fn recurse(length: usize, digit: i32) -> i64 {
    match (black_box(length), digit) {
        (_, -1 | 10) | (1, 0) => 0,
        (1, _) => 1,
        _ => recurse(length - 1, digit - 1) + recurse(length - 1, digit + 1),
    }
}
