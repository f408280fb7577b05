//! Telling when a rejection looks like one that a flag would lift. The verdict stands all the same.

use base::content::Content;
use problem::compare::{Comparison, Spacing};
use run::{Program, Run, Verdict};

use crate::attempt::Attempt;
use crate::model::RefereeKind;
use crate::session::Session;

/// Longer answers are not looked at again.
const MOST_BYTES: u64 = 1 << 20;

const CHECKER: &str = "If several answers are right, add --checker with a program that tests one.";

/// The flag under which this failure might pass.
pub fn about(
    Session { problem, runner, options, .. }: Session,
    attempt: &Attempt,
) -> Option<String> {
    let Attempt { case, run, difference, .. } = attempt;
    if problem.referee_kind() == RefereeKind::Interactor {
        return None;
    }
    let spacing = options.spacing.unwrap_or_else(|| problem.referee.spacing(&case.input));
    if spacing == Spacing::InDrawings && difference.as_ref().is_some_and(|it| it.is_layout) {
        return Some(
            "The right answer is a picture, so its spaces count. If they do not, add --tokens."
                .into(),
        );
    }
    if let Some(hint) = runner.program().and_then(|program| about_files(program, run)) {
        return Some(hint);
    }
    attempt.lines()?;
    let comparison = problem.referee.comparison(&case.input)?;
    let (expected, actual) = (case.answer()?, &run.stdout);
    if expected.len().max(actual.len()) > MOST_BYTES {
        return None;
    }
    let has_tolerance = comparison.absolute.or(comparison.relative).is_some();
    if has_tolerance && is_rounded(&expected.text(), &actual.text()) {
        return Some("Your numbers are close, but have too few digits. Print more, such as 10 after the point.".into());
    }
    if problem.has_own_rule {
        return None;
    }
    let is_on_sample = case.input.origin.name().is_some() && !problem.has_secret_cases;
    about_answer(expected, actual, comparison).or_else(|| {
        (is_on_sample && may_be_another_answer(&expected.text(), &actual.text()))
            .then(|| format!("Your answer has the same form as the sample's. {CHECKER}"))
    })
}

/// Whether each value is the right one, or that rounded to the digits that it has.
fn is_rounded(expected: &str, actual: &str) -> bool {
    let is_near = |right: &str, got: &str| {
        let (digits, power) = got.split_once(['e', 'E']).unwrap_or((got, "0"));
        let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let last_digit =
            10_f64.powi(power.parse::<i32>().ok()?.saturating_sub_unsigned(decimals as u32));
        let error = (right.parse::<f64>().ok()? - got.parse::<f64>().ok()?).abs();
        // A whole number for a small fraction comes of a division, and not of printing.
        let is_precise = decimals > 0 || digits.len() >= 6;
        Some(error == 0.0 || (is_precise && error <= 0.5001 * last_digit))
    };
    let [wanted, got] = [expected, actual].map(|text| text.split_ascii_whitespace());
    wanted.clone().count() == got.clone().count()
        && wanted.zip(got).all(|(right, got)| right == got || is_near(right, got) == Some(true))
}

/// Whether the first line that differs is a list or a word of the same length, as a route or a
/// colouring is. A lone number, a yes and a no are not open to choice.
fn may_be_another_answer(expected: &str, actual: &str) -> bool {
    let values = |line| str::split_ascii_whitespace(line).collect::<Vec<_>>();
    let mut pairs = expected.lines().map(values).zip(actual.lines().map(values));
    let Some((right, got)) = pairs.find(|(right, got)| right != got) else { return false };
    let is_verdict = |word: &str| ["yes", "no", "-1"].contains(&&*word.to_lowercase());
    match (&right[..], &got[..]) {
        ([right], [got]) => {
            let is_number = right.parse::<f64>().is_ok() || got.parse::<f64>().is_ok();
            right.len() == got.len() && !is_number && !is_verdict(right) && !is_verdict(got)
        }
        _ => right.len() == got.len() && !right[0].ends_with(':') && right[0] != "Case",
    }
}

/// For a program that printed nothing, and whose source names a file as old contests do.
fn about_files(program: &Program, run: &Run) -> Option<String> {
    if !run.stdout.is_blank()
        || !matches!(run.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
    {
        return None;
    }
    if !program.streams.is_standard() {
        let file = program.streams.output_file().filter(|_| run.verdict == Verdict::WrongAnswer)?;
        return Some(format!(
            "This problem takes the answer from the file {file}, and your program wrote nothing there. What it prints does not count."
        ));
    }
    let name = program.strings().into_iter().find_map(|text| {
        Some(text.strip_suffix(".out").or(text.strip_suffix(".in"))?.to_owned())
    })?;
    let is_plain = !name.is_empty()
        && name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    let name = if is_plain { &name } else { "NAME" };
    Some(format!(
        "It printed nothing. If it reads {name}.in and writes {name}.out, add --files {name}."
    ))
}

/// For an answer that differs from the right one value by value.
fn about_answer(expected: &Content, actual: &Content, given: Comparison) -> Option<String> {
    let passes = |comparison: Comparison| {
        comparison
            .of(expected, actual)
            .is_ok_and(|difference| difference.is_none_or(|it| it.is_layout))
    };
    if passes(Comparison { ignores_case: true, ..given }) {
        return Some(
            "Only the letter case differs. If the judge allows that, add --ignore-case.".into(),
        );
    }
    let (right, yours) = (expected.text(), actual.text());
    let within = |&tolerance: &f64| {
        passes(Comparison { absolute: Some(tolerance), relative: Some(tolerance), ..given })
    };
    if given.absolute.or(given.relative).is_none()
        && (right.contains('.') || yours.contains('.'))
        && let Some(tolerance) = [1e-6, 1e-4].into_iter().find(within)
    {
        return Some(format!(
            "The numbers differ only in their last digits. If the statement allows an error, add it, as in --tolerance {tolerance:e}."
        ));
    }

    let [mut wanted, mut got] =
        [&right, &yours].map(|text| text.split_ascii_whitespace().collect::<Vec<_>>());
    let is_word = |value: &&str| value.parse::<f64>().is_err();
    // As with `YES` and then one of several routes.
    let has_other_witness = wanted.len() == got.len()
        && wanted.len() > 1
        && wanted[0] == got[0]
        && is_word(&wanted[0])
        && !wanted[1..].contains(&wanted[0])
        && !got[1..].contains(&got[0]);
    wanted.sort_unstable();
    got.sort_unstable();
    let how = if wanted == got {
        "These are the same values in another order"
    } else {
        has_other_witness.then_some("The answers start alike")?
    };
    Some(format!("{how}. {CHECKER}"))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("141.421356237", "141.421", true)]
    #[case("1234567.891", "1.23457e+06", true)]
    #[case("YES 0.333333333", "YES 0.33", true)]
    #[case("141.421356237", "141.422", false)]
    #[case("2.4", "2", false)]
    fn too_few_digits_are_told_from_wrong_ones(
        #[case] right: &str,
        #[case] yours: &str,
        #[case] is_so: bool,
    ) {
        assert_eq!(super::is_rounded(right, yours), is_so);
    }

    #[rstest]
    #[case("1 3", "2 2", true)]
    #[case("2\nRD", "2\nDR", true)]
    #[case("5\n7", "5\n8", false)]
    #[case("1 3", "2", false)]
    #[case("Case #1: 5", "Case #1: 6", false)]
    fn only_a_list_or_a_word_may_be_another_answer(
        #[case] right: &str,
        #[case] yours: &str,
        #[case] is_so: bool,
    ) {
        assert_eq!(super::may_be_another_answer(right, yours), is_so);
    }

    #[rstest]
    #[case("YES", "Yes", Some("--ignore-case"))]
    #[case("0.3333333", "0.33333", Some("--tolerance 1e-4"))]
    #[case("2", "2.0000001", Some("--tolerance 1e-6"))]
    #[case("1 2\n3", "3 1\n2", Some("--checker"))]
    #[case("YES\n2\nLU", "YES\n2\nRD", Some("--checker"))]
    #[case("10000000000", "10000000001", None)]
    #[case("YES\nNO", "YES\nYES", None)]
    #[case("0.5", "0.6", None)]
    fn a_flag_is_named_only_where_it_could_help(
        #[case] right: &str,
        #[case] yours: &str,
        #[case] flag: Option<&str>,
    ) {
        let hint = super::about_answer(&right.into(), &yours.into(), Default::default());
        assert!(
            hint.is_some() == flag.is_some()
                && hint.iter().zip(flag).all(|(hint, flag)| hint.contains(flag)),
            "{hint:?}"
        );
    }
}
