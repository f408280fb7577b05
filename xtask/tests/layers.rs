//! No import runs upward through the harness's layers, and no modules import each other in a ring.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

type Module = Vec<String>;

/// Each module of the crate, with the modules that its code names. Tests do not count.
fn imports(sources: &Path) -> BTreeMap<Module, BTreeSet<Module>> {
    let files = WalkDir::new(sources).into_iter().map(|file| file.unwrap().into_path());
    let files = files.filter(|path| path.extension().is_some_and(|it| it == "rs"));
    let texts: BTreeMap<Module, String> = files
        .map(|path| {
            let module = path.strip_prefix(sources).unwrap().with_extension("");
            (
                module.iter().map(|part| part.to_string_lossy().into()).collect(),
                fs::read_to_string(&path).unwrap(),
            )
        })
        .collect();
    let resolve = |from: &Module, path: Vec<String>| {
        let mut module = if path[0] == "crate" { Vec::new() } else { from.clone() };
        for part in path.into_iter().filter(|part| part != "crate" && part != "self") {
            let inner = [&module[..], std::slice::from_ref(&part)].concat();
            match texts.contains_key(&inner) {
                _ if part == "super" => _ = module.pop(),
                true => module = inner,
                false => break,
            }
        }
        module
    };
    let of = |(module, text): (&Module, &String)| {
        let named = paths(text).into_iter().map(|path| resolve(module, path));
        (module.clone(), named.filter(|other| other != module).collect())
    };
    texts.iter().map(of).collect()
}

/// The paths that start at `crate`, `super` or `self`, with each part of a `{…}` on its own.
fn paths(text: &str) -> Vec<Vec<String>> {
    let code = text
        .split("#[cfg(test)]")
        .next()
        .unwrap()
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    let code: String = code.collect();
    let starts =
        ["crate::", "super::", "self::"].iter().flat_map(|start| code.match_indices(start));
    let mut paths = Vec::new();
    for (start, _) in starts.filter(|(at, _)| !code[..*at].ends_with([':', '_', '$'])) {
        let rest = &code[start..];
        let (path, after) = rest
            .split_at(rest.find(|it: char| !it.is_alphanumeric() && !"_:".contains(it)).unwrap());
        let leaves = after.strip_prefix('{').map_or("", |group| group.split('}').next().unwrap());
        paths.extend(
            leaves.split(',').map(|leaf| {
                format!("{path}{}", leaf.trim()).split("::").map(str::to_owned).collect()
            }),
        );
    }
    paths
}

/// The layers, from the picture in the manual.
fn layers() -> Vec<String> {
    let page = fs::read_to_string("../docs/architecture.md").unwrap();
    let picture = page.split("crates/harness/src/\n").nth(1).unwrap().split("```").next().unwrap();
    let names = picture.lines().filter_map(|line| line.trim().split("  ").next());
    names
        .flat_map(|names| names.split(", "))
        .map(|name| name.trim_end_matches('/').to_owned())
        .collect()
}

#[test]
fn no_import_runs_upward() {
    let layers = layers();
    let height = |module: &Module| layers.iter().position(|layer| module.first() == Some(layer));
    for (module, others) in
        imports("../crates/harness/src".as_ref()).into_iter().filter(|it| it.0 != ["lib"])
    {
        assert!(height(&module).is_some(), "{module:?} is not in the manual's picture");
        for other in others {
            assert!(
                height(&other).is_some() && height(&other) <= height(&module),
                "{module:?} imports {other:?}"
            );
        }
    }
}

#[test]
fn no_modules_import_each_other() {
    let crates = fs::read_dir("../crates").unwrap().map(|entry| entry.unwrap().path().join("src"));
    for sources in crates.chain(["src".into()]) {
        let mut left = imports(&sources);
        // A parent uses its children by declaring them.
        for module in left.keys().cloned().collect::<Vec<_>>() {
            left.entry(module[..module.len() - 1].to_vec())
                .and_modify(|children| _ = children.insert(module));
        }
        while let Some(free) =
            left.keys().find(|it| left[*it].iter().all(|other| !left.contains_key(other))).cloned()
        {
            left.remove(&free);
        }
        assert!(left.is_empty(), "a ring in {sources:?}, among {:?}", left.keys());
    }
}

#[test]
fn the_test_sees_every_form_of_import() {
    let found = paths("use crate::{a, b::C};\n// crate::no\nfn f() { super::d::e(); }");
    assert_eq!(found, [vec!["crate", "a"], vec!["crate", "b", "C"], vec!["super", "d", "e"]]);
}
