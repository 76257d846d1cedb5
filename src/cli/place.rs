//! Has a program judged: on this machine, or on a server.

use std::time::Duration;

use anyhow::{Result, ensure};
use tokio::runtime::Builder;

use super::locale::words;
use super::output::Exit;
use super::remote::{ClientRuntime, Remote};
use crate::api;
use crate::assess::{Assessment, Assessor, Outcome, Settings, Submission, Watcher};
use crate::client::Client;
use crate::curves::BuiltIn;
use crate::report::{Summary, Words, say};
use crate::runner::{JudgeError, MIB, interrupted};
use crate::source::{Languages, Source};

/// How many programs are sent at once. It keeps a few large servers busy, and is far from filling a queue.
const UPLOADED_AT_ONCE: usize = 32;

pub enum Place {
    Here(Assessor),
    Server(Client),
}

/// Does a command's work until it ends or the user interrupts it. Dropping the work kills whatever it is
/// running, and removes what it has built.
pub async fn until_interrupted(work: impl Future<Output = Result<Exit>>) -> Result<Exit> {
    tokio::select! {
        biased;
        code = interrupted() => Ok(Exit::Other(code?)),
        exit = work => exit,
    }
}

impl Place {
    /// Calls `work` with the place that the flags choose. Without `upload`, a server is only checked to be there.
    pub fn with(
        remote: &Remote,
        upload: bool,
        parallel: u32,
        languages: Languages,
        work: impl AsyncFnOnce(Self) -> Result<Exit>,
    ) -> Result<Exit> {
        ensure!(!upload || remote.server().is_some(), say!(words(), "upload-needs-server"));
        let ClientRuntime { client, runtime } =
            remote.start_on(Builder::new_multi_thread().enable_io())?;
        let place = match upload {
            true => Self::Server(client),
            false => Self::Here(Assessor::with(std::env::current_exe()?, parallel, languages)),
        };
        let exit = runtime.block_on(until_interrupted(work(place)));
        runtime.shutdown_timeout(Duration::from_secs(1));
        exit
    }

    /// How many programs to have in hand at once. One that is being shrunk may keep only one core busy.
    pub fn in_hand(&self) -> usize {
        match self {
            Self::Here(assessor) => 2 * assessor.builder.pool.size() as usize,
            Self::Server(_) => UPLOADED_AT_ONCE,
        }
    }

    /// The problem that a program's runs show it to be for, if they show one.
    pub async fn recognise(
        &self,
        submission: &Submission,
        settings: &Settings,
    ) -> Option<&'static dyn BuiltIn> {
        if let Self::Here(assessor) = self {
            return assessor.recognise(submission, settings).await;
        }
        let summary = self.judge(0, submission, settings, &|_| {}).await;
        (summary.was_tested() && !summary.message.problem_assumed).then(|| summary.problem())
    }

    /// Judges program `number` of those that the user has named. The summary is English, and has its
    /// translations.
    pub async fn judge(
        &self,
        number: usize,
        submission: &Submission,
        settings: &Settings,
        watcher: Watcher<'_>,
    ) -> Summary {
        let words = Words::english();
        let error = match (self, submission) {
            (Self::Here(assessor), _) => {
                return Summary::with_translations(
                    &assessor.assess(submission, settings, watcher).await,
                    words,
                );
            }
            (Self::Server(client), Submission::File(_, Ok(source))) => {
                match client
                    .judge_program(number, &request(source, settings), |it| watcher(it.into()))
                    .await
                {
                    Ok(message) => {
                        return Summary { name: submission.name(), message };
                    }
                    Err(error) => JudgeError::System { cause: error.to_string() },
                }
            }
            (Self::Server(_), Submission::File(_, Err(error))) => error.clone(),
            (Self::Server(_), Submission::Command(..)) => JudgeError::UnknownLanguage,
        };
        Summary::with_translations(
            &Assessment::of(submission, settings, Outcome::NotJudged(error)),
            words,
        )
    }
}

fn request(source: &Source, settings: &Settings) -> api::JudgeProgramRequest {
    let files = source.files.iter().map(|file| api::SourceFile {
        name: file.path.clone(),
        content: file.text.to_string().into(),
    });
    api::JudgeProgramRequest {
        program: Some(api::Program {
            files: files.collect(),
            language: settings.language.map(|language| language.name.clone()).unwrap_or_default(),
            folder: source.folder.clone(),
        }),
        variant: Some(settings.options.message()),
        locale: String::new(),
        wants_translations: true,
        seed: Some(settings.seed),
        likely_problem: settings.likely_problem.map_or(0, |problem| problem.facts().id.into()),
        settings: Some(api::TestSettings {
            runs: settings.generated.map(|runs| runs as i64),
            inputs: settings.own.iter().map(|case| case.input.to_string()).collect(),
            input_names: settings.own.iter().map(|case| case.name.clone()).collect(),
            jobs: settings.parallel.unwrap_or(0) as i64,
            time_limit_seconds: settings.time_limit.unwrap_or_default().as_secs_f64(),
            memory_limit_mib: (settings.memory_limit.unwrap_or(0) / MIB) as i64,
            shrink_seconds: Some(settings.shrink_seconds),
            no_sanitize: !settings.sanitizes,
            score_inputs: settings.scores_own,
        }),
    }
}
