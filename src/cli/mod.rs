//! The two programs, with one file or folder per command.
//!
//! The commands share `environment`, `files`, `flags`, `folder`, `judging`, `locale`, `output`, `judges`,
//! `progress`, `remote` and `signals`.

mod checker;
mod completions;
mod draw;
mod environment;
mod files;
mod flags;
mod folder;
mod generate;
mod health;
mod judge;
mod judges;
mod judging;
mod locale;
mod mark;
mod output;
mod package;
mod problem;
mod progress;
mod remote;
mod run;
mod serve;
mod signals;
mod solve;
mod testing;
mod validate;
mod web;

use std::path::Path;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

pub use serve::dragon_server;

use crate::locale::Locale;
use crate::report::say;
use crate::runner;
use completions::completions;
use output::{Exit, finish, warn};
use remote::Remote;

const EXAMPLES: &str = "\
Examples:
  dragon web                           Read, write and submit in a browser
  dragon problem squares               Read a problem
  dragon run solution.cpp input.txt    Run a program on your own input
  dragon test solution.cpp             Judge a program, and say why it fails
  dragon mark export.zip --out marks   Mark a class
  dragon solve input.txt               Print the answers
  dragon judge input.txt output.txt    Say where an output is wrong
  dragon draw input.txt                Draw the curves and their squares

Exit codes: 0 all is well, 1 a finding, 2 it could not be done.";

/// Answers and judges two dragon-curve problems: substrings (Algospot DRAGON) and squares
/// (Baekjoon 15685)
#[derive(Parser)]
#[command(name = "dragon", version, propagate_version = true, after_help = EXAMPLES)]
#[command(mut_subcommands = remote::hide_flags_if_unused)]
struct Dragon {
    #[command(subcommand)]
    command: Command,
    /// The language of what is printed. The default is the system's, and English in JSON and CSV
    #[arg(long, global = true, env = "DRAGON_LOCALE", value_enum, ignore_case = true)]
    #[arg(display_order = 900)]
    locale: Option<Locale>,
    #[command(flatten)]
    remote: Remote,
}

#[derive(Subcommand)]
enum Command {
    Web(web::Web),
    Problem(problem::ShowProblem),
    Run(run::Run),
    Test(testing::Test),
    Mark(mark::Mark),
    Solve(solve::Solve),
    Judge(judge::Judge),
    Generate(generate::Generate),
    Package(package::Package),
    Validate(validate::Validate),
    Draw(draw::Draw),
    Checker(checker::Checker),
    Health(health::Health),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(dragon completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// The `dragon` program.
pub fn dragon() -> ExitCode {
    if let Some(exit) = runner::serve_as_helper() {
        return exit;
    }
    let Dragon { command, locale, remote } = match environment::parse() {
        Ok(arguments) => arguments,
        Err(error) => {
            let exit = checker::usage_error(&error);
            if error.kind() == ErrorKind::InvalidSubcommand {
                suggest_test();
            }
            return exit;
        }
    };
    // Other programs read what these two print.
    if matches!(command, Command::Checker(_) | Command::Health(_)) {
        locale::choose(Locale::En);
    } else if let Some(locale) = locale {
        locale::choose(locale);
    }
    let note_error = |exit: &Exit| {
        if *exit == Exit::Error {
            suggest_test();
        }
    };
    let result = match command {
        Command::Solve(solve) => solve.run(&remote).inspect(note_error),
        Command::Judge(judge) => judge.run(&remote).inspect(note_error),
        Command::Test(test) => test.run(&remote),
        Command::Mark(mark) => mark.run(&remote),
        Command::Run(run) => run.run(),
        Command::Problem(problem) => problem.run(),
        Command::Web(web) => web.run(),
        Command::Generate(generate) => generate.run(),
        Command::Package(package) => package.run(),
        Command::Validate(validate) => validate.run(),
        Command::Draw(draw) => draw.run(),
        Command::Checker(checker) => Ok(checker.run(&remote)),
        Command::Health(health) => health.run(&remote),
        Command::Completions { shell } => completions(shell, Dragon::command()),
    };
    finish("dragon", result)
}

/// Points to `dragon test` if a command that failed was given a source file.
fn suggest_test() {
    let is_source =
        |path: &Path| crate::source::Languages::built_in().is_source(path) && path.is_file();
    if let Some(source) = std::env::args_os().skip(1).find(|word| is_source(word.as_ref())) {
        let words = ["dragon", "test", &files::name(source.as_ref())].map(String::from);
        warn(&say!(locale::words(), "note-use-test", command = runner::command_line(&words)));
    }
}
