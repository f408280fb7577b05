//! The report as text. Each part is printed as soon as it is known.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use judge::{Event, Inspection, Problem, Rejection, Report};

use super::flags::Flags;
use super::memory::{self, Memory};
use super::task::Task;
use super::view::View;
use super::{repair, text};
use crate::hints;
use crate::terminal::{Progress, remark, say};

pub struct Page<'a> {
    task: &'a Task,
    flags: &'a Flags,
    view: View,
    has_secret_cases: bool,
    memory: Memory,
    progress: &'a Progress,
    /// The first line of a rejection, until shrinking gives the rest of it.
    heading: Option<String>,
    saved: PathBuf,
    /// Where a rule decides something in the failing input.
    moments: Vec<String>,
    /// The last lines, which say what to do next.
    advice: String,
}

impl<'a> Page<'a> {
    pub fn new(
        task: &'a Task,
        problem: &Problem,
        flags: &'a Flags,
        view: View,
        memory: Memory,
        progress: &'a Progress,
    ) -> Self {
        Self {
            task,
            flags,
            view,
            has_secret_cases: problem.has_secret_cases,
            memory,
            progress,
            heading: None,
            saved: PathBuf::new(),
            moments: Vec::new(),
            advice: String::new(),
        }
    }

    pub fn hear(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Note(_) => Ok(()),
            Event::Ran(report) => self.ran(report),
            Event::Accepted(report) => self.accepted(report),
            Event::Limited(rule) if self.saved.as_os_str().is_empty() => {
                self.say(&format!("{rule}\n"))
            }
            Event::Limited(rule) => self.say(&format!("{rule}\n\n")),
            Event::Lucky(inspection) => {
                remark("warning", &text::lucky(inspection, &self.view));
                Ok(())
            }
            Event::Rejected(report, rejection) => self.rejected(report, rejection),
            Event::Shrunk(rejection) => self.shrunk(rejection),
            Event::Inspected(rejection, inspection) => self.inspected(rejection, inspection),
            Event::Named(naming) => self.say(&text::naming(naming, &self.moments)),
            Event::Fixed(fix) => self.say(&repair::report(fix)),
            Event::Fixable => self.say(repair::OFFER),
        }
    }

    /// What is left to print.
    pub fn finish(self, has_verdict: bool) -> Result<String> {
        if !has_verdict && self.heading.is_some() {
            self.say("\n")?;
        }
        Ok(self.advice)
    }

    fn say(&self, text: &str) -> Result<()> {
        self.progress.clear();
        say(text)
    }

    fn ran(&self, report: &Report) -> Result<()> {
        for run in &report.transcripts {
            self.say(&text::transcript(run, &self.view))?;
        }
        if report.passes_last_failure == Some(true) {
            self.say("The last failure now passes.\n")?;
        }
        Ok(())
    }

    fn accepted(&self, report: &Report) -> Result<()> {
        self.say(&text::accepted(report, self.view.is_interactive))?;
        let was_asked_for = self.flags.is_narrow() || self.flags.cases == Some(0);
        if report.has_searched || self.has_secret_cases || was_asked_for {
            return Ok(());
        }
        let Task::Folder(folder, _) = self.task else { return Ok(()) };
        self.say(&text::how_to_search(folder.contents(), self.view.is_interactive))
    }

    /// A progress bar needs a line of its own, so there the heading is ended and then drawn again.
    fn is_redrawn(&self) -> bool {
        self.progress.is_shown() && io::stdout().is_terminal()
    }

    fn rejected(&mut self, report: &Report, rejection: &Rejection) -> Result<()> {
        let heading = text::heading(report, rejection);
        self.say(&format!("{heading}{}", if self.is_redrawn() { "\n" } else { "" }))?;
        self.heading = Some(heading);
        Ok(())
    }

    fn shrunk(&mut self, rejection: &Rejection) -> Result<()> {
        let heading = self.heading.take().unwrap_or_default();
        if self.is_redrawn() {
            self.progress.clear();
            print!("\x1b[A\r");
            self.say(&heading)?;
        }
        self.say(&text::failure(rejection, &self.view))?;

        // The program alone cannot show again what took a twin to see.
        let is_of_twin = rejection.cause.is_some();
        self.saved = self.memory.save(rejection, self.flags.input.is_some() || is_of_twin)?;
        let file = hints::quoted(&self.saved);
        let stem = self.saved.file_stem().unwrap_or_default().display();
        let others = match rejection.attempt.case.answer() {
            _ if self.view.is_interactive => format!("the dialogue in {stem}.out"),
            Some(_) => format!("{stem}.ans and {stem}.out"),
            None => format!("{stem}.out"),
        };
        self.advice = format!("Saved as:  {file}, with {others}\n");
        if !is_of_twin {
            self.advice += &format!("Again:     {}\n", memory::again(&self.saved));
        }
        if let Task::Crate(entry) = self.task
            && let Ok(input) = entry.read(&rejection.input().text())
            && let Some(picture) = input.explain()?
        {
            self.moments = picture.moments().to_vec();
            self.advice +=
                &format!("Explain:   {} explain {} {file}\n", hints::program(), entry.name);
        }
        Ok(())
    }

    fn inspected(&self, rejection: &Rejection, inspection: &Inspection) -> Result<()> {
        self.say(&text::inspection(inspection, rejection, &self.view))?;
        if inspection.input.len() < rejection.input().len() {
            let smaller = self.saved.with_file_name("finding.in");
            inspection.input.save(&smaller)?;
            self.say(&format!("That one is saved as {}\n\n", hints::quoted(smaller)))?;
        }
        Ok(())
    }
}
