//! What the exit status of a folder's program means, here and in an exported package.

/// A package's validators say yes and no with these.
pub const YES: i32 = 42;
pub const NO: i32 = 43;
/// Any other validator takes an input with one of these.
pub const VALID: [i32; 2] = [0, YES];
/// Any other checker accepts with 0, and refuses with one of these.
pub const REFUSALS: [i32; 2] = [1, 2];
/// A script that dies exits with 1 too, which must not pass for a refusal. It says one of these.
pub const LAST_WORDS: [&str; 3] =
    ["Traceback (most recent call last)", "Exception in thread", "Node.js v"];

/// An interactor that dies with one of these has only met the end of the program's output.
pub const EARLY_END: [&str; 2] = ["\nEOFError", "NoSuchElementException"];

/// The score that a testlib checker gives with these words, whatever its exit status.
pub fn score(words: &str) -> Option<&str> {
    let rest = ["partially correct (", "points "]
        .into_iter()
        .find_map(|start| words.trim_start().strip_prefix(start))?;
    rest.split([')', ' ', '\n']).next().filter(|score| score.parse::<f64>().is_ok())
}

/// Whether these are the words of a checker that prints its verdict.
pub fn says_no(words: &str) -> bool {
    let words = words.trim().to_lowercase();
    words == "wa"
        || words == "wrong"
        || words.starts_with("wa:")
        || words.starts_with("wrong answer")
}

/// A shell script that makes a package's input validator of a folder's validator.
pub fn as_input_validator(command: &str) -> String {
    let [zero, yes] = VALID;
    format!("{command}\ncase $? in\n  {zero} | {yes}) exit {YES} ;;\n  *) exit {NO} ;;\nesac\n")
}

/// The same for a checker. It gets both answers as the judge gives them: with trimmed lines, and
/// with a last newline unless it takes the expected answer only without one.
pub fn as_output_validator(command: &str) -> String {
    let ([wrong, malformed], last_words) = (REFUSALS, LAST_WORDS.join("' -e '"));
    format!(
        r#"input=$1 feedback=$3
trim() {{ LC_ALL=C sed 's/[[:space:]]*$//' | tr '\0' '?'; }}
output=$(trim) answer=$(trim < "$2")
ask() {{
  printf '%s%b' "$1" "$2" > "$feedback/output"
  printf '%s%b' "$answer" "$2" > "$feedback/answer"
  {command} "$input" "$feedback/output" "$feedback/answer" > "$feedback/judgemessage.txt" 2>&1
}}
ending='\n'
ask "$answer" '\n' || ! ask "$answer" '' || ending=
ask "$output" "$ending"
status=$?
rm -f "$feedback/output" "$feedback/answer"
grep -q '^partially correct (' "$feedback/judgemessage.txt" && exit {NO}
case $status in
  0) exit {YES} ;;
  {wrong} | {malformed}) grep -qF -e '{last_words}' "$feedback/judgemessage.txt" || exit {NO} ;;
esac
exit 1
"#
    )
}

/// The same for an interactor, with the command of any checker that comes after it.
pub fn as_interactive_validator(interactor: &str, checker: Option<&str>) -> String {
    let ([wrong, malformed], last_words) = (REFUSALS, LAST_WORDS.join("' -e '"));
    let checker = checker
        .map(|checker| {
            format!(r#" && {checker} "$1" "$3/output" "$2" < /dev/null > "$words" 2>&1"#)
        })
        .unwrap_or_default();
    format!(
        r#"words=$3/judgemessage.txt
trap '' PIPE
{interactor} "$1" "$3/output" "$2" 2> "$words"{checker}
status=$?
rm -f "$3/output"
grep -qE '^(EOFError|BrokenPipeError|partially correct)|NoSuchElementException' "$words" && exit {NO}
case $status in
  0) exit {YES} ;;
  {wrong} | {malformed}) grep -qF -e '{last_words}' "$words" || exit {NO} ;;
esac
exit 1
"#
    )
}
