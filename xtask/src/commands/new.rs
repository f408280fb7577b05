//! `new`: a problem crate that works at once, to be changed into one's own.

mod reader;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, InlineTable};

use crate::checkout::{self, PROBLEM_LIST};
use crate::{catalogue, hints};

/// Each file's folder, name and text. `{{name}}` stands for the problem's name, and `{{crate}}`
/// for the same with underscores.
type Template = [(&'static str, &'static str, &'static str)];

const MANIFEST: (&str, &str, &str) =
    ("crates", "Cargo.toml", include_str!("../../template/Cargo.toml.in"));

/// A whole small problem.
const EXAMPLE: &Template = &[
    MANIFEST,
    ("crates", "README.md", include_str!("../../template/README.md")),
    ("crates", "input.shape", include_str!("../../template/input.shape")),
    ("crates", "src/lib.rs", include_str!("../../template/lib.rs")),
    ("crates", "src/linear.rs", include_str!("../../template/linear.rs")),
    ("crates", "src/brute_force.rs", include_str!("../../template/brute_force.rs")),
    ("testdata", "sample.in", "5\n2 -3 4 -1 2\n"),
    ("testdata", "sample.ans", "5\n"),
];

/// The start of the user's own problem, with code that reads its shape.
const FROM_SHAPE: &Template = &[
    MANIFEST,
    ("crates", "README.md", include_str!("../../template/from-shape/README.md")),
    ("crates", "input.shape", "{{shape}}"),
    ("crates", "src/lib.rs", include_str!("../../template/from-shape/lib.rs.in")),
    ("crates", "src/plain.rs", include_str!("../../template/from-shape/plain.rs")),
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
    /// The shape of its input [default: that of a small example]
    #[arg(long, value_name = "FILE")]
    shape: Option<PathBuf>,
}

impl New {
    pub fn run(self) -> Result<String> {
        let name = &self.name;
        check_spelling(name)?;
        let root = checkout::root("`new`")?;
        check_is_free(&root, name)?;

        // Everything that can be refused is worked out before anything is written.
        let library = name.replace('-', "_");
        let package = format!("crosscheck-{name}");
        let place =
            [("path", format!("crates/{name}")), ("version", env!("CARGO_PKG_VERSION").into())];
        let mut inherited = InlineTable::from_iter([("workspace", true)]);
        inherited.set_dotted(true);
        let edits = [
            with_dependency(
                root.join("Cargo.toml"),
                &["workspace", "dependencies"],
                &package,
                place.into_iter().collect(),
            )?,
            with_dependency(root.join("xtask/Cargo.toml"), &["dependencies"], &package, inherited)?,
            with_problem(root.join(PROBLEM_LIST), &library)?,
        ];
        let mut blanks = vec![("{{name}}", name.clone()), ("{{crate}}", library)];
        if let Some(path) = &self.shape {
            let (shape, text) = catalogue::shape(path)?;
            blanks.extend(reader::blanks(&shape));
            blanks.push(("{{shape}}", text.replace("\r\n", "\n")));
        }
        for (folder, file, text) in if self.shape.is_some() { FROM_SHAPE } else { EXAMPLE } {
            let text = blanks
                .iter()
                .fold((*text).to_owned(), |text, (blank, with)| text.replace(blank, with));
            checkout::create(&root.join(folder).join(name).join(file), &text)?;
        }
        for (path, text) in edits {
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        }

        // The code for a shape may have long lines. Without rustfmt, they stay.
        _ = Command::new("rustfmt")
            .arg("--edition=2024")
            .arg(root.join("crates").join(name).join("src/lib.rs"))
            .status();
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

/// The manifest, with a dependency added to the table after the workspace's own crates.
fn with_dependency(
    path: PathBuf,
    table: &[&str],
    package: &str,
    dependency: InlineTable,
) -> Result<(PathBuf, String)> {
    let trouble = || format!("cannot add to {}", path.display());
    let mut manifest: DocumentMut = read(&path)?.parse().with_context(trouble)?;
    let found = table
        .iter()
        .try_fold(manifest.as_table_mut(), |outer, key| outer.get_mut(key)?.as_table_mut());
    let table = found.with_context(|| format!("{}: it has no [{}]", trouble(), table.join(".")))?;

    let mut order: Vec<_> = table.iter().map(|(key, _)| key.to_owned()).collect();
    let last_own = order.iter().rposition(|key| key.starts_with("crosscheck-"));
    order.insert(last_own.map_or(order.len(), |last| last + 1), package.to_owned());
    table.insert(package, toml_edit::value(dependency));
    let place = |key: &str| order.iter().position(|it| it == key);
    table.sort_values_by(|one, _, other, _| place(one).cmp(&place(other)));
    Ok((path, manifest.to_string()))
}

/// The list of problems, with one more at its end.
fn with_problem(path: PathBuf, library: &str) -> Result<(PathBuf, String)> {
    let mut text = read(&path)?;
    let end = text
        .rfind("];")
        .with_context(|| format!("cannot add to {}: it has no list", path.display()))?;
    text.insert_str(end, &format!("    &{library}::PROBLEM,\n"));
    Ok((path, text))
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
