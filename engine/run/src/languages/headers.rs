//! The files that a C or C++ source brings in, apart from the compiler's own.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use base::text::decode;

use super::source::Source;
use crate::cache;

pub const TESTLIB: &str = "testlib.h";
const EVERYTHING: &str = "bits/stdc++.h";

pub struct Headers {
    /// Of all the files found. `None` if a macro names one, so that it cannot be followed.
    pub digest: Option<u64>,
    /// The files found.
    pub files: Vec<PathBuf>,
    /// The path and the text of the nearest `testlib.h`, if it is included.
    pub testlib: Option<(PathBuf, Vec<u8>)>,
    /// The large header that the source starts with, if it does.
    pub leading: Option<&'static str>,
    /// Whether that header is sure to mean what it means on its own.
    pub is_precompilable: bool,
}

impl Headers {
    /// Follows every `#include`, taken or not, into every folder in which it might be found.
    pub fn of(source: &Source) -> Self {
        let named = source.flags.iter().flat_map(|flag| paths_in(&flag.to_string_lossy()));
        let (mut folders, mut pending): (Vec<_>, Vec<_>) = named.partition(|path| path.is_dir());
        for variable in ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"] {
            folders.extend(env::var_os(variable).iter().flat_map(env::split_paths));
        }
        folders.push("/usr/local/include".into());
        let is_hidden = folders.iter().any(|folder| folder.join(EVERYTHING).exists());
        folders.push(source.folder().to_owned());

        let (mut files, mut testlib, mut is_followed) = (BTreeMap::new(), None, true);
        let mut follow = |bytes: &[u8], beside: Option<&Path>, pending: &mut Vec<PathBuf>| {
            for name in decode(bytes).lines().filter_map(included) {
                let Some(name) = name else {
                    is_followed = false;
                    continue;
                };
                if name == TESTLIB && testlib.is_none() {
                    testlib = nearest_testlib(source.folder())
                        .and_then(|path| Some((path.clone(), fs::read(path).ok()?)));
                }
                let folders = folders.iter().map(PathBuf::as_path).chain(beside);
                pending.extend(folders.flat_map(|folder| folder.join(name).canonicalize()));
            }
        };
        follow(&source.bytes, None, &mut pending);
        while let Some(path) = pending.pop() {
            if !files.contains_key(&path) && path.is_file() {
                let bytes = fs::read(&path).unwrap_or_default();
                follow(&bytes, path.parent(), &mut pending);
                files.insert(path, cache::hash(bytes));
            }
        }

        let text = decode(&source.bytes);
        let first = first_line_of_code(&text).and_then(included).flatten();
        let first = match &source.function {
            Some(function) => function.has_prelude.then_some(EVERYTHING),
            None => first,
        };
        let leading = [EVERYTHING, TESTLIB].into_iter().find(|&header| first == Some(header));
        // A library that is only named may have changed since.
        is_followed &= !source.flags.iter().any(|flag| flag.to_string_lossy().starts_with("-L"));
        Self {
            digest: is_followed
                .then(|| cache::hash((&files, testlib.as_ref().map(|(_, text)| text)))),
            files: files.into_keys().collect(),
            is_precompilable: source.flags.is_empty()
                && !is_hidden
                && (leading == Some(EVERYTHING) || testlib.is_some()),
            testlib,
            leading,
        }
    }
}

/// The file or the folder that a flag names, if it names one.
fn paths_in(flag: &str) -> Option<PathBuf> {
    let prefixes = ["-I", "-iquote", "-isystem", "-idirafter", "-include", "@", ""];
    let path = prefixes.into_iter().find_map(|prefix| flag.strip_prefix(prefix))?;
    path::absolute(path).ok().filter(|path| path.exists())
}

/// For a line that brings in a file: its name, unless a macro stands for that.
fn included(line: &str) -> Option<Option<&str>> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let words = ["include_next", "include", "import", "embed"];
    let rest = words.into_iter().find_map(|word| directive.strip_prefix(word))?.trim_start();
    Some(rest.strip_prefix(['<', '"']).and_then(|rest| rest.split(['>', '"']).next()))
}

fn first_line_of_code(mut text: &str) -> Option<&str> {
    loop {
        text = text.trim_start();
        text = match text.get(..2)? {
            "//" => text.split_once('\n')?.1,
            "/*" => text[2..].split_once("*/")?.1,
            _ => return text.lines().next(),
        };
    }
}

/// The `testlib.h` in this folder or the nearest above it.
fn nearest_testlib(folder: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    let places = folder.ancestors().flat_map(|it| [it.to_owned(), it.join("third_party/testlib")]);
    places.map(|place| place.join(TESTLIB)).find(|path| path.is_file())
}
