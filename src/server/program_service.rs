//! `ProgramService`, whose methods the engine answers.

use std::sync::Arc;

use futures_util::stream::BoxStream;
use tonic::{Request, Response, Result, Status};

use super::problem_service::extension;
use super::shared::Shared;
use crate::api;
use crate::api::program_service_server::ProgramService;
use crate::batch::Engine;
use crate::service::Programs;

pub struct Sources(pub Arc<Shared>);

impl Sources {
    fn programs(&self) -> Result<&Programs> {
        let refusal = || {
            Status::failed_precondition(
                "this server runs no programs (dragon-server --run-programs)",
            )
        };
        self.0.programs.as_ref().ok_or_else(refusal)
    }
}

#[tonic::async_trait]
impl ProgramService for Sources {
    type JudgeProgramStream = BoxStream<'static, Result<api::JudgeProgramResponse>>;

    async fn get_problem(
        &self,
        request: Request<api::GetProblemRequest>,
    ) -> Result<Response<api::GetProblemResponse>> {
        Programs::get_problem(self.0.programs.as_ref(), request.into_inner())
            .await
            .map(Response::new)
    }

    async fn run_program(
        &self,
        request: Request<api::RunProgramRequest>,
    ) -> Result<Response<api::RunProgramResponse>> {
        let engine: Engine = extension(&request);
        self.programs()?.run(&engine, request.into_inner()).await.map(Response::new)
    }

    async fn judge_program(
        &self,
        request: Request<api::JudgeProgramRequest>,
    ) -> Result<Response<Self::JudgeProgramStream>> {
        let engine: Engine = extension(&request);
        self.programs()?.judge(&engine, request.into_inner()).map(Response::new)
    }
}
