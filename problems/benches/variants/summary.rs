//! The table that ends a run, and one line for each problem on its first two variants.

use base::table::table;
use harness::{Entry, Part};

pub struct Timing {
    pub problem: &'static Entry,
    pub variant: Part,
    pub workload: &'static str,
    /// The mean size of the workload's inputs.
    pub bytes: usize,
    pub nanoseconds: f64,
}

/// The timings come problem by problem, and within that workload by workload.
pub fn summary(timings: &[Timing]) -> String {
    let problems = || timings.chunk_by(|a, b| a.problem.name == b.problem.name);
    let mut workloads = Vec::new();
    for timing in timings {
        if !workloads.contains(&timing.workload) {
            workloads.push(timing.workload);
        }
    }

    let headings = workloads.iter().flat_map(|&workload| [workload.to_owned(), String::new()]);
    let mut rows = vec![[String::new()].into_iter().chain(headings).collect()];
    for timings in problems() {
        let problem = timings[0].problem;
        let size = |&workload: &&str| {
            let timing = timings.iter().find(|timing| timing.workload == workload);
            [timing.map(|timing| size(timing.bytes)).unwrap_or_default(), String::new()]
        };
        rows.push(
            [problem.name.to_owned()].into_iter().chain(workloads.iter().flat_map(size)).collect(),
        );
        for variant in problem.variants() {
            let cells = workloads.iter().flat_map(|workload| cells(timings, variant, workload));
            if timings.iter().any(|timing| timing.variant == variant) {
                rows.push([format!("  {}", variant.name)].into_iter().chain(cells).collect());
            }
        }
    }
    let verdicts: String = problems().filter_map(verdict).collect();
    format!("{}\n\n{verdicts}", table(&rows, 1).join("\n"))
}

/// The time, and its ratio to the fastest on the workload.
fn cells(timings: &[Timing], variant: Part, workload: &str) -> [String; 2] {
    let rivals = || timings.iter().filter(|timing| timing.workload == workload);
    let fastest = rivals().map(|timing| timing.nanoseconds).fold(f64::INFINITY, f64::min);
    let own = rivals().find(|timing| timing.variant == variant).map(|timing| timing.nanoseconds);
    own.map(|own| [time(own), ratio(own / fastest)]).unwrap_or_default()
}

/// How the second variant does against the first.
fn verdict(timings: &[Timing]) -> Option<String> {
    let problem = timings[0].problem;
    let [first, second] = *problem.variants().first_chunk()?;
    let of = |variant| timings.iter().filter(move |timing| timing.variant == variant);
    let compare = |timing: &Timing| {
        let slowdown = timing.nanoseconds
            / of(first).find(|base| base.workload == timing.workload)?.nanoseconds;
        let (times, way) =
            if slowdown < 1.0 { (slowdown.recip(), "faster") } else { (slowdown, "slower") };
        Some(format!("{} {way} on {}", ratio(times), timing.workload))
    };
    let results: Vec<_> = of(second).filter_map(compare).collect();
    let (name, results) = (problem.name, results.join(", "));
    (!results.is_empty()).then(|| {
        format!(
            "{name}: {} ({}) against {} ({}) is {results}.\n",
            second.name, second.about, first.name, first.about
        )
    })
}

fn size(bytes: usize) -> String {
    match bytes {
        ..1000 => format!("{bytes} B"),
        1000..1_000_000 => format!("{} kB", rounded(bytes as f64 / 1e3)),
        _ => format!("{} MB", rounded(bytes as f64 / 1e6)),
    }
}

fn time(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| nanoseconds >= scale).unwrap_or((1.0, "ns"));
    format!("{} {unit}", rounded(nanoseconds / scale))
}

fn ratio(times: f64) -> String {
    format!("{}×", rounded(times))
}

fn rounded(number: f64) -> String {
    format!("{number:.*}", usize::from(number < 9.95))
}
