//! The small mistakes that people make, as changes that would undo them.

mod conditions;
mod lines;
mod names;
mod several;
mod values;
mod words;

use std::collections::HashSet;
use std::ops::Range;

use run::{Function, Method};

use super::code::{Code, is_among};
use super::idle::idle_lines;
use super::terms::{Level, Term, bracketed, terms};
use super::variables::Variables;

/// How likely a change is to be the one. They are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Likely,
    Possible,
    Remote,
}

/// Another text for some bytes of one line.
#[derive(Clone, Debug)]
pub struct Change {
    pub bytes: Range<usize>,
    pub text: String,
    pub rank: Rank,
    /// Whether it is worth a build of its own, where it cannot share one.
    pub may_go_alone: bool,
}

impl Change {
    /// These bytes of the source, which include its own, with the change made.
    pub fn within(&self, code: &Code, Range { start, end }: Range<usize>) -> String {
        [&code.text[start..self.bytes.start], &self.text, &code.text[self.bytes.end..end]].concat()
    }

    pub fn source(&self, code: &Code) -> String {
        self.within(code, 0..code.text.len())
    }

    /// The number of its line, from 1.
    pub fn line(&self, code: &Code) -> usize {
        code.line_of(self.bytes.start)
    }
}

struct Changes<'a> {
    code: &'a Code<'a>,
    variables: &'a Variables<'a>,
    /// The rank of what cures an overflow, or too little room.
    for_size: Rank,
    all: Vec<Change>,
}

impl Changes<'_> {
    fn add(&mut self, rank: Rank, tokens: Range<usize>, text: impl Into<String>) {
        let may_go_alone = rank < Rank::Remote && is_among(self.code.before(tokens.start), "= [");
        self.all.push(Change {
            bytes: self.code.bytes(tokens),
            text: text.into(),
            rank,
            may_go_alone,
        });
    }

    /// Puts a text of this level in the place of a term.
    fn put(&mut self, rank: Rank, term: &Term, text: &str, level: Level) {
        self.add(rank, term.tokens.clone(), bracketed(text, level, term.room));
    }

    /// For a change that makes sense in a declaration too.
    fn add_anywhere(&mut self, rank: Rank, tokens: Range<usize>, text: impl Into<String>) {
        self.all.push(Change {
            bytes: self.code.bytes(tokens),
            text: text.into(),
            rank,
            may_go_alone: true,
        });
    }
}

/// All different changes, the likeliest first. `expected` is a right answer that the program does not
/// give, and `is_large` says whether that failure has large numbers, or many.
pub fn changes(
    code: &Code,
    function: Option<&Function>,
    expected: &str,
    is_large: bool,
) -> Vec<Change> {
    let for_size = if is_large { Rank::Likely } else { Rank::Remote };
    let (variables, terms) = (&Variables::of(code), terms(code));
    let mut changes = Changes { code, variables, for_size, all: Vec::new() };
    changes.of_words(expected);
    let of_words = changes.all.clone();
    changes.of_values(&terms);
    changes.of_names(&terms);
    changes.of_lines();
    changes.of_conditions(&terms);
    changes.of_several(&of_words);

    let methods = function.map_or(&[][..], |function| &function.methods);
    let class = function.and_then(|function| function.class.as_deref());
    let called: Vec<_> = methods.iter().map(|method| method.name.as_str()).chain(class).collect();
    let idle = idle_lines(code, &called);
    let (mut all, mut seen) = (changes.all, HashSet::new());
    all.sort_by_key(|change| change.rank);
    all.retain(|change| {
        let line = code.line_around(change.bytes.start);
        let is_new =
            |text: String| text != code.text[line.clone()] && seen.insert((line.start, text));
        // The site sets a function's types.
        let is_in_header = |method: &Method| {
            change.bytes.end > method.header.start && change.bytes.start <= method.header.end
        };
        change.bytes.end <= line.end
            && !methods.iter().any(is_in_header)
            && !change.text.contains('\n')
            && !idle.contains(&change.line(code))
            && Some(change.within(code, line.clone())).is_some_and(is_new)
    });
    all
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use run::Syntax::{self, C, Cpp, Python};

    use super::*;

    fn sources(source: &str, syntax: Syntax) -> Vec<String> {
        let code = Code::read(source, syntax);
        changes(&code, None, "Yes", true).iter().map(|change| change.source(&code)).collect()
    }

    #[rstest]
    #[case(Python, "for j in range(1, n): f(j)", "for j in range(1, n + 1): f(j)")]
    #[case(Python, "x = a * b - 1", "x = a * b")]
    #[case(Python, "x = a * b", "x = a * (b - 1)")]
    #[case(Python, "x = a + b // 2", "x = (a + b) // 2")]
    #[case(Python, "if a and b in c: f()", "if a: f()")]
    #[case(Python, "if a not in c: f()", "if a in c: f()")]
    #[case(Python, "if s[i] and n: f(j)", "if s[i] and s[j] and n: f(j)")]
    #[case(Cpp, "int a, b; if (a) f(b);", "int a, b; if (a && a != b) f(b);")]
    #[case(Python, "x = a[1:-1]", "x = a[1:]")]
    #[case(Python, "x = d[i][j]", "x = d[j][i]")]
    #[case(Python, "n, m = f()", "m, n = f()")]
    #[case(Python, "print('YES')\r\n", "print('Yes')\r\n")]
    #[case(Python, "if a:\n\tb = 1\nc = 2\n", "if a:\n\tb = 1\n\tc = 2\n")]
    #[case(Python, "M = 10**9 + 7\nx = a + b\ny %= M", "M = 10**9 + 7\nx = (a + b) % M\ny %= M")]
    #[case(Cpp, "vector<pair<int, int>> a(n);", "vector<pair<long long, long long>> a(n);")]
    #[case(Cpp, "vector<int> a(n);", "vector<int> a(n + 1);")]
    #[case(Cpp, "cout << a * b << endl;", "cout << 1LL * a * b << endl;")]
    #[case(Cpp, "if (a < b) x = min(a, b);", "if (a < b) x = max(a, b);")]
    #[case(Cpp, "for (int i = 0; i < n; i++) f(i);", "for (int i = n - 1; i >= 0; i--) f(i);")]
    #[case(C, "int a[1000], n;", "int a[10000], n;")]
    #[case(C, "int n, sum;", "int n, sum = 0;")]
    #[case(C, r#"printf("%d\n", x);"#, r#"printf("%lld\n", x);"#)]
    #[case(C, "if (a[i] == a[j]) k++;", "if (a[i] == a[j] && a[i] != 0) k++;")]
    #[case(C, "int a[100], b[200];", "int a[1000], b[2000];")]
    #[case(C, "int odd, even;", "int odd = 0, even = 0;")]
    #[case(C, "int odd = 1, even = 1;", "int odd = 0, even = 0;")]
    #[case(C, "for (i = 1; i < n; i++) f(i);", "for (i = 0; i <= n; i++) f(i);")]
    #[case(Python, "if a < b and c < d: f()", "if a <= b and c <= d: f()")]
    #[case(C, "f();\nif (n == 1) return 0;\ng();", "f();\n\ng();")]
    #[case(Python, "a.sort()\nf(a)", "\nf(a)")]
    #[case(Python, "open = 0\nif open < -1: f()", "open = 0\nif open <= -1: f()")]
    fn a_mistake_is_undone(#[case] syntax: Syntax, #[case] wrong: &str, #[case] right: &str) {
        assert!(sources(wrong, syntax).iter().any(|source| source == right));
    }

    #[rstest]
    #[case(Python, "INF = 1000000000", "INF = 10**18")]
    #[case(Python, "INF = 99999", "INF = 10**18")]
    #[case(Cpp, "long long inf = 0x3f3f3f3f;", "long long inf = (long long)1e18;")]
    #[case(Python, "INF = 10**9", "INF = 10**18")]
    fn the_largest_infinity_is_tried_before_all_that_are_larger_than_the_old(
        #[case] syntax: Syntax,
        #[case] wrong: &str,
        #[case] right: &str,
    ) {
        let all = sources(wrong, syntax);
        let place = |text: &str| all.iter().position(|it| it == text).unwrap_or(usize::MAX);
        assert!(place(right) < place(&format!("{wrong}0")) && place(right) < place("INF = 10**10"));
    }

    #[test]
    fn a_guard_uses_only_variables_that_are_known_there() {
        let source = |guard| format!("int n; for (int v : a) if (b[v]) f(); while (n{guard}) g();");
        let all = sources(&source(""), Cpp);
        assert!(all.iter().any(|source| source.contains("if (b[v] && n)")));
        assert!(!all.contains(&source(" && b[v]")));
    }

    #[test]
    fn a_line_that_opens_a_file_is_left_alone() {
        assert_eq!(sources("f = open('/notes', 'r') if n else 'w'", Python), [""; 0]);
    }

    #[rstest]
    fn any_text_gives_changes_of_one_line(#[values(C, Cpp, Python)] syntax: Syntax) {
        let words: Vec<_> = "( ) [ ] { } ; , : for if else in not int < > = + - ++ . ' \" é 1 9e999 a b \n \r\n # \\ range * / % && || :: >> << ! ? while len return 'x' \"%f\" \"\"".split(' ').collect();
        let mut count = 0;
        for seed in 0..std::env::var("FIX_SEEDS").map_or(3000, |seeds| seeds.parse().unwrap()) {
            let mut dice = base::dice::Dice::new(seed);
            let text = (0..seed % 30).map(|_| dice.pick(&words)).collect::<Vec<_>>().join(" ");
            crate::fix::slots::slots(&Code::read(&text, syntax));
            for source in sources(&text, syntax) {
                assert_eq!(
                    source
                        .split('\n')
                        .zip(text.split('\n'))
                        .filter(|(new, old)| new != old)
                        .count(),
                    1,
                    "{text}"
                );
                count += 1;
            }
        }
        assert!(count > 10_000);
    }
}
