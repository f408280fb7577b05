//! Arguments as people and programs see them: one JSON value to a line.
//!
//! Drawing, listing and shrinking work on the plain text of the layout. Both texts are read into
//! columns, and written from them.

mod json;
mod plain;
mod trees;

use std::borrow::Cow;
use std::collections::VecDeque;

use base::failure::InputError;
use schema::model::Schema;

use crate::check;

/// All that an input has, in its order.
struct Columns<'a> {
    /// By name. A word has no quotes.
    values: Vec<VecDeque<Cow<'a, str>>>,
    /// By list.
    lengths: Vec<VecDeque<usize>>,
    /// The method of each call.
    choices: VecDeque<usize>,
}

impl Columns<'_> {
    fn new(schema: &Schema) -> Self {
        Self {
            values: vec![VecDeque::new(); schema.names.len()],
            lengths: vec![VecDeque::new(); schema.lists.len()],
            choices: VecDeque::new(),
        }
    }
}

/// The text as people see it, given the plain one. For arguments, that is `None` if it is invalid.
pub fn shown(schema: &Schema, text: String) -> Option<String> {
    let Some(arguments) = &schema.arguments else { return Some(text) };
    Some(json::write(schema, arguments, plain::read(schema, &text)?))
}

/// The plain text, given the one that people see. It may yet break a rule.
pub fn plain(schema: &Schema, text: String) -> Option<String> {
    match &schema.arguments {
        Some(_) => to_plain(schema, &text).ok().map(|written| written.text),
        None => Some(text),
    }
}

/// The plain text of valid arguments.
pub fn checked(schema: &Schema, text: &str) -> Result<String, InputError> {
    let written = to_plain(schema, text)?;
    match check::exactly(schema, &written.text, &mut ()) {
        Ok(()) => Ok(written.text),
        Err(refusal) => {
            let line = written.lines.get(refusal.error.line - 1).copied().unwrap_or(1);
            Err(InputError { line, column: 1, cause: refusal.error.cause })
        }
    }
}

fn to_plain(schema: &Schema, text: &str) -> Result<plain::Written, InputError> {
    plain::write(schema, json::read(schema, text)?)
}
