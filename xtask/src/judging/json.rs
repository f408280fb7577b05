//! The verdict as one JSON object.

use judge::{Fix, Naming, Rejection, Report};
use run::Verdict;

pub fn object(
    verdict: Verdict,
    report: Option<&Report>,
    rejection: Option<&Rejection>,
    naming: Option<&Naming>,
    fix: Option<&Fix>,
) -> String {
    let pitfalls: Vec<_> = match naming {
        Some(Naming::Explained(mistakes, _)) => mistakes.iter().map(|it| it.pitfall.name).collect(),
        _ => Vec::new(),
    };
    let is_unjudged = rejection.is_none() && report.is_some_and(|report| report.cases == 0);
    let object = serde_json::json!({
            "verdict": if is_unjudged { "unjudged".into() } else { serde_json::json!(verdict) },
            "cases": report.map_or(0, |report| report.cases),
            "compared": report.map(|report| report.evidence).unwrap_or_default(),
            "input": rejection.map(|it| &it.input),
            "expected": rejection.map(|it| it.expected.trim()),
            "actual": rejection.map(|it| it.actual.trim()),
            "pitfall": pitfalls.first().filter(|_| pitfalls.len() == 1),
            "pitfalls": pitfalls,
    "fix": match fix {
        Some(Fix::Found { line, becomes, .. }) => serde_json::json!({ "line": line.number, "becomes": becomes }),
        _ => serde_json::Value::Null,
    },
        });
    format!("{object}\n")
}
