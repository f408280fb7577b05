//! What a folder holds, before anything in it is built.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use base::content::Content;
use base::error::{Error, cannot_read, unusable};
use base::limits::Limits;
use problem::compare::{Comparison, Spacing};
use problem::instance::{Instance, Origin};
use problem::recipe::CaseFiles;
use run::cache;

use super::demand::Demand;
use super::protocol::Protocol;
use crate::parts::values::ValueRule;
use crate::sites::Site;

/// Helpers may be brute forces, and are not what is being judged.
pub const HELPER_LIMITS: Limits = Limits::new(10.0, 2048);

/// What a reference, or a program that prints one fixed input, may print.
pub const LARGE_OUTPUT: u64 = 256 << 20;

/// Helpers are first tried on this many stored answers.
const TRIAL_CASES: usize = 4;

/// The files of a problem, by role.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The problem's title, if the folder gives one.
    pub title: Option<String>,
    /// Whether it is an ICPC package, which `export` copies.
    pub is_package: bool,
    pub(crate) trust: Trust,
    /// The right solutions. The first that works here is the reference.
    pub right: Vec<PathBuf>,
    /// Whether it is a package in the legacy format.
    pub is_legacy: bool,
    /// The known wrong solutions.
    pub wrong: Vec<PathBuf>,
    /// What it says of a solution, if that is more than right or wrong.
    pub(crate) demands: BTreeMap<PathBuf, Demand>,
    /// The file that its shape comes from.
    pub shape: Option<PathBuf>,
    /// The problem's page, as it was pasted.
    pub(crate) statement: Option<PathBuf>,
    /// What keeps the draft of a shape from being used.
    pub open_question: Option<String>,
    /// What its inputs stand for, if they are the arguments of a function.
    pub calls: Option<run::Calls>,
    pub(crate) value_rule: ValueRule,
    /// The programs that print an input for a seed.
    pub generators: Vec<PathBuf>,
    /// The programs that must all accept an input.
    pub validators: Vec<PathBuf>,
    /// The programs that must all accept an answer, in place of the comparison of tokens.
    pub checkers: Vec<PathBuf>,
    /// What stands for each `{{name}}` in a package's programs.
    pub constants: Vec<(String, String)>,
    /// The most that a solution may print, and the most that its source may have.
    pub(crate) output_bytes: Option<u64>,
    pub(crate) code_bytes: Option<u64>,
    /// The only languages that a package takes, by the format's codes.
    pub(crate) languages: Vec<String>,
    /// What a package guarantees its checker.
    pub(crate) validation: Option<Limits>,
    pub(crate) probes: Vec<(Probe, Arc<CaseFiles>)>,
    /// What it asks of its solutions that cannot be checked here.
    pub(crate) unread: Option<String>,

    /// From small to large.
    pub(crate) cases: Vec<Arc<CaseFiles>>,
    /// The cases whose input files are programs that print them.
    pub(crate) printed_cases: Vec<PathBuf>,
    /// Whether the only input is the empty one.
    pub(crate) is_output_only: bool,
    /// How it says that it needs a checker, if it does. That counts only while it has none.
    pub lacks_checker: Option<String>,
    /// Whether it says that it is interactive, and the program that then talks to a solution.
    pub(crate) is_interactive: bool,
    pub interactor: Option<PathBuf>,
    /// How its checkers and its interactor are called, and how its validators are.
    pub(crate) protocol: Protocol,
    pub(crate) validator_protocol: Protocol,
    /// Whether it has the cases that its judge goes by.
    pub has_secret_cases: bool,
    /// The files that a solution reads and writes in place of the standard streams.
    pub files: run::Streams,
    /// Holds the cases that have no files of their own.
    pub(crate) scratch: Option<Arc<tempfile::TempDir>>,
    /// Where several problems share the folder, the name that this one's helpers must have.
    pub shared_as: Option<String>,
    pub(crate) site: Option<&'static Site>,
    pub(crate) time: Option<Duration>,
    /// The user's time limit, which no language raises.
    pub(crate) chosen_time: Option<Duration>,
    pub(crate) time_rule: Option<TimeRule>,
    pub(crate) megabytes: Option<u64>,
    pub(crate) dialects: BTreeMap<PathBuf, String>,
    /// `{seed}` stands for the seed.
    pub(crate) generator_arguments: Option<Vec<String>>,
    /// By the name of a stored case. The empty name is for all other inputs.
    pub(crate) groups: BTreeMap<String, Arc<Group>>,
    pub(crate) notes: Vec<String>,
}

/// What has the last word where a folder's files disagree.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Trust {
    /// Someone is at work on it: its programs must run, and its cases may be saved untidily.
    #[default]
    Programs,
    /// A judge has used it: its cases are exact, and its programs may be too old to run.
    Data,
}

/// A test of a package's own validators and checker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Probe {
    InvalidInput,
    InvalidOutput,
    ValidOutput,
}

/// How a time limit that is not given follows from the time of the right solutions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeRule {
    pub multiplier: f64,
    /// It is rounded up to a multiple of so many seconds.
    pub resolution: f64,
}

/// How some of the cases are checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Group {
    pub comparison: Comparison,
    pub spacing: Spacing,
    pub checker_arguments: Vec<String>,
    /// By a validator's name. The empty name is for all of them.
    pub validator_arguments: BTreeMap<String, Vec<String>>,
}

/// Parts of a problem that the user names.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    /// A right solution, however slow.
    pub reference: Option<PathBuf>,
    /// A shape, which draws, checks and shrinks inputs.
    pub shape: Option<PathBuf>,
    /// A program that prints one input.
    pub generator: Option<PathBuf>,
    /// Its arguments, in which `{seed}` stands for the seed. By default it gets the seed alone.
    pub generator_arguments: Option<Vec<String>>,
    /// A program that exits with 0 or 42 if its input is valid.
    pub validator: Option<PathBuf>,
}

/// What the user has said, in place of what the problem says.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub parts: Parts,
    pub time: Option<Duration>,
    /// A program that is called as `checker INPUT OUTPUT ANSWER`, and exits with 0 to accept.
    pub checker: Option<PathBuf>,
    /// How far a number may be off, absolutely or relatively.
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    /// A program that is called as `interactor INPUT OUTPUT ANSWER`, and talks to the solution.
    pub interactor: Option<PathBuf>,
    /// The name of the two files that stand for the streams, less `.in` and `.out`.
    pub files: Option<String>,
    /// Whether a search has been asked for in so many words.
    pub wants_search: bool,
}

impl Group {
    /// The names of its files, and then what the group adds.
    pub fn arguments_of_checker(&self, files: [&str; 3]) -> Vec<OsString> {
        files
            .into_iter()
            .chain(self.checker_arguments.iter().map(String::as_str))
            .map(Into::into)
            .collect()
    }

    pub fn arguments_of_validator(&self, path: &Path) -> &[String] {
        let names = [path.file_name(), path.file_stem(), None];
        let of_name = |name: Option<&std::ffi::OsStr>| {
            self.validator_arguments.get(name.unwrap_or_default().to_str()?)
        };
        names.into_iter().find_map(of_name).map_or(&[], Vec::as_slice)
    }
}

/// An input as a judge's data would have it, however its lines were ended.
pub fn read_input(path: &Path, origin: Origin) -> Result<Instance, Error> {
    let content = File::open(path).and_then(Content::cleaned).map_err(cannot_read(path))?;
    Ok(Instance::new(content, origin))
}

impl Contents {
    pub(crate) fn plain() -> Self {
        Self { groups: [(String::new(), Arc::default())].into(), ..Self::default() }
    }

    pub(crate) fn choose(&mut self, choices: &Choices) -> Result<(), Error> {
        self.chosen_time = choices.time;
        if let Some(interactor) = &choices.interactor {
            // A package's checkers are not written to come after another interactor.
            if self.protocol == Protocol::Icpc {
                self.checkers.clear();
            }
            self.interactor = Some(interactor.clone());
            self.protocol = Protocol::Testlib;
        }
        // A site's sample of a dialogue shows its two sides, and not the hidden input.
        if self.is_interactive && !self.has_secret_cases && self.trust == Trust::Programs {
            self.cases.retain(|case| !case.origin.is_sample());
        }
        if let Some(checker) = &choices.checker {
            self.checkers = vec![checker.clone()];
            self.protocol = Protocol::Testlib;
            self.each_group(|group| group.checker_arguments.clear());
        }

        let has_rule = choices.tolerance.is_some() || choices.ignores_case;
        if has_rule && let Some(checker) = self.checkers.first() {
            let cause =
                "this checker judges the answers, so leave out --tolerance and --ignore-case";
            return Err(unusable(checker, cause));
        }
        if choices.tolerance.is_some() {
            self.set_tolerance("--tolerance".as_ref(), choices.tolerance, choices.tolerance)?;
        }
        self.each_group(|group| group.comparison.ignores_case |= choices.ignores_case);
        if has_rule || !self.checkers.is_empty() {
            self.lacks_checker = None;
        }
        if let Some(name) = &choices.files {
            self.set_files("--files".as_ref(), [format!("{name}.in"), format!("{name}.out")])?;
        }
        Ok(())
    }

    /// Each takes the place of the folder's own.
    pub(crate) fn choose_parts(&mut self, parts: Parts) {
        if let Some(reference) = parts.reference {
            self.right = vec![reference];
        }
        if let Some(generator) = parts.generator {
            self.generators = vec![generator];
        }
        if let Some(validator) = parts.validator {
            self.validators = vec![validator];
        }
        self.shape = parts.shape.or(self.shape.take());
        self.generator_arguments = parts.generator_arguments;
    }

    pub(crate) fn has_inputs(&self) -> bool {
        !self.cases.is_empty()
            || self.shape.is_some()
            || !self.generators.is_empty()
            || self.is_output_only
    }

    /// From small to large. A program's output may be of any size, so it comes last.
    pub(crate) fn sort_cases(&mut self) {
        self.cases.sort_by_cached_key(|case| {
            (
                self.printed_cases.contains(&case.input),
                fs::metadata(&case.input).map_or(0, |it| it.len()),
            )
        });
    }

    /// A few stored cases with answers. The samples come first, as they are the likeliest to be right.
    pub(crate) fn trial_cases(&self) -> Vec<&CaseFiles> {
        let mut cases: Vec<_> = self.cases.iter().map(|case| &**case).collect();
        cases.retain(|case| case.answer.is_some() && !self.printed_cases.contains(&case.input));
        cases.sort_by_key(|case| !case.origin.is_sample());
        cases.truncate(TRIAL_CASES);
        cases
    }

    pub(crate) fn solutions(&self) -> impl Iterator<Item = &PathBuf> {
        self.right.iter().chain(&self.wrong)
    }

    pub(crate) fn demand_on(&self, solution: &PathBuf) -> Demand {
        let usual = if self.right.contains(solution) { Demand::RIGHT } else { Demand::WRONG };
        self.demands.get(solution).copied().unwrap_or(usual)
    }

    /// Whether a checker alone says what is right on a new input.
    pub(crate) fn has_checker_alone(&self) -> bool {
        self.trust == Trust::Programs
            && self.interactor.is_none()
            && self.right.is_empty()
            && !self.checkers.is_empty()
    }

    pub(crate) fn group(&self, input: &Instance) -> &Group {
        let own = input.origin.ancestor().and_then(|name| self.groups.get(&*name));
        own.unwrap_or(&self.groups[""])
    }

    /// A number that changes when its inputs may have.
    pub fn fingerprint(&self) -> u64 {
        let cases =
            self.cases.iter().flat_map(|case| [&case.input].into_iter().chain(&case.answer));
        let stamps: Vec<_> = cases.chain(&self.generators).map(|path| cache::stamp(path)).collect();
        cache::hash((stamps, &self.generator_arguments))
    }

    pub(crate) fn each_group(&mut self, change: impl Fn(&mut Group)) {
        self.groups.values_mut().for_each(|group| change(Arc::make_mut(group)));
    }

    /// `source` is what says so.
    pub(crate) fn set_tolerance(
        &mut self,
        source: &Path,
        absolute: Option<f64>,
        relative: Option<f64>,
    ) -> Result<(), Error> {
        if absolute.into_iter().chain(relative).any(|tolerance| !(0.0..1.0).contains(&tolerance)) {
            return Err(unusable(
                source,
                "expected a tolerance from 0 and below 1, or 0 would pass for any number; one millionth is written 1e-6",
            ));
        }
        self.each_group(|group| {
            group.comparison.absolute = absolute;
            group.comparison.relative = relative;
        });
        Ok(())
    }

    /// An empty name leaves that stream as it is.
    pub(crate) fn set_files(
        &mut self,
        source: &Path,
        [input, output]: [String; 2],
    ) -> Result<(), Error> {
        if !(input.is_empty() && output.is_empty()) {
            self.files =
                run::Streams::named(input, output).map_err(|cause| unusable(source, cause))?;
        }
        Ok(())
    }

    /// The flags with which the ICPC format's own comparison does as this folder's does.
    pub fn comparison_flags(&self) -> Vec<String> {
        let Comparison { ignores_case, absolute, relative, .. } = self.groups[""].comparison;
        let mut flags = Vec::new();
        if !ignores_case {
            flags.push("case_sensitive".to_owned());
        }
        for (kind, tolerance) in [("absolute", absolute), ("relative", relative)] {
            if let Some(tolerance) = tolerance {
                flags.extend([format!("float_{kind}_tolerance"), format!("{tolerance:e}")]);
            }
        }
        flags
    }

    pub fn spacing(&self) -> Spacing {
        self.groups[""].spacing
    }

    /// The arguments that a package gives its checker, if they are the same for every case.
    pub fn checker_arguments(&self) -> Option<&[String]> {
        let mut all = self
            .cases
            .iter()
            .filter_map(|case| self.groups.get(case.origin.name()?))
            .map(|group| &group.checker_arguments[..]);
        let first = all.next().unwrap_or_default();
        all.all(|other| other == first).then_some(first)
    }

    pub(crate) fn with_constants(&self, text: String) -> String {
        self.constants.iter().fold(text, |text, (name, value)| text.replace(name, value))
    }
}
