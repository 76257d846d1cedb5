//! Makes a folder's tests, by reading its files and running its programs.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::future::{join_all, try_join_all};
use futures_util::stream::{self, StreamExt, TryStreamExt};
use itertools::Itertools;

use super::checker::{Checker, KATTIS_RIGHT};
use super::contents::{Contents, FixedTest, Format, MAX_SECONDS, Origin, TimeLimit};
use super::files::{name_of, read};
use super::program::{BuiltProgram, OwnProgram};
use super::test::Test;
use crate::error::{JudgeError, ProblemFault};
use crate::runner::{Builder, Ending, MIB, Optimization, Scratch};
use crate::text::{HELD_BYTES, Text};

/// Generators are run no more once their inputs are this long in all.
const GENERATED_BYTES: u64 = 16 * MIB;
/// How often the generators are run, unless the caller says.
const USUAL_COUNT: u64 = 100;
/// Of those, tests are made a batch at a time until their answers have taken this much CPU time. Otherwise a
/// program that needs seconds for each would wait many minutes for its verdict.
const BATCH: usize = 10;
const ANSWERING_TIME: Duration = Duration::from_secs(10);
/// Each of our seeds stands for this many of a generator's. They stay below 2^31, for one that reads an `int`.
const SEEDS_EACH: u64 = 1000;
const SEEDS: u64 = 1_000_000;

/// Runs the programs of one folder.
pub struct Maker<'a> {
    pub contents: &'a Contents,
    builder: &'a Builder,
    /// The folder for long outputs, and how many it has.
    scratch: OnceLock<Arc<Scratch>>,
    files: AtomicUsize,
    /// The CPU time of the runs that have made inputs and answers.
    spent_millis: AtomicU64,
}

/// An input that a validator does not take.
pub struct Refusal {
    pub input: String,
    pub validator: String,
    pub said: String,
}

/// What the validators have said of all of a folder's inputs.
#[derive(Default)]
pub struct Validation {
    /// How many inputs they were run on, which is 0 if none can be run here.
    pub inputs: usize,
    pub refusals: Vec<Refusal>,
    /// The names of those that cannot be run here.
    pub left_out: Vec<String>,
}

impl<'a> Maker<'a> {
    pub fn new(contents: &'a Contents, builder: &'a Builder) -> Self {
        Self {
            contents,
            builder,
            scratch: OnceLock::new(),
            files: 0.into(),
            spent_millis: 0.into(),
        }
    }

    /// The results of `work`, in order. The pool is first come first served, so only a few wait at a time.
    async fn in_order<T>(
        &self,
        work: Vec<impl Future<Output = Result<T, JudgeError>>>,
    ) -> Result<Vec<T>, JudgeError> {
        stream::iter(work).buffered(2 * self.builder.pool.size() as usize).try_collect().await
    }

    /// Builds side by side all that judging needs. An error comes again when its program is used.
    pub async fn build_all(&self) {
        let Contents { generators, validators, checkers, .. } = self.contents;
        let validators = if generators.is_empty() { &[] } else { &validators[..] };
        let quick = generators.iter().chain(validators).map(|it| (it, Optimization::Off));
        let reference =
            self.contents.right_solutions().take(self.contents.needs_reference().into());
        let programs =
            checkers.iter().chain(reference).map(|it| (it, Optimization::Usual)).chain(quick);
        let builds = programs.map(|(it, optimization)| it.built(self.builder, optimization));
        join_all(builds.collect_vec()).await;
    }

    pub async fn checker(&self) -> Result<Checker, JudgeError> {
        let Contents { checkers, format, checker_arguments, .. } = self.contents;
        let mut programs = Vec::new();
        for checker in checkers {
            programs.push(checker.built(self.builder, Optimization::Usual).await?.clone());
        }
        Ok(match format {
            Format::Flat if programs.is_empty() && checker_arguments.is_empty() => {
                Checker::SameTokens
            }
            _ if programs.is_empty() => Checker::Tolerant,
            &format => Checker::Programs { programs, format, pool: self.builder.pool.clone() },
        })
    }

    /// The first `count` of the fixed tests.
    pub async fn fixed_tests(&self, count: usize) -> Result<Vec<Test>, JudgeError> {
        let tests = (1..).zip(&self.contents.tests).take(count);
        self.in_order(tests.map(|(number, test)| self.fixed_test(test, number)).collect()).await
    }

    async fn fixed_test(&self, test: &FixedTest, number: u64) -> Result<Test, JudgeError> {
        let input = self.input_of(test).await?;
        let answer = match &test.answer {
            Some(path) => read(path)?,
            None => self.answer(&input, &test.name).await?,
        };
        Ok(Test {
            name: test.name.clone(),
            complexity: input.size(),
            input,
            answer,
            secret_number: (!test.is_sample).then_some(number),
            checker_arguments: test.checker_arguments.clone(),
        })
    }

    async fn input_of(&self, test: &FixedTest) -> Result<Text, JudgeError> {
        match &test.input {
            Origin::Nothing => Ok(Text::default()),
            Origin::File(path) => read(path),
            Origin::Program(program) => {
                let built = program.built(self.builder, Optimization::Off).await?;
                self.output(built, &[], &Text::default(), "").await
            }
        }
    }

    /// What the reference prints for an input.
    pub async fn answer(&self, input: &Text, name: &str) -> Result<Text, JudgeError> {
        let mut first_error = None;
        for solution in self.contents.right_solutions().collect_vec() {
            match solution.built(self.builder, Optimization::Usual).await {
                Ok(reference) => return self.output(reference, &[], input, name).await,
                Err(error) if OwnProgram::lacks_language(&error) => {
                    _ = first_error.get_or_insert(error)
                }
                Err(error) => return Err(error),
            }
        }
        Err(first_error.expect("an answer is asked for only where there is a right solution"))
    }

    /// At most `count` different tests from the generators, the smallest first. An input that a validator does not
    /// take is left out, since a right program may fail on it. So is that of a secret test, since it may be shown.
    pub async fn generated_tests(
        &self,
        seed: u64,
        count: Option<u64>,
        fixed: &[Test],
    ) -> Result<Vec<Test>, JudgeError> {
        let test = async |(name, input): (String, Text)| {
            if let Some(refusal) = self.refusal(&name, &input, &FixedTest::default()).await? {
                return Ok(Err(refusal));
            }
            let answer = self.answer(&input, &name).await?;
            let checker_arguments = self.contents.checker_arguments.clone();
            Ok(Ok(Test {
                name,
                complexity: input.size(),
                input,
                answer,
                checker_arguments,
                secret_number: None,
            }))
        };
        let secrets = fixed.iter().filter(|test| test.secret_number.is_some());
        let mut inputs = Vec::new();
        for (name, input) in self.generated_inputs(seed, count.unwrap_or(USUAL_COUNT)).await? {
            if with_input(secrets.clone(), &input)?.is_none() {
                inputs.push((name, input));
            }
        }
        let most_millis = self.spent_millis.load(Relaxed) + ANSWERING_TIME.as_millis() as u64;
        let mut made = Vec::new();
        for batch in inputs.chunks(BATCH) {
            made.extend(self.in_order(batch.iter().cloned().map(test).collect()).await?);
            if count.is_none() && self.spent_millis.load(Relaxed) > most_millis {
                break;
            }
        }
        let (mut tests, refusals): (Vec<_>, Vec<_>) = made.into_iter().partition_result();
        if let ([], Some(Refusal { validator, said, .. })) =
            (&tests[..], refusals.into_iter().next())
        {
            return Err(ProblemFault::RefusesEveryInput { said }.at(validator.as_ref()));
        }
        tests.sort_by_key(|test| test.complexity);
        Ok(tests)
    }

    /// One input, with the command that makes it as its name.
    async fn generate(
        &self,
        generator: &OwnProgram,
        seed: u64,
    ) -> Result<(String, Text), JudgeError> {
        let name = format!("{} {seed}", name_of(&generator.path));
        let built = generator.built(self.builder, Optimization::Off).await?;
        let input = self.output(built, &[seed.to_string()], &Text::default(), &name).await?;
        Ok((name, input))
    }

    /// The generators take turns.
    async fn generated_inputs(
        &self,
        seed: u64,
        count: u64,
    ) -> Result<Vec<(String, Text)>, JudgeError> {
        let first = seed.wrapping_sub(1) % SEEDS * SEEDS_EACH + 1;
        let turns = (first..first + SEEDS_EACH).cartesian_product(&self.contents.generators);
        let runs =
            turns.take(count as usize).map(|(seed, it)| self.generate(it, seed)).collect_vec();
        let mut runs = stream::iter(runs).buffered(self.builder.pool.size() as usize);
        let mut inputs = Vec::new();
        let mut bytes = 0;
        while bytes < GENERATED_BYTES
            && let Some((name, input)) = runs.try_next().await?
        {
            bytes += input.size();
            inputs.push((name, input));
        }
        Ok(inputs.into_iter().unique_by(|(_, input)| input.clone()).collect())
    }

    /// The names of the generators that print two different inputs for one seed.
    pub async fn unsteady_generators(&self) -> Result<Vec<String>, JudgeError> {
        let mut names = Vec::new();
        for generator in &self.contents.generators {
            let ((_, once), (_, again)) =
                tokio::try_join!(self.generate(generator, 1), self.generate(generator, 1))?;
            if !once.reads_as(&again)? {
                names.push(name_of(&generator.path));
            }
        }
        Ok(names)
    }

    /// Runs the validators on the fixed inputs, and on those that the generators make.
    pub async fn validate_all(&self, seed: u64) -> Result<Validation, JudgeError> {
        let mut validation = Validation::default();
        for validator in &self.contents.validators {
            if self.validator(validator).await?.is_none() {
                validation.left_out.push(name_of(&validator.path));
            }
        }
        if validation.left_out.len() == self.contents.validators.len() {
            return Ok(validation);
        }
        let fixed = async |test: &FixedTest| {
            self.refusal(&test.name, &self.input_of(test).await?, test).await
        };
        let mut refusals = self.in_order(self.contents.tests.iter().map(fixed).collect()).await?;
        let plain = &FixedTest::default();
        let inputs = self.generated_inputs(seed, USUAL_COUNT).await?;
        let generated = inputs.iter().map(|(name, input)| self.refusal(name, input, plain));
        refusals.extend(self.in_order(generated.collect()).await?);
        Ok(Validation {
            inputs: refusals.len(),
            refusals: refusals.into_iter().flatten().collect(),
            ..validation
        })
    }

    /// `None` if this machine cannot run it.
    async fn validator(
        &self,
        validator: &'a OwnProgram,
    ) -> Result<Option<&'a BuiltProgram>, JudgeError> {
        match validator.built(self.builder, Optimization::Off).await {
            Err(error) if OwnProgram::lacks_language(&error) => Ok(None),
            built => built.map(Some),
        }
    }

    /// What the first validator that does not take an input says. `like` is the test whose arguments they get.
    pub async fn refusal(
        &self,
        name: &str,
        input: &Text,
        like: &FixedTest,
    ) -> Result<Option<Refusal>, JudgeError> {
        let valid = match self.contents.format {
            Format::Flat => Ending::Finished,
            Format::Kattis => Ending::ExitCode { code: KATTIS_RIGHT },
        };
        for own in &self.contents.validators {
            let Some(built) = self.validator(own).await? else { continue };
            let validator = name_of(&own.path);
            let names = ["", &validator, validator.split('.').next().unwrap_or_default()];
            let arguments = names.iter().find_map(|it| like.validator_arguments.get(*it));
            let program =
                built.program.clone().with_arguments(arguments.map_or(&[][..], Vec::as_slice));
            let run = program.run(&self.builder.pool, input, false).await?;
            if run.ending.is_time_out() {
                return Err(built.failure(run, name));
            } else if run.ending != valid {
                let said = BuiltProgram::last_words(&run);
                return run
                    .hindrance
                    .map_or(Ok(Some(Refusal { input: name.to_owned(), validator, said })), Err);
            }
        }
        Ok(None)
    }

    /// `None` if the limit is to be inferred, and no right solution can be run here.
    pub async fn time_limit(&self, tests: &[Test]) -> Result<Option<Duration>, JudgeError> {
        let (multiplier, step) = match self.contents.time_limit {
            TimeLimit::Given(limit) => return Ok(Some(limit)),
            TimeLimit::Inferred { multiplier, step } => (multiplier, step),
        };
        let solutions = self.contents.right_solutions().map(|it| self.slowest_run(it, tests));
        let slowest = try_join_all(solutions.collect_vec()).await?.into_iter().flatten().max();
        Ok(slowest.map(|time| {
            let steps = (time.as_secs_f64() * multiplier / step).ceil().max(1.0);
            Duration::from_secs_f64((steps * step).min(MAX_SECONDS))
        }))
    }

    /// `None` for a solution that cannot be built here, or does not finish every test. `--check` reports it.
    async fn slowest_run(
        &self,
        solution: &OwnProgram,
        tests: &[Test],
    ) -> Result<Option<Duration>, JudgeError> {
        let runs = async {
            let built = solution.built(self.builder, Optimization::Usual).await?;
            let mut slowest = Duration::ZERO;
            for Test { name, input, .. } in tests {
                let run = built.finished_run(&[], input, name, &self.builder.pool).await?;
                slowest = slowest.max(run.usage.cpu);
            }
            Ok(slowest)
        };
        match runs.await {
            Err(JudgeError::BadProblem { .. } | JudgeError::BrokenTool { .. }) => Ok(None),
            slowest => slowest.map(Some),
        }
    }

    /// What a program prints. A long output is kept in a temporary file.
    async fn output(
        &self,
        program: &BuiltProgram,
        arguments: &[String],
        input: &Text,
        task: &str,
    ) -> Result<Text, JudgeError> {
        let run = program.finished_run(arguments, input, task, &self.builder.pool).await?;
        self.spent_millis.fetch_add(run.usage.cpu.as_millis() as u64, Relaxed);
        let printed = run.stdout;
        if printed.len() <= HELD_BYTES {
            return Ok(Text::tidied(&printed));
        }
        if self.scratch.get().is_none() {
            _ = self.scratch.set(Scratch::for_build()?.into());
        }
        let scratch = Arc::clone(self.scratch.wait());
        let path = scratch.path().join(self.files.fetch_add(1, Relaxed).to_string());
        std::fs::write(&path, printed)?;
        Ok(Text::of_file(&path)?.kept_by(scratch))
    }
}

/// The first of these tests that has this input.
pub fn with_input<'t>(
    tests: impl Iterator<Item = &'t Test>,
    input: &Text,
) -> std::io::Result<Option<&'t Test>> {
    for test in tests {
        if test.input.reads_as(input)? {
            return Ok(Some(test));
        }
    }
    Ok(None)
}
