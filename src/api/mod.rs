//! The messages, client and server trait that are generated from `proto/dragon/v1`.
//!
//! The messages implement serde's traits with protobuf's standard JSON form. They may gain
//! fields, so end their literals with `..Default::default()`.

pub(crate) mod wire;

use std::fmt;
use std::sync::LazyLock;

use prost::Message;
use prost_reflect::DescriptorPool;
use tonic::metadata::MetadataValue;

pub use generated::*;

#[allow(clippy::all)]
mod generated {
    tonic::include_proto!("dragon.v1");
    tonic::include_proto!("dragon.v1.serde");
}

/// The proto as an encoded `FileDescriptorSet`, with its comments.
pub(crate) const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));

pub(crate) fn descriptors() -> &'static DescriptorPool {
    static POOL: LazyLock<DescriptorPool> =
        LazyLock::new(|| DescriptorPool::decode(DESCRIPTORS).expect("the build wrote them"));
    &POOL
}

/// The most items that one request may hold.
pub(crate) const MAX_BATCH_ITEMS: usize = 65_536;

/// A gRPC method, known by its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rpc(&'static str);

impl Rpc {
    pub const GET_SUBSTRINGS: Self = Self("/dragon.v1.JudgeService/GetSubstrings");
    pub const COUNT_SQUARES: Self = Self("/dragon.v1.JudgeService/CountSquares");
    pub const JUDGE_SUBMISSIONS: Self = Self("/dragon.v1.JudgeService/JudgeSubmissions");
    pub const JUDGE_OUTPUT: Self = Self("/dragon.v1.ProblemService/JudgeOutput");
    pub const GET_PROBLEM: Self = Self("/dragon.v1.ProgramService/GetProblem");
    pub const JUDGE_PROGRAM: Self = Self("/dragon.v1.ProgramService/JudgeProgram");

    /// Every method of every service in the proto.
    pub fn all() -> impl Iterator<Item = Self> {
        static PATHS: LazyLock<Vec<String>> = LazyLock::new(|| {
            let methods = descriptors().services().flat_map(|it| Vec::from_iter(it.methods()));
            methods
                .map(|it| format!("/{}/{}", it.parent_service().full_name(), it.name()))
                .collect()
        });
        PATHS.iter().map(|path| Self(path))
    }

    /// The full name of the method's service.
    pub fn service(self) -> &'static str {
        self.0.split('/').nth(1).unwrap_or_default()
    }

    pub fn path(self) -> &'static str {
        self.0
    }

    /// The method's name without its service, as logs and metrics give it.
    pub fn name(self) -> &'static str {
        self.0.rsplit_once('/').map_or(self.0, |(_, name)| name)
    }
}

impl Rejection {
    pub(crate) fn new(reason: RejectionReason, cause: impl fmt::Display) -> Self {
        Self { reason: reason.into(), message: cause.to_string(), ..Self::default() }
    }

    /// The same rejection, placed on a line of an input's text.
    pub(crate) fn on_line(self, line: u64) -> Self {
        Self {
            reason: self.reason,
            message: format!("line {line}: {}", self.message),
            line: line as i64,
            cause: self.message,
        }
    }
}

/// How `ProblemService` refuses a request.
impl From<Rejection> for tonic::Status {
    fn from(rejection: Rejection) -> Self {
        let encoded = MetadataValue::from_bytes(&rejection.encode_to_vec());
        let mut status = match rejection.reason() {
            RejectionReason::LimitExceeded => Self::resource_exhausted(rejection.message),
            _ => Self::invalid_argument(rejection.message),
        };
        status.metadata_mut().insert_bin("dragon-rejection-bin", encoded);
        status
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Rejection {}

impl From<prost::DecodeError> for Rejection {
    #[cold]
    fn from(error: prost::DecodeError) -> Self {
        Self::new(RejectionReason::InvalidArgument, error)
    }
}
