//! The RPCs that take no batches, and every conversion of a run, an assessment or settings to and from the proto.
//!
//! `problem_service` has the methods about inputs and outputs, of which `test_program` is the longest.
//! `program_service` has those that run source code. They wait in the `queue` of the server's `programs`, and may name
//! one of its `folders`. `requests` and `mask` read what a caller asks for, and the others write what it is told.

mod diagnostics;
mod errors;
mod folders;
mod mask;
mod messages;
mod problem_service;
mod program_service;
mod programs;
mod progress;
mod queue;
mod requests;
mod test_program;
mod trial;

pub use errors::LOCALE_KEY;
pub use folders::Folders;
pub use messages::{progress_of, report_of};
pub use problem_service::Problems;
pub use program_service::ProgramCalls;
pub use programs::{ProgramLimits, ProgramObserver, Programs};
pub use requests::{FromPage, judge_request, named};
pub use trial::{is_right, run_on_folder, run_program};
