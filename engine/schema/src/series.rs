//! Rules with dots, such as `X_1 < X_2 < ... < X_N`, as rules without.

use super::error::{Fault, fault};
use super::expression::{Operator, Relation};
use super::layout::Builder;
use super::syntax::{Chain, Kind, Node, Rule};

pub const DOTS: &str = "dots must stand between the first and the last values of a list, as in `X_1 < X_2 < ... < X_N`";

/// An element of a series.
struct Term<'a> {
    spelling: &'a str,
    /// For a series within each row.
    outer: Vec<Node<'a>>,
    index: Node<'a>,
}

impl<'a> Term<'a> {
    /// The term at `i` plus the step.
    fn at(&self, step: i128) -> Node<'a> {
        let letter = Node { text: self.spelling, kind: Kind::Index(self.outer.len().min(1)) };
        let index = match step {
            0 => letter,
            _ => letter.with(Operator::Add, Node::whole(self.spelling, step)),
        };
        let indices = [&self.outer[..], &[index]].concat();
        Node { text: self.spelling, kind: Kind::Element(self.spelling, indices) }
    }
}

fn is_dots(node: &Node) -> bool {
    matches!(node.kind, Kind::Dots)
}

impl<'a> Builder<'a> {
    pub fn without_dots(
        &mut self,
        code: &'a str,
        mut rule: Rule<'a>,
    ) -> Result<Rule<'a>, Fault<'a>> {
        let mut steps = Vec::new();
        for chain in &mut rule.chains {
            for (_, list) in chain.iter_mut() {
                list.iter_mut().try_for_each(|node| self.fold_sums(node))?;
                if list.len() > 1 && list.iter().any(is_dots) {
                    *list = vec![self.each_of(code, list)?];
                }
            }
            if let Some(dots) = chain.iter().position(|link| is_dots(&link.1[0])) {
                steps.extend(self.fold_chain(code, chain, dots)?);
            }
        }
        let is_only_a_series = |chain: &Chain| !steps.is_empty() && chain.len() == 1;
        rule.chains.retain(|chain| !is_only_a_series(chain));
        rule.chains.extend(steps);
        Ok(rule)
    }

    fn term(&self, node: &Node<'a>) -> Option<Term<'a>> {
        let mut indexed = self.indexed(node).ok()??;
        let index = indexed.places.pop()?;
        let outer = [indexed.outer, indexed.places].concat();
        let source = self.schema.names[indexed.name].source.clone();
        Some(Term { spelling: &self.text[source], outer, index })
    }

    fn refuse_a_part_of(
        &mut self,
        code: &'a str,
        first: &Term<'a>,
        last: &Term<'a>,
    ) -> Result<(), Fault<'a>> {
        let list = self.schema.names[self.named(first.spelling)?].list;
        self.refuse_a_part(code, list, &first.index, &last.index)
    }

    /// `A_i`, for `A_1, A_2, ..., A_N`.
    fn each_of(&mut self, code: &'a str, nodes: &[Node<'a>]) -> Result<Node<'a>, Fault<'a>> {
        let terms = nodes.iter().filter(|node| !is_dots(node)).map(|node| self.term(node));
        let terms = terms.collect::<Option<Vec<_>>>().unwrap_or_default();
        let [first, .., last] = &terms[..] else { return fault(code, DOTS) };
        let is_in_turn =
            terms.get(1).and_then(|second| second.index.as_whole().zip(first.index.as_whole()));
        let has_gaps =
            terms.len() > 2 && is_in_turn.is_some_and(|(second, first)| second != first + 1);
        if has_gaps || terms.iter().any(|term| term.spelling != first.spelling) {
            return fault(code, DOTS);
        }
        self.refuse_a_part_of(code, first, last)?;
        Ok(first.at(0))
    }

    /// `sum(A)`, for `A_1 + ... + A_N`.
    fn fold_sums(&mut self, node: &mut Node<'a>) -> Result<(), Fault<'a>> {
        let (mut terms, mut rest) = (Vec::new(), &*node);
        while let Kind::Binary(Operator::Add, sides) = &rest.kind {
            terms.insert(0, sides[1].clone());
            rest = &sides[0];
        }
        terms.insert(0, rest.clone());
        if terms.len() == 1 || !terms.iter().any(is_dots) {
            return node.parts_mut().iter_mut().try_for_each(|part| self.fold_sums(part));
        }
        let each = self.each_of(node.text, &terms)?;
        if each.parts().len() > 1 {
            return fault(
                node.text,
                "for the sum of a row, write the rows as `N times: A[M]`, and `sum(A)`",
            );
        }
        node.kind = Kind::Call("sum", vec![each]);
        Ok(())
    }

    /// Puts its names in the place of a series, and returns what the series says. Several names may
    /// take turns, as in `L_1 <= R_1 < L_2 <= ... <= R_N`.
    fn fold_chain(
        &mut self,
        code: &'a str,
        chain: &mut Chain<'a>,
        dots: usize,
    ) -> Result<Vec<Chain<'a>>, Fault<'a>> {
        let term = |place: &usize| match &chain.get(*place)?.1[..] {
            [node] => self.term(node),
            _ => None,
        };
        let start = (0..dots).rev().take_while(|place| term(place).is_some()).last();
        let end = (dots + 1..).take_while(|place| term(place).is_some()).last();
        let (Some(start), Some(end)) = (start, end) else { return fault(code, DOTS) };
        let mut turn: Vec<_> = (start..dots).filter_map(|place| term(&place)).collect();
        let index = turn[0].index.text;
        turn.retain(|term| term.index.text == index);
        let relations: Vec<_> =
            chain[start + 1..=start + turn.len()].iter().map(|link| link.0).collect();
        let follows = |place: usize, position: usize| {
            term(&place).is_some_and(|it| it.spelling == turn[position % turn.len()].spelling)
                && chain[place].0 == relations[(position + turn.len() - 1) % turn.len()]
        };
        let is_regular = (start + 1..dots).all(|place| follows(place, place - start))
            && (dots + 1..=end).all(|place| follows(place, turn.len() * end + place - end - 1));
        let Some(last) = term(&end).filter(|_| is_regular) else { return fault(code, DOTS) };
        self.refuse_a_part_of(code, &turn[0], &last)?;

        let link = |left: Node<'a>, relation, right| {
            vec![(Relation::Equals, vec![left]), (relation, vec![right])]
        };
        let nexts = turn[1..].iter().map(|term| term.at(0)).chain([turn[0].at(1)]);
        let steps = turn.iter().zip(&relations).zip(nexts);
        let mut said: Vec<_> =
            steps.map(|((term, &relation), next)| link(term.at(0), relation, next)).collect();

        // A bound on the first or the last value is one on all.
        let order = [Relation::AtMost, Relation::AtLeast].into_iter().find(|order| {
            relations.iter().all(|it| it.rises() == order.rises() && it.falls() == order.falls())
        });
        for outer in [start, end + 1]
            .into_iter()
            .filter(|&place| place > 0 && place < chain.len())
            .collect::<Vec<_>>()
        {
            match (chain[outer].0, order) {
                (Relation::Equals, Some(order)) => {
                    said.push(chain[outer - 1..=outer].to_vec());
                    chain[outer].0 = order;
                }
                (relation, Some(order))
                    if relation.rises() == order.rises() && relation != Relation::Differs => {}
                _ => return fault(code, "the chain must rise or fall from end to end; split it"),
            }
        }
        let names = (chain[start].0, turn.iter().map(|term| term.at(0)).collect());
        chain.splice(start..=end, [names]);
        Ok(said)
    }
}
