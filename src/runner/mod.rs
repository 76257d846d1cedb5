//! Builds and runs a user's program as a judge would, and returns what happened. It knows no problem,
//! and what it needs to know of a source it asks of `source`.
//!
//! - A [`Builder`] finds the language's `toolchain`, and has it `compile` the files of a `build_folder`
//!   into a [`Program`].
//! - The [`Pool`] hands each run, of a compiler or a program, to a `supervisor`: a second process of
//!   this executable that does one run at a time.
//! - A [`Bundle`] is many versions of one program, built at once, for the search for a fix.
//! - `messages`, `sanitizer` and `advice` read what the tools print.
//!
//! What differs between operating systems, the sandbox included, is in `platform`.

mod advice;
mod allotment;
mod background;
mod build_folder;
mod builder;
mod bundle;
mod cache;
mod compile;
mod ending;
mod limits;
mod messages;
mod platform;
mod pool;
mod precompiled;
mod process;
mod program;
mod sandbox_check;
mod sanitizer;
mod scratch;
mod supervisor;
mod toolchain;

pub use advice::{Advice, on_running as advice_on_running};
pub use builder::Builder;
pub use bundle::{Bundle, Job, Recipe, Reply};
pub use compile::{CompileError, Optimization};
pub use ending::Ending;
pub use limits::{Clock, Limits, MIB, ProblemLimits, Usage};
pub use messages::{exception, stderr_excerpt};
pub use platform::{ConfinementGap, command_line, confinement_gap, interrupted};
pub use pool::Pool;
pub use process::Run;
pub use program::Program;
pub use sandbox_check::check_sandbox;
pub use sanitizer::STACK_OVERFLOW;
pub use scratch::{Scratch, check_room};
pub use toolchain::Stamp;

/// Does the work of a supervisor or of the sandbox's check, if this process was started for that.
/// Both programs call this first, so it also does what each of their processes needs.
pub fn serve_as_helper() -> Option<std::process::ExitCode> {
    platform::survive_file_size_limit();
    let result = match &std::env::args_os().collect::<Vec<_>>()[..] {
        [_, flag] if flag == supervisor::SUPERVISE => supervisor::supervise(),
        [_, flag, dummy] if flag == sandbox_check::TRY_SANDBOX => {
            sandbox_check::try_sandbox(dummy.as_ref())
        }
        _ => return None,
    };
    Some(u8::from(result.is_err()).into())
}
