//! The cases under `testdata/`.

use crate::cases::Case;
use crate::text::decode;
use crate::{Entry, Failure, Part, compare};

/// A file in a problem's folder under `testdata/`: its name and its bytes.
pub type File<'a> = (&'a str, &'a [u8]);

/// A case that has a name.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Stored {
    /// The name of its two files, less `.in` and `.ans`.
    pub name: String,
    /// The canonical text of the input.
    pub input: String,
    /// The answer, which ends in a newline.
    pub answer: String,
}

impl Stored {
    pub(crate) fn new(name: String, case: &Case) -> Self {
        let answer = format!("{}\n", case.answer.trim_end());
        Self { name, input: case.input.text().to_owned(), answer }
    }
}

pub(crate) fn text_of(files: &[File], name: &str) -> Option<String> {
    files.iter().find(|file| file.0 == name).map(|file| decode(file.1))
}

/// The first of the cases that catches the pitfall.
pub(crate) fn catching(
    cases: &[(String, Case)],
    pitfall: Part,
) -> Result<Option<&(String, Case)>, Failure> {
    for named in cases {
        if named.1.catches(pitfall)? {
            return Ok(Some(named));
        }
    }
    Ok(None)
}

/// Reads and cross-checks the stored cases, from simple to complex.
pub(crate) fn load(
    problem: &'static Entry,
    files: &[File],
) -> Result<Vec<(String, Case)>, Failure> {
    let mut inputs = Vec::new();
    for &(file, bytes) in files {
        let partner = |missing: String| {
            text_of(files, &missing).ok_or(Failure::HalfCase { file: file.to_owned(), missing })
        };
        if let Some(name) = file.strip_suffix(".ans") {
            partner(format!("{name}.in"))?;
        } else if let Some(name) = file.strip_suffix(".in") {
            let text = decode(bytes);
            let input = problem.watch_reader(&text, || problem.read(&text))?;
            let input =
                input.map_err(|error| Failure::InvalidCase { name: name.to_owned(), error })?;
            inputs.push((name, input, partner(format!("{name}.ans"))?));
        }
    }
    inputs.sort_by(|a, b| (a.1.weight(), a.0).cmp(&(b.1.weight(), b.0)));

    let check = |(name, input, stored): (&str, _, String)| {
        let answer =
            compare::cross_check(&input, Some(&stored), format!("the stored case {name}.in"))?;
        Ok((name.to_owned(), Case { input, answer }))
    };
    inputs.into_iter().map(check).collect()
}
