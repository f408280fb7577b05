//! Turning the rules of a shape into checks, each at the first moment when it can be made.

use std::collections::BTreeSet;

use super::error::{Fault, ShapeError, fault};
use super::expression::{
    Expression, HUGE, ListId, NameId, Operator, Relation, Total, power_of_ten,
};
use super::layout::{Builder, Code};
use super::pattern::Pattern;
use super::schema::{Name, Promise, PromiseKind, ROOT, Rule, Schema, Step};
use super::syntax::{self, Kind, Line, Node};

const MOST_LINES: usize = 200;
const LONGEST_LINE: usize = 300;
const MOST_NAMES: usize = 100;
const MOST_RULES: usize = 500;
const MOST_DECIMALS: i32 = 15;

/// Stand for `i` and `j` until the rule's own list is known.
const I: ListId = usize::MAX;
const J: ListId = usize::MAX - 1;

pub fn schema(text: &str) -> Result<Schema, ShapeError> {
    let schema = Schema { text: text.chars().take(1 << 20).collect(), ..Schema::default() };
    let mut builder = Builder { text, schema, count: Builder::count, alternative: None };
    builder.read().map_err(|Fault(part, cause)| ShapeError::at(text, part, cause))?;
    Ok(builder.schema)
}

impl<'a> Builder<'a> {
    fn read(&mut self) -> Result<(), Fault<'a>> {
        let lines = self.lines()?;
        let is_rule = |code: &Code| syntax::line(code.text).is_ok_and(|line| line.is_rule());
        let (layout, rules) = lines.split_at(lines.iter().position(is_rule).unwrap_or(lines.len()));
        if layout.is_empty() {
            let first = lines.first().map_or(&self.text[..0], |line| line.text);
            return fault(first, "expected the layout first, such as `N` and then `A[N]`");
        }
        self.read_layout(layout)?;
        if self.schema.names.len() > MOST_NAMES {
            return fault(layout[0].text, format!("a shape may have at most {MOST_NAMES} names"));
        }

        let rules = rules.iter().map(|code| Ok((code.text, syntax::line(code.text)?)));
        let mut rules = rules.collect::<Result<Vec<_>, _>>()?;
        // What is a word and what a real number must be known before any rule is read.
        rules.sort_by_key(|(_, line)| !matches!(line, Line::Matches(..)));
        for (_, line) in &rules {
            if let Line::Chain(first, rest) = line {
                chains(first, rest).iter().try_for_each(|chain| self.note_decimals(chain))?;
            }
        }
        for (code, line) in &rules {
            match line {
                Line::Matches(names, pattern) => {
                    names.iter().try_for_each(|name| self.pattern(name, pattern))?
                }
                Line::Chain(calls, rest) if rest.is_empty() => {
                    calls.iter().try_for_each(|call| self.promise(call))?
                }
                Line::Chain(first, rest) => {
                    chains(first, rest).iter().try_for_each(|chain| self.chain(code, chain))?
                }
                _ => {
                    return fault(
                        code,
                        "expected a rule, such as `1 <= N <= 100`; the layout comes before the rules",
                    );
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
            let margin = line.chars().take_while(|it| it.is_whitespace());
            let indent = margin.map(|it| if it == '\t' { 4 } else { 1 }).sum();
            lines.extend((!text.is_empty()).then_some(Code { indent, text }));
        }
        Ok(lines)
    }

    fn all_named(&self, spelling: &str) -> Vec<NameId> {
        (0..self.schema.names.len())
            .filter(|&it| self.schema.names[it].spelling == spelling)
            .collect()
    }

    fn named(&self, spelling: &'a str) -> Result<NameId, Fault<'a>> {
        let all = self.all_named(spelling);
        let is_meant = |&&it: &&NameId| {
            all.len() == 1 || self.schema.names[it].alternative == self.alternative
        };
        if let Some(&name) = all.iter().find(is_meant) {
            return Ok(name);
        }
        if !all.is_empty() {
            return fault(
                spelling,
                format!("several lines have a `{spelling}`; give them different names"),
            );
        }
        let known =
            self.schema.names.iter().map(|it| it.spelling.as_str()).filter(|it| !it.is_empty());
        let known: Vec<_> = known.collect::<BTreeSet<_>>().into_iter().collect();
        let known = if known.is_empty() {
            "there is none yet".to_owned()
        } else {
            format!("they are {}", known.join(", "))
        };
        fault(spelling, format!("`{spelling}` is not among the names read by then; {known}"))
    }

    /// The bare names in a chain get as many decimals as its numbers have.
    fn note_decimals(&mut self, chain: &Chain<'_, 'a>) -> Result<(), Fault<'a>> {
        let nodes = || chain.iter().flat_map(|link| link.1);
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
            let Kind::Name(spelling) = inner.kind else { continue };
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
            let pattern = Pattern::parse(text, &mut |node| self.count_before(node, list, moment))?;
            let (shortest, longest) = pattern.lengths();
            let (own, source) = (Expression::Name(name), self.source(text));
            let bounds = [
                (Relation::AtLeast, Some(Expression::whole(1))),
                (Relation::AtLeast, Some(shortest)),
                (Relation::AtMost, longest),
            ];
            for (relation, bound) in bounds {
                self.schema.rules.extend(
                    bound.map(|bound| Rule::hint(own.clone(), relation, bound, list, &source)),
                );
            }
            (self.schema.names[name].pattern, self.schema.names[name].decimals) =
                (Some(pattern), 0);
        }
        Ok(())
    }

    pub fn count(&mut self, node: &Node<'a>, list: ListId) -> Result<Expression, Fault<'a>> {
        let count = self.count_before(node, list, usize::MAX)?;
        let hint = Rule::hint(
            count.clone(),
            Relation::AtLeast,
            Expression::whole(0),
            list,
            &self.source(node.text),
        );
        self.schema.rules.push(hint);
        Ok(count)
    }

    /// A count in this list, which may use only what is known before the moment.
    fn count_before(
        &mut self,
        node: &Node<'a>,
        list: ListId,
        moment: usize,
    ) -> Result<Expression, Fault<'a>> {
        let mut count = self.expression(node, false)?;
        let mut is_known = true;
        count.change_leaves(&mut |leaf| {
            let own = leaf.name().map(|name| &self.schema.names[name]);
            is_known &= match (&mut *leaf, own) {
                (Expression::Place(place), _) => {
                    *place = list;
                    list != ROOT
                }
                (Expression::Name(_), Some(own)) => {
                    own.moment < moment && self.schema.encloses(own.list, list) && own.decimals == 0
                }
                (_, Some(own)) => self.schema.lists[own.scope].end < moment,
                (leaf, None) => matches!(leaf, Expression::Number(_, 0)),
            }
        });
        if is_known {
            Ok(count)
        } else {
            fault(node.text, "a count must be one whole number that is known by then")
        }
    }

    fn expression(&mut self, node: &Node<'a>, is_length: bool) -> Result<Expression, Fault<'a>> {
        Ok(match &node.kind {
            &Kind::Number(digits, power @ 0..) => Expression::Number(
                digits.saturating_mul(power_of_ten(power as u32)).clamp(-HUGE, HUGE),
                0,
            ),
            &Kind::Number(digits, power) if -power <= MOST_DECIMALS => {
                Expression::Number(digits.clamp(-HUGE, HUGE), -power as u32)
            }
            Kind::Number(..) => {
                return fault(
                    node.text,
                    format!("a number may have at most {MOST_DECIMALS} decimals"),
                );
            }
            &Kind::Name(it @ ("i" | "j")) if self.all_named(it).is_empty() => {
                Expression::Place(if it == "i" { I } else { J })
            }
            Kind::Name(spelling) => {
                let name = self.named(spelling)?;
                if self.schema.names[name].pattern.is_some() && !is_length {
                    return fault(
                        node.text,
                        format!("`{spelling}` is a word; for its length, write `|{spelling}|`"),
                    );
                }
                Expression::Name(name)
            }
            Kind::Quoted(_) => {
                return fault(
                    node.text,
                    "quotes belong in `count(WORD, \"x\")`; for a word, use `matches`",
                );
            }
            Kind::Binary(operator, sides) => self
                .expression(&sides[0], false)?
                .with(*operator, self.expression(&sides[1], false)?),
            Kind::Call(function, arguments) => self.call(node.text, function, arguments)?,
        })
    }

    fn call(
        &mut self,
        text: &'a str,
        function: &str,
        arguments: &[Node<'a>],
    ) -> Result<Expression, Fault<'a>> {
        let total = match (function, arguments) {
            ("abs" | "len", [inner]) => {
                return Ok(match self.expression(inner, true)? {
                    Expression::Name(word) if self.schema.names[word].pattern.is_some() => {
                        Expression::Name(word)
                    }
                    number => Expression::Absolute(Box::new(number)),
                });
            }
            (
                "count",
                [Node { kind: Kind::Name(spelling), .. }, Node { kind: Kind::Quoted(letters), .. }],
            ) => {
                let name = self.named(spelling)?;
                if self.schema.names[name].pattern.is_none() || letters.is_empty() {
                    return fault(
                        text,
                        "this counts the given letters in a word, which needs a `matches` rule",
                    );
                }
                self.schema.names[name].is_kept = true;
                return Ok(Expression::Letters(name, (*letters).to_owned()));
            }
            ("min" | "max", [first, rest @ ..]) if !rest.is_empty() => {
                let operator = if function == "min" { Operator::Min } else { Operator::Max };
                let first = self.expression(first, false)?;
                return rest.iter().try_fold(first, |all, it| {
                    Ok(all.with(operator, self.expression(it, false)?))
                });
            }
            ("sum", [_]) => Total::Sum,
            ("count", [_]) => Total::Count,
            ("min", [_]) => Total::Least,
            ("max", [_]) => Total::Most,
            _ => return fault(text, FUNCTIONS),
        };
        let name = match self.expression(&arguments[0], total == Total::Count)? {
            Expression::Name(name) => name,
            formula => self.derived(arguments[0].text, formula)?,
        };
        let Name { scope, spelling, .. } = &self.schema.names[name];
        if *scope == ROOT || self.all_named(spelling).len() > 1 {
            return fault(
                text,
                format!(
                    "`{spelling}` is not repeated, or is on several lines, so it has no {function}"
                ),
            );
        }
        Ok(Expression::Total(total, name))
    }

    /// A hidden name that takes the formula's value in each round.
    fn derived(&mut self, text: &'a str, formula: Expression) -> Result<NameId, Fault<'a>> {
        let mut sides = [formula, Expression::whole(0)];
        let Placed { moment, list, each, last } = self.place(text, &mut sides)?;
        let [formula, _] = sides;
        let is_real = self.is_real(&formula);
        if each.is_some() || is_real || self.schema.names.len() >= 2 * MOST_NAMES {
            return fault(text, "expected whole numbers from one repetition here");
        }
        let (scope, alternative) = last.map_or((list, None), |it| {
            (self.schema.names[it].scope, self.schema.names[it].alternative)
        });
        let (spelling, source, formula) =
            (format!("({text})#{}", self.schema.names.len()), self.source(text), Some(formula));
        let name = self.add_name(Name {
            spelling,
            source,
            moment,
            list,
            scope,
            alternative,
            formula,
            ..Name::default()
        });
        self.schema.steps[moment].push(Step::Derive(name));
        Ok(name)
    }

    fn is_real(&self, expression: &Expression) -> bool {
        expression.leaves().into_iter().any(|leaf| match leaf {
            Expression::Number(_, decimals) => *decimals > 0,
            Expression::Total(Total::Count, _) => false,
            other => other.name().is_some_and(|name| self.schema.names[name].decimals > 0),
        })
    }

    fn chain(&mut self, code: &'a str, chain: &Chain<'_, 'a>) -> Result<(), Fault<'a>> {
        for links in chain.windows(2) {
            for (left, right) in
                links[0].1.iter().flat_map(|left| links[1].1.iter().map(move |right| (left, right)))
            {
                for alternative in self.lines_with(code, [left, right])? {
                    self.alternative = alternative;
                    self.comparison(code, left, links[1].0, right)?;
                }
            }
        }
        Ok(())
    }

    /// The lines of a choice that have all of a rule's names from that choice.
    fn lines_with(
        &self,
        code: &'a str,
        sides: [&Node<'a>; 2],
    ) -> Result<Vec<Option<usize>>, Fault<'a>> {
        let (mut nodes, mut lines) = (sides.to_vec(), None::<Vec<Option<usize>>>);
        while let Some(node) = nodes.pop() {
            match &node.kind {
                Kind::Call("sum" | "count", _) => {}
                Kind::Call(_, arguments) => nodes.extend(arguments),
                Kind::Binary(_, sides) => nodes.extend(sides.iter()),
                Kind::Name(spelling) => {
                    let own = self
                        .all_named(spelling)
                        .into_iter()
                        .map(|it| self.schema.names[it].alternative);
                    let own: Vec<_> = own.filter(Option::is_some).collect();
                    if !own.is_empty() {
                        lines.get_or_insert(own.clone()).retain(|line| own.contains(line));
                    }
                }
                _ => {}
            }
        }
        match lines {
            Some(lines) if lines.is_empty() => {
                fault(code, "no line has all these names; write a rule for each line")
            }
            lines => Ok(lines.unwrap_or(vec![None])),
        }
    }

    fn comparison(
        &mut self,
        code: &'a str,
        left: &Node<'a>,
        relation: Relation,
        right: &Node<'a>,
    ) -> Result<(), Fault<'a>> {
        let word = |node: &Node<'a>| match node.kind {
            Kind::Name(it) => {
                self.named(it).ok().filter(|&it| self.schema.names[it].pattern.is_some())
            }
            _ => None,
        };
        let mut sides = match (word(left), relation, word(right)) {
            (Some(a), Relation::Differs, Some(b))
                if self.schema.names[a].list == self.schema.names[b].list =>
            {
                [a, b].map(Expression::Spelling)
            }
            _ => [self.expression(left, false)?, self.expression(right, false)?],
        };
        let Placed { moment, list, each, .. } = self.place(code, &mut sides)?;
        let is_real = sides.iter().any(|side| self.is_real(side));
        let rule = Rule {
            sides,
            relation,
            source: self.source(code),
            is_real,
            list,
            each,
            is_hint: false,
        };

        // A bound on a size is two plain bounds, which are quicker to check and to draw within.
        let rules = match rule.about(|side| matches!(side, Expression::Absolute(_))) {
            Some((relation @ (Relation::Below | Relation::AtMost), bound)) => {
                let size = rule.sides.iter().find(|side| !std::ptr::eq(*side, bound));
                let Some(Expression::Absolute(inner)) = size.cloned() else { return Ok(()) };
                let negated = Expression::whole(0).with(Operator::Subtract, bound.clone());
                [[*inner.clone(), bound.clone()], [negated, *inner]]
                    .map(|sides| Rule { sides, relation, ..rule.clone() })
                    .into()
            }
            _ => vec![rule],
        };
        for rule in rules {
            self.schema.steps[moment].push(Step::Rule(self.schema.rules.len()));
            self.schema.rules.push(rule);
        }
        match self.schema.rules.len() > MOST_RULES {
            true => fault(code, format!("a shape may have at most {MOST_RULES} comparisons")),
            false => Ok(()),
        }
    }

    /// Finds the moment for a rule, and says how each of its names is to be read then.
    fn place(&mut self, text: &'a str, sides: &mut [Expression; 2]) -> Result<Placed, Fault<'a>> {
        let schema = &self.schema;
        let ready = |leaf: &Expression| {
            let name = &schema.names[leaf.name()?];
            Some(match leaf {
                Expression::Name(it) | Expression::Spelling(it) => {
                    (name.moment, name.list, Some(*it))
                }
                _ if name.scope == ROOT => (name.moment, ROOT, None),
                _ => (schema.lists[name.scope].end, schema.lists[name.scope].parent, None),
            })
        };
        let (moment, list, last) = sides
            .iter()
            .flat_map(Expression::leaves)
            .filter_map(ready)
            .max()
            .unwrap_or((0, ROOT, None));
        let (mut each, mut is_sound, mut kept) = (None::<NameId>, true, Vec::new());
        let as_long = |a: NameId, b: NameId| {
            let parent = |it: NameId| schema.lists[schema.names[it].scope].parent;
            let is_whole = |it: NameId| {
                schema.names[it].alternative.is_none() && schema.names[it].scope != ROOT
            };
            schema.lengths(a).eq(schema.lengths(b))
                && parent(a) == parent(b)
                && is_whole(a)
                && is_whole(b)
        };
        let mut settle = |leaf: &mut Expression| match *leaf {
            Expression::Place(letter) => {
                let row = last.map_or(list, |it| schema.names[it].scope);
                *leaf = Expression::Place(if letter == I { row } else { list });
                is_sound &= list != ROOT;
            }
            Expression::Name(name) if !schema.encloses(schema.names[name].list, list) => {
                kept.push(name);
                if let Some(last) = last.filter(|&last| as_long(name, last)) {
                    return *leaf = Expression::Beside(name, last);
                }
                let first = *each.get_or_insert(name);
                is_sound &= schema.lists[schema.names[name].scope].parent == list
                    && (first == name || as_long(first, name));
                *leaf = Expression::Each(name);
            }
            Expression::Total(_, name) | Expression::Letters(name, _) => {
                is_sound &= schema.encloses(schema.lists[schema.names[name].scope].parent, list);
            }
            _ => {}
        };
        sides.iter_mut().for_each(|side| side.change_leaves(&mut settle));
        kept.into_iter().for_each(|name| self.schema.names[name].is_kept = true);
        match is_sound {
            true => Ok(Placed { moment, list, each, last }),
            false => fault(
                text,
                "these values do not go together one by one; use `i` only with a repeated name, and `min`, `max` or `sum` across repetitions",
            ),
        }
    }

    fn promise(&mut self, call: &Node<'a>) -> Result<(), Fault<'a>> {
        let Kind::Call(function, arguments) = &call.kind else {
            return fault(call.text, "expected a comparison such as `<=` after this");
        };
        let Some(&(_, kind)) = PromiseKind::ALL.iter().find(|it| it.0 == *function) else {
            return fault(call.text, FUNCTIONS);
        };
        self.alternative = None;
        let name = |node: &Node<'a>| match node.kind {
            Kind::Name(spelling) => self.named(spelling),
            _ => fault(node.text, "expected a name"),
        };
        let names = arguments.iter().map(name).collect::<Result<Vec<_>, _>>()?;
        let (schema, first) = (&self.schema, &self.schema.names[names[0]]);
        let is_alike = |&it: &NameId| {
            let other = &schema.names[it];
            let is_whole = other.pattern.is_none() && other.decimals == 0;
            other.scope != ROOT
                && (other.alternative, schema.lists[other.scope].parent)
                    == (first.alternative, schema.lists[first.scope].parent)
                && schema.lengths(it).eq(schema.lengths(names[0]))
                && (is_whole || matches!(kind, PromiseKind::Distinct | PromiseKind::Sorted))
        };
        let wanted = if kind == PromiseKind::Distinct {
            names.len()
        } else {
            1 + usize::from(kind.is_of_edges())
        };
        if names.iter().collect::<BTreeSet<_>>().len() != wanted
            || names.len() != wanted
            || !names.iter().all(is_alike)
        {
            let what = if wanted == 1 {
                "one repeated name"
            } else {
                "different names from one repetition"
            };
            return fault(
                call.text,
                format!(
                    "`{function}` takes {what}, as in `{function}({})`",
                    if wanted == 1 { "A" } else { "U, V" }
                ),
            );
        }
        let moment =
            names.iter().map(|&it| schema.lists[schema.names[it].scope].end).max().unwrap_or(0);
        names.iter().for_each(|&name| self.schema.names[name].is_kept = true);
        self.schema.steps[moment].insert(0, Step::Promise(self.schema.promises.len()));
        self.schema.promises.push(Promise {
            kind,
            names,
            source: self.source(call.text),
            ends: None,
        });
        Ok(())
    }
}

const FUNCTIONS: &str = "expected `min`, `max`, `abs`, `sum` or `count` in a comparison, or on its own \
     `distinct`, `sorted`, `permutation`, `tree`, `simple`, `connected` or `acyclic`; \
     for any other promise, add a validator";

struct Placed {
    moment: usize,
    list: ListId,
    each: Option<NameId>,
    /// The name that gets its value at that moment, if one does.
    last: Option<NameId>,
}

/// Lists of expressions, each with its relation to the one before.
type Chain<'n, 'a> = Vec<(Relation, &'n [Node<'a>])>;

/// Splits a line such as `1 <= N <= 9, 1 <= M <= 9`, where a list in the middle has a number.
fn chains<'n, 'a>(
    first: &'n [Node<'a>],
    rest: &'n [(Relation, Vec<Node<'a>>)],
) -> Vec<Chain<'n, 'a>> {
    let (mut chains, mut chain) = (Vec::new(), vec![(Relation::Equals, first)]);
    for (place, (relation, list)) in rest.iter().enumerate() {
        let has_number = list.iter().any(|node| {
            !node.text.contains(|it: char| it.is_alphabetic() && it != 'e') && node.text != "e"
        });
        if place + 1 < rest.len() && list.len() > 1 && has_number {
            chain.push((*relation, &list[..1]));
            chains.push(std::mem::replace(&mut chain, vec![(Relation::Equals, &list[1..])]));
        } else {
            chain.push((*relation, list));
        }
    }
    chains.push(chain);
    chains
}
