//! The paragraphs of a report.

use judge::{Evidence, Inspection, Named, Naming, Rejection, Report, Transcript};
use run::{Finding, Verdict};

use super::diff;
use crate::terminal::{BAD, GOOD, STRONG, block, clipped, excerpt, paint, preview, printable};

/// How many lines of a stream are shown: in a report, and when the user asked for these very runs.
const LINES: usize = 12;
const MORE_LINES: usize = 60;

pub fn title(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "Accepted",
        Verdict::WrongAnswer => "Wrong answer",
        Verdict::TimeLimit => "Time limit exceeded",
        Verdict::MemoryLimit => "Memory limit exceeded",
        Verdict::OutputLimit => "Output limit exceeded",
        Verdict::CompileError => "Compile error",
        _ => "Runtime error",
    }
}

pub fn plural(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

pub fn accepted(
    Report { cases, limits, worst, evidence, listed, unjudged, .. }: &Report,
    is_interactive: bool,
) -> String {
    if *cases == 0 {
        return "It ended well. There is no answer to compare with, so that is no verdict.\n"
            .to_owned();
    }
    let mut text = format!(
        "{} on {}. At worst it used {:.3} s of {} s, and {} MB of {} MB.\n",
        paint(GOOD, "Accepted"),
        if *cases == 1 { "1 case".to_owned() } else { format!("all {cases} cases") },
        worst.time.as_secs_f64(),
        limits.time.as_secs_f64(),
        worst.megabytes,
        limits.megabytes,
    );
    let Evidence { inputs, answers, values, bytes, unanswered } = *evidence;
    let inputs = format!(
        "{} of up to {} ({})",
        plural(inputs, "different input"),
        plural(values, "value"),
        plural(bytes, "byte")
    );
    text += &match is_interactive {
        true => format!("The interactor judged it on {inputs}.\n"),
        false => format!(
            "Answers were compared on {inputs}, with {}.\n",
            plural(answers, "different answer")
        ),
    };
    if *unjudged > 0 {
        text += &format!("Not counted, for want of an answer: {}.\n", plural(*unjudged, "input"));
    }
    match listed {
        Some((_, bound)) if bound.is_empty() => {
            text += "Those are all the inputs that there are.\n"
        }
        Some((count, bound)) => {
            text += &format!("Among them are all {count} inputs with {}.\n", printable(bound))
        }
        None => {}
    }
    if unanswered > 0 {
        text += &format!(
            "The reference was too slow for {}. The largest sizes went to your program alone.\n",
            plural(unanswered, "larger input")
        );
    }
    text
}

pub fn transcript(
    Transcript { case, stdout, stderr, verdict, detail }: &Transcript,
    is_interactive: bool,
) -> String {
    let said = if is_interactive { dialogue(stdout, MORE_LINES) } else { String::new() };
    let (case, streams) =
        (printable(case), said + &streams((!is_interactive).then_some(stdout), stderr, MORE_LINES));
    match *verdict {
        None => format!("{} on {case}, which has no answer\n\n{streams}", paint(STRONG, "Ran")),
        Some(Verdict::Accepted) => format!("{} on {case}\n\n{streams}", paint(GOOD, "Right")),
        Some(verdict) => {
            format!("{} on {case}: {}\n\n{streams}", paint(BAD, title(verdict)), printable(detail))
        }
    }
}

/// At most so many lines, from its start and its end.
fn dialogue(text: &str, most: usize) -> String {
    let marked = |line: &str| match line.split_at_checked(2) {
        Some(("> ", words)) => format!("you:   {}\n", clipped(words, 100)),
        Some(("< ", words)) => format!("judge: {}\n", clipped(words, 100)),
        _ => format!("{}\n", clipped(line, 100)),
    };
    let mut lines: Vec<_> = text.lines().map(marked).collect();
    if lines.len() > most {
        lines.splice(most / 2..lines.len() - most / 2, ["…\n".to_owned()]);
    }
    if lines.is_empty() {
        "Neither side said anything.\n\n".to_owned()
    } else {
        format!("The dialogue:\n{}\n", block(&lines.concat()))
    }
}

fn streams(stdout: Option<&str>, stderr: &str, lines: usize) -> String {
    let mut text = String::new();
    if let Some(stdout) = stdout {
        let mut shown: String =
            stdout.lines().take(lines).map(|line| clipped(line, 200) + "\n").collect();
        shown += if stdout.lines().nth(lines).is_some() { "…" } else { "" };
        text += &format!(
            "Your program printed{}\n{}\n",
            if stdout.is_empty() { " nothing." } else { ":" },
            block(&shown)
        );
    }
    if !stderr.trim().is_empty() {
        text += &format!("Your program wrote to standard error:\n{}\n", excerpt(stderr, lines));
    }
    text
}

/// The start of the first line, which is known before the input is shrunk.
pub fn heading(report: &Report, rejection: &Rejection) -> String {
    let place = match (report.cases, &rejection.stored, rejection.seed) {
        (0, ..) => "the last failure, still".to_owned(),
        (case, Some(name), _) => format!("case {case} ({})", printable(name)),
        (case, _, Some(seed)) => format!("case {case} (seed {seed})"),
        (case, ..) => format!("case {case}"),
    };
    format!("{} on {place}", paint(BAD, title(rejection.verdict)))
}

/// The rest of that line, the input, and what the program did with it.
pub fn failure(rejection: &Rejection, is_narrow: bool, is_interactive: bool) -> String {
    let Rejection { verdict, detail, input, expected, actual, stderr, lines, shrunk_from, .. } =
        rejection;
    let mut text = match (*shrunk_from, input.split_ascii_whitespace().count() as u64) {
        (Some([before, _]), after) if before > after => {
            format!(", shrunk from {before} values to {after}")
        }
        (Some([_, before]), _) if before > input.len() as u64 => {
            format!(", shrunk from {before} bytes to {}", input.len())
        }
        (Some(_), _) => ", shrunk to plainer values".to_owned(),
        (None, _) => String::new(),
    };
    let place = lines.map(|lines| format!("line {}: ", lines[0])).unwrap_or_default();
    let said = if is_interactive {
        dialogue(actual, if is_narrow { MORE_LINES } else { 2 * LINES })
    } else {
        String::new()
    };
    text += &format!("\n\n{}\n{said}{place}{}\n\n", preview(input), printable(detail));

    let is_one_value = |answer: &str| answer.split_ascii_whitespace().nth(1).is_none();
    match (*verdict, lines) {
        _ if is_interactive => {}
        (Verdict::WrongAnswer, Some(_))
            if is_one_value(expected)
                && is_one_value(actual)
                && expected.trim() != actual.trim() => {}
        (Verdict::WrongAnswer, Some(lines)) => {
            text += &(diff::around(expected, actual, *lines) + "\n")
        }
        (Verdict::WrongAnswer, None) if !is_narrow && expected.is_empty() => {
            text += &format!("Yours:\n{}\n", preview(actual))
        }
        (Verdict::WrongAnswer, None) if !is_narrow => {
            text += &format!("A right answer:\n{}Yours:\n{}\n", preview(expected), preview(actual));
        }
        _ if expected.is_empty() => {}
        _ => text += &format!("Expected:\n{}\n", preview(expected)),
    }
    text += &streams(
        (is_narrow && !is_interactive).then_some(actual),
        stderr,
        if is_narrow { MORE_LINES } else { LINES },
    );
    text.extend(rejection.hint.as_ref().map(|hint| printable(hint) + "\n\n"));
    if rejection.is_unsteady {
        text += UNSTEADY;
    }
    if rejection.is_cut_short {
        text += "Shrinking ran out of time, so another run may give a smaller input.\n\n";
    }
    text
}

pub const UNSTEADY: &str = "Your program gives different outputs for this one input, so the failure may not come back.\n\
                            Look for a variable that is never set, a race, or a use of chance or the clock.\n\n";

pub fn finding(Finding { file, line, code, message, .. }: &Finding) -> String {
    printable(&format!("{file}:{line}: {message}\n")) + &block(&clipped(code, 200))
}

/// A finding on the failing input, and any smaller input that has it too.
pub fn inspection(inspection: &Inspection, rejection: &Rejection) -> String {
    let mut text = format!("A build with checks finds this at {}\n", finding(&inspection.finding));
    if inspection.input.len() < rejection.input.len() {
        text +=
            &format!("It finds the same on this smaller input:\n{}\n", preview(&inspection.input));
    }
    text
}

/// The name, or else only facts: that there is none, and where the rules decide something.
pub fn naming(naming: &Naming, moments: &[String]) -> String {
    let mend = |Named { pitfall, members, .. }: &Named| match members.join(", or ") {
        members if members.is_empty() => format!("{}\n", pitfall.about),
        members => format!("{} But {members}.\n", pitfall.about),
    };
    let why_not = match naming {
        Naming::Explained(mistakes, cases) => {
            let names: Vec<_> = mistakes.iter().map(|it| paint(STRONG, it.pitfall.name)).collect();
            let count =
                if names.len() == 1 { "a known mistake" } else { "two known mistakes together" };
            let mends: String = mistakes.iter().map(mend).collect();
            return format!(
                "Your program matches {count}, {}, on all {cases} cases compared.\n{mends}\n",
                names.join(" and ")
            );
        }
        Naming::Unexplained => "No known mistake or pair explains every run.",
        Naming::OutOfTime => "The search for a known mistake ran out of time.",
        _ => "The runs do not single out a known mistake or pair.",
    };
    match moments {
        [] => format!("{why_not}\n\n"),
        _ => format!(
            "{why_not}\nIn this input, a rule decides at these moments:\n{}\n",
            block(&moments.join("\n"))
        ),
    }
}
