//! Decides whether each request that comes over the network is admitted, and starts its call.

use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::Result;
use http::{HeaderValue, Method, Request, Response};
use tokio::sync::Semaphore;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use tonic::body::Body;
use tonic::{Code, Status};
use tower::util::BoxCloneService;

use super::access::Access;
use super::browsers::Browsers;
use super::call::{Call, as_it_is_read};
use super::call_log::{CallLog, Slot};
use super::metrics::RefusalReason;
use super::progress::CallProgress;
use super::request::{refuse_unless_grpc, time_limit};
use super::services::Services;
use super::shared::Shared;
use crate::api::Rpc;
use crate::batch::Engine;
use crate::web;

/// The other end of a connection.
#[derive(Clone, Copy)]
pub struct Peer {
    pub address: SocketAddr,
    /// Whether it connected past `--max-connections`, so that it may only check the server's health.
    pub is_surplus: bool,
}

pub struct Router {
    pub shared: Arc<Shared>,
    pub access: Access,
    engine: Engine,
    services: Services,
    /// Set with `--web`.
    browsers: Option<Browsers>,
    stream_slots: Arc<Semaphore>,
    /// Tools keep a reflection stream open beside their call, so it does not take the call's slot.
    reflection_slots: Arc<Semaphore>,
    /// Makes the numbers by which the engine tells clients and connections apart.
    hasher: RandomState,
}

impl Router {
    pub fn new(shared: Arc<Shared>, access: Access) -> Result<Self> {
        let max_streams = Semaphore::MAX_PERMITS.min(shared.config.max_streams as usize);
        Ok(Self {
            engine: Engine::new(shared.config.limits()),
            services: Services::new(&shared)?,
            browsers: shared.config.web.then(|| Browsers::new(&shared.config)).transpose()?,
            stream_slots: Arc::new(Semaphore::new(max_streams)),
            reflection_slots: Arc::new(Semaphore::new(max_streams)),
            hasher: RandomState::new(),
            shared,
            access,
        })
    }

    /// Answers a request. Cancelling `reset` resets its HTTP/2 stream, or closes its HTTP/1.1 connection.
    pub async fn route(
        self: &Arc<Self>,
        request: Request<Body>,
        peer: Peer,
        reset: CancellationToken,
    ) -> Response<Body> {
        let Some(browsers) = &self.browsers else {
            return self.route_grpc(request, peer, reset, None).await;
        };
        if let Some(refusal) = browsers.refuse_host(&request) {
            return refusal;
        }
        let mut response = if !web::has_route(request.uri().path()) {
            browsers.serve(request, |it| self.route_grpc(it, peer, reset.clone(), None)).await
        } else if request.method() == Method::POST {
            self.route_page_call(request, peer, reset).await
        } else {
            return web::file(&request);
        };
        // nginx would otherwise hold back a program's progress until its end.
        response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
        response
    }

    /// A call of the page's has one slot, from its first byte to its last. What it asks of the server comes back
    /// in as gRPC, and so meets the same checks, limits and logs.
    async fn route_page_call(
        self: &Arc<Self>,
        request: Request<Body>,
        peer: Peer,
        reset: CancellationToken,
    ) -> Response<Body> {
        let slot = self.check_caller(&request, peer).and_then(|_| self.take_slot(false));
        let progress = CallProgress::new(Arc::clone(&self.shared), None);
        if let Err(refusal) = &slot {
            CallLog::new(&request, peer.address, progress.clone()).code = refusal.code();
        }
        let backend = slot.clone().map(|slot| {
            let (router, reset) = (Arc::clone(self), reset.clone());
            let service = tower::service_fn(move |request| {
                let (router, reset, slot) = (Arc::clone(&router), reset.clone(), Arc::clone(&slot));
                async move { Ok(router.route_grpc(request, peer, reset, Some(slot)).await) }
            });
            web::Backend {
                service: BoxCloneService::new(service),
                max_bytes: self.shared.config.max_message_bytes as usize,
                timeout: self.shared.config.idle_timeout,
            }
        });
        web::call(request, backend)
            .await
            .map(|body| as_it_is_read(body, progress, reset, slot.ok()))
    }

    /// A call that is given no `slot` takes one.
    async fn route_grpc(
        &self,
        request: Request<Body>,
        peer: Peer,
        reset: CancellationToken,
        slot: Option<Arc<Slot>>,
    ) -> Response<Body> {
        if let Some(response) = refuse_unless_grpc(&request) {
            self.shared.metrics.refuse(RefusalReason::NotGrpc);
            return response;
        }
        let path = request.uri().path();
        let is_health = path.starts_with("/grpc.health.");
        let is_reflection = path.starts_with("/grpc.reflection.");
        let progress =
            CallProgress::new(Arc::clone(&self.shared), Rpc::all().find(|rpc| rpc.path() == path));
        let mut call_log =
            (!is_health).then(|| CallLog::new(&request, peer.address, progress.clone()));
        let admitted = time_limit(request.headers()).and_then(|time_limit| {
            let mut token = None;
            if let Some(call_log) = &mut call_log {
                token = self.check_caller(&request, peer)?;
                call_log.slot = Some(slot.map_or_else(|| self.take_slot(is_reflection), Ok)?);
            }
            Ok((time_limit, token))
        });

        let idle_code = if is_reflection { Code::Cancelled } else { Code::DeadlineExceeded };
        let mut call =
            Call { progress: progress.clone(), call_log, reset, deadline: None, idle_code };
        let mut response = match admitted {
            Ok((time_limit, token)) => {
                call.deadline = time_limit.and_then(|time| Instant::now().checked_add(time));
                let client = self.hasher.hash_one((peer.address.ip(), token));
                let engine = self.engine.for_client(client, self.hasher.hash_one(peer.address));
                call.serve(request, |request| self.services.call(request, engine, progress)).await
            }
            Err(status) => call.conclude(status).into_http(),
        };
        response
            .headers_mut()
            .insert("grpc-accept-encoding", HeaderValue::from_static("gzip,identity"));
        response
    }

    /// Returns which of the tokens the caller has, if the server asks for one.
    fn check_caller(&self, request: &Request<Body>, peer: Peer) -> Result<Option<usize>, Status> {
        if peer.is_surplus {
            let limit = self.shared.config.max_connections;
            return Err(Status::resource_exhausted(format!(
                "the server is at its limit of {limit} connections (dragon-server --max-connections)"
            )));
        }
        let token = self.access.check_token(request.headers());
        token.inspect_err(|_| self.shared.metrics.refuse(RefusalReason::Token))
    }

    fn take_slot(&self, is_reflection: bool) -> Result<Arc<Slot>, Status> {
        if self.shared.draining.is_cancelled() {
            return Err(self.shared.refuse_while_draining());
        }
        let slots = if is_reflection { &self.reflection_slots } else { &self.stream_slots };
        let permit = Arc::clone(slots).try_acquire_owned().map_err(|_| {
            self.shared.metrics.refuse(RefusalReason::Streams);
            let limit = self.shared.config.max_streams;
            Status::resource_exhausted(format!(
                "the server is at its limit of {limit} open streams (dragon-server --max-streams)"
            ))
        })?;
        let counted_in = (!is_reflection).then(|| self.shared.metrics.open_streams.clone());
        Ok(Slot::new(permit, counted_in).into())
    }
}
