//! `export`: a problem as an ICPC problem package, or as a zip for DOMjudge.

mod of_crate;
mod of_folder;
mod of_package;
mod package;
mod statement;

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rawzip::ZipArchiveWriter;
use tempfile::TempDir;
use walkdir::WalkDir;

use self::package::{Format, Package};
use crate::catalogue::{self, Problem};
use crate::hints;

/// The package is written in a folder whose name starts like this, and moved when it is whole.
const ASIDE: &str = ".crosscheck-export-";

#[derive(clap::Args)]
pub struct Export {
    /// A crate's name, or a folder
    #[arg(value_parser = catalogue::problem)]
    problem: Problem,
    /// A new or empty folder, named in lower-case letters and digits; or NAME.zip, for DOMjudge
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write the format 2025-09, which BAPCtools asks for and problemtools does not know
    #[arg(long)]
    bapctools: bool,
}

impl Export {
    pub fn run(self) -> Result<String> {
        let target = path::absolute(&self.folder)?;
        let is_zip = target.extension().is_some_and(|it| it == "zip") && !target.is_dir();
        check_is_free(&self.folder, is_zip)?;
        if let Problem::Folder(path) = &self.problem {
            let outer = target.ancestors().find_map(|it| it.canonicalize().ok());
            ensure!(
                outer.is_none_or(|it| !path.canonicalize().is_ok_and(|own| it.starts_with(own))),
                "{} is inside the problem's folder, which is never changed",
                self.folder.display()
            );
        }

        let trouble = || format!("cannot write {}", self.folder.display());
        let beside = if target.is_dir() { &target } else { target.parent().unwrap_or(&target) };
        let aside = fs::create_dir_all(beside)
            .and_then(|()| TempDir::with_prefix_in(ASIDE, beside))
            .with_context(trouble)?;
        ensure!(
            !(is_zip && self.bapctools),
            "a zip is for DOMjudge; with --bapctools, name a folder"
        );
        let format = if is_zip {
            Format::Legacy
        } else if self.bapctools {
            Format::Final
        } else {
            Format::Draft
        };
        let mut package = Package::new(aside.path().join("package"), format);
        match &self.problem {
            Problem::Crate(entry) => of_crate::write(entry, &mut package)?,
            Problem::Folder(path) => {
                catalogue::with_folder(path, |folder| of_folder::write(path, folder, &mut package))?
            }
        }
        publish(&package.root, &target, is_zip).with_context(trouble)?;
        let [samples, secret] = package.cases;
        Ok(format!(
            "Wrote {}: {samples} sample and {secret} secret cases.\n",
            hints::quoted(&self.folder)
        ))
    }
}

/// What a killed export left in the folder does not count, and is cleared away.
fn check_is_free(target: &Path, is_zip: bool) -> Result<()> {
    ensure!(
        !is_zip || target.symlink_metadata().is_err(),
        "{} is there already; name a new file",
        target.display()
    );
    let entries = match fs::read_dir(target) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        Err(error) => bail!("cannot use {}: {error}", target.display()),
        Ok(entries) => entries.collect::<io::Result<Vec<_>>>()?,
    };
    let is_ours = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with(ASIDE);
    ensure!(
        entries.iter().all(is_ours),
        "{} is not empty; name a new or empty folder",
        target.display()
    );
    Ok(entries.iter().try_for_each(|entry| fs::remove_dir_all(entry.path()))?)
}

fn publish(package: &Path, target: &Path, is_zip: bool) -> Result<()> {
    if is_zip {
        let archive = package.with_extension("zip");
        let mut zip = ZipArchiveWriter::new(io::BufWriter::new(File::create(&archive)?));
        for file in WalkDir::new(package).sort_by_file_name() {
            let file = file?;
            if file.file_type().is_file() {
                let is_script = file.file_name() == "build" || file.file_name() == "run";
                let name = file
                    .path()
                    .strip_prefix(package)?
                    .to_string_lossy()
                    .replace(path::MAIN_SEPARATOR, "/");
                let entry =
                    zip.new_file(&*name).unix_permissions(if is_script { 0o755 } else { 0o644 });
                let (mut entry, config) = entry.start()?;
                let mut data = config.wrap(&mut entry);
                io::copy(&mut File::open(file.path())?, &mut data)?;
                let (_, sizes) = data.finish()?;
                entry.finish(sizes)?;
            }
        }
        zip.finish()?.into_inner()?;
        fs::rename(archive, target)?;
    } else if target.is_dir() {
        // Someone may be standing in the folder, so it is filled and not replaced.
        fs::read_dir(package)?.try_for_each(|entry| {
            entry.and_then(|it| fs::rename(it.path(), target.join(it.file_name())))
        })?;
    } else {
        fs::rename(package, target)?;
    }
    Ok(())
}
