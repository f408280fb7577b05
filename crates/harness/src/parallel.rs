//! Work on all cores, with the outcome that one core would give.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex};
use std::thread;

use crate::watch::JOURNAL;

/// The stack of a thread that runs a problem's code: enough for recursion a million calls deep.
pub const STACK_BYTES: usize = 256 << 20;

/// How far the workers may run ahead of a slow job. This bounds memory.
const LOOKAHEAD: u64 = 256;

struct Shared<J, R, F, B> {
    jobs: J,
    started: u64,
    consumed: u64,
    waiting: BTreeMap<u64, R>,
    consume: F,
    outcome: Option<B>,
}

/// Does `work` on each job, and hands the results to `consume` in the order of the jobs, until it
/// breaks.
pub(crate) fn in_order<J: Iterator + Send, R: Send, B: Send>(
    jobs: J,
    work: impl Fn(J::Item) -> R + Sync,
    consume: impl FnMut(R) -> ControlFlow<B> + Send,
) -> Option<B> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    on_threads(if JOURNAL.get().is_some() { 1 } else { cores }, jobs, work, consume)
}

fn on_threads<J: Iterator + Send, R: Send, B: Send>(
    threads: usize,
    jobs: J,
    work: impl Fn(J::Item) -> R + Sync,
    consume: impl FnMut(R) -> ControlFlow<B> + Send,
) -> Option<B> {
    let waiting = BTreeMap::new();
    let shared =
        Mutex::new(Shared { jobs, started: 0, consumed: 0, waiting, consume, outcome: None });
    let caught_up = Condvar::new();
    let is_far_ahead =
        |s: &mut Shared<J, R, _, B>| s.outcome.is_none() && s.started >= s.consumed + LOOKAHEAD;

    let worker = || -> Option<()> {
        let mut state = shared.lock().ok()?;
        loop {
            state = caught_up.wait_while(state, is_far_ahead).ok()?;
            if state.outcome.is_some() {
                return None;
            }
            let (place, job) = (state.started, state.jobs.next()?);
            state.started += 1;
            drop(state);

            let result = work(job);

            state = shared.lock().ok()?;
            if is_far_ahead(&mut state) {
                caught_up.notify_all();
            }
            let state = &mut *state;
            state.waiting.insert(place, result);
            while state.outcome.is_none()
                && let Some(result) = state.waiting.remove(&state.consumed)
            {
                state.consumed += 1;
                state.outcome = (state.consume)(result).break_value();
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..threads {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            builder
                .spawn_scoped(scope, worker)
                .expect("the system can start a thread for each core");
        }
    });
    shared.into_inner().ok()?.outcome
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn results_arrive_in_order_and_stop_at_the_first_break(#[values(1, 2, 16)] threads: usize) {
        let uneven = |job: u64| {
            (0..job % 7).for_each(|_| thread::yield_now());
            job
        };
        let mut seen = Vec::new();
        let first = on_threads(threads, 0.., uneven, |job| {
            seen.push(job);
            if job >= 3000 { ControlFlow::Break(job) } else { ControlFlow::Continue(()) }
        });
        assert_eq!((first, seen), (Some(3000), (0..=3000).collect()));
    }
}
