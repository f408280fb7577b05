//! Go.

use base::error::Error;

use super::host::PROGRAM;
use super::language::{Allowance, Checks, Language};
use super::portable::NATIVE;
use super::source::{self, Built, Source, Syntax, Warm};
use crate::cache;
use crate::sampling::Sampling;

pub const GO: Language = Language {
    name: "Go",
    tool: || "go".into(),
    to_install: "Go, from go.dev",
    extensions: &["go"],
    code: "go",
    syntax: Syntax::Other,
    allowance: Allowance::COMPILED,
    out_of_memory: Some("runtime: out of memory"),
    out_of_stack: Some("goroutine stack exceeds"),
    last_words: &["goroutine 1 [", " [running]:"],
    checks: Checks::Lacking,
    sampling: Sampling::Lacking,
    driver: None,
    slow_streams: &[],
    has_fixed_stack: false,
    flush: "writer.Flush()",
    empty_program: "package main\nfunc main() {}",
    build,
    tune: |job, heap| job.set("GOMEMLIMIT", format!("{heap}MiB")),
    commands: Some(|source, _| {
        [format!("go build -o program {}", source.copy_name()), NATIVE.into()]
    }),
};

fn build(source: &Source) -> Result<Built, Error> {
    let compiler = source::identity("go")?;
    let build = source.cached(compiler, |folder| {
        let copy = source.copy_as_text(folder)?;
        let mut job = source.job(folder, ["go", "build", "-o", PROGRAM], [copy]);
        // A lone file belongs to no module, and Go refuses to work without a cache of its own.
        job.set("GO111MODULE", "off");
        cache::in_workplace(compiler, |place| {
            job.set("GOCACHE", place);
            source.compile(job, folder)
        })
    })?;
    Ok(source.built(vec![build.folder.join(PROGRAM).into()], Warm::Never, build))
}
