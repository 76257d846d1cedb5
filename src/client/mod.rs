//! Calls the service: makes batches, spreads them over streams, and resumes a stream that breaks.
//!
//! A batch goes from the `handle` through the `pipeline` to a `stream` and its `transport`. The
//! `backlog` keeps it until it is answered, and `protocol` checks the responses. `programs` sends
//! source code, one program to a call.

mod backlog;
mod error;
mod handle;
mod pipeline;
mod programs;
mod protocol;
mod slots;
mod stream;
#[cfg(test)]
mod tests;
mod transport;

pub use error::ClientError;
pub use handle::Client;
pub use pipeline::{BatchBuilder, Closed, Receiver, Sender};
pub use programs::Uploader;
pub use transport::ConnectOptions;
