//! Checks each call that comes over the network, and passes it to the service that it names.

use std::sync::Arc;

use anyhow::Result;
use futures_util::StreamExt;
use http::{Request, Response};
use http_body_util::{BodyExt, BodyStream, StreamBody};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use tonic::Status;
use tonic::body::Body;
use tonic::service::Routes;
use tonic_health::pb::health_server::{self, HealthServer};
use tonic_health::server::{HealthReporter, HealthService};
use tower::ServiceExt;

use super::access::Access;
use super::metrics::Refusal;
use super::service::{Caller, Service, slots};
use crate::api::{self, Rpc};

/// Requests to health and reflection only ever hold a name.
const MAX_NAME_BYTES: usize = 4 << 10;

pub struct Router {
    pub service: Arc<Service>,
    pub access: Access,
    standard: Routes,
    reflection_slots: Arc<Semaphore>,
}

impl Router {
    pub fn new(service: Arc<Service>, access: Access, health: HealthReporter) -> Result<Self> {
        let reflection = || {
            tonic_reflection::server::Builder::configure()
                .register_encoded_file_descriptor_set(api::DESCRIPTORS)
                .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
        };
        let health = HealthServer::new(HealthService::from_health_reporter(health));
        let standard = Routes::new(health.max_decoding_message_size(MAX_NAME_BYTES))
            .add_service(
                reflection()
                    .build_v1()?
                    .max_decoding_message_size(MAX_NAME_BYTES),
            )
            .add_service(
                reflection()
                    .build_v1alpha()?
                    .max_decoding_message_size(MAX_NAME_BYTES),
            )
            .prepare();
        Ok(Self {
            reflection_slots: slots(service.config.max_streams),
            service,
            access,
            standard,
        })
    }

    /// `is_surplus` says that the call's connection is past the limit on connections.
    pub async fn route(
        &self,
        request: Request<Body>,
        caller: Caller,
        is_surplus: bool,
    ) -> Response<Body> {
        let path = request.uri().path();
        let rpc = Rpc::at(path);
        if let Err(status) = self.admit(&request, is_surplus) {
            caller.log_refusal(rpc.map_or(path, |rpc| rpc.name()), &status);
            return status.into_http();
        }
        if rpc.is_some() {
            return Arc::clone(&self.service).call(request, caller).await;
        }
        if is_health(&request) {
            return self.call_standard(request).await;
        }
        self.reflect(request, caller.reset).await
    }

    async fn call_standard(&self, request: Request<Body>) -> Response<Body> {
        let Ok(response) = self.standard.clone().oneshot(request).await;
        response
    }

    /// Reflection is a stream too, so it gets as many slots as `JudgeService`, and one idle timeout
    /// in which to finish.
    async fn reflect(&self, request: Request<Body>, reset: CancellationToken) -> Response<Body> {
        let slot = match self.service.take_slot(&self.reflection_slots) {
            Ok(slot) => slot,
            Err(status) => return status.into_http(),
        };
        // The service reads requests in a task of its own, which a reset alone would not end.
        let ended = reset.clone().cancelled_owned();
        let request =
            request.map(|body| Body::new(StreamBody::new(BodyStream::new(body).take_until(ended))));
        let limit = self.service.config.idle_timeout;
        let timer = AbortOnDropHandle::new(tokio::spawn(async move {
            let _slot = slot;
            tokio::time::sleep(limit).await;
            reset.cancel();
        }));
        let keep_timer = move |frame| {
            let _ = &timer;
            frame
        };
        self.call_standard(request)
            .await
            .map(|body| Body::new(body.map_frame(keep_timer)))
    }

    fn admit(&self, request: &Request<Body>, is_surplus: bool) -> Result<(), Status> {
        if is_surplus {
            let limit = self.service.config.max_connections;
            return Err(Status::resource_exhausted(format!(
                "the server is at its limit of {limit} connections (dragon-server --max-connections)"
            )));
        }
        if is_health(request) {
            return Ok(());
        }
        let checked = self.access.check_token(request.headers());
        checked.inspect_err(|_| self.service.metrics.refuse(Refusal::Token))
    }
}

fn is_health(request: &Request<Body>) -> bool {
    request.uri().path().split('/').nth(1) == Some(health_server::SERVICE_NAME)
}
