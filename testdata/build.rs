//! Lists the files to embed. It runs again whenever anything in this folder changes.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=.");
    let mut rows = String::new();
    for folder in visible(Path::new("."))?.iter().filter(|path| path.is_dir()) {
        for file in visible(folder)?.iter().filter(|path| path.is_file()) {
            let (folder, file) = (name(folder), name(file));
            let path = format!("/{folder}/{file}");
            let bytes = format!("include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))");
            rows += &format!("({folder:?}, {file:?}, {bytes}),\n");
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("files.rs"), format!("&[{rows}]"))
}

/// What is in the folder, in order, without the hidden files that editors leave.
fn visible(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !name(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
