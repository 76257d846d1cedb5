//! `ProgramService`. Its methods queue programs, and leave the judging to `assess`.

use std::sync::Arc;

use futures_util::stream::BoxStream;
use tonic::{Request, Response, Result, Status};

use super::errors::status;
use super::folders::{self, Folders};
use super::mask::Mask;
use super::messages::Wanted;
use super::programs::{ProgramObserver, Programs, Turn, on_own_thread};
use super::progress::{self, Reporter};
use super::requests::extension;
use super::{requests, trial};
use crate::api;
use crate::api::program_service_server::ProgramService;
use crate::assess::{Outcome, Submission};
use crate::batch::Engine;
use crate::error::JudgeError;
use crate::grade::{Progress, Stage};
use crate::problem::Offered;
use crate::report::{Words, statement};
use crate::settings::Settings;
use crate::source::Source;
use crate::text::Text;

/// Each request must have an [`Engine`] and a [`ProgramObserver`] among its extensions.
pub struct ProgramCalls {
    /// `None` on a server that runs none.
    pub programs: Option<Programs>,
    pub folders: Folders,
}

impl ProgramCalls {
    fn programs(&self) -> Result<&Programs> {
        let refusal = "this server runs no programs (dragon-server --run-programs)";
        self.programs.as_ref().ok_or_else(|| Status::failed_precondition(refusal))
    }

    async fn folder_statement(
        &self,
        offered: &Offered,
        words: &Words,
    ) -> Result<api::GetProblemResponse, JudgeError> {
        let Some(programs) = &self.programs else {
            return folders::statement(offered, None, words).await;
        };
        let builder = &programs.assessor.builder;
        let languages = programs.languages(Some(offered.folder.limits(builder).await?)).await;
        let statement = folders::statement(offered, Some(builder), words).await?;
        Ok(api::GetProblemResponse { languages, ..statement })
    }
}

#[tonic::async_trait]
impl ProgramService for ProgramCalls {
    type JudgeProgramStream = BoxStream<'static, Result<api::JudgeProgramResponse>>;

    async fn list_problems(
        &self,
        request: Request<api::ListProblemsRequest>,
    ) -> Result<Response<api::ListProblemsResponse>> {
        self.folders.list(request.into_inner()).await.map(Response::new)
    }

    async fn get_problem(
        &self,
        request: Request<api::GetProblemRequest>,
    ) -> Result<Response<api::GetProblemResponse>> {
        let api::GetProblemRequest { mut variant, locale } = request.into_inner();
        let words = Words::nearest(&locale);
        if let Some(offered) = self.folders.take_named(&mut variant, words).await? {
            let statement = self.folder_statement(&offered, words).await;
            return statement.map(Response::new).map_err(|error| status(&error, words));
        }
        let variant = requests::variant(variant)?;
        let examples = variant.examples().into_iter();
        Ok(Response::new(api::GetProblemResponse {
            title: statement::title(variant, words),
            statement: statement::markdown(variant, words),
            examples: examples
                .map(|it| api::Example { input: it.to_string(), answer: it.answers() })
                .collect(),
            languages: match &self.programs {
                Some(programs) => programs.languages(None).await,
                None => Vec::new(),
            },
            ..Default::default()
        }))
    }

    async fn run_program(
        &self,
        request: Request<api::RunProgramRequest>,
    ) -> Result<Response<api::RunProgramResponse>> {
        let programs = self.programs()?;
        let engine: Engine = extension(&request);
        let observer: Arc<dyn ProgramObserver> = extension(&request);
        let words = requests::words_for(&request, &request.get_ref().locale);
        let api::RunProgramRequest { program, mut variant, input, .. } = request.into_inner();
        let folder = self.folders.take_named(&mut variant, words).await?.map(|it| it.folder);
        let options = requests::options(variant)?;
        let (source, language) =
            requests::source(program, programs.assessor.builder.languages, words)?;
        let turn = programs.enqueue(&engine)?;
        observer.started(&source.language.name, turn.wait(|_| {}).await?);
        let assessor = programs.assessor.with_budget(programs.limits.time);
        let settings = Settings { language, hides_secrets: true, ..Settings::default() };
        if let Some(folder) = folder {
            let running = async move {
                let input = Text::tidied(input.as_bytes());
                trial::run_on_folder(source, input, folder, settings, &assessor, words).await
            };
            let response = on_own_thread(turn, running).await?;
            return response.map(Response::new).map_err(|error| status(&error, words));
        }
        let stdin = Text::from(&*input);
        let ran =
            on_own_thread(turn, async move { assessor.run_once(source, &settings, &stdin).await })
                .await?;
        let response = trial::run_program(ran, input, options, &engine, words).await?;
        response.map(Response::new).map_err(|error| status(&error, words))
    }

    async fn judge_program(
        &self,
        request: Request<api::JudgeProgramRequest>,
    ) -> Result<Response<Self::JudgeProgramStream>> {
        let programs = self.programs()?.clone();
        let (engine, observer): (Engine, _) = (extension(&request), extension(&request));
        let words = requests::words_for(&request, &request.get_ref().locale);
        let mut request = request.into_inner();
        let mask = Mask::new(&request.read_mask.take().unwrap_or_default().paths)?;
        let wanted = Wanted { words, translations: request.wants_translations, mask };
        let offered = self.folders.take_named(&mut request.variant, words).await?;
        let languages = programs.assessor.builder.languages;
        let mut settings = requests::settings(&request, offered.map(|it| it.folder), languages)?;
        let (source, language) = requests::source(request.program, languages, words)?;
        settings.language = language;
        settings.fixes &= programs.limits.fixes;
        let turn = programs.enqueue(&engine)?;
        let job = Job { programs, source, settings, wanted, observer };
        Ok(Response::new(progress::respond(|reporter| job.judge(turn, reporter))))
    }
}

/// A program that is to be judged.
struct Job {
    programs: Programs,
    source: Source,
    settings: Settings,
    wanted: Wanted,
    observer: Arc<dyn ProgramObserver>,
}

impl Job {
    async fn judge(self, turn: Turn, reporter: Reporter) -> Result<api::Assessment> {
        let Self { programs, source, settings, wanted, observer } = self;
        let language = &*source.language.name;
        let waited = turn.wait(|ahead| reporter.waiting(ahead)).await?;
        reporter.waiting(0);
        observer.started(language, waited);
        let assessor = programs.assessor.with_budget(programs.limits.time);
        let judging = async move {
            let submission = Submission::File(source.name_of(source.entry()).into(), Ok(source));
            let mut assessment =
                assessor.assess(&submission, &settings, &|it| reporter.reached(it)).await;
            observer.judged(assessment.language().unwrap_or(language), assessment.verdict());
            if let Outcome::NotJudged(error) = &assessment.outcome {
                return Err(status(error, wanted.words));
            }
            let verdict = wanted.of(&assessment);
            if !assessment.wants_fix() {
                return Ok((verdict, None));
            }
            reporter.reached(Progress::at(Stage::Fixing, true));
            reporter.before_fix(verdict.clone());
            let place = programs.search_places.acquire_owned().await;
            let search = async move {
                assessor.add_fix(&mut assessment, &|_| {}).await;
                wanted.of(&assessment)
            };
            Ok((verdict, Some((place, search))))
        };
        match on_own_thread(turn, judging).await?? {
            (verdict, None) => Ok(verdict),
            (verdict, Some((place, search))) => {
                let slot = programs.search_slots.acquire_owned().await;
                Ok(on_own_thread((place, slot), search).await.unwrap_or(verdict))
            }
        }
    }
}
