//! Builds and runs a user's program as a judge would. It knows no problem.
//!
//! A [`Source`] is built into a [`Program`]. Compilers and programs alike are run by the [`Pool`],
//! which hands each run to a supervisor: a second process of this executable that does one run at a
//! time. What differs between operating systems is in `platform`.

mod compile;
mod diagnostic;
mod ending;
mod file_use;
mod java;
mod language;
mod limits;
mod platform;
mod pool;
mod process;
mod program;
mod sanitizer;
mod source;
mod supervisor;
mod syntax;
mod trouble;

pub use compile::{CompileError, build, build_sanitized, check_toolchain};
pub use diagnostic::{Diagnostic, stderr_excerpt};
pub use ending::Ending;
pub use file_use::Opening;
pub use language::{Language, suffixes};
pub use limits::{Clock, Limits, MIB};
pub use platform::{ConfinementGap, command_line, confinement_gap, interrupted};
pub use pool::Pool;
pub use process::Run;
pub use program::Program;
pub use sanitizer::STACK_OVERFLOW;
pub use source::Source;
pub use supervisor::{SUPERVISE, supervise};
pub use trouble::{Trouble, check_room};
