//! Shapes: what they take, what they refuse, and what they draw.

use std::collections::HashSet;
use std::io::Write;
use std::process::{Command, Stdio};

use base::dice::Dice;
use rstest::rstest;
use shape::{Aim, Shape};

/// Between them these use every form of layout and of rule.
const SHAPES: &[&str] = &[
    "T\nT times:\n  N K\n  A[N]\n1 <= T <= 100\n1 <= K <= N <= 2000\n-10^9 <= A <= 10^9\nsum(N) <= 2000",
    "N\nN-1 times: U V W\n1 <= N <= 1000\n1 <= U < V <= N\n1 <= W <= 9\ntree(U, V)",
    "N M\nM times: U V\n2 <= N <= 50\n0 <= M <= 2000\n0 <= U, V < N\nsimple(U, V)\nconnected(U, V)",
    "N M\nU[M]\nV[M]\n1 <= N <= 10^9\n0 <= M <= 300\n1 <= U, V <= N\nacyclic(U, V)\ndistinct(U, V)",
    "H W\nH times: ROW\n1 <= H, W <= 50\nH*W <= 600\nROW matches [.#SE]{W}\ncount(ROW, \"S\") = 1\ncount(ROW, \"E\") = 1",
    "N Q\nA[N]\nQ times, one of:\n  1 L R X\n  2 L R\n  \"top\"\n1 <= N, Q <= 300\n|A|, |X| <= 5\n1 <= L <= R <= N",
    "until 0 0: A B\n0 <= A <= B <= 3\n1 <= count(A) <= 200",
    "until end:\n  K B[K]\n0 <= K <= 9\n1 <= B <= i",
    "N M\nC[M]\n1 <= M <= N <= 1000\n1 <= C <= N\nsum(C) = N",
    "N\nP[N]\nA[N]\n1 <= N <= 500\npermutation(P)\n1 <= A <= 500\ndistinct(A)\nsorted(A)",
    "N\nA[N]\nB[N]\nX\n2 <= N <= 400\nN % 2 = 0\n1 <= A < B <= 2^64 - 1\n1 <= X <= max(A)\nX % 3 != 0",
    "N\nN times: X Y\n1 <= N <= 500\n-10 <= X, Y <= 10\ndistinct(X, Y)",
    "H W\nA[H][W]\n1 <= H, W <= 30\n0.00 <= A <= 1.50",
    "N\nN times: S T\n1 <= N <= 200\nS, T matches [a-c]{1,3}(-[0-9]+)?|YES\n|S|, |T| <= 9\nS != T\ndistinct(S)",
    "T\nT times:\n  N M\n  N times: D[M-1]\n1 <= T, N, M <= 40\nsum(N*M) <= 500\n0 <= D <= 1",
    "N\nP[N-1]\nK\n1 <= N <= 500\n1 <= P <= i\n0 <= K <= N(N-1)/2",
    "A B C\n1 <= A, B, C <= 10^18\nA*B*C <= 10^18\nA != B",
    "N C\nN times: W V\n0 <= N <= 999\n1 <= W <= C <= 10^5\n99 >= V >= N >= 0",
    "N\nW[N]\n1 <= N <= 99\nW matches [가-힣]{1,4}\nsorted(W)\nsum(|W|) <= 200",
    "N\nN times: K S\n1 <= N, K <= 99\nS matches line [a-c ,]{1,30}",
    "N M\nM times: U V\n2 <= N <= 300\n1 <= M <= 300\n1 <= U, V <= N\nreaches(U, V, 1, N)",
    "N\nA[N][N]\n2 <= N <= 40\n0 <= A <= 10^9\nA[i][j] = A[j][i]\nA[i][i] = 0",
    "N L\nA_0 A_1 ... A_N\n1 <= N <= L <= 900\n0 = A_0 < A_1 < ... < A_N = L",
    "N\nA[N]\nK\n1 <= K <= N <= 900\nA in {-1, 1, 1000}\nA[i] != A[i+1] (1 <= i < N)\nA[K] >= 1",
    "H W R C\nH times: S\n1 <= R <= H <= 30\n1 <= C <= W <= 30\nS matches [.#]{W}\nS[R][C] = \".\"",
    "N\nS\n1 <= N <= 900\nS matches [a-c]{N}\nS_i = S_{N+1-i}\nS_1 != \"a\"",
    "N\nP_2 P_3 ... P_N\n2 <= N <= 900\nP_i = -1 or 1 <= P_i < i (2 <= i <= N)",
    "N\nL_1 R_1\n:\nL_N R_N\n1 <= N <= 300\n1 <= L_1 <= R_1 < L_2 <= ... <= R_N <= 10^9",
    "N\nX_1 Y_1\nX_2 Y_2\n⋮\nX_N Y_N\n1 <= N <= 300\n|X|, |Y| <= 9\n(X_i, Y_i) != (X_j, Y_j) (i != j)\n(X, Y) != (0, 0)",
    "N\nA[N]\n2 <= N <= 900\n0 <= A <= 5\ncount(A, 2) = 1\ncount(A, 0) = count(A, 5)",
    "N\nS\n1 <= N <= 900\nS matches [()\\[\\]]{N}\nbalanced(S)",
    "S\nS matches [abc]{3,900}\ncount(S, \"a\") = count(S, \"b\") = count(S, \"c\")",
    "N M\nM times: U V\n2 <= N <= 200\n1 <= M <= 300\n1 <= U, V <= N\nreaches(U, V, 1)\ndistinct(U, V)",
    "N M\nM times: U V\nR\n2 <= N <= 200\n1 <= M <= 300\n1 <= U, V, R <= N\nreaches(U, V, R)\nacyclic(U, V)",
    "N M\nM times: U V\nS T\n2 <= N, M <= 300\n0 <= U, V, S, T < N\nreaches(U, V, S, T)",
    "N\nN times: A B\n1 <= N <= 300\n1 <= A < B <= 3N\nalldifferent(A, B)",
    "X Y\n0 <= X, Y <= 10^500",
    "N\nP[N]\nA[N]\n1 <= N <= 300\npermutation(P)\nP_N = 1\n10^9 >= A_1 > A_2 > ... > A_N >= 1",
    "N\nK_1 A_{1,1} ... A_{1,K_1}\n:\nK_N A_{N,1} ... A_{N,K_N}\n1 <= N, K <= 30\n1 <= A_{i,j} <= 99 (1 <= i <= N, 1 <= j <= K_i)\nA_{i,j} < A_{i,j+1}",
    "N\nA[N]\n2 <= N <= 900\n0 <= A <= 10^6\nA_{i+1} - A_i >= 3\nA_i % 2 = 0 (2 <= i <= N)",
];

fn shape(text: &str) -> Shape {
    Shape::parse(text).unwrap_or_else(|error| panic!("{}", error.report("shape")))
}

#[test]
fn whatever_is_drawn_is_valid_varied_and_the_same_each_time() {
    for text in SHAPES {
        let shape = shape(text);
        let inputs: Vec<_> = (0..128).map(|seed| shape.draw(seed).unwrap()).collect();
        for (seed, input) in (0..).zip(&inputs) {
            assert_eq!(shape.check(input), Ok(()), "{text}\n{input}");
            assert_eq!(shape.draw(seed).unwrap(), *input);
            // Inside a line of text, spaces are the input's own.
            let space = if text.contains("matches line") { " " } else { "\t " };
            assert_eq!(
                shape.read(&input.replace(' ', space).replace('\n', "\r\n\r\n")).unwrap(),
                *input
            );
        }
        assert!(inputs.iter().collect::<HashSet<_>>().len() > 64, "{text}");
        assert!(
            text.starts_with("A B C") || inputs[61..64].iter().any(|it| it.len() > 400),
            "{text}"
        );
    }
}

#[test]
fn sizes_run_from_the_least_to_the_limit_and_large_values_come_early() {
    let shape = shape("N\nA[N]\n2 ≤ N ≤ 200,000\n|A_i| ≤ 10⁹");
    let lists: Vec<Vec<i64>> = (0..256)
        .map(|seed| {
            shape
                .draw(seed)
                .unwrap()
                .split_whitespace()
                .skip(1)
                .map(|it| it.parse().unwrap())
                .collect()
        })
        .collect();
    assert_eq!((lists[0].len(), lists[63].len()), (2, 200_000));
    let small: Vec<_> = lists.iter().filter(|list| (4..=13).contains(&list.len())).collect();
    let kinds: [fn(&[i64]) -> bool; 6] = [
        |list| list.iter().all(|&it| it < 0),
        |list| list.iter().all(|&it| it == list[0]),
        |list| list.iter().all(|&it| it > 900_000_000),
        |list| list.iter().all(|&it| it.abs() <= 3) && list.contains(&0),
        |list| list.is_sorted_by(|a, b| a < b),
        |list| list.contains(&1_000_000_000) && list.contains(&-1_000_000_000),
    ];
    assert!(
        small.len() > 100 && kinds.iter().all(|is_kind| small.iter().any(|list| is_kind(list)))
    );
}

#[rstest]
#[case::superscripts("1 ≤ N ≤ 2×10⁵", "200000")]
#[case::exponent("1 <= N <= 1e5", "100000")]
#[case::thousands("1 <= N <= 200,000.", "200000")]
#[case::latex("$1 \\le N \\leq 2 \\cdot 10^{5}$", "200000")]
#[case::fraction_of_a_power("1 <= N <= 2.5*10^5", "250000")]
#[case::minus("−5 ≤ N ≤ −2", "-2")]
#[case::two_rules("0 <= N <= 9, 1 <= N <= 7", "7")]
#[case::sixty_four_bits("0 <= N <= 2^64 − 1\nN * N >= N", "18446744073709551615")]
#[case::star_as_bullet("* 1 <= N <= 7", "7")]
#[case::numbered("1. 1 <= N <= 7", "7")]
#[case::real("0 <= N <= 99.50 # a price", "99.50")]
fn pasted_rules_mean_what_they_seem_to(#[case] rules: &str, #[case] largest: &str) {
    assert_eq!(shape(&format!("\u{feff}N\r\n\r\n{rules}")).draw(63).unwrap().trim(), largest);
}

#[rstest]
#[case(0, "1\n2 3\n1 1\n", "line 2, column 3: K = 3 and N = 2 break `1 <= K <= N <= 2000`")]
#[case(0, "1\n2 1\n1\n", "line 3, column 2: expected A, found the end of the line")]
#[case(0, "1\n1 1\n5 6\n", "line 3, column 2: expected the end of the line, found `6`")]
#[case(0, "1\n1 1\n05\n", "line 3, column 1: expected A as a whole number, found `05`")]
#[case(0, "1\r\n", "line 1, column 2: expected the end of the line, found `\\r`")]
#[case(
    1,
    "3\n1 2 1\n1 2 1\n",
    "line 3, column 1: this edge closes a cycle, which breaks `tree(U, V)`"
)]
#[case(4, "1 3\nSES\n", "line 2, column 1: count(ROW, \"S\") = 2 breaks `count(ROW, \"S\") = 1`")]
#[case(4, "1 3\nSE\n", "line 2, column 1: expected ROW to match `[.#SE]{W}`, found `SE`")]
#[case(
    5,
    "1 1\n0\n3 1 1\n",
    "line 3, column 1: expected a line with `1` or `2` or `top`, found `3`"
)]
#[case(8, "3 2\n1 1\n", "line 2, column 3: sum(C) = 2 and N = 3 break `sum(C) = N`")]
#[case(9, "2\n2 2\n1 2\n", "line 2, column 3: this has come before, which breaks `permutation(P)`")]
fn a_refusal_names_the_line_and_the_rule(
    #[case] which: usize,
    #[case] input: &str,
    #[case] error: &str,
) {
    assert_eq!(shape(SHAPES[which]).check(input).unwrap_err().to_string(), error);
}

#[rstest]
#[case::empty("", 1, "expected the layout first")]
#[case::unbounded("N\nA[N]\n1 <= N <= 5", 2, "`A` needs bounds")]
#[case::unknown("N\n1 <= n <= 5", 2, "`n` is not among the names read by then; they are N")]
#[case::later("A[N]\nN", 1, "`N` is not among")]
#[case::twice("N N", 1, "used twice")]
#[case::no_colon("T\nT times\n  N", 2, "a repetition is `N times:`")]
#[case::half_a_rule("N\n1 <= N <=", 2, "expected a number or a name, found the end")]
#[case::contradiction("N\n5 <= N <= 9\nN < 3", 3, "no `N` meets")]
#[case::no_room("N\nA[N]\n5 <= N <= 9\n1 <= A <= 4\ndistinct(A)", 5, "meets")]
#[case::parity("A B\n1 <= A, B <= 10^9\n2A = 2B + 1", 3, "meets")]
#[case::too_large("N\nA[N]\n10^9 <= N <= 10^10\n0 <= A <= 1", 1, "above the limit")]
#[case::endless_word("S\nS matches [a-z]+", 1, "may be of any length")]
#[case::bad_pattern("S\nS matches [z-a]", 2, "not a valid regular expression")]
#[case::word_as_number("S\nS matches a\nS <= 5", 3, "write `|S|`")]
#[case::no_such_promise("P\n2 <= P <= 9\nprime(P)", 3, "add a validator")]
#[case::place_in_no_list("until end:\n K B[K]\n0 <= K <= 9\n1 <= B/i", 2, "`B` needs bounds")]
#[case::dash_as_bullet("N\n- 1 <= N <= 9", 2, "a bullet or a minus")]
#[case::decimal_comma("X\n1 <= X <= 2,5", 2, "decimal comma")]
#[case::comma_after_zero("X\n0,001 <= X <= 2", 2, "decimal comma")]
#[case::nesting(&format!("N\n1 <= N <= {}1", "(".repeat(99)), 2, "brackets")]
fn a_bad_shape_is_refused_with_its_line(
    #[case] text: &str,
    #[case] line: usize,
    #[case] cause: &str,
) {
    let error = Shape::parse(text).unwrap_err();
    assert!(error.line == line && error.cause.contains(cause), "{error}");
}

#[test]
fn an_error_quotes_its_line_with_carets() {
    let report = Shape::parse("N\n1 <= Nn <= 5").unwrap_err().report("a.shape");
    assert!(report.ends_with(" --> a.shape:2:6\n  |\n2 | 1 <= Nn <= 5\n  |      ^^"), "{report}");
}

/// Swaps, drops or adds a few words.
fn damaged(text: &str, scraps: &[&str], dice: &mut Dice) -> String {
    let mut words: Vec<_> = text.split_inclusive([' ', '\n', '(', '[', '{', ',']).collect();
    for _ in 0..dice.range(1..=3) {
        let (place, other) = (dice.range(0..=words.len() - 1), dice.pick(&words));
        words[place] = [other, dice.pick(scraps), ""][dice.range(0..=2)];
    }
    words.concat()
}

#[test]
fn no_text_makes_the_parser_panic_or_a_sound_shape_draw_amiss() {
    let scraps = [
        "0 ",
        "-1 ",
        "10^30 ",
        "i ",
        "j ",
        "| ",
        "^",
        "/",
        "%",
        "0.5 ",
        "sum(",
        "min(",
        "count(",
        "\"",
        "\n  ",
        "é",
        "... ",
        "_{i+1} ",
        "[N] ",
        "or ",
        "in {1} ",
        "(1 <= i < N)",
        ":\n",
        "1e99 ",
        ")",
        "= ",
        "\"\"\n",
    ];
    let seeds = std::env::var("SHAPE_SEEDS").map_or(1500, |seeds| seeds.parse().unwrap());
    let mut sound = 0;
    for seed in 0..seeds {
        let mut dice = Dice::new(seed);
        let text = damaged(dice.pick(SHAPES), &scraps, &mut dice);
        let outcome = std::panic::catch_unwind(|| match Shape::parse(&text) {
            Ok(shape) => shape.check(&shape.draw(seed % 40).unwrap()).map(|()| 1).unwrap(),
            Err(error) => usize::from(error.report("shape").is_empty()),
        });
        sound += outcome.unwrap_or_else(|_| panic!("{text}"));
    }
    assert!(sound > 20);
}

#[test]
fn the_validator_in_python_agrees_with_the_shape() {
    let script = "import io, json, sys\ncode, inputs = json.load(sys.stdin)\nfor text in inputs:\n \
                  sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))\n \
                  try: exec(code, {})\n except SystemExit as end: print(end.code)";
    for text in SHAPES {
        let (shape, mut dice) = (shape(text), Dice::new(1));
        let mut inputs: Vec<_> = (0..40).map(|seed| shape.draw(seed).unwrap()).collect();
        let spoilt: Vec<_> = inputs
            .iter()
            .map(|it| damaged(it, &["0 ", "1 ", "2\n", "01 ", "a "], &mut dice))
            .collect();
        inputs.extend(spoilt);
        let mut python = Command::new("python3");
        let Ok(mut python) = python
            .args(["-c", script])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
        else {
            return assert!(std::env::var_os("CI").is_none(), "CI needs python3");
        };
        python
            .stdin
            .take()
            .unwrap()
            .write_all(&serde_json::to_vec(&(shape.validator(), &inputs)).unwrap())
            .unwrap();
        let codes = String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(codes.lines().count(), inputs.len(), "{text}");
        for (input, code) in inputs.iter().zip(codes.lines()) {
            assert_eq!(shape.check(input).is_ok(), code == "42", "{text}\n{input}");
        }
    }
}

#[rstest]
fn a_pasted_sum_and_subscript_are_read(
    #[values("∑ai", "Σ a_i", "\\sum_{i=1}^{n} a_i")] sum: &str
) {
    let shape = shape(&format!("n\na[n]\n1 ≤ n ≤ 9\n0 ≤ ai ≤ 9\n{sum} ≤ 10"));
    assert!(shape.check("2\n4 6\n").is_ok() && shape.check("2\n5 6\n").is_err());
}

#[test]
fn blocks_nest_eight_deep() {
    let nested = |depth| Shape::parse(&format!("{}X\nX = 1", "1 times: ".repeat(depth)));
    assert!(nested(8).is_ok() && nested(9).is_err());
}

#[rstest]
#[case("H W\nA[H][W]\n1 <= H, W <= 900\nH*W <= 900\nA = 0", "1 900\n")]
#[case(
    "T\nT times:\n N\n N times: K B[K]\n1 <= T, K <= 9\n1 <= N <= 500\nsum(N) <= 500\nB = 0",
    "1\n500\n"
)]
#[case("N\nN times: S\n1 <= N <= 5\nS matches a{1,5}\nsum(|S|) <= 5", "1\naaaaa\n")]
#[case("N\nA[N]\n1 <= N <= 4\n-9 <= A <= 9", "4\n-9 -9 -9 -9\n")]
#[case("N\nN times: W V\n1 <= N <= 2\n1 <= W, V <= 9", "2\n1 9\n1 9\n")]
fn sizes_that_share_a_budget_and_whole_lists_reach_their_bounds(
    #[case] text: &str,
    #[case] start: &str,
) {
    let shape = shape(text);
    assert!(
        shape.extremes().into_iter().any(|aim| shape.aimed(aim, 1).unwrap().starts_with(start))
    );
}

#[rstest]
#[case("N\nA[N]\n1 <= N <= 3\n0 <= A <= 1", 14, "")]
#[case("N\nP[N]\n1 <= N <= 4\npermutation(P)", 33, "")]
#[case("N\nN-1 times: U V\n1 <= N <= 3\n1 <= U < V <= N\ntree(U, V)", 8, "")]
#[case("until 0: A\n0 <= A <= 2\n1 <= count(A) <= 2", 6, "")]
#[case("S\nS matches [ab]{1,99}", 8190, "|S| <= 12")]
#[case("N\nA[N]\n1 <= N <= 99\n1 <= A <= 100", 10_100, "N <= 2")]
fn small_inputs_are_listed_whole(#[case] text: &str, #[case] count: usize, #[case] bound: &str) {
    let listing = shape(text).listing();
    assert_eq!(
        (listing.inputs.len(), listing.marks.last()),
        (count, Some(&(count, bound.to_owned())))
    );
}

#[test]
fn tiny_worlds_and_their_neighbours_are_valid_and_small() {
    for text in SHAPES {
        let (shape, mut dice) = (shape(text), Dice::new(1));
        let tiny: Vec<_> = (0..100).filter_map(|seed| shape.aimed(Aim::Tiny, seed)).collect();
        assert!(
            tiny.len() > 50
                && tiny.iter().all(|input| input.len() < 5000 && shape.check(input).is_ok()),
            "{text}"
        );
        let mutated = tiny.iter().filter_map(|input| shape.mutated(input.clone(), &mut dice, &[]));
        assert!(
            mutated.filter(|input| !tiny.contains(input) && shape.check(input).is_ok()).count() > 0,
            "{text}"
        );
        assert!(shape.listing().inputs.iter().all(|input| shape.check(input).is_ok()));
    }
}

#[rstest]
#[case(19, "1\n5 a  b,\n", true)]
#[case(19, "1\n5 a \n", false)]
#[case(20, "3 2\n2 3\n1 2\n", true)]
#[case(20, "3 2\n3 2\n1 2\n", false)]
fn a_text_has_spaces_and_a_path_a_direction(
    #[case] which: usize,
    #[case] input: &str,
    #[case] is_valid: bool,
) {
    assert_eq!(shape(SHAPES[which]).check(input).is_ok(), is_valid);
}
