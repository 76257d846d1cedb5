//! The flags that several commands share.

use std::ffi::OsStr;
use std::path::{Component, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::locale::{in_words, words};
use super::output::warn;
use crate::curves::method::JobLimits;
use crate::curves::{ALL, BuiltIn, Options, Rule, Variant};
use crate::disk;
use crate::problem::Folder;
use crate::report::say;
use crate::source::{Language, Languages};

/// Which form of a problem is meant.
#[derive(Clone, Copy, clap::Args)]
pub struct FormFlags {
    /// Which squares count
    #[arg(long, value_enum, global = true, default_value_t)]
    rule: Rule,
    /// A curve is written `row column d g`, as on Codetree, and not `x y d g`
    #[arg(long, global = true)]
    rows_first: bool,
}

impl FormFlags {
    pub fn options(self, problem: Option<&'static dyn BuiltIn>) -> Options {
        Options { problem, rule: self.rule, rows_first: self.rows_first }
    }

    pub fn variant(self, problem: &'static dyn BuiltIn) -> Variant {
        self.options(None).of(problem)
    }
}

/// What one large squares job may use when it is counted in this process.
#[derive(Clone, Copy, clap::Args)]
pub struct JobFlags {
    /// The most work for one large squares job, in steps of about 10 ns. A --server keeps its own
    /// limit
    #[arg(long, global = true, value_name = "N", default_value_t = JobLimits::DEFAULT.steps)]
    max_job_steps: u64,
    /// The most memory for one large squares job. A --server keeps its own limit
    #[arg(long, global = true, value_name = "MIB", default_value_t = JobLimits::DEFAULT.mib)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(JobLimits::MAX_MIB)))]
    max_job_mib: u32,
}

impl JobFlags {
    /// A refusal will name the flags as those of `program`.
    pub fn limits(self, program: &'static str) -> JobLimits {
        JobLimits { steps: self.max_job_steps, mib: self.max_job_mib, program }
    }

    /// Says so if limits were set, but `server` is to do the counting.
    pub fn note_if_unused(self, server: Option<&str>) {
        let JobLimits { steps, mib, .. } = JobLimits::DEFAULT;
        if let Some(server) = server
            && (self.max_job_steps != steps || self.max_job_mib != mib)
        {
            warn(&say!(words(), "note-server-limits", server = server));
        }
    }
}

/// The `--problem` flag, where the input can also tell.
#[derive(Clone, Copy, clap::Args)]
pub struct ProblemFlag {
    /// Insist on this problem. Otherwise a file's first record decides
    #[arg(long, value_parser = problem_parser(), ignore_case = true)]
    pub problem: Option<&'static dyn BuiltIn>,
}

/// The `--languages` flag.
#[derive(clap::Args)]
pub struct LanguagesFlag {
    /// A TOML file that adds to the table of languages, or overrides it
    #[arg(id = "languages", long = "languages", env = "DRAGON_LANGUAGES", value_name = "FILE")]
    pub file: Option<PathBuf>,
}

impl LanguagesFlag {
    pub fn load(&self) -> Result<Languages> {
        Languages::load(self.file.as_deref())
    }
}

/// The language that `--language` names, if it was given.
pub fn language_named(
    name: Option<&str>,
    languages: Languages,
) -> Result<Option<&'static Language>> {
    let names = || languages.all().map(|language| &language.name).join(", ");
    let find = |name| {
        languages
            .named(name)
            .with_context(|| say!(words(), "unknown-language", name = name, names = names()))
    };
    name.map(find).transpose()
}

/// Takes a problem's name, or what its original judge calls it.
pub fn problem_parser() -> impl TypedValueParser<Value = &'static dyn BuiltIn> {
    PossibleValuesParser::new(ALL.map(possible_value)).map(|name| {
        let named = ALL.into_iter().find(|&problem| possible_value(problem).matches(&name, true));
        named.expect("the parser has checked the name")
    })
}

fn possible_value(problem: &dyn BuiltIn) -> PossibleValue {
    let facts = problem.facts();
    PossibleValue::new(facts.name).alias(facts.alias).help(facts.summary)
}

/// What `--problem` names in a command that also takes a folder.
#[derive(Clone)]
pub enum AnyProblem {
    BuiltIn(&'static dyn BuiltIn),
    Folder(PathBuf),
}

impl AnyProblem {
    pub fn built_in(&self) -> Option<&'static dyn BuiltIn> {
        if let Self::BuiltIn(problem) = self { Some(*problem) } else { None }
    }

    /// The folder, if it is one. It is read at once, unless it is a server's, so that a fault ends the command.
    pub fn folder(
        &self,
        form: FormFlags,
        is_on_server: bool,
        languages: Languages,
    ) -> Result<Option<Arc<Folder>>> {
        let Self::Folder(path) = self else {
            return Ok(None);
        };
        ensure!(form.rule == Rule::default(), say!(words(), "flag-is-for-curves", flag = "--rule"));
        ensure!(!form.rows_first, say!(words(), "flag-is-for-curves", flag = "--rows-first"));
        if is_on_server {
            let parts = path.components().filter(|part| *part != Component::CurDir);
            let name = parts.map(|part| part.as_os_str().to_string_lossy()).join("/");
            return Ok(Some(Folder::on_server(&name.nfc().collect::<String>(), languages).into()));
        }
        let folder = Folder::at(path.clone(), languages);
        folder.contents().map_err(in_words)?.test_files().for_each(disk::protect);
        Ok(Some(folder.into()))
    }
}

/// Takes a built-in problem's name, or else any path.
#[derive(Clone)]
pub struct AnyProblemParser;

impl TypedValueParser for AnyProblemParser {
    type Value = AnyProblem;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        value: &OsStr,
    ) -> Result<AnyProblem, clap::Error> {
        match problem_parser().parse_ref(command, flag, value) {
            Ok(problem) => Ok(AnyProblem::BuiltIn(problem)),
            Err(_) => {
                PathBufValueParser::new().parse_ref(command, flag, value).map(AnyProblem::Folder)
            }
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(ALL.into_iter().map(possible_value)))
    }
}

#[derive(clap::Args)]
pub struct FixFlag {
    /// Do not search for a fix
    #[arg(long, env = "DRAGON_NO_FIX", value_parser = clap::builder::BoolishValueParser::new())]
    pub no_fix: bool,
}
