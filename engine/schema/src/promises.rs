//! Reading the rules that are about a whole list, such as `distinct(A)`.

use std::collections::BTreeSet;

use super::error::{Fault, fault};
use super::expression::{Expression, NameId, Relation};
use super::formulas::FUNCTIONS;
use super::layout::Builder;
use super::model::{BRACKETS, Promise, PromiseKind, ROOT, Step};
use super::syntax::{Comparison, Kind, Node};

impl<'a> Builder<'a> {
    pub fn promise(&mut self, call: &Node<'a>) -> Result<(), Fault<'a>> {
        let Kind::Call(function, arguments) = &call.kind else {
            return fault(call.text, "expected a comparison such as `<=` after this");
        };
        let Some(&(_, kind)) = PromiseKind::ALL.iter().find(|it| it.0 == *function) else {
            return fault(call.text, FUNCTIONS);
        };
        self.alternative = None;
        let (arguments, route) = match (kind, arguments.len()) {
            (PromiseKind::Reaches, 3 | 4) => arguments.split_at(2),
            (PromiseKind::Reaches, _) => {
                return fault(
                    call.text,
                    "expected the edges' ends and one vertex or two, as in `reaches(U, V, 1, N)`",
                );
            }
            _ => (&arguments[..], &[][..]),
        };
        let name = |node: &Node<'a>| match node.bare() {
            Some(spelling) => self.named(spelling),
            None => fault(node.text, "expected a name"),
        };
        let names = arguments.iter().map(name).collect::<Result<Vec<_>, _>>()?;
        let are_single = names.iter().all(|&name| self.schema.names[name].scope == ROOT);
        if kind == PromiseKind::AllDifferent && are_single {
            return self.all_differ(call.text, arguments);
        }
        self.refuse_unfit(kind, &names, call.text)?;
        let outer = self.schema.lists[self.schema.names[names[0]].scope].parent;
        let route = route.iter().map(|node| self.count_before(node, outer, usize::MAX));
        let route = route.collect::<Result<_, _>>()?;
        self.add_promise(kind, names, route, call.text);
        Ok(())
    }

    fn all_differ(&mut self, code: &'a str, nodes: &[Node<'a>]) -> Result<(), Fault<'a>> {
        for (place, left) in nodes.iter().enumerate() {
            for right in &nodes[place + 1..] {
                self.comparison(code, &Comparison::new(left, Relation::Differs, right), &[])?;
            }
        }
        Ok(())
    }

    pub fn refuse_unfit(
        &self,
        kind: PromiseKind,
        names: &[NameId],
        text: &'a str,
    ) -> Result<(), Fault<'a>> {
        let (schema, first) = (&self.schema, &self.schema.names[names[0]]);
        if kind == PromiseKind::Balanced {
            let letters =
                first.pattern.as_ref().map(|pattern| pattern.letters()).unwrap_or_default();
            let has_pair =
                BRACKETS.iter().any(|it| letters.contains(&it.0) && letters.contains(&it.1));
            return match names.len() == 1 && has_pair {
                true => Ok(()),
                false => fault(text, "`balanced` takes one word, whose pattern has brackets"),
            };
        }
        let is_alike = |&it: &NameId| {
            let other = &schema.names[it];
            let is_whole = other.pattern.is_none() && other.decimals == 0;
            other.scope != ROOT
                && other.alternative == first.alternative
                && schema.lists[other.scope].parent == schema.lists[first.scope].parent
                && (kind == PromiseKind::AllDifferent
                    || schema.lengths(it).eq(schema.lengths(names[0])))
                && (is_whole || kind == PromiseKind::Distinct || kind.is_order())
        };
        let wanted = match kind {
            PromiseKind::Distinct | PromiseKind::AllDifferent => names.len(),
            _ => 1 + usize::from(kind.is_of_edges()),
        };
        let different = names.iter().collect::<BTreeSet<_>>().len();
        if different == wanted && names.len() == wanted && names.iter().all(is_alike) {
            return Ok(());
        }
        let (what, example) = match wanted {
            1 => ("one repeated name", "A"),
            _ => ("different names from one repetition", "U, V"),
        };
        let function = kind.word();
        fault(text, format!("`{function}` takes {what}, as in `{function}({example})`"))
    }

    /// It is checked once its names have all their values, and its route is known.
    pub fn add_promise(
        &mut self,
        kind: PromiseKind,
        names: Vec<NameId>,
        route: Vec<Expression>,
        text: &str,
    ) {
        let schema = &self.schema;
        let ends = names.iter().map(|&name| match schema.names[name].scope {
            ROOT => schema.names[name].moment,
            scope => schema.lists[scope].end,
        });
        let vertices = route.iter().flat_map(Expression::leaves).filter_map(|leaf| {
            let name = &schema.names[leaf.name()?];
            let is_single = matches!(leaf, Expression::Name(_)) || name.scope == ROOT;
            Some(if is_single { name.moment } else { schema.lists[name.scope].end })
        });
        let (moment, source) = (ends.chain(vertices).max().unwrap_or(0), self.source(text));
        names.iter().for_each(|&name| self.schema.names[name].is_kept = true);
        self.schema.steps[moment].insert(0, Step::Promise(self.schema.promises.len()));
        self.schema.promises.push(Promise { kind, names, source, ends: None, route });
    }
}
