//! Finds the programs and the inputs that the user means.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;

use super::flags::Test;
use crate::assess::Submission;
use crate::cli::files;
use crate::cli::output::warn;
use crate::problem::{Case, Input, Variant};
use crate::report::{Words, say};
use crate::runner::{self, Language, command_line};
use crate::text::decode_stream;

/// How many of the files that are left out a note names.
const NAMED_FILES: usize = 5;

/// The command, or the source files that are named and those under the folders that are named. A
/// part of a folder that cannot be listed is an error among them, so that it does not stop the rest.
pub fn submissions(flags: &Test, words: &Words) -> Result<Vec<Result<Submission>>> {
    if let Some((executable, arguments)) = flags.command.split_first() {
        let path = Path::new(executable);
        if Language::of(path).is_some() && path.is_file() && !is_script(path) {
            let file = files::name(path);
            let command = command_line(&["dragon", "test", &file].map(String::from));
            bail!(say!(
                words,
                "source-as-command",
                file = file,
                command = command
            ));
        }
        ensure!(
            flags.problem.is_some(),
            say!(words, "command-needs-problem")
        );
        return Ok(vec![Ok(Submission::Command(
            executable.clone(),
            arguments.to_vec(),
        ))]);
    }
    let (mut paths, suffixes) = (Vec::new(), runner::suffixes());
    for path in &flags.sources {
        let name = files::name(path);
        if path.metadata().context(name.clone())?.is_dir() {
            let visible = files::walk(path).filter_ok(|file| !is_hidden(file, path));
            let is_other = |file: &Result<PathBuf>| {
                file.as_ref().is_ok_and(|file| Language::of(file).is_none())
            };
            let (others, found): (Vec<_>, Vec<_>) = visible.partition(is_other);
            ensure!(
                !found.is_empty(),
                say!(
                    words,
                    "no-source-in-folder",
                    folder = name,
                    suffixes = suffixes
                )
            );
            note_left_out(others.into_iter().flatten().collect(), words);
            paths.extend(found);
        } else {
            ensure!(
                Language::of(path).is_some(),
                say!(words, "not-a-source", file = name, suffixes = suffixes)
            );
            paths.push(Ok(path.clone()));
        }
    }
    Ok(paths.into_iter().map_ok(Submission::File).collect())
}

/// A file such as `solution.cpp.txt` must not vanish from a class's marks unremarked.
fn note_left_out(mut others: Vec<PathBuf>, words: &Words) {
    if !others.is_empty() {
        others.sort_by_key(|file| Language::of(&file.with_extension("")).is_none());
        warn(&say!(
            words,
            "note-left-out",
            count = others.len(),
            files = files::first_names(&others, NAMED_FILES)
        ));
    }
}

/// Such as what is under `.git`, and the `._name.cpp` that macOS adds to an archive.
fn is_hidden(file: &Path, folder: &Path) -> bool {
    let has_dot = |part: Component| part.as_os_str().as_encoded_bytes().starts_with(b".");
    file.strip_prefix(folder)
        .is_ok_and(|inner| inner.components().any(has_dot))
}

/// Whether a file says what runs it, and is named by a path as a shell needs.
fn is_script(path: &Path) -> bool {
    path.components().count() > 1 && files::read_start(path, 2).is_ok_and(|start| start == b"#!")
}

/// Each input of each NAME.in under `folder`. A file must be of one of `variants`.
pub fn own_inputs(folder: &Path, variants: &[Variant], words: &Words) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for path in files::walk(folder).filter_ok(|path| files::has_extension(path, "in")) {
        let path = path?;
        let read =
            |&variant| anyhow::Ok(Input::read_all(decode_stream(files::open(&path)?), variant));
        let readings: Vec<_> = variants.iter().map(read).try_collect()?;
        let name = files::name(&path);
        let inputs = readings
            .into_iter()
            .find_or_first(Result::is_ok)
            .transpose();
        let inputs = inputs.map_err(|fault| {
            anyhow!(say!(
                words,
                "own-input-not-official",
                fault = fault.in_file(&name)
            ))
        })?;
        cases.extend(
            inputs
                .into_iter()
                .flatten()
                .map(|input| Case::new(&name, input)),
        );
    }
    ensure!(
        !cases.is_empty(),
        say!(words, "no-own-input", folder = files::name(folder))
    );
    Ok(cases)
}
