//! `use` declarations, one name at a time, in a form that every edition of Rust takes.

use std::collections::BTreeMap;

use syn::{ItemUse, UseTree, Visibility};

pub struct Import {
    pub path: Vec<String>,
    /// The name that it brings in, or `*`.
    pub name: String,
    pub is_public: bool,
}

pub fn flatten(item: &ItemUse) -> Vec<Import> {
    let (mut imports, mut pending) = (Vec::new(), vec![(Vec::new(), &item.tree)]);
    while let Some((mut path, tree)) = pending.pop() {
        let (last, alias) = match tree {
            UseTree::Path(it) => {
                path.push(it.ident.to_string());
                pending.push((path, &it.tree));
                continue;
            }
            UseTree::Group(group) => {
                pending.extend(group.items.iter().rev().map(|tree| (path.clone(), tree)));
                continue;
            }
            UseTree::Name(it) => (it.ident.to_string(), None),
            UseTree::Rename(it) => (it.ident.to_string(), Some(it.rename.to_string())),
            UseTree::Glob(_) => ("*".to_owned(), None),
        };
        path.extend((last != "self").then_some(last));
        let name = alias.or(path.last().cloned()).unwrap_or_default();
        imports.push(Import { path, name, is_public: !matches!(item.vis, Visibility::Inherited) });
    }
    imports
}

impl Import {
    /// The stand-ins are modules of the bundle, and no crates.
    pub fn make_absolute(&mut self, children: &[String]) {
        let start = match self.path.first().map_or("", String::as_str) {
            first if children.iter().any(|child| child == first) => "self",
            "harness" | "proconio" => "crate",
            "std" | "core" | "crate" | "self" | "super" => return,
            _ => "self",
        };
        self.path.insert(0, start.to_owned());
    }
}

/// The declarations, with those from one module on one line.
pub fn write<'a>(imports: impl Iterator<Item = &'a Import>) -> String {
    let mut lines = BTreeMap::<_, Vec<_>>::new();
    for Import { path, name, is_public } in imports {
        let Some((last, parents)) = path.split_last() else { continue };
        let leaf = if last == name { last.clone() } else { format!("{last} as {name}") };
        let prefix: String = parents.iter().map(|parent| format!("{parent}::")).collect();
        lines.entry((*is_public, !prefix.starts_with("std"), prefix)).or_default().push(leaf);
    }
    let line = |((is_public, _, prefix), leaves): (_, Vec<String>)| {
        let leaves =
            if leaves.len() > 1 { format!("{{{}}}", leaves.join(", ")) } else { leaves.concat() };
        format!("{}use {prefix}{leaves};\n", if is_public { "pub(crate) " } else { "" })
    };
    lines.into_iter().map(line).collect()
}
