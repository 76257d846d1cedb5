//! The header that most C++ solutions begin with, compiled once for all of them.
//!
//! It is compiled from our own text, in the sandbox, and kept in the user's cache. A submission's
//! compiler may read it, and nothing more.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tokio::sync::Mutex;

use super::cache;
use super::compile::{Build, HEADER, Header};
use super::pool::Pool;
use crate::source::Source;

const INCLUDED: &str = "<bits/stdc++.h>";
/// Compiling the header takes as long as this many programs, so it waits until that many have come.
const WORTH_IT: u64 = 3;

/// The header of one language, with sanitizers or without.
#[derive(Default)]
pub struct Precompiled {
    /// Whether it could not be made. This is locked while it is being made.
    has_failed: Mutex<bool>,
}

impl Precompiled {
    /// The folder that has the header, if the build can use one.
    pub async fn folder_for(&self, build: Build<'_>, pool: &Pool) -> Option<PathBuf> {
        let is_gcc = build.toolchain.version.contains("Free Software Foundation");
        let Source { language, files, .. } = build.source;
        // Nothing may come before the header, since a macro or a pragma could change its meaning.
        let can_use_it = files.len() == 1 && build.source.begins_by_including(INCLUDED);
        if !(language.precompiles && is_gcc && can_use_it) {
            return None;
        }
        let kept = cache::path(build.toolchain, (&language.build.0, build.is_sanitized))?;
        let tally = kept.with_extension("asked");
        if kept.is_dir() {
            return Some(kept);
        } else if count_one_more(&tally).ok()? < WORTH_IT {
            return None;
        }
        let mut has_failed = self.has_failed.lock().await;
        if !*has_failed && !kept.is_dir() {
            *has_failed = make(build, pool, kept.clone()).await.is_none();
            _ = fs::remove_file(tally);
        }
        kept.is_dir().then_some(kept)
    }
}

/// The file has a byte for each program, since a student judges one program in each process.
fn count_one_more(tally: &Path) -> io::Result<u64> {
    fs::create_dir_all(tally.parent().unwrap_or(tally))?;
    let mut file = File::options().create(true).append(true).open(tally)?;
    file.write_all(b".")?;
    Ok(file.metadata()?.len())
}

async fn make(build: Build<'_>, pool: &Pool, kept: PathBuf) -> Option<PathBuf> {
    let text = format!("#include {INCLUDED}\n");
    let source = Source::new("usual", build.source.language, text.as_bytes());
    let build = Build { source: &source, header: Header::BeingMade, ..build };
    let folder = build.run(&pool.with_budget(None)).await.ok()?.ok()?.build_folder?;
    let made = folder.path().join(cache::FOLDER);
    fs::create_dir_all(&made).ok()?;
    fs::rename(folder.binary(), made.join(HEADER).with_added_extension("gch")).ok()?;
    fs::write(made.join(HEADER), text).ok()?;
    cache::keep(&made, kept)
}
