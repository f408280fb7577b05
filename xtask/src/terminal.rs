//! Colour, progress bars, and showing text that comes from elsewhere.
//!
//! Colour is always written, and `anstream` takes it out again where it is not wanted.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use base::content::Content;
use base::parallel::lock;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn complain(text: &str) {
    _ = writeln!(io::stderr(), "{}", printable(text));
}

static REMARKS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Writes a warning or a note to standard error, unless it has been written already.
pub fn remark(kind: &str, text: &str) {
    let mut remarks = lock(&REMARKS);
    if !remarks.iter().any(|said| said == text) {
        remarks.push(text.to_owned());
        complain(&format!("{kind}: {text}"));
    }
}

/// All of those so far.
pub fn remarks() -> Vec<String> {
    lock(&REMARKS).clone()
}

/// Writes to standard output at once. A reader that has gone away is no error.
pub fn say(text: &str) -> anyhow::Result<()> {
    // Looking for colour to take out is most of the time that printing a large input takes.
    let mut out: Box<dyn Write> =
        if text.contains('\x1b') { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot print: {error}")
        }
        _ => Ok(()),
    }
}

/// The text with its control characters spelled out, so that it cannot steer the terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.replace("\r\n", "\n").chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The text as an indented paragraph.
pub fn block(text: &str) -> String {
    printable(text).lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}

/// The start of a line that would not fit on the screen.
pub fn clipped(line: &str, width: usize) -> String {
    line.char_indices().nth(width).map_or(line.to_owned(), |(end, _)| format!("{}…", &line[..end]))
}

/// A text as a paragraph, or its first lines and its size if it would fill the screen.
pub fn preview(text: impl Into<Content>) -> String {
    let content = text.into();
    preview_of(&content.text(), &content)
}

/// The same for a text that shows this content.
pub fn preview_of(text: &str, content: &Content) -> String {
    let lines = content.lines();
    if lines <= 24 && text.lines().all(|line| line.chars().nth(100).is_none()) {
        return block(text);
    }
    let start: String = text.lines().take(8).map(|line| clipped(line, 76) + "\n").collect();
    block(&format!(
        "{start}… ({} on {} in all)",
        plural(content.values(), "value"),
        plural(lines, "line")
    ))
}

pub fn plural(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// At most so many lines of standard error, as a paragraph. Most reports of a crash start with
/// what matters, while a traceback and debug prints end with it.
pub fn excerpt(stderr: &str, most: usize) -> String {
    const OPENINGS: [&str; 5] =
        ["Sanitizer: ", "panic: ", "fatal error: ", "Exception in thread ", "FATAL ERROR: "];
    let lines: Vec<_> =
        stderr.trim_end().lines().filter(|line| !line.contains("node:internal/")).collect();
    let opening = lines.iter().position(|line| OPENINGS.iter().any(|it| line.contains(it)));
    let start = opening.unwrap_or(usize::MAX).min(lines.len().saturating_sub(most));
    let shown: String =
        lines[start..].iter().take(most).map(|line| clipped(line, 200) + "\n").collect();
    let gap = |is_there| if is_there { "…\n" } else { "" };
    block(&format!("{}{shown}{}", gap(start > 0), gap(start + most < lines.len())))
}

/// A progress bar on standard error, which appears only on a terminal and in a long run.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        Self(ProgressBar::no_length().with_finish(ProgressFinish::AndClear))
    }

    /// Takes the bar off the screen, until there is progress to show again.
    pub fn clear(&self) {
        self.0.finish_and_clear();
    }

    pub fn is_shown(&self) -> bool {
        !self.0.is_hidden()
    }

    pub fn show(&self, label: &'static str, done: u64, total: u64) {
        if self.0.is_hidden() || self.0.elapsed() < Duration::from_millis(300) {
            return;
        }
        if self.0.is_finished() {
            self.0.reset();
        }
        if self.0.length() != Some(total) || self.0.message() != label {
            let template = if total == 0 {
                "{msg}: {human_pos} cases, {per_sec:0}"
            } else {
                "{msg} [{bar:30}] {pos}/{len}"
            };
            self.0.set_style(
                ProgressStyle::with_template(template)
                    .expect("the template is valid")
                    .progress_chars("=> "),
            );
            self.0.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
            self.0.set_message(label);
        }
        self.0.set_position(done);
    }
}
