//! `new`: a problem crate that works at once, to be changed into one's own.

mod reader;

use std::collections::HashSet;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use harness::Shape;
use harness::cases::snapshot;

use crate::catalogue;
use crate::checkout::{self, Listing};

/// Each file's folder, name and text. `{{name}}` stands for the problem's name, and `{{crate}}`
/// for the same with underscores.
type Template = [(&'static str, &'static str, &'static str)];

const COMMON: &Template = &[
    ("crates", "Cargo.toml", include_str!("../../template/Cargo.toml.in")),
    ("crates", "tests/variants.rs", include_str!("../../template/tests.rs.in")),
    ("testdata", snapshot::SNAPSHOT_FILE, snapshot::HEADER),
];

/// A whole small problem.
const EXAMPLE: &Template = &[
    ("crates", "README.md", include_str!("../../template/README.md")),
    ("crates", "input.shape", EXAMPLE_SHAPE),
    ("crates", "src/lib.rs", include_str!("../../template/lib.rs")),
    ("crates", "src/bottom_up.rs", include_str!("../../template/bottom_up.rs")),
    ("crates", "src/top_down.rs", include_str!("../../template/top_down.rs")),
    ("testdata", "sample.in", "5\n2 -3 4 -1 2\n"),
    ("testdata", "sample.ans", "5\n"),
];
const EXAMPLE_SHAPE: &str = include_str!("../../template/input.shape");

/// The start of the user's own problem, with code that reads its shape.
const FROM_SHAPE: &Template = &[
    ("crates", "README.md", include_str!("../../template/from-shape/README.md")),
    ("crates", "input.shape", "{{shape}}"),
    ("crates", "src/lib.rs", include_str!("../../template/from-shape/lib.rs.in")),
    ("crates", "src/bottom_up.rs", include_str!("../../template/from-shape/bottom_up.rs")),
    ("crates", "src/top_down.rs", include_str!("../../template/from-shape/top_down.rs")),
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
        // Everything that can be refused is worked out before anything is written.
        let listings = Listing::all(&root, name)?;
        let is_unlisted = root.join("crates").join(name).join("Cargo.toml").is_file()
            && name != "harness"
            && !listings.iter().all(Listing::has_it);
        let mut text = format!("Listed crates/{name}, which was there already. Now run:");
        if !is_unlisted || self.shape.is_some() {
            check_is_free(&root, name)?;
            let shape = self.shape.as_deref().map(catalogue::shape).transpose()?;
            ensure!(
                !shape.as_ref().is_some_and(|(shape, _)| shape.is_of_calls()),
                "a crate reads standard input, so its shape can have no arguments"
            );
            for (path, text) in files(name, shape)? {
                checkout::create(&root.join(path), &text)?;
            }
            text = format!(
                "Added crates/{name} and testdata/{name}. Change the places marked CHANGE, then run:"
            );
        }
        listings.into_iter().try_for_each(Listing::add)?;
        checkout::update_lock(&root);
        Ok(format!("{text}\n\n    cargo xtask verify {name}\n"))
    }
}

/// Each file of a new problem, with its path from the root.
fn files(name: &str, shape: Option<(Shape, String)>) -> Result<Vec<(PathBuf, String)>> {
    let template = if shape.is_some() { FROM_SHAPE } else { EXAMPLE };
    let (shape, text) = shape
        .map_or_else(|| Shape::parse(EXAMPLE_SHAPE).map(|shape| (shape, String::new())), Ok)?;
    let mut blanks = vec![("{{name}}", name.to_owned()), ("{{crate}}", name.replace('-', "_"))];
    blanks.extend(reader::blanks(&shape));
    blanks.push(("{{shape}}", text.replace("\r\n", "\n")));
    let fill = |&(folder, file, text): &(&str, &str, &str)| {
        let text =
            blanks.iter().fold(text.to_owned(), |text, (blank, with)| text.replace(blank, with));
        let text = if file.ends_with(".rs") { formatted(&text).unwrap_or(text) } else { text };
        (Path::new(folder).join(name).join(file), text)
    };
    Ok(COMMON.iter().chain(template).map(fill).collect())
}

/// Names and shapes may make long lines. Without rustfmt, they stay.
fn formatted(code: &str) -> Option<String> {
    let mut file = tempfile::tempfile().ok()?;
    file.write_all(code.as_bytes()).and_then(|()| file.rewind()).ok()?;
    let output = Command::new("rustfmt").arg("--edition=2024").stdin(file).output().ok()?;
    String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
}

/// The problem's files that hold nothing but what `new` writes. A shape of the user's is none.
pub fn as_it_began(root: &Path, name: &str) -> HashSet<PathBuf> {
    let own = catalogue::shape(&root.join("crates").join(name).join("input.shape")).ok();
    let from_shape =
        files(name, own).into_iter().flatten().filter(|(path, _)| !path.ends_with("input.shape"));
    let all = files(name, None).into_iter().flatten().chain(from_shape);
    all.filter(|(path, text)| fs::read(root.join(path)).is_ok_and(|now| now == text.as_bytes()))
        .map(|(path, _)| path)
        .collect()
}

pub fn check_spelling(name: &str) -> Result<()> {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    ensure!(
        name.split('-').all(is_word)
            && name.starts_with(char::is_alphabetic)
            && name.len() <= LONGEST_NAME,
        "`{name}` is not a valid name for a problem: expected lower-case words joined by hyphens, such as \
         `two-sum`, with a letter first and at most {LONGEST_NAME} characters"
    );
    Ok(())
}

fn check_is_free(root: &Path, name: &str) -> Result<()> {
    for folder in ["crates", "testdata"] {
        let is_free = root.join(folder).join(name).symlink_metadata().is_err();
        ensure!(is_free, "`{name}` is taken: {folder}/{name} exists");
    }
    let lock = checkout::read(&root.join("Cargo.lock"))?.replace('_', "-");
    let is_package = ["", "crosscheck-"]
        .iter()
        .any(|prefix| lock.contains(&format!("name = \"{prefix}{name}\"")));
    ensure!(
        !is_package && !RESERVED.split_whitespace().any(|word| word == name),
        "`{name}` is reserved; choose another name, such as `{name}-problem`"
    );
    Ok(())
}
