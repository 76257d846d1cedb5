//! The practice page, and its few routes. They are private to the page, and may change with it.
//!
//! `files` are the same for everyone, and need no token. Each of the `calls` is passed on to the
//! server's own gRPC services by the `transport`, and its answer becomes one of the `replies`.

mod calls;
mod files;
mod replies;
mod transport;

pub use calls::call;
pub use files::file;
pub use transport::Backend;

pub fn has_route(path: &str) -> bool {
    path == "/" || path.starts_with("/page/")
}
