//! Judging from start to end. Each part of the report is printed as soon as it is known.

use std::cell::OnceCell;
use std::fs;
use std::time::{Duration, Instant};

use anyhow::Result;
use judge::{Failed, Fix, Judge, Report, Scope, Searched};
use run::{Verdict, supervised};

use super::flags::{Candidate, Flags};
use super::memory::{self, Memory};
use super::task::Task;
use super::{json, repair, text};
use crate::hints;
use crate::outcome::Outcome;
use crate::terminal::{BAD, Progress, block, complain, paint, preview, remark, say};

pub fn run(task: &Task, candidate: &Candidate, flags: &Flags) -> Result<Outcome> {
    if task.has_checker() && (flags.exact || flags.tokens) {
        remark("note", "the problem's own checker judges the answers, and their white space");
    }
    supervised(|| {
        let program = match task.build(candidate, flags)? {
            Ok(program) => program,
            Err(words) => return Ok(compile_error(&words, flags)),
        };
        let progress = Progress::new();
        let show = |stage, done, total| progress.show(stage, done, total);
        let (mut judge, with_more_time) =
            (task.judge(&program, flags.options(), &show)?, OnceCell::new());
        let memory = Memory::of(task, candidate);
        let last_failure = memory.recall().filter(|_| !flags.fresh && !flags.json);
        let scope = match &flags.input {
            Some(input) => Scope::Input(input),
            None if flags.samples => Scope::Samples,
            None => Scope::All(last_failure.as_deref()),
        };
        if flags.fresh {
            memory.forget();
        }
        let start = Instant::now();
        let mut searched = judge.search(scope)?;
        let searched_for = start.elapsed();
        // Timing a package's solutions is dear, so it waits until a program needs the time.
        let is_slow = searched
            .failed
            .as_ref()
            .is_some_and(|failed| failed.rejection.verdict == Verdict::TimeLimit);
        if let Task::Folder(folder, _) = task
            && is_slow
            && folder.settle_time()?
        {
            let program = with_more_time.get_or_init(|| task.limited(program.clone(), flags));
            judge = task.judge(program, flags.options(), &show)?;
            searched = judge.search(scope)?;
        }
        let flow = Flow { task, flags, judge, memory, progress: &progress, searched_for };
        flow.pass_on_notes();
        if !flags.json {
            searched
                .report
                .transcripts
                .iter()
                .try_for_each(|run| flow.say(&text::transcript(run, task.is_interactive())))?;
        }
        flow.judge.earn(&searched)?;
        let passed = searched.failed.is_none();
        if flags.json { flow.for_a_program(searched) } else { flow.for_a_person(searched) }?;
        flow.pass_on_notes();
        Ok(Outcome { text: String::new(), passed })
    })?
}

fn compile_error(words: &str, flags: &Flags) -> Outcome {
    let text = if flags.json {
        complain(words.trim_end());
        json::object(Verdict::CompileError, None, None, None, None)
    } else {
        format!("{}\n\n{}", paint(BAD, text::title(Verdict::CompileError)), block(words))
    };
    Outcome { text, passed: false }
}

struct Flow<'a> {
    task: &'a Task,
    flags: &'a Flags,
    judge: Judge<'a>,
    memory: Memory,
    progress: &'a Progress,
    searched_for: Duration,
}

impl Flow<'_> {
    fn say(&self, text: &str) -> Result<()> {
        self.progress.clear();
        say(text)
    }

    fn fix(&self, failed: &Failed) -> Result<Option<Fix>> {
        Ok(self.flags.fix.then(|| self.judge.fix(failed, self.searched_for)).transpose()?)
    }

    fn for_a_program(&self, Searched { report, failed, .. }: Searched) -> Result<()> {
        let Some(failed) = failed else {
            return self.say(&json::object(Verdict::Accepted, Some(&report), None, None, None));
        };
        let shrunk = self.judge.shrink(failed)?;
        let (rejection, naming) = (&shrunk.failed.rejection, self.judge.name(&shrunk, None)?);
        self.say(&json::object(
            rejection.verdict,
            Some(&report),
            Some(rejection),
            naming.as_ref(),
            self.fix(&shrunk.failed)?.as_ref(),
        ))?;
        if rejection.is_unsteady {
            remark("warning", text::UNSTEADY.trim_end());
        }
        Ok(())
    }

    fn for_a_person(&self, searched: Searched) -> Result<()> {
        if searched.report.passes_last_failure == Some(true) {
            self.say("The last failure now passes.\n")?;
        }
        match searched.failed {
            Some(failed) => self.reject(&searched.report, failed),
            None => self.accept(&searched),
        }
    }

    fn accept(&self, searched: &Searched) -> Result<()> {
        self.say(&text::accepted(&searched.report, self.task.is_interactive()))?;
        if matches!(self.task, Task::Folder(folder, _) if !folder.contents().has_secret_cases)
            && !searched.report.has_searched
            && !self.flags.is_narrow()
            && self.flags.cases != Some(0)
        {
            let advice = if self.task.is_interactive() {
                "a shape beside them, as `input.shape`"
            } else {
                "a shape and a reference beside them, as `input.shape` and `reference.py`"
            };
            self.say(&format!("Only the samples were run. For a search, add {advice}.\n"))?;
        }
        if !self.flags.is_narrow()
            && let Some(inspection) = self.judge.inspect_passes(searched)?
        {
            let (finding, input) = (text::finding(&inspection.finding), preview(&inspection.input));
            remark("warning", format!("it goes out of bounds, and is right only by luck, at {finding}on this input:\n{input}").trim_end());
        }
        Ok(())
    }

    fn reject(&self, report: &Report, failed: Failed) -> Result<()> {
        let heading = &text::heading(report, &failed.rejection);
        // A progress bar needs a line of its own, so there the heading is ended and then redrawn.
        let is_redrawn =
            self.progress.is_shown() && std::io::IsTerminal::is_terminal(&std::io::stdout());
        self.say(&format!("{heading}{}", if is_redrawn { "\n" } else { "" }))?;
        let shrunk = self.judge.shrink(failed).inspect_err(|_| _ = say("\n"))?;
        self.progress.clear();
        let rejection = &shrunk.failed.rejection;
        if is_redrawn {
            print!("\x1b[A\r");
            self.say(heading)?;
        }
        self.say(&text::failure(rejection, self.flags.is_narrow(), self.task.is_interactive()))?;
        let file = self.memory.save(rejection, self.flags.input.is_some())?;
        if let Some(inspection) = self.judge.inspect_failure(&shrunk.failed)? {
            self.say(&text::inspection(&inspection, rejection))?;
            if inspection.input.len() < rejection.input.len() {
                let smaller = file.with_file_name("finding.in");
                fs::write(&smaller, &inspection.input)?;
                self.say(&format!("That one is saved as {}\n\n", hints::quoted(smaller)))?;
            }
        }

        let (quoted, stem) = (hints::quoted(&file), file.file_stem().unwrap_or_default().display());
        let others = if self.task.is_interactive() {
            "the dialogue in".to_owned()
        } else {
            format!("{stem}.ans and")
        };
        let mut advice = format!(
            "Saved as:  {quoted}, with {others} {stem}.out\nAgain:     {}\n",
            memory::again(&file)
        );
        let mut moments = Vec::new();
        if let Task::Crate(entry) = self.task
            && let Ok(input) = entry.read(&rejection.input)
            && let Some(picture) = input.explain()?
        {
            moments = picture.moments().to_vec();
            advice += &format!("Explain:   {} explain {} {quoted}\n", hints::program(), entry.name);
        }
        let naming = self.judge.name(&shrunk, None)?;
        self.say(&naming.map(|naming| text::naming(&naming, &moments)).unwrap_or_default())?;
        match self.fix(&shrunk.failed)? {
            Some(fix) => self.say(&repair::report(&fix))?,
            None if !self.flags.is_narrow() && self.judge.can_fix() => self.say(repair::OFFER)?,
            None => {}
        }
        self.say(&advice)
    }

    fn pass_on_notes(&self) {
        self.progress.clear();
        self.judge.notes().iter().for_each(|note| remark("note", note));
    }
}
