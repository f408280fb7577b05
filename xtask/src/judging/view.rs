//! How a report shows inputs and outputs, which depends on the kind of problem.

use base::content::Content;

use crate::terminal::{block, clipped, excerpt, preview, preview_of};

/// How many lines of a stream are shown: in a report, and when the user asked for these very runs.
const LINES: usize = 12;
const MORE_LINES: usize = 60;

#[derive(Default)]
pub struct View {
    /// Whether the user chose the cases.
    pub is_narrow: bool,
    pub is_interactive: bool,
    /// For a function. It is empty for calls on a class.
    pub argument_names: Option<Vec<String>>,
}

impl View {
    pub fn is_of_calls(&self) -> bool {
        self.argument_names.is_some()
    }

    pub fn input(&self, input: &Content) -> String {
        let Some(names @ [_, ..]) = self.argument_names.as_deref() else {
            return preview(input.clone());
        };
        let text = input.whole_text();
        let lines =
            names.iter().zip(text.lines()).map(|(name, value)| format!("{name} = {value}\n"));
        preview_of(&lines.collect::<String>(), input)
    }

    /// What the program printed, or the dialogue, or what the function returned.
    pub fn output(&self, stdout: &str, is_asked_for: bool) -> String {
        if self.is_interactive {
            return dialogue(stdout, if is_asked_for { MORE_LINES } else { 2 * LINES });
        }
        let (subject, verb) =
            if self.is_of_calls() { ("function", "returned") } else { ("program", "printed") };
        if stdout.is_empty() {
            return format!("Your {subject} {verb} nothing.\n\n");
        }
        let shown: String =
            stdout.lines().take(MORE_LINES).map(|line| clipped(line, 200) + "\n").collect();
        let rest = if stdout.lines().nth(MORE_LINES).is_some() { "…" } else { "" };
        format!("Your {subject} {verb}:\n{}\n", block(&(shown + rest)))
    }

    pub fn standard_error(&self, stderr: &str, is_asked_for: bool) -> String {
        if stderr.trim().is_empty() {
            return String::new();
        }
        let heading = if self.is_of_calls() {
            "Your function printed"
        } else {
            "Your program wrote to standard error"
        };
        format!("{heading}:\n{}\n", excerpt(stderr, if is_asked_for { MORE_LINES } else { LINES }))
    }
}

/// At most so many lines, from its start and its end.
fn dialogue(text: &str, most: usize) -> String {
    let marked = |line: &str| match line.split_at_checked(2) {
        Some(("> ", words)) => format!("you:   {}\n", clipped(words, 100)),
        Some(("< ", words)) => format!("judge: {}\n", clipped(words, 100)),
        _ => format!("{}\n", clipped(line, 100)),
    };
    let mut lines: Vec<_> = text.lines().map(marked).collect();
    if lines.len() > most {
        lines.splice(most / 2..lines.len() - most / 2, ["…\n".to_owned()]);
    }
    if lines.is_empty() {
        "Neither side said anything.\n\n".to_owned()
    } else {
        format!("The dialogue:\n{}\n", block(&lines.concat()))
    }
}
