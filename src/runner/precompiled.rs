//! The header that most C++ solutions begin with, compiled once for all of them.
//!
//! It is compiled from our own text, in the sandbox, and kept in the user's cache. A submission's
//! compiler may read it, and nothing more.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tokio::sync::OnceCell;

use super::cache;
use super::compile::{Build, HEADER};
use super::pool::Pool;
use super::source::Source;

const INCLUDE: &str = "#include <bits/stdc++.h>";
/// Compiling the header takes as long as this many programs, so it waits until that many have come.
const WORTH_IT: usize = 3;

/// The header of one language, with sanitizers or without.
#[derive(Default)]
pub struct Precompiled {
    asked: AtomicUsize,
    /// `None` if it could not be made.
    made: OnceCell<Option<PathBuf>>,
}

impl Precompiled {
    /// The folder that has the header, if the build can use one.
    pub async fn folder_for(&self, build: Build<'_>, pool: &Pool) -> Option<PathBuf> {
        let is_gcc = build.toolchain.version.contains("Free Software Foundation");
        if !(build.source.language.precompiles && is_gcc && begins_with_it(build.source)) {
            return None;
        }
        let kept =
            cache::path(build.toolchain, (&build.source.language.build.0, build.is_sanitized))?;
        if kept.is_dir() {
            return Some(kept);
        } else if self.asked.fetch_add(1, Relaxed) + 1 < WORTH_IT {
            return None;
        }
        self.made
            .get_or_init(async || make(build, pool, &kept).await.map(|()| kept.clone()))
            .await
            .clone()
    }
}

/// Nothing may come before the header, since a macro or a pragma could change its meaning.
fn begins_with_it(source: &Source) -> bool {
    let code = source.code_of(source.entry());
    let first =
        code.lines().map(|line| line.replace([' ', '\t'], "")).find(|line| !line.is_empty());
    source.files.len() == 1 && first == Some(INCLUDE.replace(' ', ""))
}

async fn make(build: Build<'_>, pool: &Pool, kept: &Path) -> Option<()> {
    let source = Source::new("usual", build.source.language, format!("{INCLUDE}\n").as_bytes());
    let built = Build { source: &source, is_header: true, ..build }
        .run(&pool.with_budget(None))
        .await
        .ok()?
        .ok()?;
    let folder = built.build_folder.as_ref()?.scratch.path();
    let made = folder.join(cache::FOLDER);
    std::fs::create_dir_all(&made).ok()?;
    std::fs::rename(
        folder.join(format!("program{}", std::env::consts::EXE_SUFFIX)),
        made.join(format!("{HEADER}.gch")),
    )
    .ok()?;
    std::fs::write(made.join(HEADER), &*source.entry().text).ok()?;
    // Another process may have been quicker.
    let _ = cache::keep(&made, kept);
    kept.is_dir().then_some(())
}
