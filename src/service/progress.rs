//! The responses of `JudgeProgram`: a few words of progress each second, and then the assessment.

use std::future::pending;
use std::time::Duration;

use futures_util::stream::{self, BoxStream, StreamExt};
use futures_util::{FutureExt, TryFutureExt};
use tokio::sync::{mpsc, watch};
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;
use tonic::Result;

use super::messages;
use crate::api::judge_program_response::Step;
use crate::api::{self, JudgeProgramResponse};
use crate::batch::panicked;
use crate::grade::Progress;

/// Progress is sent when it has changed and the first of these has passed, or else after both.
const PAUSE: Duration = Duration::from_millis(350);
const SILENCE: Duration = Duration::from_secs(2);

/// Tells the caller how far its program has come.
pub struct Reporter {
    progress: watch::Sender<api::Progress>,
    verdicts: mpsc::UnboundedSender<api::Assessment>,
}

impl Reporter {
    pub fn waiting(&self, ahead: usize) {
        self.progress.send_modify(|sent| sent.queue_position = ahead as i64);
    }

    /// Judging can return to a stage, as to shrink a second failure, but the caller sees it go only forwards.
    pub fn reached(&self, progress: Progress) {
        let now = messages::progress(progress);
        self.progress.send_if_modified(|sent| {
            let furthest = api::Progress {
                queue_position: 0,
                stage: sent.stage.max(now.stage),
                done: sent.done.max(now.done),
                total: sent.total.max(now.total),
                has_failed: sent.has_failed || now.has_failed,
                is_fixing: sent.is_fixing || now.is_fixing,
            };
            std::mem::replace(sent, furthest) != furthest
        });
    }

    /// A verdict does not wait for the pause.
    pub fn before_fix(&self, verdict: api::Assessment) {
        let _ = self.verdicts.send(verdict);
    }
}

/// The program is judged by a task of its own, so a caller that stops reading holds up no other.
/// Dropping the stream ends the task, and with it the program's processes.
pub fn respond<F>(
    judge: impl FnOnce(Reporter) -> F,
) -> BoxStream<'static, Result<JudgeProgramResponse>>
where
    F: Future<Output = Result<api::Assessment>> + Send + 'static,
{
    let (progress, changes) = watch::channel(api::Progress::default());
    let (verdicts, verdict) = mpsc::unbounded_channel();
    let task = AbortOnDropHandle::new(tokio::spawn(judge(Reporter { progress, verdicts })));
    let responses = stream::unfold(Some((task, changes, verdict, Duration::ZERO)), async |state| {
        let (mut task, mut changes, mut verdict, pause) = state?;
        // The search for a fix has no reporter, so its silence goes on until it ends.
        let change = changes.changed().or_else(|_| pending::<Result<(), ()>>());
        let news = sleep(pause).then(|()| timeout(SILENCE, change));
        let before_fix = tokio::select! {
            biased;
            Some(verdict) = verdict.recv() => Some(verdict),
            _ = news => None,
            last = &mut task => {
                let step = last.map_err(panicked).flatten().map(Step::Assessment);
                return Some((step.map(|it| JudgeProgramResponse { step: Some(it), before_fix: None }), None));
            }
        };
        let step = Some(Step::Progress(*changes.borrow_and_update()));
        Some((Ok(JudgeProgramResponse { step, before_fix }), Some((task, changes, verdict, PAUSE))))
    });
    responses.boxed()
}
