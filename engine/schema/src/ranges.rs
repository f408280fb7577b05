//! The trailing range of a rule, as in `(1 <= i <= N)`. Mostly it takes in all values, and says nothing.

use super::elements::Indexed;
use super::error::{Fault, fault};
use super::expression::{Expression, ListId, Operator};
use super::layout::Builder;
use super::linear::difference;
use super::syntax::{Comparison, Kind, Node, Rule};

impl<'a> Builder<'a> {
    /// A rule with no index, such as `1 <= A <= 9 (1 <= i <= N)`, can only be about all values.
    pub fn ranges_that_matter<'r>(
        &mut self,
        code: &'a str,
        rule: &'r Rule<'a>,
    ) -> Result<&'r [Comparison<'a>], Fault<'a>> {
        let nodes: Vec<_> = rule.chains.iter().flatten().flat_map(|link| &link.1).collect();
        let is_promise = rule.chains.iter().any(|chain| chain.len() == 1);
        if rule.ranges.is_empty() || (!is_promise && nodes.iter().any(|node| has_index(node))) {
            return Ok(&rule.ranges);
        }
        let names = nodes.iter().flat_map(|node| node.names()).flat_map(|it| self.all_named(it));
        let name = names.max_by_key(|&name| self.schema.names[name].list).unwrap_or(0);
        let places = (0..self.dimensions(name).len())
            .map(|letter| Node { text: code, kind: Kind::Index(letter) });
        let places = places.collect();
        let each =
            Indexed { text: code, name, outer: Vec::new(), places, letter: None, is_bare: true };
        match self.guards(&[each], &rule.ranges)?.is_empty() {
            true => Ok(&[]),
            false => fault(
                code,
                "this range leaves out some values; say which name it is about, as in `A_i`",
            ),
        }
    }

    /// Those of the ranges that leave out some of these elements.
    pub fn guards(
        &mut self,
        running: &[Indexed<'a>],
        ranges: &[Comparison<'a>],
    ) -> Result<Vec<Comparison<'a>>, Fault<'a>> {
        let used: Vec<_> =
            running.iter().flat_map(Indexed::indices).flat_map(Node::letters).collect();
        let mut guards = Vec::new();
        for range in ranges {
            let mut letters = range.left.letters().into_iter().chain(range.right.letters());
            if letters.all(|letter| used.contains(&letter)) && !self.takes_in_all(running, range)? {
                guards.push(range.clone());
            }
        }
        Ok(guards)
    }

    /// Whether a bound on an index lies at an end of its list.
    fn takes_in_all(
        &mut self,
        running: &[Indexed<'a>],
        range: &Comparison<'a>,
    ) -> Result<bool, Fault<'a>> {
        let (letter, relation, bound) = match [range.left.letter(), range.right.letter()] {
            [Some(letter), None] if range.right.letters().is_empty() => {
                (letter, range.relation, &range.right)
            }
            [None, Some(letter)] if range.left.letters().is_empty() => {
                (letter, range.relation.mirrored(), &range.left)
            }
            _ => return Ok(false),
        };
        if !relation.rises() && !relation.falls() {
            return Ok(false);
        }
        let bound = self.expression(bound, false)?;
        let mut margins = Vec::new();
        for element in running {
            for (index, [first, last]) in element.indices().zip(self.ends_of_indices(element)) {
                let index = self.running_index(index)?;
                let Some(offset) = difference(&index, &Expression::Index(letter)) else { continue };
                let margin = match relation.rises() {
                    true => difference(&bound, &last).map(|it| it + offset),
                    false => difference(&first, &bound).map(|it| it - offset),
                };
                margins
                    .extend(margin.map(|it| (it - i128::from(relation.is_strict()), element.text)));
            }
        }
        match margins.iter().max() {
            _ if margins.iter().any(|margin| margin.0 == 0) => Ok(true),
            Some((1.., text)) => fault(
                text,
                "the range runs beyond this list; to number it otherwise, write its layout as in `P_2 ... P_N`",
            ),
            _ => Ok(false),
        }
    }

    /// For each index of an element, its first and its last value.
    fn ends_of_indices(&self, element: &Indexed) -> Vec<[Expression; 2]> {
        let own = &self.schema.names[element.name];
        let lists = self.schema.around(own.list).take(element.outer.len() + element.places.len());
        let lists = lists.map(|list| &self.schema.lists[list]);
        let mut ends: Vec<_> =
            lists.map(|list| [Expression::whole(list.first), list.last()]).collect();
        ends.reverse();
        let length = own
            .pattern
            .as_ref()
            .map(|pattern| pattern.fixed_length().unwrap_or(Expression::Name(element.name)));
        ends.extend(length.map(|last| [Expression::whole(1), last]));
        ends
    }

    /// A sum or a series must run from the first value of its list to the last.
    pub fn refuse_a_part(
        &mut self,
        text: &'a str,
        list: ListId,
        first: &Node<'a>,
        last: &Node<'a>,
    ) -> Result<(), Fault<'a>> {
        let (first, last) = (self.expression(first, false)?, self.expression(last, false)?);
        let end = self.schema.lists[list].count.clone().with(Operator::Add, first);
        match difference(&end, &last) {
            Some(1) => Ok(()),
            _ => fault(
                text,
                "this must run over all values of its list; `assert` anything else in the reference",
            ),
        }
    }
}

fn has_index(node: &Node) -> bool {
    node.letter().is_some() || node.parts().iter().any(has_index)
}
