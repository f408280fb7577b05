//! The `crosscheck` program, which `cargo xtask` runs. Only this crate prints and picks exit codes.

mod arguments;
mod bundle;
mod catalogue;
mod checkout;
mod commands;
mod errors;
mod hints;
mod judging;
mod outcome;
mod terminal;

use std::io::ErrorKind;
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result};
use base::error::Error;
use commands::Command;
use terminal::{complain, say};

fn main() -> ExitCode {
    start().unwrap_or_else(|error| {
        complain(&format!("error: {}", errors::describe(&error)));
        ExitCode::from(if matches!(error.downcast_ref(), Some(Error::Interrupted)) {
            130
        } else {
            2
        })
    })
}

fn start() -> Result<ExitCode> {
    let command = match Command::from_arguments() {
        Ok(command) => command,
        Err(usage) => {
            return match usage.print() {
                Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                    Err(error).context("cannot print")
                }
                _ => Ok(ExitCode::from(usage.exit_code() as u8)),
            };
        }
    };
    let worker =
        thread::Builder::new().stack_size(base::parallel::STACK_BYTES).spawn(|| command.run());
    let worker = worker.context("cannot start a thread with a large stack; is `ulimit -v` set?")?;
    let outcome = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    say(&outcome.text)?;
    Ok(if outcome.passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
