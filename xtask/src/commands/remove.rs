//! `remove`: the reverse of `new`, which never deletes work that git does not have.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::new;
use crate::checkout::{self, Listing};

#[derive(clap::Args)]
pub struct Remove {
    /// The problem's name
    name: String,
}

impl Remove {
    pub fn run(self) -> Result<String> {
        let name = &self.name;
        new::check_spelling(name)?;
        let root = checkout::root("`remove`")?;
        let listings = Listing::all(&root, name)?;
        ensure!(listings[1].has_it(), "there is no problem `{name}` in {}", root.display());

        let folders = ["crates", "testdata"].map(|folder| Path::new(folder).join(name));
        let folders: Vec<_> = folders
            .into_iter()
            .filter(|folder| root.join(folder).symlink_metadata().is_ok())
            .collect();
        let untouched = new::as_it_began(&root, name);
        let mut unsaved = String::new();
        for file in folders.iter().flat_map(|folder| {
            WalkDir::new(root.join(folder)).follow_root_links(false).sort_by_file_name()
        }) {
            let file = file?;
            let path = file.path().strip_prefix(&root)?;
            if !file.file_type().is_dir() && !untouched.contains(path) && !is_committed(&root, path)
            {
                unsaved += &format!("\n    {}", path.display());
            }
        }
        ensure!(
            unsaved.is_empty(),
            "git does not have these files as they are; commit or delete them first:{unsaved}"
        );

        listings.into_iter().try_for_each(Listing::remove)?;
        for folder in &folders {
            fs::remove_dir_all(root.join(folder))
                .with_context(|| format!("cannot remove {}", folder.display()))?;
        }
        checkout::update_lock(&root);
        Ok(format!("Removed crates/{name} and testdata/{name}.\n"))
    }
}

/// Whether the last commit has just this file. `git status` would pass over ignored ones.
fn is_committed(root: &Path, file: &Path) -> bool {
    let git = |words: &[&str]| {
        let output = Command::new("git").args(words).current_dir(root).output().ok()?;
        output.status.success().then_some(output.stdout)
    };
    let file = file.to_string_lossy().replace('\\', "/");
    let now = git(&["hash-object", "--", &file]);
    now.is_some() && now == git(&["rev-parse", "--verify", &format!("HEAD:./{file}")])
}
