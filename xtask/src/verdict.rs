//! What `judge` and `stress` share: their flags, and the verdict as text or as JSON.

use std::time::Duration;

use anyhow::{Result, ensure};
use harness::Entry;
use harness::judge::{Error, Options, Program, Rejection, Report, Verdict};

use crate::commands::Outcome;
use crate::hints;
use crate::terminal::{BAD, GOOD, STRONG, block, complain, paint, preview, printable, tail};

#[derive(clap::Args)]
pub struct Judging {
    /// Picks the generated cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many cases to generate
    #[arg(long, value_name = "N", default_value_t = 300)]
    cases: u64,
    /// CPU time for each case, whatever the language
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().unwrap_or(f64::NAN);
    ensure!(
        (0.001..=86_400.0).contains(&seconds),
        "expected a number of seconds from 0.001 to 86400"
    );
    Ok(Duration::from_secs_f64(seconds))
}

impl Judging {
    pub fn options(&self) -> Options {
        Options::new(self.seed, self.cases)
    }

    pub fn limited(&self, mut program: Program) -> Program {
        program.limits.time = self.time_limit.unwrap_or(program.limits.time);
        program
    }

    pub fn outcome(
        &self,
        problem: Option<&'static Entry>,
        report: Result<Report, Error>,
    ) -> Result<Outcome> {
        let text = match &report {
            Err(Error::Compile(words)) if self.json => {
                complain(words.trim_end());
                json(Verdict::CompileError, 0, None)
            }
            Err(Error::Compile(words)) => {
                format!("{}\n\n{}", paint(BAD, "Compile error"), block(words))
            }
            Err(_) => return Err(report.unwrap_err().into()),
            Ok(Report { rejection, cases, .. }) if self.json => json(
                rejection.as_ref().map_or(Verdict::Accepted, |it| it.verdict),
                *cases,
                rejection.as_ref(),
            ),
            Ok(Report { rejection: Some(rejection), cases, .. }) => {
                rejected(problem, *cases, rejection)?
            }
            Ok(report) => accepted(report),
        };
        Ok(Outcome { text, passed: report.is_ok_and(|report| report.rejection.is_none()) })
    }
}

fn json(verdict: Verdict, cases: u64, rejection: Option<&Rejection>) -> String {
    let object = serde_json::json!({
        "verdict": verdict,
        "cases": cases,
        "input": rejection.map(|it| &it.input),
        "expected": rejection.map(|it| it.expected.trim()),
        "actual": rejection.map(|it| it.actual.trim()),
        "pitfall": rejection.and_then(|it| it.diagnosis).map(|diagnosis| diagnosis.pitfall.name),
    });
    format!("{object}\n")
}

fn accepted(Report { cases, limits, worst, .. }: &Report) -> String {
    format!(
        "{} on all {cases} cases. At worst it used {:.3} s of {} s, and {} MB of {} MB.\n",
        paint(GOOD, "Accepted"),
        worst.time.as_secs_f64(),
        limits.time.as_secs_f64(),
        worst.megabytes,
        limits.megabytes,
    )
}

fn rejected(problem: Option<&'static Entry>, case: u64, rejection: &Rejection) -> Result<String> {
    let Rejection { verdict, detail, input, expected, actual, stderr, diagnosis, .. } = rejection;
    let name = match verdict {
        Verdict::WrongAnswer => "Wrong answer",
        Verdict::TimeLimit => "Time limit exceeded",
        Verdict::MemoryLimit => "Memory limit exceeded",
        Verdict::OutputLimit => "Output limit exceeded",
        _ => "Runtime error",
    };
    let mut paragraphs = vec![
        format!("{} on case {case}: {}\n", paint(BAD, name), printable(detail)),
        preview(input),
    ];

    let (expected, actual) = (expected.trim(), actual.trim());
    if *verdict != Verdict::WrongAnswer {
        paragraphs.push(format!("Expected:\n{}", preview(expected)));
    } else if *detail != format!("expected {expected}, got {actual}") && !actual.is_empty() {
        paragraphs.push(format!("Expected:\n{}Got:\n{}", preview(expected), preview(actual)));
    }
    if matches!(verdict, Verdict::RuntimeError | Verdict::MemoryLimit) && !stderr.trim().is_empty()
    {
        paragraphs.push(format!("The end of standard error:\n{}", tail(stderr)));
    }
    if let Some(diagnosis) = diagnosis {
        let (pitfall, cases) = (paint(STRONG, diagnosis.pitfall.name), diagnosis.cases);
        let mend = diagnosis.pitfall.about;
        paragraphs.push(format!("Your program matches a known mistake, {pitfall}, on all {cases} cases compared.\n{mend}\n"));
    }

    let file = hints::save(problem.map_or("stress", |problem| problem.name), input)?;
    let mut advice = format!("Saved as:    {file}\n");
    if let Some(problem) = problem
        && problem.read(input)?.explain()?.is_some()
    {
        advice += &format!("Explain it:  {} explain {} {file}\n", hints::program(), problem.name);
    }
    paragraphs.push(advice);
    Ok(paragraphs.join("\n"))
}
