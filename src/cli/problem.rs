//! `dragon problem`.

use anyhow::Result;

use super::flags::{FormFlags, LanguagesFlag, problem_parser};
use super::locale::words;
use super::output::{Exit, print_styled};
use crate::curves::BuiltIn;
use crate::report::statement;

const EXAMPLES: &str = "\
Examples:
  dragon problem squares
  dragon problem DRAGON --locale ko";

/// Print a problem: its statement, its limits and worked examples
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ShowProblem {
    /// The problem to print
    #[arg(value_parser = problem_parser(), ignore_case = true)]
    problem: &'static dyn BuiltIn,
    #[command(flatten)]
    form: FormFlags,
    #[command(flatten)]
    languages: LanguagesFlag,
}

impl ShowProblem {
    pub fn run(self) -> Result<Exit> {
        let text =
            statement::text(self.form.variant(self.problem), self.languages.load()?, words());
        print_styled(&text, Exit::Fine).map(|()| Exit::Fine)
    }
}
