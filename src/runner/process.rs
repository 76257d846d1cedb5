//! One run of one command, from its start to the end of everything that it started.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{File, FileTimes};
use std::io::{self, PipeReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::background::in_background;
use super::ending::Ending;
use super::limits::{Limits, Usage};
use super::platform::{Confinement, Tree};
use super::scratch::{Scratch, check_free_space};
use crate::error::JudgeError;
use crate::source::INPUT_FILE;
use crate::text::Text;

/// The time between samples. A program fills some tens of MiB in it.
const TICK: Duration = Duration::from_millis(10);

/// This much is kept of each end of stderr. Compilers put the cause first, and runtimes last.
const STDERR_KEPT: usize = 32 << 10;

/// How long the pipes may stay open after the run's processes have been killed.
const PIPE_PATIENCE: Duration = Duration::from_secs(30);

/// Everything about a run but its input.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    pub executable: OsString,
    pub arguments: Vec<OsString>,
    pub folder: Folder,
    /// All the variables of a command that is confined, and what it may read beside its folder.
    pub environment: HashMap<String, String>,
    pub readable: Vec<PathBuf>,
    pub limits: Limits,
    /// The input is also in [`INPUT_FILE`].
    pub has_input_file: bool,
    /// Other files that it finds in its own folder, by their names.
    pub given_files: Vec<(String, Text)>,
    /// What it leaves in this file of its own folder counts as printed.
    pub output_file: Option<String>,
}

impl Launch {
    /// A command that runs in the current folder, and is not confined.
    pub fn new(executable: OsString, arguments: Vec<OsString>, limits: Limits) -> Self {
        Self {
            executable,
            arguments,
            folder: Folder::Current,
            environment: HashMap::new(),
            readable: Vec::new(),
            limits,
            has_input_file: false,
            given_files: Vec::new(),
            output_file: None,
        }
    }
}

/// Where a command runs. In a folder other than the current one, it is confined to that folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Folder {
    /// The user's current folder, with the user's rights and variables.
    Current,
    Given(PathBuf),
    /// An empty folder that is removed afterwards.
    Own,
}

/// What a run did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    /// Exactly what it wrote. It is not serialized, because it may be large and need not be text.
    #[serde(skip)]
    pub stdout: Vec<u8>,
    /// Its middle is left out if it is long.
    pub stderr: String,
    /// `None` if this machine cannot tell: a disk that keeps no access times hides a read of `/dev/stdin`.
    pub has_read_stdin: Option<bool>,
    /// A state of this machine that may have made it fail. If it did fail, that is not held against it.
    /// Only the checker can tell whether it did, and by then a full disk may have room again.
    pub hindrance: Option<JudgeError>,
    /// An earlier try was ended by a SIGKILL that we did not send.
    pub repeats_killed_run: bool,
    /// The temporary folder that was made for it.
    pub folder: String,
    /// If a caller of `TestProgram` made the run: its id, and the caller's words for how it ended.
    #[serde(skip)]
    pub remote: Option<(i64, String)>,
}

/// Runs a command with a regular file as its stdin. Setting `is_abandoned` ends it early.
pub fn run(
    launch: &Launch,
    input: &Text,
    scratch: &Scratch,
    is_abandoned: &AtomicBool,
) -> Result<Run, JudgeError> {
    let input_path = scratch.input();
    let own_path = scratch.path();
    let stdin = input_file(&input_path, input)?;
    let own = match &launch.folder {
        Folder::Current => None,
        Folder::Given(folder) => Some(folder.as_path()),
        Folder::Own => Some(own_path.as_path()),
    };
    if launch.has_input_file {
        input.write_to(File::create(own_path.join(INPUT_FILE))?)?;
    }
    for (name, text) in &launch.given_files {
        text.write_to(File::create(own_path.join(name))?)?;
    }

    let (from_stdout, stdout) = io::pipe()?;
    let (from_stderr, stderr) = io::pipe()?;
    let mut command = command(launch, own);
    command.stdin(stdin.try_clone()?);
    command.stdout(stdout).stderr(stderr);
    let printed = Arc::new(AtomicU64::new(0));
    let stdout = in_background({
        let printed = printed.clone();
        let most = launch.limits.output;
        move || read_output(from_stdout, most, &printed)
    })?;
    let stderr = in_background(move || read_ends(from_stderr))?;

    let readable = [&launch.readable[..], &[input_path]].concat();
    let confinement = own.map(|folder| Confinement { folder, readable: &readable });
    let tree = Arc::new(Tree::spawn(command, &launch.limits, confinement)?);

    let started = Instant::now();
    let full_disk = OnceLock::new();
    let measure = |usage: &mut Usage| {
        if let Err(error) = check_free_space() {
            full_disk.get_or_init(|| error);
        }
        let sample = tree.sample();
        usage.record(sample, started.elapsed());
        usage.output = printed.load(Relaxed);
        if let (Some(folder), Some((most, _))) = (own, launch.limits.files) {
            let (count, bytes) = files_under(folder, most);
            usage.file_count = count;
            usage.file_bytes = sample.unlinked_bytes.saturating_add(bytes);
        }
        launch.limits.broken_by(usage)
    };
    let mut usage = Usage::default();
    let mut broken = None;
    let awaited = Arc::clone(&tree);
    let ended = in_background(move || awaited.wait()).inspect_err(|_| {
        tree.kill();
        let _ = tree.wait();
    })?;
    let own_ending = loop {
        match ended.recv_timeout(TICK) {
            Err(RecvTimeoutError::Timeout) => broken = broken.or_else(|| measure(&mut usage)),
            ending => break ending.map_err(io::Error::other)??,
        }
        if broken.is_some() || is_abandoned.load(Relaxed) {
            tree.kill();
        }
    };

    let held_open = |_| JudgeError::OutputHeldOpen;
    let mut stdout = stdout.recv_timeout(PIPE_PATIENCE).map_err(held_open)?;
    let stderr = stderr.recv_timeout(PIPE_PATIENCE).map_err(held_open)?;
    // A link would lead out of the folder, and a named pipe would never end.
    if let Some(path) = launch.output_file.as_ref().map(|name| own_path.join(name))
        && path.symlink_metadata().is_ok_and(|it| it.is_file())
    {
        stdout.extend(read_output(File::open(path)?, launch.limits.output, &printed));
    }
    let folder = own_path.display().to_string();
    let ending = broken.or(measure(&mut usage)).unwrap_or(own_ending);
    Ok(Run {
        ending,
        hindrance: full_disk.into_inner(),
        repeats_killed_run: false,
        usage,
        stdout,
        // The folder's name differs from one run to the next, and would make like errors look different.
        stderr: stderr.replace(&folder, "."),
        has_read_stdin: was_read(&stdin)?,
        folder,
        remote: None,
    })
}

/// Writes the input, and opens it for reading. Its access time is set far back, so a read moves it.
fn input_file(path: &Path, input: &Text) -> io::Result<File> {
    let file = File::create(path)?;
    input.write_to(&file)?;
    file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
    File::open(path)
}

/// The run shares the file's position with this process. If it opens `/dev/stdin` anew, which Windows
/// does not have, only the access time shows its read.
fn was_read(mut stdin: &File) -> io::Result<Option<bool>> {
    let was_accessed = |file: &File| io::Result::Ok(file.metadata()?.accessed()? > UNIX_EPOCH);
    if stdin.stream_position()? > 0 || was_accessed(stdin)? {
        return Ok(Some(true));
    }
    // A read of our own shows whether this disk would have recorded one.
    let _ = stdin.read(&mut [0])?;
    Ok((cfg!(windows) || was_accessed(stdin)?).then_some(false))
}

fn command(launch: &Launch, own: Option<&Path>) -> Command {
    let mut command = Command::new(&launch.executable);
    command.args(&launch.arguments);
    if let Some(folder) = own {
        command.current_dir(folder).env_clear().envs(&launch.environment);
        command.env("TMPDIR", folder).env("HOME", folder);
    }
    command
}

/// Reads to the end, or to one byte past the limit, and then sets `printed` to how much that was.
fn read_output(pipe: impl Read, most: u64, printed: &AtomicU64) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = pipe.take(most + 1).read_to_end(&mut bytes);
    printed.store(bytes.len() as u64, Relaxed);
    bytes
}

/// Reads to the end, and keeps the first and the last [`STDERR_KEPT`] bytes.
fn read_ends(mut pipe: PipeReader) -> String {
    let mut kept = Vec::new();
    let mut chunk = [0; 16 << 10];
    while let Ok(length @ 1..) = pipe.read(&mut chunk) {
        kept.extend(&chunk[..length]);
        if kept.len() > 2 * STDERR_KEPT {
            kept.drain(STDERR_KEPT..kept.len() - STDERR_KEPT);
        }
    }
    crate::text::decode(&kept).into_owned()
}

/// How many entries a folder has, counted to one past `most`, and the bytes in its files. A part that
/// cannot be listed might hold anything.
fn files_under(folder: &Path, most: usize) -> (usize, u64) {
    let mut sizes =
        WalkDir::new(folder).min_depth(1).into_iter().take(most + 1).map(|entry| entry?.metadata());
    let is_gone = |error: &walkdir::Error| {
        error.io_error().is_some_and(|it| it.kind() == io::ErrorKind::NotFound)
    };
    let total = sizes.try_fold((0, 0), |(count, bytes), metadata| match metadata {
        Ok(metadata) => Some((count + 1, bytes + metadata.len())),
        Err(error) => is_gone(&error).then_some((count, bytes)),
    });
    total.unwrap_or((most + 1, 0))
}

#[test]
#[cfg(unix)]
fn a_read_through_another_descriptor_is_seen_or_is_unknown() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    let unread = was_read(&input_file(&path, &"1".into()).unwrap()).unwrap();
    let stdin = input_file(&path, &"1".into()).unwrap();
    std::fs::read(&path).unwrap();
    assert!(matches!(
        (unread, was_read(&stdin).unwrap()),
        (Some(false), Some(true)) | (None, None)
    ));
}
