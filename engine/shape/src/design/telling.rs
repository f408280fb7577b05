//! A design in words.

use base::text::grouped;
use schema::expression::NameId;
use schema::model::Schema;

use super::Design;
use super::columns::Column;
use super::forms::{Form, Numbering};
use super::roles::{self, Role};
use super::wordings::Wording;

/// The sizes that a cap bears on, as a shape writes them.
pub fn sizes(schema: &Schema) -> Vec<(NameId, String)> {
    let is_free = |&name: &NameId| {
        let own = &schema.names[name];
        roles::is_scaled(schema, name) && own.range.0 < own.range.1 && !own.spelling.is_empty()
    };
    (0..schema.names.len()).filter(is_free).map(|name| (name, label(schema, name))).collect()
}

fn label(schema: &Schema, name: NameId) -> String {
    let own = &schema.names[name];
    if own.pattern.is_some() { format!("|{}|", own.spelling) } else { own.spelling.clone() }
}

/// The single numbers of an input, and then what is not left to chance in its design. `largest`
/// has the largest value of each name.
pub fn sentences(schema: &Schema, design: Option<&Design>, largest: &[u64]) -> Vec<String> {
    let is_single = |&name: &NameId| {
        let own = &schema.names[name];
        let is_shown = !own.spelling.is_empty() && own.decimals == 0;
        match roles::of(schema, name) {
            Role::Tests | Role::Size | Role::Word => is_shown,
            // Only the magnitude of a value is known.
            Role::Single => is_shown && own.range.0 >= 0 && largest[name] < u64::MAX / 2,
            Role::Column | Role::Words | Role::Hidden => false,
        }
    };
    let singles = (0..schema.names.len()).filter(is_single);
    let singles: Vec<_> = singles
        .map(|name| format!("{} = {}", label(schema, name), grouped(largest[name])))
        .collect();
    let mut sentences = Vec::new();
    if !singles.is_empty() {
        sentences.push(singles.join(", ") + ".");
    }
    let Some(design) = design else { return sentences };

    let mut edges = Vec::new();
    for (name, part) in design.parts.iter().enumerate() {
        let spelling = &schema.names[name].spelling;
        let promised = schema
            .promises
            .iter()
            .find(|it| it.names.contains(&name) && crate::draw::plans::is_of_pairs(schema, it));
        if let Some(values) = schema.names[name].depth_of {
            if is_path(part.column) {
                sentences.push(format!("{} is one long path.", schema.names[values].spelling));
            }
            continue;
        }
        let words = match roles::of(schema, name) {
            Role::Column if edges.contains(&name) => None,
            Role::Column
                if promised.is_some()
                    || (part.column == Column::OfGraph && roles::starts_pair(schema, name)) =>
            {
                let ends = promised.map_or(vec![name, name + 1], |promise| promise.names.clone());
                edges.extend(&ends);
                let [one, other] = [ends[0], ends[1]].map(|end| &schema.names[end].spelling);
                sentences.extend(
                    graph(design).map(|form| format!("The pairs {one} {other} form {form}.")),
                );
                None
            }
            Role::Column if part.column == Column::OfGraph => weights(design.form),
            Role::Column => column(part.column),
            Role::Word | Role::Words => wording(part.wording),
            _ => None,
        };
        sentences.extend(words.map(|words| format!("{spelling} {words}.")));
    }
    if design.is_phased && schema.names.iter().any(|name| name.alternative.is_some()) {
        sentences.push("All lines of one kind come before those of the next.".into());
    }
    sentences
}

/// Whether a binary tree whose depths have this style is a path.
fn is_path(depths: Column) -> bool {
    use Column::{Bottom, Counting, Falling, Middle, Prime, Rising, Top};
    matches!(depths, Top | Middle | Bottom | Prime | Rising | Falling | Counting)
}

fn graph(design: &Design) -> Option<String> {
    match (form(design.form), design.numbering) {
        (form, Numbering::Reversed) => Some(format!(
            "{}, with the vertices in falling order",
            form.unwrap_or("a random graph")
        )),
        (form, _) => form.map(str::to_owned),
    }
}

fn form(form: Form) -> Option<&'static str> {
    Some(match form {
        Form::Random => return None,
        Form::Path => "a long path",
        Form::Star => "a star",
        Form::Caterpillar => "a long path with a leaf on each vertex",
        Form::Broom => "a long path with a star at its end",
        Form::Binary => "a binary tree",
        Form::Cycle => "a long path or cycle",
        Form::Grid => "a long grid",
        Form::Layers => "many layers of two vertices",
        Form::Hub => "a chain whose vertices all lead to a hub with many leaves",
    })
}

fn weights(form: Form) -> Option<&'static str> {
    match form {
        Form::Hub => {
            Some("falls along the chain, so the way to the hub gets shorter again and again")
        }
        Form::Grid => Some("is small across the grid, and large along it"),
        Form::Layers => Some("is the same between all layers"),
        _ => None,
    }
}

fn column(column: Column) -> Option<&'static str> {
    Some(match column {
        Column::Random | Column::OfGraph => return None,
        Column::Top => "is always as large as it may be",
        Column::Middle => "is always in the middle of its range",
        Column::Bottom => "is always as small as it may be",
        Column::NearTop => "is always near its largest value",
        Column::NearBottom => "is always near its smallest value",
        Column::OneTop => "is large once, and then small",
        Column::Rising | Column::Counting => "rises",
        Column::Falling => "falls",
        Column::Mountain => "rises and then falls",
        Column::Valley => "falls and then rises",
        Column::LowThenHigh => "is a long run of small values, and then one of large values",
        Column::HighThenLow => "is a long run of large values, and then one of small values",
        Column::Alternating(_) => "jumps between its smallest and its largest value",
        Column::Cycle => "makes one long cycle",
        Column::Prime => "is a large prime",
        Column::Multiples(_) | Column::Probed(_) => "has keys that collide in a hash table",
        Column::Repeated(_) => "has sums that collide in a hash table",
    })
}

fn wording(wording: Wording) -> Option<&'static str> {
    Some(match wording {
        Wording::Random => return None,
        Wording::TwoLetters => "has only two letters",
        Wording::FirstLetter | Wording::LastLetter => "repeats one letter",
        Wording::OddEnd => "repeats one letter, and ends with another",
        Wording::OddMiddle => "repeats one letter, with another in the middle",
        Wording::OddStart => "repeats one letter, after starting with another",
        Wording::TwoRuns => "is a long run of one letter, and then one of another",
        Wording::Alternating => "has two letters in turn",
        Wording::Alphabet => "has each letter in turn",
        Wording::ThueMorse => "is the Thue-Morse word, abbabaab…",
        Wording::Fibonacci => "is the Fibonacci word, abaababa…",
    })
}
