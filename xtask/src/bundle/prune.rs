//! Keeping what `main` needs, and writing it out.
//!
//! Names are followed as text, without resolving them. So too much may be kept, but never too little.

use std::collections::BTreeSet;

use super::imports::{self, Import};
use super::modules::{Module, Piece};

struct Usage<'a> {
    modules: &'a [Module],
    /// For each module, the names that its kept pieces and imports mention.
    mentioned: Vec<BTreeSet<&'a str>>,
}

pub fn write(modules: &[Module]) -> String {
    let mut usage = Usage { modules, mentioned: vec![BTreeSet::new(); modules.len()] };
    loop {
        let mentions = |place| {
            let pieces = usage.pieces(place).flat_map(|piece| &piece.mentions);
            pieces
                .chain(usage.imports(place).flat_map(|import| &import.path))
                .map(String::as_str)
                .collect()
        };
        let mentioned: Vec<_> = (0..modules.len()).map(mentions).collect();
        if mentioned == usage.mentioned {
            return usage.write(0);
        }
        usage.mentioned = mentioned;
    }
}

impl<'a> Usage<'a> {
    fn is_used(&self, name: &str) -> bool {
        self.mentioned.iter().any(|names| names.contains(name))
    }

    /// Whether the name is mentioned in the module, or in one below it that may see it.
    fn is_used_within(&self, place: usize, name: &str) -> bool {
        let is_below = |inner: usize| {
            let (outer, path) = (&self.modules[place].path, &self.modules[inner].path);
            let is_stand_in = outer.is_empty()
                && path.first().is_some_and(|it| it == "harness" || it == "proconio");
            path.starts_with(outer) && !is_stand_in
        };
        (0..self.modules.len()).any(|inner| is_below(inner) && self.mentioned[inner].contains(name))
    }

    fn is_reached(&self, place: usize) -> bool {
        let module = &self.modules[place];
        module.problem.is_some() || module.path.iter().all(|name| self.is_used(name))
    }

    fn pieces(&self, place: usize) -> impl Iterator<Item = &'a Piece> {
        self.modules[place].pieces.iter().filter(move |piece| {
            let is_needed = |name: &String| {
                if piece.is_private { self.is_used_within(place, name) } else { self.is_used(name) }
            };
            (self.is_reached(place) || (piece.within.is_some() && piece.needs.len() > 1))
                && piece.needs.iter().all(is_needed)
        })
    }

    /// A trait may be in use without being named.
    fn imports(&self, place: usize) -> impl Iterator<Item = &'a Import> {
        let has_pieces = self.pieces(place).next().is_some();
        self.modules[place].imports.iter().filter(move |Import { path, name, is_public }| {
            let is_trait = self
                .modules
                .iter()
                .flat_map(|it| &it.pieces)
                .any(|it| it.is_trait && it.needs.last() == path.last());
            let may_be_trait =
                is_trait || (path[0] == "std" && name.starts_with(char::is_uppercase));
            let is_from_below = || {
                (place + 1..self.modules.len()).any(|it| {
                    self.modules[it].path.starts_with(&self.modules[place].path)
                        && self.modules[it].imports.iter().any(|it| {
                            it.path.len() == 2
                                && (it.name == *name || it.name == "*")
                                && ["crate", "super"].contains(&&*it.path[0])
                        })
                        && self.mentioned[it].contains(&**name)
                })
            };
            self.mentioned[place].contains(&**name)
                || is_from_below()
                || (*is_public && self.is_reached(place) && self.is_used(name))
                || (has_pieces && (may_be_trait || name == "*" || name == "_"))
        })
    }

    fn write(&self, place: usize) -> String {
        let module = &self.modules[place];
        let stand_ins = ["harness", "proconio"].into_iter().filter(|name| {
            module.path.first().is_some_and(|top| top != name)
                && self.pieces(place).any(|it| it.mentions.contains(*name))
        });
        let stand_ins: String = stand_ins.map(|name| format!("use crate::{name};\n")).collect();
        let mut paragraphs = vec![imports::write(self.imports(place)) + &stand_ins];

        for pieces in self.pieces(place).collect::<Vec<_>>().chunk_by(|a, b| a.within == b.within) {
            match &pieces[0].within {
                None => paragraphs.extend(pieces.iter().map(|piece| piece.text.clone() + "\n")),
                Some(head) => {
                    let methods: Vec<_> =
                        pieces.iter().map(|piece| format!("    {}\n", piece.text)).collect();
                    paragraphs.push(format!("{head}\n{}}}\n", methods.join("\n")));
                }
            }
        }
        for (inner, Module { path, header, .. }) in self.modules.iter().enumerate() {
            if let Some((name, _)) = path.split_last().filter(|(_, outer)| *outer == module.path) {
                let body = self.write(inner);
                let is_wanted = !body.is_empty() || self.mentioned[place].contains(&**name);
                paragraphs
                    .extend(is_wanted.then(|| format!("pub mod {name} {{\n{header}\n{body}}}\n")));
            }
        }
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs.join("\n")
    }
}
