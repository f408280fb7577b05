//! Drafts for standard input. The statements are written for these tests.

use rstest::rstest;

fn draft(page: Option<&str>, samples: &[&str]) -> String {
    let samples: Vec<_> = samples.iter().map(|sample| sample.replace(';', "\n") + "\n").collect();
    statement::draft_of_input(page, &samples).unwrap().text()
}

const WITH_A_BLOCK: &str = r"Count the lamps.

Constraints
- $2 \leq N \leq 2 \times 10^5$
- $1 \leq u_i < v_i \leq N\ (1 \leq i \leq N-1)$
- $S$ is a string of length $N$ consisting of `o` and `x`.
- The given graph is a tree.
- All input values are integers.

Input
The input has the following format:
$N$
$S$
$u_1$ $v_1$
$\vdots$
$u_{N-1}$ $v_{N-1}$

Output
Print the count.

Sample Input 1
2
ox
1 2

Sample Output 1
1
";

const ITS_SHAPE: &str = "N\nS\nu_1 v_1\n:\nu_{N-1} v_{N-1}\n\n2 <= N <= 2 * 10^5\n\
    1 <= u[i] < v[i] <= N (1 <= i <= N-1)\ntree(u, v)\nS matches [ox]{N}\n";

#[rstest]
#[case(WITH_A_BLOCK.to_owned())]
#[case(format!("\u{feff}{}", WITH_A_BLOCK.replace('\n', "\r\n\r\n")))]
#[case(WITH_A_BLOCK.replace("Constraints", "## CONSTRAINTS"))]
fn a_block_is_the_layout(#[case] page: String) {
    assert_eq!(draft(Some(&page), &[]), ITS_SHAPE);
}

#[test]
fn a_rendered_page_pastes_with_its_scripts_on_lines_of_their_own() {
    let page = "Constraints\n1≤H,W≤10 \n3\n \nS \ni\n\u{200b}\n  is a string of length \nW consisting of # and ..\n\
        Input\nIt has this format:\n\nH \nW\nS \n1\n\u{200b}\n \n⋮\nS \nH\n\u{200b}\n \nOutput\n";
    let shape = "H W\nS_1\n:\nS_H\n\n1 <= H, W <= 10^3\nS matches [#.]{W}\n";
    assert_eq!(draft(Some(page), &["1 2;#."]), shape);
}

#[rstest]
#[case::english(
    "Input\nThe first line contains an integer $t$ ($1 \\le t \\le 100$), the number of test cases. \
     Each test case starts with integers $n$ and $k$ ($1 \\le k \\le n \\le 10^5$). \
     The next line contains $n$ integers $a_1, a_2, \\ldots, a_n$ ($0 \\le a_i \\le 9$). \
     It is guaranteed that the sum of $n$ over all test cases does not exceed $10^5$.\nOutput",
    "2;3 1;4 5 6;1 1;0",
    "t;t times:;  n k;  a[n];;1 <= t <= 100;1 <= k <= n <= 10^5;0 <= a[i] <= 9;sum(n) <= 10^5;"
)]
#[case::korean(
    "입력\n첫째 줄에 상자의 수 N(1 ≤ N ≤ 105)이 주어진다.\n다음 N개의 줄에 상자의 가로와 세로가 주어진다. \
     이 값은 절댓값이 1,000을 넘지 않는 정수이다.\n출력",
    "3;1 2;3 4;5 6",
    "N;N times: A B;;1 <= N <= 10^5;-1000 <= A <= 1000;-1000 <= B <= 1000;"
)]
fn prose_names_the_layout_of_the_samples(
    #[case] page: &str,
    #[case] sample: &str,
    #[case] shape: &str,
) {
    assert_eq!(draft(Some(page), &[sample]).replace('\n', ";"), shape);
}

#[rstest]
#[case(
    "- All input",
    "- No two lamps face each other.\n- All input",
    "? No two lamps face each other."
)]
#[case("and `x`.", "and some vowels.", "? S matches [ox]{N}")]
#[case("2 \\leq N", "3 \\leq N", "? sample 1 does not fit")]
#[case("- $S$ is a string", "- $S$ is a fine string", "? S matches [ox]{N}")]
fn what_is_not_understood_is_a_question(
    #[case] old: &str,
    #[case] new: &str,
    #[case] question: &str,
) {
    let draft = draft(Some(&WITH_A_BLOCK.replace(old, new)), &[]);
    assert!(draft.contains(question), "{draft}");
}

#[rstest]
#[case(&["3;5 1 4", "1;9"], "N;A[N]")]
#[case(&["4 2;1 2;2 4"], "A N;N times: B C")]
#[case(&["2 3;1 2 3;4 5 6"], "N M;A[N][M]")]
#[case(&["2;3;1 2 3;4;5 6 7 8"], "T;T times:;  N;  A[N]")]
#[case(&["5 6;7 8;9 9;0 0"], "until \"0\" \"0\":;  A B")]
#[case(&["3;push 5;pop;push 6"], "N;N times, one of:;  \"pop\";  \"push\" A")]
fn samples_alone_give_the_layout_and_offer_their_ranges(
    #[case] samples: &[&str],
    #[case] layout: &str,
) {
    let draft = draft(None, samples);
    assert_eq!(draft.split("\n\n").next().unwrap().replace('\n', ";"), layout);
    assert!(draft.contains(" <= A <= ") && draft.contains("# as in the samples"), "{draft}");
}
