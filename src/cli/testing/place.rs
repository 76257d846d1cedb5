//! Has a program judged: on this machine, or on a server.

use crate::api::{self, Stage};
use crate::assess::{Activity, Assessment, Assessor, Outcome, Settings, Submission};
use crate::client::Client;
use crate::report::{Summary, Words};
use crate::runner::{MIB, Source, Trouble};

/// How many programs are sent at once. It keeps a few large servers busy, and is far from filling a queue.
const UPLOADED_AT_ONCE: usize = 32;

pub enum Place {
    Here(Assessor),
    Server(Client),
}

impl Place {
    /// How many programs to have in hand at once. One that is being shrunk may keep only one core busy.
    pub fn in_hand(&self) -> usize {
        match self {
            Self::Here(assessor) => 2 * assessor.builder.pool.size() as usize,
            Self::Server(_) => UPLOADED_AT_ONCE,
        }
    }

    /// Judges program `number` of those that the user has named.
    pub async fn judge(
        &self,
        number: usize,
        submission: &Submission,
        settings: &Settings,
        words: &Words,
        watcher: &(dyn Fn(Activity) + Sync),
    ) -> Summary {
        let trouble = match (self, submission) {
            (Self::Here(assessor), _) => {
                return Summary::of(
                    &assessor
                        .assess(submission, settings, &|it| watcher(it.activity))
                        .await,
                    words,
                );
            }
            (Self::Server(client), Submission::File(_, Ok(source))) => {
                match client
                    .judge_program(number, &request(source, settings), |it| {
                        watcher(activity(it))
                    })
                    .await
                {
                    Ok(message) => {
                        return Summary {
                            name: submission.name(),
                            message,
                        };
                    }
                    Err(error) => Trouble::System {
                        cause: error.to_string(),
                    },
                }
            }
            (Self::Server(_), Submission::File(_, Err(trouble))) => trouble.clone(),
            (Self::Server(_), Submission::Command(..)) => Trouble::UnknownLanguage,
        };
        Summary::of(
            &Assessment::of(submission, settings, Outcome::NotJudged(trouble)),
            words,
        )
    }
}

fn request(source: &Source, settings: &Settings) -> api::JudgeProgramRequest {
    let files = source.files.iter().map(|file| api::SourceFile {
        name: file.path.clone(),
        content: file.text.clone().into(),
    });
    api::JudgeProgramRequest {
        program: Some(api::Program {
            files: files.collect(),
            language: settings
                .language
                .map(|language| language.name.clone())
                .unwrap_or_default(),
            folder: source.folder.clone(),
        }),
        variant: Some(settings.options.message()),
        locale: String::new(),
        seed: Some(settings.seed),
        likely_problem: settings
            .likely_problem
            .map_or(0, |problem| problem.facts().id.into()),
        settings: Some(api::TestSettings {
            runs: settings.generated.map(|runs| runs as i64),
            inputs: settings
                .own
                .iter()
                .map(|case| case.input.to_string())
                .collect(),
            input_names: settings.own.iter().map(|case| case.name.clone()).collect(),
            jobs: settings.parallel.unwrap_or(0) as i64,
            time_limit_seconds: settings.time_limit.unwrap_or_default().as_secs_f64(),
            memory_limit_mib: (settings.memory_limit.unwrap_or(0) / MIB) as i64,
            shrink_seconds: Some(settings.shrink_seconds),
            no_sanitize: !settings.sanitizes,
        }),
    }
}

fn activity(progress: api::Progress) -> Activity {
    match progress.stage() {
        Stage::Unspecified => Activity::Building,
        Stage::CompleteSet => Activity::CompleteSet,
        Stage::FurtherInputs => Activity::FurtherInputs,
        Stage::Shrinking => Activity::Shrinking,
        Stage::Explaining => Activity::Explaining,
    }
}
