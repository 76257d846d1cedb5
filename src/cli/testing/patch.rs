//! `dragon test --patch`.

use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::cli::files;
use crate::cli::locale::words;
use crate::cli::output::warn;
use crate::disk;
use crate::report::{Report, patch, say};

/// Writes every fix to one file. A fix that cannot be a patch is an error, and does not stop the others.
pub fn write(path: &Path, reports: &[Report]) -> Result<()> {
    let here = Path::new(".").canonicalize()?;
    let mut diffs = Vec::new();
    let mut patched = Vec::new();
    let mut result = Ok(());
    for fix in reports.iter().filter_map(Report::fix) {
        let by_file = fix.edits.iter().chunk_by(|edit| &edit.file);
        let diff = |(name, edits): (&String, _)| {
            let real = Path::new(name).canonicalize().with_context(|| name.clone())?;
            let refusal = |id| say!(words(), id, file = name);
            let within = real.strip_prefix(&here).ok().with_context(|| refusal("patch-outside"))?;
            // Two programs may share a file, and each fix was checked by itself.
            anyhow::ensure!(!patched.contains(&real), refusal("patch-shared"));
            let relative = within.iter().map(|part| part.to_string_lossy()).join("/");
            let diff = patch(&relative, &disk::read(&real)?, &Vec::from_iter(edits));
            Ok((diff.with_context(|| refusal("patch-unfit"))?, real))
        };
        match by_file.into_iter().map(diff).collect::<Result<(Vec<_>, Vec<_>)>>() {
            Ok((own, files)) => {
                diffs.extend(own);
                patched.extend(files);
            }
            Err(error) => result = result.and(Err(error)),
        }
    }
    if !diffs.is_empty() {
        files::write(path, diffs.concat())?;
        warn(&say!(words(), "patch-saved", file = files::name(path)));
    } else if result.is_ok() {
        warn(&say!(words(), "patch-none", file = files::name(path)));
    }
    result
}
