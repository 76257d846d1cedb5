//! `dragon judge`.

mod local;
mod pairs;
mod print;
mod remote;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::files;
use super::flags::{FormFlags, JobFlags, ProblemFlag};
use super::locale::{result_words, words};
use super::output::Exit;
use super::progress::Progress;
use super::remote::Remote;
use crate::report::say;
use print::Printer;

const EXAMPLES: &str = "\
Examples:
  dragon judge input.txt alice.txt bob.txt
  ./a.out < input.txt | dragon judge input.txt -
  dragon judge submissions/ --json";

/// Judge outputs: say which answer is wrong, and which known mistake would explain it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(
    override_usage = "dragon judge [OPTIONS] INPUT OUTPUT...\n       dragon judge [OPTIONS] DIR"
)]
pub struct Judge {
    /// An input, or a folder in which each NAME.out is judged against its NAME.in
    #[arg(value_name = "INPUT|DIR")]
    input: PathBuf,
    /// What programs printed for the input; - or none is standard input
    #[arg(value_name = "OUTPUT")]
    outputs: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlag,
    #[command(flatten)]
    form: FormFlags,
    #[command(flatten)]
    job: JobFlags,
    /// Print one JSON object per output, and one for a mistake that explains a folder
    #[arg(long)]
    json: bool,
}

impl Judge {
    pub fn run(self, remote: &Remote) -> Result<Exit> {
        let is_folder = self.input.is_dir();
        let folder = is_folder.then(|| self.input.clone());
        let found = if is_folder {
            ensure!(self.outputs.is_empty(), say!(words(), "judge-folder-alone"));
            pairs::find(&self.input)?
        } else {
            let outputs = files::or_stdin(self.outputs);
            let paths = outputs.iter().chain([&self.input]);
            ensure!(
                paths.filter(|path| files::is_stdin(path)).count() <= 1,
                say!(words(), "judge-one-stdin")
            );
            vec![Ok((self.input, outputs))]
        };
        let total = found.iter().map(|it| it.as_ref().map_or(1, |it| it.1.len() as u64)).sum();
        let options = self.form.options(self.problem.problem);
        let words = result_words(self.json);
        let pairs = found.into_iter().flat_map(move |found| pairs::read(found, options, words));

        self.job.note_if_unused(remote.server());
        let session = remote.connect()?;
        let progress =
            if total > 1 { Progress::new(Some(total), "{pos}/{len}") } else { Progress::hidden() };
        let mut printer = Printer::new(self.json, progress, folder);
        let ending = match session {
            Some(session) => session.pipe(
                move |outlet| remote::send(pairs, outlet),
                async |receiver| remote::receive(receiver, &mut printer).await,
            ),
            None => local::judge(pairs, self.job.limits("dragon judge"), &mut printer),
        };
        printer.finish(ending, is_folder || total > 1)
    }
}
