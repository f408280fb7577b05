//! Rules as statements write them: with indices, dots, choices and ranges.

use rstest::rstest;
use shape::Shape;

const LIST: &str = "N\nA_1 A_2 ... A_N\n1 <= N <= 9\n-9 <= A <= 999\n";
const GRID: &str = "N\nA_{1,1} ... A_{1,N}\n⋮\nA_{N,1} ... A_{N,N}\n1 <= N <= 9\n0 <= A <= 9\n";
const PAIRS: &str = "N\nN times: A B\n1 <= N <= 9\n0 <= A, B <= 99\n";
const WORDS: &str = "N\nN times: S\n1 <= N <= 9\nS matches [()a]{N}\n";

fn shape(text: &str) -> Shape {
    Shape::parse(text).unwrap_or_else(|error| panic!("{}", error.report("shape")))
}

/// `;` stands for the end of a line.
#[rstest]
#[case(LIST, "A_1 = 0", "2;0 5", "2;5 0")]
#[case(LIST, "A[N] = 0", "2;5 0", "2;0 5")]
#[case(LIST, "A_i <= A_N", "3;1 2 2", "3;3 1 2")]
#[case(LIST, "A_i < A_{i+1} (1 ≤ i ≤ N-1)", "3;1 2 3", "3;1 2 2")]
#[case(LIST, "A_{i-1} >= A_i", "3;2 2 1", "3;2 1 2")]
#[case(LIST, "A_i < A_{i+1} (2 <= i < N)", "3;9 2 3", "3;1 3 2")]
#[case(LIST, "A[i] != A[i+1]", "3;1 2 1", "3;1 2 2")]
#[case(LIST, "A_i != A_j (1 <= i < j <= N)", "3;1 2 3", "3;1 2 1")]
#[case(LIST, "|A_i - A_{i+1}| <= 1", "3;1 2 1", "3;1 2 0")]
#[case(LIST, "1 <= A_1 < A_2 < \\ldots < A_N <= 5", "2;1 5", "2;1 6")]
#[case(LIST, "A_1 + A_2 + ... + A_N = 3", "2;1 2", "2;1 1")]
#[case(LIST, "1 <= A_1, A_2, ..., A_N", "2;1 1", "2;1 0")]
#[case(LIST, "A in {1,100}", "2;1 100", "1;0")]
#[case(LIST, "A_i \\in \\{-1, 1\\} (i = 1, 2, ..., N)", "2;-1 1", "2;1 0")]
#[case(LIST, "A = -1 or 1 <= A <= N", "2;-1 2", "2;-1 3")]
#[case(LIST, "count(A, 2) >= 2", "3;2 0 2", "3;2 0 0")]
#[case(GRID, "A[i][j] = A[j][i]", "2;1 2;2 3", "2;1 2;3 1")]
#[case(GRID, "A_{i,i} = 0", "2;0 2;3 0", "2;0 0;0 1")]
#[case(GRID, "A_{i,j} >= 1 (i != j)", "2;0 2;3 0", "2;1 0;1 1")]
#[case(PAIRS, "B_i < A_{i+1}", "2;5 1;2 0", "2;0 2;2 3")]
#[case(PAIRS, "(A_i, B_i) != (A_j, B_j)", "2;1 2;1 3", "2;1 2;1 2")]
#[case(PAIRS, "(A, B) != (0, 0)", "1;0 1", "1;0 0")]
#[case(
    "N\nN times: A B\n1 <= N <= 99\n1 <= A < B <= 2N\n",
    "alldifferent(A, B)",
    "2;1 3;2 4",
    "2;1 3;2 3"
)]
#[case("e1 e2\n", "0 <= e1, e2 <= 5", "0 5", "6 5")]
#[case(PAIRS, "alldifferent(A, B)", "2;1 2;3 4", "2;1 2;3 1")]
#[case(WORDS, "S[N][1] = \"a\"", "2;((;a(", "2;aa;(a")]
#[case(WORDS, "S_{i,j} = S_{j,i}", "2;a(;()", "2;a(;))")]
#[case(WORDS, "balanced(S)", "2;();aa", "2;();)(")]
#[case(
    "N\nN times: A B\n1 <= N <= 3\n1 <= A, B <= 3\n",
    "reaches(A, B, 1)",
    "2;2 3;1 2",
    "2;3 2;1 2"
)]
#[case("X\n", "1 <= X < 10^40", &"9".repeat(40), &format!("1{}", "0".repeat(40)))]
fn a_rule_takes_one_input_and_refuses_another(
    #[case] start: &str,
    #[case] rule: &str,
    #[case] valid: &str,
    #[case] invalid: &str,
) {
    let shape = shape(&format!("{start}{rule}"));
    let check = |input: &str| shape.check(&(input.replace(';', "\n") + "\n"));
    assert_eq!(check(valid), Ok(()));
    assert!(check(invalid).is_err());
    assert!((0..64).all(|seed| shape.draw(seed).is_ok()));
}

#[rstest]
#[case(PAIRS, "A_i < B_j", "all pairs")]
#[case(PAIRS, "A_i < A_{i+1} + B", "give each repeated name")]
#[case(LIST, "A_2 < A_3 < ... < A_N", "all values of its list")]
#[case(LIST, "\\sum_{i=1}^{N-1} A_i <= 5", "all values of its list")]
#[case(LIST, "sum(A_i * A_{i+1}) <= 5", "one place at a time")]
#[case(LIST, "A_i <= i (0 <= i < N)", "runs beyond this list")]
#[case(LIST, "A >= 1 (2 <= i <= N)", "leaves out some values")]
#[case(LIST, "A = 1 or 2", "whole comparison")]
#[case(LIST, "N_1 = 1", "takes no index")]
#[case(WORDS, "S[1][1] = 1", "expected one letter")]
#[case(WORDS, "S_i != S_{i+1}", "this is a word")]
#[case("N\nN times: A[N]\n1 <= N, A <= 9\n", "A[i][j] = A[j][i]", "a grid is")]
#[case("N\nX_1 Y_1 ... X_N Y_N\n", "", "values of one name")]
#[case("X Y\n1 <= X, Y <= 10^100\n", "X < Y", "may be in no other")]
fn no_rule_is_dropped(#[case] start: &str, #[case] rule: &str, #[case] cause: &str) {
    let error = Shape::parse(&format!("{start}{rule}")).unwrap_err();
    assert!(error.cause.contains(cause), "{error}");
}

#[test]
fn a_refusal_names_the_elements() {
    let error = shape(&format!("{GRID}A[i][j] = A[j][i]")).check("2\n1 2\n3 4\n").unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 3, column 1: A[1][2] = 2 and A[2][1] = 3 break `A[i][j] = A[j][i]`"
    );
}

#[rstest]
#[case("N\nA[N]\n1 <= N <= 3\nA in {7, 10^9}", 14)]
#[case("N\nA[N][N]\n1 <= N <= 2\n0 <= A <= 1\nA[i][j] = A[j][i]", 10)]
#[case("S\nS matches [()]{1,6}\nbalanced(S)", 8)]
fn small_inputs_are_listed_whole(#[case] text: &str, #[case] count: usize) {
    let listing = shape(text).listing();
    assert_eq!((listing.inputs.len(), listing.is_whole()), (count, true));
}

/// Takes the first simpler valid draft that still has the mark, for as long as there is one.
fn shrunk(shape: &Shape, mut text: String, mark: &str) -> String {
    loop {
        let drafts = (0..).map_while(|stage| shape.simpler(text.clone(), stage, 0)).flatten();
        let mut simpler = drafts.filter(|draft| (draft.len(), draft) < (text.len(), &text));
        match simpler.find(|draft| draft.contains(mark) && shape.check(draft).is_ok()) {
            Some(draft) => text = draft,
            None => return text,
        }
    }
}

#[rstest]
#[case("N\nS\n1 <= N <= 999\nS matches [()]{N}\nbalanced(S)", "(())", "4\n(())\n")]
#[case("N\nA[N]\n2 <= N <= 99\nA in {37, 58}", "58", "2\n37 58\n")]
#[case(
    "N\nA[N][N]\n2 <= N <= 9\n0 <= A <= 1\nA[i][j] = A[j][i]\nA[i][i] = 0",
    "1",
    "2\n0 1\n1 0\n"
)]
fn inputs_shrink_within_their_rules(#[case] text: &str, #[case] mark: &str, #[case] least: &str) {
    let shape = shape(text);
    let large = (62..).step_by(64).map(|seed| shape.draw(seed).unwrap());
    for input in large.filter(|input| input[3..].contains(mark)).take(3) {
        let shrunk = shrunk(&shape, input, mark);
        assert_eq!(shrunk.len(), least.len(), "{shrunk}");
    }
}
