//! The problems that a server offers from folders: their list, their statements, and each by its name.

use std::sync::Arc;

use tokio::task::spawn_blocking;
use tonic::{Code, Result, Status};

use super::errors::{broken, worded};
use crate::api;
use crate::batch::panicked;
use crate::curves::check;
use crate::error::{JudgeError, ProblemFault};
use crate::locale::Locale;
use crate::problem::{Catalogue, Folder, Offered, Test};
use crate::report::Words;
use crate::runner::Builder;
use crate::text::shorten;

const USUAL_PAGE: usize = 100;
const LARGEST_PAGE: usize = 1000;
/// With this many of the longest samples, a response is still far below the 4 MiB that clients take.
const MOST_EXAMPLES: usize = 30;

/// It has no catalogue on a server without `--problems`.
#[derive(Clone, Default)]
pub struct Folders(pub Option<Arc<Catalogue>>);

impl Folders {
    /// A page's token is the name of the problem before it, so any replica can go on from there.
    pub(super) async fn list(
        &self,
        request: api::ListProblemsRequest,
    ) -> Result<api::ListProblemsResponse> {
        let code = Locale::nearest(&request.locale).code();
        check("page_size", request.page_size.into(), 0..=i32::MAX.into())?;
        let size = match request.page_size as usize {
            0 => USUAL_PAGE,
            size => size.min(LARGEST_PAGE),
        };
        let Some(catalogue) = self.0.clone() else {
            return Ok(api::ListProblemsResponse::default());
        };
        let page = move || {
            let (folders, has_more, total) = catalogue.page(&request.page_token, size);
            let last = folders.last().filter(|_| has_more);
            let listed =
                |it: Folder| api::ListedProblem { title: it.listed_title(code), name: it.name };
            api::ListProblemsResponse {
                next_page_token: last.map(|it| it.name.clone()).unwrap_or_default(),
                problems: folders.into_iter().map(listed).collect(),
                total_size: total as i64,
            }
        };
        spawn_blocking(page).await.map_err(panicked)
    }

    /// The problem that `variant` names, if it has a `problem_name`. That is taken out of it.
    pub(super) async fn take_named(
        &self,
        variant: &mut Option<api::Variant>,
        words: &'static Words,
    ) -> Result<Option<Offered>> {
        let Some(mut named) = variant.take_if(|it| !it.problem_name.is_empty()) else {
            return Ok(None);
        };
        let name = std::mem::take(&mut named.problem_name);
        if named != api::Variant::default() {
            return Err(Status::invalid_argument(
                "a variant with a problem_name may have no other field",
            ));
        }
        let catalogue = self.0.clone();
        let open = move || {
            let opened = catalogue.map_or(Ok(None), |it| it.open(&name));
            let unknown = || {
                let error = ProblemFault::NotOffered.at(shorten(&name, 60).as_ref());
                worded(Code::NotFound, &error, words)
            };
            let offered = opened.map_err(|error| broken(&error, words))?.ok_or_else(unknown)?;
            offered.folder.contents().map_err(|error| broken(&error, words))?;
            Ok(Some(offered))
        };
        spawn_blocking(open).await.map_err(panicked)?
    }
}

/// All of the answer to `GetProblem` but its languages. With no builder, it has no sample that takes a run.
pub(super) async fn statement(
    Offered { folder, revision }: &Offered,
    builder: Option<&Builder>,
    words: &Words,
) -> Result<api::GetProblemResponse, JudgeError> {
    let code = words.locale.code();
    let samples = folder.examples(builder).await?.into_iter();
    let short = samples.filter(|it| it.input.is_held() && it.answer.is_held());
    let example =
        |it: Test| api::Example { input: it.input.to_string(), answer: it.answer.to_string() };
    Ok(api::GetProblemResponse {
        title: folder.title(code).to_owned(),
        statement: folder.statement(code).unwrap_or_default().to_owned(),
        examples: short.take(MOST_EXAMPLES).map(example).collect(),
        languages: Vec::new(),
        revision: revision.clone(),
        link: folder.contents()?.link.clone().unwrap_or_default(),
    })
}
