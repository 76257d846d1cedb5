//! Finds the programs that the user means.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::flags::Test;
use crate::assess::Submission;
use crate::cli::files;
use crate::cli::output::warn;
use crate::report::{Words, say};
use crate::runner::command_line;
use crate::source::{Finder, Language, Languages, Listing};

/// How many of the files that are left out a note names.
const NAMED_FILES: usize = 5;

/// The command, or the source files that are named and those under the folders that are named. A
/// part of a folder that cannot be listed is an error among them, so that it does not stop the rest.
pub fn submissions(
    flags: &Test,
    languages: Languages,
    chosen: Option<&'static Language>,
    words: &Words,
) -> Result<Vec<Result<Submission>>> {
    if let Some((executable, arguments)) = flags.command.split_first() {
        let path = Path::new(executable);
        if languages.is_source(path) && path.is_file() && !is_script(path) {
            let file = files::name(path);
            let command = command_line(&["dragon", "test", &file].map(String::from));
            bail!(say!(words, "source-as-command", file = file, command = command));
        }
        ensure!(flags.problem.is_some(), say!(words, "command-needs-problem"));
        return Ok(vec![Ok(Submission::Command(executable.clone(), arguments.to_vec()))]);
    }
    let mut found = Vec::new();
    let mut finder = Finder::new(languages, chosen);
    let suffixes = languages.suffixes();
    for path in &flags.sources {
        let name = files::name(path);
        if path.metadata().context(name.clone())?.is_dir() {
            let Listing { programs, mut unknown, unused, errors } = finder.list(path);
            note_not_set_up(&mut unknown, languages, words);
            ensure!(
                !programs.is_empty() || !errors.is_empty(),
                say!(words, "no-source-in-folder", folder = name, suffixes = suffixes)
            );
            // A file such as `solution.cpp.txt` must not vanish from a class's marks unremarked.
            unknown.sort_by_key(|file| !languages.is_source(&file.with_extension("")));
            note_left_out("note-left-out", &unknown, words);
            note_left_out("note-unused", &unused, words);
            found.extend(errors.into_iter().map(|error| Err(error.into())));
            found.extend(
                programs.into_iter().map(|(path, source)| Ok(Submission::File(path, source))),
            );
        } else {
            let command =
                || command_line(&["dragon", "mark", &name, "--out", "marks"].map(String::from));
            ensure!(
                !crate::class::is_archive(path),
                say!(words, "note-use-mark", file = name, command = command())
            );
            ensure!(
                finder.language_of(path).is_some() || languages.not_set_up(path).is_some(),
                say!(words, "not-a-source", file = name, suffixes = suffixes)
            );
            found.push(Ok(Submission::File(path.clone(), finder.source(path))));
        }
    }
    Ok(found)
}

fn note_left_out(id: &str, paths: &[PathBuf], words: &Words) {
    if !paths.is_empty() {
        warn(&say!(words, id, count = paths.len(), files = files::first_names(paths, NAMED_FILES)));
    }
}

/// Names the files that are in a language which could be added, and takes them out of `unknown`.
fn note_not_set_up(unknown: &mut Vec<PathBuf>, languages: Languages, words: &Words) {
    let cause = |path: &PathBuf| languages.not_set_up(path).map(|error| words.of(&error));
    let by_cause = unknown.extract_if(.., |path| cause(path).is_some()).into_group_map_by(cause);
    for (cause, paths) in by_cause.into_iter().sorted() {
        let files = files::first_names(&paths, NAMED_FILES);
        warn(&say!(words, "note-not-set-up", files = files, cause = cause));
    }
}

/// Whether a file says what runs it, and is named by a path as a shell needs.
fn is_script(path: &Path) -> bool {
    path.components().count() > 1 && files::read_start(path, 2).is_ok_and(|start| start == b"#!")
}
