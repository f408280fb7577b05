//! Drivers: the main programs that stand around a function. Each reads one JSON value from each line,
//! calls the function, and prints one JSON value. What the function prints goes to standard error.
//!
//! The user's source is a file of its own, so its lines keep their numbers.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::Path;

use base::error::Error;

use crate::function::{Answer, Function, Method, Node};
use crate::languages::source::write;
use crate::tokens::{Kind, Token, tokens};

const IN_CPP: &str = include_str!("drivers/driver.hpp");
const IN_JAVA: &str = include_str!("drivers/Driver.java");
const IN_PYTHON: &str = include_str!("drivers/driver.py");

/// What a driver says if an input is not of the types that the function takes.
pub const MISFIT: &str = "the input does not fit the types of the function's parameters";

/// A build that has another of these is out of date.
pub const TEXTS: [&str; 4] = [IN_CPP, IN_JAVA, IN_PYTHON, include_str!("drivers.rs")];

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Driver {
    Cpp,
    Java,
    Python,
}

/// The word by which the drivers know the kind of an answer, and the place of its argument.
fn answer(function: &Function) -> (&'static str, usize) {
    match function.answer {
        Answer::Returned => ("returned", 0),
        Answer::InPlace(place) => ("in place", place),
        Answer::Counted(place) => ("counted", place),
        Answer::OfEachCall => ("of each call", 0),
    }
}

pub const MAIN_IN_PYTHON: &str = "call.py";

/// Writes the driver beside the source's copy.
pub fn for_python(function: &Function, copy: &str, folder: &Path) -> Result<(), Error> {
    let node = |kind: &str| match Node::of(kind) {
        Some(Node::OfTree) => "tree",
        Some(Node::OfList) => "list",
        None if kind == "void" => "void",
        None => "",
    };
    let method = |method: &Method| {
        let parameters = method.parameters.iter();
        let kinds = parameters
            .map(|it| format!("{}{}", node(&it.kind), if it.has_many_nodes() { "s" } else { "" }));
        format!("{:?}: ({:?}, {:?})", method.name, kinds.collect::<Vec<_>>(), node(&method.returns))
    };
    let methods: Vec<_> = function.methods.iter().map(method).collect();
    let prelude = match function.borrowed.iter().any(|name| name.starts_with("Sorted")) {
        _ if !function.has_prelude => "none",
        true => "with sortedcontainers",
        false => "usual",
    };
    let script = format!(
        "import crosscheck_driver\ncrosscheck_driver.run({copy:?}, {prelude:?}, {:?}, {{{}}}, {:?})\n",
        function.class.as_deref().unwrap_or_default(),
        methods.join(", "),
        answer(function),
    );
    write(folder, "crosscheck_driver.py", IN_PYTHON)?;
    write(folder, MAIN_IN_PYTHON, script).map(drop)
}

pub const MAIN_IN_CPP: &str = "crosscheck_call.cpp";

const NODES_IN_CPP: [(&str, &str); 2] = [
    (
        "TreeNode",
        "struct TreeNode { int val; TreeNode *left, *right; \
      TreeNode(int x = 0, TreeNode *l = nullptr, TreeNode *r = nullptr) : val(x), left(l), right(r) {} };",
    ),
    (
        "ListNode",
        "struct ListNode { int val; ListNode *next; \
      ListNode(int x = 0, ListNode *n = nullptr) : val(x), next(n) {} };",
    ),
];

/// Writes the driver beside the source's copy, and returns the file to compile.
pub fn for_cpp(function: &Function, copy: &str, folder: &Path) -> Result<OsString, Error> {
    let mut text = String::new();
    if function.has_prelude {
        text += "#include <bits/stdc++.h>\nusing namespace std;\n";
        for (_, definition) in NODES_IN_CPP.iter().filter(|it| function.borrowed.contains(&it.0)) {
            _ = writeln!(text, "{definition}");
        }
    }
    _ = writeln!(
        text,
        "#include \"driver.hpp\"\n#define main own_main\n#include \"{copy}\"\n#undef main\n\
         signed main() {{\ncrosscheck::Driver driver;\n{}}}",
        main_in_cpp(function)
    );
    write(folder, "driver.hpp", IN_CPP)?;
    write(folder, MAIN_IN_CPP, text)
}

fn main_in_cpp(function: &Function) -> String {
    let class = function.class.as_deref();
    let first = &function.methods[0];
    if function.answer != Answer::OfEachCall {
        let owner = class.map(|class| format!("(new {class}())->")).unwrap_or_default();
        let (reading, arguments) = arguments_in_cpp(first);
        let call = format!("{owner}{}({arguments})", first.name);
        return reading
            + &match function.answer {
                Answer::InPlace(place) => format!("{call};\ndriver.write(a{place});\n"),
                Answer::Counted(place) => format!("driver.write_first({call}, a{place});\n"),
                _ => format!("driver.write({call});\n"),
            };
    }
    let (reading, arguments) = arguments_in_cpp(first);
    let mut text = format!(
        "driver.start_calls();\n{reading}auto object = new {}({arguments});\nwhile (driver.next_call()) {{\n",
        first.name
    );
    for method in &function.methods[1..] {
        let (reading, arguments) = arguments_in_cpp(method);
        let call = format!("object->{}({arguments})", method.name);
        let call = match method.is_void() {
            true => format!("{call};\ndriver.write(nullptr);"),
            false => format!("driver.write({call});"),
        };
        _ = writeln!(
            text,
            "if (driver.is_call_of({:?})) {{\n{reading}{call}\n}} else",
            method.name
        );
    }
    text + "driver.refuse_call();\n}\n"
}

/// The statements that read a method's arguments, and the list of their names.
fn arguments_in_cpp(method: &Method) -> (String, String) {
    let mut reading = String::new();
    let mut names = Vec::new();
    for (place, parameter) in method.parameters.iter().enumerate() {
        _ = writeln!(reading, "{} a{place};\ndriver.read(a{place});", parameter.kind);
        names.push(format!("a{place}"));
    }
    (reading, names.join(", "))
}

pub const MAIN_IN_JAVA: &str = "CrosscheckCall";

const IMPORTS_IN_JAVA: &str =
    "import java.util.*; import java.util.function.*; import java.util.stream.*; ";

const CLASSES_IN_JAVA: [(&str, &str); 3] = [
    (
        "TreeNode",
        "class TreeNode { int val; TreeNode left, right; TreeNode() {} TreeNode(int v) { val = v; } \
      TreeNode(int v, TreeNode l, TreeNode r) { val = v; left = l; right = r; } }",
    ),
    (
        "ListNode",
        "class ListNode { int val; ListNode next; ListNode() {} ListNode(int v) { val = v; } \
      ListNode(int v, ListNode n) { val = v; next = n; } }",
    ),
    (
        "Pair",
        "@SuppressWarnings(\"serial\") class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> \
      { Pair(K key, V value) { super(key, value); } }",
    ),
];

/// The source in no package, with the site's imports at the start of its first line.
pub fn source_in_java(function: &Function, text: &str) -> String {
    let mut text = text.to_owned();
    let first = tokens(&text, false).into_iter().find(|token| token.kind != Kind::Comment);
    if let Some(Token { text: "package", start, .. }) = first
        && let Some(length) = text[start..].find(';')
    {
        text.replace_range(start..=start + length, "");
    }
    if function.has_prelude { IMPORTS_IN_JAVA.to_owned() + &text } else { text }
}

/// Writes the driver, and returns the files to compile with the source.
pub fn for_java(function: &Function, folder: &Path) -> Result<Vec<OsString>, Error> {
    let (kind, place) = answer(function);
    let first = &function.methods[0];
    let mut text = format!(
        "class {MAIN_IN_JAVA} {{ public static void main(String[] words) throws Throwable {{ \
         crosscheck.Driver.run({}.class, {:?}, {}, {kind:?}, {place}); }} }}\n",
        function.class.as_deref().unwrap_or_default(),
        first.name,
        first.parameters.len(),
    );
    for (_, definition) in CLASSES_IN_JAVA.iter().filter(|it| function.borrowed.contains(&it.0)) {
        _ = writeln!(text, "{definition}");
    }
    let own = folder.join("crosscheck");
    std::fs::create_dir_all(&own).map_err(base::error::cannot("use the cache"))?;
    Ok(vec![
        write(folder, &format!("{MAIN_IN_JAVA}.java"), text)?,
        write(&own, "Driver.java", IN_JAVA)?,
    ])
}
