//! Comparing the answers of a function, which are JSON.

use base::content::Content;
use problem::compare::{Comparison, Difference};
use serde_json::Value;
use statement::Order;

/// A longer answer is shown only where it differs.
const MOST_SHOWN: usize = 60;

#[derive(Clone, Copy, Debug, Default)]
pub struct ValueRule {
    pub order: Order,
    /// The width of the type of its whole numbers.
    pub bits: Option<u32>,
    pub has_reals: bool,
    /// Whether the page promises 32 bits, and the reference cuts any answer to those.
    pub may_wrap: bool,
}

pub enum Outcome {
    Same,
    Differs(Difference),
    /// Only the order within the items differs, and nothing says whether that is free.
    Unclear(String),
}

/// Whether a right answer is one that the function's type can hold.
pub fn fits(rule: &ValueRule, answer: &Content) -> bool {
    let text = answer.whole_text();
    match serde_json::from_str(&text) {
        Ok(value) => rule.bits.is_none_or(|bits| all_fit(&value, bits, rule.has_reals)),
        Err(_) => !text.contains("Infinity"),
    }
}

/// A whole number beyond 64 bits is read as a real one.
fn all_fit(value: &Value, bits: u32, has_reals: bool) -> bool {
    match (value, value.as_i64()) {
        (Value::Array(items), _) => items.iter().all(|item| all_fit(item, bits, has_reals)),
        (_, Some(number)) => bits == 64 || i32::try_from(number).is_ok(),
        (Value::Number(number), None) => {
            has_reals || number.as_f64().is_some_and(|it| it.abs() < 2_f64.powi(bits as i32 - 1))
        }
        _ => true,
    }
}

/// `calls` is the input's line of names, if it has calls on a class.
pub fn compare(
    rule: &ValueRule,
    comparison: Comparison,
    [expected, actual]: [&Content; 2],
    calls: Option<&str>,
) -> Outcome {
    let texts = [expected, actual].map(Content::whole_text);
    let [wanted, got] = [texts[0].trim(), texts[1].trim()];
    if wanted == got {
        return Outcome::Same;
    }
    let (Ok(mut right), Ok(mut yours)) = (wanted.parse::<Value>(), got.parse::<Value>()) else {
        return differs(format!("expected {}, got {}", clipped(wanted), clipped(got)));
    };
    let whole = format!("expected {}, got {}", shown(&right, &yours), shown(&yours, &right));
    let depth = match rule.order {
        Order::Fixed => 0,
        Order::OfItems | Order::OfSequences => 1,
        Order::OfSets => 2,
    };
    [&mut right, &mut yours].into_iter().for_each(|value| sort(value, depth));
    let Some((path, wanted_part, got_part)) = first_difference(comparison, &right, &yours) else {
        // Whole numbers of more than 64 bits differ in digits that reading them has lost.
        let is_whole = |text: &str| text.bytes().all(|it| it.is_ascii_digit() || it == b'-');
        return if right.is_f64()
            && is_whole(wanted)
            && is_whole(got)
            && comparison.absolute.is_none()
        {
            differs(format!("expected {}, got {}", clipped(wanted), clipped(got)))
        } else {
            Outcome::Same
        };
    };
    if has_wrapped(rule, wanted_part, got_part) {
        return Outcome::Same;
    }
    let part =
        format!("expected {}, got {}", shown(wanted_part, got_part), shown(got_part, wanted_part));
    let names = calls.and_then(|line| line.parse::<Value>().ok());
    let detail = match (names, &path[..]) {
        (Some(names), [call, ..]) => {
            format!("call {}, {}: {part}", call + 1, names[call].as_str().unwrap_or_default())
        }
        _ if wanted.len().max(got.len()) <= MOST_SHOWN || path.is_empty() => whole,
        _ => {
            let place: String = path.iter().map(|index| format!("[{index}]")).collect();
            format!("at {place}{}: {part}", if depth > 0 { " of the sorted answers" } else { "" })
        }
    };
    if rule.order == Order::OfItems {
        [&mut right, &mut yours].into_iter().for_each(|value| sort(value, 2));
        if first_difference(comparison, &right, &yours).is_none() {
            return Outcome::Unclear(detail);
        }
    }
    differs(detail)
}

fn differs(detail: String) -> Outcome {
    Outcome::Differs(Difference::refusal(detail))
}

/// Whether the reference has cut an answer that is too large for its type. Then the input is not valid.
fn has_wrapped(rule: &ValueRule, wanted: &Value, got: &Value) -> bool {
    let numbers = wanted.as_i64().zip(got.as_i64());
    rule.may_wrap && numbers.is_some_and(|(wanted, got)| i64::from(got as i32) == wanted)
}

fn sort(value: &mut Value, depth: u32) {
    if let (Value::Array(items), 1..) = (value, depth) {
        items.iter_mut().for_each(|item| sort(item, depth - 1));
        items.sort_by_cached_key(|item| {
            (item.as_f64().map(|number| (number * 1e4).round() as i128), item.to_string())
        });
    }
}

/// The indices that lead to it, and the two values there.
fn first_difference<'a>(
    comparison: Comparison,
    wanted: &'a Value,
    got: &'a Value,
) -> Option<(Vec<usize>, &'a Value, &'a Value)> {
    let number = |value: &Value| value.as_f64().or(value.as_bool().map(f64::from));
    let is_same = match (wanted, got) {
        (Value::Array(wanted), Value::Array(got)) if wanted.len() == got.len() => {
            return wanted.iter().zip(got).enumerate().find_map(|(index, (wanted, got))| {
                let (path, wanted, got) = first_difference(comparison, wanted, got)?;
                Some(([vec![index], path].concat(), wanted, got))
            });
        }
        (Value::String(wanted), Value::String(got)) => {
            wanted == got || (comparison.ignores_case && wanted.eq_ignore_ascii_case(got))
        }
        _ if wanted.is_i64() && got.is_i64() && comparison.absolute.is_none() => wanted == got,
        _ => match number(wanted).zip(number(got)) {
            Some((wanted, got)) => wanted == got || comparison.is_close(wanted, got),
            None => wanted == got,
        },
    };
    (!is_same).then(|| (Vec::new(), wanted, got))
}

/// A real number has five decimals, as on the site, unless it would then look like the other.
fn shown(value: &Value, other: &Value) -> String {
    let rounded = |value: &Value| format!("{:.5}", value.as_f64().unwrap_or_default());
    match value {
        Value::Number(_) if value.is_f64() && rounded(value) != rounded(other) => rounded(value),
        Value::Array(items) if value.to_string().len() > MOST_SHOWN => {
            format!("{} ({} values)", clipped(&value.to_string()), items.len())
        }
        _ => clipped(&value.to_string()),
    }
}

fn clipped(text: &str) -> String {
    match text.char_indices().nth(MOST_SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None if text.is_empty() => "nothing".into(),
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(Order::Fixed, "[1,2]", "[2,1]", "expected [1,2], got [2,1]")]
    #[case(Order::Fixed, "2", "2.0", "same")]
    #[case(
        Order::Fixed,
        "9007199254740993",
        "9007199254740992",
        "expected 9007199254740993, got 9007199254740992"
    )]
    #[case(
        Order::Fixed,
        "100000000000000000001",
        "100000000000000000002",
        "expected 100000000000000000001, got 100000000000000000002"
    )]
    #[case(Order::Fixed, "\"a b\"", "\"a  b\"", "expected \"a b\", got \"a  b\"")]
    #[case(Order::Fixed, "false", "null", "expected false, got null")]
    #[case(Order::Fixed, "1", "Infinity", "expected 1, got Infinity")]
    #[case(Order::OfItems, "[1,2,2]", "[2,1,2]", "same")]
    #[case(Order::OfItems, "[1,2,2]", "[2,1,1]", "expected [1,2,2], got [2,1,1]")]
    #[case(Order::OfItems, "[[1,2]]", "[[2,1]]", "unclear")]
    #[case(Order::OfSequences, "[[1,2]]", "[[2,1]]", "expected [[1,2]], got [[2,1]]")]
    #[case(Order::OfSets, "[[1,2],[3]]", "[[3],[2,1]]", "same")]
    fn answers_are_compared_as_values(
        #[case] order: Order,
        #[case] right: &str,
        #[case] yours: &str,
        #[case] says: &str,
    ) {
        let rule = ValueRule { order, ..ValueRule::default() };
        let said = match compare(&rule, Comparison::default(), [&right.into(), &yours.into()], None)
        {
            Outcome::Same => "same".to_owned(),
            Outcome::Unclear(_) => "unclear".to_owned(),
            Outcome::Differs(difference) => difference.detail,
        };
        assert_eq!(said, says);
    }

    #[rstest]
    #[case(Some(32), "[-2147483648]", true)]
    #[case(Some(32), "[2147483648]", false)]
    #[case(Some(64), "9223372036854775808", false)]
    #[case(None, "9223372036854775808", true)]
    #[case(None, "Infinity", false)]
    fn an_answer_must_fit_its_type(
        #[case] bits: Option<u32>,
        #[case] answer: &str,
        #[case] does: bool,
    ) {
        assert_eq!(fits(&ValueRule { bits, ..ValueRule::default() }, &answer.into()), does);
    }
}
