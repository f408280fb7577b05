//! Turning comparisons into checks, each at the first moment when it can be made.

use super::error::{Fault, fault};
use super::expression::{Element, Expression, ListId, NameId, Operator, Relation};
use super::layout::Builder;
use super::model::{ROOT, Rule, Step};
use super::syntax::{Chain, Comparison, Kind, Node};

/// Stand for `i` and `j` until the rule's own list is known.
pub const I: ListId = usize::MAX;
pub const J: ListId = usize::MAX - 1;

const WANTS_A_LETTER: &str =
    "expected one letter, such as `S[1]` or `\"a\"`; for a whole word, use `matches`";

const MOST_RULES: usize = 500;

impl<'a> Builder<'a> {
    pub fn chain(
        &mut self,
        code: &'a str,
        chain: &Chain<'a>,
        ranges: &[Comparison<'a>],
    ) -> Result<(), Fault<'a>> {
        for comparison in Comparison::all_in(chain) {
            for alternative in self.lines_with(code, [&comparison.left, &comparison.right])? {
                self.alternative = alternative;
                self.comparison(code, &comparison, ranges)?;
            }
        }
        self.bound_outer_names(code, chain)
    }

    /// In `1 <= W <= C <= 9`, where `W` repeats and `C` does not, `C` is at least 1 even if there is
    /// no `W`.
    fn bound_outer_names(&mut self, code: &'a str, chain: &Chain<'a>) -> Result<(), Fault<'a>> {
        let relation = match &chain[1..] {
            links if links.iter().all(|link| link.0.rises()) => Relation::AtMost,
            links if links.iter().all(|link| link.0.falls()) => Relation::AtLeast,
            _ => return Ok(()),
        };
        let list = |node: &Node<'a>| Some(self.schema.names[self.named(node.bare()?).ok()?].list);
        let nodes = || {
            chain
                .iter()
                .enumerate()
                .flat_map(|(place, link)| link.1.iter().map(move |node| (place, node)))
        };
        let innermost = nodes().filter_map(|(_, node)| list(node)).max();
        let outer = nodes().filter(|(_, node)| list(node).is_some() && list(node) < innermost);
        let constants = nodes().filter(|(_, node)| !node.text.contains(char::is_alphabetic));
        let pairs = outer.flat_map(|name| constants.clone().map(move |constant| (name, constant)));
        let pairs: Vec<_> =
            pairs.filter(|(name, constant)| name.0.abs_diff(constant.0) > 1).collect();
        for (name, constant) in pairs {
            let (left, right) =
                if name.0 < constant.0 { (name, constant) } else { (constant, name) };
            self.comparison(code, &Comparison::new(left.1, relation, right.1), &[])?;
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
                Kind::Name(spelling) | Kind::Element(spelling, _) => {
                    nodes.extend(node.parts());
                    let own = self
                        .all_named(spelling)
                        .into_iter()
                        .map(|it| self.schema.names[it].alternative);
                    let own: Vec<_> = own.filter(Option::is_some).collect();
                    if !own.is_empty() {
                        lines.get_or_insert(own.clone()).retain(|line| own.contains(line));
                    }
                }
                _ => nodes.extend(node.parts()),
            }
        }
        match lines {
            Some(lines) if lines.is_empty() => {
                fault(code, "no line has all these names; write a rule for each line")
            }
            lines => Ok(lines.unwrap_or(vec![None])),
        }
    }

    /// It holds for those indices that are in the `ranges`.
    pub fn comparison(
        &mut self,
        code: &'a str,
        comparison: &Comparison<'a>,
        ranges: &[Comparison<'a>],
    ) -> Result<(), Fault<'a>> {
        let running = self.running_elements(&[&comparison.left, &comparison.right])?;
        let guards = self.guards(&running, ranges)?;
        if let Some((kinds, names)) = self.promise_in(comparison, &guards)? {
            self.refuse_unfit(kinds[0], &names, code)?;
            kinds
                .into_iter()
                .for_each(|kind| self.add_promise(kind, names.clone(), Vec::new(), code));
            return Ok(());
        }
        let has_tuple = comparison.left.items().len() + comparison.right.items().len() > 2;
        let mut comparison = comparison.clone();
        if has_tuple || !guards.is_empty() {
            let mut truth = comparison.truth()?;
            for guard in &guards {
                let is_outside = Comparison { relation: guard.relation.negated(), ..guard.clone() };
                truth = truth.with(Operator::Max, is_outside.truth()?);
            }
            comparison = Comparison::of_truth(truth);
        }

        let has_loops = !guards.is_empty() || !self.go_together(&running);
        self.has_loops = has_loops;
        let mut sides = self.sides(&comparison.left, comparison.relation, &comparison.right)?;
        self.has_loops = false;
        let Placed { moment, list, each, .. } = self.place(code, &mut sides)?;
        let leaves = sides.iter().flat_map(Expression::leaves);
        let elements = leaves.filter_map(|leaf| match leaf {
            Expression::Element(element) => Some(Element::clone(element)),
            _ => None,
        });
        let mut rule = Rule {
            elements: elements.collect(),
            is_real: sides.iter().any(|side| self.is_real(side)),
            sides,
            relation: comparison.relation,
            source: self.source(code),
            list,
            each,
            is_hint: false,
            loops: Vec::new(),
        };

        // A bound on a size is two plain bounds, which are quicker to check and to draw within.
        let size = rule.about(|side| matches!(side, Expression::Absolute(_)));
        let size =
            size.filter(|it| it.0.rises()).map(|(relation, bound)| (relation, bound.clone()));
        if has_loops {
            self.add_loops(code, &mut rule)?;
        }
        let inner = rule.sides.iter().find_map(|side| match side {
            Expression::Absolute(inner) => Some(Expression::clone(inner)),
            _ => None,
        });
        let rules = match size.zip(inner) {
            Some(((relation, bound), inner)) => {
                let negated = Expression::whole(0).with(Operator::Subtract, bound.clone());
                [[inner.clone(), bound], [negated, inner]]
                    .map(|sides| Rule { sides, relation, ..rule.clone() })
                    .into()
            }
            None => vec![rule],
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

    /// Two words may differ, and a letter is compared with a letter. All else is numbers.
    pub fn sides(
        &mut self,
        left: &Node<'a>,
        relation: Relation,
        right: &Node<'a>,
    ) -> Result<[Expression; 2], Fault<'a>> {
        match [self.letter(left)?, self.letter(right)?] {
            [Some(left), Some(right)] => return Ok([left, right]),
            [None, None] => {}
            [Some(_), None] => return fault(right.text, WANTS_A_LETTER),
            [None, Some(_)] => return fault(left.text, WANTS_A_LETTER),
        }
        let word = |node: &Node<'a>| {
            let name = self.named(node.bare().filter(|_| !self.has_loops)?).ok()?;
            self.schema.names[name].pattern.is_some().then_some(name)
        };
        match (word(left), relation, word(right)) {
            (Some(a), Relation::Differs, Some(b))
                if self.schema.names[a].list == self.schema.names[b].list =>
            {
                Ok([a, b].map(Expression::Spelling))
            }
            _ => Ok([self.expression(left, false)?, self.expression(right, false)?]),
        }
    }

    /// Finds the moment for a rule, and says how each of its names is to be read then.
    pub fn place(
        &mut self,
        text: &'a str,
        sides: &mut [Expression; 2],
    ) -> Result<Placed, Fault<'a>> {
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
                let own = if letter == I { row } else { list };
                *leaf = Expression::Place(own).plus(schema.lists[own].first - 1);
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
            Expression::Total(..) | Expression::Letters(..) | Expression::Element(_) => {
                let scope = leaf.name().map_or(ROOT, |name| schema.names[name].scope);
                is_sound &= schema.encloses(schema.lists[scope].parent, list);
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
}

pub struct Placed {
    pub moment: usize,
    pub list: ListId,
    pub each: Option<NameId>,
    /// The name that gets its value at that moment, if one does.
    pub last: Option<NameId>,
}
