//! The report as one JSON object.

use std::path::Path;

use base::limits::Limits;
use judge::{Event, Evidence, Extent, Fix, Inspection, Naming, Rejection, Report, Slowness};
use run::{Verdict, blamed_line};
use serde_json::{Value, json};

use super::text;
use super::view::View;
use crate::terminal::remark;

pub struct Object<'a> {
    source: Option<&'a Path>,
    keys: Value,
}

impl<'a> Object<'a> {
    /// Every key is there from the start, so that a script need not ask.
    pub fn new(source: Option<&'a Path>) -> Self {
        let keys = json!({
            "verdict": null, "detail": null, "line": null, "hint": null, "limit_rule": null, "unsteady": false,
            "input": null, "expected": null, "actual": null, "stderr": null,
            "stored": null, "seed": null, "shrunk_from": null, "cut_short": false,
            "slow": null, "cause": null, "finding": null, "naming": null, "pitfall": null, "pitfalls": [], "advice": [],
            "fix": null, "fix_compared": null, "no_fix": null,
        });
        let mut object = Self { source, keys };
        object.ran(&Report::default());
        object.set(json!({ "used": null, "limits": null }));
        object
    }

    pub fn of_compile_error(source: Option<&'a Path>, words: &str) -> Value {
        let mut object = Self::new(source);
        object.set(json!({ "verdict": Verdict::CompileError, "stderr": words, "line": object.line_in(words) }));
        object.finish()
    }

    pub fn hear(&mut self, event: Event) {
        match event {
            Event::Ran(report) => self.ran(report),
            Event::Accepted(Report { cases: 0, .. }) => self.set(json!({ "verdict": "unjudged" })),
            Event::Accepted(_) => self.set(json!({ "verdict": Verdict::Accepted })),
            Event::Shrunk(rejection) => self.rejected(rejection),
            Event::Limited(rule) => self.set(json!({ "limit_rule": rule })),
            Event::Lucky(inspection) => {
                remark("warning", &text::lucky(inspection, &View::default()));
                self.inspected(inspection);
            }
            Event::Inspected(_, inspection) => self.inspected(inspection),
            Event::Named(naming) => self.named(naming),
            Event::Fixed(fix) => self.fixed(fix),
            Event::Note(_) | Event::Rejected(..) | Event::Fixable => {}
        }
    }

    pub fn finish(self) -> Value {
        self.keys
    }

    fn set(&mut self, keys: Value) {
        for (key, value) in keys.as_object().into_iter().flatten() {
            self.keys[key] = value.clone();
        }
    }

    fn line_in(&self, words: &str) -> Option<usize> {
        blamed_line(words, self.source?)
    }

    fn ran(&mut self, report: &Report) {
        let runs = report.transcripts.iter().map(|run| {
            json!({
                "case": run.case, "verdict": run.verdict, "detail": run.detail,
                "stdout": run.stdout, "stderr": run.stderr,
            })
        });
        self.set(json!({
            "cases": report.cases,
            "compared": compared(&report.evidence),
            "largest": extent(report.largest),
            "why_unanswered": text::why_unanswered(report),
            "refused": report.refused,
            "why_fresh": report.why_fresh,
            "slowest": (!report.slowest.is_empty()).then(|| report.slowest.join(" ")),
            "listed": report.proof.as_ref().map(|it| json!({ "inputs": it.inputs, "bound": it.bound })),
            "runs": runs.collect::<Vec<_>>(),
            "used": limits(report.worst),
            "limits": limits(report.limits),
        }));
    }

    fn rejected(&mut self, rejection: &Rejection) {
        let judge::Attempt { case, run, is_unsteady, .. } = &rejection.attempt;
        if *is_unsteady {
            remark("warning", text::UNSTEADY.trim_end());
        }
        let line = match (&rejection.cause, &rejection.slowness) {
            (Some(cause), _) => Some(cause.line.number),
            (_, Some(slowness)) => slowness.lines.first().map(|line| line.number),
            _ if run.verdict == Verdict::WrongAnswer => None,
            _ => self.line_in(&run.stderr),
        };
        self.set(json!({
            "verdict": run.verdict, "detail": run.detail, "line": line,
            "slow": rejection.slowness.as_ref().map(slow), "cause": rejection.cause.as_ref().map(|it| &it.words),
            "hint": rejection.hint, "unsteady": is_unsteady,
            "input": case.input.content.text(), "expected": case.answer_file().text().trim(),
            "actual": run.stdout.text().trim(), "stderr": run.stderr, "used": limits(run.used),
            "stored": rejection.origin.name(), "seed": rejection.origin.seed(),
            "shrunk_from": rejection.shrunk_from.map(extent), "cut_short": rejection.is_cut_short,
        }));
    }

    fn inspected(&mut self, Inspection { finding, input, .. }: &Inspection) {
        self.set(json!({
            "line": finding.line,
            "finding": { "message": finding.message, "code": finding.code, "input": input.text() },
        }));
    }

    fn named(&mut self, naming: &Naming) {
        let (outcome, mistakes) = match naming {
            Naming::Explained(mistakes, _) => ("explained", &mistakes[..]),
            Naming::Unexplained => ("unexplained", &[][..]),
            Naming::Undecided => ("undecided", &[][..]),
            Naming::OutOfTime => ("out-of-time", &[][..]),
        };
        let names: Vec<_> = mistakes.iter().map(|it| it.pitfall.name).collect();
        let only = if let [name] = names[..] { Some(name) } else { None };
        let advice: Vec<_> = mistakes.iter().map(text::advice).collect();
        self.set(
            json!({ "naming": outcome, "pitfall": only, "pitfalls": names, "advice": advice }),
        );
    }

    fn fixed(&mut self, fix: &Fix) {
        match fix {
            Fix::Found { line, becomes, evidence } => self.set(json!({
                "line": line.number,
                "fix": { "line": line.number, "becomes": becomes },
                "fix_compared": compared(evidence),
            })),
            Fix::None { tried, untried, places } => {
                let places: Vec<_> = places.iter().map(|line| line.number).collect();
                self.set(
                    json!({ "no_fix": { "tried": tried, "untried": untried, "places": places } }),
                );
            }
            Fix::Unfit(why) => self.set(json!({ "no_fix": { "why": why } })),
        }
    }
}

fn slow(Slowness { input, growth, lines, advice, other_failure }: &Slowness) -> Value {
    let points = growth.iter().flat_map(|growth| &growth.points);
    let points =
        points.map(|(sizes, time)| json!({ "sizes": sizes, "seconds": time.as_secs_f64() }));
    let other_failure = other_failure.as_ref().map(|attempt| {
        json!({ "verdict": attempt.run.verdict, "detail": attempt.run.detail, "input": attempt.case.input.content.text() })
    });
    json!({
        "input": input.join(" "),
        "times": points.collect::<Vec<_>>(),
        "grows_as": growth.as_ref().and_then(|growth| growth.formula.as_ref()),
        "seconds": growth.as_ref().and_then(|growth| growth.foreseen).map(|time| time.as_secs_f64()),
        "lines": lines.iter().map(|line| line.number).collect::<Vec<_>>(),
        "advice": advice,
        "other_failure": other_failure,
    })
}

fn compared(Evidence { inputs, answers, unanswered, largest }: &Evidence) -> Value {
    json!({
        "inputs": inputs, "answers": answers, "unanswered": unanswered,
        "values": largest.values, "bytes": largest.bytes,
    })
}

fn limits(Limits { time, megabytes }: Limits) -> Value {
    json!({ "seconds": time.as_secs_f64(), "megabytes": megabytes })
}

fn extent(Extent { values, bytes }: Extent) -> Value {
    json!({ "values": values, "bytes": bytes })
}
