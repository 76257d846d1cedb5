//! The program that is to be explained.

use crate::curves::Variant;
use crate::grade::Executor;
use crate::problem::Problem;
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub executor: &'a dyn Executor,
    /// What it was graded on, and the built-in problem that this was made from, if it was. Only for one of
    /// those can new inputs be made up.
    pub problem: &'a Problem,
    pub variant: Option<Variant>,
    pub settings: &'a Settings,
    /// Its source has a line that opens a file.
    pub opens_file: bool,
    /// Runs it with the input also in the file that it opens, if that can be done.
    pub with_files: Option<&'a dyn Executor>,
    /// It may be given text that is no official input. A caller of `TestProgram` is promised that it is not.
    pub takes_any_input: bool,
}
