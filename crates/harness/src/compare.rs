//! Comparing answers.

use crate::text::shown;
use crate::{Check, Failure, Input, Reader};

/// The first difference between two outputs, white space aside.
pub(crate) fn by_tokens(expected: &str, actual: &str) -> Option<String> {
    let (mut expected, mut actual) = (expected.split_whitespace(), actual.split_whitespace());
    let mut place = 1;
    let (wanted, got) = loop {
        match (expected.next(), actual.next()) {
            (None, None) => return None,
            (wanted, got) if wanted != got => break (wanted, got),
            _ => place += 1,
        }
    };
    let show = |token: Option<&str>| token.map_or_else(|| "nothing".to_owned(), shown);
    let difference = format!("expected {}, got {}", show(wanted), show(got));
    let is_only_value = place == 1 && expected.next().is_none();
    Some(if is_only_value { difference } else { format!("{difference} as value {place}") })
}

/// Why a problem's own check refuses the `actual` output. The check may leave some of the
/// `expected` one unread.
pub(crate) fn by_check<P>(
    input: &P,
    check: Check<P>,
    expected: &str,
    actual: &str,
) -> Option<String> {
    let refusal = Reader::whole(actual, |actual| check(input, &mut Reader::new(expected), actual));
    refusal.err().map(|error| error.cause)
}

/// Runs every variant that the input suits, and returns the answer on which they agree, with each
/// other and with the `stored` one. `case` says where the input came from.
pub(crate) fn cross_check(
    input: &Input,
    stored: Option<&str>,
    case: impl ToString,
) -> Result<String, Failure> {
    let mut answers = Vec::new();
    for variant in input.problem.variants() {
        if input.suits(variant)? {
            answers.push((variant.name, input.solve(variant)?));
        }
    }
    answers.extend(stored.map(|answer| ("stored answer", answer.trim().to_owned())));

    // The reference meets the check too: a check can refuse an answer on its own.
    let reference = &answers[0].1;
    for (_, answer) in &answers {
        if input.objection(reference, answer)?.is_some() {
            return Err(Failure::Disagreement {
                case: case.to_string(),
                input: input.text().to_owned(),
                answers: answers
                    .into_iter()
                    .map(|(who, answer)| (who.to_owned(), answer))
                    .collect(),
            });
        }
    }
    Ok(answers.swap_remove(0).1)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case::white_space("1 2\n", "\t1\r\n\n2", None)]
    #[case::both_empty("", "\n", None)]
    #[case::only_value("8", "6", Some("expected 8, got 6"))]
    #[case::first_of_several("8 1", "6 1", Some("expected 8, got 6 as value 1"))]
    #[case::last("1 2 3", "1 2 4", Some("expected 3, got 4 as value 3"))]
    #[case::missing("8", "", Some("expected 8, got nothing"))]
    #[case::extra("8", "8 0", Some("expected nothing, got 0 as value 2"))]
    #[case::another_spelling("8", "08", Some("expected 8, got 08"))]
    #[case::escape_code("8", "\x1b[1m8", Some("expected 8, got \\u{1b}[1m8"))]
    fn the_first_difference_is_described(
        #[case] expected: &str,
        #[case] actual: &str,
        #[case] difference: Option<&str>,
    ) {
        assert_eq!(super::by_tokens(expected, actual).as_deref(), difference);
    }
}
