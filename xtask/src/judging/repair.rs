//! What `--fix` has found, in words.

use judge::{Evidence, Fix, Line};

use crate::terminal::{BAD, GOOD, clipped, paint, plural, printable};

pub const OFFER: &str = "Tip:       add --fix, to look for a change of one line that fixes it\n";

/// A line of the source, with its number.
pub fn row(number: usize, mark: &str, text: &str) -> String {
    format!("{number:>4} {mark} {}", printable(&clipped(text, 400)))
}

pub fn report(fix: &Fix) -> String {
    match fix {
        Fix::Found { line: Line { number, text }, becomes, evidence } => {
            let Evidence { inputs, largest, unanswered, .. } = *evidence;
            let mut report = format!(
                "One change makes it pass all {} that were compared, of up to {}:\n\n{}\n",
                plural(inputs, "input"),
                plural(largest.values, "value"),
                paint(BAD, row(*number, "-", text)),
            );
            report += &match becomes.trim() {
                "" => "       Delete this line.\n\n".to_owned(),
                _ => format!("{}\n\n", paint(GOOD, row(*number, "+", becomes))),
            };
            if unanswered > 0 {
                report += "The reference could not answer larger inputs, so it may still be wrong on those.\n\n";
            }
            report
        }
        Fix::None { tried, untried, places } => {
            let mut text = format!(
                "Of {} tried, no change of one line fixes it.\n",
                plural(*tried as u64, "change")
            );
            if *untried > 0 {
                text += &format!(
                    "Time ran out before {untried} more. Use a longer --for to try those too.\n"
                );
            }
            if !places.is_empty() {
                text += "\nPlaces to look, where a change fixes most of the failures and breaks nothing that was tried:\n\n";
                text.extend(places.iter().map(|line| row(line.number, "|", &line.text) + "\n"));
            }
            text + "\n"
        }
        Fix::Unfit(why) => {
            format!("--fix cannot tell: {}.\n\n", printable(why.lines().next().unwrap_or_default()))
        }
    }
}
