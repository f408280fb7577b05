//! Formulas in TeX, or as they paste from a rendered page, in the signs of a keyboard.
//! An index stands in brackets afterwards, as in `A[i][j]`.

use std::sync::LazyLock;

use regex_lite::Captures;

use crate::chain::split_at_commas;
use crate::patterns::input::TEX;
use crate::sentences::Table;
use crate::{paste, regex};

pub fn plain(text: &str) -> String {
    static TABLE: LazyLock<Table> = LazyLock::new(|| Table::exact(TEX));
    let text = paste::plain(&with_scripts_in_line(&text.replace("\r\n", "\n")));
    let text = TABLE.reworded(&text);
    let in_brackets = |found: &Captures| {
        let indices = found.get(2).or(found.get(3)).map_or("", |it| it.as_str());
        let indices = if indices == "ij" { "i,j" } else { indices };
        let indices =
            split_at_commas(indices).into_iter().map(|it| format!("[{}]", it.replace(' ', "")));
        found[1].to_owned() + &indices.collect::<String>()
    };
    // The inner indices come first.
    let subscript = regex!(r"([A-Za-z']) ?_ ?(?:\{([^{}_]+)\}|(\d+|[A-Za-z]))");
    let text = (0..2).fold(text, |text, _| subscript.replace_all(&text, in_brackets).into());
    let text = regex!(r"\^ ?\{ ?(\w+) ?\}").replace_all(&text, "^$1");
    regex!(r"\^ ?\{([^{}]+)\}").replace_all(&text, "^($1)").into()
}

/// A rendered script pastes on a line of its own, and a subscript has a space of no width after it.
/// Some browsers also break the line before each formula.
fn with_scripts_in_line(text: &str) -> String {
    let joined = regex!("(\\S) \n([^\n]{1,12})\n\u{200b}\n ").replace_all(text, "${1}_{$2}");
    let joined = regex!("(\\w) \n([-+\\w]{1,6})\n ").replace_all(&joined, "$1^{$2}");
    if joined == text { text.to_owned() } else { joined.replace(" \n", " ") }
}

#[cfg(test)]
mod tests {
    #[rstest::rstest]
    #[case(r"$1 \leq A_{i,j} \le 2\times 10^{5}$", "1 <= A[i][j] <= 2* 10^5")]
    #[case(r"\(P_{1,C_1}, \ldots, 200\,000\)", "P[1][C[1]], ..., 200000")]
    #[case("1≤A \ni\n\u{200b}\n ≤10 \n9\n ", "1≤A[i]≤10^9")]
    fn a_formula_is_the_same_however_it_was_copied(#[case] copied: &str, #[case] plain: &str) {
        assert_eq!(super::plain(copied), plain);
    }
}
