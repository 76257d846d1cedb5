//! All that a caller may choose about the judging of a program. Every way in fills this one struct.

use std::sync::Arc;
use std::time::Duration;

use crate::curves::{BuiltIn, Case, DEFAULT_SEED, Input, Options, Variant};
use crate::problem::{Folder, Problem, Test};
use crate::runner::{Limits, ProblemLimits};
use crate::source::Language;
use crate::text::{Fault, Text};

/// The most time that shrinking takes, unless the caller says.
pub const DEFAULT_SHRINK_SECONDS: f64 = 10.0;

/// The most runs that a caller may make side by side.
pub const MAX_PARALLEL: i64 = 256;

/// A longer name is cut, because each of the many inputs that one text can hold gets a copy.
const NAME_BYTES: usize = 300;

/// A message has several copies of a failing input, and gRPC clients take 4 MiB in all.
const SENT_BYTES: u64 = 128 << 10;

#[derive(Clone)]
pub struct Settings {
    /// If these name no problem, each program's own is found.
    pub options: Options,
    /// The problem, if it is none of the built-in ones.
    pub folder: Option<Arc<Folder>>,
    /// That folder's limits, once they are known.
    pub problem_limits: Option<ProblemLimits>,
    /// Reports are for someone who must not see the folder's secret tests.
    pub hides_secrets: bool,
    /// The problem to take if a program's runs show none, before its text is looked at.
    pub likely_problem: Option<&'static dyn BuiltIn>,
    /// The language that the user has chosen, in place of those of a suffix.
    pub language: Option<&'static Language>,
    pub seed: u64,
    /// How many inputs of the seed's sequence follow the complete set. `None` stands for the seed's
    /// packed inputs, which find more in fewer runs. For a folder, it is how often the generators are run.
    pub generated: Option<u64>,
    /// The caller's own inputs. A program is run on those of its problem.
    pub own: Vec<Case>,
    /// Those are private tests: all are run even after a failure, and those that pass are counted.
    pub scores_own: bool,
    /// These replace the limits of the program's language. Memory is in bytes.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub shrink_seconds: f64,
    /// How many runs are made side by side, if not as many as can be.
    pub parallel: Option<usize>,
    pub sanitizes: bool,
    /// A fix is searched for, if the program fails.
    pub fixes: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            options: Options::default(),
            folder: None,
            problem_limits: None,
            hides_secrets: false,
            likely_problem: None,
            language: None,
            seed: DEFAULT_SEED,
            generated: None,
            own: Vec::new(),
            scores_own: false,
            time_limit: None,
            memory_limit: None,
            shrink_seconds: DEFAULT_SHRINK_SECONDS,
            parallel: None,
            sanitizes: true,
            fixes: true,
        }
    }
}

impl Settings {
    /// `usual`, with what these settings change.
    pub fn limits(&self, usual: Limits) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(usual.time),
            memory: self.memory_limit.or(usual.memory),
            ..usual
        }
    }

    /// The limits for a source in `language`.
    pub fn limits_of(&self, language: &Language) -> Limits {
        self.limits(self.problem_limits.map_or(language.limits(), |it| language.limits_for(it)))
    }

    /// Whether a report may show anything of a test but its number and its verdict.
    pub fn may_show(&self, test: &Test) -> bool {
        !self.hides_secrets || test.secret_number.is_none()
    }

    /// All of an input or an answer. One that is too long to be sent or stored is left out, and never cut.
    pub fn text_to_hand_on(&self, text: &Text) -> String {
        let is_too_long = self.hides_secrets && text.size() > SENT_BYTES;
        if is_too_long { String::new() } else { text.whole().unwrap_or_default().into_owned() }
    }

    /// A built-in problem with the tests that these settings ask for. Making them takes some milliseconds.
    pub fn problem(&self, variant: Variant) -> Problem {
        let own = self.own.iter().filter(|case| case.input.variant() == variant).cloned();
        let (private, mut listed): (Vec<_>, Vec<_>) = own.partition(|_| self.scores_own);
        if self.generated.is_none() {
            listed.extend(variant.packed_cases(self.seed));
        }
        let seed = self.seed;
        let generated = self.generated.unwrap_or(0);
        let further_count = listed.len() as u64 + generated;
        // The listed inputs come after the sequence's edge cases, and before its random ones.
        let further_tests = move || -> Box<dyn Iterator<Item = Test> + Send> {
            let sequence = || variant.cases(seed).take(generated.try_into().unwrap_or(usize::MAX));
            let edge_cases = sequence().take_while(|case| !case.is_random);
            let random = sequence().filter(|case| case.is_random);
            Box::new(edge_cases.chain(listed.clone()).chain(random).map(Test::from))
        };
        Problem {
            private_tests: private.into_iter().map(Test::from).collect(),
            further_tests: Arc::new(further_tests),
            further_count,
            answer_letters: variant.problem.facts().answer_letters.to_owned(),
            ..Problem::new(variant.complete_set().into_iter().map(Test::from).collect())
        }
    }
}

/// The inputs in one of the caller's own texts, which must be of a problem that `options` allow.
pub fn own_cases(name: &str, text: &str, options: Options) -> Result<Vec<Case>, Fault> {
    let name = &name[..name.floor_char_boundary(NAME_BYTES)];
    let inputs = Input::read_all(text.as_bytes(), options)?;
    Ok(inputs.into_iter().map(|input| Case::new(name, input)).collect())
}
