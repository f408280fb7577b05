//! JavaScript, on Node.

use base::error::Error;

use super::language::{Allowance, Checks, Language};
use super::portable::interpreted;
use super::source::{self, Built, Source, Syntax, Warm};
use crate::job::STACK_MEGABYTES;
use crate::sampling::Sampling;

pub const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    tool: || "node".into(),
    to_install: "Node.js, from nodejs.org",
    extensions: &["js", "mjs", "cjs"],
    code: "javascript",
    syntax: Syntax::Other,
    allowance: Allowance::INTERPRETED,
    out_of_memory: Some("JavaScript heap out of memory"),
    out_of_stack: Some("Maximum call stack size exceeded"),
    last_words: &["Node.js v"],
    checks: Checks::Lacking,
    sampling: Sampling::Lacking,
    driver: None,
    slow_streams: &[],
    has_fixed_stack: true,
    flush: "fs.writeSync(1, text)",
    empty_program: "",
    build,
    tune: |job, heap| {
        let stack = STACK_MEGABYTES * 1000;
        job.add_options(&format!("--stack-size={stack} --max-old-space-size={heap}"));
    },
    commands: Some(|source, _| interpreted("node", source)),
};

fn build(source: &Source) -> Result<Built, Error> {
    let build = source.cached(source::identity("node")?, |folder| {
        let copy = source.copy_as_text(folder)?;
        // Node would otherwise obey any `package.json` above the cache.
        source::write(folder, "package.json", "{}")?;
        source.compile(source.job(folder, ["node", "--check"], [copy]), folder)
    })?;
    let script = build.folder.join(source.copy_name());
    let command = [&["node".into()], &source.flags[..], &[script.into()]].concat();
    Ok(source.built(command, Warm::Never, build))
}
