//! The files of a package, in the format `2023-07-draft` or in the legacy one that DOMjudge reads.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use harness::Limits;
use serde_json::json;
use uuid::Uuid;

use super::statement;
use crate::checkout::create;

pub struct Package {
    pub root: PathBuf,
    pub is_for_domjudge: bool,
    /// How many samples and secret cases it has so far.
    pub cases: [usize; 2],
}

pub struct About<'a> {
    /// What tells it from other problems.
    pub name: &'a str,
    pub title: &'a str,
    pub source: Option<&'a str>,
    /// In Markdown.
    pub statement: &'a str,
    pub limits: Limits,
    pub has_checker: bool,
}

impl Package {
    pub fn new(root: PathBuf, is_for_domjudge: bool) -> Self {
        Self { root, is_for_domjudge, cases: [0; 2] }
    }

    pub fn add(&self, path: impl AsRef<Path>, text: &str) -> Result<()> {
        create(&self.root.join(path), text)
    }

    pub fn add_script(&self, path: impl AsRef<Path>, script: &str) -> Result<()> {
        self.add(&path, &format!("#!/bin/sh\n{script}"))?;
        #[cfg(unix)]
        fs::set_permissions(
            self.root.join(&path),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )?;
        Ok(())
    }

    pub fn copy(&self, from: &Path, path: impl AsRef<Path>) -> Result<()> {
        let to = self.root.join(path);
        let copied =
            to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::copy(from, &to));
        copied.map(drop).with_context(|| format!("cannot copy {}", from.display()))
    }

    /// Makes room for the output validator, and returns its folder.
    pub fn place_checker(&self) -> Result<&'static str> {
        if self.is_for_domjudge {
            return Ok("output_validators/check");
        }
        // By the format, `output_validator` is the program, but problemtools looks for one in it.
        for script in ["build", "run"] {
            let forward = format!("exec \"$(dirname \"$0\")/check/{script}\" \"$@\"\n");
            self.add_script(format!("output_validator/{script}"), &forward)?;
        }
        Ok("output_validator/check")
    }

    /// Strings are written as JSON, which YAML reads back unchanged.
    pub fn describe(
        &self,
        About { name, title, source, statement, limits, has_checker }: About,
    ) -> Result<()> {
        let uuid = Uuid::new_v5(&Uuid::NAMESPACE_URL, format!("crosscheck:{name}").as_bytes());
        let source =
            source.map(|source| format!("source: {}\n", json!(source))).unwrap_or_default();
        let common = format!("name: {}\nuuid: {uuid}\n{source}", json!(title.trim()));
        let (seconds, sizes) =
            (limits.time.as_secs_f64(), format!("  memory: {}\n  output: 16\n", limits.megabytes));
        if self.is_for_domjudge {
            let validation =
                if has_checker { "validation: custom" } else { "validator_flags: case_sensitive" };
            self.add("problem.yaml", &format!("{common}{validation}\nlimits:\n{sizes}"))?;
            self.add_time_limit(limits)?;
            return self.add("problem_statement/problem.html", &statement::html(title, statement));
        }
        let version = "problem_format_version: 2023-07-draft";
        self.add(
            "problem.yaml",
            &format!("{version}\n{common}limits:\n  time_limit: {seconds:?}\n{sizes}"),
        )?;
        // The format's own comparison would take `yes` for `YES`.
        for group in ["sample", "secret"]
            .into_iter()
            .filter(|it| !has_checker && self.root.join("data").join(it).is_dir())
        {
            self.add(
                format!("data/{group}/testdata.yaml"),
                "output_validator_flags: case_sensitive\n",
            )?;
        }
        self.add("statement/problem.en.md", &statement::markdown(statement))
    }

    /// DOMjudge takes no time limit from `problem.yaml`.
    pub fn add_time_limit(&self, limits: Limits) -> Result<()> {
        self.add(".timelimit", &format!("{}\n", limits.time.as_secs_f64()))
    }

    /// Where the next case's input and answer go. Cases run in the order of their names, which the
    /// format limits to a few characters.
    pub fn place_case(&mut self, name: &str, is_sample: bool) -> io::Result<[PathBuf; 2]> {
        let (folder, count) = match is_sample {
            true => (self.root.join("data/sample"), &mut self.cases[0]),
            false => (self.root.join("data/secret"), &mut self.cases[1]),
        };
        *count += 1;
        fs::create_dir_all(&folder)?;
        let words = name
            .trim_end_matches(".in")
            .split(|it: char| !it.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        let name = words.take(12).fold(format!("{count:03}"), |name, word| name + "-" + word);
        Ok(["in", "ans"].map(|extension| folder.join(format!("{name}.{extension}"))))
    }

    pub fn add_case(&mut self, name: &str, is_sample: bool, texts: [&str; 2]) -> Result<()> {
        self.place_case(name, is_sample)?
            .iter()
            .zip(texts)
            .try_for_each(|(path, text)| create(path, text))
    }
}
