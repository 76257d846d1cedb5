//! The RPCs that take no batches, and every conversion of a run, an assessment or settings to and from the proto.
//!
//! `problem_service` has the methods about inputs and outputs, of which `test_program` is the longest.
//! `program_service` has those that run source code, which wait in the `queue`, and `folders` the problems that
//! they may name. `requests` reads and writes what a caller asks for, and `messages`, `trial` and `errors` what it is told.

mod errors;
mod folders;
mod messages;
mod problem_service;
mod program_service;
mod queue;
mod requests;
mod test_program;
mod trial;

pub use errors::LOCALE_KEY;
pub use folders::Folders;
pub use messages::{progress_of, report_of};
pub use problem_service::Problems;
pub use program_service::{ProgramCalls, ProgramLimits, Programs};
pub use requests::{FromPage, judge_request, named};
pub use trial::{is_right, run_on_folder, run_program};
