//! A problem that is given as a folder. Nothing is read, built or run before it is needed, or more than once.

use std::collections::{BTreeMap, VecDeque};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use itertools::{Itertools, chain};
use tokio::sync::{Mutex, OnceCell};

use super::caveat::{Caveat, caveats};
use super::checker::Checker;
use super::contents::{Contents, FixedTest, MAX_TESTS, Origin, TimeLimit};
use super::files::{name_of, name_within, read};
use super::making::{Maker, Refusal, Validation, with_input};
use super::suite::Problem;
use super::test::Test;
use super::{flat, kattis};
use crate::error::{JudgeError, ProblemFault};
use crate::runner::{Builder, MIB, ProblemLimits, Program};
use crate::source::Languages;
use crate::text::{Digest, Text, tokens};

/// The generated tests of this many seeds are kept: those for judging, and those for proving a fix.
const KEPT_SEEDS: usize = 2;
/// A program may print this much, or twice the longest answer, unless the problem says.
const OUTPUT_BYTES: u64 = 8 * MIB;

/// A seed, and how often the generators are run for it if the caller has said.
type Draw = (u64, Option<u64>);

pub struct Folder {
    /// What reports call it, and what a server knows it by.
    pub name: String,
    pub path: PathBuf,
    languages: Languages,
    contents: OnceLock<Result<Contents, JudgeError>>,
    samples: OnceCell<Vec<Test>>,
    /// The fixed tests, and the time limit.
    fixed: OnceCell<(Vec<Test>, Duration)>,
    generated: Mutex<VecDeque<(Draw, Vec<Test>)>>,
}

/// A folder's problem, ready for programs to be judged. Its private tests are the generated ones.
pub struct Prepared {
    pub problem: Problem,
    pub limits: ProblemLimits,
}

/// What is known of an input that is not a test.
pub struct Answered {
    /// `None` if nothing can give the answer.
    pub test: Option<Test>,
    pub refusal: Option<Refusal>,
    pub checker: Checker,
}

impl Folder {
    pub fn new(name: String, path: PathBuf, languages: Languages) -> Self {
        Self {
            name,
            path,
            languages,
            contents: OnceLock::new(),
            samples: OnceCell::new(),
            fixed: OnceCell::new(),
            generated: Mutex::default(),
        }
    }

    /// A folder that is called by the last part of its path.
    pub fn at(path: PathBuf, languages: Languages) -> Self {
        Self::new(name_of(&path.canonicalize().unwrap_or(path.clone())), path, languages)
    }

    /// A folder that only a server has. Nothing but its name is of use here.
    pub fn on_server(name: &str, languages: Languages) -> Self {
        Self::new(name.to_owned(), name.into(), languages)
    }

    pub fn contents(&self) -> Result<&Contents, JudgeError> {
        let read = || {
            let contents = if !self.path.is_dir() {
                return Err(ProblemFault::NoSuchProblem.at(&self.path));
            } else if self.path.join(kattis::METADATA).exists() {
                kattis::read(&self.path, self.languages)?
            } else {
                flat::read(&self.path, self.languages)?
            };
            contents.check(&self.path).map(|()| contents)
        };
        self.contents.get_or_init(read).as_ref().map_err(JudgeError::clone)
    }

    /// In the language that has this code, if it can be. A problem with no title has its name.
    pub fn title(&self, code: &str) -> &str {
        let title = self.contents().ok().and_then(|it| nearest(&it.titles, code));
        title.filter(|it| !it.is_empty()).unwrap_or(&self.name)
    }

    /// The same, with no more reading than it takes.
    pub fn listed_title(&self, code: &str) -> String {
        flat::title(&self.path).unwrap_or_else(|| self.title(code).to_owned())
    }

    /// In Markdown.
    pub fn statement(&self, code: &str) -> Option<&str> {
        nearest(&self.contents().ok()?.statements, code)
    }

    /// The samples as a statement shows them. With no builder, those that would take a run are left out.
    pub async fn examples(&self, builder: Option<&Builder>) -> Result<Vec<Test>, JudgeError> {
        let mut examples = Vec::new();
        for (index, test) in
            self.contents()?.tests.iter().enumerate().take_while(|(_, it)| it.is_sample)
        {
            let own_input = if let Origin::File(path) = &test.input { Some(path) } else { None };
            let input = test.shown_input.as_ref().or(own_input);
            let answer = test.shown_answer.as_ref().or(test.answer.as_ref());
            if let Some((input, answer)) = input.zip(answer) {
                examples.push(Test {
                    input: read(input)?,
                    answer: read(answer)?,
                    ..Test::default()
                });
            } else if let Some(builder) = builder {
                examples.push(self.samples(builder).await?[index].clone());
            }
        }
        Ok(examples)
    }

    async fn samples(&self, builder: &Builder) -> Result<&Vec<Test>, JudgeError> {
        let contents = self.contents()?;
        let count = contents.tests.partition_point(|test| test.is_sample);
        let builder = &builder.unlimited();
        let maker = Maker::new(contents, builder);
        self.samples.get_or_try_init(|| maker.fixed_tests(count)).await
    }

    /// The limits for a statement. Only a time limit that is to be inferred takes any runs.
    pub async fn limits(&self, builder: &Builder) -> Result<ProblemLimits, JudgeError> {
        let contents = self.contents()?;
        let time = match contents.time_limit {
            TimeLimit::Given(time) => time,
            TimeLimit::Inferred { .. } => self.fixed(builder).await?.1,
        };
        let answers =
            contents.tests.iter().filter_map(|test| test.answer.as_ref()?.metadata().ok());
        Ok(limits(contents, time, answers.map(|it| it.len())))
    }

    async fn fixed(&self, builder: &Builder) -> Result<&(Vec<Test>, Duration), JudgeError> {
        let make = async || {
            let builder = &builder.unlimited();
            let maker = Maker::new(self.contents()?, builder);
            maker.build_all().await;
            let tests = maker.fixed_tests(MAX_TESTS).await?;
            let time = maker.time_limit(&tests).await?;
            Ok((tests, time.ok_or_else(|| ProblemFault::NoTimeLimit.at(&self.path))?))
        };
        self.fixed.get_or_try_init(make).await
    }

    /// Makes the tests, with `count` runs of the generators for this seed.
    pub async fn prepare(
        &self,
        seed: u64,
        count: Option<u64>,
        builder: &Builder,
    ) -> Result<Prepared, JudgeError> {
        let maker = Maker::new(self.contents()?, builder);
        let (fixed, time) = self.fixed(builder).await?;
        let mut tests = fixed.clone();
        let mut generated = self.generated_tests(seed, count, builder).await?;
        if tests.is_empty() {
            tests = std::mem::take(&mut generated);
        }
        if tests.is_empty() {
            return Err(ProblemFault::NoTests.at(&self.path));
        }
        // Grading gives up after a few time-outs, which must not cost a program the tests that are smaller.
        tests.sort_by_key(|test| test.complexity);
        let answers = chain!(&tests, &generated).map(|test| &test.answer);
        Ok(Prepared {
            limits: limits(maker.contents, *time, answers.clone().map(Text::size)),
            problem: Problem {
                answer_letters: letters(answers),
                checker: maker.checker().await?,
                private_tests: generated,
                ..Problem::new(tests)
            },
        })
    }

    pub async fn generated_tests(
        &self,
        seed: u64,
        count: Option<u64>,
        builder: &Builder,
    ) -> Result<Vec<Test>, JudgeError> {
        let maker = Maker::new(self.contents()?, builder);
        let draw = (seed, count);
        if maker.contents.generators.is_empty() {
            return Ok(Vec::new());
        } else if count > Some(MAX_TESTS as u64) {
            return Err(ProblemFault::TooManyTests { most: MAX_TESTS }.at(&self.path));
        }
        let mut kept = self.generated.lock().await;
        if let Some((_, tests)) = kept.iter().find(|(own, _)| *own == draw) {
            return Ok(tests.clone());
        }
        let tests = maker.generated_tests(seed, count, &self.fixed(builder).await?.0).await?;
        kept.push_front((draw, tests.clone()));
        kept.truncate(KEPT_SEEDS);
        Ok(tests)
    }

    /// Finds the answer for a user's own input: that of a test which has the same input, or else the
    /// reference's. A secret test is used only if it `may_show_secrets`.
    pub async fn answer(
        &self,
        input: Text,
        may_show_secrets: bool,
        builder: &Builder,
    ) -> Result<Answered, JudgeError> {
        let contents = self.contents()?;
        let maker = Maker::new(contents, builder);
        let checker = maker.checker().await?;
        let known = if may_show_secrets {
            &self.fixed(builder).await?.0
        } else {
            self.samples(builder).await?
        };
        if let Some(test) = with_input(known.iter(), &input)? {
            return Ok(Answered { test: Some(test.clone()), refusal: None, checker });
        }
        let plain = FixedTest::default();
        let like = contents.tests.first().unwrap_or(&plain);
        let refusal = maker.refusal("", &input, like).await?;
        let mut test = None;
        if refusal.is_none() && contents.right_solutions().next().is_some() {
            // An input that nothing has validated may well make the reference fail.
            test = match maker.answer(&input, "").await {
                Err(JudgeError::BadProblem {
                    fault: ProblemFault::ProgramFailed { .. }, ..
                }) => None,
                answer => {
                    let checker_arguments = contents.checker_arguments.clone();
                    Some(Test { input, answer: answer?, checker_arguments, ..Test::default() })
                }
            };
        }
        Ok(Answered { test, refusal, checker })
    }

    /// What the problem's author should look at.
    pub async fn caveats(
        &self,
        problem: &Problem,
        builder: &Builder,
    ) -> Result<Vec<Caveat>, JudgeError> {
        caveats(problem, &Maker::new(self.contents()?, builder)).await
    }

    /// Runs the validators on every input that a program is judged on by default.
    pub async fn validate(&self, seed: u64, builder: &Builder) -> Result<Validation, JudgeError> {
        Maker::new(self.contents()?, builder).validate_all(seed).await
    }

    /// A digest of all that can change a verdict. The statement cannot, and nor can the way a file is saved.
    pub fn digest(&self) -> Result<String, JudgeError> {
        let contents = self.contents()?;
        let Contents { format, time_limit, memory_limit, output_limit, checker_arguments, .. } =
            contents;
        let mut digest = Digest::default();
        write!(
            digest,
            "{format:?} {time_limit:?} {memory_limit} {output_limit:?} {checker_arguments:?}"
        )?;
        let mut programs = chain!(&contents.checkers, &contents.generators).collect_vec();
        if contents.needs_reference() {
            programs.extend(contents.right_solutions());
        }
        if !contents.generators.is_empty() {
            programs.extend(&contents.validators);
        }
        for test in &contents.tests {
            write!(digest, "\0{} {:?}", test.is_sample, test.checker_arguments)?;
            if let Origin::Program(program) = &test.input {
                programs.push(program);
            }
        }
        for path in contents.test_files() {
            digest.write_all(b"\0")?;
            read(path)?.write_to(&mut digest)?;
        }
        for file in programs.into_iter().flat_map(|it| it.source()).flat_map(|it| it.files) {
            write!(digest, "\0{}", file.text)?;
        }
        Ok(digest.finish())
    }

    /// Checks that the sandbox does not open the folder to this program or, with none, to every program.
    pub fn check_closed_to(&self, program: Option<&Program>) -> Result<(), JudgeError> {
        let is_open = Program::may_read(program, &self.path.canonicalize()?);
        if is_open { Err(ProblemFault::OpenToPrograms.at(&self.path)) } else { Ok(()) }
    }

    /// The path of one of its files, without that of the folder.
    pub fn name_of(&self, path: &Path) -> String {
        name_within(&self.path, path)
    }
}

fn limits(
    contents: &Contents,
    time: Duration,
    answers: impl Iterator<Item = u64>,
) -> ProblemLimits {
    let ample = answers.map(|bytes| (2 * bytes).next_multiple_of(MIB)).fold(OUTPUT_BYTES, u64::max);
    ProblemLimits {
        time,
        memory: contents.memory_limit,
        output: contents.output_limit.unwrap_or(ample),
    }
}

/// Where an answer has a digit, another may have any, and a decimal point.
fn letters<'a>(answers: impl Iterator<Item = &'a Text>) -> String {
    let used: String = answers.flat_map(|it| tokens(it)).flat_map(str::chars).unique().collect();
    if used.contains(|c: char| c.is_ascii_digit()) { format!("0123456789.{used}") } else { used }
}

/// The text in a language, or else in English, or else in any.
fn nearest<'a>(texts: &'a BTreeMap<String, String>, code: &str) -> Option<&'a str> {
    let is_in = |code| texts.iter().find(|(own, _)| own.split('-').next() == Some(code));
    is_in(code).or(is_in("en")).or(texts.first_key_value()).map(|(_, text)| &**text)
}
