//! A statement in the forms that contest systems show.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// The fonts of a statement's PDF have these only as mathematics.
const SYMBOLS: [(char, &str); 16] = [
    ('≤', r"\le"),
    ('≥', r"\ge"),
    ('≠', r"\ne"),
    ('≈', r"\approx"),
    ('≡', r"\equiv"),
    ('∈', r"\in"),
    ('∞', r"\infty"),
    ('√', r"\surd"),
    ('∑', r"\sum"),
    ('⊕', r"\oplus"),
    ('⌊', r"\lfloor"),
    ('⌋', r"\rfloor"),
    ('⌈', r"\lceil"),
    ('⌉', r"\rceil"),
    ('⋅', r"\cdot"),
    ('π', r"\pi"),
];
const SCRIPTS: [(char, &str, &str); 2] =
    [('^', "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿⁱᵏᴺ", "0123456789+-nikN"), ('_', "₀₁₂₃₄₅₆₇₈₉₊₋ₙᵢⱼₖ", "0123456789+-nijk")];

/// A section whose heading has one of these words gives the problem away.
const SPOILERS: &str = "solution solv editorial analysis approach hint spoiler idea tutorial algorithm complexity pitfall proof 풀이 해설";

/// A README may have anything, so of its sections only those with one of these words are kept.
const PARTS: &str = "input output constraint limit example sample statement description problem task 문제 입력 출력 제한 예제";

/// The text without the sections that are not for contestants.
pub fn without_solutions(text: &str, is_readme: bool) -> String {
    let has = |heading: &str, words: &str| {
        words.split(' ').any(|word| heading.to_lowercase().contains(word))
    };
    let (mut kept, mut done, mut cut_at) = (String::new(), 0, None);
    for (event, range) in Parser::new(text).into_offset_iter() {
        let part = &text[range.clone()];
        let (level, heading) = match event {
            Event::Start(Tag::Heading { level, .. }) => (level as u8, part),
            Event::Start(Tag::Paragraph) if part.starts_with("**") => {
                (7, part[2..].split("**").next().unwrap_or_default())
            }
            Event::Start(Tag::HtmlBlock) if part.starts_with("<details") => (7, "spoiler"),
            _ => continue,
        };
        if cut_at.is_none() {
            kept += &text[done..range.start];
        }
        done = range.start;
        let is_title = level < 7 && text[..done].trim().is_empty();
        let is_cut = !is_title
            && (has(heading, SPOILERS) || (is_readme && level < 7 && !has(heading, PARTS)));
        cut_at = cut_at
            .filter(|&outer| outer < level || (outer == 7 && level == 7))
            .or(is_cut.then_some(level));
    }
    kept + if cut_at.is_none() { &text[done..] } else { "" }
}

/// The statement without its sample, which the contest system adds, and with symbols that print.
pub fn markdown(statement: &str) -> String {
    let statement = statement.split("\n**Sample").next().unwrap_or_default().trim();
    let (mut text, mut done, mut is_code) = (String::new(), 0, false);
    for (event, range) in Parser::new_ext(statement, Options::ENABLE_MATH).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(_)) => is_code = true,
            Event::End(TagEnd::CodeBlock) => is_code = false,
            Event::Text(_) if !is_code && range.start >= done => {
                text += &statement[done..range.start];
                text += &with_mathematics(&statement[range.clone()]);
                done = range.end;
            }
            _ => {}
        }
    }
    text + &statement[done..] + "\n"
}

fn with_mathematics(prose: &str) -> String {
    let formula = |letter: char| {
        let script = |&(mark, raised, plain): &(char, &str, &str)| {
            Some(format!(
                "{mark}{{{}}}",
                raised.chars().zip(plain.chars()).find(|it| it.0 == letter)?.1
            ))
        };
        SYMBOLS
            .iter()
            .find(|it| it.0 == letter)
            .map(|it| format!("{}{{}}", it.1))
            .or(SCRIPTS.iter().find_map(script))
    };
    let letters: Vec<_> = prose.chars().map(|it| if it == '−' { '-' } else { it }).collect();
    let mut text = String::new();
    for run in letters.chunk_by(|&a, &b| formula(a).is_some() == formula(b).is_some()) {
        match run.iter().map(|&it| formula(it)).collect::<Option<String>>() {
            Some(formula) => {
                text += &format!(
                    "${}$",
                    formula.replace("}^{", "").replace("}_{", "").replace("{}", " ").trim_end()
                )
            }
            None => {
                // A dollar sign before a digit ends no formula.
                text.extend((!text.is_empty() && run[0].is_ascii_digit()).then_some(' '));
                text.extend(run);
            }
        }
    }
    text
}

/// A whole page. Any HTML in the statement is shown as text.
pub fn html(title: &str, statement: &str) -> String {
    let heading = [
        Event::Html("<h1>".into()),
        Event::Text(title.trim().into()),
        Event::Html("</h1>\n".into()),
    ];
    let body = Parser::new_ext(statement, Options::ENABLE_TABLES).map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        other => other,
    });
    let mut page = "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n".to_owned();
    pulldown_cmark::html::push_html(&mut page, heading.into_iter().chain(body));
    page
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("at most 2⁶³ − 1", "at most 2$^{63}$ - 1\n")]
    #[case("1 ≤ m ≤5", "1 $\\le$ m $\\le$ 5\n")]
    #[case("`a ≤ b`, $x^2$ and Aᵢ", "`a ≤ b`, $x^2$ and A$_{i}$\n")]
    #[case("Add.\n\n**Sample.**\n\n1 2", "Add.\n")]
    fn symbols_become_mathematics(#[case] statement: &str, #[case] markdown: &str) {
        assert_eq!(super::markdown(statement), markdown);
    }

    #[rstest]
    #[case(
        "# Sum\nAdd.\n## Solution\nx\n### Input\nx\n## Input\nTwo.\n",
        false,
        "# Sum\nAdd.\n## Input\nTwo.\n"
    )]
    #[case("# Sum\nAdd.\n\n**Hint:** x\n\nx\n", false, "# Sum\nAdd.\n\n")]
    #[case("# Sum\nAdd.\n\nMy notes\n---\nx\n", true, "# Sum\nAdd.\n\n")]
    fn solutions_stay_out_of_a_statement(
        #[case] text: &str,
        #[case] is_readme: bool,
        #[case] kept: &str,
    ) {
        assert_eq!(super::without_solutions(text, is_readme), kept);
    }

    #[test]
    fn text_stays_text_in_the_page() {
        let page = super::html("a<b", "x <script>y</script>");
        assert!(page.contains("a&lt;b") && page.contains("&lt;script&gt;"), "{page}");
    }
}
