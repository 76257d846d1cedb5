//! Reads a package in the Kattis problem package format, in its versions `legacy` and `2025-09`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::contents::{
    Contents, Expectation, FixedTest, Format, MAX_SECONDS, MAX_TESTS, Origin, Solution, TimeLimit,
    time_limit,
};
use super::files::{document, entries, name_of, name_within, settings, size_limit, within};
use super::program::{Constants, OwnProgram};
use super::tolerant::Tolerance;
use crate::error::{JudgeError, ProblemFault};
use crate::source::Languages;

pub const METADATA: &str = "problem.yaml";
const DOMJUDGE: &str = "domjudge-problem.ini";
/// What the format calls a typical system's default.
const DEFAULT_MIB: f64 = 2048.0;
/// Groups of tests are not nested more deeply than this, unless a link leads round in a ring.
const MOST_DEPTH: usize = 16;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    problem_format_version: Option<String>,
    r#type: Value,
    name: Value,
    validation: Value,
    validator_flags: Value,
    limits: Option<Limits>,
    constants: Option<BTreeMap<String, Value>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Limits {
    time_limit: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: BTreeMap<String, f64>,
    time_resolution: Option<f64>,
    memory: Option<f64>,
    output: Option<f64>,
}

/// The settings of a group of tests, or of one test. What they leave out is inherited.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Group {
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<Value>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Value>,
    args: Value,
}

struct Package<'a> {
    folder: &'a Path,
    languages: Languages,
    is_legacy: bool,
    constants: Arc<Constants>,
    /// These come before a group's own arguments for the checker.
    checker_arguments: Vec<String>,
}

pub fn read(folder: &Path, languages: Languages) -> Result<Contents, JudgeError> {
    let path = &folder.join(METADATA);
    let metadata: Metadata = settings(&document(path)?.unwrap_or_default(), path)?;
    let is_legacy = match metadata.problem_format_version.as_deref().unwrap_or("legacy") {
        "legacy" | "legacy-icpc" => true,
        "2025-09" | "2025-09-draft" | "2023-07" | "2023-07-draft" => false,
        other => return Err(unsupported(&format!("problem_format_version: {other}"), path)),
    };
    let kinds = [words(&metadata.r#type), words(&metadata.validation)].concat();
    let known = ["pass-fail", "scoring", "default", "custom", "score"];
    if let Some(kind) = kinds.iter().find(|kind| !known.contains(&kind.as_str())) {
        return Err(unsupported(kind, path));
    }
    for part in ["include", "static_validator"] {
        if !entries(&folder.join(part))?.is_empty() {
            return Err(unsupported(part, &folder.join(part)));
        }
    }
    let package = Package {
        folder,
        languages,
        is_legacy,
        constants: constants(metadata.constants.unwrap_or_default()).into(),
        checker_arguments: words(&metadata.validator_flags),
    };
    let limits = metadata.limits.unwrap_or_default();
    let mut contents = Contents {
        format: Format::Kattis,
        is_scoring: kinds.iter().any(|kind| kind == "scoring"),
        time_limit: package.time_limit(&limits)?,
        memory_limit: size_limit(limits.memory.unwrap_or(DEFAULT_MIB), "limits.memory", path)?,
        output_limit: limits.output.map(|it| size_limit(it, "limits.output", path)).transpose()?,
        solutions: package.solutions()?,
        validators: package.programs("input_validators")?,
        checkers: package.checkers(kinds.iter().any(|kind| kind == "custom"))?,
        ..Contents::default()
    };
    contents.validators.extend(package.programs("input_format_validators")?);
    package.read_statements(&metadata.name, &mut contents)?;

    let data = folder.join("data");
    let root = package.group_of(&data, &Group::default())?;
    for (part, is_sample) in [("sample", true), ("secret", false)] {
        package.read_tests(&data.join(part), &root, is_sample, &mut contents.tests)?;
    }
    contents.checker_arguments =
        contents.tests.first().map(|it| it.checker_arguments.clone()).unwrap_or_default();
    if contents.checkers.is_empty() {
        for test in &contents.tests {
            let bad_flag =
                |flag| ProblemFault::BadCheckerFlag { flag }.at(&folder.join(&test.name));
            Tolerance::of(&test.checker_arguments).map_err(bad_flag)?;
        }
    }
    Ok(contents)
}

impl Package<'_> {
    fn time_limit(&self, limits: &Limits) -> Result<TimeLimit, JudgeError> {
        let path = &self.folder.join(METADATA);
        if let Some(seconds) = limits.time_limit {
            return time_limit(seconds, 1.0, "limits.time_limit", path);
        }
        let ini = &self.folder.join(DOMJUDGE);
        let text = document(ini)?.unwrap_or_default();
        let mut pairs = text.lines().filter_map(|line| line.split_once('='));
        if let Some((_, value)) = pairs.find(|(key, _)| key.trim() == "timelimit") {
            let seconds = value.trim().trim_matches(['"', '\'']).parse().unwrap_or(f64::NAN);
            return time_limit(seconds, 1.0, "timelimit", ini);
        }
        let multiplier = if self.is_legacy {
            limits.time_multiplier.unwrap_or(5.0)
        } else {
            limits.time_multipliers.get("ac_to_time_limit").copied().unwrap_or(2.0)
        };
        let step = limits.time_resolution.unwrap_or(1.0);
        Ok(TimeLimit::Inferred {
            multiplier: within(multiplier, [1.0, 1000.0], "limits.time_multiplier", path)?,
            step: within(step, [0.01, MAX_SECONDS], "limits.time_resolution", path)?,
        })
    }

    fn program(&self, path: PathBuf) -> OwnProgram {
        let mut program = OwnProgram::new(path, self.languages);
        program.constants = Arc::clone(&self.constants);
        program
    }

    /// Each file or folder in a part of the package is a program.
    fn programs(&self, part: impl AsRef<Path>) -> Result<Vec<OwnProgram>, JudgeError> {
        Ok(entries(&self.folder.join(part))?.into_iter().map(|it| self.program(it)).collect())
    }

    fn checkers(&self, is_custom: bool) -> Result<Vec<OwnProgram>, JudgeError> {
        let only = self.folder.join("output_validator");
        if self.is_legacy && !is_custom {
            return Ok(Vec::new());
        } else if only.is_dir() {
            return Ok(vec![self.program(only)]);
        }
        let several = self.programs("output_validators")?;
        if is_custom && several.is_empty() {
            return Err(ProblemFault::NoChecker.at(&self.folder.join(METADATA)));
        }
        Ok(several)
    }

    fn solutions(&self) -> Result<Vec<Solution>, JudgeError> {
        let is_lenient = self.is_legacy;
        let mut solutions = Vec::new();
        for kind in entries(&self.folder.join("submissions"))? {
            let name = name_of(&kind);
            let expectation = match &*name {
                "accepted" => Expectation::Accepted,
                "rejected" | "partially_accepted" => Expectation::Rejected,
                "wrong_answer" => Expectation::WrongAnswer,
                "time_limit_exceeded" => Expectation::TooSlow { is_lenient },
                "run_time_error" => Expectation::Crashes { is_lenient },
                "brute_force" => Expectation::BruteForce,
                _ => Expectation::Unknown,
            };
            let programs = entries(&kind)?.into_iter().map(|path| self.program(path));
            solutions.extend(programs.map(|program| Solution { program, expectation }));
        }
        Ok(solutions)
    }

    /// A title that `problem.yaml` gives comes before that of a statement in LaTeX.
    fn read_statements(&self, name: &Value, contents: &mut Contents) -> Result<(), JudgeError> {
        let folders = ["problem_statement", "statement"].map(|it| entries(&self.folder.join(it)));
        for path in folders.into_iter().collect::<Result<Vec<_>, _>>()?.concat() {
            let file = name_of(&path);
            let (language, suffix) = match file.split('.').collect::<Vec<_>>()[..] {
                ["problem", suffix] => ("en", suffix),
                ["problem", language, suffix] => (language, suffix),
                _ => continue,
            };
            if suffix == "md" {
                let text = self.constants.fill_in(&document(&path)?.unwrap_or_default());
                contents.statements.insert(language.to_owned(), text);
            } else if suffix == "tex" {
                let title = document(&path)?.as_deref().and_then(title_in_latex);
                contents.titles.extend(title.map(|it| (language.to_owned(), it)));
            }
        }
        match name {
            Value::Null => {}
            Value::Object(names) => {
                contents.titles.extend(names.iter().map(|(code, it)| (code.clone(), scalar(it))));
            }
            name => _ = contents.titles.insert("en".to_owned(), scalar(name)),
        }
        Ok(())
    }

    fn group_of(&self, folder: &Path, outer: &Group) -> Result<Group, JudgeError> {
        let older = self.inherit(&folder.join("testdata.yaml"), outer)?;
        self.inherit(&folder.join("test_group.yaml"), &older)
    }

    fn inherit(&self, path: &Path, outer: &Group) -> Result<Group, JudgeError> {
        let Some(text) = document(path)? else {
            return Ok(outer.clone());
        };
        let own: Group = settings(&self.constants.fill_in(&text), path)?;
        if !words(&own.args).is_empty() {
            return Err(unsupported("args", path));
        }
        let outer = outer.clone();
        Ok(Group {
            input_validator_args: own.input_validator_args.or(outer.input_validator_args),
            output_validator_args: own.output_validator_args.or(outer.output_validator_args),
            args: Value::Null,
        })
    }

    fn read_tests(
        &self,
        folder: &Path,
        outer: &Group,
        is_sample: bool,
        tests: &mut Vec<FixedTest>,
    ) -> Result<(), JudgeError> {
        let depth = folder.iter().count() - self.folder.iter().count();
        if tests.len() > MAX_TESTS || depth > MOST_DEPTH {
            return Err(ProblemFault::TooManyTests { most: MAX_TESTS }.at(self.folder));
        }
        let group = self.group_of(folder, outer)?;
        for path in entries(folder)? {
            match path.extension().and_then(|it| it.to_str()) {
                Some("files") => return Err(unsupported("files", &path)),
                _ if path.is_dir() => self.read_tests(&path, &group, is_sample, tests)?,
                Some("in") => tests.push(FixedTest { is_sample, ..self.test(path, &group)? }),
                Some("ans") if !path.with_extension("in").exists() => {
                    return Err(ProblemFault::AnswerWithoutInput.at(&path));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn test(&self, input: PathBuf, group: &Group) -> Result<FixedTest, JudgeError> {
        let answer = input.with_extension("ans");
        if !answer.exists() {
            return Err(ProblemFault::InputWithoutAnswer { may_have_reference: false }.at(&input));
        }
        let own = self.inherit(&input.with_extension("yaml"), group)?;
        let for_checker = by_name(own.output_validator_args).into_values().flatten();
        let shown = |suffix| {
            Some(input.with_extension(suffix)).filter(|it| !self.is_legacy && it.is_file())
        };
        Ok(FixedTest {
            name: name_within(self.folder, &input),
            shown_input: shown("in.statement"),
            shown_answer: shown("ans.statement").or_else(|| shown("out")),
            input: Origin::File(input),
            answer: Some(answer),
            is_sample: false,
            checker_arguments: self.checker_arguments.iter().cloned().chain(for_checker).collect(),
            validator_arguments: by_name(own.input_validator_args),
        })
    }
}

fn unsupported(feature: &str, path: &Path) -> JudgeError {
    ProblemFault::Unsupported { feature: feature.to_owned() }.at(path)
}

fn scalar(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A list, or the words of a string.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(scalar).collect(),
        other => scalar(other).split_whitespace().map(str::to_owned).collect(),
    }
}

/// Arguments by the name of their validator, which is empty for those that every one gets.
fn by_name(arguments: Option<Value>) -> BTreeMap<String, Vec<String>> {
    match &arguments.unwrap_or_default() {
        Value::Object(map)
            if let (Some(name), Some(flags)) = (map.get("name"), map.get("flags")) =>
        {
            [(scalar(name), words(flags))].into()
        }
        Value::Object(map) => map.iter().map(|(name, it)| (name.clone(), words(it))).collect(),
        other => [(String::new(), words(other))].into(),
    }
}

fn constants(given: BTreeMap<String, Value>) -> Constants {
    let mut constants = Vec::new();
    for (name, value) in given {
        let variants = match value {
            Value::Object(variants) => variants,
            value => [("value".to_owned(), value)].into_iter().collect(),
        };
        constants.extend(variants.get("value").map(|it| (name.clone(), scalar(it))));
        constants.extend(variants.iter().map(|(key, it)| (format!("{name}.{key}"), scalar(it))));
    }
    Constants(constants)
}

fn title_in_latex(text: &str) -> Option<String> {
    let plain = text.lines().find_map(|line| line.split_once("%% plainproblemname:"));
    let named = || text.lines().find_map(|it| it.split_once(r"\problemname{")?.1.rsplit_once('}'));
    let title = plain.map(|(_, it)| it).or_else(|| named().map(|(it, _)| it))?;
    Some(title.trim().to_owned()).filter(|it| !it.is_empty())
}
