//! Turning a layout of arguments into an ordinary one, in which the sizes stand first.
//!
//! A binary tree becomes its nodes from left to right, each with its depth. The root is the first
//! node of the least depth, so any such list is a tree, and one with sorted values is a search tree.

use super::error::{Fault, fault};
use super::expression::{Expression, ListId, NameId, Relation};
use super::layout::{Builder, Code};
use super::model::{Arguments, Call, Field, Form, Item, Name, PromiseKind, ROOT, Rule};
use super::syntax::arguments::{self as written, Argument};
use super::syntax::{self, Line, Node};

/// How many of the lines are a layout of arguments.
pub fn layout_length(lines: &[Code]) -> usize {
    match lines {
        [first, calls, rest @ ..] if written::is_constructor(first.text) => {
            2 + rest.iter().take_while(|line| line.indent > calls.indent).count()
        }
        _ => lines.iter().take_while(|line| written::is_argument(line.text)).count(),
    }
}

impl<'a> Builder<'a> {
    pub fn read_arguments(
        &mut self,
        lines: &[Code<'a>],
        rules: &[Line<'a>],
    ) -> Result<(), Fault<'a>> {
        self.open(ROOT, Expression::whole(1));
        let arguments = match written::is_constructor(lines[0].text) {
            true => self.class(lines, rules)?,
            false => {
                let arguments = lines.iter().map(|line| written::argument(line.text));
                let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
                Arguments::Function(self.first_call("", &arguments, rules)?)
            }
        };
        self.schema.arguments = Some(arguments);
        self.close(ROOT);
        Ok(())
    }

    fn class(&mut self, lines: &[Code<'a>], rules: &[Line<'a>]) -> Result<Arguments, Fault<'a>> {
        let constructor = written::constructor(lines[0].text)?;
        let constructor = self.first_call(constructor.name, &constructor.arguments, rules)?;
        let count = written::count_of_calls(lines[1].text)?;
        let sizes = self.declare_sizes(count.names(), ROOT)?;
        self.schema.layout.extend(sizes);
        let count = self.count(&count, ROOT)?;
        let list = self.open(ROOT, count);

        let (mut methods, mut choices) = (Vec::<Call>::new(), Vec::new());
        for line in &lines[2..] {
            let method = written::method(line.text)?;
            if methods.iter().any(|other| other.name == method.name) {
                return fault(method.name, "an earlier line has this method already");
            }
            self.alternative = Some(methods.len());
            let mut items = Vec::new();
            methods.push(self.call_of(method.name, &method.arguments, list, &mut items)?);
            let mut fields = vec![Field::Literal(method.name.to_owned())];
            for item in items {
                let Item::Line(more) = item else {
                    return fault(line.text, "a method may take numbers, words and flat lists");
                };
                fields.extend(more);
            }
            choices.push(fields);
        }
        if methods.is_empty() {
            return fault(lines[1].text, "expected the methods, indented below, as in `push(x)`");
        }
        self.alternative = None;
        self.close(list);
        self.schema.layout.push(Item::Choice(list, choices));
        Ok(Arguments::Class { constructor, list, methods })
    }

    /// The function or the constructor. What its lists depend on is drawn before them.
    fn first_call(
        &mut self,
        name: &str,
        arguments: &[Argument<'a>],
        rules: &[Line<'a>],
    ) -> Result<Call, Fault<'a>> {
        let is_single = |name: &str| {
            let is_it =
                |it: &Argument| matches!(it.form, written::Form::Number | written::Form::Word);
            arguments.iter().any(|argument| argument.name == name && is_it(argument))
        };
        let mut sizes: Vec<_> = arguments.iter().flat_map(|it| shared_sizes(&it.form)).collect();
        sizes.extend(rules.iter().flat_map(lengths_of_words));
        let mut items = Vec::new();
        for argument in arguments.iter().filter(|it| matches!(it.form, written::Form::Number)) {
            let bounds_a_list =
                |rule| lesser_names(rule, argument.name).iter().any(|it| !is_single(it));
            if sizes.contains(&argument.name) || rules.iter().any(bounds_a_list) {
                let name = self.declare(argument.name, ROOT, ROOT)?;
                items.push(Item::Line(vec![Field::Value(name)]));
            }
        }
        sizes.retain(|size| arguments.iter().all(|argument| argument.name != *size));
        items.extend(self.declare_sizes(sizes, ROOT)?);
        let call = self.call_of(name, arguments, ROOT, &mut items)?;
        self.schema.layout = items;
        Ok(call)
    }

    fn call_of(
        &mut self,
        name: &str,
        arguments: &[Argument<'a>],
        list: ListId,
        items: &mut Vec<Item>,
    ) -> Result<Call, Fault<'a>> {
        let mut call = Call { name: name.to_owned(), arguments: Vec::new() };
        for Argument { name, form } in arguments {
            let source = self.source(name);
            let form = match self.schema.names.iter().position(|it| it.source == source) {
                Some(early) => Form::Value(early),
                None => self.form(name, form, list, items)?,
            };
            call.arguments.push(((*name).to_owned(), form));
        }
        Ok(call)
    }

    /// A line for each of these names that is new.
    fn declare_sizes(&mut self, names: Vec<&'a str>, list: ListId) -> Result<Vec<Item>, Fault<'a>> {
        let mut items = Vec::new();
        for spelling in names {
            let is_it = |name: &Name| {
                name.spelling == spelling
                    && (name.list == ROOT || name.alternative == self.alternative)
            };
            if !self.schema.names.iter().any(is_it) {
                items.push(Item::Line(vec![Field::Value(self.declare(spelling, list, list)?)]));
            }
        }
        Ok(items)
    }

    /// Adds the items that hold one value of this form.
    fn form(
        &mut self,
        name: &'a str,
        form: &written::Form<'a>,
        list: ListId,
        items: &mut Vec<Item>,
    ) -> Result<Form, Fault<'a>> {
        match form {
            written::Form::Tuple(names) => {
                let names = names.iter().map(|name| self.declare(name, list, list));
                let names = names.collect::<Result<Vec<_>, _>>()?;
                items.push(Item::Line(names.iter().copied().map(Field::Value).collect()));
                Ok(Form::Tuple(names.into_iter().map(Form::Value).collect()))
            }
            written::Form::Tree { count, is_search_tree } => {
                self.tree(name, count, *is_search_tree, list, items)
            }
            written::Form::List { .. } => {
                items.extend(self.declare_sizes(shared_sizes(form), list)?);
                let (item, form) = self.list(name, form, list, None)?;
                items.push(item);
                Ok(form)
            }
            single => {
                let (name, form) = self.single(name, single, list, list)?;
                items.push(Item::Line(vec![Field::Value(name)]));
                Ok(form)
            }
        }
    }

    fn single(
        &mut self,
        spelling: &'a str,
        form: &written::Form,
        list: ListId,
        scope: ListId,
    ) -> Result<(NameId, Form), Fault<'a>> {
        let name = self.declare(spelling, list, scope)?;
        self.schema.names[name].is_quoted = matches!(form, written::Form::Word);
        if matches!(form, written::Form::Boolean) {
            self.guide(name, Expression::whole(1));
            return Ok((name, Form::Boolean(name)));
        }
        Ok((name, Form::Value(name)))
    }

    /// `grid` is the list of rows, if this is a row of a grid.
    fn list(
        &mut self,
        name: &'a str,
        form: &written::Form<'a>,
        parent: ListId,
        grid: Option<ListId>,
    ) -> Result<(Item, Form), Fault<'a>> {
        let written::Form::List { count, item, has_ragged_rows } = form else {
            return fault(name, "expected a list");
        };
        if self.schema.around(parent).count() >= super::layout::MOST_DEPTH {
            return fault(count.text, "the lists nest too deep");
        }
        let count = self.count(count, parent)?;
        let list = self.open(parent, count);
        let (item, form) = match &**item {
            written::Form::Number | written::Form::Word | written::Form::Boolean => {
                let (name, form) = self.single(name, item, list, grid.unwrap_or(list))?;
                (Item::Line(vec![Field::Array(name)]), form)
            }
            written::Form::List { .. } if !has_ragged_rows => {
                let (row, form) = self.list(name, item, list, Some(list))?;
                (Item::Repeat(list, vec![row]), form)
            }
            _ => {
                let mut body = Vec::new();
                let form = self.form(name, item, list, &mut body)?;
                (Item::Repeat(list, body), form)
            }
        };
        self.close(list);
        Ok((item, Form::List(list, Box::new(form))))
    }

    fn tree(
        &mut self,
        name: &'a str,
        count: &Node<'a>,
        is_search_tree: bool,
        parent: ListId,
        items: &mut Vec<Item>,
    ) -> Result<Form, Fault<'a>> {
        items.extend(self.declare_sizes(count.names(), parent)?);
        let count = self.count(count, parent)?;
        let list = self.open(parent, count.clone());
        let value = self.declare(name, list, list)?;
        let (moment, source) = (self.next_moment(), self.source(name));
        let depth = self.add_name(Name {
            source,
            moment,
            list,
            scope: list,
            depth_of: Some(value),
            ..Name::default()
        });
        self.guide(depth, count.plus(-1));
        self.close(list);
        if is_search_tree {
            for kind in [PromiseKind::Distinct, PromiseKind::Sorted] {
                self.add_promise(kind, vec![value], Vec::new(), name);
            }
        }
        items.push(Item::Repeat(
            list,
            vec![Item::Line(vec![Field::Value(value), Field::Value(depth)])],
        ));
        Ok(Form::Tree { list, value, depth })
    }

    /// Has a name drawn from 0 up to this. Any other value would mean as much.
    fn guide(&mut self, name: NameId, most: Expression) {
        let Name { list, source, .. } = &self.schema.names[name];
        let bounds = [(Relation::AtLeast, Expression::whole(0)), (Relation::AtMost, most)];
        let hint =
            |(relation, bound)| Rule::hint(Expression::Name(name), relation, bound, *list, source);
        self.schema.rules.extend(bounds.map(hint));
    }
}

/// The names in the counts, but for those that each row has to itself.
fn shared_sizes<'a>(form: &written::Form<'a>) -> Vec<&'a str> {
    match form {
        written::Form::Tree { count, .. }
        | written::Form::List { count, has_ragged_rows: true, .. } => count.names(),
        written::Form::List { count, item, .. } => [count.names(), shared_sizes(item)].concat(),
        _ => Vec::new(),
    }
}

/// The `n` in `s matches [a-z]{n}`.
fn lengths_of_words<'a>(rule: &Line<'a>) -> Vec<&'a str> {
    let Line::Matches(_, pattern) = rule else { return Vec::new() };
    let count = pattern.strip_suffix('}').and_then(|start| start.rsplit_once('{'));
    let count = count.filter(|(_, count)| !count.contains('|'));
    count
        .and_then(|(_, count)| syntax::lone_expression(count).ok())
        .map_or(Vec::new(), |it| it.names())
}

/// The names that a rule puts below this one.
fn lesser_names<'a>(rule: &Line<'a>, name: &str) -> Vec<&'a str> {
    let Line::Rule(rule) = rule else { return Vec::new() };
    let mut lesser = Vec::new();
    for chain in &rule.chains {
        let rising = 1 + chain[1..].iter().take_while(|link| link.0.rises()).count();
        let lists =
            chain[..rising].iter().map(|link| link.1.iter().flat_map(Node::names).collect());
        let lists: Vec<Vec<_>> = lists.collect();
        let place = lists.iter().skip(1).position(|names| names.contains(&name));
        lesser.extend(place.into_iter().flat_map(|place| lists[..=place].concat()));
    }
    lesser
}
