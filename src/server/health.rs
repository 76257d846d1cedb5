//! gRPC's standard health service. tonic's own ends a watch of an unknown name, which the standard
//! says must stay open.

use std::sync::Arc;

use futures_util::stream::{self, BoxStream, StreamExt};
use tonic::{Request, Response, Result, Status};
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse, health_server};

use super::shared::Shared;
use crate::api::Rpc;

pub struct Health(pub Arc<Shared>);

impl Health {
    /// The empty name stands for the whole server.
    fn status(&self, name: &str) -> ServingStatus {
        if !name.is_empty() && Rpc::all().all(|rpc| rpc.service() != name) {
            ServingStatus::ServiceUnknown
        } else if self.0.leaving.is_cancelled() {
            ServingStatus::NotServing
        } else {
            ServingStatus::Serving
        }
    }
}

#[tonic::async_trait]
impl health_server::Health for Health {
    type WatchStream = BoxStream<'static, Result<HealthCheckResponse>>;

    async fn check(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<HealthCheckResponse>> {
        match self.status(&request.get_ref().service) {
            ServingStatus::ServiceUnknown => Err(Status::not_found("there is no such service")),
            status => Ok(Response::new(response(status))),
        }
    }

    async fn watch(
        &self,
        request: Request<HealthCheckRequest>,
    ) -> Result<Response<Self::WatchStream>> {
        let first = self.status(&request.get_ref().service);
        let leaving = stream::once(self.0.leaving.clone().cancelled_owned());
        let change = leaving
            .map(|()| ServingStatus::NotServing)
            .take((first == ServingStatus::Serving).into());
        let statuses = stream::iter([first]).chain(change).map(|status| Ok(response(status)));
        // The watch ends with the server, but only after its last status.
        let closing = stream::once(self.0.closing.clone().cancelled_owned());
        let end = closing.filter_map(async |()| None);
        Ok(Response::new(statuses.chain(end).boxed()))
    }
}

fn response(status: ServingStatus) -> HealthCheckResponse {
    HealthCheckResponse { status: status.into() }
}
