//! The lines that are not worth changing, or not safe to.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use run::Syntax;
use run::tokens::Kind;

use super::code::{Code, Role, is_among};
use super::harm::touches_the_system;

/// Those that import or touch the system, and those of what is defined and never used, as most of
/// a contestant's template is. A driver uses the names that are `called`.
pub fn idle_lines(code: &Code, called: &[&str]) -> HashSet<usize> {
    let mut uses = HashMap::<_, usize>::new();
    code.all().for_each(|at| *uses.entry(code.at(at)).or_default() += 1);
    let mut lines: HashSet<_> = code
        .all()
        .filter(|&at| is_import(code, at) || touches_the_system(code, at))
        .map(|at| code.line(at))
        .collect();
    for at in code.all() {
        let Some(Range { start, end }) = definition(code, at) else { continue };
        let name = code.at(at);
        let is_called_for_us = name == "main" || name.starts_with("__") || called.contains(&name);
        if !is_called_for_us
            && uses[name] == (start..end).filter(|&other| code.at(other) == name).count()
        {
            lines.extend(
                (start..end).map(|at| code.line(at)).filter(|&line| line != code.line(end)),
            );
        }
    }
    lines
}

/// Elsewhere than at the start of a line, such a word is a variable.
fn is_import(code: &Code, at: usize) -> bool {
    let is_first = code.line(at.wrapping_sub(1)) != code.line(at);
    match code.at(at) {
        "import" => true,
        "use" => is_first && code.kind(at + 1) == Some(Kind::Word),
        word => code.before(at) == "#" && is_among(word, "include pragma ifdef ifndef"),
    }
}

/// The tokens of the macro, function or class that is named here.
fn definition(code: &Code, at: usize) -> Option<Range<usize>> {
    let column = |at: usize| {
        code.bytes(at..at + 1).start - code.line_around(code.bytes(at..at + 1).start).start
    };
    let mut rest = code.outermost(at..code.all().end);
    let end = match code.before(at) {
        "def" | "class" if code.is_python() => {
            rest.find(|&next| code.line(next) > code.line(at) && column(next) <= column(at - 1))
        }
        _ if code.is_python() => return None,
        "define" => rest.find(|&next| {
            code.line(next) > code.line(at) && (!code.is_directive(next) || code.at(next) == "#")
        }),
        "struct" | "class" if code.at(at + 1) == "{" && code.at(code.after(at + 1)) == ";" => {
            Some(code.after(at + 1) + 1)
        }
        _ if code.role(at.wrapping_sub(1)) == Role::Type
            && code.at(at + 1) == "("
            && code.at(code.after(at + 1)) == "{"
            && code.syntax != Syntax::Other =>
        {
            Some(code.after(code.after(at + 1)))
        }
        _ => return None,
    };
    Some(at..end.unwrap_or(code.all().end))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use run::Syntax::{Cpp, Python};

    use super::*;

    #[rstest]
    #[case(Python, "def f(n):\n  return f(n)\ndef g():\n  pass\ng()\nopen('a')", &[1, 2, 6])]
    #[case(Cpp, "#define A 1\n#define B 2\nstruct S {\n S();\n};\nint f() {\n}\nint main() { B; }", &[1, 3, 4, 5, 6, 7])]
    fn what_is_never_used_is_left_alone(
        #[case] syntax: Syntax,
        #[case] source: &str,
        #[case] lines: &[usize],
    ) {
        assert_eq!(idle_lines(&Code::read(source, syntax), &[]), lines.iter().copied().collect());
    }
}
