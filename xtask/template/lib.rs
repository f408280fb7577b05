#![doc = include_str!("../README.md")]

pub mod bottom_up;
pub mod top_down;

/// The problem, as the harness sees it.
pub static PROBLEM: harness::Entry = harness::Entry::shaped::<Input>();

/// CHANGE: what an input holds, and how `read` fills it.
pub struct Input {
    numbers: Vec<i64>,
}

impl harness::Shaped for Input {
    type Answer = i64;
    const NAME: &str = "{{name}}";
    const README: &str = include_str!("../README.md");
    const SHAPE: &str = include_str!("../input.shape");
    const VARIANTS: &[harness::Variant<Self, Self::Answer>] = &[
        harness::Variant::new("bottom-up", "iterative", bottom_up::solve),
        harness::Variant::new("top-down", "memoized", top_down::solve),
    ];

    fn read(source: harness::Source) -> Self {
        proconio::input! { from source, n: usize, numbers: [i64; n] }
        Self { numbers }
    }
}
