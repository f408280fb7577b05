//! Asking the validators and the shape whether an input is valid.

use std::path::Path;

use super::helpers::Role;
use super::protocol::{NO, VALID, YES};
use base::error::Error;
use harness::cases::recipe::Recipe;
use harness::model::instance::Instance;
use run::Call;

use super::files::{Files, lock};

/// Why an input is invalid, and who says so.
pub struct Refusal<'a> {
    pub by: &'a Path,
    pub why: String,
    /// Whether it ended in another way than the format's own for "invalid".
    is_crash: bool,
}

fn case_name(case: &Recipe) -> String {
    if let Recipe::Filed(files) = case { files.origin.to_string() } else { String::new() }
}

impl Files {
    /// Whether the validators can be relied on. Those of a package may be too old to run.
    pub fn has_validators(&self) -> Result<bool, Error> {
        let mut known = lock(&self.are_validators_usable);
        if let Some(known) = *known {
            return Ok(known);
        }
        let mut trouble = None;
        for path in &self.contents.validators {
            match self.program(Role::Validator, path)? {
                Err(_)
                    if !self.contents.is_package
                        && path.extension().is_none_or(|it| it != "ctd") =>
                {
                    self.helpers.require(&self.contents, Role::Validator, path)?;
                }
                Err(unbuilt) => {
                    trouble = trouble.or(Some((path.as_path(), unbuilt.headline().to_owned())))
                }
                Ok(_) => {}
            }
        }
        // One that dies on every case is broken. One that refuses a case has found a fault.
        if self.contents.is_package && trouble.is_none() {
            for case in self.trial_cases() {
                let refusal = self
                    .ask_validators(&case.input(self)?, false)?
                    .filter(|refusal| refusal.is_crash);
                trouble = refusal.map(|refusal| {
                    (refusal.by, format!("it fails on {}: {}", case_name(&case), refusal.why))
                });
                if trouble.is_none() {
                    break;
                }
            }
        }
        if let Some((path, why)) = &trouble {
            self.note(format!(
                "shrinking is off, since {} cannot be used: {why}",
                self.name_of(path)
            ));
        }
        Ok(*known.insert(trouble.is_none() && !self.contents.validators.is_empty()))
    }

    pub fn ask_validators(
        &self,
        input: &Instance,
        is_warm: bool,
    ) -> Result<Option<Refusal<'_>>, Error> {
        for path in &self.contents.validators {
            let is_checktestdata = path.extension().is_some_and(|it| it == "ctd");
            let names = [path.file_name(), path.file_stem(), None]
                .map(|name| name.unwrap_or_default().to_string_lossy());
            let arguments =
                names.iter().find_map(|name| self.group(input).validator_arguments.get(&**name));
            let arguments = arguments
                .into_iter()
                .flatten()
                .filter(|_| !is_checktestdata)
                .map(Into::into)
                .collect();
            let run = self.run(
                Role::Validator,
                path,
                Call { stdin: Some(&input.content), arguments, is_warm, ..Call::default() },
            )?;
            let valid =
                if is_checktestdata || !self.contents.is_package { &VALID[..] } else { &[YES] };
            if !run.code.is_some_and(|code| valid.contains(&code)) {
                let words = run.stdout.text().into_owned() + &run.stderr;
                let mut lines = words.lines().map(str::trim).filter(|line| !line.is_empty());
                let why = if is_checktestdata { lines.next() } else { lines.next_back() };
                let why = why.filter(|_| run.code.is_some()).unwrap_or(if run.detail.is_empty() {
                    "exit status: 0"
                } else {
                    &run.detail
                });
                return Ok(Some(Refusal {
                    by: path,
                    why: why.chars().take(300).collect(),
                    is_crash: run.code != Some(NO),
                }));
            }
        }
        Ok(None)
    }

    /// Why the shape or a validator refuses the input, if one does.
    pub fn refusal(&self, input: &Instance) -> Result<Option<Refusal<'_>>, Error> {
        if let (Some(shape), Some(by)) = (&self.shape, &self.contents.shape)
            && let Err(error) = shape.check(&input.content.whole_text())
        {
            return Ok(Some(Refusal { by, why: error.to_string(), is_crash: false }));
        }
        if self.has_validators()? { self.ask_validators(input, false) } else { Ok(None) }
    }

    /// An error if the input is invalid.
    pub fn vet(&self, input: &Instance) -> Result<(), Error> {
        let Some(Refusal { by, why, .. }) = self.refusal(input)? else { return Ok(()) };
        Err(Role::Validator.failed(by, input, format!("the input is invalid: {why}"), ""))
    }
}
