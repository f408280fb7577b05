//! A source with no main program: which of its methods the site would call, and with what.

mod braces;
mod python;
mod types;

use std::ops::Range;

pub use self::types::Node;
use crate::drivers::Driver;
use crate::tokens::{Kind, Token, tokens};

/// Classes that hold values, and are no solution.
const NODES: [&str; 3] = ["TreeNode", "ListNode", "Node"];

/// What a problem says of the calls that its inputs stand for.
#[derive(Clone, Debug, Default, Hash)]
pub struct Calls {
    /// The class, if an input is a series of calls on one.
    pub class: Option<String>,
    /// The names of a function's arguments, if they are known.
    pub arguments: Option<Vec<String>>,
    /// The function returns a count, and the answer is so many values of this argument.
    pub counted_argument: Option<usize>,
}

#[derive(Clone, Debug, Hash)]
pub struct Function {
    /// `None` for a function on its own.
    pub class: Option<String>,
    /// The one function, or else the constructor and then the methods.
    pub methods: Vec<Method>,
    pub answer: Answer,
    /// Whether it gets the imports that LeetCode makes. Programmers makes none.
    pub has_prelude: bool,
    /// Classes that it uses, and expects the site to define.
    pub borrowed: Vec<&'static str>,
    pub(crate) calls: Calls,
    driver: Driver,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Answer {
    Returned,
    /// The argument at this place, which is changed.
    InPlace(usize),
    /// As many of its first values as the function returns.
    Counted(usize),
    /// What each call on the class returns.
    OfEachCall,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Method {
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// As it is written, or empty. It is `void` for one that returns nothing.
    pub returns: String,
    /// The bytes from its start to its body.
    pub header: Range<usize>,
    class: Option<String>,
    is_private: bool,
    /// The names that it calls.
    callees: Vec<String>,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Parameter {
    pub name: String,
    /// As it is written, or empty.
    pub kind: String,
    is_optional: bool,
}

impl Function {
    /// `None` for a main program. One that never reads its input has only its author's own tests.
    pub fn read(text: &str, driver: Option<Driver>, calls: &Calls) -> Result<Option<Self>, String> {
        let code = code(text, driver);
        let Some(driver) = driver else {
            return match code.iter().any(|token| ["main", "Main", "stdin", "readFileSync"].contains(&token.text)) {
                true => Ok(None),
                false => Err("it has no main program, and a function can be judged only in Python, C++ and Java".into()),
            };
        };
        if reads_its_input(&code, driver) {
            return Ok(None);
        }
        let all = methods(text, &code, driver);
        let known = types::Known::of(&code, driver);
        let (methods, answer) = match &calls.class {
            Some(class) => (of_class(all, class, driver, &known)?, Answer::OfEachCall),
            None => {
                let entry = entry(all, calls)?;
                let answer = answer(&entry, calls)?;
                (vec![entry], answer)
            }
        };
        known.check(&methods[0])?;
        let borrowed = ["TreeNode", "ListNode", "Pair", "SortedList", "SortedDict", "SortedSet"];
        let is_used = |name: &str| text.contains(name) || methods.iter().any(|it| it.takes(name));
        Ok(Some(Self {
            class: methods[0].class.clone(),
            has_prelude: methods[0].name != "solution",
            borrowed: borrowed
                .into_iter()
                .filter(|name| is_used(name) && !defines(&code, name))
                .collect(),
            methods,
            answer,
            calls: calls.clone(),
            driver,
        }))
    }

    /// The calls that a source expects, if nothing in it would run by itself.
    pub fn expected_calls(text: &str, driver: Driver) -> Option<Calls> {
        let code = code(text, Some(driver));
        let has_main = match driver {
            Driver::Python => python::has_main(text, &code),
            Driver::Cpp | Driver::Java => braces::has_main(&code),
        };
        if has_main || reads_its_input(&code, driver) {
            return None;
        }
        let all = methods(text, &code, driver);
        if all.iter().any(Method::may_be_entry) {
            return Some(Calls::default());
        }
        let class =
            all.into_iter().filter_map(|it| it.class).rfind(|it| !NODES.contains(&&**it))?;
        Some(Calls { class: Some(class), ..Calls::default() })
    }

    /// How many bits the whole numbers in its answers have, if its types say so.
    pub fn bits(&self) -> Option<u32> {
        // Python's `int` has no limit.
        if self.driver == Driver::Python {
            return None;
        }
        match self.answer {
            Answer::InPlace(place) | Answer::Counted(place) => {
                types::bits(&self.methods[0].parameters[place].kind)
            }
            _ => self.methods.iter().filter_map(|method| types::bits(&method.returns)).max(),
        }
    }

    pub fn returns_reals(&self) -> bool {
        self.methods.iter().any(|method| types::is_real(&method.returns))
    }
}

impl Method {
    pub fn is_void(&self) -> bool {
        self.returns == "void"
    }

    fn may_be_entry(&self) -> bool {
        match &self.class {
            Some(class) => class == "Solution" && !self.is_private && !self.is_constructor(),
            None => self.name == "solution",
        }
    }

    fn is_constructor(&self) -> bool {
        self.name == "__init__" || self.class.as_ref() == Some(&self.name)
    }

    fn takes(&self, kind: &str) -> bool {
        self.parameters.iter().any(|parameter| parameter.kind.contains(kind))
    }

    fn can_take(&self, count: usize) -> bool {
        let needed = self.parameters.iter().filter(|parameter| !parameter.is_optional).count();
        (needed..=self.parameters.len()).contains(&count)
    }

    fn names(&self) -> Vec<&str> {
        self.parameters.iter().map(|parameter| parameter.name.as_str()).collect()
    }
}

fn code(text: &str, driver: Option<Driver>) -> Vec<Token<'_>> {
    let mut code = tokens(text, driver == Some(Driver::Python));
    code.retain(|token| token.kind != Kind::Comment);
    code
}

fn methods(text: &str, code: &[Token], driver: Driver) -> Vec<Method> {
    match driver {
        Driver::Python => python::methods(text, code),
        Driver::Cpp | Driver::Java => braces::methods(text, code),
    }
}

fn reads_its_input(code: &[Token], driver: Driver) -> bool {
    match driver {
        Driver::Python => python::reads_its_input(code),
        Driver::Cpp | Driver::Java => braces::has_main(code) && braces::reads_its_input(code),
    }
}

fn defines(code: &[Token], class: &str) -> bool {
    let is_definition = |words: &[Token]| {
        ["class", "struct", "record", "interface"].contains(&words[0].text)
            && words[1].text == class
            && words[2].text != "*"
    };
    code.windows(3).any(is_definition)
}

/// The names before a `(`.
fn callees(body: &[Token]) -> Vec<String> {
    let calls = body.windows(2).filter(|pair| pair[0].kind == Kind::Word && pair[1].text == "(");
    calls.map(|pair| pair[0].text.to_owned()).collect()
}

/// 1 for an opening bracket, and -1 for a closing one.
fn change_of_depth(token: &Token) -> i32 {
    match token.text {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// The place of the bracket that closes the one at `open`, or else the end.
fn closing(code: &[Token], open: usize) -> usize {
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += change_of_depth(token);
        depth == 0
    };
    code[open..].iter().position(closes).map_or(code.len(), |length| open + length)
}

/// The parameters between a method's brackets. With `has_angles`, `<` opens a bracket too.
fn split_at_commas<'c, 't>(code: &'c [Token<'t>], has_angles: bool) -> Vec<&'c [Token<'t>]> {
    let mut depth = 0;
    let parts = code.split(|token| {
        depth += match token.text {
            "<" if has_angles => 1,
            ">" | ">>" if has_angles => -(token.text.len() as i32),
            _ => change_of_depth(token),
        };
        depth == 0 && token.text == ","
    });
    parts.filter(|part| !part.is_empty()).collect()
}

/// The method that the site calls. The others are its helpers.
fn entry(all: Vec<Method>, calls: &Calls) -> Result<Method, String> {
    let mut fitting: Vec<_> = all.iter().filter(|method| method.may_be_entry()).collect();
    let mut prefer = |is_better: &dyn Fn(&Method) -> bool| {
        if fitting.iter().any(|method| is_better(method)) {
            fitting.retain(|method| is_better(method));
        }
    };
    let is_helper = |method: &Method| {
        all.iter().any(|other| other.name != method.name && other.callees.contains(&method.name))
    };
    prefer(&|method| method.name == "solution");
    prefer(&|method| !is_helper(method));
    if let Some(names) = &calls.arguments {
        prefer(&|method| method.can_take(names.len()));
        prefer(&|method| method.names() == *names);
    }
    // People keep an older try as `twoSum2`.
    let Some(&first) = fitting.iter().min_by_key(|method| method.name.len()) else {
        return Err(
            "expected a `class Solution` with a public method, or a function named `solution`"
                .into(),
        );
    };
    if let Some(other) = fitting.iter().find(|method| !method.name.starts_with(&first.name)) {
        return Err(format!(
            "cannot tell whether `{}` or `{}` is the solution; make the other one private, or delete it",
            first.name, other.name
        ));
    }
    let mut entry = first.clone();
    match &calls.arguments {
        Some(names) if !entry.can_take(names.len()) => {
            return Err(format!(
                "the problem gives ({}), but `{}` takes ({}); a hidden argument or a hidden API cannot be judged",
                names.join(", "),
                entry.name,
                entry.names().join(", ")
            ));
        }
        Some(names) => entry.parameters.truncate(names.len()),
        None => entry.parameters.retain(|parameter| !parameter.is_optional),
    }
    Ok(entry)
}

fn answer(entry: &Method, calls: &Calls) -> Result<Answer, String> {
    if let Some(place) = calls.counted_argument {
        return Ok(Answer::Counted(place));
    }
    if !entry.is_void() {
        return Ok(Answer::Returned);
    }
    let changed = entry.parameters.iter().position(|parameter| types::may_change(&parameter.kind));
    changed.map(Answer::InPlace).ok_or_else(|| {
        format!("`{}` returns nothing, and has no list or tree that it could change", entry.name)
    })
}

/// Its constructor, and the methods that can be called.
fn of_class(
    mut all: Vec<Method>,
    class: &str,
    driver: Driver,
    known: &types::Known,
) -> Result<Vec<Method>, String> {
    all.retain(|method| method.class.as_deref() == Some(class));
    if all.is_empty() {
        return Err(format!(
            "expected a class named `{class}`, with the methods that the problem calls"
        ));
    }
    let name = if driver == Driver::Python { "__init__" } else { class };
    let implied = Method { name: name.into(), class: Some(class.into()), ..Method::default() };
    let mut methods = vec![
        all.iter().find(|it| it.is_constructor() && !it.is_private).cloned().unwrap_or(implied),
    ];
    for mut method in all.into_iter().filter(|it| !it.is_private && !it.is_constructor()) {
        method.parameters.retain(|parameter| !parameter.is_optional);
        if known.check(&method).is_ok() && methods.iter().all(|other| other.name != method.name) {
            methods.push(method);
        }
    }
    Ok(methods)
}
