//! Snapshots: the answer to each stored case, and digests of each family's inputs and answers.
//!
//! They show when a change to a generator, or to `rand`, makes a seed stand for another input.

use std::fmt::Write;

use super::recipe::Recipe;
use super::schedule;
use super::stored::Named;
use crate::author::dice::LEVELS;
use crate::error::Error;
use crate::failure::Failure;
use crate::model::definition::{Crate, Kind};
use crate::parallel;
use crate::text::{digest, shown};

/// The snapshot's name in a problem's folder under `testdata/`.
pub const SNAPSHOT_FILE: &str = "answers.snap";

/// The least that insta takes above a snapshot.
const HEADER: &str = "---\nsource: crosscheck verify\n---\n";

/// The text of the snapshot file. It depends on no option of the run, and keeps the header of the
/// `earlier` one.
pub fn take(problem: &dyn Crate, stored: &[Named], earlier: Option<&str>) -> Result<String, Error> {
    let line = |(name, case): &Named| format!("case {name}: {}\n", pinned(&case.answer_text()));
    let mut lines: Vec<_> = stored.iter().map(line).collect();
    lines.sort();
    let header = earlier.and_then(|text| text.split_once("\n---\n"));
    let header = header.map_or(HEADER.to_owned(), |(header, _)| format!("{header}\n---\n"));
    let mut text = header + &lines.concat();

    for (place, family) in problem.families().into_iter().enumerate() {
        let mut recipes = schedule::listed(problem, place)?;
        if family.kind != Kind::Listed {
            recipes.extend((0..LEVELS).map(|seed| Recipe::Drawn(place, seed)));
        }
        let digests = parallel::map(&recipes, |recipe| {
            let input = recipe.input(problem)?;
            Ok::<_, Error>([
                input.content.digest(),
                digest(problem.cross_check(&input, None)?.bytes()),
            ])
        })?;
        let digests = digests.into_iter().collect::<Result<Vec<_>, _>>()?;
        let [inputs, answers] =
            [0, 1].map(|side| digest(digests.iter().flat_map(|pair| pair[side].to_le_bytes())));
        let (name, count) = (family.name, recipes.len());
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
