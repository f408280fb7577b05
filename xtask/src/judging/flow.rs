//! Judging from start to end. Each part of the report is printed as soon as it is known.

use std::fs;

use anyhow::{Result, ensure};
use harness::judge::{Judge, Report, Verdict, supervised};

use super::flags::{Candidate, Flags};
use super::memory::{self, Memory};
use super::task::Task;
use super::{json, text};
use crate::hints;
use crate::outcome::Outcome;
use crate::terminal::{BAD, Progress, block, complain, paint, preview, remark, say};

pub fn run(task: &Task, candidate: &Candidate, flags: &Flags) -> Result<Outcome> {
    supervised(|| {
        let program = match task.build(candidate, flags)? {
            Ok(program) => program,
            Err(words) => return Ok(compile_error(&words, flags)),
        };
        let progress = Progress::new();
        let show = |stage, done, total| progress.show(stage, done, total);
        let mut judge = task.judge(&program, flags.options(), &show)?;
        let memory = Memory::of(task, candidate);
        if flags.samples {
            ensure!(
                judge.keep_to_samples() > 0,
                "there is no sample: no stored case has a name that starts with `sample`"
            );
        } else if let Some(input) = &flags.input {
            judge.keep_to_input(input)?;
        } else if let Some(input) = memory.recall().filter(|_| !flags.fresh && !flags.json) {
            judge.start_with(&input);
        }
        if flags.fresh {
            memory.forget();
        }
        let mut flow = Flow { task, flags, judge, memory, progress: &progress };
        if flags.json { flow.for_a_program() } else { flow.for_a_person() }
    })?
}

fn compile_error(words: &str, flags: &Flags) -> Outcome {
    let text = if flags.json {
        complain(words.trim_end());
        json::object(Verdict::CompileError, 0, None)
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
}

impl Flow<'_> {
    fn say(&self, text: &str) -> Result<()> {
        self.progress.clear();
        say(text)
    }

    fn for_a_program(&mut self) -> Result<Outcome> {
        let mut report = self.judge.find()?;
        self.judge.shrink(&mut report)?;
        self.judge.name(&mut report)?;
        self.warn(&report);
        let rejection = report.rejection.as_ref();
        if rejection.is_some_and(|it| it.is_unsteady) {
            remark("warning", text::UNSTEADY.trim_end());
        }
        let verdict = rejection.map_or(Verdict::Accepted, |it| it.verdict);
        Ok(Outcome {
            text: json::object(verdict, report.cases, rejection),
            passed: rejection.is_none(),
        })
    }

    fn for_a_person(&mut self) -> Result<Outcome> {
        let mut report = self.judge.find()?;
        self.warn(&report);
        if report.passes_last_failure == Some(true) {
            self.say("The last failure now passes.\n")?;
        }
        report.transcripts.iter().try_for_each(|run| self.say(&text::transcript(run)))?;
        match report.rejection.as_ref().map(|rejection| text::heading(&report, rejection)) {
            Some(heading) => self.reject(&mut report, &heading)?,
            None => self.accept(&report)?,
        }
        Ok(Outcome { text: String::new(), passed: report.rejection.is_none() })
    }

    fn accept(&self, report: &Report) -> Result<()> {
        self.say(&text::accepted(report, self.flags.is_narrow()))?;
        if let Some(inspection) = self.judge.inspect()? {
            let (finding, input) = (text::finding(&inspection.finding), preview(&inspection.input));
            remark("warning", format!("it goes out of bounds, and is right only by luck, at {finding}on this input:\n{input}").trim_end());
        }
        Ok(())
    }

    fn reject(&mut self, report: &mut Report, heading: &str) -> Result<()> {
        // A progress bar needs a line of its own, so there the heading is ended and then redrawn.
        let is_redrawn =
            self.progress.is_shown() && std::io::IsTerminal::is_terminal(&std::io::stdout());
        self.say(&format!("{heading}{}", if is_redrawn { "\n" } else { "" }))?;
        self.judge.shrink(report).inspect_err(|_| _ = say("\n"))?;
        self.progress.clear();
        let Some(rejection) = &report.rejection else { return Ok(()) };
        if is_redrawn {
            print!("\x1b[A\r");
            self.say(heading)?;
        }
        self.say(&text::failure(rejection, self.flags.is_narrow()))?;
        let file = self.memory.save(rejection, self.flags.input.is_some())?;
        if let Some(inspection) = self.judge.inspect()? {
            self.say(&text::inspection(&inspection, rejection))?;
            if inspection.input.len() < rejection.input.len() {
                let smaller = file.with_file_name("finding.in");
                fs::write(&smaller, &inspection.input)?;
                self.say(&format!("That one is saved as {}\n\n", hints::quoted(smaller)))?;
            }
        }

        let (quoted, stem) = (hints::quoted(&file), file.file_stem().unwrap_or_default().display());
        let mut advice = format!(
            "Saved as:  {quoted}, with {stem}.ans and {stem}.out\nAgain:     {}\n",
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
        self.judge.name(report)?;
        let naming = report.rejection.as_ref().and_then(|rejection| rejection.naming.as_ref());
        self.say(
            &(naming.map(|naming| text::naming(naming, &moments)).unwrap_or_default() + &advice),
        )?;
        self.warn(report);
        Ok(())
    }

    fn warn(&self, report: &Report) {
        self.progress.clear();
        report.notes.iter().for_each(|note| remark("note", note));
        if report.is_repetitive {
            remark(
                "warning",
                "the generator keeps repeating one input; seed it with its first argument",
            );
        }
        if report.coverage.is_some_and(|coverage| coverage.is_monotonous)
            && report.rejection.is_none()
        {
            remark(
                "warning",
                "nearly all answers were the same, so these cases prove little; tighten the shape, or add a generator",
            );
        }
        if let Some((case, line)) = report.layout.filter(|_| report.rejection.is_none()) {
            remark(
                "warning",
                &format!(
                    "on case {case} the values are right, but the white space differs from line {line} on; if the layout is part of the answer, add --exact"
                ),
            );
        }
        if self.flags.exact && self.task.has_checker() {
            remark(
                "warning",
                "--exact changes nothing here, since the problem's own checker judges the answers",
            );
        }
    }
}
