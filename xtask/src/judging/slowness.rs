//! Why a program is slow, in words.

use std::time::Duration;

use base::text::grouped;
use judge::{Growth, Slowness};

use super::repair::row;
use super::view::View;
use crate::terminal::printable;

pub fn report(
    Slowness { input, growth, lines, advice, other_failure }: &Slowness,
    view: &View,
) -> String {
    let mut paragraphs = Vec::new();
    if !input.is_empty() {
        paragraphs.push(printable(&format!("The input: {}\n", input.join(" "))));
    }
    paragraphs.extend(growth.as_ref().map(of_growth));
    if !lines.is_empty() {
        let mut lines: Vec<_> = lines.iter().collect();
        lines.sort_by_key(|line| line.number);
        let rows: String =
            lines.iter().map(|line| row(line.number, "|", &line.text) + "\n").collect();
        paragraphs.push(format!("Most of the time is spent here:\n{rows}"));
    }
    paragraphs.extend(advice.iter().map(|advice| format!("{advice}\n")));
    if let Some(attempt) = other_failure {
        paragraphs.push(format!(
            "It also fails on this small input:\n{}{}: {}\n",
            view.input(&attempt.case.input.content),
            attempt.run.verdict.title(),
            printable(&attempt.run.detail),
        ));
    }
    paragraphs.into_iter().map(|paragraph| paragraph + "\n").collect()
}

fn of_growth(Growth { points, formula, foreseen }: &Growth) -> String {
    let mut text = "The same at smaller sizes:\n".to_owned();
    for (sizes, time) in points {
        text += &format!("    {}: {:.0} ms\n", printable(sizes), 1000.0 * time.as_secs_f64());
    }
    text + &match (formula, foreseen.map(roughly)) {
        (Some(formula), Some(time)) => {
            format!("The time grows as {formula}, so this input needs about {time}.\n")
        }
        (Some(formula), None) => format!("The time grows as {formula}.\n"),
        (None, Some(time)) => format!("At that rate, this input needs about {time}.\n"),
        (None, None) => String::new(),
    }
}

/// With two digits that count.
fn roughly(time: Duration) -> String {
    match time.as_secs() {
        ..10 => format!("{:.1} s", time.as_secs_f64()),
        seconds => {
            let unit = 10_u64.pow(seconds.ilog10() - 1);
            format!("{} s", grouped(seconds / unit * unit))
        }
    }
}
