//! A page of LeetCode: prose, examples with `Input:` and `Output:`, and `Constraints:`.

use serde_json::Value;

use super::{Example, Page, values};
use crate::{paste, regex};

pub fn read(text: &str) -> Result<Option<Page>, String> {
    let starts: Vec<_> = regex!(r"(?im)^[ \t]*Input[ \t]*(?::|$)").find_iter(text).collect();
    let is_call = |start: &regex_lite::Match| {
        regex!(r#"^\s*(?:[A-Za-z_]\w*\s*=\s*["\[\dtf-]|\[\s*"[A-Z])"#)
            .is_match(&text[start.end()..])
    };
    if !starts.iter().any(is_call) {
        return Ok(None);
    }
    let heading = regex!(r"(?im)^[ \t]*Example(?: \d+)?[ \t]*:?[ \t]*$").find(text);
    let prose_end = heading.map_or(usize::MAX, |it| it.start()).min(starts[0].start());
    let limits = regex!(r"(?im)^[ \t]*Constraints[ \t]*:?[ \t]*$").find_iter(text).last();
    let examples_end =
        limits.map(|it| it.start()).filter(|&end| end > prose_end).unwrap_or(text.len());
    let mut page = Page { prose: paste::sentences(&text[..prose_end]), ..Page::default() };

    if page.prose.iter().any(|sentence| {
        regex!(r"(?:given|call|provided?|use|using) .{0,30}\bAPI\b|\bread4\b").is_match(sentence)
    }) {
        return Err("the function calls a hidden API, and that cannot be judged".into());
    }

    let ends = starts.iter().skip(1).map(|next| next.start()).chain([text.len()]);
    for (start, end) in starts.iter().zip(ends).filter(|(start, _)| start.end() < examples_end) {
        let number = page.examples.len() + 1;
        let example = &text[start.end()..end.min(examples_end)];
        page.add_example(example).ok_or_else(|| {
            format!("example {number} is not `Input: name = JSON, …` and then `Output: JSON`; correct it, or delete it")
        })?;
    }
    if let Some(limits) = limits {
        page.add_constraints(&text[limits.end()..]);
    }
    Ok(Some(page))
}

impl Page {
    fn add_example(&mut self, text: &str) -> Option<()> {
        let label = regex!(r"(?i)\bOutput[ \t]*:?")
            .find(text)
            .filter(|_| values(text).1.len() < text.len());
        let (arguments, rest) = values(&text[..label?.start()]);
        if !rest.is_empty() {
            return None;
        }
        let (names, arguments): (Vec<_>, Vec<_>) = arguments.into_iter().unzip();
        if let ([None, None], [Value::Array(calls), Value::Array(_)]) = (&names[..], &arguments[..])
        {
            self.class = Some(calls.first()?.as_str()?.to_owned());
        } else if self.examples.is_empty() {
            self.names =
                names.iter().map(|name| Some((*name)?.to_owned())).collect::<Option<_>>()?;
        }

        let output = text[label?.end()..].trim_start();
        let (answer, length) = match regex!(r"^(\d+), *(\w+) = (\[.*\])").captures(output) {
            Some(counted) => {
                self.counted_argument =
                    Some(self.names.iter().position(|name| *name == counted[2])?);
                let Value::Array(mut items) = counted[3].replace('_', "null").parse().ok()? else {
                    return None;
                };
                items.truncate(counted[1].parse().ok()?);
                (Value::Array(items), counted[0].len())
            }
            None => super::first_value(output)?,
        };
        self.explanations.extend(paste::sentences(&output[length..]));
        let is_alike =
            self.examples.first().is_none_or(|first| first.arguments.len() == arguments.len());
        is_alike.then(|| self.examples.push(Example { arguments, answer }))
    }

    /// They end where the rest of the site's page starts. A note among them is prose.
    fn add_constraints(&mut self, text: &str) {
        let end =
            regex!(r"(?im)^[ \t]*(?:Follow[- ]?up|Seen this question|Accepted$|Topics$|Hint 1)")
                .find(text);
        let text = &text[..end.map_or(text.len(), |end| end.start())];
        let note = regex!(r"(?im)^[ \t]*Note\b").find(text).map_or(text.len(), |note| note.start());
        let sentences = paste::sentences(&text[..note]);
        self.constraints
            .extend(sentences.iter().map(|sentence| paste::with_superscripts(sentence)));
        self.prose.extend(paste::sentences(&text[note..]));
    }
}
