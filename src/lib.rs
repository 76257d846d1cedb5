//! Answers and judges two dragon-curve problems: substrings of the curve's string (Algospot
//! DRAGON) and squares on a grid (Baekjoon 15685).

pub mod api;
#[doc(hidden)]
pub mod cli;
mod client;
mod curve;
mod format;
mod judge;
mod server;
mod tester;
mod wire;

pub use client::{Client, ClientError, ConnectOptions};
pub use server::{Config, Server, StartError, count_squares, substring};
