//! How a helper is called, and what its exit status and its words mean. This is the only place that
//! reads them, and `scripts` writes the same rules for an exported package.

use run::{Language, Run, Verdict};

/// A package's programs say yes and no with these.
pub const YES: i32 = 42;
pub const NO: i32 = 43;
/// Any other validator takes an input with one of these.
pub const VALID: [i32; 2] = [0, YES];
/// Any other checker accepts with 0, and refuses with one of these.
pub const REFUSALS: [i32; 2] = [1, 2];

/// A score follows these words, whatever the exit status. A higher one is better.
pub const BEFORE_SCORE: [&str; 2] = ["partially correct (", "points "];

/// What an interactor gives at most, unless a reference shows otherwise.
pub const FULL_SCORE: f64 = 100.0;

/// An interactor that dies with one of these has only met the end of the program's output.
pub const EARLY_END: [&str; 2] = ["\nEOFError", "NoSuchElementException"];

/// What a failed `assert` says in Python, Java and Node, in C, and in Rust.
pub const ASSERTIONS: [&str; 4] =
    ["AssertionError", "Assertion `", "Assertion failed", "assertion "];

const MOST_CHARACTERS: usize = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Protocol {
    /// As testlib's programs, and most that people write.
    #[default]
    Testlib,
    /// As the ICPC's package format says.
    Icpc,
}

/// A helper's word on an output or an input.
#[derive(Debug, PartialEq)]
pub enum Reply {
    Yes,
    No(String),
    /// With the words in which it gave the score.
    Score(f64, String),
    /// It has failed, in this way.
    Broken(String),
}

impl Protocol {
    pub fn of_checker(self, run: &Run) -> Reply {
        self.reply(run, &(run.stderr.clone() + &run.stdout.text()), "the checker refuses it")
    }

    pub fn of_interactor(self, run: &Run) -> Reply {
        let has_met_the_end = EARLY_END.iter().any(|words| run.stderr.contains(words));
        if self == Self::Testlib && run.code == Some(1) && has_met_the_end {
            return Reply::No("the program ended too early".into());
        }
        self.reply(run, &run.stderr, "the interactor refuses it")
    }

    fn reply(self, run: &Run, words: &str, bare_refusal: &str) -> Reply {
        let why = || shortened(lines(words).next().unwrap_or(bare_refusal));
        // A program that dies may well exit with 1 or 2, which must not pass for a refusal.
        let has_died = || Language::all_last_words().iter().any(|last| words.contains(last));
        match (self, run.code) {
            (Self::Icpc, Some(YES)) => Reply::Yes,
            (Self::Icpc, Some(NO)) => Reply::No(why()),
            (Self::Icpc, Some(0)) => {
                Reply::Broken("exit status: 0, but 42 or 43 was expected".into())
            }
            (Self::Testlib, Some(code)) => match score(words) {
                Some(score) => Reply::Score(score, why()),
                None if code == 0 && says_no(words) => Reply::Broken(
                    "it calls the answer wrong, but exits with 0; it must exit with 1 to refuse"
                        .into(),
                ),
                None if code == 0 => Reply::Yes,
                None if REFUSALS.contains(&code) && !has_died() => Reply::No(why()),
                None => Reply::Broken(run.detail.clone()),
            },
            _ => Reply::Broken(run.detail.clone()),
        }
    }

    /// Validators refuse in all manner of ways, so one that is broken is only told apart by the
    /// ICPC's own status for a refusal. The reason is its last line, or its first if `is_terse`.
    pub fn of_validator(self, run: &Run, is_terse: bool) -> Reply {
        let valid: &[i32] = if self == Self::Icpc { &[YES] } else { &VALID };
        let words = run.stdout.text().into_owned() + &run.stderr;
        let said = if is_terse { lines(&words).next() } else { lines(&words).next_back() };
        let why = match (run.code, said) {
            (Some(code), _) if valid.contains(&code) => return Reply::Yes,
            (Some(_), Some(line)) => shortened(line),
            (Some(0), None) => "exit status: 0".to_owned(),
            _ => run.detail.clone(),
        };
        if run.code == Some(NO) { Reply::No(why) } else { Reply::Broken(why) }
    }
}

/// The words of the `assert` that has ended this run, if one has.
pub fn failed_assertion(run: &Run) -> Option<String> {
    if run.verdict != Verdict::RuntimeError {
        return None;
    }
    let mut said = lines(&run.stderr).rev();
    let (line, start) =
        said.find_map(|line| Some((line, ASSERTIONS.iter().find_map(|words| line.find(words))?)))?;
    let words = line[start..].trim_start_matches("AssertionError").trim_start_matches([':', ' ']);
    Some(shortened(if words.is_empty() { "an `assert` of the checker fails" } else { words }))
}

fn lines(words: &str) -> impl DoubleEndedIterator<Item = &str> {
    words.lines().map(str::trim).filter(|line| !line.is_empty())
}

fn shortened(line: &str) -> String {
    line.chars().take(MOST_CHARACTERS).collect()
}

fn score(words: &str) -> Option<f64> {
    let rest = BEFORE_SCORE.iter().find_map(|start| words.trim_start().strip_prefix(start))?;
    rest.split([')', ' ', '\n']).next()?.parse().ok()
}

/// Whether these are the words of a checker that prints its verdict.
fn says_no(words: &str) -> bool {
    let words = words.trim().to_lowercase();
    words == "wa"
        || words == "wrong"
        || words.starts_with("wa:")
        || words.starts_with("wrong answer")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::python(1, "Traceback (most recent call last):")]
    #[case::java(1, "Exception in thread \"main\" java.lang.NullPointerException")]
    #[case::go(2, "panic: runtime error: index out of range\n\ngoroutine 1 [running]:")]
    #[case::go_stuck(2, "fatal error: all goroutines are asleep\n\ngoroutine 1 [chan receive]:")]
    #[case::mono(1, "\nUnhandled Exception:\nSystem.IndexOutOfRangeException")]
    #[case::rust(101, "thread 'main' panicked at checker.rs:3:5")]
    fn a_checker_that_dies_has_not_refused(#[case] code: i32, #[case] stderr: &str) {
        let run = Run { code: Some(code), stderr: stderr.into(), ..Run::printing("") };
        assert!(matches!(Protocol::Testlib.of_checker(&run), Reply::Broken(_)));
    }
}
