//! Toys unlike the workspace's problems: words, several right answers, a real number, a huge input.

use std::fmt::{self, Display};

use harness::verify::{self, Options};
use harness::{Check, Entry, Family, InputError, Pitfall, Prediction, Problem, Reader, Variant};
use harness::{shorter, spaced};
use rstest::rstest;

/// The input of every toy: a count, and that many values.
struct List<T, const KIND: char>(Vec<T>);

impl<T: Clone, const KIND: char> List<T, KIND> {
    fn read_each(
        reader: &mut Reader,
        value: fn(&mut Reader) -> Result<T, InputError>,
    ) -> Result<Self, InputError> {
        let count = reader.number("the count", 1..=200_000)?;
        (0..count).map(|_| value(reader)).collect::<Result<_, _>>().map(Self)
    }
}

impl<T: Display, const KIND: char> Display for List<T, KIND> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\n{}", self.0.len(), spaced(&self.0))
    }
}

/// What the toys have in common.
macro_rules! toy {
    ($value:expr) => {
        const NAME: &str = "toy";
        const ORIGIN: &str = "a test";
        const README: &str = "";
        const CASES: u64 = 64;

        fn read(reader: &mut Reader) -> Result<Self, InputError> {
            Self::read_each(reader, $value)
        }

        fn simpler(&self) -> impl Iterator<Item = impl Display> {
            shorter(&self.0).map(Self)
        }
    };
}

/// Print the first word in dictionary order.
type Words = List<String, 'w'>;

impl Problem for Words {
    type Answer = String;
    toy!(|reader| reader
        .value("a word", |word| word.chars().all(char::is_alphabetic).then(|| word.into())));

    const VARIANTS: &[Variant<Self>] =
        &[Variant::new("min", "", |words| words.0.iter().min().unwrap().clone())];
    const FAMILIES: &[Family<Self>] = &[Family::random("any", |dice| {
        Self(
            (0..dice.size(1..=20))
                .map(|_| dice.pick(&["a", "b", "빵"]).repeat(dice.range(1..=3)))
                .collect(),
        )
    })];
    const PITFALLS: &[Pitfall<Self>] = &[Pitfall::new("shortest", "", |words| {
        Prediction::prints(words.0.iter().min_by_key(|word| (word.len(), *word)).unwrap())
    })];
}

/// Print any position of the largest number.
type Peak = List<u8, 'p'>;

impl Peak {
    fn peaks(&self) -> impl Iterator<Item = usize> {
        (1..=self.0.len()).filter(|place| self.0.get(place - 1) == self.0.iter().max())
    }
}

impl Problem for Peak {
    type Answer = usize;
    toy!(|reader| reader.number("a number", 0..=3));

    const VARIANTS: &[Variant<Self>] = &[
        Variant::new("first", "", |list| list.peaks().min().unwrap()),
        Variant::new("last", "", |list| list.peaks().max().unwrap()),
    ];
    const FAMILIES: &[Family<Self>] = &[Family::random("any", |dice| {
        Self((0..dice.size(1..=20)).map(|_| dice.range(0..=3)).collect())
    })];
    const PITFALLS: &[Pitfall<Self>] =
        &[Pitfall::new("always-first", "", |_| Prediction::prints(1))];
    const CHECK: Option<Check<Self>> = Some(|list, _, actual| {
        let place = actual.number("a position", 1..=list.0.len())?;
        if list.peaks().any(|peak| peak == place) {
            Ok(())
        } else {
            Err(actual.refuse("that is no peak"))
        }
    });
}

/// Print the mean, to within 0.001.
type Mean = List<f64, 'm'>;

impl Problem for Mean {
    type Answer = f64;
    toy!(|reader| reader.number("a number", 0.0..=9.0));

    const VARIANTS: &[Variant<Self>] = &[
        Variant::new("divide-last", "", |list| list.0.iter().sum::<f64>() / list.0.len() as f64),
        Variant::new("divide-first", "", |list| {
            list.0.iter().map(|x| x / list.0.len() as f64).sum()
        }),
    ];
    const FAMILIES: &[Family<Self>] = &[Family::random("any", |dice| {
        Self((0..dice.size(1..=20)).map(|_| dice.range(0.0..=9.0)).collect())
    })];
    const PITFALLS: &[Pitfall<Self>] = &[Pitfall::new("rounds-down", "", |list| {
        Prediction::Near((list.0.iter().sum::<f64>() / list.0.len() as f64).floor())
    })];
    const CHECK: Option<Check<Self>> = Some(|_, expected, actual| {
        let right = expected.number("the mean", 0.0..=9.0)?;
        actual.number("the mean", right - 0.001..=right + 0.001).map(drop)
    });
}

/// Print the sum of up to 200,000 numbers.
type Huge = List<u32, 'h'>;

impl Problem for Huge {
    type Answer = u64;
    toy!(|reader| reader.number("a number", 0..=1_000_000_000));

    const VARIANTS: &[Variant<Self>] =
        &[Variant::new("sum", "", |list| list.0.iter().copied().map(u64::from).sum())];
    const FAMILIES: &[Family<Self>] = &[Family::random("large", |dice| {
        Self((0..dice.size(1..=200_000)).map(|_| dice.range(900_000_000..=1_000_000_000)).collect())
    })];
    const PITFALLS: &[Pitfall<Self>] = &[Pitfall::new("sum-in-32-bits", "", |list| {
        Prediction::prints(list.0.iter().copied().fold(0, u32::wrapping_add))
    })];
}

static WORDS: Entry = Entry::of::<Words>();
static PEAK: Entry = Entry::of::<Peak>();
static MEAN: Entry = Entry::of::<Mean>();
static HUGE: Entry = Entry::of::<Huge>();

#[rstest]
#[case::words(&WORDS, "2")]
#[case::several_answers(&PEAK, "2")]
#[case::real_number(&MEAN, "1")]
#[case::huge(&HUGE, "5")]
fn it_verifies_and_its_pitfall_gets_a_smallest_case(
    #[case] problem: &'static Entry,
    #[case] count: &str,
) {
    let options = Options { bless: true, ..Options::default() };
    let report = verify::run(problem, &[], options, |_, _| ());
    assert_eq!(report.failures, []);
    assert_eq!(report.found[0].input.lines().next(), Some(count));
}

#[rstest]
#[case::another_peak(&PEAK, "3  2 0 2", "3", None)]
#[case::no_peak(&PEAK, "3  2 0 2", "2", Some("that is no peak"))]
#[case::too_much(&PEAK, "3  2 0 2", "1 3", Some("expected nothing more, found `3`"))]
#[case::nothing(&PEAK, "3  2 0 2", "", Some("expected a position (1 to 3), found nothing more"))]
#[case::close(&MEAN, "2  1 2", "1.5004", None)]
#[case::far(&MEAN, "2  1 2", "1.502", Some("expected the mean (1.499 to 1.501), found `1.502`"))]
fn a_check_replaces_the_comparison(
    #[case] problem: &'static Entry,
    #[case] input: &str,
    #[case] output: &str,
    #[case] objection: Option<&str>,
) {
    let input = problem.read(input).unwrap();
    assert_eq!(input.objection(&input.answer().unwrap(), output).unwrap().as_deref(), objection);
}

#[test]
fn the_last_seeds_reach_200_000_values() {
    assert!(HUGE.generate(63, None).unwrap().text().starts_with("200000\n"));
}

#[test]
fn a_suite_has_30_secret_cases_that_catch_every_pitfall() {
    let suite = PEAK.suite(&[("sample.in", b"2 0 1"), ("sample.ans", b"2")]).unwrap();
    assert_eq!((suite.samples.len(), &*suite.samples[0].input), (1, "2\n0 1\n"));
    assert!(suite.secret.len() >= 30 && suite.secret.iter().any(|case| case.answer != "1\n"));
}

/// Any number up to N is right, says the statement. The check wants an odd one.
struct Bound(u64);

impl harness::Shaped for Bound {
    type Answer = u64;
    const NAME: &str = "bound";
    const README: &str = "";
    const SHAPE: &str = "N\n1 <= N <= 99";
    const VARIANTS: &[Variant<Self, u64>] =
        &[Variant::new("one", "", |_| 1), Variant::new("all", "", |bound| bound.0)];
    const WORKLOADS: &[Family<String>] = &[Family::listed("ten", || vec!["  10".into()])];
    const CHECK: Option<Check<Self>> =
        Some(|bound, _, actual| match actual.number("it", 1..=bound.0)? % 2 {
            0 => Err(actual.refuse("it is even")),
            _ => Ok(()),
        });

    fn read(source: harness::Source) -> Self {
        proconio::input! { from source, n: u64 }
        Self(n)
    }
}

static BOUND: Entry = Entry::shaped::<Bound>();

#[test]
fn a_refusal_has_the_variant_and_the_checks_words() {
    let report = verify::run(&BOUND, &[], Options::default(), |_, _| ());
    let [harness::Failure::Disagreement { refusal, .. }] = &report.failures[..] else {
        panic!("{report:?}")
    };
    assert_eq!(*refusal, Some(("all".into(), "it is even".into())));
}

#[test]
fn a_shape_crate_has_workloads_of_its_own() {
    let (name, inputs) = BOUND.workloads().unwrap().remove(3);
    assert_eq!((name, inputs[0].text()), ("ten", "10\n"));
}
