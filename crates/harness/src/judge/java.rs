//! Compiling Java whatever its classes are called, and whatever package they are in.

use std::fs;
use std::path::{Path, PathBuf};

use super::Error;
use super::languages::Workshop;

/// The folder for the class files.
pub const CLASSES: &str = "classes";

/// Compiles the source, and returns the full name of the class to run.
pub fn compile(shop: &Workshop) -> Result<String, Error> {
    let javac = |from: &str, file: &str| {
        shop.rename(from, file)?;
        let options = ["javac", "-nowarn", "-encoding", "UTF-8", "-J-XX:-UsePerfData"];
        Workshop { file, ..*shop }.run(options.into_iter().chain(["-d", CLASSES, file]))
    };
    // A public class must be in a file of its own name, which javac is best placed to find.
    let mut public = "Main".to_owned();
    let mut compiled = javac(shop.file, "Main.java");
    if let Err(Error::Compile(words)) = &compiled
        && let Some((before, _)) =
            words.split_once(" is public, should be declared in a file named")
    {
        public = before.rsplit([' ', '/']).next().unwrap_or_default().to_owned();
        compiled = javac("Main.java", &format!("{public}.java"));
    }
    compiled?;

    let classes = shop.folder.join(CLASSES);
    let rank = |file: &PathBuf| {
        let differs = |name: &str| file.file_stem() != Some(name.as_ref());
        (differs(&public), differs("Main"), file.clone())
    };
    let class = files_under(&classes).into_iter().filter(|file| has_main(file)).min_by_key(rank);
    let class =
        class.ok_or(Error::Compile("no class has a `public static void main(String[])`".into()))?;
    let name = class.strip_prefix(classes).unwrap_or(&class).with_extension("");
    Ok(name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "."))
}

/// Whether the class file's constants hold the name and the type of a main method.
fn has_main(class: &Path) -> bool {
    let bytes = fs::read(class).unwrap_or_default();
    let holds = |constant: &[u8]| bytes.windows(constant.len()).any(|window| window == constant);
    holds(b"\x01\x00\x04main") && holds(b"([Ljava/lang/String;)V")
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().flat_map(|entry| files_under(&entry.path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}
