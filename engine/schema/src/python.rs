//! A shape as a validator in Python, for a package that must work without crosscheck.

use std::fmt::Write;

use super::expression::{Element, Expression, ListId, NameId, Operator, Relation, Total};
use super::model::{Field, Item, Loop, PromiseKind, ROOT, Schema, Step};
use super::pattern::Pattern;

const PRELUDE: &str = include_str!("python/prelude.py");

pub fn validator(schema: &Schema) -> String {
    let mut writer = Writer { schema, code: format!("{PRELUDE}\n\n"), depth: 0 };
    writer.enter(ROOT);
    writer.steps(0);
    writer.items(&schema.layout);
    writer.steps(schema.lists[ROOT].end);
    writer.say("finish()");
    writer.code
}

/// Each name's values are the list `v0`, `v1`, …, and each list's place is `i0`, `i1`, ….
struct Writer<'a> {
    schema: &'a Schema,
    code: String,
    depth: usize,
}

/// A JSON string is a Python string too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn sign(relation: Relation) -> &'static str {
    match relation {
        Relation::Below => "<",
        Relation::AtMost => "<=",
        Relation::Equals => "==",
        Relation::Differs => "!=",
        Relation::AtLeast => ">=",
        Relation::Above => ">",
    }
}

impl Writer<'_> {
    fn say(&mut self, line: impl std::fmt::Display) {
        _ = writeln!(self.code, "{}{line}", "    ".repeat(self.depth));
    }

    fn indented(&mut self, head: String, body: impl FnOnce(&mut Self)) {
        self.say(head);
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    fn enter(&mut self, list: ListId) {
        self.schema.lists[list]
            .names
            .iter()
            .for_each(|name| self.say(format_args!("v{name} = []")));
    }

    fn items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Line(fields) => self.line(fields),
                Item::Repeat(list, body) => self.repeat(*list, |writer| writer.items(body)),
                Item::Choice(list, lines) => self.repeat(*list, |writer| writer.choice(lines)),
            }
        }
    }

    fn repeat(&mut self, list: ListId, round: impl FnOnce(&mut Self)) {
        let own = &self.schema.lists[list];
        self.enter(list);
        let rounds = match &own.closing {
            Some(closing) => format!("until({})", quoted(&closing.join(" "))),
            None => format!("rounds({})", self.expression(&own.count, false)),
        };
        self.indented(format!("for i{list} in {rounds}:"), round);
        self.steps(own.end);
    }

    fn choice(&mut self, lines: &[Vec<Field>]) {
        let form = |fields: &Vec<Field>| {
            let plain = fields.iter().map_while(|field| match field {
                Field::Literal(literal) => Some(quoted(literal)),
                Field::Value(_) => Some("None".to_owned()),
                Field::Array(_) => None,
            });
            format!("([{}], {})", plain.collect::<Vec<_>>().join(", "), fields.len())
        };
        self.say(format_args!(
            "kind = choose([{}])",
            lines.iter().map(form).collect::<Vec<_>>().join(", ")
        ));
        for (place, fields) in lines.iter().enumerate() {
            self.indented(format!("if kind == {place}:"), |writer| writer.line(fields));
        }
    }

    fn line(&mut self, fields: &[Field]) {
        self.say("start_line()");
        for field in fields {
            match *field {
                Field::Literal(ref it) => {
                    self.say(format_args!("require(token() == {0}, {0})", quoted(it)))
                }
                Field::Value(name) => self.value(name),
                Field::Array(name) => {
                    self.repeat(self.schema.names[name].list, |writer| writer.value(name))
                }
            }
        }
        self.say("end_line()");
    }

    fn value(&mut self, name: NameId) {
        let own = &self.schema.names[name];
        let read = match &own.pattern {
            Some(pattern) if own.is_text => format!("rest_of_line({})", self.pattern(pattern)),
            Some(pattern) => format!("word({})", self.pattern(pattern)),
            None => format!("number({})", own.decimals),
        };
        self.say(format_args!("v{name}.append({read})"));
        let (least, most) = own.fixed;
        if own.fixed != (-super::model::VALUE_LIMIT, super::model::VALUE_LIMIT) {
            let (value, scale) =
                (self.expression(&Expression::Name(name), false), 10_i128.pow(own.decimals));
            let scale = if scale == 1 { String::new() } else { format!(" * {scale}") };
            self.say(format_args!(
                "require({least} <= {value}{scale} <= {most}, {})",
                quoted(&format!("the bounds of {}", own.spelling))
            ));
        }
        self.steps(own.moment);
    }

    fn steps(&mut self, moment: usize) {
        let schema = self.schema;
        for &step in &schema.steps[moment] {
            let (test, source) = match step {
                Step::Derive(name) => {
                    let formula =
                        schema.names[name].formula.as_ref().map(|it| self.expression(it, false));
                    self.say(format_args!("v{name}.append({})", formula.unwrap_or_default()));
                    continue;
                }
                Step::Rule(rule) => {
                    let rule = &schema.rules[rule];
                    let [left, right] =
                        rule.sides.each_ref().map(|side| self.expression(side, rule.is_real));
                    let mut test = format!("{left} {} {right}", sign(rule.relation));
                    if !rule.elements.is_empty() {
                        test = format!("holds(lambda: {test})");
                    }
                    for Loop { letter, first, last } in rule.loops.iter().rev() {
                        let last = self.expression(last, false);
                        test = format!(
                            "all({test} for index{letter} in indices({first}, lambda: {last}))"
                        );
                    }
                    if let Some(name) = rule.each {
                        test = format!("all({test} for each in range(len(v{name})))");
                    }
                    (test, &rule.source)
                }
                Step::Promise(promise) => {
                    let promise = &schema.promises[promise];
                    let is_rooted = promise.route.len() == 1;
                    let function = if is_rooted { "rooted" } else { promise.kind.word() };
                    let has_ends = is_rooted
                        || matches!(
                            promise.kind,
                            PromiseKind::Permutation | PromiseKind::Tree | PromiseKind::Connected
                        );
                    let ends = promise
                        .ends
                        .iter()
                        .flatten()
                        .filter(|_| has_ends)
                        .chain(&promise.route)
                        .map(|it| self.expression(it, false));
                    let arguments: Vec<_> =
                        promise.names.iter().map(|name| format!("v{name}")).chain(ends).collect();
                    (format!("is_{function}({})", arguments.join(", ")), &promise.source)
                }
            };
            self.say(format_args!("require({test}, {})", quoted(&schema.text[source.clone()])));
        }
    }

    fn expression(&self, expression: &Expression, is_real: bool) -> String {
        let is_word = |name: NameId| self.schema.names[name].pattern.is_some();
        let value = |name, place: &str| {
            if is_word(name) {
                format!("len(v{name}[{place}])")
            } else {
                format!("v{name}[{place}]")
            }
        };
        let all =
            |name| if is_word(name) { format!("map(len, v{name})") } else { format!("v{name}") };
        match *expression {
            Expression::Number(digits, 0) => format!("({digits})"),
            Expression::Number(digits, decimals) => format!("Fraction({digits}, 10**{decimals})"),
            Expression::Name(name) => value(name, "-1"),
            Expression::Beside(name, other) => value(name, &format!("len(v{other}) - 1")),
            Expression::Each(name) => value(name, "each"),
            Expression::Spelling(name) => format!("v{name}[-1]"),
            Expression::Place(list) => format!("i{list}"),
            Expression::Total(Total::Count, name) => format!("len(v{name})"),
            Expression::Total(Total::Sum, name) => format!("sum({})", all(name)),
            Expression::Total(Total::Least, name) => format!("min({}, default=0)", all(name)),
            Expression::Total(Total::Most, name) => format!("max({}, default=0)", all(name)),
            Expression::Letters(name, ref letters) => {
                format!("letters(v{name}, {})", quoted(letters))
            }
            Expression::Index(letter) => format!("index{letter}"),
            Expression::Element(ref element) => self.element(element),
            Expression::Absolute(ref inner) => format!("abs({})", self.expression(inner, is_real)),
            Expression::Binary(operator, ref sides) => {
                let [left, right] = sides.each_ref().map(|side| self.expression(side, is_real));
                match operator {
                    Operator::Add => format!("({left} + {right})"),
                    Operator::Subtract => format!("({left} - {right})"),
                    Operator::Multiply => format!("({left} * {right})"),
                    Operator::Divide if is_real => format!("ratio({left}, {right})"),
                    Operator::Divide => format!("(ratio({left}, {right}) // 1)"),
                    Operator::Remainder => format!("remainder({left}, {right})"),
                    Operator::Power => format!("power({left}, {right})"),
                    Operator::Min => format!("min({left}, {right})"),
                    Operator::Max => format!("max({left}, {right})"),
                    Operator::Test(relation) => format!("int({left} {} {right})", sign(relation)),
                }
            }
        }
    }

    fn element(&self, element: &Element) -> String {
        let (name, own) = (element.name, &self.schema.names[element.name]);
        let index = |index| self.expression(index, false);
        let value = match &element.places[..] {
            [] => format!("v{name}[-1]"),
            [place] => format!("at(v{name}, {})", index(place)),
            [row, column, ..] => {
                let width = index(&self.schema.lists[own.list].count);
                format!("at(row_of(v{name}, {}, {width}), {})", index(row), index(column))
            }
        };
        match &element.letter {
            Some(letter) => format!("ord(at({value}, {}))", index(letter)),
            None if own.pattern.is_some() => format!("len({value})"),
            None => value,
        }
    }

    /// An expression whose value is the regular expression.
    fn pattern(&self, pattern: &Pattern) -> String {
        let group = |parts: &[Pattern], between: &str| {
            let parts: Vec<_> = parts.iter().map(|part| self.pattern(part)).collect();
            format!("group({between:?}, [{}])", parts.join(", "))
        };
        match pattern {
            Pattern::Letter(ranges) => {
                let range = |&(from, to): &(char, char)| {
                    format!("\\u{:04x}-\\u{:04x}", from as u32, to as u32)
                };
                format!("r\"[{}]\"", ranges.iter().map(range).collect::<String>())
            }
            Pattern::Sequence(parts) => group(parts, ""),
            Pattern::Either(parts) => group(parts, "|"),
            Pattern::Repeat(inner, least, most) => {
                let most =
                    most.as_ref().map_or("None".to_owned(), |most| self.expression(most, false));
                format!(
                    "repeated({}, {}, {most})",
                    self.pattern(inner),
                    self.expression(least, false)
                )
            }
        }
    }
}
