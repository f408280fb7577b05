//! The parts of a statement, by their headings.

use crate::{paste, regex, tex};

#[derive(Default)]
pub struct Sections {
    /// Each has lines with plain formulas.
    pub story: Vec<String>,
    pub input: Vec<String>,
    pub constraints: Vec<String>,
    pub output: Vec<String>,
    pub samples: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Story,
    Input,
    Constraints,
    Output,
    Sample,
    Other,
}

impl Sections {
    pub fn of(page: &str) -> Self {
        let mut sections = Self { samples: samples(&paste::plain(page)), ..Self::default() };
        let plain = tex::plain(page);
        // Outside TeX, 10⁵ may paste as 105.
        let is_partly_tex = page.contains('≤') && page.contains('$');
        let has_lost_superscripts = is_partly_tex || !regex!("[\\^²³⁴-⁹]").is_match(&plain);
        let mut section = Section::Story;
        for line in plain.lines() {
            if let Some(next) = heading(line, section) {
                section = next;
                continue;
            }
            let line =
                paste::with_plain_signs(regex!(r"^[\s>*•]*(?:- +)*").replace(line, "").as_ref());
            let line = if has_lost_superscripts { paste::with_superscripts(&line) } else { line };
            let lines = match section {
                Section::Story => &mut sections.story,
                Section::Input => &mut sections.input,
                Section::Constraints => &mut sections.constraints,
                Section::Output => &mut sections.output,
                Section::Sample | Section::Other => continue,
            };
            lines.extend(Some(line).filter(|line| !line.is_empty()));
        }
        sections
    }

    /// Whether the story has these words.
    pub fn tells_of(&self, words: &regex_lite::Regex) -> bool {
        self.story.iter().chain(&self.input).any(|line| words.is_match(line))
    }
}

fn heading(line: &str, current: Section) -> Option<Section> {
    let words =
        line.trim_matches(|it: char| it.is_whitespace() || "#*:'`".contains(it)).to_lowercase();
    let is_in_examples = matches!(current, Section::Sample | Section::Other);
    let sample =
        regex!(r"^(?:(?:sample|example) input|예제 입력|입력 예시|input) ?#?\d* ?(?:copy|복사)?$");
    let other = regex!(
        r"^(?:(?:sample|example) output|예제 출력|출력 예시|output|examples?|samples?|힌트|노트|출처|explanation) ?#?\d* ?(?:copy|복사)?$"
    );
    Some(match words.as_str() {
        "input" | "input format" | "input specification" | "입력" | "입력 형식"
            if !is_in_examples =>
        {
            Section::Input
        }
        "output" | "output format" | "output specification" | "출력" | "출력 형식"
            if !is_in_examples =>
        {
            Section::Output
        }
        "constraints" | "limits" | "제한" | "제한 사항" | "제약 조건" => {
            Section::Constraints
        }
        words if sample.is_match(words) => Section::Sample,
        words if other.is_match(words) => Section::Other,
        _ => return None,
    })
}

fn samples(page: &str) -> Vec<String> {
    let (mut samples, mut section) = (Vec::<String>::new(), Section::Story);
    for line in page.lines() {
        match heading(line, section) {
            Some(next) => {
                section = next;
                samples.extend((next == Section::Sample).then(String::new));
            }
            None if section != Section::Sample || ["Copy", "```", ""].contains(&line.trim()) => {}
            None => {
                samples.last_mut().into_iter().for_each(|sample| *sample += &format!("{line}\n"))
            }
        }
    }
    samples.retain(|sample| !sample.is_empty());
    samples
}
