//! Columns from and to the plain text of a layout.

use std::ops::Range;

use base::failure::InputError;
use schema::expression::{Expression, ListId, NameId};
use schema::model::{Field, Item, QUOTE, Schema};

use super::Columns;
use super::json::Read;
use crate::check::{self, Listener};
use crate::edit::outline::Number;
use crate::state::{State, first_true};

/// `None` if the text is invalid.
pub fn read<'a>(schema: &Schema, text: &'a str) -> Option<Columns<'a>> {
    let rounds = vec![0; schema.lists.len()];
    let mut reader = Reader { text, columns: Columns::new(schema), rounds };
    check::exactly(schema, text, &mut reader).ok()?;
    Some(reader.columns)
}

struct Reader<'a> {
    text: &'a str,
    columns: Columns<'a>,
    /// By list. Its end is heard as one more round.
    rounds: Vec<usize>,
}

impl Listener for Reader<'_> {
    fn value(&mut self, name: NameId, bytes: Range<usize>) {
        self.columns.values[name].push_back(self.text[bytes].into());
    }

    fn round(&mut self, list: ListId, _: usize) {
        self.rounds[list] += 1;
    }

    fn end(&mut self, list: ListId) {
        self.columns.lengths[list].push_back(std::mem::take(&mut self.rounds[list]) - 1);
    }

    fn choice(&mut self, line: usize) {
        self.columns.choices.push_back(line);
    }
}

#[derive(Default)]
pub struct Written {
    pub text: String,
    /// For each of its lines, the line of the JSON that it comes from.
    pub lines: Vec<usize>,
}

pub fn write(schema: &Schema, read: Read) -> Result<Written, InputError> {
    let mut writer =
        Writer { state: State::new(schema), read, written: Written::default(), line: 1 };
    writer.items(&schema.layout)?;
    Ok(writer.written)
}

struct Writer<'a> {
    state: State<'a>,
    read: Read,
    written: Written,
    line: usize,
}

impl Writer<'_> {
    fn items(&mut self, items: &[Item]) -> Result<(), InputError> {
        items.iter().try_for_each(|item| match item {
            Item::Line(fields) => self.fields(fields),
            Item::Repeat(list, body) => (0..self.length(*list)?).try_for_each(|_| self.items(body)),
            Item::Choice(list, lines) => (0..self.length(*list)?).try_for_each(|_| {
                let choice = self.read.columns.choices.pop_front().unwrap_or_default();
                self.fields(&lines[choice])
            }),
        })
    }

    /// The length of the list, if that is what its count says.
    fn length(&mut self, list: ListId) -> Result<usize, InputError> {
        let own = &self.state.schema.lists[list];
        let found = self.read.columns.lengths[list].pop_front().unwrap_or_default();
        self.line = self.read.line_of_list[list];
        self.state.enter(list);
        match self.state.bounds(&own.count).0 {
            wanted if wanted == found as i128 => Ok(found),
            wanted => Err(InputError {
                line: self.line,
                column: 1,
                cause: format!("expected a list of length {wanted}, found one of length {found}"),
            }),
        }
    }

    fn fields(&mut self, fields: &[Field]) -> Result<(), InputError> {
        for field in fields {
            match *field {
                Field::Literal(ref literal) => self.written.text += &format!("{literal} "),
                Field::Value(name) => self.value(name),
                Field::Array(name) => {
                    for _ in 0..self.length(self.state.schema.names[name].list)? {
                        self.value(name);
                    }
                }
            }
        }
        if self.written.text.ends_with(' ') {
            self.written.text.pop();
        }
        self.written.text.push('\n');
        self.written.lines.push(self.line);
        Ok(())
    }

    fn value(&mut self, name: NameId) {
        let own = &self.state.schema.names[name];
        let value = match self.read.columns.values[name].pop_front() {
            Some(value) => {
                self.line = self.read.line_of_name[name];
                value
            }
            None => self.size(name).to_string().into(),
        };
        if own.is_quoted {
            self.state.push(name, value.chars().count() as i128);
            self.written.text.extend([QUOTE, &value, QUOTE]);
        } else {
            self.state.push(name, Number::parse(&value).map_or(0, |number| number.units));
            self.written.text.push_str(&value);
        }
        self.written.text.push(' ');
    }

    /// A size that is no argument follows from the next list or word that it counts.
    fn size(&mut self, name: NameId) -> i128 {
        let schema = self.state.schema;
        let Read { columns, line_of_list, line_of_name } = &self.read;
        let of_lists = schema.lists.iter().enumerate().filter_map(|(list, own)| {
            Some((own.count.clone(), *columns.lengths[list].front()?, line_of_list[list]))
        });
        let of_words = schema.names.iter().enumerate().filter_map(|(word, own)| {
            let length = columns.values[word].front()?.chars().count();
            Some((own.pattern.as_ref()?.lengths().0, length, line_of_name[word]))
        });
        let follows_it = |count: &Expression| {
            count.mentions(name) && count.names().iter().all(|&other| other <= name)
        };
        let Some((count, length, line)) = of_lists.chain(of_words).find(|it| follows_it(&it.0))
        else {
            return schema.names[name].range.0;
        };
        self.line = line;
        if count == Expression::Name(name) {
            return length as i128;
        }
        self.state.now = schema.names[name].moment - 1;
        let size = first_true((0, 1 << 40), |size| {
            self.state.focus = Some((name, (size, size)));
            self.state.bounds(&count).0 >= length as i128
        });
        self.state.focus = None;
        size
    }
}
