//! Compiling Java whatever its classes are called, and whatever package they are in.

use std::ffi::OsString;
use std::path::Path;
use std::{env, fs};

use base::error::{Error, cannot, unusable};
use walkdir::WalkDir;

use super::language::{Allowance, Checks, Language};
use super::portable::interpreted;
use super::source::{self, Built, Source, Syntax, Warm};
use crate::cache::{self, Build};
use crate::drivers::{self, Driver};
use crate::job::{Job, STACK_MEGABYTES};
use crate::sampling::{self, Sampling};
use crate::warm;

pub const JAVA: Language = Language {
    name: "Java",
    tool: || "javac".into(),
    to_install: "a JDK of version 8 or later, such as the package `default-jdk`",
    extensions: &["java"],
    code: "java",
    syntax: Syntax::Other,
    allowance: Allowance::MANAGED,
    out_of_memory: Some("java.lang.OutOfMemoryError"),
    out_of_stack: Some("java.lang.StackOverflowError"),
    last_words: &["Exception in thread"],
    checks: Checks::Lacking,
    sampling: Sampling::Jvm,
    driver: Some(Driver::Java),
    slow_streams: &[
        (".nextInt()", IN_PLACE_OF_SCANNER),
        (".nextLong()", IN_PLACE_OF_SCANNER),
        (".nextDouble()", IN_PLACE_OF_SCANNER),
        (".nextLine()", IN_PLACE_OF_SCANNER),
        ("System.out.print", "Gather the output in a `StringBuilder`, and print it once."),
    ],
    has_fixed_stack: false,
    flush: "System.out.flush()",
    empty_program: "class Main { public static void main(String[] words) {} }",
    build,
    tune,
    commands: Some(|source, _| interpreted("java", source)),
};

const IN_PLACE_OF_SCANNER: &str =
    "Read with a `BufferedReader` and a `StringTokenizer`, in place of a `Scanner`.";

const JAVAC: &str = "javac -nowarn -encoding UTF-8 -d classes -J-Duser.language=en -J-Duser.country=US \
                     -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC";

/// From this version of class files, that of Java 25, `main` needs no arguments and no `static`.
const PLAIN_MAIN: usize = 69;

pub fn identity() -> Result<impl std::hash::Hash, Error> {
    Ok((source::identity("javac")?, ["JAVA_HOME", "CLASSPATH"].map(env::var_os)))
}

fn build(source: &Source) -> Result<Built, Error> {
    let build = source.cached((identity()?, source.name()), |folder| compile(source, folder))?;
    let memo = build.memo.clone();
    let (class, file) = memo.split_once(' ').unwrap_or((&memo, "Main.java"));
    let words = vec!["-cp".into(), build.folder.join("classes").into(), class.into()];
    Ok(Built {
        reported: (source.path.clone(), file.to_owned()),
        ..on_the_jvm(source, words, build)
    })
}

/// `classes` are the words that name them to `java`.
pub fn on_the_jvm(source: &Source, classes: Vec<OsString>, build: Build) -> Built {
    let warm = Warm::Hosted { server, program_words: classes.len(), may_be_ended: true };
    source.built([vec!["java".into()], classes].concat(), warm, build)
}

fn tune(job: &mut Job, heap: u64) {
    // One large array must fit into the old generation, so the young one is small.
    let young = (heap / 16).clamp(1, 32);
    job.add_options(&format!(
        "-Xmx{heap}m -Xmn{young}m -Xss{STACK_MEGABYTES}m -XX:+UseSerialGC \
         -DONLINE_JUDGE=true -Duser.language=en -Duser.country=US -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 \
         -XX:-UsePerfData -XX:MaxJavaStackTraceDepth=8"
    ));
}

/// The words that start the server of warm runs, which goes before those that name the classes.
/// `None` if it cannot be built and kept.
fn server() -> Option<Vec<OsString>> {
    own_class("Server")
}

/// The same for the sampler. Only the quick compiler lets a loop be seen while it runs.
pub fn sampler() -> Option<Vec<OsString>> {
    let options = ["-XX:TieredStopAtLevel=1", "-XX:MaxJavaStackTraceDepth=64"].map(OsString::from);
    Some([options.into(), own_class("Sampler")?].concat())
}

fn own_class(name: &str) -> Option<Vec<OsString>> {
    let files = [("Server.java", warm::IN_JAVA), ("Sampler.java", sampling::IN_JAVA)];
    let compile = |folder: &Path| {
        for (file, text) in files {
            source::write(folder, file, text)?;
        }
        make_room(folder)?;
        source::run_tool(source::tool(folder, JAVAC.split_whitespace().chain(files.map(|it| it.0))))
    };
    let build = cache::get_if_cached((identity().ok()?, files), &compile).ok()??;
    Some(vec!["-cp".into(), build.folder.join("classes").into(), name.into()])
}

/// JDK 8 does not make the folder for the classes.
fn make_room(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder.join("classes")).map_err(cannot("use the cache"))
}

/// Compiles the source, and returns the full name of the class to run, and that of the source's copy.
fn compile(source: &Source, folder: &Path) -> Result<String, Error> {
    make_room(folder)?;
    let (mut text, mut others) = (source.text()?, Vec::new());
    if let Some(function) = &source.function {
        others = drivers::for_java(function, folder)?;
        text = drivers::source_in_java(function, &text);
    }
    let javac = |class: &str| {
        let file = format!("{class}.java");
        source::write(folder, &file, &text)?;
        let job = source.job(
            folder,
            JAVAC.split_whitespace(),
            [file.clone().into()].into_iter().chain(others.clone()),
        );
        let outcome = source::run_tool(job).map_err(|error| match error {
            Error::Compile(words) => {
                Error::Compile(words.replace(&format!("{file}:"), &format!("{}:", source.name())))
            }
            other => other,
        });
        _ = fs::remove_file(folder.join(&file));
        outcome.map(|_| file)
    };
    // A public class must be in a file of its own name, which javac is best placed to find.
    let mut compiled =
        javac(source.function.as_ref().and_then(|it| it.class.as_deref()).unwrap_or("Main"));
    if let Err(Error::Compile(words)) = &compiled
        && let Some((before, _)) =
            words.split_once(" is public, should be declared in a file named")
    {
        compiled = javac(before.rsplit([' ', '/']).next().unwrap_or_default());
    }
    let file = compiled?;
    let class = match source.function {
        Some(_) => drivers::MAIN_IN_JAVA.to_owned(),
        None => main_class(source, &folder.join("classes"))?,
    };
    Ok(format!("{class} {file}"))
}

fn main_class(source: &Source, classes: &Path) -> Result<String, Error> {
    let files = WalkDir::new(classes).sort_by_file_name().into_iter().flatten();
    let with_main = files.filter_map(|file| {
        let is_public = read_class(&fs::read(file.path()).ok()?)?;
        let name = file.path().strip_prefix(classes).ok()?.with_extension("");
        Some((name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "."), is_public))
    });
    let with_main: Vec<_> = with_main.collect();

    let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
    let called = |name: &str| with_main.iter().find(|it| it.0.rsplit('.').next() == Some(name));
    let public = with_main.iter().find(|(name, is_public)| *is_public && !name.contains('$'));
    match (public.or(called(&stem)).or(called("Main")), &with_main[..]) {
        (Some((name, _)), _) | (None, [(name, _)]) => Ok(name.clone()),
        (None, []) => {
            Err(Error::Compile("no class has a `public static void main(String[])`".into()))
        }
        (None, several) => {
            let names: Vec<_> = several.iter().map(|(name, _)| name.as_str()).collect();
            let names = names.join(", ");
            let cause =
                format!("these classes all have a `main`: {names}; make one of them public");
            Err(unusable(&source.path, cause))
        }
    }
}

/// Whether a class is public, if it has a main method. The layout is that of chapter 4 of the
/// Java Virtual Machine Specification.
fn read_class(bytes: &[u8]) -> Option<bool> {
    const PUBLIC: usize = 1;
    const PRIVATE: usize = 2;
    const STATIC: usize = 8;
    let mut class = Bytes(bytes.get(6..)?);
    let (version, count) = (class.number(2)?, class.number(2)?);
    let mut constants: Vec<&[u8]> = vec![&[]];
    while constants.len() < count {
        let tag = class.number(1)?;
        let length = match tag {
            1 => class.number(2)?,
            7 | 8 | 16 | 19 | 20 => 2,
            15 => 3,
            5 | 6 => 8,
            _ => 4,
        };
        constants.push(class.take(length)?);
        constants.extend(matches!(tag, 5 | 6).then_some(&[][..]));
    }
    let is_public = class.number(2)? & PUBLIC != 0;
    class.take(4)?;
    let interfaces = class.number(2)?;
    class.take(2 * interfaces)?;

    // Fields and methods are laid out alike, and no field has a method's type.
    for _ in 0..2 {
        for _ in 0..class.number(2)? {
            let (flags, name, kind) = (class.number(2)?, class.number(2)?, class.number(2)?);
            let is_plain = version >= PLAIN_MAIN && flags & PRIVATE == 0;
            let is_main = match *constants.get(kind)? {
                b"([Ljava/lang/String;)V" => {
                    is_plain || flags & (PUBLIC | STATIC) == PUBLIC | STATIC
                }
                b"()V" => is_plain,
                _ => false,
            };
            if is_main && *constants.get(name)? == b"main" {
                return Some(is_public);
            }
            for _ in 0..class.number(2)? {
                let length = class.take(2).and_then(|_| class.number(4))?;
                class.take(length)?;
            }
        }
    }
    None
}

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn number(&mut self, bytes: usize) -> Option<usize> {
        Some(self.take(bytes)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }
}
