//! Builds and runs edited programs in the cheapest way that works for this one, within a budget.
//!
//! The budget counts programs, runs and time-outs, and never seconds. So a slow machine tries the same edits.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::future::try_join_all;
use itertools::{Itertools, iproduct};

use super::probes::{Fit, Probe};
use crate::error::JudgeError;
use crate::grade::JudgedRun;
use crate::problem::Checker;
use crate::runner::{Builder, Bundle, Job, Limits, Recipe, Reply};
use crate::source::{Family, Manner, Source};
use crate::text::tokens;

/// The number that the original has in each bundle.
const ORIGINAL: usize = 1 << 20;
/// The runs that the budget has for each program.
const RUNS_PER_PROGRAM: usize = 4;
/// A run on a large input is charged as one more for each this many bytes.
const BYTES_PER_RUN: usize = 256 << 10;
/// Runs are made in batches whose answers have about this many bytes, since a batch's outputs are all held.
const HELD_REPLY_BYTES: usize = 16 << 20;
const MOST_TIME_OUTS: usize = 100;
/// Starting a compiler costs about as much as this many copies, and each wave is charged that too.
const WAVE_COST: usize = 40;
/// A copy with the sanitizers is charged as this many.
const SANITIZER_COST: usize = 3;
/// A compiler is not started for fewer copies than this, while another could take them.
const LEAST_BUNDLE: usize = 24;
/// The CPU time that any run gets, for a clock that is coarse.
const LEAST_TIME: Duration = Duration::from_millis(30);
/// Where the original ran out of time, an edit must need no more than this part of the limit.
const PART_OF_LIMIT: u32 = 20;
/// How many times as long a run may take once few programs are left.
const PATIENCE: u32 = 3;

pub struct Sieve<'a> {
    original: &'a Source,
    /// The original's run on the first probe.
    example: &'a JudgedRun,
    checker: &'a Checker,
    builder: &'a Builder,
    limits: Limits,
    pub probes: Vec<Probe>,
    /// The ways to build a bundle that have not been found wanting. With none left, each program is built by itself.
    recipes: Vec<Recipe>,
    spent: Spent,
}

#[derive(Default)]
struct Spent {
    bundled: usize,
    separate: usize,
    runs: usize,
    time_outs: usize,
}

/// The programs of one wave, which are numbered from 0. One that does not build is in no bundle.
pub struct Wave(Vec<Bundle>);

impl Wave {
    pub fn has(&self, version: usize) -> bool {
        self.0.iter().any(|bundle| bundle.has(version))
    }
}

impl<'a> Sieve<'a> {
    pub fn new(
        original: &'a Source,
        example: &'a JudgedRun,
        probes: Vec<Probe>,
        checker: &'a Checker,
        limits: Limits,
        builder: &'a Builder,
    ) -> Self {
        let language = original.language;
        let all = iproduct!([false, true], [Manner::Quick, Manner::Faithful]);
        let recipes =
            all.map(|(is_sanitized, manner)| Recipe { manner, is_sanitized }).filter(|recipe| {
                language.search.bundled > 0
                    && language.family != Family::Other
                    && (!recipe.is_sanitized || language.sanitizers)
                    && (recipe.manner == Manner::Faithful || language.family == Family::C)
            });
        Self {
            original,
            example,
            checker,
            builder,
            limits,
            probes,
            recipes: recipes.collect(),
            spent: Spent::default(),
        }
    }

    /// How many more programs the next wave may have.
    pub fn room(&self) -> usize {
        let search = &self.original.language.search;
        let most_runs = RUNS_PER_PROGRAM * usize::from(search.bundled.max(search.separate));
        if self.spent.runs >= most_runs || self.spent.time_outs >= MOST_TIME_OUTS {
            0
        } else if self.recipes.is_empty() {
            usize::from(search.separate).saturating_sub(self.spent.separate)
        } else {
            usize::from(search.bundled).saturating_sub(self.spent.bundled) / self.cost_of_copy()
        }
    }

    /// From now on, bundles have the sanitizers, if they can.
    pub fn sanitize(&mut self) {
        self.recipes.retain(|recipe| recipe.is_sanitized);
    }

    fn is_sanitized(&self) -> bool {
        self.recipes.first().is_some_and(|recipe| recipe.is_sanitized)
    }

    fn cost_of_copy(&self) -> usize {
        if self.is_sanitized() { SANITIZER_COST } else { 1 }
    }

    pub async fn build(&mut self, sources: &[Source]) -> Result<Wave, JudgeError> {
        while let Some(&recipe) = self.recipes.first() {
            let Some(wave) = self.build_bundles(sources, recipe).await? else {
                self.recipes.retain(|other| other.manner != recipe.manner);
                continue;
            };
            if self.shows_the_failure(&wave).await? {
                self.spent.bundled += WAVE_COST + sources.len() * self.cost_of_copy();
                return Ok(wave);
            }
            self.recipes.retain(|other| other.is_sanitized != recipe.is_sanitized);
        }
        let sources = &sources[..sources.len().min(self.room().max(1))];
        self.spent.separate += sources.len();
        let programs =
            try_join_all(sources.iter().map(|it| self.builder.build(it, self.limits))).await?;
        let built = programs
            .into_iter()
            .enumerate()
            .filter_map(|(version, it)| Some(Bundle::of_one(version, it.ok()?)));
        Ok(Wave(built.collect()))
    }

    /// A compiler of C or Rust keeps one core busy, so those have a bundle for each. Each has the original too.
    async fn build_bundles(
        &self,
        sources: &[Source],
        recipe: Recipe,
    ) -> Result<Option<Wave>, JudgeError> {
        let is_serial = matches!(self.original.language.family, Family::C | Family::Rust);
        let cores = if is_serial { self.builder.pool.size() as usize } else { 1 };
        let numbered = sources.iter().cloned().enumerate().collect_vec();
        let shares =
            numbered.chunks(sources.len().div_ceil(cores).max(LEAST_BUNDLE)).map(|share| {
                let versions = [&[(ORIGINAL, self.original.clone())], share].concat();
                Bundle::build(versions, recipe, self.limits, self.builder)
            });
        Ok(try_join_all(shares).await?.into_iter().collect::<Option<_>>().map(Wave))
    }

    /// Whether the original fails in a bundle as it does by itself. Only C and C++ may fail in another way,
    /// since undefined behavior stops their copies.
    async fn shows_the_failure(&self, wave: &Wave) -> Result<bool, JudgeError> {
        let Self { original, example, .. } = self;
        let reply =
            wave.0[0].run(&[self.job(ORIGINAL, 0, false)], &self.builder.pool).await?.remove(0);
        let may_differ =
            original.language.sanitizers || !example.has_finished() || example.is_abridged;
        let is_the_same =
            matches!(&reply, Reply::Printed(it) if tokens(it).eq(tokens(&example.printed())));
        Ok(self.probes[0].fit(&reply, self.checker).await != Fit::Right
            && (may_differ || is_the_same))
    }

    /// Makes `runs`, each of a version on a probe, and gives each version's probes with their fits. The first
    /// runs of a wave are tight for time, since many of them hang.
    pub async fn run(
        &mut self,
        wave: &Wave,
        runs: &[(usize, usize)],
        is_tight: bool,
    ) -> Result<HashMap<usize, Vec<(usize, Fit)>>, JudgeError> {
        let of_bundle = async |bundle: &Bundle| {
            let own =
                runs.iter().copied().filter(|&(version, _)| bundle.has(version)).collect_vec();
            let longest = own.iter().map(|&(_, probe)| self.probes[probe].test.answer.size()).max();
            let mut fits = Vec::new();
            for own in own.chunks(HELD_REPLY_BYTES.div_ceil(longest.unwrap_or(0) as usize + 1)) {
                let jobs = own.iter().map(|&(version, probe)| self.job(version, probe, is_tight));
                let replies = bundle.run(&jobs.collect_vec(), &self.builder.pool).await?;
                for (&(version, probe), reply) in own.iter().zip(replies) {
                    fits.push((
                        version,
                        (probe, self.probes[probe].fit(&reply, self.checker).await),
                    ));
                }
            }
            Ok::<_, JudgeError>(fits)
        };
        let fits = try_join_all(wave.0.iter().map(of_bundle)).await?.concat();
        let cost = |probe: usize| {
            let test = &self.probes[probe].test;
            1 + test.input.size().max(test.answer.size()) as usize / BYTES_PER_RUN
        };
        self.spent.runs += fits.iter().map(|(_, (probe, _))| cost(*probe)).sum::<usize>();
        self.spent.time_outs += fits.iter().filter(|(_, (_, fit))| *fit == Fit::TimedOut).count();
        Ok(fits.into_iter().into_group_map())
    }

    /// Its time goes by what the original took on this machine.
    fn job(&self, version: usize, probe: usize, is_tight: bool) -> Job<'_> {
        let Probe { test, cpu } = &self.probes[probe];
        let scaled =
            |cpu: Duration| LEAST_TIME + cpu * self.original.language.search.slowdown.into();
        let time = cpu.map(scaled).unwrap_or_else(|| {
            let quickest = self.probes.iter().filter_map(|probe| probe.cpu).min();
            scaled(quickest.unwrap_or_default()).max(self.limits.time / PART_OF_LIMIT)
        });
        let patience = if is_tight && !self.is_sanitized() { 1 } else { PATIENCE };
        Job { version, input: &test.input, time: self.limits.time.min(patience * time) }
    }
}
