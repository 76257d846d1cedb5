//! Builds and runs a user's program as a judge would. It knows no problem.
//!
//! - A [`Finder`] reads a [`Source`] from the files of a `project`, in one of the [`Languages`].
//! - A [`Builder`] finds the language's `toolchain`, and has it `compile` a `copy` into a [`Program`].
//! - The [`Pool`] hands each run, of a compiler or a program, to a `supervisor`: a second process of
//!   this executable that does one run at a time.
//! - `diagnostic`, `sanitizer` and `advice` read what the tools have to say.
//!
//! What differs between operating systems, the sandbox included, is in `platform`.

mod advice;
mod builder;
mod cache;
mod compile;
mod copy;
mod diagnostic;
mod ending;
mod error;
mod escapes;
mod file_use;
mod java;
mod language;
mod limits;
mod platform;
mod pool;
mod precompiled;
mod process;
mod program;
mod project;
mod sanitizer;
mod scratch;
mod self_test;
mod source;
mod supervisor;
mod syntax;
mod toolchain;

pub use advice::{Advice, on_running as advice_on_running};
pub use builder::Builder;
pub use compile::CompileError;
pub use diagnostic::{Diagnostic, exception, stderr_excerpt};
pub use ending::Ending;
pub use error::{JudgeError, check_room};
pub use file_use::Opening;
pub use language::{Language, Languages};
pub use limits::{Clock, Limits, MIB, Usage};
pub use platform::{ConfinementGap, command_line, confinement_gap, interrupted};
pub use pool::Pool;
pub use process::Run;
pub use program::Program;
pub use project::{Finder, Listing, is_left_by_a_tool};
pub use sanitizer::STACK_OVERFLOW;
pub use scratch::Scratch;
pub use self_test::check_sandbox;
pub use source::{MAX_BYTES as MAX_SOURCE_BYTES, Source, SourceFile, check_size};
pub use supervisor::serve_as_helper;
