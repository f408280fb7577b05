//! A page of Programmers: prose, `제한사항`, and a table of examples under `입출력 예`.

use regex_lite::Captures;

use super::{Example, Page, values};
use crate::{paste, regex};

pub fn read(text: &str) -> Result<Option<Page>, String> {
    let Some(table) = regex!(r"(?m)^[ \t]*입출력 ?예(?:시|제)?[ \t]*$").find(text) else {
        return Ok(None);
    };
    let mut rows = text[table.end()..].lines().map(str::trim).filter(|line| !line.is_empty());
    let heading = rows.next().unwrap_or_default();
    if !regex!(r"^\w+(?:\s+\w+)+$").is_match(heading) {
        return Ok(None);
    }
    let mut names: Vec<_> = heading.split_whitespace().map(str::to_owned).collect();
    names.pop();

    let mut page = Page { names, ..Page::default() };
    for row in rows.by_ref().take_while(|row| regex!(r#"^["'\[\d-]|^true|^false"#).is_match(row)) {
        let row = if row.contains('"') { row.to_owned() } else { row.replace('\'', "\"") };
        let row = regex!(r"(?:^|\s)\d{1,3}(?:,\d{3})+\b")
            .replace_all(&row, |number: &Captures| number[0].replace(',', ""));
        let (cells, rest) = values(&row);
        let mut arguments: Vec<_> = cells.into_iter().map(|(_, value)| value).collect();
        match arguments.pop() {
            Some(answer) if rest.is_empty() && arguments.len() == page.names.len() => {
                page.examples.push(Example { arguments, answer });
            }
            _ => {
                let number = page.examples.len() + 1;
                return Err(format!(
                    "example {number} has not one JSON value in each column; correct it, or delete it"
                ));
            }
        }
    }
    page.explanations = rows.flat_map(paste::sentences).collect();

    let before = &text[..table.start()];
    let limits = regex!(r"(?m)^[ \t]*\[?제한 ?(?:사항|조건)\]?[ \t]*$").find(before);
    page.prose = paste::sentences(&before[..limits.map_or(before.len(), |it| it.start())]);
    page.constraints = limits.map(|it| paste::sentences(&before[it.end()..])).unwrap_or_default();
    Ok((!page.examples.is_empty()).then_some(page))
}
