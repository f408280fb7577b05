//! The lines in which a program spends its time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use run::Program;

use crate::fix::{Code, is_among};
use crate::report::Line;

/// Fewer samples show nothing.
const LEAST_SAMPLES: usize = 20;

/// So many lines are shown at most. Each must have this percentage of the samples, and together that.
const MOST_LINES: usize = 3;
const OF_EACH: usize = 12;
const OF_ALL: usize = 60;

/// All that a line may call, if its time is that of reading and printing.
const PLAIN_CALLS: &str = "input print int map split list range strip rstrip append for while \
println printf next nextInt nextLong nextLine nextDouble";

/// It is empty if the time is spread out.
pub fn busiest(program: &Program, samples: &[Option<usize>]) -> Vec<Line> {
    let Some((text, _)) = program.text() else { return Vec::new() };
    let mut counts = BTreeMap::<usize, usize>::new();
    for &line in samples.iter().flatten() {
        *counts.entry(line).or_default() += 1;
    }
    let mut counts: Vec<_> =
        counts.into_iter().filter(|(_, count)| 100 * count >= OF_EACH * samples.len()).collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.truncate(MOST_LINES);
    let total: usize = counts.iter().map(|(_, count)| count).sum();
    if samples.len() < LEAST_SAMPLES || 100 * total < OF_ALL * samples.len() {
        return Vec::new();
    }
    let line = |(number, _): (usize, usize)| {
        Some(Line { number, text: text.lines().nth(number.checked_sub(1)?)?.to_owned() })
    };
    counts.into_iter().filter_map(line).collect()
}

/// The quicker calls, if the busiest line does nothing but read or print slowly.
pub fn about_streams(program: &Program, lines: &[Line]) -> Option<String> {
    let (text, syntax) = program.text()?;
    let language = program.language()?;
    let advice = |line: &Line| {
        let code = Code::read(&line.text, syntax);
        let is_work = |at: usize| {
            let is_call = code.at(at + 1) == "(" && code.at(at).starts_with(char::is_alphabetic);
            let is_slice =
                code.at(at) == ":" && at + 1 < code.all().end && code.at(at + 1) != "print";
            let is_search = code.at(at) == "in" && code.before(at.wrapping_sub(1)) != "for";
            (is_call && !is_among(code.at(at), PLAIN_CALLS))
                || is_slice
                || is_search
                || code.at(at) == "**"
        };
        let bare = line.text.replace(' ', "");
        // A quick reader of one's own has the same methods as a `Scanner`.
        let is_used =
            |advice: &str| !advice.contains("Scanner") || text.contains("Scanner(System.in");
        let slow = language
            .slow_streams
            .iter()
            .filter(move |(call, advice)| bare.contains(call) && is_used(advice));
        if code.all().any(is_work) { Vec::new() } else { slow.map(|(_, advice)| *advice).collect() }
    };
    if advice(lines.first()?).is_empty() {
        return None;
    }
    let is_taken = |advice: &&str| {
        ["stdin.readline", "sync_with_stdio"]
            .iter()
            .any(|call| advice.contains(call) && text.contains(call))
    };
    let mut all: Vec<_> = lines.iter().flat_map(advice).filter(|it| !is_taken(it)).collect();
    all.sort_unstable_by_key(|advice| Reverse(*advice));
    all.dedup();
    Some(
        ["The time goes into reading and printing."]
            .into_iter()
            .chain(all)
            .collect::<Vec<_>>()
            .join(" "),
    )
}
