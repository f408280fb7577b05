#![doc = include_str!("../README.md")]

pub mod plain;

/// The problem, as the harness sees it.
pub static PROBLEM: harness::Entry = harness::Entry::shaped::<Input>();

/// One input, with the names that its shape gives.
#[allow(missing_docs)]
pub struct Input {
    pub n: usize,
    pub a: Vec<i64>,
}

impl harness::Shaped for Input {
    type Answer = String;
    const NAME: &str = "prefixes";
    const README: &str = include_str!("../README.md");
    const SHAPE: &str = include_str!("../input.shape");
    const VARIANTS: &[harness::Variant<Self, Self::Answer>] =
        &[harness::Variant::new("plain", "the first idea", plain::solve)];

    fn read(mut source: harness::Source) -> Self {
        proconio::input! { from &mut source, n: usize, a: [i64; n] }
        Self { n, a }
    }
}
