//! The types that a driver can read and write.

use super::{Method, Parameter};
use crate::drivers::Driver;
use crate::tokens::{Kind, Token};

const OF_CPP: &str = "void int long short signed unsigned char bool float double string vector std \
    TreeNode ListNode struct size_t int32_t int64_t uint32_t uint64_t";
const OF_JAVA: &str = "void int long short char boolean float double String Integer Long Short Character \
    Boolean Float Double List ArrayList LinkedList Collection TreeNode ListNode";
const OF_PYTHON: &str = "void int float bool str list tuple set List Tuple Set Sequence Iterable Optional \
    Union None Any object typing TreeNode ListNode";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Node {
    OfTree,
    OfList,
}

pub struct Known<'a> {
    names: Vec<&'a str>,
    has_pointers: bool,
}

fn words(kind: &str) -> impl Iterator<Item = &str> {
    kind.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|it| !it.is_empty())
}

impl<'a> Known<'a> {
    /// A source in C++ may have names of its own for them.
    pub fn of(code: &[Token<'a>], driver: Driver) -> Self {
        let mut names: Vec<_> = match driver {
            Driver::Cpp => OF_CPP.split(' ').collect(),
            Driver::Java => OF_JAVA.split(' ').collect(),
            Driver::Python => OF_PYTHON.split(' ').collect(),
        };
        for (at, token) in code.iter().enumerate().filter(|_| driver == Driver::Cpp) {
            let alias = match token.text {
                "using" | "define" => code.get(at + 1),
                "typedef" => code[at..].iter().take_while(|it| it.text != ";").last(),
                _ => None,
            };
            names.extend(alias.filter(|it| it.kind == Kind::Word).map(|it| it.text));
        }
        Self { names, has_pointers: driver == Driver::Cpp }
    }

    /// An error that names the first type that is not known.
    pub fn check(&self, method: &Method) -> Result<(), String> {
        let is_known = |kind: &&String| {
            let is_raw_pointer =
                self.has_pointers && kind.contains(['*', '[']) && !kind.contains("Node");
            !is_raw_pointer && words(kind).all(|word| self.names.contains(&word))
        };
        let mut kinds = method.parameters.iter().map(|it| &it.kind).chain([&method.returns]);
        match kinds.find(|kind| !is_known(kind)) {
            None => Ok(()),
            Some(kind) => Err(format!(
                "`{}` has a value of the type `{kind}`, which cannot be judged; the types that can are \
                 numbers, booleans, characters, strings, lists, `ListNode` and `TreeNode`",
                method.name
            )),
        }
    }
}

impl Node {
    pub fn of(kind: &str) -> Option<Self> {
        words(kind).find_map(|word| match word {
            "TreeNode" => Some(Self::OfTree),
            "ListNode" => Some(Self::OfList),
            _ => None,
        })
    }
}

impl Parameter {
    /// Whether it is a list of trees or of linked lists, and not just one.
    pub fn has_many_nodes(&self) -> bool {
        let is_list = |word: &str| ["List", "list", "vector"].contains(&word);
        Node::of(&self.kind).is_some()
            && (words(&self.kind).any(is_list) || self.kind.contains("[]"))
    }
}

pub fn bits(kind: &str) -> Option<u32> {
    let has = |names: &[&str]| words(kind).any(|word| names.contains(&word));
    if has(&["unsigned"]) {
        None
    } else if has(&["long", "Long", "int64_t"]) {
        Some(64)
    } else {
        has(&["int", "Integer", "int32_t", "TreeNode", "ListNode"]).then_some(32)
    }
}

pub fn is_real(kind: &str) -> bool {
    words(kind).any(|word| ["float", "double", "Float", "Double"].contains(&word))
}

/// Whether a caller sees a change to it. An argument of no stated type may be a list.
pub fn may_change(kind: &str) -> bool {
    kind.is_empty()
        || kind.contains(['[', '<'])
        || words(kind).any(|it| it == "list")
        || Node::of(kind).is_some()
}
