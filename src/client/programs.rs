//! The caller's side of `ProgramService`.

use std::cell::Cell;
use std::time::Duration;

use futures_util::future::LocalBoxFuture;
use futures_util::{FutureExt, TryFutureExt, TryStreamExt, stream};
use prost::Message;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};
use tokio_util::task::AbortOnDropHandle;
use tonic::{Code, Status};

use super::backlog::PATIENCE;
use super::error::{ClientError, root_cause};
use super::handle::Client;
use super::transport::Transport;
use crate::api::judge_program_response::Step;
use crate::api::{self, Rpc};
use crate::assess::{Assessment, Outcome, Submission, Watcher};
use crate::class::{Described, Judge, Judged};
use crate::error::JudgeError;
use crate::locale::Locale;
use crate::problem::Folder;
use crate::report::Report;
use crate::service::{judge_request, named, progress_of, report_of};
use crate::settings::Settings;

/// The pause before a program is sent again. It doubles from the first to the second.
const PAUSES: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(2)];
/// A full queue is waited out for much longer than a server that is away, since it is moving.
const BUSY_PATIENCE: Duration = Duration::from_secs(1800);
/// A program whose judging has broken off this often is not sent again.
const MOST_STARTS: u32 = 4;

/// How many programs are sent at once. It keeps a few large servers busy, and is far from filling a queue.
const UPLOADED_AT_ONCE: usize = 32;

/// Has a server judge programs, which take the client's connections in turn.
pub struct Uploader {
    client: Client,
    sent: Cell<usize>,
}

impl Uploader {
    pub fn new(client: Client) -> Self {
        Self { client, sent: Cell::new(0) }
    }

    /// Sends a program. A task of its own reads the responses, so that they hold up no other call while
    /// nobody is waiting for them.
    fn upload(&self, submission: &Submission, settings: &Settings) -> Result<Upload, JudgeError> {
        let Submission::File(_, source) = submission else {
            return Err(JudgeError::UnknownLanguage);
        };
        let request = judge_request(source.as_ref().map_err(JudgeError::clone)?, settings);
        let transports = &self.client.transports;
        let transport =
            transports[self.sent.replace(self.sent.get() + 1) % transports.len()].clone();
        let (sender, events) = mpsc::unbounded_channel();
        let task = tokio::spawn(async move {
            judge(&transport, &request, |event| _ = sender.send(event)).await
        });
        Ok(Upload { events, task: AbortOnDropHandle::new(task) })
    }
}

/// What a server says of a program before its last word.
enum Event {
    Progress(api::Progress),
    BeforeFix(Box<api::Assessment>),
}

struct Upload {
    events: mpsc::UnboundedReceiver<Event>,
    task: AbortOnDropHandle<Result<api::Assessment, ClientError>>,
}

impl Upload {
    /// The verdict, if it comes before a search. `None` once the call has ended.
    async fn before_fix(&mut self, watcher: Watcher<'_>) -> Option<api::Assessment> {
        loop {
            match self.events.recv().await? {
                Event::Progress(progress) => watcher(progress_of(progress)),
                Event::BeforeFix(assessment) => return Some(*assessment),
            }
        }
    }

    async fn last(mut self, watcher: Watcher<'_>) -> Result<api::Assessment, JudgeError> {
        // A program that is sent again has its verdict again.
        while self.before_fix(watcher).await.is_some() {}
        let failed = |cause: String| JudgeError::System { cause };
        self.task
            .await
            .map_err(|error| failed(error.to_string()))?
            .map_err(|error| failed(error.to_string()))
    }
}

impl Judge for Uploader {
    fn capacity(&self) -> usize {
        UPLOADED_AT_ONCE
    }

    fn judge<'a>(
        &'a self,
        submission: &'a Submission,
        settings: Settings,
        watcher: Watcher<'a>,
    ) -> LocalBoxFuture<'a, Judged<'a>> {
        let report = |message| report_of(&submission.name(), message);
        Box::pin(async move {
            let judged = async {
                let mut upload = self.upload(submission, &settings)?;
                let Some(verdict) = upload.before_fix(watcher).await else {
                    return Ok(Judged {
                        report: report(upload.last(watcher).await?),
                        problem_fault: None,
                        search: None,
                    });
                };
                let search = async move { upload.last(watcher).await.ok().map(report) };
                Ok(Judged {
                    report: report(verdict),
                    problem_fault: None,
                    search: Some(search.boxed_local()),
                })
            };
            judged.await.unwrap_or_else(|error| {
                let assessment = Assessment::of(submission, &settings, Outcome::NotJudged(error));
                Judged {
                    report: Report::in_every_language(&assessment),
                    problem_fault: None,
                    search: None,
                }
            })
        })
    }

    fn prepare<'a>(
        &'a self,
        folder: &'a Folder,
        settings: &'a Settings,
    ) -> LocalBoxFuture<'a, Result<(), JudgeError>> {
        self.describe(folder, settings, Locale::En).map_ok(drop).boxed_local()
    }

    fn describe<'a>(
        &'a self,
        folder: &'a Folder,
        _: &'a Settings,
        locale: Locale,
    ) -> LocalBoxFuture<'a, Result<Described, JudgeError>> {
        let request =
            api::GetProblemRequest { variant: Some(named(folder)), locale: locale.code().into() };
        let described = |it: api::GetProblemResponse| Described {
            title: it.title,
            digest: it.revision,
            caveats: Vec::new(),
        };
        let problem = get_problem(&self.client.transports[0], request).map_ok(described);
        problem.map_err(|error| JudgeError::System { cause: error.to_string() }).boxed_local()
    }
}

/// Asks for a problem, and again for as long as the server is away.
async fn get_problem(
    transport: &Transport,
    request: api::GetProblemRequest,
) -> Result<api::GetProblemResponse, ClientError> {
    let start = Instant::now();
    loop {
        let requests = stream::iter([request.encode_to_vec().into()]);
        let response =
            async { transport.clone().open(Rpc::GET_PROBLEM, requests).await?.try_next().await };
        let status = match response.await {
            Ok(bytes) => {
                return Message::decode(bytes.unwrap_or_default()).map_err(ClientError::malformed);
            }
            Err(status) => status,
        };
        ClientError::check_retryable(&transport.name, &status)?;
        if start.elapsed() > PATIENCE {
            return Err(ClientError::new(format!("{}: {}", transport.name, root_cause(&status))));
        }
        sleep(PAUSES[1]).await;
    }
}

/// Has a program judged, and sends it again for as long as the server is away or busy.
async fn judge(
    transport: &Transport,
    request: &api::JudgeProgramRequest,
    tell: impl Fn(Event),
) -> Result<api::Assessment, ClientError> {
    let server = &transport.name;
    let mut pause = PAUSES[0];
    let mut starts = 0;
    let mut waiting_since = Instant::now();
    loop {
        let mut last = None;
        let note = |event| {
            if let Event::Progress(progress) = event {
                last = Some(progress);
            }
            tell(event);
        };
        let status = match call(transport, request, note).await {
            Ok(assessment) => return assessment,
            Err(status) => status,
        };
        ClientError::check_retryable(server, &status)?;
        let has_started = last.is_some_and(|it| it.queue_position == 0);
        let is_full = status.code() == Code::ResourceExhausted;
        starts += u32::from(has_started);
        waiting_since = last.map_or(waiting_since, |_| Instant::now());
        // Once a program has started, this code means that it needs more time than the server gives one.
        if has_started && is_full
            || starts >= MOST_STARTS
            || waiting_since.elapsed() > if is_full { BUSY_PATIENCE } else { PATIENCE }
        {
            return Err(ClientError::new(format!(
                "{server} did not judge it ({:?}): {}",
                status.code(),
                root_cause(&status)
            )));
        }
        sleep(pause).await;
        pause = PAUSES[1].min(2 * pause);
    }
}

/// One call. The outer error is its status, and the inner one a breach of the protocol.
async fn call(
    transport: &Transport,
    request: &api::JudgeProgramRequest,
    mut tell: impl FnMut(Event),
) -> Result<Result<api::Assessment, ClientError>, Status> {
    let requests = stream::iter([request.encode_to_vec().into()]);
    let mut responses = transport.clone().open(Rpc::JUDGE_PROGRAM, requests).await?;
    let mut assessment = None;
    while let Some(bytes) = responses.try_next().await? {
        match api::JudgeProgramResponse::decode(bytes).map(|it| (it.step, it.before_fix)) {
            Ok((Some(Step::Progress(progress)), verdict))
                if assessment.is_none() && verdict.as_ref().is_none_or(is_whole) =>
            {
                verdict.into_iter().for_each(|it| tell(Event::BeforeFix(it.into())));
                tell(Event::Progress(progress));
            }
            Ok((Some(Step::Assessment(last)), _)) if assessment.is_none() && is_whole(&last) => {
                assessment = Some(last)
            }
            _ => {
                return Ok(Err(ClientError::malformed(
                    "it is not progress, nor one whole assessment",
                )));
            }
        }
    }
    assessment.map(Ok).ok_or_else(|| Status::unavailable("the call ended with no assessment"))
}

/// Whether it has a verdict and a score, and does not accept a program that failed a test.
fn is_whole(assessment: &api::Assessment) -> bool {
    use api::assessment::Verdict::{Accepted, Unspecified};
    let has_passed = |report: &api::Report| {
        report.accepted && report.tests > 0 && report.tests_passed == report.tests
    };
    let verdict = assessment.verdict();
    verdict != Unspecified
        && assessment.report.as_ref().is_some_and(|it| has_passed(it) == (verdict == Accepted))
}
