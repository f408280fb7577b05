//! The verdict as one JSON object.

use harness::judge::{Naming, Rejection, Verdict};

pub fn object(verdict: Verdict, cases: u64, rejection: Option<&Rejection>) -> String {
    let pitfalls: Vec<_> = match rejection.and_then(|it| it.naming.as_ref()) {
        Some(Naming::Explained(mistakes, _)) => mistakes.iter().map(|it| it.pitfall.name).collect(),
        _ => Vec::new(),
    };
    let object = serde_json::json!({
        "verdict": verdict,
        "cases": cases,
        "input": rejection.map(|it| &it.input),
        "expected": rejection.map(|it| it.expected.trim()),
        "actual": rejection.map(|it| it.actual.trim()),
        "pitfall": rejection.and_then(|it| it.diagnosis).map(|diagnosis| diagnosis.pitfall.name),
        "pitfalls": pitfalls,
    });
    format!("{object}\n")
}
