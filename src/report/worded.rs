//! An assessment in words. The terminal, the pages and the sheets all show this, so a program that is
//! uploaded, or whose result was stored, reads the same as one that has just been judged here.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use serde_with::{DisplayFromStr, serde_as, serde_conv};

use super::cause::cause;
use super::sections::{headline, sections};
use super::words::{Words, say};
use super::{json, messages};
use crate::api::{Hint, MendedScore, Section};
use crate::assess::Assessment;
use crate::curves::BuiltIn;
use crate::explain::Findings;
use crate::grade::Verdict;
use crate::locale::Locale;

/// What is said of one program, in one language.
///
/// A class stores it as JSON, in which each field has the name and the form that it has in the proto's `Assessment`.
#[serde_as]
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Report {
    /// The file, or the command.
    #[serde(skip)]
    pub name: String,
    /// `None` if the program was not judged.
    #[serde_as(as = "Option<VerdictName>")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// The built-in problem that it was judged as. A class has one for all its programs, so this is not stored.
    #[serde(skip)]
    pub problem: Option<&'static dyn BuiltIn>,
    pub problem_assumed: bool,
    /// A class names its problem, so this is not stored either.
    #[serde(skip)]
    pub seems_for_another_problem: bool,
    pub language: String,
    #[serde(rename = "report")]
    pub testing: Testing,
    /// How many of the private tests it passed.
    #[serde_as(as = "DisplayFromStr")]
    #[serde(rename = "inputsPassed")]
    pub private_passed: u64,
    /// How many private tests a folder's generators have made.
    #[serde_as(as = "DisplayFromStr")]
    pub generated_tests: u64,
    #[serde(skip)]
    pub allowances: Allowances,
    /// The most that one run used.
    pub cpu_seconds: f64,
    pub peak_mib: f64,
    /// The verdict and the score, the cause in one line, and all that follows the headline.
    pub headline: String,
    pub cause: String,
    pub sections: Vec<Section>,
    /// Why the sanitizers could not check it, if they were meant to and could not.
    pub unsanitized: String,
    /// The fields of `dragon test --json`.
    #[serde(skip)]
    pub json: Map<String, Value>,
    /// The same in the other languages, by their codes.
    pub translations: BTreeMap<String, Report>,
}

#[serde_as]
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Testing {
    #[serde_as(as = "DisplayFromStr")]
    pub tests: u64,
    #[serde_as(as = "DisplayFromStr")]
    pub tests_passed: u64,
    /// The smallest failing input, or empty.
    pub input: String,
    pub hints: Vec<Hint>,
    pub ran_alone: bool,
}

/// What a mark takes into account beside the score. A class stores its conclusion, and not this.
#[derive(Clone, Copy, Default)]
pub struct Allowances {
    /// It printed the same on every test, and so passed those that it did by chance.
    pub is_constant: bool,
    pub once_mended: Option<MendedScore>,
    /// How many edits its fix has, if one was found.
    pub fix_edits: Option<u64>,
    /// Otherwise there may be a fix that was not found.
    pub is_fix_settled: bool,
}

impl Allowances {
    fn of(assessment: &Assessment) -> Self {
        let findings = assessment.findings();
        let score = |mended: &Findings| MendedScore {
            mistakes: mended.mends.count() as i64,
            tests_passed: mended.score.tests_passed as i64,
            inputs_passed: mended.score.private_passed as i64,
            is_constant: mended.is_constant(),
        };
        Self {
            is_constant: findings.is_some_and(Findings::is_constant),
            once_mended: findings.and_then(|it| it.once_mended.as_deref()).map(score),
            fix_edits: assessment.fix.as_ref().map(|fix| fix.edit_count as u64),
            is_fix_settled: assessment.is_fix_settled(),
        }
    }
}

serde_conv!(VerdictName, Verdict, Verdict::to_string, |name: String| {
    Verdict::named(&name).ok_or(format!("{name} is no verdict"))
});

impl Report {
    pub fn of(assessment: &Assessment, words: &Words) -> Self {
        let assessment = &*assessment.shown();
        let findings = assessment.findings();
        let peaks = findings.map(|it| it.peaks).unwrap_or_default();
        let unsanitized = assessment.sanitized.as_ref().and_then(|it| it.as_ref().err());
        Self {
            name: assessment.name.clone(),
            verdict: assessment.verdict(),
            problem: assessment.variant.map(|it| it.problem),
            problem_assumed: assessment.is_problem_assumed,
            seems_for_another_problem: assessment.seems_for_another_problem,
            language: assessment.language().unwrap_or_default().to_owned(),
            testing: Testing {
                tests: assessment.tests(),
                tests_passed: assessment.tests_passed(),
                input: assessment.failing_input().unwrap_or_default(),
                hints: messages::hints(&assessment.hints(), words),
                ran_alone: findings.is_some_and(|it| it.ran_alone),
            },
            private_passed: findings.map_or(0, |it| it.score.private_passed),
            generated_tests: assessment
                .folder_problem
                .as_ref()
                .map_or(0, |it| it.private_tests.len() as u64),
            allowances: Allowances::of(assessment),
            cpu_seconds: messages::cpu_seconds(peaks),
            peak_mib: messages::mib(peaks),
            headline: headline(assessment, words),
            cause: cause(assessment, words),
            sections: sections(assessment, words),
            unsanitized: unsanitized.map(|error| words.of(error)).unwrap_or_default(),
            json: json::fields(assessment, words),
            translations: BTreeMap::new(),
        }
    }

    /// The report in English, with its translations into every other language.
    pub fn in_every_language(assessment: &Assessment) -> Self {
        let others = Locale::ALL.into_iter().filter(|&locale| locale != Locale::En);
        let translation = |it: Locale| (it.code().to_owned(), Self::of(assessment, Words::new(it)));
        Self {
            translations: others.map(translation).collect(),
            ..Self::of(assessment, Words::english())
        }
    }

    /// What is left of it once the program is set apart as one for another problem: no verdict.
    pub fn set_apart(&self, words: &Words) -> Self {
        let cause = say!(words, "cause-another-problem");
        let json = json!({ "file": self.name, "language": self.language, "anotherProblem": true, "cause": cause });
        let translation = |code: &String| {
            let words = Words::new(Locale::with_code(code)?);
            Some((code.clone(), self.translated(words).set_apart(words)))
        };
        Self {
            name: self.name.clone(),
            language: self.language.clone(),
            seems_for_another_problem: true,
            cause,
            json: json.as_object().cloned().unwrap_or_default(),
            translations: self.translations.keys().filter_map(translation).collect(),
            ..Self::default()
        }
    }

    pub fn is_set_apart(&self) -> bool {
        self.seems_for_another_problem && self.verdict.is_none()
    }

    /// Its translation into `words`, or itself if it has none.
    pub fn translated(&self, words: &Words) -> &Self {
        self.translations.get(words.locale.code()).unwrap_or(self)
    }

    /// The section that has its fix, if one was found.
    pub fn fix(&self) -> Option<&Section> {
        self.sections.iter().find(|section| !section.edits.is_empty())
    }

    /// The section that shows best what is wrong: its fix, or else its smallest failing input.
    pub fn evidence(&self) -> Option<&Section> {
        self.fix().or_else(|| self.sections.iter().find(|section| !section.input.is_empty()))
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Some(Verdict::Accepted)
    }

    /// Whether the program was run, and so has a time and a memory.
    pub fn was_tested(&self) -> bool {
        self.verdict.is_some_and(|verdict| verdict != Verdict::CompileError)
    }

    pub fn verdict_in_words(&self, words: &Words) -> String {
        self.verdict.map_or_else(|| say!(words, "not-judged"), |verdict| words.of(&verdict))
    }

    /// The line of `--json`. `repeat` is the command that judges the program again.
    pub fn json_line(&self, repeat: &str) -> String {
        let mut fields = self.json.clone();
        if !self.testing.input.is_empty() {
            fields.insert("repeat".to_owned(), repeat.into());
        }
        Value::Object(fields).to_string() + "\n"
    }
}
