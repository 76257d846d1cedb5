//! Answers and judges two dragon-curve problems.

pub mod api;
mod curve;
mod format;
mod judge;
mod server;
mod wire;
