//! Kotlin, which runs as Java does.

use base::error::Error;

use super::java::{self, JAVA};
use super::language::Language;
use super::source::{self, Built, Source};

pub const KOTLIN: Language = Language {
    name: "Kotlin",
    tool: || "kotlinc".into(),
    to_install: "the Kotlin compiler, from kotlinlang.org, and a JDK",
    extensions: &["kt"],
    code: "kotlin",
    empty_program: "fun main() {}",
    driver: None,
    build,
    commands: None,
    ..JAVA
};

fn build(source: &Source) -> Result<Built, Error> {
    let build = source.cached((source::identity("kotlinc")?, java::identity().ok()), |folder| {
        let options = ["kotlinc", "-nowarn", "-include-runtime", "-d", "program.jar"];
        source.compile(source.job(folder, options, [source.copy_as_text(folder)?]), folder)
    })?;
    let jar = vec!["-jar".into(), build.folder.join("program.jar").into()];
    Ok(java::on_the_jvm(source, jar, build))
}
