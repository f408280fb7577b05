//! Turning written formulas into expressions over the names of a shape.

use std::collections::BTreeSet;

use super::comparisons::{I, J, Placed};
use super::error::{Fault, fault};
use super::expression::{
    Expression, HUGE, ListId, NameId, Operator, Relation, Total, power_of_ten,
};
use super::layout::Builder;
use super::model::{Name, ROOT, Rule, Step};
use super::series::DOTS;
use super::syntax::{Kind, Node};

pub const MOST_NAMES: usize = 100;
pub const MOST_DECIMALS: i32 = 15;

pub const FUNCTIONS: &str = "expected `min`, `max`, `abs`, `sum` or `count` in a comparison, or on its own \
     `distinct`, `alldifferent`, `sorted`, `falling`, `permutation`, `balanced`, `tree`, `simple`, `connected`, \
     `acyclic` or `reaches`; for any other promise, `assert` it in the reference, or add a validator";

impl<'a> Builder<'a> {
    /// A subscript that was pasted as plain letters, as in `ai`, is no part of a repeated name.
    pub fn all_named(&self, spelling: &str) -> Vec<NameId> {
        let names = &self.schema.names;
        let all = |stem: &str| {
            (0..names.len())
                .filter(|&name| !stem.is_empty() && names[name].spelling == stem)
                .collect::<Vec<_>>()
        };
        let stems = ["i", "j", "k", "ij"]
            .into_iter()
            .filter_map(|subscript| spelling.strip_suffix(subscript));
        let repeated =
            stems.map(all).filter(|all| all.iter().all(|&name| names[name].list != ROOT));
        [all(spelling)].into_iter().chain(repeated).find(|all| !all.is_empty()).unwrap_or_default()
    }

    pub fn named(&self, spelling: &'a str) -> Result<NameId, Fault<'a>> {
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
    pub fn count_before(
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
                (Expression::Place(_), _) => {
                    *leaf = Expression::Place(list).plus(self.schema.lists[list].first - 1);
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

    pub fn expression(
        &mut self,
        node: &Node<'a>,
        is_length: bool,
    ) -> Result<Expression, Fault<'a>> {
        if let Some(element) = self.element(node, is_length)? {
            return Ok(element);
        }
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
                self.index(usize::from(it == "j"))
            }
            &Kind::Index(letter) => self.index(letter),
            Kind::Name(spelling) | Kind::Element(spelling, _) => {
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
            Kind::Tuple(_) => return fault(node.text, "a tuple can only be compared with another"),
            Kind::Dots => return fault(node.text, DOTS),
            &Kind::Binary(Operator::Test(relation), ref sides) => {
                self.test(&sides[0], relation, &sides[1])?
            }
            Kind::Binary(operator, sides) => self
                .expression(&sides[0], false)?
                .with(*operator, self.expression(&sides[1], false)?),
            Kind::Call(function, arguments) => self.call(node.text, function, arguments)?,
        })
    }

    fn index(&self, letter: usize) -> Expression {
        match self.has_loops {
            true => Expression::Index(letter),
            false => Expression::Place(if letter == 0 { I } else { J }),
        }
    }

    fn test(
        &mut self,
        left: &Node<'a>,
        relation: Relation,
        right: &Node<'a>,
    ) -> Result<Expression, Fault<'a>> {
        let [left, right] = self.sides(left, relation, right)?;
        if let (Some(name), Relation::Equals, &Expression::Number(digits, 0)) =
            (left.name(), relation, &right)
            && let Ok(number) = i64::try_from(digits)
            && let own = &mut self.schema.names[name]
            && own.pattern.is_none()
        {
            own.choices.push(i128::from(number) * 10_i128.pow(own.decimals));
        }
        Ok(left.with(Operator::Test(relation), right))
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
            ("count", [word, Node { kind: Kind::Quoted(letters), .. }]) => {
                let name = self.named(word.bare().unwrap_or(word.text))?;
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
            ("count", [values, wanted]) => {
                let is_wanted =
                    values.clone().with(Operator::Test(Relation::Equals), wanted.clone());
                return self.total(text, function, Total::Sum, &Node { text, ..is_wanted });
            }
            ("sum", [term, first, last]) if !text.starts_with("sum") => {
                let sum = self.total(text, function, Total::Sum, term)?;
                let scope = sum.name().map_or(ROOT, |name| self.schema.names[name].scope);
                self.refuse_a_part(text, scope, first, last)?;
                return Ok(sum);
            }
            ("sum", [_]) => Total::Sum,
            ("count", [_]) => Total::Count,
            ("min", [_]) => Total::Least,
            ("max", [_]) => Total::Most,
            _ => return fault(text, FUNCTIONS),
        };
        self.total(text, function, total, &arguments[0])
    }

    fn total(
        &mut self,
        text: &'a str,
        function: &str,
        total: Total,
        term: &Node<'a>,
    ) -> Result<Expression, Fault<'a>> {
        if !self.go_together(&self.running_elements(&[term])?) {
            return fault(
                text,
                format!("`{function}` takes values from one place at a time, as in `A_i * B_i`"),
            );
        }
        let had_loops = std::mem::take(&mut self.has_loops);
        let name = match self.expression(term, total == Total::Count)? {
            Expression::Name(name) => name,
            formula => self.derived(term.text, formula)?,
        };
        self.has_loops = had_loops;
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

    pub fn is_real(&self, expression: &Expression) -> bool {
        expression.leaves().into_iter().any(|leaf| match leaf {
            Expression::Number(_, decimals) => *decimals > 0,
            Expression::Total(Total::Count, _) => false,
            other => other.name().is_some_and(|name| self.schema.names[name].decimals > 0),
        })
    }
}
