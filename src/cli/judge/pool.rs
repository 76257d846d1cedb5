//! Weighs the outputs of a folder together, as the runs of one program.
//!
//! A mistake is named only if it predicts every output of the folder, right or wrong. A folder of
//! several programs' outputs seldom has one, so each of its subfolders is then tried in the same way.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::entry::Pair;
use crate::cli::judging::Printed;
use crate::curves::{Budget, BuiltIn, Hint};
use crate::explain::{HINT_STEPS, hints};

/// The most text of inputs and outputs that is kept. It holds over 15,000 official pairs.
const MAX_BYTES: usize = 64 << 20;
/// Each output adds the work that one output's hints may take, until this many have.
const MAX_SHARES: usize = 100;

/// A judged output.
struct Member {
    pair: Pair,
    problem: &'static dyn BuiltIn,
    is_wrong: bool,
}

/// What explains all the outputs for one problem under a folder.
pub struct Explanation {
    pub folder: PathBuf,
    pub problem: &'static dyn BuiltIn,
    pub outputs: Vec<PathBuf>,
    pub wrong: usize,
    pub hints: Vec<Hint>,
}

pub struct FolderOutputs {
    root: PathBuf,
    members: Vec<(Member, String)>,
    bytes: usize,
    /// Outputs that were too large to keep. Nothing can be said of a folder that has one.
    left_out: Vec<PathBuf>,
}

impl FolderOutputs {
    pub fn new(root: PathBuf) -> Self {
        Self { root, members: Vec::new(), bytes: 0, left_out: Vec::new() }
    }

    pub fn add(&mut self, pair: Pair, printed: Printed, is_wrong: bool) {
        let task = pair.input.task();
        let bytes = self.bytes + task.input.len() + printed.text.len();
        match task.problem() {
            Some(problem) if printed.is_whole && bytes <= MAX_BYTES => {
                self.bytes = bytes;
                let member = Member { pair, problem, is_wrong };
                self.members.push((member, printed.text));
            }
            _ => self.left_out.push(pair.output),
        }
    }

    pub fn explanations(&self) -> Vec<Explanation> {
        let problems = self.members.iter().map(|(member, _)| member.problem);
        let explain = |problem| {
            let members = self.members.iter().filter(|(m, _)| m.problem == problem);
            self.explain(&self.root, members.collect(), 0)
        };
        std::thread::scope(|scope| {
            let problems = problems.unique_by(|problem| problem.facts().name);
            let searches =
                problems.map(|problem| scope.spawn(move || explain(problem))).collect_vec();
            searches
                .into_iter()
                .flat_map(|search| {
                    search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect()
        })
    }

    /// `members` are all those of one problem under `folder`, in order of name. `unexplained` is
    /// how many outputs its parent was weighed with in vain.
    fn explain(
        &self,
        folder: &Path,
        members: Vec<&(Member, String)>,
        unexplained: usize,
    ) -> Vec<Explanation> {
        let wrong = members.iter().filter(|(m, _)| m.is_wrong).count();
        if wrong == 0 || members.len() < 2 {
            return Vec::new();
        }
        let is_whole = !self.left_out.iter().any(|path| path.starts_with(folder));
        // A subfolder that has all its parent's outputs has no explanation either.
        if is_whole && members.len() != unexplained {
            let runs = members.iter().map(|(m, text)| (m.pair.input.task(), &**text));
            let steps = HINT_STEPS * members.len().min(MAX_SHARES) as u64;
            let mut budget = Budget::UNLIMITED.at_most(steps);
            let hints = hints(&runs.collect_vec(), &mut budget).unwrap_or_default();
            if !hints.is_empty() {
                return vec![Explanation {
                    folder: folder.to_owned(),
                    problem: members[0].0.problem,
                    outputs: members.iter().map(|(m, _)| m.pair.output.clone()).collect(),
                    wrong,
                    hints,
                }];
            }
        }
        let subfolder = |(member, _): &&(Member, String)| {
            let mut folders = member.pair.output.ancestors().skip(1);
            folders.find(|path| path.parent() == Some(folder)).map(Path::to_owned)
        };
        let unexplained = if is_whole { members.len() } else { 0 };
        let groups = members.into_iter().chunk_by(subfolder);
        let explain = |(subfolder, members): (Option<PathBuf>, _)| {
            Some(self.explain(&subfolder?, Vec::from_iter(members), unexplained))
        };
        groups.into_iter().filter_map(explain).flatten().collect()
    }
}
