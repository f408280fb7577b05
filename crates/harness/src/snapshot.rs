//! Snapshots: the answer to each stored case, and digests of each family's inputs and answers.
//!
//! They show when a change to a generator, or to `rand`, makes a seed stand for another input.

use std::fmt::Write;

use crate::cases::{self, Case, Recipe};
use crate::dice::LEVELS;
use crate::text::{digest, shown};
use crate::{Entry, Failure};

/// The snapshot's name in a problem's folder under `testdata/`.
pub const SNAPSHOT_FILE: &str = "answers.snap";

/// What insta writes above a snapshot.
const HEADER: &str = "---\nsource: xtask/tests/problems.rs\n---\n";

/// The text of the snapshot file. It depends on no option of the run.
pub(crate) fn take(problem: &'static Entry, stored: &[(String, Case)]) -> Result<String, Failure> {
    let mut lines: Vec<_> = stored
        .iter()
        .map(|(name, case)| format!("case {name}: {}\n", pinned(&case.answer)))
        .collect();
    lines.sort();
    let mut text = HEADER.to_owned() + &lines.concat();

    for family in (problem.families)() {
        let mut recipes = cases::list(family)?;
        if family.is_random() {
            recipes.extend((0..LEVELS).map(|seed| Recipe::Drawn(family, seed)));
        }
        let (mut inputs, mut answers) = (Vec::new(), Vec::new());
        for recipe in &recipes {
            let case = recipe.cross_checked(problem)?;
            inputs.extend(digest(case.input.text().bytes()).to_le_bytes());
            answers.extend(digest(case.answer.bytes()).to_le_bytes());
        }
        let (name, count, inputs, answers) =
            (family.name(), recipes.len(), digest(inputs), digest(answers));
        _ = writeln!(text, "family {name}: {count} inputs {inputs:016x}, answers {answers:016x}");
    }
    Ok(text)
}

/// A short answer as it is, and any other by its digest.
fn pinned(answer: &str) -> String {
    let answer = answer.trim();
    let is_plain = !answer.is_empty() && shown(answer) == answer;
    if is_plain { answer.to_owned() } else { format!("digest {:016x}", digest(answer.bytes())) }
}

/// Compares what stands below the headers.
pub(crate) fn compare(pinned: Option<&str>, taken: &str) -> Result<(), Failure> {
    let (pinned, taken) = (body(pinned.ok_or(Failure::MissingSnapshot)?), body(taken));
    let only_in = |these: &[&str], those: &[&str]| {
        these.iter().filter(|line| !those.contains(line)).map(|&line| line.to_owned()).collect()
    };
    if pinned == taken {
        return Ok(());
    }
    Err(Failure::ChangedSnapshot {
        removed: only_in(&pinned, &taken),
        added: only_in(&taken, &pinned),
    })
}

fn body(snapshot: &str) -> Vec<&str> {
    let lines = snapshot.lines().map(str::trim_end).filter(|line| !line.is_empty());
    lines.skip(1).skip_while(|&line| line != "---").skip(1).collect()
}
