//! The layout that a statement shows in a block, after "in the following format".

use regex_lite::Captures;

use super::sections::Sections;
use crate::regex;

#[derive(Default)]
pub struct Layout {
    pub lines: Vec<String>,
    /// The words that the block writes letter by letter, each with its length.
    pub lengths: Vec<(String, String)>,
    pub is_stated: bool,
}

/// The ways to read the block, likeliest first. Only the samples tell letters from values.
pub fn layouts(sections: &Sections) -> Vec<Layout> {
    let blocks = blocks(&sections.input);
    let Some((main, others)) = blocks.split_first() else { return Vec::new() };
    let lines = with_parts_put_in(main, others, sections);
    let layout = |has_spaced_letters| {
        let mut layout = Layout { is_stated: true, ..Layout::default() };
        for line in &lines {
            let line = as_words(line, has_spaced_letters, &mut layout.lengths);
            layout.lines.push(line);
        }
        let has_dots = |line: &String| line.contains("...") || line.trim() == ":";
        let series: Vec<_> = layout.lines.iter().map(has_dots).collect();
        for (place, line) in layout.lines.iter_mut().enumerate() {
            let is_near_dots = series[place.saturating_sub(1)..].iter().take(5).any(|&has| has);
            *line = with_subscripts(line, is_near_dots);
        }
        layout
    };
    vec![layout(false), layout(true)]
}

pub fn is_block_line(line: &str) -> bool {
    let without_names = regex!(r"(?i)\b(?:query|case|test|testcase|event|operation|op)(?:\[|$)")
        .replace_all(line, "x[");
    !regex!(r"[a-z]{4}|\b(?:the|and|is|of|or|in)\b|[^ -~]|[<=>]|\w\.$|\w:$")
        .is_match(&without_names)
}

fn blocks(input: &[String]) -> Vec<Vec<String>> {
    let start = input.iter().position(|line| regex!(r"(?i)format|形式").is_match(line));
    let lines = &input[start.unwrap_or(input.len())..];
    let blocks = lines.split(|line| !is_block_line(line)).filter(|block| !block.is_empty());
    let plain = |line: &String| match regex!(r"^[:. ]+$").is_match(line) {
        true => ":".to_owned(),
        false => line.replace('\'', "\""),
    };
    let mut blocks: Vec<Vec<_>> = blocks.map(|block| block.iter().map(plain).collect()).collect();
    blocks.iter_mut().for_each(|block| block.dedup_by(|a, b| a == b && a == ":"));
    blocks
}

/// Rows such as `query_1` stand for what a later block shows.
fn with_parts_put_in(main: &[String], others: &[Vec<String>], sections: &Sections) -> Vec<String> {
    let part = regex!(r"(?i)^(query|case|test|testcase|event|operation|op)\[(\w+)\]$");
    let first = main.iter().position(|line| part.is_match(line));
    let last = main.iter().rposition(|line| part.is_match(line));
    let (Some(first), Some(last)) = (first, last) else { return main.to_vec() };
    let count = part.replace(&main[last], "$2");
    let mut body = others.concat();
    if body.is_empty() {
        let quoted = sections.story.iter().chain(&sections.input);
        let quoted =
            quoted.filter_map(|line| regex!(r"^(?:Type \d: )?'(\d[ \w\[\]]*)'").captures(line));
        body = quoted.map(|found| found[1].to_owned()).collect();
    }
    let is_choice =
        body.iter().all(|line| line.starts_with(|it: char| it == '"' || it.is_ascii_digit()));
    let head = format!("{count} times{}:", if is_choice { ", one of" } else { "" });
    let body = body.iter().map(|line| format!("  {}", regex!(r"\[[ijq]\]").replace_all(line, "")));
    main[..first]
        .iter()
        .cloned()
        .chain([head])
        .chain(body)
        .chain(main[last + 1..].to_vec())
        .collect()
}

/// `S[1]` for `S[1][1]S[1][2]...S[1][W]`.
fn as_words(line: &str, has_spaced_letters: bool, lengths: &mut Vec<(String, String)>) -> String {
    let letters = regex!(
        r"^( *)([A-Za-z]+)((?:\[[^\[\]]+\])?)\[(\d)\]((?: ?[A-Za-z]+(?:\[[^\[\]]+\])+| ?\.\.\. ?)*) ?[A-Za-z]+(?:\[[^\[\]]+\])?\[([^\[\]]+)\]$"
    );
    let is_word = |found: &Captures| {
        let mut names = regex!(r"(?:^|[ .\]])([A-Za-z]+)\[").captures_iter(line);
        (has_spaced_letters || regex!(r"\][A-Za-z.]").is_match(line))
            && names.all(|it| it[1] == found[2])
    };
    let Some(found) = letters.captures(line).filter(is_word) else { return line.to_owned() };
    let length = if &found[4] == "0" { format!("{}+1", &found[6]) } else { found[6].to_owned() };
    lengths.push((found[2].to_owned(), length));
    [&found[1], &found[2], &found[3]].concat()
}

/// Near dots, `A[1][K[1]]` becomes `A_{1,K_1}`. Elsewhere it is a name of its own, such as `x_1`.
fn with_subscripts(line: &str, is_near_dots: bool) -> String {
    let line = regex!(r"\[(\w+)\[(\w+)\]\]").replace_all(line, "[${1}_$2]");
    let subscript = |found: &Captures| match found[0].trim_matches(['[', ']']).replace("][", ",") {
        index if index.chars().all(char::is_alphanumeric) => format!("_{index}"),
        indices if is_near_dots => format!("_{{{indices}}}"),
        indices => format!("_{}", indices.replace(',', "_")),
    };
    regex!(r"(?:\[[^\[\]]+\])+")
        .replace_all(&line, subscript)
        .replace("...", " ... ")
        .replace("  ...", " ...")
        .replace("...  ", "... ")
}
