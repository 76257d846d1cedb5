//! `dragon run`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};

use super::files;
use super::flags::{AnyProblem, AnyProblemParser, FormFlags, LanguagesFlag, language_named};
use super::judges::with_assessor;
use super::judging::InputFile;
use super::locale::{in_words, result_words, words};
use super::output::{Exit, print, warn};
use crate::api::RunProgramResponse;
use crate::batch::{Engine, EngineLimits};
use crate::error::JudgeError;
use crate::problem::MAX_TEST_MIB;
use crate::report::{say, section, terminal};
use crate::runner::confinement_gap;
use crate::service::{is_right, run_on_folder, run_program};
use crate::settings::Settings;
use crate::source::Finder;
use crate::text::{Text, decode};

const EXAMPLES: &str = "\
Examples:
  dragon run solution.cpp input.txt
  dragon run solution.py input.txt --problem week-3/
  dragon generate --problem squares | dragon run Main.java";

/// Run a source file once on your own input, and compare its output with the right one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// A source file, in any language that `dragon test` takes
    source: PathBuf,
    /// The program's input; - is standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// A problem's folder, or a built-in problem. Otherwise the input's first record decides
    #[arg(long, value_parser = AnyProblemParser, ignore_case = true)]
    problem: Option<AnyProblem>,
    /// The language to run it as, such as pypy, python2 or c++20. Otherwise the suffix decides
    #[arg(long, value_name = "L")]
    language: Option<String>,
    #[command(flatten)]
    languages: LanguagesFlag,
    #[command(flatten)]
    form: FormFlags,
    /// Print one JSON object, with the program's output in it
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn run(self) -> Result<Exit> {
        let name = files::name(&self.source);
        let languages = self.languages.load()?;
        let language = language_named(self.language.as_deref(), languages)?;
        let folder =
            self.problem.as_ref().map_or(Ok(None), |it| it.folder(self.form, false, languages))?;
        let not_run = |error| match error {
            JudgeError::BadProblem { .. } => in_words(error),
            _ => anyhow!("{name}: {}", words().of(&error)),
        };
        self.source.metadata().with_context(|| name.clone())?;
        let source = Finder::new(languages, language).source(&self.source).map_err(not_run)?;
        if files::is_stdin(&self.input) && io::stdin().is_terminal() {
            warn(&say!(words(), "trial-typing"));
        }
        let options = self.form.options(self.problem.as_ref().and_then(AnyProblem::built_in));
        let result_words = result_words(self.json);
        confinement_gap().inspect(|gap| warn(&words().of(gap)));

        with_assessor(languages, async |assessor| {
            let settings = Settings { language, ..Settings::default() };
            let response = if let Some(folder) = folder {
                run_on_folder(source, self.whole_input()?, folder, settings, assessor, result_words)
                    .await
            } else {
                let input = InputFile::read(&self.input, options, result_words)?;
                let input = input.task();
                let ran = assessor.run_once(source, &settings, &input.tidied().into()).await;
                let engine = Engine::new(EngineLimits::default());
                run_program(ran, input.input.to_owned(), options, &engine, result_words).await?
            };
            let response = response.map_err(not_run)?;
            let exit = if is_right(&response) { Exit::Fine } else { Exit::Finding };
            if self.json {
                print(serde_json::to_string(&response)? + "\n", exit)?;
            } else {
                show(&response, exit)?;
            }
            Ok(exit)
        })
    }

    /// The input, read as a folder's tests are.
    fn whole_input(&self) -> Result<Text> {
        let name = files::name(&self.input);
        let most = MAX_TEST_MIB << 20;
        let bytes = files::read_start(&self.input, most + 1)?;
        ensure!(
            bytes.len() as u64 <= most,
            say!(words(), "file-too-large", file = name, mib = MAX_TEST_MIB)
        );
        Ok(if self.input.is_file() { Text::of_file(&self.input)? } else { Text::tidied(&bytes) })
    }
}

/// The program's output goes to stdout as it is, and all else to stderr.
fn show(response: &RunProgramResponse, exit: Exit) -> Result<()> {
    let run = response.run.clone().unwrap_or_default();
    print(&run.output, exit)?;
    io::stdout().flush().ok();
    let is_mid_line =
        io::stdout().is_terminal() && run.output.last().is_some_and(|&last| last != b'\n');
    let quoted =
        [("trial-stderr", &*decode(&run.error_output)), ("trial-expected", &response.expected)]
            .map(|(id, text)| section::lines(say!(words(), id), text));
    let sections = terminal::sections(
        quoted.iter().filter(|it| !it.body.is_empty()).chain(&response.sections),
    );
    let headline = terminal::headline(&response.headline, is_right(response));
    let _ =
        write!(anstream::stderr(), "{}{headline}{sections}", if is_mid_line { "\n" } else { "" });
    Ok(())
}
