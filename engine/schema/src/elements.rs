//! Names with indices: which value each stands for.

use super::error::{Fault, fault};
use super::expression::{Element, Expression, ListId, NameId};
use super::layout::Builder;
use super::model::{Name, ROOT};
use super::syntax::{self, Kind, Node};

/// A name with indices, as it is written.
pub struct Indexed<'a> {
    pub text: &'a str,
    pub name: NameId,
    /// The indices into the repetitions around its list, such as that of the tests.
    pub outer: Vec<Node<'a>>,
    /// The indices into its list, or into its grid.
    pub places: Vec<Node<'a>>,
    pub letter: Option<Node<'a>>,
    /// Whether it stands for each of the name's values.
    pub is_bare: bool,
}

impl<'a> Indexed<'a> {
    pub fn indices(&self) -> impl Iterator<Item = &Node<'a>> {
        self.outer.iter().chain(&self.places).chain(&self.letter)
    }

    fn letters(&self) -> Vec<usize> {
        self.indices().flat_map(Node::letters).collect()
    }
}

impl<'a> Builder<'a> {
    /// `A_1` has an index unless the layout has a name that is spelled so.
    pub fn indexed(&self, node: &Node<'a>) -> Result<Option<Indexed<'a>>, Fault<'a>> {
        let (spelling, mut indices) = match &node.kind {
            Kind::Element(spelling, indices) => (*spelling, indices.clone()),
            Kind::Name(spelling) if self.all_named(spelling).is_empty() => {
                match spelling.split_once('_').filter(|it| !self.all_named(it.0).is_empty()) {
                    Some((stem, index)) => (stem, vec![syntax::lone_expression(index)?]),
                    None => return Ok(None),
                }
            }
            _ => return Ok(None),
        };
        let name = self.named(spelling)?;
        let dimensions = self.dimensions(name).len();
        let has_letter = self.schema.names[name].pattern.is_some() && indices.len() > dimensions;
        let letter = if has_letter { indices.pop() } else { None };
        let places = indices.split_off(indices.len().saturating_sub(dimensions));
        let is_bare =
            matches!(node.kind, Kind::Element(..)) && node.bare().is_some() && !has_letter;
        Ok(Some(Indexed { text: node.text, name, outer: indices, places, letter, is_bare }))
    }

    /// The name's own list, after that of its rows if it is a grid.
    pub fn dimensions(&self, name: NameId) -> Vec<ListId> {
        let Name { list, scope, .. } = self.schema.names[name];
        match scope {
            ROOT => Vec::new(),
            _ if scope == list => vec![list],
            _ => vec![scope, list],
        }
    }

    /// The elements with `i` or `j` in an index, but for those inside a total.
    pub fn running_elements(&self, nodes: &[&Node<'a>]) -> Result<Vec<Indexed<'a>>, Fault<'a>> {
        let (mut nodes, mut running) = (nodes.to_vec(), Vec::new());
        while let Some(node) = nodes.pop() {
            match &node.kind {
                Kind::Call("sum" | "count", _) => {}
                Kind::Call("min" | "max", arguments) if arguments.len() == 1 => {}
                _ => {
                    running.extend(self.indexed(node)?.filter(|it| !it.letters().is_empty()));
                    nodes.extend(node.parts());
                }
            }
        }
        Ok(running)
    }

    /// Whether they are all read at one place, so that their indices say nothing more.
    pub fn go_together(&self, running: &[Indexed]) -> bool {
        let is_around = |outer: &Indexed, inner: &Indexed| {
            let [outer, inner] = [outer, inner].map(|it| self.schema.names[it.name].list);
            outer != inner && self.schema.encloses(outer, inner)
        };
        let agree = |a: &Indexed, b: &Indexed| {
            a.letters() == b.letters() || is_around(a, b) || is_around(b, a)
        };
        running.iter().all(|a| a.is_bare && running.iter().all(|b| agree(a, b)))
    }

    /// The value that a node picks by its indices, if it does. That of a word is its length.
    pub fn element(
        &mut self,
        node: &Node<'a>,
        is_length: bool,
    ) -> Result<Option<Expression>, Fault<'a>> {
        let Some(indexed) = self.indexed(node)? else { return Ok(None) };
        let own = &self.schema.names[indexed.name];
        if indexed.is_bare && (!self.has_loops || own.scope == ROOT) {
            return Ok(None);
        }
        if indexed.letter.is_some() {
            return fault(
                node.text,
                "this is a letter; compare it with another, or with one in quotes",
            );
        }
        if own.pattern.is_some() && !is_length {
            return fault(
                node.text,
                "this is a word; compare its length or its letters, or `assert` this in the reference",
            );
        }
        self.resolve(&indexed).map(Some)
    }

    /// The code of the letter that a node is, if it is one.
    pub fn letter(&mut self, node: &Node<'a>) -> Result<Option<Expression>, Fault<'a>> {
        if let Kind::Quoted(text) = node.kind
            && let &[code] = text.as_bytes()
        {
            return Ok(Some(Expression::whole(code.into())));
        }
        let Some(indexed) = self.indexed(node)?.filter(|it| it.letter.is_some()) else {
            return Ok(None);
        };
        let mut letters =
            self.schema.names[indexed.name].pattern.iter().flat_map(|it| it.letters());
        if !letters.all(|letter| letter.is_ascii()) {
            return fault(node.text, "only a word of ASCII letters can have a rule on one letter");
        }
        self.resolve(&indexed).map(Some)
    }

    fn resolve(&mut self, indexed: &Indexed<'a>) -> Result<Expression, Fault<'a>> {
        let &Indexed { text, name, .. } = indexed;
        let (own, lists) = (&self.schema.names[name], self.dimensions(name));
        let spelling = &own.spelling;
        let inner: Vec<_> =
            indexed.places.iter().chain(&indexed.letter).flat_map(Node::letters).collect();
        let is_free = |(letter, index): (usize, &Node)| {
            index.letter() == Some(letter) && !inner.contains(&letter)
        };
        if own.alternative.is_some() {
            return fault(
                text,
                format!("`{spelling}` is not on every line, so its values have no index"),
            );
        }
        if indexed.places.len() < lists.len() || !indexed.outer.iter().enumerate().all(is_free) {
            let form = [
                "takes no index",
                "takes one index; a grid is `A[H][W]` in the layout",
                "takes two indices",
            ];
            return fault(text, format!("`{spelling}` {}", form[lists.len()]));
        }
        let firsts: Vec<_> = lists.iter().map(|&list| self.schema.lists[list].first).collect();
        let mut index = |node: &Node<'a>, first: i128| {
            let index = self.expression(node, false)?;
            match self.is_real(&index) {
                true => fault(node.text, "an index must be a whole number"),
                false => Ok(index.plus(-first)),
            }
        };
        let places = indexed.places.iter().zip(firsts).map(|(node, first)| index(node, first));
        let places = places.collect::<Result<_, _>>()?;
        let letter = indexed.letter.as_ref().map(|node| index(node, 1)).transpose()?;
        self.schema.names[name].is_kept = true;
        Ok(Expression::Element(Box::new(Element { name, places, letter })))
    }
}
