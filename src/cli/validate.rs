//! `dragon validate`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::files;
use super::flags::ProblemFlag;
use super::locale::words;
use super::output::{Exit, describe, print, warn};
use crate::curves::{Input, MAX_VALIDATED_BYTES, Options};
use crate::report::say;
use crate::text::escape;

const EXAMPLES: &str = "\
Examples:
  dragon validate tests/
  dragon validate --problem squares --kattis < 1.in";

/// Check inputs against the official limits and the judges' exact layout
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Validate {
    /// The inputs; a folder means every NAME.in under it, and - or none is standard input
    #[arg(value_name = "FILE|DIR")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlag,
    /// A curve is written `row column d g`, as on Codetree, and not `x y d g`
    #[arg(long)]
    rows_first: bool,
    /// Exit 42 for valid and 43 for invalid, as a Kattis input validator does
    #[arg(long)]
    kattis: bool,
    /// Ignored; hosts of testlib validators pass it
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    testset: Option<String>,
    /// Ignored, as --testset is
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    group: Option<String>,
}

impl Validate {
    pub fn run(self) -> Result<Exit> {
        let code = |exit| match exit {
            Exit::Fine if self.kattis => Exit::Other(42),
            Exit::Finding if self.kattis => Exit::Other(43),
            exit => exit,
        };
        let options = Options {
            problem: self.problem.problem,
            rows_first: self.rows_first,
            ..Options::default()
        };
        let paths = files::or_stdin(self.paths);
        let mut exit = Exit::Fine;
        let mut valid = 0;
        let mut invalid = 0;
        for path in paths.iter().flat_map(|path| inputs_at(path)) {
            let line = match path.and_then(|path| validate(&path, options)) {
                Ok(Ok(line)) => {
                    valid += 1;
                    line
                }
                Ok(Err(line)) => {
                    invalid += 1;
                    exit.raise(Exit::Finding);
                    line
                }
                Err(error) => {
                    warn(&describe(&error));
                    exit.raise(Exit::Error);
                    continue;
                }
            };
            print(escape(&line) + "\n", code(exit))?;
        }
        if valid + invalid > 0 && paths.iter().any(|path| is_folder(path)) {
            warn(&say!(words(), "validate-summary", valid = valid, invalid = invalid));
        }
        Ok(code(exit))
    }
}

fn is_folder(path: &Path) -> bool {
    !files::is_stdin(path) && path.is_dir()
}

/// The file itself, or the inputs under a folder. A folder that has none is an error.
fn inputs_at(path: &Path) -> Vec<Result<PathBuf>> {
    if !is_folder(path) {
        return vec![Ok(path.to_owned())];
    }
    let mut inputs: Vec<_> = files::walk(path).collect();
    inputs.retain(|found| !found.as_ref().is_ok_and(|file| !files::has_extension(file, "in")));
    if inputs.is_empty() {
        inputs.push(Err(anyhow!(say!(words(), "validate-no-input", folder = files::name(path)))));
    }
    inputs
}

/// The line to print about a file that can be read: `Ok` if it is valid.
fn validate(path: &Path, options: Options) -> Result<Result<String, String>> {
    let name = files::name(path);
    let text = files::read_start(path, MAX_VALIDATED_BYTES)?;
    let problem = Input::validate(&text, options).map(|it| it.variant().problem.facts().name);
    Ok(match problem {
        Ok(problem) => Ok(say!(words(), "validate-valid", file = name, problem = problem)),
        Err(fault) => Err(words().fault_in(&name, &fault)),
    })
}
