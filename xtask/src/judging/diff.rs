//! The lines around the first difference between two answers.

use crate::terminal::{BAD, FAINT, GOOD, clipped, paint, printable};

const BEFORE: usize = 2;
const AFTER: usize = 2;
const WIDTH: usize = 72;

/// `lines` are the numbers of the two lines that first differ.
pub fn around(expected: &str, actual: &str, lines: [u64; 2]) -> String {
    let before = BEFORE.min(lines[0].min(lines[1]) as usize - 1);
    let [first, first_actual] = lines.map(|line| line as usize - before);
    let mut expected = expected.trim_ascii_end().lines().map(str::trim_ascii_end).skip(first - 1);
    let mut actual =
        actual.trim_ascii_end().lines().map(str::trim_ascii_end).skip(first_actual - 1);
    let width = (first.max(first_actual) + before + AFTER).to_string().len();

    let mut text = format!("    {} {}\n", paint(GOOD, "- expected"), paint(BAD, "+ yours"));
    for offset in 0..=before + AFTER {
        let (wanted, got) = (expected.next(), actual.next());
        // Long lines are shown from just before they part.
        let shared = wanted
            .unwrap_or_default()
            .chars()
            .zip(got.unwrap_or_default().chars())
            .take_while(|(a, b)| a == b)
            .count();
        let skipped = if wanted == got || shared < WIDTH - 20 { 0 } else { shared - 20 };
        let mut row = |style, mark, number: usize, line: Option<&str>| {
            let Some(line) = line else { return };
            let rest: String = line.chars().skip(skipped).take(WIDTH + 1).collect();
            let line = printable(&format!(
                "{}{}",
                if skipped > 0 { "…" } else { "" },
                clipped(&rest, WIDTH)
            ));
            text += &format!(
                "    {}\n",
                paint(style, format!("{mark} {number:>width$} | {line}").trim_end())
            );
        };
        if wanted == got {
            row(FAINT, ' ', first + offset, wanted);
        } else {
            row(GOOD, '-', first + offset, wanted);
            row(BAD, '+', first_actual + offset, got);
        }
    }
    text
}
