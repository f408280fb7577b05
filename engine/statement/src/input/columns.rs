//! What each name of a layout has in the samples. The layout needs no rules for that.

use std::collections::BTreeSet;

use schema::expression::{Expression, ListId, NameId, Operator};
use schema::model::{Field, Item, ROOT, Schema};

use crate::letters;

pub struct Column {
    pub name: String,
    /// How many indices pick one of its values in a test.
    pub dimensions: usize,
    /// Names of one list have the same.
    pub list: ListId,
    /// The names in its list's count.
    pub counts: Vec<String>,
    pub is_count: bool,
    pub values: Vec<String>,
    /// The earlier names that are always as much as its values are long.
    pub lengths: Vec<String>,
}

impl Column {
    pub fn is_whole(&self) -> bool {
        let is_plain = |value: &String| crate::regex!(r"^(?:0|-?[1-9]\d*)$").is_match(value);
        self.values.iter().all(is_plain)
    }

    pub fn is_number(&self) -> bool {
        let is_number =
            |value: &String| crate::regex!(r"^-?(?:0|[1-9]\d*)(?:\.\d+)?$").is_match(value);
        self.values.iter().all(is_number)
    }

    /// The narrowest rule that its values meet.
    pub fn range_in_samples(&self) -> String {
        let (name, values) = (&self.name, &self.values);
        let size = |value: &&String| value.parse::<f64>().unwrap_or_default();
        let mut numbers: Vec<_> = values.iter().collect();
        numbers.sort_by(|a, b| size(a).total_cmp(&size(b)));
        let is_grid = self.dimensions == 1
            && !self.lengths.is_empty()
            && values.iter().any(|it| it.len() > 2);
        let rule = match (numbers.first(), numbers.last()) {
            (Some(least), Some(most)) if self.is_number() && !is_grid => {
                format!("{least} <= {name} <= {most}")
            }
            _ => {
                let class = letters::written(
                    &values.iter().flat_map(|it| it.chars()).collect::<BTreeSet<_>>(),
                );
                let lengths = values.iter().map(|value| value.chars().count());
                let [least, most] =
                    [lengths.clone().min(), lengths.max()].map(Option::unwrap_or_default);
                let length = self.lengths.last().cloned().unwrap_or(format!("{least},{most}"));
                let line =
                    if values.iter().any(|value| value.contains(' ')) { "line " } else { "" };
                return format!("{name} matches {line}{class}{{{length}}}");
            }
        };
        format!("{rule}  # as in the samples")
    }
}

/// `None` unless every sample has this layout.
pub fn read(layout: &[String], samples: &[String]) -> Option<Vec<Column>> {
    let schema = &schema::compile::schema(&layout.join("\n")).ok()?;
    let names = schema.names.len();
    let mut reader = Reader {
        schema,
        lines: Vec::new(),
        values: vec![Vec::new(); names],
        lengths: vec![None; names],
        rounds: 0,
    };
    for sample in samples {
        reader.lines =
            sample.lines().map(str::trim).filter(|line| !line.is_empty()).rev().collect();
        reader.rounds = sample.len() + 100;
        reader.items(&schema.layout).filter(|()| reader.lines.is_empty())?;
    }
    let spellings = |names: Vec<NameId>| {
        names.into_iter().map(|it| schema.names[it].spelling.clone()).collect()
    };
    let column = |(id, name): (NameId, &schema::model::Name)| {
        let has_lists = schema.lists.iter().skip(1).any(|list| list.parent == name.list);
        let is_single = name.scope == ROOT || (has_lists && name.list == name.scope);
        Column {
            name: name.spelling.clone(),
            dimensions: if is_single { 0 } else { schema.lengths(id).count() },
            list: name.list,
            counts: spellings(schema.lists[name.list].count.names()),
            is_count: schema.lists.iter().any(|list| list.count.mentions(id)),
            values: reader.values[id].iter().map(|&value| value.to_owned()).collect(),
            lengths: spellings(reader.lengths[id].clone().unwrap_or_default()),
        }
    };
    Some(
        schema
            .names
            .iter()
            .enumerate()
            .filter(|it| !it.1.spelling.is_empty())
            .map(column)
            .collect(),
    )
}

struct Reader<'a> {
    schema: &'a Schema,
    /// What is left of a sample, last line first.
    lines: Vec<&'a str>,
    values: Vec<Vec<&'a str>>,
    lengths: Vec<Option<Vec<NameId>>>,
    /// A round may take no line, so only so many are allowed.
    rounds: usize,
}

impl<'a> Reader<'a> {
    fn items(&mut self, items: &[Item]) -> Option<()> {
        items.iter().try_for_each(|item| match item {
            Item::Line(fields) => self.line(fields),
            Item::Repeat(list, body) => self.repeat(*list, |reader| reader.items(body)),
            Item::Choice(list, lines) => self.repeat(*list, |reader| {
                let first =
                    Field::Literal(reader.lines.last()?.split_whitespace().next()?.to_owned());
                reader.line(lines.iter().find(|fields| fields.first() == Some(&first))?)
            }),
        })
    }

    fn repeat(
        &mut self,
        list: ListId,
        mut round: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let own = &self.schema.lists[list];
        let mut counted_round = |reader: &mut Self| {
            reader.rounds = reader.rounds.checked_sub(1)?;
            round(reader)
        };
        let Some(closing) = &own.closing else {
            return (0..self.count(&own.count)?).try_for_each(|_| counted_round(self));
        };
        while self.lines.last().is_some_and(|line| !line.split_whitespace().eq(closing)) {
            counted_round(self)?;
        }
        (self.lines.pop().is_some() || closing.is_empty()).then_some(())
    }

    fn count(&self, count: &Expression) -> Option<i64> {
        match count {
            Expression::Number(digits, 0) => i64::try_from(*digits).ok(),
            Expression::Name(name) => self.values[*name].last()?.parse().ok(),
            Expression::Binary(operator, sides) => {
                let (left, right) = (self.count(&sides[0])?, self.count(&sides[1])?);
                match operator {
                    Operator::Add => left.checked_add(right),
                    Operator::Subtract => left.checked_sub(right),
                    Operator::Multiply => left.checked_mul(right),
                    Operator::Divide => left.checked_div(right),
                    Operator::Power => left.checked_pow(right.try_into().ok()?),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn line(&mut self, fields: &[Field]) -> Option<()> {
        let count_of = |reader: &Self, name: NameId| {
            reader.count(&reader.schema.lists[reader.schema.names[name].list].count)
        };
        match *fields {
            [Field::Array(name)] if count_of(self, name) == Some(0) => return Some(()),
            [Field::Value(name)]
                if self.schema.names[name].spelling.starts_with(super::guess::TEXT) =>
            {
                let line = self.lines.pop()?;
                self.add(name, line);
                return Some(());
            }
            _ => {}
        }
        let mut tokens = self.lines.pop()?.split_whitespace();
        for field in fields {
            match *field {
                Field::Literal(ref literal) => {
                    _ = tokens.next().filter(|token| token == literal)?
                }
                Field::Value(name) => self.add(name, tokens.next()?),
                Field::Array(name) => {
                    for _ in 0..count_of(self, name)? {
                        self.add(name, tokens.next()?);
                    }
                }
            }
        }
        tokens.next().is_none().then_some(())
    }

    fn add(&mut self, name: NameId, value: &'a str) {
        let length = value.chars().count().to_string();
        let values = &self.values;
        let names = self.lengths[name].get_or_insert_with(|| (0..name).collect());
        names.retain(|&other| values[other].last() == Some(&length.as_str()));
        self.values[name].push(value);
    }
}
