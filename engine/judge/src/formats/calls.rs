//! Telling whether a problem's inputs are calls of a function, and what its page adds to that.

use std::path::Path;
use std::sync::Arc;

use base::error::{Error, unusable};
use problem::recipe::CaseFiles;
use run::{Calls, Node};
use shape::Shape;
use statement::{Page, USUAL_TOLERANCE, one_value_to_a_line};

use super::contents::{Contents, Trust};
use super::settings::read_small;
use super::{
    editors,
    statement::{FILE, read_statement},
};
use crate::parts::values::ValueRule;

/// So much of a stored case is looked at, to tell whether it is JSON.
const MOST_CASE_BYTES: usize = 1 << 20;

/// Returns the page, if it is one of a function.
pub fn read(
    contents: &mut Contents,
    shape: Option<&Shape>,
    source: Option<&Path>,
) -> Result<Option<Page>, Error> {
    let has_shape_of_text = shape.is_some_and(|shape| !shape.is_of_calls());
    if has_shape_of_text || contents.trust == Trust::Data || contents.is_interactive {
        return Ok(None);
    }
    let stored = stored_arguments(contents);
    if shape.is_none() && stored == Stored::Other {
        return Ok(None);
    }
    let page = match contents.statement.clone() {
        Some(path) => Page::read(&read_statement(&path)?).map_err(|why| unusable(&path, why))?,
        None => None,
    };
    let calls = match (&page, shape) {
        (Some(page), _) => of_page(page),
        (None, Some(shape)) => of_shape(shape),
        (None, None) => match source.and_then(Calls::expected_by) {
            Some(calls) => with_count(calls, stored),
            None => return Ok(None),
        },
    };

    let mut rule = page.as_ref().map(Page::answer_rule).unwrap_or_default();
    let of_reference = contents.right.first().and_then(|path| calls.function_in(path));
    let may_wrap =
        rule.bits == Some(32) && of_reference.as_ref().is_some_and(|it| it.bits() == Some(32));
    for function in source.and_then(|path| calls.function_in(path)).into_iter().chain(of_reference)
    {
        rule.bits = rule.bits.into_iter().chain(function.bits()).max();
        if function.returns_reals() {
            rule.tolerance = rule.tolerance.or(Some(USUAL_TOLERANCE));
        }
    }
    if let Some(page) = &page {
        let examples =
            page.examples.iter().map(|example| (example.input(), Some(example.answer())));
        editors::add_cases(contents, examples)?;
    }
    if rule.tolerance.is_some() {
        contents.set_tolerance(FILE.as_ref(), rule.tolerance, rule.tolerance)?;
    }
    if let Some(sentence) = &rule.choice {
        contents.lacks_checker = Some(format!("the page allows several answers (\"{sentence}\")"));
    }
    contents.calls = Some(calls);
    let has_reals = rule.tolerance.is_some();
    contents.value_rule = ValueRule { order: rule.order, bits: rule.bits, has_reals, may_wrap };
    Ok(page)
}

#[derive(Clone, Copy, PartialEq)]
enum Stored {
    Nothing,
    Arguments(usize),
    Other,
}

/// What the first stored case is.
fn stored_arguments(contents: &Contents) -> Stored {
    let small = |case: &Arc<CaseFiles>| read_small(&case.input, MOST_CASE_BYTES).ok()?;
    let Some(text) = contents.cases.iter().find_map(small) else { return Stored::Nothing };
    let lines = text.lines().filter(|line| !line.trim().is_empty()).count();
    match one_value_to_a_line(&text).map(|values| values.lines().count()) {
        Ok(count) if count <= lines || text.contains('=') => Stored::Arguments(count),
        _ => Stored::Other,
    }
}

fn of_page(page: &Page) -> Calls {
    Calls {
        arguments: page.class.is_none().then(|| page.names.clone()),
        class: page.class.clone(),
        counted_argument: page.counted_argument,
    }
}

fn of_shape(shape: &Shape) -> Calls {
    let names =
        shape.arguments().map(|all| all.into_iter().map(|(name, _)| name.to_owned()).collect());
    Calls { class: shape.class().map(str::to_owned), arguments: names, counted_argument: None }
}

fn with_count(calls: Calls, stored: Stored) -> Calls {
    match stored {
        Stored::Arguments(count) if calls.class.is_none() => Calls {
            arguments: Some((1..=count).map(|number| format!("argument {number}")).collect()),
            ..calls
        },
        _ => calls,
    }
}

/// An error unless the shape has the arguments that the page and the source have.
pub fn hold_against(calls: &Calls, shape: &Shape, source: Option<&Path>) -> Result<(), String> {
    let own = shape.arguments().unwrap_or_default();
    let count = calls.arguments.as_ref().map_or(0, Vec::len);
    if shape.class() != calls.class.as_deref() || own.len() != count {
        return Err("its arguments are not those of the examples in problem.txt".into());
    }
    let Some(function) = source.and_then(|source| calls.function_in(source)) else { return Ok(()) };
    for ((name, is_tree), parameter) in own.into_iter().zip(&function.methods[0].parameters) {
        if is_tree && !parameter.kind.is_empty() && Node::of(&parameter.kind) != Some(Node::OfTree)
        {
            return Err(format!(
                "`{name}` is a tree in the shape, but the function takes `{}`",
                parameter.kind
            ));
        }
    }
    Ok(())
}
