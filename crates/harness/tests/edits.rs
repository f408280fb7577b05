//! Shrinking with a shape, and with nothing but a reader that says what is valid.

use std::fmt::{self, Display};
use std::sync::LazyLock;

use harness::verify::{self, Options};
use harness::{Entry, Family, InputError, Problem, Reader, Shape, Shaped, Source, Variant};
use proconio::source::Source as _;
use rstest::rstest;

/// A shape, the values on which a planted fault shows, and the most values that it needs.
type Kind = (&'static str, fn(&[String]) -> bool, usize);

const KINDS: [Kind; 9] = [
    (
        "N K\nA[N]\n1 <= K <= N <= 300\n0 <= A <= 999",
        |v| v[2..].iter().filter(|it| it.len() == 3).count() > 1,
        4,
    ),
    (
        "T\nT times:\n  N\n  N times: X Y\n1 <= T, N <= 30\n1 <= X, Y <= 999",
        |v| v[0] != "1" && v.iter().any(|it| it.len() == 3),
        7,
    ),
    (
        "N\nN-1 times: U V W\n2 <= N <= 300\n1 <= U, V <= N\n1 <= W <= 9999\ntree(U, V)",
        |v| v.iter().filter(|it| it.len() == 4).count() > 1,
        7,
    ),
    (
        "N M\nM times: U V\n2 <= N <= 99\n1 <= M <= 300\n1 <= U, V <= N\nsimple(U, V)\nconnected(U, V)",
        |v| v.len() / 2 > v[0].parse().unwrap(),
        8,
    ),
    (
        "H W\nH times: ROW\n1 <= H, W <= 40\nROW matches [.#]{W}",
        |v| v.iter().any(|it| it.contains("#.#")),
        3,
    ),
    (
        "N\nP[N]\n1 <= N <= 300\npermutation(P)",
        |v| v[1..].windows(2).any(|it| (it[0].len(), &it[0]) > (it[1].len(), &it[1])),
        3,
    ),
    (
        "N\nA[N][N]\n1 <= N <= 30\n0 <= A <= 999",
        |v| v.len() > 2 && v.iter().any(|it| it.len() == 3),
        5,
    ),
    (
        "N Q\nA[N]\nQ times: L R\n1 <= N, Q <= 99\n0 <= A <= 999\n1 <= L <= R <= N",
        |v| v[v.len() - 1] != v[v.len() - 2],
        6,
    ),
    (
        "N M\nM times: U V W\n2 <= N <= 300\nN-1 <= M <= 2*N\n1 <= U, V <= N\n1 <= W <= 9999\nsimple(U, V)\nconnected(U, V)",
        |v| v.len() / 3 >= v[0].parse().unwrap() && v.iter().any(|it| it.len() == 4),
        11,
    ),
];

static SHAPES: LazyLock<Vec<Shape>> =
    LazyLock::new(|| KINDS.iter().map(|kind| Shape::parse(kind.0).unwrap()).collect());

/// An input as its values. It has no `simpler`, and only large inputs are drawn.
struct Values<const KIND: usize>(Vec<String>);

impl<const KIND: usize> Values<KIND> {
    const VARIANTS: &[Variant<Self, bool>] = &[
        Variant::new("right", "", |_| false),
        Variant::new("planted", "", |it| KINDS[KIND].1(&it.0)),
    ];
}

impl<const KIND: usize> Display for Values<KIND> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&SHAPES[KIND].read(&self.0.join(" ")).unwrap())
    }
}

fn large(kind: usize) -> String {
    let mut inputs = (0..).map(|round| SHAPES[kind].draw(63 + 64 * round).unwrap());
    inputs
        .find(|input| {
            KINDS[kind].1(&input.split_whitespace().map(str::to_owned).collect::<Vec<_>>())
        })
        .unwrap()
}

impl<const KIND: usize> Problem for Values<KIND> {
    type Answer = bool;
    const NAME: &str = "blind";
    const ORIGIN: &str = "";
    const README: &str = "";
    const VARIANTS: &[Variant<Self>] = Self::VARIANTS;
    const FAMILIES: &[Family<Self>] = &[Family::listed("large", || {
        vec![Self(large(KIND).split_whitespace().map(str::to_owned).collect())]
    })];

    fn read(reader: &mut Reader) -> Result<Self, InputError> {
        let values: Vec<_> =
            std::iter::from_fn(|| reader.value("", |it| Some(it.to_owned())).ok()).collect();
        SHAPES[KIND].read(&values.join(" ")).map(drop).map(|()| Self(values))
    }
}

impl<const KIND: usize> Shaped for Values<KIND> {
    type Answer = bool;
    const NAME: &str = "shaped";
    const README: &str = "";
    const SHAPE: &str = KINDS[KIND].0;
    const VARIANTS: &[Variant<Self, bool>] = Self::VARIANTS;
    const FAMILIES: &[Family<String>] = &[Family::listed("large", || vec![large(KIND)])];

    fn read(mut source: Source) -> Self {
        Self(std::iter::from_fn(|| source.next_token().map(str::to_owned)).collect())
    }
}

fn both<const KIND: usize>() -> (usize, [&'static Entry; 2]) {
    (KIND, [&const { Entry::of::<Values<KIND>>() }, &const { Entry::shaped::<Values<KIND>>() }])
}

#[rstest]
#[case::array(both::<0>())]
#[case::tests(both::<1>())]
#[case::tree(both::<2>())]
#[case::graph(both::<3>())]
#[case::grid(both::<4>())]
#[case::permutation(both::<5>())]
#[case::matrix(both::<6>())]
#[case::queries(both::<7>())]
#[case::sparse_weighted_graph(both::<8>())]
fn a_large_failure_shrinks_to_a_valid_small_one(
    #[case] (kind, problems): (usize, [&'static Entry; 2]),
) {
    for problem in problems {
        let report = verify::run(problem, &[], Options::default(), |_, _| ());
        let input = report.failures[0].input().unwrap_or_else(|| panic!("{report:?}"));
        assert_eq!(SHAPES[kind].check(input), Ok(()));
        let most = KINDS[kind].2;
        assert!(
            input.split_whitespace().count() <= most && input.len() <= 4 * most,
            "{}:\n{input}",
            problem.name
        );
    }
}
