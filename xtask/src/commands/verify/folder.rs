//! `verify` on a folder: one row for each of its solutions.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use base::error::Error;
use base::table::table;
use judge::verify::{self, FolderReport, Judgement, Tried, Verification};
use run::Verdict;
use serde_json::{Value, json};

use crate::judging::USUAL_CASES;
use crate::outcome::Outcome;
use crate::terminal::{BAD, FAINT, GOOD, Progress, clipped, excerpt, paint, preview, printable};
use crate::{catalogue, errors};

pub fn check(
    path: &Path,
    seed: u64,
    cases: Option<u64>,
    time: Option<Duration>,
) -> Result<Outcome> {
    let report = catalogue::with_folder(path, |folder| {
        let progress = Progress::new();
        let progress = &|stage, done, total| progress.show(stage, done, total);
        let cases = cases.unwrap_or(USUAL_CASES);
        Ok(verify::folder(folder, Verification { seed, cases, time, progress })?)
    });
    match report {
        // Here, a fault in the folder's programs is what was asked about.
        Err(error) if matches!(error.downcast_ref(), Some(Error::Helper { .. })) => Ok(Outcome {
            text: format!(
                "{}\n\n{}\n",
                printable(&errors::describe(&error)),
                paint(BAD, "Failed.")
            ),
            json: json!([{ "name": path.to_string_lossy(), "failures": [errors::object(&error)["error"]] }]),
            passed: false,
        }),
        report => Ok(describe(path, &report?)),
    }
}

fn describe(path: &Path, report: &FolderReport) -> Outcome {
    let FolderReport { stored, generated, limits, solutions, are_inputs_checked } = report;
    let seconds = limits.time.as_secs_f64();
    let megabytes = limits.megabytes;
    let name = printable(&path.display().to_string());
    let mut paragraphs = vec![format!(
        "{name}: {stored} stored and {generated} generated cases; {seconds} s, {megabytes} MB\n"
    )];
    if !solutions.is_empty() {
        let headings =
            ["solution", "should be", "verdict", "cases", "time"].map(str::to_owned).into();
        let mut lines =
            table(&[headings].into_iter().chain(solutions.iter().map(row)).collect::<Vec<_>>(), 3);
        lines[0] = paint(FAINT, &lines[0]);
        paragraphs.push(lines.join("\n") + "\n");
    }

    let surprises: Vec<_> = solutions.iter().filter(|tried| tried.is_surprise()).collect();
    paragraphs.extend(surprises.iter().map(|tried| surprise(tried)));

    let skipped = solutions.iter().filter(|tried| tried.outcome.is_err());
    let mut unchecked: Vec<_> = skipped.map(|tried| printable(&tried.name)).collect();
    if !are_inputs_checked {
        unchecked.push("the inputs, since there is no validator and no shape".to_owned());
    }
    let passed = surprises.is_empty();
    paragraphs.push(match &unchecked[..] {
        _ if !passed => paint(BAD, "Failed.") + "\n",
        [] => paint(GOOD, "The folder is sound.") + "\n",
        _ => format!("No fault was found. Not checked: {}.\n", unchecked.join("; ")),
    });
    let failures = surprises.iter().map(|tried| {
        let message = anstream::adapter::strip_str(&surprise(tried)).to_string();
        json!({ "message": message.lines().next(), "input": tried.rejection().map(|it| it.input().text()) })
    });
    let json = json!([{
        "name": path.to_string_lossy(), "stored": stored, "generated": generated,
        "limits": { "seconds": seconds, "megabytes": megabytes },
        "solutions": solutions.iter().map(object).collect::<Vec<_>>(),
        "failures": failures.collect::<Vec<_>>(), "unchecked": unchecked,
    }]);
    Outcome { text: paragraphs.join("\n"), json, passed }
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
                format!("should be {}, but fails in another way", demand.name)
            };
            line(format!("{name} {how}: {}", printable(&it.attempt.run.detail)))
                + "\n"
                + &preview(it.input().clone())
        }
        (_, None) => {
            line(format!("{name} gets past every case, or never fails as its folder says"))
        }
    }
}

fn row(Tried { name, demand, outcome, .. }: &Tried) -> Vec<String> {
    let mut row = vec![printable(name), demand.name.to_owned()];
    match outcome {
        Ok(Judgement { report, rejection }) => row.extend([
            match rejection {
                Some(rejection) => {
                    format!("{} on case {}", rejection.verdict().title(), report.cases)
                }
                None => "Accepted".to_owned(),
            },
            report.cases.to_string(),
            format!("{:.2} s", report.worst.time.as_secs_f64()),
        ]),
        Err(unbuilt) => {
            row.push(printable(&format!("Not run: {}", clipped(unbuilt.headline(), 60))))
        }
    }
    row
}

fn object(tried: &Tried) -> Value {
    let mut object = json!({ "name": tried.name, "should_be": tried.demand.name });
    match &tried.outcome {
        Ok(Judgement { report, rejection }) => {
            object["verdict"] =
                json!(rejection.as_ref().map_or(Verdict::Accepted, |it| it.verdict()));
            object["cases"] = json!(report.cases);
            object["seconds"] = json!(report.worst.time.as_secs_f64());
        }
        Err(unbuilt) => object["not_run"] = json!(unbuilt.why),
    }
    object
}
