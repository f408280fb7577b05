//! A package's cases, and the settings that each has from the groups around it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, unusable};
use problem::compare::{Comparison, Spacing};
use problem::instance::Origin;
use problem::recipe::CaseFiles;
use yaml_rust2::Yaml;

use crate::formats::contents::{Contents, Group, Probe};
use crate::formats::files::{files_under, name_in};
use crate::formats::settings::{parse_yaml, read_text, scalar, words};

/// The folders under `data/`, each with what it tests if that is not a solution.
const FOLDERS: [(&str, Option<Probe>); 6] = [
    ("sample", None),
    ("secret", None),
    ("invalid_input", Some(Probe::InvalidInput)),
    ("invalid_inputs", Some(Probe::InvalidInput)),
    ("invalid_output", Some(Probe::InvalidOutput)),
    ("valid_output", Some(Probe::ValidOutput)),
];

/// `flags` are for the output validator in every group.
pub fn read(folder: &Path, flags: &[String], contents: &mut Contents) -> Result<(), Error> {
    let mut reader = Reader { folder, flags, contents, groups: HashMap::new() };
    let (mut cases, mut probes, mut groups) = (Vec::new(), Vec::new(), Vec::new());
    for (top, probe) in FOLDERS {
        let data = folder.join("data").join(top);
        let files = if data.exists() { files_under(&data)? } else { Vec::new() };
        for input in files
            .into_iter()
            .filter(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("in")))
        {
            if input.with_extension("files").exists() {
                return Err(unusable(
                    &input,
                    "this case gives solutions more files, which crosscheck does not do",
                ));
            }
            let name = name_in(folder, &input);
            let around = reader.group(input.parent().unwrap_or(folder))?;
            groups.push((name.clone(), reader.with_file(around, &input.with_extension("yaml"))?));
            let answer = ["ans", "ANS"]
                .map(|extension| input.with_extension(extension))
                .into_iter()
                .find(|answer| answer.exists());
            let case = Arc::new(CaseFiles { origin: Origin::Stored(name.into()), input, answer });
            match probe {
                Some(probe) => probes.push((probe, case)),
                None => cases.push(case),
            }
        }
    }
    // A new input is checked as the secret ones are.
    let secret = groups.iter().find(|group| group.0.starts_with("data/secret/")).or(groups.first());
    let usual = secret.map(|group| group.1.clone()).unwrap_or_default();
    contents.groups = groups.into_iter().chain([(String::new(), usual)]).collect();
    contents.cases = cases;
    contents.probes = probes;
    Ok(())
}

struct Reader<'a> {
    folder: &'a Path,
    flags: &'a [String],
    contents: &'a Contents,
    groups: HashMap<PathBuf, Arc<Group>>,
}

impl Reader<'_> {
    /// A group has the settings of the one around it, unless it says otherwise.
    fn group(&mut self, path: &Path) -> Result<Arc<Group>, Error> {
        if let Some(known) = self.groups.get(path) {
            return Ok(known.clone());
        }
        let group = match path.parent().filter(|_| path != self.folder) {
            Some(outer) => {
                let outer = self.group(outer)?;
                self.with_file(
                    self.with_file(outer, &path.join("testdata.yaml"))?,
                    &path.join("test_group.yaml"),
                )?
            }
            None => {
                Arc::new(self.with_arguments(Group::default(), &[], &path.join("problem.yaml"))?)
            }
        };
        Ok(self.groups.entry(path.to_owned()).or_insert(group).clone())
    }

    fn with_file(&self, outer: Arc<Group>, file: &Path) -> Result<Arc<Group>, Error> {
        let text = self.contents.with_constants(read_text(file)?);
        if text.is_empty() {
            return Ok(outer);
        }
        let (settings, mut group) = (parse_yaml(file, &text)?, Group::clone(&outer));
        if !words(&settings["args"]).is_empty() {
            return Err(unusable(file, "it gives solutions `args`, which crosscheck does not do"));
        }
        let given = |side| {
            ["flags", "args"]
                .map(|kind| &settings[&*format!("{side}_validator_{kind}")])
                .into_iter()
                .find(|it| !it.is_badvalue())
        };
        if let Some(arguments) = given("output") {
            group = self.with_arguments(group, &words(arguments), file)?;
        }
        group.validator_arguments = match given("input") {
            None => group.validator_arguments,
            // The legacy format names one validator so.
            Some(one) if !one["flags"].is_badvalue() => {
                [(scalar(&one["name"]).unwrap_or_default(), words(&one["flags"]))].into()
            }
            Some(Yaml::Hash(each)) => each
                .iter()
                .filter_map(|(name, arguments)| Some((scalar(name)?, words(arguments))))
                .collect(),
            Some(all) => [(String::new(), words(all))].into(),
        };
        Ok(Arc::new(group))
    }

    fn with_arguments(
        &self,
        mut group: Group,
        arguments: &[String],
        source: &Path,
    ) -> Result<Group, Error> {
        group.checker_arguments = [self.flags, arguments].concat();
        if self.contents.checkers.is_empty() {
            group.comparison =
                comparison(&group.checker_arguments).map_err(|cause| unusable(source, cause))?;
        }
        group.spacing = if group.comparison.minds_ends { Spacing::Always } else { Spacing::Never };
        Ok(group)
    }
}

/// The format's own comparison, which ignores case unless it is told not to.
fn comparison(flags: &[String]) -> Result<Comparison, String> {
    let (mut rule, mut flags) =
        (Comparison { ignores_case: true, ..Comparison::default() }, flags.iter());
    while let Some(flag) = flags.next() {
        let mut tolerance = |most: f64| {
            let value = flags
                .next()
                .and_then(|value| value.parse().ok())
                .filter(|value| (0.0..most).contains(value));
            value
                .map(Some)
                .ok_or(format!("expected a number below {most} after `{flag}`, such as 1e-6"))
        };
        match &flag[..] {
            "case_sensitive" => rule.ignores_case = false,
            "space_change_sensitive" => rule.minds_ends = true,
            "float_absolute_tolerance" => rule.absolute = tolerance(1000.0)?,
            "float_relative_tolerance" => rule.relative = tolerance(1.0)?,
            "float_tolerance" => [rule.absolute, rule.relative] = [tolerance(1.0)?; 2],
            _ => return Err(format!("`{flag}` is not a flag of the default output validator")),
        }
    }
    Ok(rule)
}
