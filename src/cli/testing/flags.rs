//! The flags of `dragon test`, and what follows from them alone.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::value_parser;
use itertools::Itertools;

use crate::cli::files;
use crate::cli::flags::{
    AnyProblem, AnyProblemParser, FixFlag, FormFlags, LanguagesFlag, language_named,
};
use crate::cli::judges::JudgeFlags;
use crate::cli::locale::words;
use crate::curves::{Case, DEFAULT_SEED, Input, Options, Rule, Variant};
use crate::disk;
use crate::report::{Words, say};
use crate::runner::{MIB, command_line};
use crate::server::{positive_seconds, seconds};
use crate::settings::{DEFAULT_SHRINK_SECONDS, Settings};
use crate::source::Languages;
use crate::text::decode_stream;

const EXAMPLES: &str = "\
Examples:
  dragon test solution.cpp
  dragon test solution.cpp --problem week-3/
  dragon test solution.py --patch fix.diff
  dragon test Main.java --rows-first --save failed.in
  dragon test solutions/ --csv results.csv --html report.html
  dragon test --problem squares -- ./a.out";

/// Judge a source file, a folder of them or a command, and explain a failure
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(override_usage = "dragon test [OPTIONS] <SOURCE|DIR>...\n       \
                            dragon test --problem <PROBLEM> [OPTIONS] -- <COMMAND>...")]
pub struct Test {
    /// Source files in C, C++, Java, Kotlin, Python, JavaScript, Rust or Go, or folders of them
    #[arg(value_name = "SOURCE|DIR", required_unless_present = "command")]
    pub(super) sources: Vec<PathBuf>,
    /// A problem's folder, or a built-in problem. Otherwise it is the built-in one that each program is for
    #[arg(long, value_parser = AnyProblemParser, ignore_case = true)]
    pub(super) problem: Option<AnyProblem>,
    /// The language to judge by, such as pypy, python2 or c++20. Otherwise the suffix decides
    #[arg(long, value_name = "L", conflicts_with = "command")]
    language: Option<String>,
    #[command(flatten)]
    pub(super) languages: LanguagesFlag,
    #[command(flatten)]
    pub(super) form: FormFlags,
    /// The same seed always gives the same inputs
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    pub(super) seed: u64,
    /// How many inputs to generate after the 60 tests, edge cases first [default: 36 that are
    /// packed with related records, or 100 for a folder that has generators]
    #[arg(long, value_name = "N", value_parser = value_parser!(i64).range(0..))]
    runs: Option<i64>,

    #[command(flatten)]
    pub(super) judge: JudgeFlags,
    /// The time for one run [default: the judge's CPU time for a source, 5 of wall time for a command]
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds)]
    time_limit: Option<Duration>,
    /// The memory for one run [default: the judge's for a source, no limit for a command]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    /// Do not check C and C++ for undefined behavior
    #[arg(long)]
    no_sanitize: bool,
    #[command(flatten)]
    fix: FixFlag,
    /// The most time to spend on shrinking
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    #[arg(default_value = DEFAULT_SHRINK_SECONDS.to_string())]
    shrink_time: Duration,
    /// Also run the inputs in this file, or in each NAME.in under this folder
    #[arg(long, value_name = "FILE|DIR")]
    pub(super) inputs: Option<PathBuf>,
    /// Write the failing input to this file
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,
    /// Write the fix to this file, as a diff that `patch -p1` applies
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    pub(super) patch: Option<PathBuf>,
    /// Write one row per program to this file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
    /// Write the table and every failure's explanation to this file, as one page
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Print one JSON object per program
    #[arg(long)]
    pub(super) json: bool,
    /// A program and its arguments. It reads one input on stdin and prints the answers
    #[arg(last = true, conflicts_with_all = ["sources", "upload"])]
    pub(super) command: Vec<OsString>,
}

impl Test {
    /// Whether the results are to be shown as a table.
    pub(super) fn is_many(&self) -> bool {
        self.sources.len() > 1 || self.sources.iter().any(|path| path.is_dir())
    }

    /// Refuses what would otherwise fail only after every program has been run.
    pub(super) fn check_results(&self) -> Result<()> {
        ensure!(self.patch.is_none() || !self.fix.no_fix, say!(words(), "patch-needs-search"));
        let executable = self.command.first().and_then(|name| which::which(name).ok());
        let named = self.command.iter().map(Path::new).chain(executable.as_deref());
        named.for_each(disk::protect);
        [&self.save, &self.patch, &self.csv, &self.html]
            .into_iter()
            .flatten()
            .try_for_each(|path| files::check_result(path))
    }

    pub(super) fn settings(&self, languages: Languages, words: &Words) -> Result<Settings> {
        let problem = self.problem.as_ref();
        let options = self.form.options(problem.and_then(AnyProblem::built_in));
        let folder =
            problem.map_or(Ok(None), |it| it.folder(self.form, self.judge.upload, languages))?;
        ensure!(
            folder.is_none() || self.inputs.is_none(),
            say!(words, "flag-is-for-curves", flag = "--inputs")
        );
        Ok(Settings {
            language: language_named(self.language.as_deref(), languages)?,
            options,
            folder,
            problem_limits: None,
            hides_secrets: false,
            seed: self.seed,
            generated: self.runs.map(|runs| runs as u64),
            likely_problem: None,
            parallel: Some(self.judge.parallel() as usize),
            own: self
                .inputs
                .as_ref()
                .map(|folder| own_inputs(folder, options, words))
                .transpose()?
                .unwrap_or_default(),
            scores_own: false,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit.map(|mib| mib * MIB),
            shrink_seconds: self.shrink_time.as_secs_f64(),
            sanitizes: !self.no_sanitize,
            fixes: !self.fix.no_fix,
        })
    }

    /// The command that judges one program again in the same way, quoted for a shell.
    pub(super) fn repeat(&self, file: &str, variant: Variant) -> String {
        let words =
            if self.is_many() { self.words_for(file, variant) } else { words_as_typed(self.seed) };
        let program = std::env::args_os().next().unwrap_or_default();
        let program = program.to_string_lossy().into_owned();
        command_line(&[vec![program], words].concat())
    }

    fn words_for(&self, file: &str, variant: Variant) -> Vec<String> {
        let Variant { problem, rule, rows_first } = variant;
        let seconds = |time: Duration| time.as_secs_f64().to_string();
        let shrink_time =
            Some(self.shrink_time).filter(|time| time.as_secs_f64() != DEFAULT_SHRINK_SECONDS);
        let problem = match &self.problem {
            Some(AnyProblem::Folder(path)) => files::name(path),
            _ => problem.facts().name.to_owned(),
        };
        let values = [
            ("--problem", Some(problem)),
            ("--rule", (rule != Rule::default()).then(|| rule.name().to_owned())),
            ("--language", self.language.clone()),
            ("--languages", self.languages.file.as_deref().map(files::name)),
            ("--seed", Some(self.seed.to_string())),
            ("--runs", self.runs.map(|runs| runs.to_string())),
            ("--time-limit", self.time_limit.map(seconds)),
            ("--memory-limit", self.memory_limit.map(|mib| mib.to_string())),
            ("--shrink-time", shrink_time.map(seconds)),
            ("--inputs", self.inputs.as_deref().map(files::name)),
        ];
        let switches = [
            ("--rows-first", rows_first),
            ("--no-sanitize", self.no_sanitize),
            ("--no-fix", self.fix.no_fix),
        ];

        let mut words = vec!["test".to_owned(), file.to_owned()];
        for (flag, value) in values {
            words.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value]));
        }
        words.extend(switches.iter().filter(|(_, on)| *on).map(|&(flag, _)| flag.to_owned()));
        words
    }
}

/// This process's arguments, with the seed if it was left out.
fn words_as_typed(seed: u64) -> Vec<String> {
    let words = std::env::args_os().skip(1);
    let mut words: Vec<_> = words.map(|word| word.to_string_lossy().into_owned()).collect();
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    if !words[..end].iter().any(|word| word.starts_with("--seed")) {
        words.splice(end..end, ["--seed".to_owned(), seed.to_string()]);
    }
    words
}

/// Each input of each NAME.in under `folder`, or of that file itself.
fn own_inputs(folder: &Path, options: Options, words: &Words) -> Result<Vec<Case>> {
    folder.metadata().with_context(|| files::name(folder))?;
    let mut cases = Vec::new();
    for path in
        files::walk(folder).filter_ok(|path| path == folder || files::has_extension(path, "in"))
    {
        let path = path?;
        // A file that is laid out freely does not show its problem, so each is tried in turn.
        let choices = [options].into_iter().chain(options.candidates().map(Options::from));
        let read =
            |options| anyhow::Ok(Input::read_all(decode_stream(files::open(&path)?), options));
        let readings: Vec<_> = choices.map(read).try_collect()?;
        let name = files::name(&path);
        let inputs = readings.into_iter().find_or_first(Result::is_ok).transpose();
        let inputs = inputs.map_err(|fault| {
            anyhow!(say!(words, "own-input-not-official", fault = words.fault_in(&name, &fault)))
        })?;
        cases.extend(inputs.into_iter().flatten().map(|input| Case::new(&name, input)));
    }
    ensure!(!cases.is_empty(), say!(words, "no-own-input", folder = files::name(folder)));
    Ok(cases)
}
