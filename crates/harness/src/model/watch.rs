//! Every call into a problem's own code goes through here, so that a fault has a name.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Once, OnceLock};

use base::failure::{Cause, Failure};

/// Set by every call. A watchdog that clears it can tell when the calls have stopped.
pub(crate) static PULSE: AtomicBool = AtomicBool::new(false);

/// If set, it is told before each call what to report should that call never return.
pub(crate) static JOURNAL: OnceLock<Box<dyn Fn(Failure) + Send + Sync>> = OnceLock::new();

thread_local! {
    static WATCHED: Cell<bool> = const { Cell::new(false) };
    static PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs `code`, and turns a panic into a failure that names the culprit and its input.
pub(crate) fn call<T>(
    culprit: impl Display,
    input: Option<&str>,
    code: impl FnOnce() -> T,
) -> Result<T, Failure> {
    let failure = |cause| Failure::Misbehaved {
        culprit: culprit.to_string(),
        cause,
        input: input.map(str::to_owned),
    };
    if let Some(journal) = JOURNAL.get() {
        journal(failure(Cause::Hang));
    }
    // Writing only when it is clear keeps the cores from fighting over the cache line.
    if !PULSE.load(Relaxed) {
        PULSE.store(true, Relaxed);
    }
    catch_panic(code).map_err(|message| failure(Cause::Panic(message)))
}

/// Like `catch_unwind`, but the panic's place and message are returned in place of being printed.
fn catch_panic<T>(code: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match panic.location() {
            Some(place) if WATCHED.get() => {
                PANIC.set(format!("at {place}: {}", panic.payload_as_str().unwrap_or_default()));
            }
            _ => print(panic),
        }));
    });
    WATCHED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(code));
    WATCHED.set(false);
    result.map_err(|_| PANIC.take())
}
