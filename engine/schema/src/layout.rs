//! Turning the layout lines of a shape into items, names and lists.

use std::ops::Range;

use super::error::{Fault, fault};
use super::expression::{Expression, ListId, NameId};
use super::model::{Field, Item, List, Name, ROOT, Schema, VALUE_LIMIT};
use super::syntax::{self, Length, Line, Node, dots};

pub const MOST_DEPTH: usize = 8;

/// A line of the shape that is not blank.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub indent: usize,
    pub text: &'a str,
}

/// Resolves a count that stands in this list.
pub type Resolve<'a> = fn(&mut Builder<'a>, &Node<'a>, ListId) -> Result<Expression, Fault<'a>>;

/// A schema in the making.
pub struct Builder<'a> {
    pub text: &'a str,
    pub schema: Schema,
    pub count: Resolve<'a>,
    /// The line of a choice whose names are meant, where several lines have the same ones.
    pub alternative: Option<usize>,
    /// Whether `A_i` is the element at an index that runs, and not just each value of `A`.
    pub has_loops: bool,
}

impl<'a> Builder<'a> {
    pub fn source(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    pub fn next_moment(&mut self) -> usize {
        self.schema.steps.push(Vec::new());
        self.schema.steps.len() - 1
    }

    pub fn read_layout(&mut self, lines: &[Code<'a>]) -> Result<(), Fault<'a>> {
        let root = self.open(ROOT, Expression::whole(1));
        self.schema.layout = self.block(lines, root)?;
        self.close(root);
        Ok(())
    }

    pub fn open(&mut self, parent: ListId, count: Expression) -> ListId {
        let start = self.next_moment();
        self.schema.lists.push(List {
            parent,
            count,
            first: 1,
            closing: None,
            start,
            end: usize::MAX,
            names: vec![],
        });
        self.schema.lists.len() - 1
    }

    pub fn close(&mut self, list: ListId) {
        self.schema.lists[list].end = self.next_moment();
    }

    pub fn add_name(&mut self, name: Name) -> NameId {
        let any = (-VALUE_LIMIT, VALUE_LIMIT);
        self.schema.lists[name.scope].names.push(self.schema.names.len());
        self.schema.names.push(Name { range: any, fixed: any, ..name });
        self.schema.names.len() - 1
    }

    fn block(&mut self, mut lines: &[Code<'a>], list: ListId) -> Result<Vec<Item>, Fault<'a>> {
        let mut items = Vec::new();
        while let [line, rest @ ..] = lines {
            if let Some((item, taken)) = self.rows(lines, list)? {
                items.push(item);
                lines = &lines[taken..];
                continue;
            }
            let body = rest.iter().take_while(|inner| inner.indent > line.indent).count();
            items.push(self.item(line.text, &rest[..body], list)?);
            lines = &rest[body..];
        }
        Ok(items)
    }

    /// The first lines as one item, and their number, if they are rows with dots between them.
    fn rows(
        &mut self,
        lines: &[Code<'a>],
        parent: ListId,
    ) -> Result<Option<(Item, usize)>, Fault<'a>> {
        let lines = lines.iter().take_while(|line| line.indent == lines[0].indent);
        let lines: Vec<_> = lines.map(|line| line.text).collect();
        let mut first_lines = lines.iter().take(dots::MOST_FIRST_ROWS + 1);
        let Some(between) = first_lines.position(|line| dots::is_between_rows(line)) else {
            return Ok(None);
        };
        let last = (between..lines.len()).find(|&place| !dots::is_between_rows(lines[place]));
        let Some(last) = last.filter(|_| between > 0) else {
            return fault(lines[between], "expected the first row above this, and the last below");
        };
        let (length, mut fields) =
            match dots::rows(&[&lines[..between], &lines[last..=last]].concat()) {
                Ok(rows) => rows,
                // The rows may start on the next line.
                Err(_) if between > 1 => return Ok(None),
                Err(fault) => return Err(fault),
            };
        if let [syntax::Field::Value(_, lengths)] = &mut fields[..]
            && lengths
                .first()
                .is_some_and(|it| it.count.names().iter().all(|name| self.named(name).is_ok()))
        {
            lengths.insert(0, length);
            return Ok(Some((self.line(lines[0], fields, parent)?, last + 1)));
        }
        let count = (self.count)(self, &length.count, parent)?;
        let list = self.open(parent, count);
        self.schema.lists[list].first = length.first;
        let row = self.line(lines[0], fields, list)?;
        self.close(list);
        Ok(Some((Item::Repeat(list, vec![row]), last + 1)))
    }

    fn item(
        &mut self,
        code: &'a str,
        body: &[Code<'a>],
        parent: ListId,
    ) -> Result<Item, Fault<'a>> {
        let line = syntax::line(code)?;
        if self.schema.around(parent).count() >= MOST_DEPTH && !matches!(line, Line::Fields(_)) {
            return fault(code, format!("blocks may nest at most {MOST_DEPTH} deep"));
        }
        let (list, is_choice, inline) = match line {
            Line::Fields(fields) => {
                return match body.first() {
                    Some(line) => {
                        fault(line.text, "this is indented, but the line above is not `N times:`")
                    }
                    None => self.line(code, fields, parent),
                };
            }
            Line::Times(count, is_choice, inline) => {
                let count = count.map(|count| (self.count)(self, &count, parent)).transpose()?;
                (self.open(parent, count.unwrap_or(Expression::whole(1))), is_choice, inline)
            }
            Line::Until(closing, inline) => {
                let (moment, source) = (self.next_moment(), self.source(code));
                let rounds = self.add_name(Name {
                    source,
                    moment,
                    list: parent,
                    scope: parent,
                    ..Name::default()
                });
                let list = self.open(parent, Expression::Name(rounds));
                self.schema.lists[list].closing =
                    Some(closing.into_iter().map(str::to_owned).collect());
                (list, false, inline)
            }
            Line::Rule(_) | Line::Matches(..) => {
                return fault(code, "expected a line of the layout; rules come after it");
            }
        };
        let item = match (inline, body) {
            ("", []) => {
                return fault(code, "expected what is repeated, after the colon or indented below");
            }
            ("", _) if is_choice => Item::Choice(list, self.alternatives(body, list)?),
            ("", _) => Item::Repeat(list, self.block(body, list)?),
            _ if is_choice => {
                return fault(inline, "put each of the lines on its own, indented below");
            }
            _ => Item::Repeat(list, vec![self.item(inline, body, list)?]),
        };
        self.close(list);
        Ok(item)
    }

    fn alternatives(
        &mut self,
        body: &[Code<'a>],
        list: ListId,
    ) -> Result<Vec<Vec<Field>>, Fault<'a>> {
        let mut lines: Vec<Vec<Field>> = Vec::new();
        for line in body {
            self.alternative = Some(lines.len());
            let item = match syntax::line(line.text)? {
                Line::Fields(fields) => Some(self.line(line.text, fields, list)?),
                _ => None,
            };
            let Some(Item::Line(fields)) = item else {
                return fault(line.text, "expected one line of values, such as `\"set\" P X`");
            };
            let differ = |pair: (&Field, &Field)| matches!(pair, (Field::Literal(a), Field::Literal(b)) if a != b);
            let is_like = |other: &Vec<Field>| {
                other.len() == fields.len() && !other.iter().zip(&fields).any(differ)
            };
            if lines.iter().any(is_like) {
                return fault(
                    line.text,
                    "nothing tells this line from an earlier one; start each with its own word or number",
                );
            }
            lines.push(fields);
        }
        self.alternative = None;
        Ok(lines)
    }

    fn line(
        &mut self,
        code: &'a str,
        written: Vec<syntax::Field<'a>>,
        list: ListId,
    ) -> Result<Item, Fault<'a>> {
        let (mut fields, is_alone) = (Vec::new(), written.len() == 1);
        for field in written {
            let (spelling, lengths) = match field {
                syntax::Field::Literal(text) => {
                    fields.extend(
                        text.split_whitespace().map(|word| Field::Literal(word.to_owned())),
                    );
                    continue;
                }
                syntax::Field::Value(spelling, lengths) => (spelling, lengths),
            };
            let counts = lengths.iter().map(|length| (self.count)(self, &length.count, list));
            let counts = counts.collect::<Result<Vec<_>, _>>()?;
            let mut lists = vec![list];
            for (count, Length { first, .. }) in counts.into_iter().zip(lengths) {
                let inner = self.open(lists[lists.len() - 1], count);
                self.schema.lists[inner].first = first;
                lists.push(inner);
            }
            let name =
                self.declare(spelling, lists[lists.len() - 1], *lists.get(1).unwrap_or(&list))?;
            lists[1..].iter().rev().for_each(|&list| self.close(list));
            match lists[..] {
                [_] => fields.push(Field::Value(name)),
                [_, _] => fields.push(Field::Array(name)),
                [_, rows, ..] if is_alone => {
                    return Ok(Item::Repeat(rows, vec![Item::Line(vec![Field::Array(name)])]));
                }
                _ => return fault(code, "a grid takes whole lines; put it on a line of its own"),
            }
        }
        Ok(Item::Line(fields))
    }

    pub fn declare(
        &mut self,
        spelling: &'a str,
        list: ListId,
        scope: ListId,
    ) -> Result<NameId, Fault<'a>> {
        let alternative = self.alternative;
        let clashes = |other: &Name| {
            let is_rival = other.alternative.zip(alternative).is_some_and(|(a, b)| a != b);
            other.spelling == spelling && !(is_rival && other.list == list)
        };
        if self.schema.names.iter().any(clashes) {
            return fault(
                spelling,
                format!("`{spelling}` is used twice; give this one another name"),
            );
        }
        let (moment, source, spelling) =
            (self.next_moment(), self.source(spelling), spelling.to_owned());
        Ok(self.add_name(Name {
            spelling,
            source,
            moment,
            list,
            scope,
            alternative,
            ..Name::default()
        }))
    }
}
