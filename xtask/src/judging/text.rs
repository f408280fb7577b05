//! The paragraphs of a report.

use judge::{
    Attempt, Cause, Contents, Extent, Inspection, Named, Naming, Rejection, Report, Transcript,
};
use problem::explore::Proof;
use run::{Finding, Verdict};

use super::view::View;
use super::{diff, repair, slowness};
use crate::terminal::{BAD, GOOD, STRONG, block, clipped, paint, plural, preview, printable};

/// Of a longer input that is told in words, a few lines would show nothing more.
const MOST_BYTES_BESIDE_WORDS: u64 = 400;

pub fn accepted(report: &Report, is_interactive: bool) -> String {
    let Report { cases, limits, worst, evidence, proof, unjudged, .. } = report;
    if *cases == 0 {
        return "It ran to its end. There is no answer to compare with, so there is no verdict.\n"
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
    let inputs = format!(
        "{} of up to {}",
        plural(evidence.inputs, "different input"),
        extent(evidence.largest)
    );
    if is_interactive {
        text += &format!("The interactor judged it on {inputs}.\n");
    } else if evidence.inputs > 0 {
        let answers = plural(evidence.answers, "different answer");
        text += &format!("Answers were compared on {inputs}, with {answers}.\n");
    }
    if let Some(why) = why_unanswered(report) {
        let largest = extent(report.largest);
        text += &format!("{why} Those went to your program alone, which ran on up to {largest}.\n");
    }
    if report.refused > 0 {
        text += &format!(
            "The reference refused {} as not valid.\n",
            plural(report.refused, "other input")
        );
    }
    if !report.slowest.is_empty() {
        text += &printable(&format!(
            "The slowest input that was found: {}\n",
            report.slowest.join(" ")
        ));
    }
    if let Some(why) = report.why_fresh {
        text += &format!("Each case started a new process, so the search ran fewer: {why}.\n");
    }
    if *unjudged > 0 {
        text += &format!(
            "Not counted, as there is no answer to compare with: {}.\n",
            plural(*unjudged, "input")
        );
    }
    match proof {
        Some(Proof { bound: None, .. }) => text += "Those are all the inputs that there are.\n",
        Some(Proof { inputs, bound: Some(bound) }) => {
            text +=
                &format!("Among the cases are all {inputs} inputs with {}.\n", printable(bound));
        }
        None => {}
    }
    text
}

/// It names only what is missing, and by names that would be used.
pub fn how_to_search(contents: &Contents, is_interactive: bool) -> String {
    let [shape, reference] = match &contents.shared_as {
        _ if contents.is_package => ["with --shape".to_owned(), "with --reference".to_owned()],
        Some(name) => [format!("as `{name}.shape`"), format!("as `{name}_slow.py`")],
        None => ["as `input.shape`".to_owned(), "as `reference.py`".to_owned()],
    };
    let mut text = "Only the samples were run. ".to_owned();
    if contents.open_question.is_some() {
        return text
            + "For a search, run `crosscheck shape > input.shape`, and finish the lines that start with `?`.\n";
    }
    if contents.shared_as.is_some() {
        text += "Several problems share this folder, so a file counts only if it has the source's name.\n";
    }
    if is_interactive || !contents.right.is_empty() {
        text += &format!("For a search, add a shape, {shape}.\n");
    } else {
        text += &format!("To search for crashes and time-outs, add a shape, {shape}.\n");
        text += &format!(
            "To search for wrong answers too, add a slow solution that is right, {reference}.\n"
        );
    }
    if !contents.is_package && contents.shared_as.is_none() && !is_interactive {
        text += "`crosscheck shape > input.shape` drafts the shape from the samples, and from the page in `problem.txt`.\n";
    }
    printable(&text)
}

fn extent(Extent { values, bytes }: Extent) -> String {
    format!("{} ({})", plural(values, "value"), plural(bytes, "byte"))
}

pub fn why_unanswered(Report { evidence, shortfalls, .. }: &Report) -> Option<String> {
    let count = evidence.unanswered;
    Some(match (count, &shortfalls[..]) {
        (0, _) => return None,
        (_, []) => format!(
            "There is no reference, so no answer was compared{}: {} can only show a crash or a time-out.",
            if evidence.inputs > 0 { " beyond the samples" } else { "" },
            plural(count, "input"),
        ),
        _ => {
            format!("The reference {} {}.", shortfalls.join(", or "), plural(count, "larger input"))
        }
    })
}

pub fn transcript(
    Transcript { case, stdout, stderr, verdict, detail }: &Transcript,
    view: &View,
) -> String {
    let case = printable(case);
    let streams = view.output(stdout, true) + &view.standard_error(stderr, true);
    match *verdict {
        None => format!("{} on {case}, which has no answer\n\n{streams}", paint(STRONG, "Ran")),
        Some(Verdict::Accepted) => format!("{} on {case}\n\n{streams}", paint(GOOD, "Right")),
        Some(verdict) => {
            format!("{} on {case}: {}\n\n{streams}", paint(BAD, verdict.title()), printable(detail))
        }
    }
}

/// The start of the first line, which is known before the input is shrunk.
pub fn heading(report: &Report, rejection: &Rejection) -> String {
    let place = match (report.cases, rejection.origin.name(), rejection.origin.seed()) {
        (0, ..) => "the last failure, still".to_owned(),
        (case, Some(name), _) => format!("case {case} ({})", printable(name)),
        (case, _, Some(seed)) => format!("case {case} (seed {seed})"),
        (case, ..) => format!("case {case}"),
    };
    format!("{} on {place}", paint(BAD, rejection.verdict().title()))
}

/// The rest of that line, the input, and what the program did with it.
pub fn failure(rejection: &Rejection, view: &View) -> String {
    let &View { is_narrow, is_interactive, .. } = view;
    let attempt = &rejection.attempt;
    let run = &attempt.run;
    let why_slow =
        rejection.slowness.as_ref().map(|it| slowness::report(it, view)).unwrap_or_default();
    let is_in_words = rejection.slowness.as_ref().is_some_and(|it| !it.input.is_empty());
    if is_in_words && rejection.input().len() > MOST_BYTES_BESIDE_WORDS {
        return format!(": {}\n\n{why_slow}", printable(&run.detail));
    }
    let mut text = format!("{}\n\n{}\n", shrinking(rejection), view.input(rejection.input()));
    if is_interactive {
        text += &view.output(&run.stdout.text(), is_narrow);
    }
    if let Some([line, _]) = attempt.lines() {
        text += &format!("line {line}: ");
    }
    text += &format!("{}\n\n", printable(&run.detail));
    let is_said = view.is_of_calls() && run.detail.contains("expected ");
    if !is_interactive && !is_said && (rejection.cause.is_none() || attempt.case.answer().is_some())
    {
        text += &answers(attempt, is_narrow);
    }
    if !is_interactive && is_narrow {
        text += &view.output(&run.stdout.text(), true);
    }
    text += &view.standard_error(&run.stderr, is_narrow);
    text += &why_slow;
    if let Some(Cause { words, line }) = &rejection.cause {
        text += &format!("{}\n{}\n\n", printable(words), repair::row(line.number, "|", &line.text));
    }
    if let Some(hint) = &rejection.hint {
        text += &format!("{}\n\n", printable(hint));
    }
    if attempt.is_unsteady {
        text += UNSTEADY;
    }
    if rejection.is_cut_short {
        text += "Shrinking ran out of time, so another run may give a smaller input.\n\n";
    }
    text
}

fn shrinking(rejection: &Rejection) -> String {
    let after = Extent::of(rejection.input());
    match rejection.shrunk_from {
        Some(before) if before.values > after.values => {
            format!(", shrunk from {} values to {}", before.values, after.values)
        }
        Some(before) if before.bytes > after.bytes => {
            format!(", shrunk from {} bytes to {}", before.bytes, after.bytes)
        }
        Some(_) => ", shrunk to simpler values".to_owned(),
        None => String::new(),
    }
}

/// As much of the two answers as the line before does not say. In a narrow run, the program's follows.
fn answers(attempt: &Attempt, is_narrow: bool) -> String {
    let expected = attempt.case.answer_file();
    let actual = &attempt.run.stdout;
    if let Some(lines) = attempt.lines() {
        let is_said = expected.values() <= 1
            && actual.values() <= 1
            && expected.text().trim() != actual.text().trim();
        return if is_said {
            String::new()
        } else {
            diff::around(&expected.text(), &actual.text(), lines) + "\n"
        };
    }
    let is_refused = attempt.run.verdict == Verdict::WrongAnswer && !is_narrow;
    match (is_refused, expected.len()) {
        (true, 0) => format!("Yours:\n{}\n", preview(actual.clone())),
        (true, _) => {
            format!("A right answer:\n{}Yours:\n{}\n", preview(expected), preview(actual.clone()))
        }
        (false, 0) => String::new(),
        (false, _) => format!("Expected:\n{}\n", preview(expected)),
    }
}

pub const UNSTEADY: &str = "Your program is unsteady: it gives different outputs for this one input.\n\
    The failure may not come back. Look for a variable that is never set, a race, or a use of random numbers or the clock.\n\n";

fn finding(Finding { file, line, code, message, .. }: &Finding) -> String {
    printable(&format!("{file}:{line}: {message}\n")) + &block(&clipped(code, 200))
}

pub fn lucky(inspection: &Inspection, view: &View) -> String {
    let input = view.input(&inspection.input);
    let place = finding(&inspection.finding);
    let outcome = match inspection.is_right {
        true => "and is right only by luck",
        false => "though no answer was seen to depend on that",
    };
    format!("it goes out of bounds, {outcome}, at {place}on this input:\n{}", input.trim_end())
}

/// A finding on the failing input, and any smaller input that has it too.
pub fn inspection(inspection: &Inspection, rejection: &Rejection, view: &View) -> String {
    let mut text = format!("A build with checks finds this at {}\n", finding(&inspection.finding));
    if inspection.input.len() < rejection.input().len() {
        text += &format!(
            "It finds the same on this smaller input:\n{}\n",
            view.input(&inspection.input)
        );
    }
    text
}

/// How to put a mistake right.
pub fn advice(Named { pitfall, members }: &Named) -> String {
    match members.join(", or ") {
        members if members.is_empty() => pitfall.about.to_owned(),
        members => format!("{} But {members}.", pitfall.about),
    }
}

/// The name, or else only facts: that there is none, and where the rules decide something.
pub fn naming(naming: &Naming, moments: &[String]) -> String {
    let why_not = match naming {
        Naming::Explained(mistakes, cases) => {
            let names: Vec<_> = mistakes.iter().map(|it| paint(STRONG, it.pitfall.name)).collect();
            let count =
                if names.len() == 1 { "a known mistake" } else { "two known mistakes together" };
            let advice: String = mistakes.iter().map(|it| advice(it) + "\n").collect();
            return format!(
                "Your program matches {count}, {}, on all {cases} cases compared.\n{advice}\n",
                names.join(" and ")
            );
        }
        Naming::Unexplained => "No known mistake or pair explains every run.",
        Naming::OutOfTime => "The search for a known mistake ran out of time.",
        Naming::Undecided => "The runs are not enough to name one known mistake or pair.",
    };
    match moments {
        [] => format!("{why_not}\n\n"),
        _ => format!(
            "{why_not}\nIn this input, a rule of the problem matters at these moments:\n{}\n",
            block(&moments.join("\n"))
        ),
    }
}
