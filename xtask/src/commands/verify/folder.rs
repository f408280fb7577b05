//! `verify` on a folder: one row for each of its solutions.

use std::path::Path;

use anyhow::Result;
use base::error::Error;
use judge::Options;
use judge::verify::{self, FolderReport, Tried};

use crate::judging::{USUAL_CASES, text};
use crate::outcome::Outcome;
use crate::terminal::{BAD, FAINT, GOOD, Progress, clipped, paint, preview, printable, remark};
use crate::{catalogue, errors};
use base::table::table;

pub fn check(path: &Path, seed: u64, cases: Option<u64>) -> Result<Outcome> {
    let report = catalogue::with_folder(path, |folder| {
        let (options, progress) =
            (Options::new(seed, cases.unwrap_or(USUAL_CASES)), Progress::new());
        Ok(verify::folder(folder, options, &|stage, done, total| {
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
    FolderReport { stored, generated, limits, solutions, notes, .. }: &FolderReport,
) -> Outcome {
    notes.iter().for_each(|note| remark("note", note));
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
    for tried in &surprises {
        let name = printable(&tried.name);
        paragraphs.push(match tried.rejection() {
            Some(it) => format!(
                "{}\n\n{}",
                paint(BAD, format!("{name} fails: {}", printable(&it.detail))),
                preview(&it.input)
            ),
            None => paint(BAD, format!("{name} gets past every case")) + "\n",
        });
    }
    let passed = surprises.is_empty();
    paragraphs.push(
        if passed { paint(GOOD, "The folder is sound.") } else { paint(BAD, "Failed.") } + "\n",
    );
    Outcome { text: paragraphs.join("\n"), passed }
}

fn row(Tried { name, is_meant_to_pass, outcome, .. }: &Tried) -> Vec<String> {
    let (verdict, time) = match outcome {
        Ok(judge::Searched { report, failed, .. }) => (
            failed.as_ref().map_or("Accepted".to_owned(), |failed| {
                format!("{} on case {}", text::title(failed.rejection.verdict), report.cases)
            }),
            format!("{:.2} s", report.worst.time.as_secs_f64()),
        ),
        Err(why) => (
            format!(
                "Skipped: {}",
                clipped(why.lines().next().unwrap_or_default().trim_end_matches(':'), 40)
            ),
            String::new(),
        ),
    };
    vec![
        printable(name),
        if *is_meant_to_pass { "right" } else { "wrong" }.to_owned(),
        printable(&verdict),
        time,
    ]
}
