//! Drafting the shape of a function's arguments, or of the calls on a class.

mod class;
mod formulas;
mod learning;
mod names;
mod promises;
mod terms;
mod values;

use std::sync::LazyLock;

use self::names::Names;
use self::values::Argument;
use crate::answers::promised_bits;
use crate::draft::Draft;
use crate::page::Page;
use crate::patterns::{IN_PROSE, SIGNS_OF_A_PROMISE};
use crate::sentences::{self, Fact, Table};

pub fn draft(page: &Page) -> Draft {
    let mut draft = Draft::default();
    let class = page.class.as_ref().map(|name| class::Class::read(page, name, &mut draft));
    let mut names = Names::new(match &class {
        Some(class) => class.arguments(),
        None => Argument::all_of(page),
    });

    let constraints = page.constraints.iter().filter(|sentence| promised_bits(sentence).is_none());
    let constraints: Vec<_> = constraints.map(|it| (it, sentences::readings(it))).collect();
    let of_prose = facts_in_prose(page);
    let stated = constraints.iter().filter_map(|(_, readings)| readings.first()).flatten();
    names.learn(stated.chain(of_prose.iter().flatten()), page);

    for (sentence, readings) in &constraints {
        if !readings.iter().any(|facts| names.apply(facts, page, &mut draft)) {
            draft.ask(sentence);
        }
    }
    for facts in &of_prose {
        names.apply(facts, page, &mut draft);
    }
    ask_about_prose(page, &mut names, &mut draft);
    names.add_patterns(&mut draft);
    draft.layout = match &class {
        Some(class) => class.layout(&names),
        None => {
            names.arguments.iter().map(|it| format!("{} = {}", it.name, names.form(it))).collect()
        }
    };
    draft.hold_against(&page.examples.iter().map(|example| example.input()).collect::<Vec<_>>());
    draft
}

fn facts_in_prose(page: &Page) -> Vec<Vec<Fact>> {
    static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(IN_PROSE, ["", ""]));
    let meanings = page.prose.iter().flat_map(|sentence| TABLE.meanings(about_the_input(sentence)));
    meanings.filter_map(|meaning| sentences::facts(&meaning)).collect()
}

/// The sentence up to where it says what is asked.
fn about_the_input(sentence: &str) -> &str {
    let task = crate::regex!(
        r"(?i)(?:^|, | and )(?:return|find|determine|count|check|convert|sort|consider|your task)\b"
    );
    &sentence[..task.find(sentence).map_or(sentence.len(), |task| task.start())]
}

/// A sentence that may hold a promise must be understood, or the draft must have that promise already.
fn ask_about_prose(page: &Page, names: &mut Names, draft: &mut Draft) {
    static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(SIGNS_OF_A_PROMISE, ["", ""]));
    for sentence in page.prose.iter().filter(|sentence| promised_bits(sentence).is_none()) {
        let is_kept = |promise: &str| match promise {
            "equal lengths" => names.has_equal_lengths(),
            "search tree" => names.has_search_tree(),
            "distinct" => names.has_search_tree() || draft.has_rule(promise),
            _ => draft.has_rule(promise),
        };
        let is_stated = sentence.contains("uarantee");
        let text = if is_stated { sentence } else { about_the_input(sentence) };
        if TABLE.meanings(text).any(|promise| !is_kept(&promise))
            && !sentences::readings(sentence).iter().any(|facts| names.apply(facts, page, draft))
        {
            draft.ask(sentence);
        }
    }
}
