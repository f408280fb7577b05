//! Shapes whose inputs are the arguments of a function.

use std::collections::HashSet;

use base::dice::Dice;
use rstest::rstest;
use shape::Shape;

const TREE: &str = "root = tree[n]\n0 <= n <= 300\n0 <= root <= 0";
const STACK: &str = "new Stack(nums = [n])\nq calls, one of:\n  push(x, name)\n  add(more = [k])\n  pop()\n\
                     0 <= n, k, x, nums, more <= 5\n1 <= q <= 50\nname matches [a ]{0,3}";

#[rstest]
fn all_that_is_drawn_or_edited_is_valid(
    #[values(
        TREE,
        STACK,
        "root = search tree[n]\n1 <= n <= 300\n0 <= root <= 1000",
        "edges = [n-1] of [u, v]\nn = number\n1 <= n <= 300\n0 <= u, v < n\ntree(u, v)",
        "s = word\nt = word\ncost = [2*n]\ns, t matches [\"a \\\\]{n}\n0 <= n, cost <= 300",
        "board = [m][n] of word\nflags = [m] of boolean\n1 <= m, n <= 30\nboard matches [.#]",
        "rows = [m] of [k]\nat = [x, y]\n0 <= m, k, rows <= 30\n-1.50 <= x, y <= 1.50\ndistinct(rows)"
    )]
    text: &str,
) {
    let shape = Shape::parse(text).unwrap();
    let inputs: Vec<_> = (0..64).map(|seed| shape.draw(seed).unwrap()).collect();
    assert!(inputs[63].len() > 4 * inputs[0].len());
    for input in inputs {
        let drafts = shape.simpler(input.clone(), 0, 0).into_iter().flatten().take(5);
        let mutant = shape.mutated(input.clone(), &mut Dice::new(1), &[]);
        for text in drafts.chain(mutant).chain([input]) {
            assert_eq!(shape.check(&text), Ok(()), "{text}");
            assert!(text.lines().all(|line| line.parse::<serde_json::Value>().is_ok()), "{text}");
        }
    }
}

#[test]
fn every_small_tree_is_listed_once() {
    let listing = Shape::parse(TREE).unwrap().listing();
    let counts: Vec<_> = listing.marks.iter().map(|mark| mark.0).take(5).collect();
    assert_eq!(counts, [1, 1 + 1, 2 + 2, 4 + 5, 9 + 14], "the sums of Catalan's numbers");
    assert_eq!(listing.inputs.iter().collect::<HashSet<_>>().len(), listing.inputs.len());
}

#[rstest]
#[case(
    "root = search tree[n]\n0 <= n, root <= 9",
    "[5,1,7,null,6]",
    "line 1, column 1: this is less than the value before, which breaks `root`"
)]
#[case(
    TREE,
    "[0,null,null,0]",
    "line 1, column 1: expected a tree in which each node has a parent, found `[0,null,null,0]`"
)]
#[case(
    "a = [n]\nb = [n]\n0 <= n, a, b <= 9",
    "[1]\n[1,2]",
    "line 2, column 1: expected a list of length 1, found one of length 2"
)]
#[case(
    "a = [n]\nk = number\n0 <= a, k <= n <= 9",
    "[1]\n2",
    "line 2, column 1: k = 2 and n = 1 break `0 <= a, k <= n <= 9`"
)]
#[case(
    "a = [n]\nk = number\n0 <= a, k, n <= 9",
    "[1]",
    "line 1, column 1: expected the arguments (a, k), found 1"
)]
#[case(
    STACK,
    "[\"Stack\",\"top\"]\n[[[]],[]]",
    "line 1, column 1: expected one of the shape's methods, found `\"top\"`"
)]
fn an_invalid_input_is_refused_at_its_line(
    #[case] shape: &str,
    #[case] input: &str,
    #[case] error: &str,
) {
    assert_eq!(Shape::parse(shape).unwrap().check(input).unwrap_err().to_string(), error);
}
