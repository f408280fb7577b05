//! Columns from and to JSON. Calls on a class take two lines: their names, and their arguments.

use base::failure::InputError;
use schema::expression::{ListId, NameId};
use schema::model::{Arguments, Call, Form, Schema};
use serde_json::Value;

use super::{Columns, trees};

/// The columns, and the line from which each was read.
pub struct Read {
    pub(super) columns: Columns<'static>,
    pub line_of_name: Vec<usize>,
    pub line_of_list: Vec<usize>,
}

pub fn read(schema: &Schema, text: &str) -> Result<Read, InputError> {
    let values =
        serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<_>, _>>();
    let values: Vec<Value> = values.map_err(|error| InputError {
        line: error.line(),
        column: error.column(),
        cause: "expected one JSON value on each line, such as `[1,2]` or `\"abc\"`".into(),
    })?;
    let read = Read {
        columns: Columns::new(schema),
        line_of_name: vec![1; schema.names.len()],
        line_of_list: vec![1; schema.lists.len()],
    };
    let mut reader = Reader { schema, read, line: 1 };
    let outcome = match &schema.arguments {
        Some(Arguments::Function(function)) => reader.function(function, &values),
        Some(Arguments::Class { constructor, list, methods }) => {
            reader.class(constructor, *list, methods, &values)
        }
        None => Ok(()),
    };
    outcome.map_err(|cause| InputError { line: reader.line, column: 1, cause })?;
    Ok(reader.read)
}

struct Reader<'a> {
    schema: &'a Schema,
    read: Read,
    line: usize,
}

fn expected<T>(what: impl std::fmt::Display, found: &Value) -> Result<T, String> {
    let found = found.to_string();
    let start: String = found.chars().take(40).collect();
    Err(format!("expected {what}, found `{start}{}`", if start == found { "" } else { "…" }))
}

fn same_count(call: &Call, values: &[Value]) -> Result<(), String> {
    let names: Vec<_> = call.arguments.iter().map(|(name, _)| name.as_str()).collect();
    match values.len() {
        count if count == names.len() => Ok(()),
        count => Err(format!("expected the arguments ({}), found {count}", names.join(", "))),
    }
}

impl Reader<'_> {
    fn function(&mut self, function: &Call, values: &[Value]) -> Result<(), String> {
        same_count(function, values)?;
        for (line, ((_, form), value)) in (1..).zip(function.arguments.iter().zip(values)) {
            self.line = line;
            self.form(form, value)?;
        }
        Ok(())
    }

    fn class(
        &mut self,
        constructor: &Call,
        list: ListId,
        methods: &[Call],
        values: &[Value],
    ) -> Result<(), String> {
        let [Value::Array(names), Value::Array(arguments)] = values else {
            return Err("expected two lists: the names of the calls, and their arguments".into());
        };
        if names.len() != arguments.len() || names.first().is_none_or(|it| *it != *constructor.name)
        {
            return Err(format!(
                "expected `{}` first, and arguments for each call",
                constructor.name
            ));
        }
        self.length(list, names.len() - 1);
        self.call(constructor, &arguments[0])?;
        for (name, arguments) in names.iter().zip(arguments).skip(1) {
            let Some(choice) = methods.iter().position(|method| *name == *method.name) else {
                self.line = 1;
                return expected("one of the shape's methods", name);
            };
            self.read.columns.choices.push_back(choice);
            self.call(&methods[choice], arguments)?;
        }
        Ok(())
    }

    fn call(&mut self, call: &Call, arguments: &Value) -> Result<(), String> {
        self.line = 2;
        let Value::Array(values) = arguments else { return expected("a list", arguments) };
        same_count(call, values)?;
        call.arguments.iter().zip(values).try_for_each(|((_, form), value)| self.form(form, value))
    }

    fn form(&mut self, form: &Form, value: &Value) -> Result<(), String> {
        match (form, value) {
            (Form::Value(name), _) => self.single(*name, value)?,
            (Form::Boolean(name), Value::Bool(is_true)) => {
                self.push(*name, u8::from(*is_true).to_string())
            }
            (Form::Boolean(_), _) => return expected("`true` or `false`", value),
            (Form::List(list, item), Value::Array(values)) => {
                self.length(*list, values.len());
                values.iter().try_for_each(|value| self.form(item, value))?;
            }
            (Form::Tuple(forms), Value::Array(values)) if forms.len() == values.len() => {
                forms.iter().zip(values).try_for_each(|(form, value)| self.form(form, value))?;
            }
            (Form::Tuple(forms), _) => {
                return expected(format!("a list of {}", forms.len()), value);
            }
            (&Form::Tree { list, value: name, depth }, Value::Array(values)) => {
                let is_node: Vec<_> = values.iter().map(|value| !value.is_null()).collect();
                let Some(nodes) = trees::from_left_to_right(&is_node) else {
                    return expected("a tree in which each node has a parent", value);
                };
                self.length(list, nodes.len());
                for (place, level) in nodes {
                    self.single(name, &values[place])?;
                    self.push(depth, level.to_string());
                }
            }
            (Form::List(..) | Form::Tree { .. }, _) => return expected("a list", value),
        }
        Ok(())
    }

    fn single(&mut self, name: NameId, value: &Value) -> Result<(), String> {
        let own = &self.schema.names[name];
        let text = match value {
            Value::String(word) if own.is_quoted && !word.contains(char::is_control) => {
                word.clone()
            }
            _ if own.is_quoted => return expected(format!("{} as a word", own.spelling), value),
            Value::Number(number) if own.decimals == 0 => number.to_string(),
            Value::Number(number) => {
                let (real, decimals) = (number.as_f64().unwrap_or_default(), own.decimals as usize);
                // Adding 0 takes the sign from -0.0.
                let text = format!("{:.decimals$}", real + 0.0);
                if text.parse() == Ok(real) { text } else { number.to_string() }
            }
            _ => return expected(format!("{} as a number", own.spelling), value),
        };
        self.push(name, text);
        Ok(())
    }

    fn push(&mut self, name: NameId, text: String) {
        self.read.line_of_name[name] = self.line;
        self.read.columns.values[name].push_back(text.into());
    }

    fn length(&mut self, list: ListId, length: usize) {
        self.read.line_of_list[list] = self.line;
        self.read.columns.lengths[list].push_back(length);
    }
}

pub(super) fn write(schema: &Schema, arguments: &Arguments, columns: Columns) -> String {
    let mut writer = Writer { schema, columns, text: String::new() };
    match arguments {
        Arguments::Function(function) => {
            for (_, form) in &function.arguments {
                writer.form(form);
                writer.text.push('\n');
            }
        }
        Arguments::Class { constructor, methods, .. } => {
            let choices = std::mem::take(&mut writer.columns.choices);
            let mut calls = vec![constructor];
            calls.extend(choices.into_iter().map(|choice| &methods[choice]));
            writer.list(&calls, |writer, call| writer.word(&call.name));
            writer.text.push('\n');
            writer.list(&calls, |writer, call| {
                writer.list(&call.arguments, |writer, (_, form)| writer.form(form));
            });
            writer.text.push('\n');
        }
    }
    writer.text
}

struct Writer<'a> {
    schema: &'a Schema,
    columns: Columns<'a>,
    text: String,
}

impl<'a> Writer<'a> {
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        self.text.push('[');
        for (place, item) in items.into_iter().enumerate() {
            if place > 0 {
                self.text.push(',');
            }
            write(self, item);
        }
        self.text.push(']');
    }

    fn word(&mut self, word: &str) {
        self.text += &Value::from(word).to_string();
    }

    fn single(&mut self, name: NameId, value: &str) {
        if self.schema.names[name].is_quoted { self.word(value) } else { self.text += value }
    }

    fn next(&mut self, name: NameId) -> std::borrow::Cow<'a, str> {
        self.columns.values[name].pop_front().unwrap_or_default()
    }

    fn form(&mut self, form: &Form) {
        match *form {
            Form::Value(name) => {
                let value = self.next(name);
                self.single(name, &value);
            }
            Form::Boolean(name) => {
                let is_false = self.next(name) == "0";
                self.text += if is_false { "false" } else { "true" };
            }
            Form::List(list, ref item) => {
                let length = self.columns.lengths[list].pop_front().unwrap_or_default();
                self.list(0..length, |writer, _| writer.form(item));
            }
            Form::Tuple(ref forms) => self.list(forms, Self::form),
            Form::Tree { list, value, depth } => {
                let nodes = 0..self.columns.lengths[list].pop_front().unwrap_or_default();
                let values: Vec<_> = nodes.clone().map(|_| self.next(value)).collect();
                let depths: Vec<_> = nodes.map(|_| self.next(depth).parse().unwrap_or(0)).collect();
                self.list(trees::by_levels(&depths), |writer, node| match node {
                    Some(node) => writer.single(value, &values[node]),
                    None => writer.text += "null",
                });
            }
        }
    }
}
