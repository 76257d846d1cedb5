//! Tests of the real programs, through files, pipes and loopback sockets.
//!
//! They use Unix signals and its shell. The tests for Windows are in `tests/windows`.

#![cfg(unix)]

mod access;
mod api;
mod checker;
mod faulty_server;
mod hints;
#[cfg(unix)]
mod inputs_are_kept;
mod judge;
mod judge_folder;
mod limits;
mod load;
mod marking;
mod problem_service;
mod remote_tests;
mod restarts;
mod rows_first;
#[cfg(target_os = "linux")]
mod sandbox;
mod setters;
mod solve;
mod sources;
mod support;
mod test_program;
mod test_sets;
mod tester;
