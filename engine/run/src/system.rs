//! All that judging needs from the system, and all `unsafe` code.
//!
//! Each system has a file that starts, measures and ends a *tree*: a program with all that it
//! starts. What is done with the measures is the same everywhere, and is in `meter`.
#![allow(unsafe_code)]

pub(crate) mod meter;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

#[cfg(unix)]
pub use self::unix::{
    catch_interrupts, dismiss_keepers, is_nearly_full, keep_exit_statuses, run, tight_limit,
};
#[cfg(windows)]
pub use self::windows::{
    catch_interrupts, dismiss_keepers, is_nearly_full, keep_exit_statuses, run, tight_limit,
};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}
