//! The check that every fix must pass. It uses the ordinary builds and the ordinary grading.

use std::sync::Arc;

use itertools::{Itertools, chain};
use tokio::sync::oneshot;

use crate::assess::assessment::Assessment;
use crate::assess::identify::{choose_problem, problem_by_runs};
use crate::assess::local::Local;
use crate::assess::sanitizing;
use crate::curves::Variant;
use crate::error::JudgeError;
use crate::explain::compute;
use crate::grade::{JudgedRun, grade};
use crate::problem::{Problem, Test};
use crate::runner::{Builder, CompileError, Program};
use crate::settings::Settings;
use crate::source::Source;

pub enum Proof {
    Passed,
    Refused(Box<CompileError>),
    Failed(Arc<JudgedRun>),
    /// It passed every test, but a sanitizer found an error in this run.
    Undefined(Arc<JudgedRun>),
}

/// Checks edited versions of the program that `assessment` is of.
pub struct Prover<'a> {
    pub assessment: &'a Assessment,
    pub builder: &'a Builder,
}

impl Prover<'_> {
    /// Runs a version on the inputs that its original was shown to fail on, on every test, on the further
    /// inputs of a second seed, and under the sanitizers. It stops at the first failure.
    pub async fn prove(&self, source: &Source) -> Result<Proof, JudgeError> {
        let Self { assessment, builder } = self;
        let limits = assessment.settings.limits_of(source.language);
        let (sender, tests_for_sanitizers) = oneshot::channel();
        // The two builds go side by side. Where the plain one fails, it ends both with the outcome.
        let plain = async {
            let built = builder.build(source, limits).await.map_err(Err)?;
            let program = built.map_err(|error| Ok(Proof::Refused(error.into())))?;
            let (all, scored) = self.tests(source, &program).await.map_err(Err)?;
            _ = sender.send(scored);
            let failure = grade(&self.local(&program), &all).await.into_failure().map_err(Err)?;
            failure.map_or(Ok(()), |failure| Err(Ok(Proof::Failed(failure))))
        };
        let sanitized = async {
            let checked = async {
                let program = builder.build_sanitized(source, limits).await?;
                let tests = tests_for_sanitizers.await.map_err(|_| JudgeError::NoMoreRuns)?;
                sanitizing::first_error(tests, self.local(&program)).await
            };
            Ok(if source.language.sanitizers { checked.await } else { Ok(None) })
        };
        match tokio::try_join!(biased; plain, sanitized) {
            Err(ending) => ending,
            Ok(((), Err(error))) if sanitizing::never_work(&error) => Ok(Proof::Passed),
            Ok(((), checked)) => Ok(checked?.map_or(Proof::Passed, Proof::Undefined)),
        }
    }

    fn local<'a>(&'a self, program: &'a Program) -> Local<'a> {
        let pool = &self.builder.pool;
        Local {
            program,
            pool,
            parallel: pool.size() as usize,
            shares_folder: false,
            watcher: &|_| {},
        }
    }

    /// The tests for the plain build, and those for the sanitized one.
    async fn tests(
        &self,
        source: &Source,
        program: &Program,
    ) -> Result<(Problem, Vec<Test>), JudgeError> {
        let Assessment { settings, folder_problem, .. } = self.assessment;
        let seed = settings.seed.wrapping_add(1);
        let mut scored = self.assessment.examples().map(|run| run.test().clone()).collect_vec();
        if let (Some(folder), Some(usual)) = (&settings.folder, folder_problem) {
            let second = folder.generated_tests(seed, None, self.builder).await?;
            scored.extend(usual.scored_tests().cloned());
            let all = [scored.clone(), second].concat();
            return Ok((Problem::up_to_a_failure(all, usual.checker.clone()), scored));
        }
        let variant = self.variant(source, program).await?;
        let settings = settings.clone();
        let make = move || {
            let usual = settings.problem(variant);
            let second =
                Settings { seed, own: Vec::new(), generated: None, ..settings }.problem(variant);
            scored.extend(usual.tests);
            let listed =
                chain!(scored.clone(), usual.private_tests, (second.further_tests)()).collect();
            let all = Problem::up_to_a_failure(listed, usual.checker);
            (all.followed_by(usual.further_tests, usual.further_count), scored)
        };
        Ok(compute(make).await)
    }

    /// An original that did not build has had no runs to show which problem it is for.
    async fn variant(&self, source: &Source, program: &Program) -> Result<Variant, JudgeError> {
        let Assessment { settings, variant, .. } = self.assessment;
        let variant = variant.expect("a problem that is no folder is built in");
        if self.assessment.findings().is_some() || settings.options.problem.is_some() {
            return Ok(variant);
        }
        let by_runs = problem_by_runs(program, settings.options, &self.builder.pool).await?;
        Ok(choose_problem(settings, by_runs, Some(source))
            .map_or(variant, |it| settings.options.of(it)))
    }
}
