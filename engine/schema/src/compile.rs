//! Turning the lines of a shape into a schema.

use super::arguments;
use super::error::{Fault, ShapeError, fault};
use super::expression::{Expression, NameId, Relation};
use super::formulas::{MOST_DECIMALS, MOST_NAMES};
use super::layout::{Builder, Code};
use super::model::{Field, Item, Name, Rule, Schema};
use super::pattern::Pattern;
use super::syntax::{self, Chain, Kind, Line};

const MOST_LINES: usize = 200;
const LONGEST_LINE: usize = 300;

pub fn schema(text: &str) -> Result<Schema, ShapeError> {
    let schema = Schema { text: text.chars().take(1 << 20).collect(), ..Schema::default() };
    let mut builder =
        Builder { text, schema, count: Builder::count, alternative: None, has_loops: false };
    builder.read().map_err(|Fault(part, cause)| ShapeError::at(text, part, cause))?;
    Ok(builder.schema)
}

impl<'a> Builder<'a> {
    fn read(&mut self) -> Result<(), Fault<'a>> {
        let lines = self.lines()?;
        let is_rule = |code: &Code| syntax::line(code.text).is_ok_and(|line| line.is_rule());
        let arguments = arguments::layout_length(&lines);
        let first_rule = lines.iter().position(is_rule).unwrap_or(lines.len());
        let (layout, codes) = lines.split_at(if arguments > 0 { arguments } else { first_rule });
        if layout.is_empty() {
            let first = lines.first().map_or(&self.text[..0], |line| line.text);
            return fault(first, "expected the layout first, such as `N` and then `A[N]`");
        }
        if arguments == 0 {
            self.read_layout(layout)?;
        }
        let rules = codes.iter().map(|code| syntax::line(code.text));
        let rules = rules.collect::<Result<Vec<_>, _>>()?;
        if arguments > 0 {
            self.read_arguments(layout, &rules)?;
        }
        if self.schema.names.len() > MOST_NAMES {
            return fault(layout[0].text, format!("a shape may have at most {MOST_NAMES} names"));
        }

        self.read_rules(codes.iter().map(|code| code.text).zip(rules))?;
        match self.schema.names.iter().find(|name| name.is_quoted && name.pattern.is_none()) {
            Some(Name { spelling, source, .. }) => fault(
                &self.text[source.clone()],
                format!(
                    "`{spelling}` needs its letters; add a rule such as `{spelling} matches [a-z]{{1,100}}`"
                ),
            ),
            None => Ok(()),
        }
    }

    fn read_rules(
        &mut self,
        lines: impl Iterator<Item = (&'a str, Line<'a>)>,
    ) -> Result<(), Fault<'a>> {
        let (mut patterns, mut rules) = (Vec::new(), Vec::new());
        for (code, line) in lines {
            match line {
                Line::Matches(names, pattern) => {
                    patterns.extend(names.into_iter().map(|name| (name, pattern)))
                }
                Line::Rule(rule) => rules.push((code, self.without_dots(code, rule)?)),
                _ => {
                    return fault(
                        code,
                        "expected a rule, such as `1 <= N <= 100`; the layout comes before the rules",
                    );
                }
            }
        }
        // What is a word and what a real number must be known before any rule is read.
        self.take_long_numbers(&mut rules);
        for chain in rules.iter().flat_map(|(_, rule)| &rule.chains) {
            self.note_decimals(chain)?;
        }
        patterns.into_iter().try_for_each(|(name, pattern)| self.pattern(name, pattern))?;
        for (code, rule) in &rules {
            let ranges = self.ranges_that_matter(code, rule)?;
            for chain in &rule.chains {
                match &chain[..] {
                    [(_, calls)] => calls.iter().try_for_each(|call| self.promise(call))?,
                    _ => self.chain(code, chain, ranges)?,
                }
            }
        }
        Ok(())
    }

    fn lines(&self) -> Result<Vec<Code<'a>>, Fault<'a>> {
        let mut lines = Vec::new();
        if self.text.len() > 1 << 20 {
            return fault(&self.text[..0], "a shape may have at most 1 MiB");
        }
        for line in self.text.trim_start_matches('\u{feff}').split(['\r', '\n']) {
            let text = syntax::code(line);
            if text.chars().count() > LONGEST_LINE || lines.len() == MOST_LINES {
                return fault(
                    text,
                    format!(
                        "a shape may have at most {MOST_LINES} lines of {LONGEST_LINE} characters"
                    ),
                );
            }
            if text.starts_with('?') {
                return fault(
                    text,
                    "this line is still a question; write it as a rule, or delete it",
                );
            }
            let margin = line.chars().take_while(|it| it.is_whitespace());
            let indent = margin.map(|it| if it == '\t' { 4 } else { 1 }).sum();
            lines.extend((!text.is_empty()).then_some(Code { indent, text }));
        }
        Ok(lines)
    }

    /// The bare names in a chain get as many decimals as its numbers have.
    fn note_decimals(&mut self, chain: &Chain<'a>) -> Result<(), Fault<'a>> {
        let nodes = || chain.iter().flat_map(|link| &link.1);
        let mut decimals = 0;
        for node in nodes() {
            match node.kind {
                Kind::Number(_, power) if -power > MOST_DECIMALS => {
                    return fault(
                        node.text,
                        format!("a number may have at most {MOST_DECIMALS} decimals"),
                    );
                }
                Kind::Number(_, power) => decimals = decimals.max(-power),
                _ => {}
            }
        }
        for node in nodes() {
            let inner =
                if let Kind::Call("abs", arguments) = &node.kind { &arguments[0] } else { node };
            let Some(spelling) = inner.bare() else { continue };
            for name in self.all_named(spelling) {
                if decimals > 0
                    && self.schema.lists.iter().any(|list| list.count.names().contains(&name))
                {
                    return fault(
                        inner.text,
                        format!("`{spelling}` is a count, so its bounds must be whole numbers"),
                    );
                }
                let name = &mut self.schema.names[name];
                name.decimals = name.decimals.max(decimals as u32);
            }
        }
        Ok(())
    }

    fn pattern(&mut self, spelling: &'a str, text: &'a str) -> Result<(), Fault<'a>> {
        let line = text.strip_prefix("line ").map(str::trim_start);
        let is_quoted = self.schema.arguments.is_some();
        let (text, is_text) = (line.unwrap_or(text), line.is_some() && !is_quoted);
        let all = self.all_named(spelling);
        for name in if all.is_empty() { vec![self.named(spelling)?] } else { all } {
            let Name { list, moment, alternative, .. } = self.schema.names[name];
            let is_count = self.schema.lists.iter().any(|list| list.count.names().contains(&name));
            if is_count || self.schema.names[name].pattern.is_some() {
                return fault(
                    spelling,
                    format!("`{spelling}` is a count, or has a pattern already"),
                );
            }
            self.alternative = alternative;
            let pattern = Pattern::parse(text, is_text || is_quoted, &mut |node| {
                self.count_before(node, list, moment)
            })?;
            if is_text && !ends_a_line(&self.schema.layout, name) {
                return fault(
                    spelling,
                    format!(
                        "`{spelling}` runs to the end of its line, so it must stand last there"
                    ),
                );
            }
            self.schema.names[name].is_text = is_text;
            self.schema.names[name].is_quoted = is_quoted;
            self.make_word(name, pattern, text);
        }
        Ok(())
    }

    pub fn make_word(&mut self, name: NameId, pattern: Pattern, text: &str) {
        let Name { list, is_quoted, .. } = self.schema.names[name];
        let (shortest, longest) = pattern.lengths();
        let bounds = [
            (Relation::AtLeast, Some(Expression::whole(if is_quoted { 0 } else { 1 }))),
            (Relation::AtLeast, Some(shortest)),
            (Relation::AtMost, longest),
        ];
        let source = self.source(text);
        for (relation, bound) in bounds {
            let hint = |bound| Rule::hint(Expression::Name(name), relation, bound, list, &source);
            self.schema.rules.extend(bound.map(hint));
        }
        self.schema.names[name].pattern = Some(pattern);
        self.schema.names[name].decimals = 0;
    }
}

fn ends_a_line(items: &[Item], name: NameId) -> bool {
    let ends = |fields: &Vec<Field>| fields.last() == Some(&Field::Value(name));
    items.iter().any(|item| match item {
        Item::Line(fields) => ends(fields),
        Item::Repeat(_, body) => ends_a_line(body, name),
        Item::Choice(_, lines) => lines.iter().any(ends),
    })
}
