//! Reading the input that a command is given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use harness::{Entry, Input};

const MOST_MEBIBYTES: u64 = 64;

/// The name and the bytes of a file, or of standard input.
pub fn read_bytes(file: Option<&Path>) -> Result<(String, Vec<u8>)> {
    let (name, source) = match file.filter(|&path| path != "-") {
        Some(path) => {
            (path.display().to_string(), File::open(path).map(|it| Box::new(it) as Box<dyn Read>))
        }
        None => ("standard input".to_owned(), Ok(Box::new(io::stdin()) as _)),
    };
    let (mut bytes, most) = (Vec::new(), MOST_MEBIBYTES << 20);
    source
        .and_then(|it| it.take(most + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() as u64 <= most,
        "cannot read {name}: it is larger than the limit of {MOST_MEBIBYTES} MiB"
    );
    Ok((name, bytes))
}

/// The same as text, however it was saved.
pub fn read(file: Option<&Path>) -> Result<(String, String)> {
    let (name, bytes) = read_bytes(file)?;
    Ok((name, base::text::read_text(&bytes[..])?))
}

/// The same as an input of a crate.
pub fn input(problem: &'static Entry, file: Option<&Path>) -> Result<Input> {
    let (name, text) = read(file)?;
    problem.read(&text).map_err(|error| anyhow!("{name}, {error}"))
}
