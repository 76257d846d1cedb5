//! The services that a server has, and which of them a path names.

use std::sync::Arc;

use anyhow::Result;
use futures_util::StreamExt;
use http::{HeaderValue, Request, Response, header};
use tonic::body::Body;
use tonic::codec::CompressionEncoding::Gzip;
use tonic::metadata::GRPC_CONTENT_TYPE;
use tonic::service::Routes;
use tonic::{Status, Streaming};
use tonic_health::pb::health_server::HealthServer;
use tower::ServiceExt;

use super::health::Health;
use super::progress::CallProgress;
use super::shared::Shared;
use crate::api::problem_service_server::ProblemServiceServer;
use crate::api::program_service_server::ProgramServiceServer;
use crate::api::{self, wire};
use crate::batch::{self, Engine};
use crate::service::{Problems, ProgramCalls, ProgramObserver};

/// Requests to health and reflection only ever hold a name.
const MAX_NAME_BYTES: usize = 4 << 10;

/// Makes a service take requests of up to `$bytes` once decompressed. tonic has no trait for this.
macro_rules! limited {
    ($service:expr, $bytes:expr) => {
        $service.accept_compressed(Gzip).max_decoding_message_size($bytes)
    };
}

pub struct Services {
    /// The services whose code tonic generates. `JudgeService` is not among them, because the engine
    /// keeps its messages encoded.
    generated: Routes,
    max_message_bytes: usize,
}

impl Services {
    pub fn new(shared: &Arc<Shared>) -> Result<Self> {
        let max_message_bytes = shared.config.max_message_bytes as usize;
        let reflection = || {
            tonic_reflection::server::Builder::configure()
                .register_encoded_file_descriptor_set(api::DESCRIPTORS)
                .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
        };
        let health = HealthServer::new(Health(Arc::clone(shared)));
        let problems = ProblemServiceServer::new(Problems::<CallProgress>::new(max_message_bytes));
        let programs = ProgramServiceServer::new(ProgramCalls {
            programs: shared.programs.clone(),
            folders: shared.folders.clone(),
        });
        let generated = Routes::new(limited!(health, MAX_NAME_BYTES))
            .add_service(limited!(problems, max_message_bytes))
            .add_service(limited!(programs, max_message_bytes))
            .add_service(limited!(reflection().build_v1()?, MAX_NAME_BYTES))
            .add_service(limited!(reflection().build_v1alpha()?, MAX_NAME_BYTES))
            .prepare();
        Ok(Self { generated, max_message_bytes })
    }

    /// Answers a call. A generated service finds `engine` and `progress` in its request's extensions.
    pub async fn call(
        &self,
        mut request: Request<Body>,
        engine: Engine,
        progress: CallProgress,
    ) -> Response<Body> {
        let Some(method) = batch::methods().find(|method| Some(method.rpc()) == progress.rpc)
        else {
            request.extensions_mut().insert(engine);
            request.extensions_mut().insert::<Arc<dyn ProgramObserver>>(Arc::new(progress.clone()));
            request.extensions_mut().insert(progress);
            let Ok(response) = self.generated.clone().oneshot(request).await;
            return response;
        };
        let compression = match request.headers().get("grpc-encoding").map(HeaderValue::as_bytes) {
            None | Some(b"identity") => None,
            Some(b"gzip") => Some(Gzip),
            Some(_) => return Status::unimplemented("the only compression is gzip").into_http(),
        };
        let limit = Some(self.max_message_bytes);
        let requests =
            Streaming::new_request(wire::Encoded, request.into_body(), compression, limit);
        let mut response =
            Response::new(wire::response_body(engine.answer(method, requests.boxed(), progress)));
        response.headers_mut().insert(header::CONTENT_TYPE, GRPC_CONTENT_TYPE);
        response
    }
}
