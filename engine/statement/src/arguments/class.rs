//! The constructor and the methods of a class, as the prose declares them.

use super::names::Names;
use super::values::{Argument, Kind, Nodes};
use crate::chain::split_at_commas;
use crate::draft::Draft;
use crate::page::Page;
use crate::regex;

/// What stands for the series of calls, in `calls.length`.
const CALLS: &str = "calls";

pub struct Class {
    /// The constructor comes first.
    calls: Vec<(String, Vec<Argument>)>,
}

impl Class {
    pub fn read(page: &Page, name: &str, draft: &mut Draft) -> Self {
        let mut calls = vec![(name.to_owned(), Vec::new())];
        let mut has_constructor = false;
        for sentence in &page.prose {
            let Some(found) =
                regex!(r"^(?:public )?([\w<>\[\], ]+? )?(\w+)\(([^()]*)\)").captures(sentence)
            else {
                continue;
            };
            let is_constructor = found[2] == *name && !has_constructor;
            let has_type =
                found.get(1).is_some_and(|it| !it.as_str().trim().replace(", ", ",").contains(' '));
            if !is_constructor && (!has_type || calls.iter().any(|call| call.0 == found[2])) {
                continue;
            }
            let parameters = split_at_commas(&found[3].replace('<', "[").replace('>', "]"));
            let parameters = parameters.iter().filter(|it| !it.is_empty()).map(|it| parameter(it));
            let Some(mut arguments) = parameters.collect::<Option<Vec<_>>>() else {
                draft.ask(sentence);
                continue;
            };
            for (place, argument) in arguments.iter_mut().enumerate() {
                argument.examples = examples(page, &found[2], place);
            }
            match is_constructor {
                true => calls[0].1 = arguments,
                false => calls.push((found[2].to_owned(), arguments)),
            }
            has_constructor |= is_constructor;
        }
        Self { calls }
    }

    /// Methods that have a name in common share it.
    pub fn arguments(&self) -> Vec<Argument> {
        let mut all = vec![Argument::new(CALLS, 1, Kind::Number, Vec::new())];
        for argument in self.calls.iter().flat_map(|call| &call.1) {
            match all.iter_mut().find(|other| other.name == argument.name) {
                Some(other) => other.examples.extend(argument.examples.iter().cloned()),
                None => all.push(argument.clone()),
            }
        }
        all
    }

    pub fn layout(&self, names: &Names) -> Vec<String> {
        let written = |(name, arguments): &(String, Vec<Argument>)| {
            let known = arguments
                .iter()
                .filter_map(|it| names.arguments.iter().find(|known| known.name == it.name));
            let argument = |argument: &Argument| match names.form(argument).as_str() {
                "number" => argument.name.clone(),
                form => format!("{} = {form}", argument.name),
            };
            format!("{name}({})", known.map(argument).collect::<Vec<_>>().join(", "))
        };
        let count = names.length(&names.arguments[0], 0);
        let mut lines =
            vec![format!("new {}", written(&self.calls[0])), format!("{count} calls, one of:")];
        lines.extend(self.calls[1..].iter().map(|call| format!("  {}", written(call))));
        lines
    }
}

fn examples(page: &Page, method: &str, place: usize) -> Vec<serde_json::Value> {
    let mut values = Vec::new();
    for example in &page.examples {
        let [names, arguments] =
            [0, 1].map(|line| example.arguments[line].as_array().into_iter().flatten());
        let own = names.zip(arguments).filter(|(name, _)| **name == *method);
        values.extend(own.filter_map(|(_, arguments)| arguments.get(place).cloned()));
    }
    values
}

/// As in `int[] nums` or `List[String] words`.
fn parameter(text: &str) -> Option<Argument> {
    let (kind, name) = text.rsplit_once(' ')?;
    let depth = kind.matches('[').count();
    let argument = |kind| Some(Argument::new(name, depth, kind, Vec::new()));
    match regex!(r"List|vector|[\[\] ]").replace_all(kind, "").to_lowercase().as_str() {
        "int" | "integer" | "long" | "longlong" => argument(Kind::Number),
        "double" | "float" => argument(Kind::Real(2)),
        "string" | "char" | "character" => argument(Kind::Word),
        "bool" | "boolean" => argument(Kind::Boolean),
        "treenode" if depth == 0 => Some(Argument {
            nodes: Some(Nodes::Tree),
            ..Argument::new(name, 1, Kind::Number, Vec::new())
        }),
        _ => None,
    }
}
