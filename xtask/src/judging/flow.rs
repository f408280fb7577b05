//! From the command line to the judge, and from its events to a page of text or a JSON object.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use judge::{Event, RefereeKind, Request, Scope, judge};
use run::{Verdict, supervised};
use tempfile::TempDir;

use super::flags::{Candidate, Flags};
use super::json::Object;
use super::memory::Memory;
use super::page::Page;
use super::task::Task;
use super::view::View;
use crate::arguments;
use crate::outcome::Outcome;
use crate::terminal::{BAD, Progress, block, complain, paint, remark};

pub fn run(task: &Task, candidate: &Candidate, flags: &Flags) -> Result<Outcome> {
    let typed = flags.reads_standard_input().then(save_standard_input).transpose()?;
    supervised(|| {
        let program = match task.build(candidate, flags)? {
            Ok(program) => program,
            Err(words) => return Ok(compile_error(&words, candidate, flags)),
        };
        let problem = &task.problem()?;
        if problem.referee_kind() == RefereeKind::Checker && (flags.exact || flags.tokens) {
            remark("note", "the problem's own checker judges the answers, and their white space");
        }
        let memory = Memory::of(task, candidate);
        if flags.fresh {
            memory.forget();
        }
        let last_failure = if flags.json { None } else { memory.recall() };
        let progress = Progress::new();
        let request = Request {
            scope: match typed.as_ref().map(|(file, _folder)| file).or(flags.input.as_ref()) {
                Some(input) => Scope::Input(input),
                None if flags.samples => Scope::Samples,
                None => Scope::All { last_failure: last_failure.as_deref() },
            },
            options: flags.options(),
            time: flags.time_limit,
            megabytes: flags.memory_limit,
            wants_fix: flags.fix,
            progress: &|stage, done, total| progress.show(stage, done, total),
        };

        let view = View {
            is_narrow: flags.is_narrow(),
            is_interactive: problem.referee_kind() == RefereeKind::Interactor,
            argument_names: task.argument_names(&program),
        };
        let mut object = Object::new(program.source());
        let mut page = Page::new(task, problem, flags, view, memory, &progress);
        let verdict = judge(problem, &program, request, &mut |event| match event {
            Event::Note(note) => {
                progress.clear();
                remark("note", note);
                anyhow::Ok(())
            }
            event if flags.json => {
                object.hear(event);
                Ok(())
            }
            event => page.hear(event),
        });
        let text = page.finish(verdict.is_ok())?;
        Ok(Outcome { text, json: object.finish(), passed: verdict? == Verdict::Accepted })
    })?
}

/// The file lasts as long as its folder.
fn save_standard_input() -> Result<(PathBuf, TempDir)> {
    let (_, bytes) = arguments::read_bytes(None)?;
    let folder = base::content::scratch_folder()?;
    let file = folder.path().join("standard input");
    fs::write(&file, bytes).context("cannot save standard input")?;
    Ok((file, folder))
}

fn compile_error(words: &str, candidate: &Candidate, flags: &Flags) -> Outcome {
    if flags.json {
        complain(words.trim_end());
    }
    Outcome {
        text: format!("{}\n\n{}", paint(BAD, Verdict::CompileError.title()), block(words)),
        json: Object::of_compile_error(candidate.source.as_deref(), words),
        passed: false,
    }
}
