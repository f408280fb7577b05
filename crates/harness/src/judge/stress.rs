//! Judging a program against a reference and a generator, for a problem that has no crate.
//!
//! Nothing says which inputs are valid, so none is edited. In place of shrinking, some more seeds
//! are tried after the first failure, and the shortest input that fails alike is reported.

use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use super::run::Run;
use super::{Error, Options, Program, Progress, Report, Verdict};
use crate::compare;
use crate::parallel::in_order;
use crate::text::digest;

/// How many more seeds are tried, and for how long at most.
const FURTHER_SEEDS: u64 = 200;
const TIME_GUARD: Duration = Duration::from_secs(10);

/// The reference is often a brute force, so it and the generator get at least this long.
const HELPER_TIME: Duration = Duration::from_secs(10);

/// Repeats are looked for among this many inputs, so that a longer run needs no more memory.
const INPUTS_COUNTED: u64 = 10_000;

/// Runs the generator on one seed after another, and the program against the reference on what it
/// prints. Call this inside [`supervised`](super::supervised).
pub fn stress(
    program: &Program,
    reference: &Program,
    generator: &Program,
    options: Options,
    progress: Progress,
) -> Result<Report, Error> {
    let trio = Trio { program, reference, generator };
    let seeds = (0..).map(|index| options.seed.wrapping_add(index));
    let mut report = Report::new(program.limits);
    let mut repeats = Repeats::default();

    let failure = in_order(
        seeds.clone().take(options.cases as usize),
        |seed| trio.try_input(trio.generate(seed)?, seed, program.limits.time),
        |outcome| {
            let trial = outcome.map_or_else(|error| Break(Err(error)), Continue)?;
            repeats.count(&trial.input);
            report.count(&trial.run);
            progress("judging", report.cases, options.cases);
            if trial.run.verdict == Verdict::Accepted { Continue(()) } else { Break(Ok(trial)) }
        },
    );
    let report = match failure.transpose()? {
        None => report.accepted(),
        Some(first) => {
            let further = seeds.skip(report.cases as usize).take(FURTHER_SEEDS as usize);
            let Trial { input, expected, run } =
                trio.shortest(first, further, &mut repeats, progress);
            report.rejected(run, input, expected, None)
        }
    };
    Ok(Report { is_repetitive: repeats.is_one_most_of_them(), ..report })
}

struct Trio<'a> {
    program: &'a Program,
    reference: &'a Program,
    generator: &'a Program,
}

struct Trial {
    input: String,
    expected: String,
    run: Run,
}

impl Trio<'_> {
    fn generate(&self, seed: u64) -> Result<String, Error> {
        let run = self.generator.run("", Some(seed.to_string()), self.helper_time())?;
        output_of("generator", seed, run)
    }

    fn try_input(&self, input: String, seed: u64, time: Duration) -> Result<Trial, Error> {
        let expected =
            output_of("reference", seed, self.reference.run(&input, None, self.helper_time())?)?;
        let run = self.program.run(&input, None, time)?;
        let objection = compare::by_tokens(&expected, &run.stdout);
        Ok(Trial { input, expected, run: run.compared(objection) })
    }

    fn helper_time(&self) -> Duration {
        self.program.limits.time.max(HELPER_TIME)
    }

    /// An error on the way only ends the search: the failure in hand still stands.
    fn shortest(
        &self,
        first: Trial,
        seeds: impl Iterator<Item = u64> + Send,
        repeats: &mut Repeats,
        progress: Progress,
    ) -> Trial {
        let (deadline, length) = (Instant::now() + TIME_GUARD, first.input.len());
        let (mut shorter, mut done) = (None::<Trial>, 0);
        let try_seed = |seed| {
            let input = self.generate(seed)?;
            let time = first.run.time_to_repeat(self.program.limits.time, length, input.len());
            let trial = time
                .filter(|_| input.len() < length)
                .map(|time| self.try_input(input.clone(), seed, time));
            Ok::<_, Error>((input, trial.transpose()?))
        };
        in_order(seeds, try_seed, |outcome| {
            let Ok((input, trial)) = outcome else { return Break(()) };
            repeats.count(&input);
            let is_best = shorter.as_ref().is_none_or(|best| input.len() < best.input.len());
            if is_best
                && let Some(trial) = trial.filter(|trial| trial.run.verdict == first.run.verdict)
            {
                shorter = Some(trial);
            }
            done += 1;
            progress("looking for a shorter input", done, FURTHER_SEEDS);
            if Instant::now() < deadline { Continue(()) } else { Break(()) }
        });
        shorter.unwrap_or(first)
    }
}

fn output_of(role: &'static str, seed: u64, run: Run) -> Result<String, Error> {
    match run.verdict {
        Verdict::Accepted => Ok(run.stdout),
        _ => Err(Error::Helper { role, seed, detail: run.detail, stderr: run.stderr }),
    }
}

/// How often each input has come up.
#[derive(Default)]
struct Repeats {
    counts: HashMap<u64, u64>,
    total: u64,
}

impl Repeats {
    fn count(&mut self, input: &str) {
        if self.total < INPUTS_COUNTED {
            *self.counts.entry(digest(input.bytes())).or_default() += 1;
            self.total += 1;
        }
    }

    fn is_one_most_of_them(&self) -> bool {
        self.counts.values().any(|&count| count > 2 && count > self.total / 2)
    }
}
