//! A folder's `problem.txt`, and the shape that is drafted from it.

use std::path::Path;

use base::error::{Error, unusable};
use shape::Shape;
use statement::{Draft, Page};

use super::contents::Contents;
use super::settings::read_small;
use super::{beside, calls};

pub const FILE: &str = "problem.txt";

pub fn read_statement(path: &Path) -> Result<String, Error> {
    Ok(read_small(path, statement::MOST_BYTES)?.unwrap_or_default())
}

/// The draft for a folder. Any shape that it has already is left aside.
pub fn draft(folder: &Path) -> Result<Draft, Error> {
    let contents = &mut beside::read_named(folder, None)?;
    match calls::read(contents, None, None)? {
        Some(page) => Ok(page.draft()),
        None => Err(unusable(folder, format!("it has no {FILE} with an example of a call"))),
    }
}

/// The shape, if the draft is whole. Otherwise the contents get its first question.
pub fn drafted_shape(contents: &mut Contents, page: Option<&Page>) -> Option<Shape> {
    let draft = page?.draft();
    if let Some(question) = draft.first_question() {
        contents.open_question = Some(question.to_owned());
        return None;
    }
    contents.shape = contents.statement.clone();
    contents.notes.push(format!("the shape is drafted from {FILE}; `crosscheck shape` prints it"));
    Shape::parse(&draft.text()).ok()
}
