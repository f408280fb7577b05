//! One run of a program, fresh or warm.

use std::time::Duration;
use std::{env, fs};

use base::content::scratch_folder;
use base::error::{Error, cannot};
use tempfile::TempDir;

use super::{Kind, Program, with_own_folder_on_path};
use crate::call::Call;
use crate::environment;
use crate::job::{Job, Pipes, Watcher};
use crate::languages::host;
use crate::languages::source::Warm;
use crate::outcome::{Run, Verdict, check_interrupt};
use crate::sampling::Sampling;
use crate::streams::USUAL_OUTPUT;
use crate::warm;

impl Program {
    pub fn run(&self, call: Call) -> Result<Run, Error> {
        let call = self.with_switch(call);
        if !(call.is_warm && self.why_fresh().is_none() && self.pool.suits(&call)) {
            return self.run_fresh(&call);
        }
        match self
            .pool
            .run(&call, &self.streams, call.time.unwrap_or(self.limits.time), || self.server(&call))
        {
            Some(run) if self.is_trial() => Ok(run),
            None if self.is_trial() => check_interrupt().map(|()| Run::given_up()),
            Some(run) if !self.pool.is_due_for_a_check() => Ok(self.interpreted(run)),
            warm => {
                let mut fresh = self.run_fresh(&call)?;
                self.pool.compare(warm.as_ref(), &fresh);
                if let Some(Run { code: Some(0), stdout, .. }) = warm
                    && stdout.digest() != fresh.stdout.digest()
                {
                    fresh.warm_stdout = Some(stdout);
                }
                Ok(fresh)
            }
        }
    }

    /// Repeats a warm run fresh. If the two differ, all later runs are fresh.
    pub fn run_again(&self, call: Call, warm: &Run) -> Result<Run, Error> {
        self.run_fresh(&call).inspect(|fresh| self.pool.compare(Some(warm), fresh))
    }

    fn with_switch<'a>(&self, mut call: Call<'a>) -> Call<'a> {
        call.arguments.splice(0..0, self.switch.map(|number| number.to_string().into()));
        call
    }

    /// Why it has no warm runs, if it has none.
    pub fn why_fresh(&self) -> Option<&'static str> {
        match self.built().map(|built| built.warm) {
            None => Some("a command has no warm runs"),
            Some(Warm::Never) => {
                Some("its language has no warm runs with this compiler and these flags")
            }
            Some(_) => self.pool.why_given_up(),
        }
    }

    /// The least time that a fresh run has taken, which is no matter of the input.
    pub fn start_time(&self) -> Duration {
        self.pool.fresh_start()
    }

    /// From now on all its runs are fresh.
    pub fn stay_fresh(&self) {
        self.pool.give_up(warm::DIFFERS);
    }

    fn server(&self, call: &Call) -> Option<(Job, TempDir)> {
        let (mut job, folder) = self.job_in_a_folder(call).ok()?;
        if let Warm::Hosted { server, program_words, .. } = self.built()?.warm {
            job.insert_before_last(program_words + call.arguments.len(), server()?);
        }
        Some((job, folder))
    }

    /// The input is a file, so that a program need not read it. A source finds it as `input.txt`
    /// too, and may answer in `output.txt`.
    fn run_fresh(&self, call: &Call) -> Result<Run, Error> {
        self.start(call, None).inspect(|run| self.pool.record_fresh(run))
    }

    pub(crate) fn run_piped(
        &self,
        call: &Call,
        pipes: Pipes,
        watcher: Watcher,
    ) -> Result<Run, Error> {
        self.start(&self.with_switch(call.clone()), Some((pipes, watcher)))
    }

    fn start(&self, call: &Call, piped: Option<(Pipes, Watcher)>) -> Result<Run, Error> {
        let (job, folder) = self.job_with_files(call)?;
        let mut run = Run::answering(job, &self.streams, piped)?;
        if let Some(text) = call.feedback.and_then(|name| fs::read(folder.path().join(name)).ok()) {
            run.stderr.insert_str(0, &String::from_utf8_lossy(&text));
        }
        Ok(self.interpreted(run))
    }

    pub(super) fn job_with_files(&self, call: &Call) -> Result<(Job, TempDir), Error> {
        let (mut job, folder) = self.job_in_a_folder(call)?;
        for (name, content) in call.all_files(&self.streams) {
            content.save(&folder.path().join(name)).map_err(cannot("write the input"))?;
        }
        job.stdin = Some(folder.path().join("input.txt").into());
        Ok((job, folder))
    }

    /// The job for a call, with a scratch folder. Only a command does not run in that.
    fn job_in_a_folder(&self, call: &Call) -> Result<(Job, TempDir), Error> {
        let (mut job, folder) = (self.job(), scratch_folder()?);
        job.words.extend(call.arguments.iter().cloned());
        job.time = call.time.unwrap_or(job.time);
        job.is_confined = self.is_confined;
        job.outputs.push(
            folder.path().join(self.streams.output.as_deref().unwrap_or(USUAL_OUTPUT)).into(),
        );
        job.output_bytes = call.output_bytes.unwrap_or(job.output_bytes);
        // With hashes that differ from run to run, a failure might not come back.
        job.set("PYTHONHASHSEED", "0");
        if let Kind::Command(_) = self.kind {
            job.variables.extend(env::vars_os());
        } else {
            job.variables.splice(0..0, environment::fixed(folder.path()));
            job.folder = Some(folder.path().into());
        }
        Ok((job, folder))
    }

    fn job(&self) -> Job {
        match &self.kind {
            Kind::Command(words) => Job::new(words, self.limits),
            Kind::Script(build) => {
                let words = host::script(&build.folder.join("run"));
                with_own_folder_on_path(Job::new(words, self.limits))
            }
            Kind::Source(built, _, language) => {
                let mut job = Job::new(&built.command, self.limits);
                // Without a bound on the heap, garbage alone passes the memory limit.
                let heap = self.limits.megabytes - (self.limits.megabytes / 4).min(48);
                (language.tune)(&mut job, heap);
                if self.has_assertions && language.sampling == Sampling::Jvm {
                    job.add_options("-ea");
                }
                job.variables.extend(built.variables.iter().cloned());
                job
            }
        }
    }

    /// Takes the runtime's word for why it died, and gives the source its own name back.
    fn interpreted(&self, mut run: Run) -> Run {
        let Kind::Source(built, _, language) = &self.kind else { return run };
        if !run.stderr.is_empty() {
            let (source, copy) = &built.reported;
            let name = source.file_name().unwrap_or_default().to_string_lossy();
            let text = run.stderr.replace(&*built.build.folder.join(copy).to_string_lossy(), copy);
            run.stderr = text.replace(copy, &name);
        }
        let says = |words: Option<&str>| words.is_some_and(|words| run.stderr.contains(words));
        match run.verdict {
            Verdict::RuntimeError | Verdict::MemoryLimit if says(language.out_of_stack) => {
                run.as_stack_overflow()
            }
            Verdict::RuntimeError if says(language.out_of_memory) => {
                let detail = format!("asked for more than fits in {} MB", self.limits.megabytes);
                Run { verdict: Verdict::MemoryLimit, detail, ..run }
            }
            _ => run,
        }
    }
}
