//! Answers and judges two dragon-curve problems: substrings of the curve's string (Algospot
//! DRAGON) and squares on a grid (Baekjoon 15685).
//!
//! - [`substring`] and [`count_squares`] answer one item in the calling thread.
//! - [`Client`] streams batches to a server, or to the same service within the process.
//! - [`Assessor`] judges a source file on this machine.
//! - [`Server`] serves them over gRPC.
//! - [`api`] is generated from the proto.
//!
//! ```
#![doc = include_str!("../examples/library.rs")]
//! ```
//!
//! Inside, each module uses only those that come before it in `docs/architecture.md`, which has the map.

pub mod api;
mod assess;
mod batch;
mod class;
#[doc(hidden)]
pub mod cli;
mod client;
mod curves;
mod disk;
mod error;
mod explain;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod grade;
mod locale;
mod problem;
mod report;
mod runner;
mod server;
mod service;
mod settings;
mod source;
mod text;
mod web;

pub use assess::{Assessment, Assessor};
pub use client::{Client, ClientError, ConnectOptions};
#[doc(hidden)]
pub use curves::cost_of_squares;
pub use curves::{count_squares, substring};
pub use grade::Verdict;
pub use server::{Config, Server, StartError};
