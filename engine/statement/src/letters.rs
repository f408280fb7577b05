//! The letters that a phrase names, as in "lowercase English letters, digits and '_'".

use std::collections::BTreeSet;

use crate::regex;

/// The first phrases are taken out first.
const KINDS: [(&str, &[(char, char)]); 8] = [
    (
        r"(?:lower[- ]?(?:case)? (?:and|or|and/or) upper[- ]?case|upper[- ]?(?:case)? (?:and|or|and/or) lower[- ]?case|대소문자|대, ?소문자)",
        &[('a', 'z'), ('A', 'Z')],
    ),
    (r"lower[- ]?case|small|소문자", &[('a', 'z')]),
    (r"upper[- ]?case|capital|대문자", &[('A', 'Z')]),
    (r"printable ascii|ascii", &[(' ', '~')]),
    (r"alphanumeric", &[('a', 'z'), ('A', 'Z'), ('0', '9')]),
    (r"digits?|숫자", &[('0', '9')]),
    (r"spaces?|공백", &[(' ', ' ')]),
    (r"parentheses", &[('(', ')')]),
];

const FILLERS: &str = "a an the of only and or either both english latin letter letters alphabet alphabets \
    alphabetical character characters symbol symbols from set following case possibly any other special one \
    알파벳 영어 영문 영문자 문자 와 과 및 또는 이나 나 그리고";

/// A class such as `[0-9a-z]`, unless some word of the phrase is not understood.
pub fn class(phrase: &str) -> Option<String> {
    let mut letters = BTreeSet::new();
    let phrase = &regex!(r"'(\w)', (?:'\w', )?\.\.\.,? (?:and |or )?'(\w)'")
        .replace_all(phrase, "'$1' to '$2'");
    // A paste from a rendered page has no quotes around letters.
    let bare = regex!(r#"(^|, |\band |\bor )([^\s\d'"`])(,| and | or |$)"#);
    let phrase = &(0..2).fold(phrase.to_string(), |it, _| bare.replace_all(&it, "$1'$2'$3").into());
    let range = regex!(
        r#"['"`]?\b(\w)\b['"`]? ?(?:to|through|-|~|부터) ?['"`]?\b(\w)\b['"`]?(?:까지의?)?"#
    );
    let single = regex!(r#"'(.)'|"(.)"|`(.)`|\b(\d)\b"#);
    for found in range.captures_iter(phrase) {
        letters.extend(found[1].chars().next()?..=found[2].chars().next()?);
    }
    let rest = range.replace_all(phrase, " ");
    for found in single.captures_iter(&rest) {
        letters.extend(found.iter().skip(1).flatten().flat_map(|letter| letter.as_str().chars()));
    }

    // In "digits from '1' to '9'", the word adds no letter.
    let named = letters.clone();
    let mut rest = single.replace_all(&rest, " ").to_lowercase();
    for (words, ranges) in KINDS {
        let words = regex_lite::Regex::new(words).ok()?;
        let all = || ranges.iter().flat_map(|&(first, last)| first..=last);
        if words.is_match(&rest)
            && !(ranges.len() == 1 && all().filter(|it| named.contains(it)).count() > 1)
        {
            letters.extend(all());
        }
        rest = words.replace_all(&rest, " ").into();
    }
    let words: Vec<_> = rest
        .split(|it: char| it.is_whitespace() || ",(){}/:".contains(it))
        .filter(|it| !it.is_empty())
        .collect();
    let names_letters = words
        .iter()
        .any(|word| word.starts_with("letter") || ["알파벳", "영어", "영문자"].contains(word));
    if names_letters && !letters.iter().any(char::is_ascii_alphabetic) {
        letters.extend(('a'..='z').chain('A'..='Z'));
    }
    let is_understood = words.iter().all(|word| FILLERS.split(' ').any(|filler| filler == *word));
    (is_understood && !letters.is_empty()).then(|| written(&letters))
}

pub fn written(letters: &BTreeSet<char>) -> String {
    let escaped = |letter: char| {
        if r"\[]^-&~".contains(letter) { format!("\\{letter}") } else { letter.into() }
    };
    let letters: Vec<_> = letters.iter().copied().collect();
    let run = |run: &[char]| match run {
        [first, _, _, .., last] => format!("{}-{}", escaped(*first), escaped(*last)),
        few => few.iter().copied().map(escaped).collect(),
    };
    format!(
        "[{}]",
        letters.chunk_by(|&a, &b| a as u32 + 1 == b as u32).map(run).collect::<String>()
    )
}

#[cfg(test)]
mod tests {
    #[rstest::rstest]
    #[case("only lowercase English letters", Some("[a-z]"))]
    #[case("English letters, digits and '_'", Some("[0-9A-Z_a-z]"))]
    #[case("digits from '1' to '9'", Some("[1-9]"))]
    #[case("either '-', ']' or a digit", Some(r"[\-0-9\]]"))]
    #[case("알파벳 소문자와 공백", Some("[ a-z]"))]
    #[case("lowercase letters and exactly one '@'", None)]
    #[case("a, b, and #", Some("[#ab]"))]
    #[case("vowels", None)]
    fn a_phrase_is_read_whole_or_not_at_all(#[case] phrase: &str, #[case] class: Option<&str>) {
        assert_eq!(super::class(phrase).as_deref(), class);
    }
}
