//! What the page asks of the server. `page/service.js` has the types of the replies.

use futures_util::FutureExt;
use futures_util::stream::{self, StreamExt, TryStreamExt};
use http::{Request, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use tonic::body::Body;
use tonic::{Code, Status};

use super::replies;
use super::transport::{Backend, Replies, Service, send};
use crate::api::judge_program_response::Step;
use crate::api::problem_service_client::ProblemServiceClient;
use crate::api::program_service_client::ProgramServiceClient;
use crate::api::{self, Figure};
use crate::batch::panicked;
use crate::curves::Options;
use crate::explain::{Task, Unjudged};
use crate::locale::Locale;
use crate::report::{Words, folder, trial};
use crate::service::{is_right, progress_of, report_of};
use crate::source::{Languages, SourceFile};

/// The state of the page. Each call uses some of it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Call {
    variant: api::Variant,
    locale: String,
    language: api::Language,
    code: String,
    input: String,
    page_token: String,
    /// A file that was opened or dropped.
    file: api::SourceFile,
}

/// Answers a call. `backend` is the refusal of a caller that the server does not admit.
pub async fn call(request: Request<Body>, backend: Result<Backend, Status>) -> Response<Body> {
    let path = request.uri().path().to_owned();
    let replies = async move {
        let (call, service): (Call, _) = backend?.receive(request).await?;
        let reply = match &*path {
            "/page/judge" => return call.judge(service).await,
            "/page/offer" => call.offer(service).await?,
            "/page/problems" => call.problems(service).await?,
            "/page/problem" => call.problem(service).await?,
            "/page/run" => call.run(service).await?,
            "/page/answer" => call.answer(service).await?,
            "/page/decode" => {
                tokio::task::spawn_blocking(|| call.decode()).await.map_err(panicked)?
            }
            _ => return Err(Status::unimplemented("there is no such route")),
        };
        Ok(stream::iter([Ok(reply)]).boxed())
    };
    send(replies.await)
}

impl Call {
    fn words(&self) -> &'static Words {
        Words::for_page(Locale::nearest(&self.locale))
    }

    /// The usual language of a suffix is left unnamed, so that the code is judged just as its file would be.
    fn program(&self) -> Option<api::Program> {
        let name = format!("main.{}", self.language.suffix);
        let language = &self.language.name;
        let is_usual =
            Languages::built_in().of(name.as_ref()).first().is_some_and(|it| it.name == *language);
        Some(api::Program {
            files: vec![api::SourceFile { name, content: self.code.clone().into() }],
            language: if is_usual { String::new() } else { language.clone() },
            folder: String::new(),
        })
    }

    /// The languages that the server can run, and whether it has problems beside the built-in ones.
    async fn offer(self, service: Service) -> Result<Value, Status> {
        let mut client = ProgramServiceClient::new(service);
        let request = api::GetProblemRequest { variant: Some(self.variant), locale: self.locale };
        let languages = client.get_problem(request).await?.into_inner().languages;
        let request = api::ListProblemsRequest { page_size: 1, ..Default::default() };
        let problems = client.list_problems(request).await?.into_inner().total_size;
        Ok(json!({ "languages": languages, "hasFolders": problems > 0 }))
    }

    /// One page of the problems that the server has beside the built-in ones.
    async fn problems(self, service: Service) -> Result<Value, Status> {
        let Self { locale, page_token, .. } = self;
        let request = api::ListProblemsRequest { page_size: i32::MAX, page_token, locale };
        let page = ProgramServiceClient::new(service).list_problems(request).await?.into_inner();
        Ok(json!({ "problems": page.problems, "next": page.next_page_token }))
    }

    /// One of those problems, with the languages' limits for it.
    async fn problem(self, service: Service) -> Result<Value, Status> {
        let words = self.words();
        let request = api::GetProblemRequest { variant: Some(self.variant), locale: self.locale };
        let problem = ProgramServiceClient::new(service).get_problem(request).await?.into_inner();
        let lay_out = move || {
            json!({
                "title": problem.title,
                "statement": folder::for_practice(&problem, words).into_string(),
                "examples": Vec::from_iter(problem.examples.iter().map(|it| &it.input)),
                "languages": problem.languages,
            })
        };
        tokio::task::spawn_blocking(lay_out).await.map_err(panicked)
    }

    /// A file's text, as any source is decoded, and its language if it is a source.
    fn decode(self) -> Value {
        let language = Languages::built_in().of(self.file.name.as_ref()).first().map(|it| &it.name);
        json!({ "text": *SourceFile::new(self.file.name, &self.file.content).text, "language": language })
    }

    async fn run(self, service: Service) -> Result<Value, Status> {
        let request = api::RunProgramRequest {
            program: self.program(),
            variant: Some(self.variant.clone()),
            input: if self.variant.problem_name.is_empty() {
                self.task()?.tidied()
            } else {
                self.input.clone()
            },
            locale: self.locale.clone(),
        };
        let trial = ProgramServiceClient::new(service).run_program(request).await?;
        self.lay_out(trial.into_inner()).await
    }

    /// The right output alone, which needs no program.
    async fn answer(self, service: Service) -> Result<Value, Status> {
        let request = api::SolveInputRequest {
            variant: Some(self.variant.clone()),
            input: self.input.clone(),
        };
        let trial = match ProblemServiceClient::new(service).solve_input(request).await {
            Ok(solved) => api::RunProgramResponse {
                expected: solved.into_inner().output,
                ..Default::default()
            },
            Err(status) => match (status.code(), self.task()?.check()) {
                (Code::InvalidArgument, Err(Unjudged::Rejected(fault))) => {
                    let sections = vec![trial::note(&fault, false, self.words())];
                    api::RunProgramResponse { sections, ..Default::default() }
                }
                _ => return Err(status),
            },
        };
        self.lay_out(trial).await
    }

    fn task(&self) -> Result<Task<'_>, Status> {
        Ok(Task { input: &self.input, options: Options::try_from(&self.variant)? })
    }

    async fn lay_out(self, trial: api::RunProgramResponse) -> Result<Value, Status> {
        let html = tokio::task::spawn_blocking(move || {
            replies::trial(&trial, &self.figures().unwrap_or_default(), self.words())
        });
        Ok(json!({ "html": html.await.map_err(panicked)?.into_string() }))
    }

    /// Pictures of the input's first item, if it has an answer.
    fn figures(&self) -> Option<Vec<Figure>> {
        let (variant, mut reader) = self.task().ok()?.options.open(self.input.as_bytes()).ok()?;
        let item = reader.next_item().ok()??;
        variant.problem.check(item).ok()?;
        let solution = variant.problem.diagnosis().solution(variant.rule);
        Some(
            solution
                .figures(item.records, variant.rows_first, &|caption| self.words().of(&caption)),
        )
    }

    async fn judge(self, service: Service) -> Result<Replies, Status> {
        let request = api::JudgeProgramRequest {
            program: self.program(),
            variant: Some(self.variant.clone()),
            locale: self.locale.clone(),
            wants_translations: true,
            ..Default::default()
        };
        let mut client = ProgramServiceClient::new(service);
        let steps = client.judge_program(request).await?.into_inner();
        // The run is made only if it is awaited, and once for the verdict and for its fix.
        let other_problem = self.other_problem_answered(client).shared();
        let reply = move |response: api::JudgeProgramResponse| {
            let other_problem = other_problem.clone();
            let judged = async move |assessment| {
                let report = report_of("", assessment);
                let fails_all = report.was_tested() && report.testing.tests_passed == 0;
                let answered = if fails_all { other_problem.await } else { None };
                replies::judged(&report, answered.as_ref())
            };
            async move {
                Ok(match response.step {
                    Some(Step::Assessment(assessment)) => judged(assessment).await,
                    Some(Step::Progress(it)) => {
                        let mut reply = replies::progress(progress_of(it), it.queue_position);
                        if let Some(assessment) = response.before_fix {
                            reply["judged"] = judged(assessment).await;
                        }
                        reply
                    }
                    None => json!({}),
                })
            }
        };
        Ok(steps.and_then(reply).boxed())
    }

    /// The other built-in problem, if the program answers an example of it. A student may have forgotten to
    /// choose that.
    async fn other_problem_answered(
        self,
        mut client: ProgramServiceClient<Service>,
    ) -> Option<api::Variant> {
        let own = Options::try_from(&self.variant).ok()?.problem?;
        let other = Options::default().candidates().find(|it| it.problem != own)?;
        let request = api::RunProgramRequest {
            program: self.program(),
            variant: Some(other.message()),
            input: other.examples().last()?.to_string(),
            locale: String::new(),
        };
        is_right(client.run_program(request).await.ok()?.get_ref()).then(|| other.message())
    }
}
