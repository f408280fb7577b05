//! The `crosscheck` program, which `cargo xtask` runs. Only this crate prints and picks exit codes.

mod arguments;
mod checkout;
mod commands;
mod hints;
mod problems;
mod table;
mod terminal;
mod verdict;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result};
use commands::Command;
use terminal::complain;

fn main() -> ExitCode {
    let command = Command::from_arguments();
    let worker = thread::Builder::new().stack_size(harness::STACK_BYTES).spawn(|| run(command));
    let outcome = worker
        .context("cannot start a thread")
        .and_then(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
    outcome.unwrap_or_else(|error| {
        complain(&format!("error: {error:#}"));
        let was_interrupted =
            matches!(error.downcast_ref(), Some(harness::judge::Error::Interrupted));
        ExitCode::from(if was_interrupted { 130 } else { 2 })
    })
}

fn run(command: Command) -> Result<ExitCode> {
    let outcome = command.run()?;
    match anstream::stdout().write_all(outcome.text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("cannot print"),
        _ => Ok(if outcome.passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }),
    }
}
