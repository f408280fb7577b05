//! A compiler of C or C++, and the flags that it takes. Each is tried once, and that is remembered.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use base::error::{Error, cannot};
use base::parallel::{self, lock};

use super::source;
use crate::cache::{self, Build};

/// What the big sites have, where the compiler can. Only some of them round `a * b + c` once, so
/// that is left off.
const FOR_BOTH: &str = "-ffp-contract=off -fmax-errors=5";
/// The sites' compilers take lax C, which GCC 14 and Clang 16 made an error.
const FOR_C: &str = "-fpermissive -Wno-implicit-function-declaration -Wno-implicit-int \
    -Wno-int-conversion -Wno-incompatible-function-pointer-types -Wno-return-type";
const FOR_CPP: &str = "-fconstexpr-depth=2147483647 -fconstexpr-loop-limit=2147483647 \
    -fconstexpr-ops-limit=2147483647 -fconstexpr-steps=2147483647";
const FOR_CLANG_CPP: &str = "-Wno-c++11-narrowing -Wno-register";

/// The names that standards had before they were finished.
const DRAFTS: [(&str, &str); 3] =
    [("gnu++20", "gnu++2a"), ("gnu++17", "gnu++1z"), ("gnu17", "gnu11")];

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Dialect {
    C,
    Cpp,
}

#[derive(Clone)]
pub struct Compiler {
    pub command: String,
    pub is_clang: bool,
    /// The optional flags that it takes, and the standards that it knows as `-std=…`.
    taken: Vec<String>,
}

impl Dialect {
    pub fn usual_compiler(self) -> &'static str {
        if self == Self::C { "gcc" } else { "g++" }
    }

    /// Each takes some names, such as `numbers` and `data`, that older programs use.
    fn standards(self) -> &'static [&'static str] {
        match self {
            Self::C => &["gnu17", "gnu2x"],
            Self::Cpp => &["gnu++2b", "gnu++20", "gnu++17", "gnu++14", "gnu++2c"],
        }
    }
}

impl Compiler {
    pub fn find(dialect: Dialect) -> Result<Self, Error> {
        static FOUND: Mutex<[Option<Compiler>; 2]> = Mutex::new([None, None]);
        match &mut lock(&FOUND)[dialect as usize] {
            Some(compiler) => Ok(compiler.clone()),
            unknown => Ok(unknown.insert(Self::ask(dialect)?).clone()),
        }
    }

    fn ask(dialect: Dialect) -> Result<Self, Error> {
        let command = command(dialect.usual_compiler());
        let flags = optional_flags(dialect);
        let key = (source::identity(&command)?, dialect, &flags);
        let probed = cache::get(key, &|folder| probe(&command, dialect, &flags, folder))?;
        let mut taken: Vec<_> = probed.memo.split_whitespace().map(str::to_owned).collect();
        let is_clang = taken.pop_if(|last| last == "clang").is_some();
        Ok(Self { command, is_clang, taken })
    }

    pub fn flags(&self) -> impl Iterator<Item = &str> {
        self.taken.iter().map(String::as_str).filter(|flag| !flag.starts_with("-std="))
    }

    /// The standard, by the name that the compiler has for it.
    pub fn name_for<'a>(&self, standard: &'a str) -> Option<&'a str> {
        let draft = DRAFTS.iter().find(|names| names.0 == standard).map(|names| names.1);
        [standard]
            .into_iter()
            .chain(draft)
            .find(|name| self.taken.contains(&format!("-std={name}")))
    }

    /// Those that it knows, in the order in which to try them.
    pub fn standards(&self, dialect: Dialect) -> Vec<&'static str> {
        dialect.standards().iter().filter_map(|standard| self.name_for(standard)).collect()
    }
}

/// On macOS `g++` is Clang, and Homebrew's GCC has its version in its name.
pub fn command(name: &str) -> String {
    if !cfg!(target_os = "macos") {
        return name.to_owned();
    }
    let mut versions = (9..30).rev().map(|version| format!("{name}-{version}"));
    versions.find(|command| which::which_global(command).is_ok()).unwrap_or(name.to_owned())
}

fn optional_flags(dialect: Dialect) -> Vec<String> {
    let own = if dialect == Dialect::C { FOR_C } else { FOR_CPP };
    let mut flags: Vec<_> =
        FOR_BOTH.split(' ').chain(own.split_whitespace()).map(str::to_owned).collect();
    if cfg!(target_arch = "x86_64") {
        flags.push("-march=native".into());
    }
    let drafts = DRAFTS.iter().map(|names| &names.1);
    flags.extend(dialect.standards().iter().chain(drafts).map(|name| format!("-std={name}")));
    flags
}

/// The flags that it takes without a word, and then `clang` if it is that.
fn probe(
    command: &str,
    dialect: Dialect,
    flags: &[String],
    folder: &Path,
) -> Result<String, Error> {
    let name = if dialect == Dialect::C { "probe.c" } else { "probe.cpp" };
    source::write(folder, name, "#if defined ASK && !defined __clang__\n#error\n#endif\nint x;\n")?;
    let takes = |flag: &str| match source::run_tool(source::tool(
        folder,
        [command, flag, "-Werror", "-fsyntax-only", name],
    )) {
        Err(Error::Compile(_)) => Ok(false),
        outcome => outcome.map(|_| true),
    };
    let mut taken = Vec::new();
    for (flag, is_taken) in flags.iter().zip(parallel::map(flags, |flag| takes(flag))?) {
        if is_taken? {
            taken.push(flag.as_str());
        }
    }
    if !taken.iter().any(|flag| flag.starts_with("-std=")) {
        let words = source::run_tool(source::tool(folder, [command, "-fsyntax-only", name])).err();
        return Err(source::broken_toolchain(&words.map(|it| it.to_string()).unwrap_or_default()));
    }
    if takes("-DASK")? {
        taken.extend((dialect == Dialect::Cpp).then_some(FOR_CLANG_CPP));
        taken.push("clang");
    }
    Ok(taken.join(" "))
}

const STANDARD_HEADERS: &str = "algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat charconv chrono \
    cinttypes climits cmath compare complex concepts condition_variable cstdarg cstddef cstdint cstdio cstdlib cstring \
    ctime cwchar cwctype deque exception format forward_list fstream functional future initializer_list iomanip ios \
    iostream istream iterator limits list locale map memory mutex new numbers numeric optional ostream print queue random \
    ranges ratio regex set span sstream stack stdexcept streambuf string string_view thread tuple type_traits typeinfo \
    unordered_map unordered_set utility valarray variant vector";

/// Clang's library has a `__gcd` of its own, which refuses signed numbers.
const OF_GCC: &str = "
namespace std {
template <class T> constexpr T gcd_of_gcc(T a, T b) { return b == 0 ? a : gcd_of_gcc<T>(b, a % b); }
template <class T> constexpr T __lg(T n) { return 63 - __builtin_clzll(n); }
}
#define __gcd gcd_of_gcc
";

/// A folder with a `bits/stdc++.h`, which nearly every contest program includes and only GCC has.
pub fn all_headers() -> Result<Build, Error> {
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let includes: String = STANDARD_HEADERS.split(' ').map(include).collect();
    let text = format!("#pragma once\n{includes}{OF_GCC}");
    cache::get(&text, &|folder| {
        fs::create_dir(folder.join("bits")).map_err(cannot("use the cache"))?;
        source::write(folder, "bits/stdc++.h", &text).map(|_| String::new())
    })
}
