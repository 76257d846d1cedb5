//! Tries a program's edits in waves, and goes on from one that makes more tests pass.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet, VecDeque};

use itertools::Itertools;

use super::leads::{Candidate, candidates};
use super::probes::{self, Fit, Probe, Results};
use super::proof::{Proof, Prover};
use super::sieve::{Sieve, Wave};
use crate::assess::assessment::Assessment;
use crate::assess::local::Watcher;
use crate::error::JudgeError;
use crate::grade::{Progress, Stage};
use crate::problem::Checker;
use crate::runner::Builder;
use crate::source::{Edit, EditKind, Fix, MOST_EDITS, Rarity, Revision};

/// How many edits are tried on a draft in its first wave, and how many times as many in each later one.
const FIRST_WAVE: usize = 48;
const GROWTH: usize = 4;
/// After how many probes each round ends: those before any proof, and those that choose a draft to go on from.
const EARLY_ROUNDS: [usize; 2] = [2, 4];
const LATE_ROUNDS: [usize; 2] = [8, 14];
/// How many of the drafts that have failed a probe go on to the next round, since they may be half right.
const RUNNERS_UP: usize = 3;
/// A draft that gains less than this may just be lucky on the smallest input.
const LEAST_GAIN: usize = 2;
/// A draft that may be the fix is run on this many probes at a time.
const PROBES_AT_ONCE: usize = 12;
/// A proof takes as long as judging does, so only this many may fail.
const MOST_FAILED_PROOFS: usize = 3;

/// The program with some edits.
#[derive(Clone, Default)]
struct Draft {
    /// Indexes into the candidates, in the order in which they were added.
    edits: Vec<usize>,
    /// Its number in its wave.
    version: usize,
    results: Results,
    /// How many waves of further edits have been tried on it.
    waves: u32,
}

struct Search<'a> {
    base: &'a Revision,
    candidates: Vec<Candidate>,
    sieve: Sieve<'a>,
    prover: Prover<'a>,
    /// The sets of edits that have been in a wave.
    tried: HashSet<BTreeSet<usize>>,
    /// The probes that are the inputs on which proofs have failed.
    failed_proofs: Vec<usize>,
}

/// Searches for the edits that make `base` pass. `assessment` is of `base`, which builds.
pub async fn search(
    assessment: &Assessment,
    base: &Revision,
    builder: &Builder,
    watcher: Watcher<'_>,
) -> Result<Option<Fix>, JudgeError> {
    let Some(example) = assessment.examples().next() else {
        return Ok(None);
    };
    if !assessment.wants_fix() || !Probe::can_be(example.test()) {
        return Ok(None);
    }
    let checker = assessment.folder_problem.as_ref().map_or(&Checker::SameTokens, |it| &it.checker);
    let (probes, results) = probes::of_original(assessment);
    let limits = assessment.settings.limits_of(base.source.language);
    let mut search = Search {
        base,
        candidates: candidates(&base.source, assessment),
        sieve: Sieve::new(&base.source, example, probes, checker, limits, builder),
        prover: Prover { assessment, builder },
        tried: HashSet::new(),
        failed_proofs: Vec::new(),
    };
    let mut queue = VecDeque::from([Draft { results, ..Draft::default() }]);
    while search.sieve.room() > 0
        && search.failed_proofs.len() < MOST_FAILED_PROOFS
        && let Some(mut parent) = queue.pop_front()
    {
        let sets = search.next_wave(&parent);
        let Some(mends_form) = sets.first().map(|edits| search.last_of(edits).is_called_for())
        else {
            continue;
        };
        let done = search.tried.len() as u64;
        let total = done + search.sieve.room() as u64;
        watcher(Progress { done, total, ..Progress::at(Stage::Fixing, true) });

        let (wave, mut drafts) = search.sift(sets, &parent, mends_form).await?;
        if let Some(fix) = search.prove_best(&wave, &mut drafts, &parent).await? {
            return Ok(Some(fix));
        }
        // A draft that has gained is tried first, and then takes turns with the others. Once a mistake of
        // form is mended, there is no going back to it.
        let child = search.best_step(&wave, drafts, &parent, mends_form).await?;
        parent.waves += u32::from(!mends_form);
        if child.is_none() || !mends_form {
            queue.push_back(parent);
        }
        if let Some(child) = child {
            queue.push_front(child);
        }
    }
    Ok(None)
}

impl Search<'_> {
    fn edits(&self, indexes: &[usize]) -> Vec<&Edit> {
        indexes.iter().map(|&index| &self.candidates[index].edit).collect()
    }

    fn last_of(&self, edits: &[usize]) -> &Candidate {
        &self.candidates[edits[edits.len() - 1]]
    }

    fn is_new(&self, edits: &[usize]) -> bool {
        !self.tried.contains(&edits.iter().copied().collect())
    }

    /// The parent's edits with each of the next ones. Those that a mistake of form calls for are a wave by themselves.
    fn next_wave(&self, parent: &Draft) -> Vec<Vec<usize>> {
        let made = self.edits(&parent.edits);
        let excludes = |old: &Edit, new: &Edit| {
            old.conflicts_with(new) || old.kind.is_of_form() && old.kind == new.kind
        };
        let next =
            self.candidates.iter().positions(|it| !made.iter().any(|old| excludes(old, &it.edit)));
        let size = self.sieve.room().min(FIRST_WAVE * GROWTH.pow(parent.waves.min(4)));
        let sets = next.map(|index| [&parent.edits[..], &[index]].concat());
        let mut sets = sets.filter(|edits| self.is_new(edits)).take(size).collect_vec();
        if sets.first().is_some_and(|edits| self.last_of(edits).is_called_for()) {
            sets.retain(|edits| self.last_of(edits).is_called_for());
        }
        sets
    }

    /// Builds a wave of drafts with these sets of edits, and returns it with those that get through the early rounds.
    async fn sift(
        &mut self,
        sets: Vec<Vec<usize>>,
        parent: &Draft,
        mends_form: bool,
    ) -> Result<(Wave, Vec<Draft>), JudgeError> {
        self.tried.extend(sets.iter().map(|edits| edits.iter().copied().collect()));
        let sources = sets.iter().map(|edits| self.base.source.edited(&self.edits(edits)));
        let wave = self.sieve.build(&sources.collect_vec()).await?;
        let built = sets.into_iter().enumerate().filter(|(version, _)| wave.has(*version));
        let mut drafts = built
            .map(|(version, edits)| Draft { edits, version, ..Draft::default() })
            .collect_vec();

        let smallest_failing = parent.results.order(&self.sieve.probes)[0];
        self.run(&wave, &mut drafts, &[smallest_failing], !mends_form).await?;
        // A mistake of form may hide another fault, so there a draft need gain nothing to go on.
        drafts.retain(|draft| mends_form || draft.results.gain_over(&parent.results) > 0);
        self.narrow(&wave, &mut drafts, parent, &EARLY_ROUNDS).await?;
        Ok((wave, drafts))
    }

    /// After each round, only the drafts that have not failed go on, and a few that have gained the most.
    async fn narrow(
        &mut self,
        wave: &Wave,
        drafts: &mut Vec<Draft>,
        parent: &Draft,
        rounds: &[usize],
    ) -> Result<(), JudgeError> {
        let order = parent.results.order(&self.sieve.probes);
        for &end in rounds {
            self.run(wave, drafts, &order[..end.min(order.len())], false).await?;
            drafts.retain(|draft| !draft.results.has_timed_out());
            drafts.sort_by_key(|it| (Reverse(it.results.gain_over(&parent.results)), it.version));
            let unbeaten = drafts.iter().filter(|draft| draft.results.has_no_failure()).count();
            drafts.truncate(unbeaten + RUNNERS_UP);
        }
        Ok(())
    }

    /// Runs each draft on those of `probes` that it has not been run on.
    async fn run(
        &mut self,
        wave: &Wave,
        drafts: &mut [Draft],
        probes: &[usize],
        is_tight: bool,
    ) -> Result<(), JudgeError> {
        let pairs = drafts.iter().cartesian_product(probes.iter().copied());
        let new = pairs.filter(|(draft, probe)| !draft.results.0.contains_key(probe));
        let runs = new.map(|(draft, probe)| (draft.version, probe)).collect_vec();
        let mut fits = self.sieve.run(wave, &runs, is_tight).await?;
        for draft in drafts {
            draft.results.0.extend(fits.remove(&draft.version).unwrap_or_default());
        }
        Ok(())
    }

    /// The fix of the best draft that passes its proof. The best is the one that a lead points to, and then the
    /// smallest, unless it only makes an array larger.
    async fn prove_best(
        &mut self,
        wave: &Wave,
        drafts: &mut [Draft],
        parent: &Draft,
    ) -> Result<Option<Fix>, JudgeError> {
        drafts.sort_by_cached_key(|draft| {
            let last = self.last_of(&draft.edits);
            let Edit { kind, rarity, .. } = last.edit;
            let lines = self.base.with(&[&last.edit]).into_fix().lines.len();
            let is_doubtful =
                (kind == EditKind::ArraySize, !last.is_pointed_to(), rarity == Rarity::Rare);
            (is_doubtful, lines, draft.version)
        });
        for draft in drafts {
            if self.failed_proofs.len() < MOST_FAILED_PROOFS
                && self.stays_unbeaten(wave, draft, parent).await?
            {
                let mut simpler = self.without_needless_edits(draft).await?;
                if let Some(fix) = self.prove(simpler.as_mut().unwrap_or(draft)).await? {
                    return Ok(Some(fix));
                }
            }
        }
        Ok(None)
    }

    /// Runs a draft on some more probes. Once a proof has failed, it is run on all, the input of that failure first.
    async fn stays_unbeaten(
        &mut self,
        wave: &Wave,
        draft: &mut Draft,
        parent: &Draft,
    ) -> Result<bool, JudgeError> {
        let count = if self.failed_proofs.is_empty() { 2 * PROBES_AT_ONCE } else { usize::MAX };
        let order =
            self.failed_proofs.clone().into_iter().chain(parent.results.order(&self.sieve.probes));
        for probes in order.unique().take(count).collect_vec().chunks(PROBES_AT_ONCE) {
            if draft.results.has_no_failure() {
                self.run(wave, std::slice::from_mut(draft), probes, false).await?;
            }
        }
        Ok(draft.results.has_no_failure())
    }

    /// An edit that was kept for what it gained may have been made needless by a later one.
    async fn without_needless_edits(&mut self, draft: &Draft) -> Result<Option<Draft>, JudgeError> {
        let earlier = draft.edits.iter().dropping_back(1);
        let doubtful = earlier.filter(|&&index| !self.candidates[index].is_called_for());
        let without = |gone: Vec<_>| {
            draft.edits.iter().filter(|it| !gone.contains(it)).copied().collect_vec()
        };
        let sets = doubtful.powerset().map(without).filter(|edits| self.is_new(edits));
        let sets = sets.sorted_by_key(Vec::len).collect_vec();
        if sets.is_empty() {
            return Ok(None);
        }
        // They are measured against a version that fails every probe.
        let failing = Results(draft.results.0.keys().map(|&probe| (probe, Fit::Wrong)).collect());
        let (wave, mut left) =
            self.sift(sets, &Draft { results: failing, ..Draft::default() }, false).await?;
        left.retain(|it| it.results.has_no_failure());
        self.run(&wave, &mut left, &(0..self.sieve.probes.len()).collect_vec(), false).await?;
        Ok(left.into_iter().find(|it| it.results.has_no_failure()))
    }

    /// An input on which a proof fails becomes a probe, so that no other proof fails on it.
    async fn prove(&mut self, draft: &mut Draft) -> Result<Option<Fix>, JudgeError> {
        let revision = self.base.with(&self.edits(&draft.edits));
        let failure = match self.prover.prove(&revision.source).await? {
            Proof::Passed => return Ok(Some(revision.into_fix())),
            Proof::Refused(_) => return Ok(None),
            Proof::Failed(failure) => failure,
            Proof::Undefined(failure) => {
                self.sieve.sanitize();
                failure
            }
        };
        draft.results.0.insert(self.sieve.probes.len(), Fit::Wrong);
        self.failed_proofs.push(self.sieve.probes.len());
        self.sieve.probes.push(Probe::of(&failure));
        Ok(None)
    }

    /// The draft to go on from, if any has gained enough to be more than luck.
    async fn best_step(
        &mut self,
        wave: &Wave,
        mut drafts: Vec<Draft>,
        parent: &Draft,
        mends_form: bool,
    ) -> Result<Option<Draft>, JudgeError> {
        let gains = |draft: &Draft, least: usize| {
            mends_form || draft.results.gain_over(&parent.results) >= least as i32
        };
        let has_room = self.base.edit_count + parent.edits.len() + 1 < MOST_EDITS;
        drafts.retain(|draft| has_room && !draft.results.has_no_failure() && gains(draft, 1));
        self.narrow(wave, &mut drafts, parent, &LATE_ROUNDS).await?;
        // To end a crash, and spoil nothing, is a step too.
        let crashes = parent.results.0.values().contains(&Fit::Broken);
        let enough = if crashes { 1 } else { parent.results.failures().min(LEAST_GAIN) };
        Ok(drafts.into_iter().next().filter(|draft| gains(draft, enough)))
    }
}
