//! A page's formulas and chains, in the names of a shape.

use std::collections::BTreeSet;

use super::names::Names;
use super::terms::{TERM, Term, is_free};
use super::values::{Argument, Kind};
use crate::chain::Chain;
use crate::regex;

impl Names {
    /// What a term may stand for in a formula. `is_total` is for one in `sum(…)` and the like.
    fn meanings(&self, term: &Term, text: &str, is_total: bool) -> Vec<String> {
        let lengths = self.lengths_named(term);
        if !lengths.is_empty() {
            let length =
                |(place, depth): (usize, usize)| match self.length(&self.arguments[place], depth) {
                    formula if formula.contains(['+', '-']) && formula != text => {
                        format!("({formula})")
                    }
                    formula => formula,
                };
            return lengths.into_iter().map(length).collect();
        }
        if term.is_length() {
            let words = self.columns(text.rsplit_once('.').map_or(text, |it| it.0)).into_iter();
            return words
                .filter(|it| self.kind_of(it) == Some(Kind::Word))
                .map(|it| format!("|{it}|"))
                .collect();
        }
        let named = self.arguments_named(text);
        let is_value = |&(place, indices): &(usize, usize)| {
            let Argument { depth, nodes, .. } = self.arguments[place];
            indices == depth || nodes.is_some() || (is_total && indices == 0)
        };
        if !named.iter().all(is_value) {
            return Vec::new();
        }
        let mut columns = self.columns(text);
        columns.retain(|column| !matches!(self.kind_of(column), Some(Kind::Word | Kind::Boolean)));
        if columns.is_empty() && self.sizes.contains(text) {
            columns.push(text.to_owned());
        }
        columns
    }

    /// A formula in the shape's names. One about several values becomes one for each.
    pub fn formulas(&self, formula: &str) -> Option<Vec<String>> {
        // `2n` may have been a power, and `ai+1` a subscript.
        if regex!(r"(?:^|[^\w])\d+[A-Za-z]|[^-+*/%^|(),.\w\[\] ]|[a-z][ij][-+]\d").is_match(formula)
        {
            return None;
        }
        let mut formulas = vec![String::new()];
        let mut done = 0;
        for found in regex!(TERM).captures_iter(formula) {
            let (term, whole) = (Term::of(&found), found.get(0)?);
            let before = &formula[done..whole.start()];
            let is_function = ["min", "max", "sum", "abs"].contains(&term.name)
                && formula[whole.end()..].starts_with('(');
            let is_total = regex!(r"(?:sum|min|max)\($").is_match(&formula[..whole.start()])
                && formula[whole.end()..].starts_with(')');
            let meanings = if is_function {
                vec![term.name.to_owned()]
            } else {
                self.meanings(&term, whole.as_str(), is_total)
            };
            formulas = formulas
                .iter()
                .flat_map(|start| meanings.iter().map(move |it| format!("{start}{before}{it}")))
                .collect();
            done = whole.end();
        }
        let bare = |text: String| match regex!(r"^\(([^()]*)\)$").captures(&text) {
            Some(inside) => inside[1].to_owned(),
            None => text,
        };
        (!formulas.is_empty())
            .then(|| formulas.into_iter().map(|start| bare(start + &formula[done..])).collect())
    }

    /// The chain in the shape's names. One that compares two places of a list is not understood.
    pub fn chain(&self, chain: &Chain) -> Option<Chain> {
        let mut sides = Vec::<Vec<String>>::new();
        for side in &chain.sides {
            let formulas =
                side.iter().map(|formula| self.formulas(formula)).collect::<Option<Vec<_>>>()?;
            sides.push(formulas.concat());
        }
        for (place, pair) in sides.windows(2).enumerate() {
            let is_value =
                |formula: &&String| self.kind_of(formula).is_some() && !self.is_single(formula);
            let has_same = pair[0].iter().filter(is_value).any(|formula| pair[1].contains(formula));
            let indices = |side: &[String]| {
                side.iter()
                    .filter_map(|it| {
                        Some(Term::whole(it)?.indices.first().copied().filter(is_free)?.to_owned())
                    })
                    .collect::<BTreeSet<_>>()
            };
            let [left, right] = [indices(&chain.sides[place]), indices(&chain.sides[place + 1])];
            let has_many = pair.iter().all(|side| side.iter().filter(is_value).count() > 1);
            let are_values = pair.iter().all(|side| side.iter().any(|it| is_value(&it)));
            let are_apart = are_values && !(left.is_empty() || right.is_empty() || left == right);
            if has_same || has_many || are_apart {
                return None;
            }
        }
        // A real number gets its decimals from those of its bounds.
        let decimals = sides.iter().flatten().find_map(|it| {
            if let Some(Kind::Real(count)) = self.kind_of(it) { Some(count) } else { None }
        });
        if let Some(decimals) = decimals
            && let Some((formula, number)) = sides.iter_mut().flatten().find_map(|it| {
                it.replace("10^", "1e").parse::<f64>().ok().map(|number| (it, number))
            })
        {
            *formula = format!("{number:.decimals$}");
        }
        Some(Chain { sides, relations: chain.relations.clone() })
    }

    fn is_single(&self, column: &str) -> bool {
        self.arguments.iter().any(|argument| argument.name == column && argument.depth == 0)
    }
}
