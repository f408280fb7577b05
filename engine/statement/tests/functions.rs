//! Drafts from the pages of functions.

use rstest::rstest;
use statement::{Order, Page};

fn page(prose: &str, input: &str, output: &str, constraints: &str) -> Page {
    let text = format!(
        "{prose}\nExample 1:\nInput: {input}\nOutput: {output}\nConstraints:\n{constraints}"
    );
    Page::read(&text).unwrap().unwrap()
}

#[rstest]
#[case(
    "",
    "a = [1,2], k = 1",
    "1 <= k <= n == a.length <= 105\n-231 <= a[i] <= 231 - 1\nAll the values of a are unique.",
    "a = [n]\nk = number\n\n1 <= k <= n <= 10^5\n-2^31 <= a <= 2^31 - 1\ndistinct(a)\n"
)]
#[case(
    "There is an undirected tree, where edges[i] = [ui, vi].",
    "n = 2, edges = [[0,1]]",
    "2 <= n <= 50\nedges.length == n - 1\nedges[i].length == 2\n0 <= ui, vi < n\nedges represents a valid tree.",
    "n = number\nedges = [n - 1] of [ui, vi]\n\n2 <= n <= 50\n0 <= ui, vi < n\ntree(ui, vi)\n"
)]
#[case(
    "",
    r#"board = [["X","."]], s = "ab""#,
    "m == board.length\nn == board[i].length\n1 <= m, n, s.length <= 9\nboard[i][j] is either 'X' or '.'.\ns consists of lowercase English letters.",
    "board = [m][n] of word\ns = word\n\n1 <= m, n, |s| <= 9\nboard matches [.X]\ns matches [a-z]*\n"
)]
#[case(
    "Given the root of a binary search tree, count its leaves.",
    "root = [1,null,2]",
    "The number of nodes in the tree is in the range [0, 104].\n0 <= Node.val <= 105",
    "root = search tree[root_nodes]\n\n0 <= root_nodes <= 10^4\n0 <= root <= 10^5\n"
)]
fn the_constraints_become_a_shape(
    #[case] prose: &str,
    #[case] input: &str,
    #[case] constraints: &str,
    #[case] shape: &str,
) {
    assert_eq!(page(prose, input, "0", constraints).draft().text(), shape);
}

#[rstest]
#[case::lost_exponent("", "1 <= k <= 2n", "1 <= k <= 2n")]
#[case::two_places("", "a[i] != a[j]", "a[i] != a[j]")]
#[case::not_understood("", "a has a peak.", "a has a peak.")]
#[case::promise_in_prose("You are given a sorted array a.", "", "You are given a sorted array a.")]
#[case::guarantee(
    "It is guaranteed that a pair exists.",
    "",
    "It is guaranteed that a pair exists."
)]
#[case::sample_that_does_not_fit("", "a[i] < 2", "sample 1 does not fit: a = 2 breaks `a < 2`")]
fn a_doubt_is_a_question(#[case] prose: &str, #[case] line: &str, #[case] question: &str) {
    let constraints = format!("1 <= n == a.length <= 9\n0 <= a[i], k <= 9\n{line}");
    assert_eq!(
        page(prose, "a = [1,2], k = 1", "0", &constraints).draft().first_question(),
        Some(question)
    );
}

#[rstest]
#[case("Answers within 10-6 will be accepted.", "0.5", Some(1e-6), Order::Fixed, false)]
#[case("Return the mean.", "2.00000", Some(1e-5), Order::Fixed, false)]
#[case("Return all subsets in any order.", "[[1]]", None, Order::OfSets, false)]
#[case("You may press the keys in any order. Return the text.", "[1]", None, Order::Fixed, false)]
#[case("If there are several, return any of them.", "[1]", None, Order::Fixed, true)]
fn the_prose_says_how_answers_are_compared(
    #[case] prose: &str,
    #[case] output: &str,
    #[case] tolerance: Option<f64>,
    #[case] order: Order,
    #[case] has_choice: bool,
) {
    let rule = page(prose, "k = 1", output, "").answer_rule();
    assert_eq!((rule.tolerance, rule.order, rule.choice.is_some()), (tolerance, order, has_choice));
}
