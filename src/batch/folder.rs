//! Weighs the outputs of a folder together, as the runs of one program.
//!
//! A mistake is named only if it predicts every output of the folder, right or wrong. A folder of
//! several programs' outputs seldom has one, so each of its subfolders is then tried in the same way.

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::curves::{Budget, BuiltIn, Hint, Options};
use crate::explain::{HINT_STEPS, Task, hints};

/// The most text of inputs and outputs that is kept. It holds over 15,000 official pairs.
const MAX_BYTES: usize = 64 << 20;
/// Each output adds the work that one output's hints may take, until this many have.
const MAX_SHARES: usize = 100;

struct Output {
    path: PathBuf,
    problem: &'static dyn BuiltIn,
    options: Options,
    input: String,
    printed: String,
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

#[derive(Default)]
pub struct FolderOutputs {
    outputs: Vec<Output>,
    bytes: usize,
    /// Outputs that were too large to keep. Nothing can be said of a folder that has one.
    left_out: Vec<PathBuf>,
}

impl FolderOutputs {
    /// Takes judged outputs in order of name. `printed` is `None` for one that was too long to keep.
    pub fn add(&mut self, path: PathBuf, task: Task, printed: Option<&str>, is_wrong: bool) {
        if let Some(problem) = task.problem()
            && let Some(printed) = printed.map(str::to_owned)
            && self.bytes + task.input.len() + printed.len() <= MAX_BYTES
        {
            self.bytes += task.input.len() + printed.len();
            let Task { input, options } = task;
            let input = input.to_owned();
            self.outputs.push(Output { path, problem, options, input, printed, is_wrong });
        } else {
            self.left_out.push(path);
        }
    }

    /// `root` is the folder that holds them all. Each problem has a thread.
    pub fn explanations(&self, root: &Path) -> Vec<Explanation> {
        let problems = self.outputs.iter().map(|it| it.problem).unique_by(|it| it.facts().name);
        std::thread::scope(|scope| {
            let search = |problem| {
                let outputs = self.outputs.iter().filter(|it| it.problem == problem).collect_vec();
                scope.spawn(move || self.explain(root, &outputs, None))
            };
            let searches = problems.map(search).collect_vec().into_iter();
            searches.flat_map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic))).collect()
        })
    }

    /// `outputs` are all those of one problem under `folder`. `tried` is how many outputs its parent
    /// had, if those were weighed in vain.
    fn explain(
        &self,
        folder: &Path,
        outputs: &[&Output],
        tried: Option<usize>,
    ) -> Vec<Explanation> {
        let wrong = outputs.iter().filter(|it| it.is_wrong).count();
        if wrong == 0 || outputs.len() < 2 {
            return Vec::new();
        }
        let is_whole = !self.left_out.iter().any(|path| path.starts_with(folder));
        // A subfolder that has all its parent's outputs has no explanation either.
        if is_whole && tried != Some(outputs.len()) {
            let hints = common_hints(outputs);
            if !hints.is_empty() {
                let problem = outputs[0].problem;
                let outputs = outputs.iter().map(|it| it.path.clone()).collect();
                return vec![Explanation { folder: folder.into(), problem, outputs, wrong, hints }];
            }
        }
        let tried = is_whole.then_some(outputs.len());
        let mut explanations = Vec::new();
        for group in outputs.chunk_by(|a, b| subfolder(folder, a) == subfolder(folder, b)) {
            if let Some(subfolder) = subfolder(folder, group[0]) {
                explanations.extend(self.explain(subfolder, group, tried));
            }
        }
        explanations
    }
}

fn common_hints(outputs: &[&Output]) -> Vec<Hint> {
    let runs =
        outputs.iter().map(|it| (Task { input: &it.input, options: it.options }, &*it.printed));
    let steps = HINT_STEPS * outputs.len().min(MAX_SHARES) as u64;
    hints(&runs.collect_vec(), &mut Budget::UNLIMITED.at_most(steps)).unwrap_or_default()
}

/// The subfolder of `folder` that holds `output`, unless that is in `folder` itself.
fn subfolder<'a>(folder: &Path, output: &'a Output) -> Option<&'a Path> {
    output.path.ancestors().skip(1).find(|path| path.parent() == Some(folder))
}
