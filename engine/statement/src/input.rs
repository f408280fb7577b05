//! Drafting the shape of standard input, from a statement and from samples.

mod block;
mod columns;
mod guess;
mod naming;
mod prose;
mod rules;
mod sections;

use self::block::Layout;
use self::columns::Column;
use self::rules::Rules;
use self::sections::Sections;
use crate::draft::Draft;

/// The samples on the page are used if there are no others. `None` if there are none at all.
pub fn draft(page: Option<&str>, samples: &[String]) -> Option<Draft> {
    let sections = page.map(Sections::of).unwrap_or_default();
    let samples = if samples.is_empty() { &sections.samples } else { samples };
    if samples.is_empty() {
        return None;
    }
    let mut draft = Draft::default();
    let with_columns = |layout: Layout| Some((columns::read(&layout.lines, samples)?, layout));
    let stated = block::layouts(&sections).into_iter().find_map(with_columns);
    let guessed = || with_columns(guessed_layout(&sections, samples, &mut draft)?);
    let Some((columns, layout)) = stated.or_else(guessed) else {
        draft.ask("no layout was found that fits the samples; write it above");
        return Some(draft);
    };

    let mut rules = Rules::new(&columns, &layout, &sections);
    prose::read(&sections, &layout, &mut rules, &mut draft);
    rules.write(&mut draft);
    draft.layout = layout.lines;
    let open: Vec<_> = columns
        .iter()
        .filter(|column| !draft.describes(&column.name, column.is_number()))
        .collect();
    open.into_iter().map(Column::range_in_samples).for_each(|range| draft.ask(&range));
    draft.hold_against(samples);
    Some(draft)
}

/// One that fits the samples, with the names of the prose if they fit it.
fn guessed_layout(sections: &Sections, samples: &[String], draft: &mut Draft) -> Option<Layout> {
    let guesses = guess::all(samples);
    let lines = naming::named(&guesses, sections).or_else(|| {
        draft.ask(
            "the layout above is a guess from the samples; correct it if the statement differs",
        );
        let guess = guesses.first()?;
        Some(guess.lines(&vec![None; guess.slots().concat().len()]))
    })?;
    Some(Layout { lines, ..Layout::default() })
}
