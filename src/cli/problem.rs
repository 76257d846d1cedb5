//! `dragon problem`.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::flags::{AnyProblem, AnyProblemParser, FormFlags, LanguagesFlag};
use super::judges::with_assessor;
use super::locale::{in_words, words};
use super::output::{Exit, print_styled};
use super::progress::Progress;
use crate::assess::Assessor;
use crate::problem::Folder;
use crate::report::{self, say, statement};

const EXAMPLES: &str = "\
Examples:
  dragon problem squares
  dragon problem DRAGON --locale ko
  dragon problem week-3/ --check";

/// Print a problem: its statement, its limits and worked examples
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ShowProblem {
    /// A built-in problem, or a problem's folder
    #[arg(value_parser = AnyProblemParser, ignore_case = true)]
    problem: AnyProblem,
    /// Check a folder: its validator must take its inputs, and its solutions get the verdicts that their names say
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    form: FormFlags,
    #[command(flatten)]
    languages: LanguagesFlag,
}

impl ShowProblem {
    pub fn run(self) -> Result<Exit> {
        let languages = self.languages.load()?;
        if let Some(problem) = self.problem.built_in() {
            ensure!(!self.check, say!(words(), "check-needs-folder"));
            let text = statement::text(self.form.variant(problem), languages, words());
            return print_styled(&text, Exit::Fine).map(|()| Exit::Fine);
        }
        let folder = self.problem.folder(self.form, false, languages)?.expect("it is not built in");
        with_assessor(languages, async |assessor| {
            if self.check { check(&folder, assessor).await } else { show(&folder, assessor).await }
        })
    }
}

async fn show(folder: &Folder, Assessor { builder }: &Assessor) -> Result<Exit> {
    let samples = folder.examples(Some(builder)).await.map_err(in_words)?;
    let limits = folder.limits(builder).await.map_err(in_words)?;
    let text = report::folder::text(folder, &samples, limits, builder.languages, words());
    print_styled(&text, Exit::Fine).map(|()| Exit::Fine)
}

async fn check(folder: &Arc<Folder>, assessor: &Assessor) -> Result<Exit> {
    let spinner = Progress::new(None, "");
    spinner.set_message(say!(words(), "check-running"));
    let soundness = assessor.check_problem(folder).await.map_err(in_words)?;
    drop(spinner);
    let exit = if soundness.is_sound() { Exit::Fine } else { Exit::Finding };
    print_styled(&report::folder::soundness(folder, &soundness, words()), exit).map(|()| exit)
}
