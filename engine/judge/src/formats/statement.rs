//! A folder's `problem.txt`, and the shape that is drafted from it.

use std::path::Path;
use std::sync::Arc;

use base::error::{Error, unusable};
use problem::recipe::CaseFiles;
use shape::Shape;
use statement::{Draft, Page};

use super::contents::Contents;
use super::settings::read_small;
use super::{beside, calls};

pub const FILE: &str = "problem.txt";

/// A draft is held against so many of the stored cases.
const MOST_SAMPLES: usize = 20;

pub fn read_statement(path: &Path) -> Result<String, Error> {
    Ok(read_small(path, statement::MOST_BYTES)?.unwrap_or_default())
}

/// The draft for a folder. Any shape that it has already is left aside.
pub fn draft(folder: &Path) -> Result<Draft, Error> {
    let contents = &mut beside::read_named(folder, None)?;
    let page = calls::read(contents, None, None)?;
    let cause = format!(
        "it has no sample; add one such as `sample-1.in`, or paste the problem's page into `{FILE}`"
    );
    draft_of(contents, page.as_ref())?.ok_or_else(|| unusable(folder, cause))
}

fn draft_of(contents: &Contents, page: Option<&Page>) -> Result<Option<Draft>, Error> {
    if let Some(page) = page {
        return Ok(Some(page.draft()));
    }
    let text = contents.statement.as_deref().map(read_statement).transpose()?;
    let small = |case: &Arc<CaseFiles>| read_small(&case.input, statement::MOST_BYTES).ok()?;
    let samples: Vec<_> = contents.cases.iter().filter_map(small).take(MOST_SAMPLES).collect();
    Ok(statement::draft_of_input(text.as_deref(), &samples))
}

/// The shape, if there is a page and its draft is whole. Otherwise the contents get its first question.
pub fn drafted_shape(contents: &mut Contents, page: Option<&Page>) -> Result<Option<Shape>, Error> {
    let knows_its_inputs = contents.has_secret_cases || !contents.validators.is_empty();
    let is_of_text = contents.calls.is_none() && !contents.is_interactive && !knows_its_inputs;
    if page.is_none() && !(is_of_text && contents.statement.is_some()) {
        return Ok(None);
    }
    let Some(draft) = draft_of(contents, page)? else { return Ok(None) };
    if let Some(question) = draft.first_question() {
        contents.open_question = Some(question.to_owned());
        return Ok(None);
    }
    contents.shape = contents.statement.clone();
    contents.notes.push(format!("the shape is drafted from {FILE}; `crosscheck shape` prints it"));
    Ok(Shape::parse(&draft.text()).ok())
}

pub fn how_to_finish(question: &str) -> String {
    format!(
        "a search needs a shape, and its draft has an open question:\n\n    ? {question}\n\n\
         Run `crosscheck shape > input.shape`, and finish the lines there that start with `?`"
    )
}
