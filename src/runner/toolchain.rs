//! Finds a language's compiler or interpreter as the user's shell would, and then its real path.
//!
//! What a version manager puts on the PATH needs the user's variables and home folder. Builds and runs
//! have neither, so it is asked once, unconfined, where the real tool is.

use std::collections::HashMap;
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use itertools::Itertools;

use super::limits::MIB;
use super::platform;
use crate::error::JudgeError;
use crate::source::Language;
use crate::text::decode;

/// Variables that would make a tool say more than it is asked, or refuse to start.
const DISTURBING: &str = "JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS JDK_JAVAC_OPTIONS _JAVA_OPTIONS NODE_OPTIONS FORCE_COLOR GOFLAGS";
/// How long a tool may take to answer.
const PATIENCE: Duration = Duration::from_secs(60);
/// The folders of an installation that hold its code, as opposed to its user's data.
const INSTALLED: [&str; 6] = ["lib", "lib32", "lib64", "libexec", "include", "bin"];
/// What Homebrew has beside those. Its `var` and the rest of its `etc` may hold a user's data.
const HOMEBREW: [&str; 2] = ["Cellar", "etc/ld.so.cache"];

pub struct Toolchain {
    pub language: &'static Language,
    /// The tool's real path, and any further words that its variable gave.
    pub command: Vec<String>,
    /// The toolchain that this one `needs`, if that is installed.
    pub needed: Option<Box<Toolchain>>,
    /// What the tool says of its version, if its flags or its cache depend on that.
    pub version: String,
    /// The folders of further installations that the tool has said it is made of.
    prefixes: Vec<PathBuf>,
    /// The tools on the PATH and the real one, as they were when it was found.
    stamps: Vec<Stamp>,
}

/// A file's path, size and time, one of which an upgrade changes.
#[derive(PartialEq)]
pub struct Stamp(PathBuf, Option<(u64, Option<SystemTime>)>);

impl Stamp {
    fn of(path: PathBuf) -> Self {
        let state = path.metadata().ok().map(|it| (it.len(), it.modified().ok()));
        Self(path, state)
    }

    /// The stamps of a language's tools, where the user's shell would find them now.
    pub fn of_tools(language: &Language) -> Vec<Self> {
        let found = commands(language).into_iter().flat_map(|command| which::which(&command[0]));
        found.map(Self::of).collect()
    }
}

impl Toolchain {
    /// The first of the language's tools that is installed, and that can say where it is.
    pub async fn find(
        language: &'static Language,
        needed: Option<Self>,
    ) -> Result<Self, JudgeError> {
        let commands = commands(language);
        let mut broken = None;
        for mut command in commands.clone() {
            let Ok(found) = which::which(&command[0]).map(std::path::absolute) else {
                continue;
            };
            let mut stamps = Stamp::of_tools(language);
            let (real, prefixes) = match real_path(language, &found?).await {
                Ok(paths) => paths,
                Err(cause) => {
                    broken.get_or_insert(broken_tool(language, &command, &cause));
                    continue;
                }
            };
            command[0] = real.display().to_string();
            stamps.push(Stamp::of(real));
            let needed = needed.map(Box::new);
            let mut toolchain =
                Self { language, command, needed, version: String::new(), prefixes, stamps };
            if language.has_cache || !language.flags_for_version.is_empty() {
                toolchain.version = toolchain.ask_version().await;
            }
            return Ok(toolchain);
        }
        Err(broken.unwrap_or_else(|| JudgeError::MissingTool {
            tool: commands[0].join(" "),
            install: language.install.as_ref().unwrap_or(&commands[0][0]).clone(),
            variable: language.variable.as_deref().unwrap_or("none").to_owned(),
        }))
    }

    /// Whether a tool has been upgraded, removed or installed since this one was found.
    pub fn has_changed(&self) -> bool {
        let mut stamps = Stamp::of_tools(self.language);
        stamps.push(Stamp::of(self.command[0].clone().into()));
        stamps != self.stamps || self.needed.as_ref().is_some_and(|needed| needed.has_changed())
    }

    /// All that the tool prints about its version.
    pub async fn ask_version(&self) -> String {
        let usual = ["--version".to_owned()];
        let flags = self.language.version.as_ref().map_or(&usual[..], |template| &template.0);
        let mut command = tokio::process::Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .args(flags)
            .env("PATH", self.search_path())
            .env("LC_ALL", "C");
        ask(command).await.unwrap_or_default()
    }

    /// The folder that the tool is in.
    pub fn bin(&self) -> &Path {
        Path::new(&self.command[0]).parent().unwrap_or(Path::new(""))
    }

    fn search_path(&self) -> String {
        let own =
            self.needed.iter().map(|needed| needed.bin()).chain([self.bin()]).map(Path::to_owned);
        std::env::join_paths(own.chain(platform::system_path()))
            .unwrap_or_default()
            .display()
            .to_string()
    }

    /// Every variable that a build or a run has, beside those that name its own folder.
    pub fn environment(&self) -> HashMap<String, String> {
        let kept = platform::SYSTEM_VARIABLES
            .iter()
            .filter_map(|&name| Some((name, std::env::var(name).ok()?)));
        let fixed = [
            ("PATH", &*self.search_path()),
            // In an ASCII locale, Java cannot open the file of a class that is named in Hangul.
            ("LC_ALL", "C.UTF-8"),
            // Each thread's own heap would reserve 64 MiB of what `ulimit -v` allows.
            ("MALLOC_ARENA_MAX", "2"),
            // A compiler cache is in the user's home folder.
            ("CCACHE_DISABLE", "1"),
            // Each installation keeps this file somewhere else, and Node fails if it may not read it.
            ("OPENSSL_CONF", "/dev/null"),
        ]
        .map(|(name, value)| (name, value.to_owned()));
        let own = self.language.environment.iter().map(|(name, value)| (&**name, value.clone()));
        kept.chain(fixed).chain(own).map(|(name, value)| (name.to_owned(), value)).collect()
    }

    /// What a confined process must be able to read for the tool to work: the paths in its command,
    /// and the code of the installation that it belongs to.
    pub fn readable(&self) -> Vec<PathBuf> {
        let named =
            self.command.iter().filter_map(|word| Some(PathBuf::from(&word[word.find('/')?..])));
        let mut paths = named.collect_vec();
        let tool = PathBuf::from(&self.command[0]);
        let real = platform::without_links(&tool);
        let bins = [&tool, &real].into_iter().filter_map(|path| path.parent());
        let around = bins.filter(|bin| bin.ends_with("bin")).filter_map(Path::parent);
        // Homebrew keeps each package in a folder of its own in its Cellar, and links them all from
        // the folders beside that. Its programs use the libraries of other packages.
        let homebrew = real.ancestors().find(|it| it.ends_with("Cellar")).and_then(Path::parent);
        paths.extend(homebrew.iter().flat_map(|it| HOMEBREW.map(|name| it.join(name))));
        for prefix in around.chain(homebrew).chain(self.prefixes.iter().map(|it| &**it)) {
            // A home folder's own `bin` and `lib` belong to no one tool.
            if std::env::home_dir().is_some_and(|home| home == prefix) {
                continue;
            }
            let folders =
                INSTALLED.into_iter().chain(self.language.reads.iter().map(|name| &**name));
            paths.extend(folders.map(|name| prefix.join(name)));
            // A cross compiler keeps its headers and libraries in a folder named after its target.
            let entries = prefix.read_dir().into_iter().flatten().flatten();
            paths.extend(
                entries
                    .filter(|it| it.file_name().to_string_lossy().contains("-linux-"))
                    .map(|it| it.path()),
            );
        }
        paths.extend(self.needed.iter().flat_map(|needed| needed.readable()));
        paths.into_iter().filter(|path| path.exists()).unique().collect()
    }
}

/// The error for a tool that has failed, and printed this. Where this process has a cap on its memory,
/// that is the likeliest reason.
pub fn broken_tool(language: &Language, command: &[String], printed: &str) -> JudgeError {
    let tool = command.join(" ");
    let install = language.install.as_ref().unwrap_or(&command[0]).clone();
    let cause = printed.trim().lines().take(3).join(" ");
    match platform::memory_cap() {
        Some(bytes) => JudgeError::MemoryCap { tool, cause, mib: bytes / MIB },
        None => JudgeError::BrokenTool { tool, install, cause },
    }
}

/// The commands to try, each as its words. A variable may hold several, as in `CXX="ccache g++"`.
fn commands(language: &Language) -> Vec<Vec<String>> {
    let chosen = language.variable.as_ref().and_then(|name| std::env::var(name).ok());
    match chosen.filter(|value| !value.trim().is_empty()) {
        Some(chosen) if Path::new(&chosen).is_file() => vec![vec![chosen]],
        Some(chosen) => vec![chosen.split_whitespace().map(str::to_owned).collect()],
        None => language.tools.iter().map(|tool| vec![tool.clone()]).collect(),
    }
}

/// The real tool, and the folders that further lines of its answer name. The error is what the tool
/// printed in place of an answer.
async fn real_path(language: &Language, found: &Path) -> Result<(PathBuf, Vec<PathBuf>), String> {
    // A compiler may go by the name of the link that starts it, so its path is kept as it is.
    if language.real.is_empty() {
        return Ok((behind_snap(found).unwrap_or_else(|| found.to_owned()), Vec::new()));
    }
    let mut printed = String::new();
    if !language.ask.0.is_empty() {
        let mut command = tokio::process::Command::new(found);
        command.args(&language.ask.0);
        printed = ask(command).await?;
    }
    let mut lines = printed.lines();
    let answer = lines.find_map(|line| Some(line.split_once(&language.answer_after)?.1));
    let answer = answer.unwrap_or_default().trim();
    let prefixes = lines.map(PathBuf::from).take_while(|path| path.is_absolute() && path.is_dir());

    let found = platform::without_links(&behind_snap(found).unwrap_or_else(|| found.to_owned()));
    let prefix = found.ancestors().nth(2).unwrap_or(&found).display().to_string();
    let paths = language
        .real
        .iter()
        .map(|path| PathBuf::from(path.replace("{answer}", answer).replace("{prefix}", &prefix)));
    // A link is kept here too, since Python finds its virtual environment by the link that starts it.
    let real = paths
        .flat_map(|path| [path.with_added_extension(EXE_EXTENSION), path])
        .find(|path| path.is_file());
    Ok((real.unwrap_or(found), prefixes.collect()))
}

/// A snap's command is a link `bin/SNAP.TOOL`, or `bin/SNAP`, to the launcher `snap`, which cannot work
/// in the sandbox. The tool itself is in `SNAP/current/bin`, beside that `bin`.
fn behind_snap(command: &Path) -> Option<PathBuf> {
    let target = |link: &PathBuf| Some(link.with_file_name(link.read_link().ok()?));
    let links = std::iter::successors(Some(command.to_owned()), target).take(8);
    let (link, _) = links.tuple_windows().find(|(_, target)| target.ends_with("snap"))?;
    let name = link.file_name()?.to_str()?;
    let (snap, tool) = name.split_once('.').unwrap_or((name, name));
    let path = link.ancestors().nth(2)?.join(snap).join("current/bin").join(tool);
    path.is_file().then_some(path)
}

/// What a tool prints, stdout first. It is an error if the tool fails.
async fn ask(mut command: tokio::process::Command) -> Result<String, String> {
    DISTURBING.split(' ').fold(&mut command, |command, name| command.env_remove(name));
    command
        .env("GOTOOLCHAIN", "local")
        .env("MALLOC_ARENA_MAX", "2")
        .stdin(Stdio::null())
        .kill_on_drop(true);
    let output = tokio::time::timeout(PATIENCE, command.output())
        .await
        .map_err(|error| error.to_string())?;
    let output = output.map_err(|error| error.to_string())?;
    let printed = decode(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() { Ok(printed) } else { Err(printed) }
}
