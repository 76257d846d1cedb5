//! The rules of a class, which are fixed by its first run.

use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::class::export::Layout;
use crate::curves::{ALL, BuiltIn, DEFAULT_SEED, Options, Rule, USUAL_PROBLEM};
use crate::problem::Folder;
use crate::runner::MIB;
use crate::settings::{Settings, own_cases};
use crate::source::Languages;

const DEFAULT_SLIP_COST: u64 = 15;

/// What every mark in one folder has in common.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rules {
    /// A built-in problem, or empty if there is a `folder`.
    pub problem: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<KeptFolder>,
    /// Nobody has named the problem, and there has been no program to show it. The next run may choose another.
    #[serde(default)]
    pub is_problem_open: bool,
    pub rule: Rule,
    pub rows_first: bool,
    /// The digest of the `--languages` file, or empty.
    pub languages: String,
    /// It is text, because JSON's numbers are not safe for 64 bits.
    pub seed: String,
    /// These replace the limits of each language.
    pub time_limit: Option<Duration>,
    pub memory_limit_mib: Option<u64>,
    /// A later run may change it, for the whole class.
    #[serde(default = "default_slip_cost")]
    pub slip_cost: u64,
    /// The students' pages leave out the fixes. A later run may change this too.
    #[serde(default)]
    pub hides_fixes: bool,
    /// `None` until an export of the whole class has been read.
    pub layout: Option<Layout>,
    /// The inputs themselves, which another release might not draw alike from the seed.
    pub private_tests: Vec<String>,
}

/// A class's problem, as it was in the last run.
#[derive(Clone, Serialize, Deserialize)]
pub struct KeptFolder {
    /// Its absolute path, or the name that a server has for it.
    pub place: PathBuf,
    pub title: String,
    pub digest: String,
}

impl KeptFolder {
    /// Whether `new` is this problem, edited or moved. One that is both must have kept its name, and left no folder behind.
    fn has_become(&self, new: &Self) -> bool {
        let is_here = self.place.is_absolute() && new.place.is_absolute();
        let is_same_folder = match self.place.canonicalize() {
            Ok(old) => new.place.canonicalize().is_ok_and(|new| new == old),
            Err(_) => self.place.file_name() == new.place.file_name(),
        };
        self.digest == new.digest || self.place == new.place || is_here && is_same_folder
    }
}

fn default_slip_cost() -> u64 {
    DEFAULT_SLIP_COST
}

/// What the teacher asks for in one run. What is `None` stays as the class has it.
pub struct Request {
    /// If these name no problem, it is the one that most programs are for.
    pub options: Options,
    /// The place of a problem that is not built in.
    pub folder: Option<PathBuf>,
    /// A server is to judge, and so knows a folder only by its name.
    pub uploads: bool,
    pub seed: Option<u64>,
    /// The digest of the `--languages` file, or empty.
    pub languages: String,
    pub time_limit: Option<Duration>,
    pub memory_limit_mib: Option<u64>,
    pub slip_cost: Option<u64>,
    pub hides_fixes: Option<bool>,
}

impl Rules {
    /// The rules of a new class, whose problem is still to be chosen.
    pub fn new(request: &Request) -> anyhow::Result<Self> {
        let mut drawn = [0; 8];
        aws_lc_rs::rand::fill(&mut drawn)?;
        // Classes that share a server then share a folder's generated tests.
        let usual_seed =
            if request.folder.is_some() { DEFAULT_SEED } else { u64::from_le_bytes(drawn) };
        Ok(Self {
            problem: String::new(),
            folder: None,
            is_problem_open: true,
            rule: request.options.rule,
            rows_first: request.options.rows_first,
            languages: request.languages.clone(),
            seed: request.seed.unwrap_or(usual_seed).to_string(),
            time_limit: request.time_limit,
            memory_limit_mib: request.memory_limit_mib,
            slip_cost: DEFAULT_SLIP_COST,
            hides_fixes: false,
            layout: None,
            private_tests: Vec::new(),
        })
    }

    /// Sets the problem, and draws its private tests. With `None`, it stays open.
    pub fn choose(&mut self, chosen: Option<&'static dyn BuiltIn>) {
        let problem = chosen.unwrap_or(USUAL_PROBLEM);
        let tests = self.options(problem).of(problem).private_tests(self.seed.parse().unwrap_or(0));
        self.problem = problem.facts().name.to_owned();
        self.is_problem_open = chosen.is_none();
        self.private_tests = tests.iter().map(ToString::to_string).collect();
    }

    /// Sets the problem to a folder. It is false, and nothing changes, if that is not the class's problem.
    pub fn choose_folder(&mut self, new: KeptFolder) -> bool {
        if self.folder.as_ref().is_some_and(|old| !old.has_become(&new)) {
            return false;
        }
        self.problem.clear();
        self.private_tests.clear();
        self.is_problem_open = false;
        self.folder = Some(new);
        true
    }

    /// What the attempts that are up to date have been judged against. It is empty for a built-in problem.
    pub fn digest(&self) -> &str {
        self.folder.as_ref().map_or("", |it| &it.digest)
    }

    /// The flags in which a request differs from these rules. Marks that were made in different ways must
    /// not share a sheet.
    pub fn conflicts(&self, request: &Request) -> Vec<&'static str> {
        let Request { options, folder, seed, languages, time_limit, memory_limit_mib, .. } =
            request;
        let is_other_problem = options.problem.is_some_and(|it| it.facts().name != self.problem)
            || folder.is_some() && self.folder.is_none();
        let flags = [
            ("--problem", is_other_problem && !self.is_problem_open),
            (
                "--upload",
                folder.is_none()
                    && self
                        .folder
                        .as_ref()
                        .is_some_and(|it| it.place.is_absolute() == request.uploads),
            ),
            ("--rule", options.rule != self.rule),
            ("--rows-first", options.rows_first != self.rows_first),
            ("--seed", seed.is_some_and(|seed| seed.to_string() != self.seed)),
            ("--languages", *languages != self.languages),
            ("--time-limit", time_limit.is_some() && *time_limit != self.time_limit),
            (
                "--memory-limit",
                memory_limit_mib.is_some() && *memory_limit_mib != self.memory_limit_mib,
            ),
        ];
        flags.into_iter().filter(|(_, differs)| *differs).map(|(flag, _)| flag).collect()
    }

    /// The defaults of `dragon test`, so that a verdict is the same, with the private tests as well.
    /// `None` if the stored rules are damaged.
    pub fn settings(&self, languages: Languages) -> Option<Settings> {
        if let Some(folder) = &self.folder {
            return self.settings_for(&folder.place, languages);
        }
        let options = self.options(ALL.into_iter().find(|it| it.facts().name == self.problem)?);
        let tests = (1..).zip(&self.private_tests);
        let own =
            tests.map(|(number, text)| own_cases(&format!("private-{number:02}"), text, options));
        Some(Settings {
            options,
            own: own.flatten_ok().try_collect().ok()?,
            scores_own: true,
            ..self.common_settings()
        })
    }

    /// The same for the folder at `place`. Students get the reports, so those hide its secret tests.
    pub fn settings_for(&self, place: &Path, languages: Languages) -> Option<Settings> {
        let folder = if place.is_absolute() {
            Folder::at(place.to_owned(), languages)
        } else {
            Folder::on_server(place.to_str()?, languages)
        };
        let seed = self.seed.parse().ok()?;
        Some(Settings {
            folder: Some(folder.into()),
            seed,
            hides_secrets: true,
            ..self.common_settings()
        })
    }

    fn common_settings(&self) -> Settings {
        Settings {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit_mib.map(|mib| mib.saturating_mul(MIB)),
            ..Settings::default()
        }
    }

    fn options(&self, problem: &'static dyn BuiltIn) -> Options {
        Options { problem: Some(problem), rule: self.rule, rows_first: self.rows_first }
    }
}
