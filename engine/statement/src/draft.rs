//! A draft of a shape, held against its samples.

use shape::Shape;

/// A shape's line may be little longer.
const LONGEST_QUESTION: usize = 220;

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub(crate) layout: Vec<String>,
    rules: Vec<String>,
    questions: Vec<String>,
}

impl Draft {
    /// The first thing that is left for a person to settle.
    pub fn first_question(&self) -> Option<&str> {
        self.questions.first().map(String::as_str)
    }

    pub fn text(&self) -> String {
        let mut text = self.settled_text();
        if !self.questions.is_empty() {
            text +=
                "\n# Write each line below as a rule, or delete it if it promises nothing more.\n";
            text.extend(self.questions.iter().map(|question| format!("? {question}\n")));
        }
        text
    }

    fn settled_text(&self) -> String {
        let lines =
            |lines: &[String]| lines.iter().map(|line| format!("{line}\n")).collect::<String>();
        format!("{}\n{}", lines(&self.layout), lines(&self.rules))
    }

    pub(crate) fn add_rule(&mut self, rule: String) {
        if !self.rules.contains(&rule) {
            self.rules.push(rule);
        }
    }

    pub(crate) fn has_rule(&self, start: &str) -> bool {
        self.rules.iter().any(|rule| rule.starts_with(start))
    }

    /// A number needs to be in some rule, and a word needs its pattern.
    pub(crate) fn describes(&self, name: &str, is_number: bool) -> bool {
        if !is_number {
            return self.has_rule(&format!("{name} matches"));
        }
        let mut words = self.rules.iter().flat_map(|rule| crate::regex!(r"\w+").find_iter(rule));
        words.any(|word| word.as_str() == name)
    }

    pub(crate) fn ask(&mut self, question: &str) {
        let mut letters = question.chars().map(|it| if it.is_control() { ' ' } else { it });
        let mut question: String = letters.by_ref().take(LONGEST_QUESTION).collect();
        question.extend(letters.next().map(|_| '…'));
        if !self.questions.contains(&question) {
            self.questions.push(question);
        }
    }

    /// A rule that a shape cannot have becomes a question, and so does a sample that does not fit.
    pub(crate) fn hold_against(&mut self, samples: &[String]) {
        let shape = loop {
            let error = match Shape::parse(&self.settled_text()) {
                Ok(shape) => break shape,
                Err(error) => error,
            };
            match error
                .line
                .checked_sub(self.layout.len() + 2)
                .filter(|&rule| rule < self.rules.len())
            {
                Some(rule) => {
                    let rule = self.rules.remove(rule);
                    self.ask(&format!("{rule}  # {}", error.cause));
                }
                // The line that would have settled it is most likely among the questions.
                None if !self.questions.is_empty() => return,
                None => return self.ask(&error.cause),
            }
        };
        for (number, sample) in (1..).zip(samples) {
            if let Err(error) = shape.read(sample) {
                return self.ask(&format!("sample {number} does not fit: {}", error.cause));
            }
        }
    }
}
