//! The rules of a class, which are fixed by its first run.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::curves::{ALL, BuiltIn, Options, Rule};
use crate::settings::{Settings, own_cases};

/// What every mark in one folder has in common.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rules {
    pub problem: String,
    pub rule: Rule,
    pub rows_first: bool,
    /// The digest of the `--languages` file, or empty.
    pub languages: String,
    /// It is text, because JSON's numbers are not safe for 64 bits.
    pub seed: String,
    /// The inputs themselves, which another release might not draw alike from the seed.
    pub private_tests: Vec<String>,
}

/// What the teacher asks for in one run.
pub struct Request {
    /// If these name no problem, it is the one that most programs are for.
    pub options: Options,
    /// Otherwise one is drawn.
    pub seed: Option<u64>,
    /// The digest of the `--languages` file, or empty.
    pub languages: String,
}

impl Rules {
    pub fn new(request: &Request, problem: &'static dyn BuiltIn) -> anyhow::Result<Self> {
        let mut drawn = [0; 8];
        aws_lc_rs::rand::fill(&mut drawn)?;
        let seed = request.seed.unwrap_or(u64::from_le_bytes(drawn));
        let variant = request.options.of(problem);
        Ok(Self {
            problem: problem.facts().name.to_owned(),
            rule: variant.rule,
            rows_first: variant.rows_first,
            languages: request.languages.clone(),
            seed: seed.to_string(),
            private_tests: variant.private_tests(seed).iter().map(ToString::to_string).collect(),
        })
    }

    /// The flags in which a request differs from these rules. Marks that were made in different ways must
    /// not share a sheet.
    pub fn conflicts(&self, Request { options, seed, languages }: &Request) -> Vec<&'static str> {
        let flags = [
            ("--problem", options.problem.is_some_and(|it| it.facts().name != self.problem)),
            ("--rule", options.rule != self.rule),
            ("--rows-first", options.rows_first != self.rows_first),
            ("--seed", seed.is_some_and(|seed| seed.to_string() != self.seed)),
            ("--languages", *languages != self.languages),
        ];
        flags.into_iter().filter(|(_, differs)| *differs).map(|(flag, _)| flag).collect()
    }

    /// The defaults of `dragon test`, so that a verdict is the same, with the private tests as well.
    /// `None` if the stored rules are damaged.
    pub fn settings(&self) -> Option<Settings> {
        let problem = ALL.into_iter().find(|it| it.facts().name == self.problem)?;
        let options =
            Options { problem: Some(problem), rule: self.rule, rows_first: self.rows_first };
        let tests = (1..).zip(&self.private_tests);
        let own =
            tests.map(|(number, text)| own_cases(&format!("private-{number:02}"), text, options));
        let own = own.flatten_ok().try_collect().ok()?;
        Some(Settings { options, own, scores_own: true, fixes: false, ..Settings::default() })
    }
}
