//! Undoing what copying from a page does to a text.

use regex_lite::Captures;

use crate::regex;

const SIGNS: [(&str, &str); 14] = [
    ("≤", "<="),
    ("≦", "<="),
    ("⩽", "<="),
    ("≥", ">="),
    ("≧", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("–", "-"),
    ("×", "*"),
    ("⋅", "*"),
    ("‘", "'"),
    ("’", "'"),
    ("“", "\""),
    ("”", "\""),
];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// After a 2, these are exponents. The others, as in 250 and 255, are digits.
const EXPONENTS_OF_TWO: [u32; 15] = [15, 16, 17, 20, 24, 28, 29, 30, 31, 32, 53, 60, 62, 63, 64];

/// The text with plain newlines and plain spaces.
pub fn plain(text: &str) -> String {
    let text =
        text.replace("\r\n", "\n").replace(['\u{200b}', '\u{200c}', '\u{2060}', '\u{feff}'], "");
    text.replace('\r', "\n").replace(['\u{a0}', '\u{2009}', '\u{202f}', '\u{3000}'], " ")
}

/// A sentence with the signs of a keyboard, and numbers with no commas.
pub fn with_plain_signs(sentence: &str) -> String {
    let mut text =
        SIGNS.iter().fold(sentence.to_owned(), |text, (sign, plain)| text.replace(sign, plain));
    text = regex!("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
        .replace_all(&text, |found: &Captures| {
            let digit =
                |raised| SUPERSCRIPTS.chars().position(|it| it == raised).unwrap_or(0).to_string();
            format!("^{}", found[0].chars().map(digit).collect::<String>())
        })
        .into();
    let grouped = regex!(r"(^|[^\[\d,])(\d{1,3}(?:,\d{3})+)\b");
    text = grouped
        .replace_all(&text, |found: &Captures| {
            found[0][..found[1].len()].to_owned() + &found[2].replace(',', "")
        })
        .into();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// LeetCode's `10^5` pastes as `105`, and its `2^31` as `231`.
pub fn with_superscripts(sentence: &str) -> String {
    let restore = |found: &Captures| {
        let (before, digits) = (&found[1], &found[2]);
        let exponent =
            |base| digits.strip_prefix(base).filter(|it| !it.starts_with('0'))?.parse::<u32>().ok();
        match (exponent("10"), exponent("2")) {
            (Some(exponent @ 2..=18), _) => format!("{before}10^{exponent}"),
            (_, Some(exponent)) if EXPONENTS_OF_TWO.contains(&exponent) => {
                format!("{before}2^{exponent}")
            }
            _ => found[0].to_owned(),
        }
    };
    regex!(r#"(^|[^\w.^'"])(\d+)\b"#).replace_all(sentence, restore).into()
}

/// The sentences of a text. A line ends one too.
pub fn sentences(text: &str) -> Vec<String> {
    let marked =
        regex!(r"([^.\s][^.][.!?]|다\.)\s+([A-Z가-힣]|[a-z]\w* )").replace_all(text, "$1\n$2");
    let lines = marked
        .lines()
        .map(|line| with_plain_signs(line.trim_start_matches(['•', '·', '◦', ' ', '\t'])));
    lines.filter(|line| !line.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    #[rstest::rstest]
    #[case("-109 <= a1 <= 5 * 104", "-10^9 <= a1 <= 5 * 10^4")]
    #[case("-231 <= x <= 231 - 1", "-2^31 <= x <= 2^31 - 1")]
    #[case("100, 1000, 101, 110, 1012, 250, 255, 200", "100, 1000, 101, 110, 10^12, 250, 255, 200")]
    fn lost_superscripts_come_back(#[case] pasted: &str, #[case] meant: &str) {
        assert_eq!(super::with_superscripts(pasted), meant);
    }
}
