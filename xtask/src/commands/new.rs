//! `new`: a problem crate that works at once, to be changed into one's own.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::checkout::{self, PROBLEM_LIST};
use crate::hints;

/// Each file's folder, name and text. `{{name}}` stands for the problem's name, and `{{crate}}`
/// for the same with underscores.
const TEMPLATE: &[(&str, &str, &str)] = &[
    ("crates", "Cargo.toml", include_str!("../../template/Cargo.toml.in")),
    ("crates", "README.md", include_str!("../../template/README.md")),
    ("crates", "src/lib.rs", include_str!("../../template/lib.rs")),
    ("crates", "src/linear.rs", include_str!("../../template/linear.rs")),
    ("crates", "src/brute_force.rs", include_str!("../../template/brute_force.rs")),
    ("testdata", "sample.in", "5\n2 -3 4 -1 2\n"),
    ("testdata", "sample.ans", "5\n"),
];

/// Names that Rust, Cargo, Windows or this workspace has a use for, besides those in `Cargo.lock`.
const RESERVED: &str = "
    abstract as async await become box break const continue crate do dyn else enum extern false
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return
    self static struct super trait true try type typeof unsafe unsized use virtual where while yield
    bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize
    alloc core std test proc-macro clippy rustfmt diagnostic target xtask report
    aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9
    lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

const LONGEST_NAME: usize = 40;

#[derive(clap::Args)]
pub struct New {
    /// Lower-case words joined by hyphens
    name: String,
}

impl New {
    pub fn run(self) -> Result<String> {
        let name = &self.name;
        check_spelling(name)?;
        let root = checkout::root("`new`")?;
        check_is_free(&root, name)?;

        // Everything that can be refused is worked out before anything is written.
        let library = name.replace('-', "_");
        let dependency = format!(
            "crosscheck-{name} = {{ path = \"crates/{name}\", version = \"{}\" }}",
            env!("CARGO_PKG_VERSION")
        );
        let edits = [
            with_line(root.join("Cargo.toml"), "path = \"crates/", &dependency)?,
            with_line(
                root.join("xtask/Cargo.toml"),
                "crosscheck-",
                &format!("crosscheck-{name}.workspace = true"),
            )?,
            with_line(root.join(PROBLEM_LIST), "::PROBLEM,", &format!("    &{library}::PROBLEM,"))?,
        ];
        for (folder, file, text) in TEMPLATE {
            let text = text.replace("{{name}}", name).replace("{{crate}}", &library);
            checkout::create(&root.join(folder).join(name).join(file), &text)?;
        }
        for (path, text) in edits {
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        }

        bless(&root, name)?;
        Ok(format!(
            "\nAdded crates/{name} and testdata/{name}. Change the places marked CHANGE, then run:\n\n    \
             cargo xtask verify {name} --bless\n"
        ))
    }
}

fn check_spelling(name: &str) -> Result<()> {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    ensure!(
        name.split('-').all(is_word)
            && name.starts_with(char::is_alphabetic)
            && name.len() <= LONGEST_NAME,
        "`{name}` is no name for a problem: expected lower-case words joined by hyphens, such as \
         `two-sum`, with a letter first and at most {LONGEST_NAME} characters"
    );
    Ok(())
}

fn check_is_free(root: &Path, name: &str) -> Result<()> {
    for folder in ["crates", "testdata"] {
        let is_free = root.join(folder).join(name).symlink_metadata().is_err();
        ensure!(is_free, "`{name}` is taken: {folder}/{name} exists");
    }
    let lock = read(&root.join("Cargo.lock"))?.replace('_', "-");
    let is_package = ["", "crosscheck-"]
        .iter()
        .any(|prefix| lock.contains(&format!("name = \"{prefix}{name}\"")));
    ensure!(
        !is_package && !RESERVED.split_whitespace().any(|word| word == name),
        "`{name}` is reserved; choose another name, such as `{name}-problem`"
    );
    Ok(())
}

/// The file, with `line` added after the last line that has `kin` in it.
fn with_line(path: PathBuf, kin: &str, line: &str) -> Result<(PathBuf, String)> {
    let text = read(&path)?;
    let mut lines: Vec<_> = text.lines().collect();
    let last = lines.iter().rposition(|line| line.contains(kin));
    let last =
        last.with_context(|| format!("cannot add to {}: no line has `{kin}`", path.display()))?;
    lines.insert(last + 1, line);
    Ok((path, lines.join("\n") + "\n"))
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Only a new build knows the new problem. It also brings `Cargo.lock` up to date.
fn bless(root: &Path, name: &str) -> Result<()> {
    let cargo = env::var_os("CARGO").unwrap_or_else(|| "cargo".into());
    let status =
        Command::new(cargo).args(["xtask", "verify", name, "--bless"]).current_dir(root).status();
    ensure!(
        status.is_ok_and(|status| status.success()),
        "crates/{name} was added, but `cargo xtask verify {name} --bless` failed in {}",
        hints::quoted(root)
    );
    Ok(())
}
