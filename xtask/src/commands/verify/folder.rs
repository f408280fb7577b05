//! `verify` on a folder: one row for each of its solutions.

use std::path::Path;

use anyhow::Result;
use base::error::Error;
use judge::verify::{self, FolderReport, Tried};

use crate::judging::{USUAL_CASES, text};
use crate::outcome::Outcome;
use crate::terminal::{BAD, FAINT, GOOD, Progress, clipped, excerpt, paint, preview, printable};
use crate::{catalogue, errors};
use base::table::table;

pub fn check(path: &Path, seed: u64, cases: Option<u64>) -> Result<Outcome> {
    let report = catalogue::with_folder(path, |folder| {
        let progress = Progress::new();
        Ok(verify::folder(folder, seed, cases.unwrap_or(USUAL_CASES), &|stage, done, total| {
            progress.show(stage, done, total)
        })?)
    });
    match report {
        // Here, a fault in the folder's programs is what was asked about.
        Err(error) if matches!(error.downcast_ref(), Some(Error::Helper { .. })) => {
            let text =
                format!("{}\n\n{}\n", printable(&errors::describe(&error)), paint(BAD, "Failed."));
            Ok(Outcome { text, passed: false })
        }
        report => Ok(describe(path, &report?)),
    }
}

fn describe(
    path: &Path,
    FolderReport { stored, generated, limits, solutions, are_inputs_checked }: &FolderReport,
) -> Outcome {
    let (seconds, megabytes) = (limits.time.as_secs_f64(), limits.megabytes);
    let name = printable(&path.display().to_string());
    let mut paragraphs = vec![format!(
        "{name}: {stored} stored and {generated} generated cases; {seconds} s, {megabytes} MB\n"
    )];
    if !solutions.is_empty() {
        let headings = ["solution", "should be", "verdict", "time"].map(str::to_owned).into();
        let mut lines =
            table(&[headings].into_iter().chain(solutions.iter().map(row)).collect::<Vec<_>>(), 3);
        lines[0] = paint(FAINT, &lines[0]);
        paragraphs.push(lines.join("\n") + "\n");
    }

    let surprises: Vec<_> = solutions.iter().filter(|tried| tried.is_surprise()).collect();
    paragraphs.extend(surprises.iter().map(|tried| surprise(tried)));

    let skipped =
        solutions.iter().filter(|tried| tried.outcome.is_err()).map(|tried| printable(&tried.name));
    let inputs = (!are_inputs_checked)
        .then(|| "the inputs, since there is no validator and no shape".to_owned());
    let (unchecked, passed) = (skipped.chain(inputs).collect::<Vec<_>>(), surprises.is_empty());
    paragraphs.push(match &unchecked[..] {
        _ if !passed => paint(BAD, "Failed.") + "\n",
        [] => paint(GOOD, "The folder is sound.") + "\n",
        _ => format!("No fault was found. Not checked: {}.\n", unchecked.join("; ")),
    });
    Outcome { text: paragraphs.join("\n"), passed }
}

fn surprise(tried: &Tried) -> String {
    let (name, demand) = (printable(&tried.name), tried.demand);
    let line = |text: String| paint(BAD, text) + "\n";
    match (&tried.outcome, tried.rejection()) {
        (Err(unbuilt), _) => {
            line(format!("{name} does not compile"))
                + &excerpt(unbuilt.why.split_once('\n').unwrap_or_default().1, 6)
        }
        (_, Some(it)) => {
            let how = if demand.is_right() {
                "fails".to_owned()
            } else {
                format!("should be {}, but fails otherwise", demand.name)
            };
            line(format!("{name} {how}: {}", printable(&it.detail))) + "\n" + &preview(&it.input)
        }
        (_, None) => {
            line(format!("{name} gets past every case, or never fails as its folder says"))
        }
    }
}

fn row(Tried { name, demand, outcome, .. }: &Tried) -> Vec<String> {
    let (verdict, time) = match outcome {
        Ok(judge::Searched { report, failed, .. }) => (
            failed.as_ref().map_or("Accepted".to_owned(), |failed| {
                format!("{} on case {}", text::title(failed.rejection.verdict), report.cases)
            }),
            format!("{:.2} s", report.worst.time.as_secs_f64()),
        ),
        Err(unbuilt) => (format!("Not run: {}", clipped(unbuilt.headline(), 60)), String::new()),
    };
    vec![printable(name), demand.name.to_owned(), printable(&verdict), time]
}
