//! Embeds the sources of the problem crates, so that an installed program can bundle them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let here = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets this"));
    let list = fs::read_to_string("src/lib.rs")?;
    println!("cargo::rerun-if-changed=src/lib.rs");
    let listed = list.lines().filter_map(|line| line.trim().strip_prefix('&')?.split_once("::"));

    let mut rows = String::new();
    for name in listed.map(|(library, _)| library.replace('_', "-")).chain(["harness".to_owned()]) {
        // In a checkout, or beside this package as a registry or `cargo vendor` unpacks them.
        let version = env!("CARGO_PKG_VERSION");
        let places = [
            format!("crates/{name}"),
            format!("crosscheck-{name}-{version}"),
            format!("crosscheck-{name}"),
        ];
        let Some(sources) =
            places.iter().map(|it| here.join("..").join(it).join("src")).find(|it| it.is_dir())
        else {
            continue;
        };
        println!("cargo::rerun-if-changed={}", sources.display());
        for file in files_under(&sources)? {
            let relative =
                file.strip_prefix(&sources).unwrap_or(&file).to_string_lossy().replace('\\', "/");
            if relative.ends_with(".rs") && (name != "harness" || relative == "author/grid.rs") {
                rows += &format!("({name:?}, {relative:?}, include_str!({file:?})),\n");
            }
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets this"));
    fs::write(out.join("sources.rs"), format!("&[{rows}]"))
}

fn files_under(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(path.is_file().then(|| path.to_owned()).into_iter().collect());
    }
    let inner = fs::read_dir(path)?.map(|entry| files_under(&entry?.path()));
    Ok(inner.collect::<io::Result<Vec<_>>>()?.concat())
}
