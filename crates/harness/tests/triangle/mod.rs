// The sum of 1 to N, for the examples in the documentation.

struct Triangle(u64);

impl harness::Shaped for Triangle {
    type Answer = u64;
    const NAME: &str = "triangle";
    const README: &str = "";
    const SHAPE: &str = "N\n1 <= N <= 1000";
    const VARIANTS: &[harness::Variant<Self, u64>] =
        &[harness::Variant::new("sum", "a loop", |n| (1..=n.0).sum())];

    fn read(source: harness::Source) -> Self {
        proconio::input! { from source, n: u64 }
        Self(n)
    }
}

static PROBLEM: harness::Entry = harness::Entry::shaped::<Triangle>();
