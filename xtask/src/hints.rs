//! Commands for the user to run next, and the files that they need.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

/// The files of so many failures are kept.
const KEPT_FAILURES: usize = 200;

/// This program, as the user ran it.
pub fn program() -> String {
    // `cargo run` passes on the folder that it built from.
    if env::var_os("CARGO_MANIFEST_DIR").is_some_and(|folder| folder == env!("CARGO_MANIFEST_DIR"))
    {
        return "cargo xtask".to_owned();
    }
    let name = quoted(env::args_os().next().unwrap_or_else(|| "crosscheck".into()));
    // To PowerShell, a line that starts with a quote is no command.
    if cfg!(windows) && name.starts_with(['\'', '"']) { format!("& {name}") } else { name }
}

/// A path as one word of a shell command.
pub fn quoted(path: impl AsRef<Path>) -> String {
    let text = path.as_ref().to_string_lossy();
    if cfg!(windows) {
        return for_powershell(&text);
    }
    if text.contains(char::is_control) {
        // Written out, they would steer the terminal.
        let escape = |letter: char| match letter {
            '\'' | '\\' => format!("\\{letter}"),
            _ if letter.is_control() => {
                letter.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect()
            }
            _ => letter.to_string(),
        };
        return format!("$'{}'", text.chars().map(escape).collect::<String>());
    }
    shlex::try_quote(&text).unwrap_or_default().into_owned()
}

fn for_powershell(word: &str) -> String {
    // It splits a word such as `-a.b` in two.
    let marks = if word.starts_with('-') { "-_" } else { "-_./\\:" };
    let is_number = word.starts_with(|first: char| first.is_ascii_digit())
        && word.contains(char::is_alphabetic);
    if !word.is_empty()
        && !is_number
        && word.chars().all(|letter| letter.is_alphanumeric() || marks.contains(letter))
    {
        return word.to_owned();
    }
    // It takes curly quotes for plain ones.
    let escape = |letter: char| match letter {
        '\'' | '‘' | '’' | '‚' | '‛' => format!("{letter}{letter}"),
        _ => crate::terminal::printable(&letter.to_string()),
    };
    format!("'{}'", word.chars().map(escape).collect::<String>())
}

/// A folder of this name for the files of a failure, which is the same from run to run. If the
/// cache cannot be written, it is a new temporary one.
pub fn failure_folder(name: &str) -> Result<PathBuf> {
    let cached = || {
        let folder = kept_failure(name)?;
        fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder)).ok()?;
        forget_oldest(folder.parent()?);
        Some(folder)
    };
    let temporary = || base::content::scratch_folder().map(|it| it.keep());
    cached().map_or_else(temporary, Ok).context("cannot save the input")
}

/// Where that folder is, if it is there.
pub fn kept_failure(name: &str) -> Option<PathBuf> {
    Some(run::cache::cache_folder()?.join("failures").join(name))
}

fn forget_oldest(failures: &Path) {
    let folders = fs::read_dir(failures).into_iter().flatten().flatten();
    let mut folders: Vec<_> =
        folders.filter_map(|it| Some((it.metadata().ok()?.modified().ok()?, it.path()))).collect();
    folders.sort();
    folders.iter().rev().skip(KEPT_FAILURES).for_each(|(_, folder)| _ = fs::remove_dir_all(folder));
}

/// Saves an input as `failure.in` in such a folder, and returns its quoted path.
pub fn save(name: &str, input: &str) -> Result<String> {
    let file = failure_folder(name)?.join("failure.in");
    fs::write(&file, input).context("cannot save the input")?;
    Ok(quoted(file))
}

#[cfg(test)]
mod tests {
    #[rstest::rstest]
    #[case(r"C:\풀이\a.py", r"C:\풀이\a.py")]
    #[case(r"C:\my work\it's $x", r"'C:\my work\it''s $x'")]
    #[case("--flags=-O2,a", "'--flags=-O2,a'")]
    #[case("1e-6", "'1e-6'")]
    fn powershell_gets_single_quotes(#[case] word: &str, #[case] quoted: &str) {
        assert_eq!(super::for_powershell(word), quoted);
    }

    #[test]
    #[cfg(unix)]
    fn a_shell_gives_back_the_same_words() {
        let words = [
            "{a,b}",
            "a b",
            "it's",
            "$HOME",
            "~",
            "*",
            "#",
            "a\\b",
            "빵",
            "`id`",
            "!!",
            "a\nb",
            "\x1b[2J'1",
            "",
        ];
        let script = format!("printf '%s\\0' {}", words.map(super::quoted).join(" "));
        assert!(!script.contains(char::is_control));
        let printed =
            std::process::Command::new("bash").args(["-c", &script]).output().unwrap().stdout;
        assert_eq!(String::from_utf8(printed).unwrap(), words.join("\0") + "\0");
    }
}
