//! One run of a program with a sampler in it.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use base::content::Content;
use base::error::{Error, cannot};
use base::text::decode;

use super::{Kind, Program};
use crate::call::Call;
use crate::languages::java;
use crate::languages::source::{Purpose, Source, Warm};
use crate::outcome::Run;
use crate::sampling::{self, Samples, Sampling};
use crate::warm;

impl Program {
    /// The program as it is sampled, where that can be done.
    pub fn for_sampling(&self) -> Result<Option<Self>, Error> {
        let Kind::Source(built, source, language) = &self.kind else { return Ok(None) };
        match language.sampling {
            Sampling::Python if built.runtime.is_none() => Ok(Some(self.clone())),
            Sampling::Jvm => Ok(Some(self.clone())),
            Sampling::Native if warm::CAN_FORK && self.text().is_some() => {
                let source = Source { purpose: Purpose::Sampled, ..Source::clone(source) };
                let kind =
                    Kind::Source(Arc::new((language.build)(&source)?), Arc::new(source), language);
                Ok(Some(Self { kind, ..self.clone() }))
            }
            _ => Ok(None),
        }
    }

    /// For such a program: where it is, all through a run that is stopped after this time.
    pub fn samples(&self, input: &Content, time: Duration) -> Result<Samples, Error> {
        let Kind::Source(built, _, language) = &self.kind else { return Ok(Vec::new()) };
        let call = Call {
            stdin: Some(input),
            time: Some(time),
            output_bytes: Some(256 << 20),
            ..Call::default()
        };
        let (mut job, folder) = self.job_with_files(&call)?;
        if let Warm::Hosted { program_words, .. } = built.warm {
            let sampler = match language.sampling {
                Sampling::Jvm => java::sampler().unwrap_or_default(),
                _ => vec!["-c".into(), sampling::IN_PYTHON.into()],
            };
            job.insert_before_last(program_words, sampler);
        }
        Run::answering(job, &self.streams, None)?;

        let text = decode(
            &fs::read(folder.path().join(sampling::FILE)).map_err(cannot("read the samples"))?,
        );
        let file = &built.reported.1;
        match language.sampling {
            Sampling::Native => sampling::of_native(&text, file, built.command[0].as_ref()),
            Sampling::Jvm => Ok(sampling::of_jvm(&text, file)),
            Sampling::Python | Sampling::Lacking => Ok(sampling::of_python(&text, file)),
        }
    }
}
