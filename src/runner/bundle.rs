//! Builds many versions of a program at once, and runs them cheaply. A copy in a bundle does not run quite as it
//! would alone, so such a run can only rule a version out.
//!
//! Where a process is slow to start, one run of a *host* does many jobs. Its stdin has three fields for each,
//! and a NUL after every field: the copy, its CPU time in milliseconds, and its input. It answers each with a
//! line: `=` and the output in Base64, `!` for a crash, or `~` if the time ran out. It may instead end at any
//! job, and then a new host does the rest.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use futures_util::future::try_join_all;
use futures_util::stream::{self, StreamExt, TryStreamExt};
use itertools::Itertools;

use super::builder::Builder;
use super::ending::Ending;
use super::limits::Limits;
use super::platform;
use super::pool::Pool;
use super::program::Program;
use crate::error::JudgeError;
use crate::source::{COPY, Family, Manner, Source, SourceFile, bundle};
use crate::text::{Text, decode};

/// A compiler may stop before it has looked at every copy, so one build does not always show all that are refused.
const MOST_BUILDS: usize = 4;
/// The exit code of a host whose job has run out of time.
const TIMED_OUT: i32 = 124;
/// The time that a host has for itself, beside that of its jobs.
const HOST_TIME: Duration = Duration::from_secs(2);
/// A host is not started for fewer jobs than this, while another could take them.
const JOBS_PER_HOST: usize = 24;
/// A host is given no more jobs once their inputs are this long.
const HOST_INPUT_BYTES: usize = 8 << 20;

/// This many runs are under way or waiting for each slot of the pool, so that one that hangs leaves none idle.
const ORDERS_PER_SLOT: usize = 6;

pub struct Bundle {
    program: Program,
    is_hosted: bool,
    /// By its number, each version that was built, with what names it to the program.
    handles: BTreeMap<usize, Option<String>>,
}

/// One run of the version that has this number.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub version: usize,
    pub input: &'a Text,
    pub time: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Printed(String),
    Crashed,
    TimedOut,
}

/// How a bundle is built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Recipe {
    pub manner: Manner,
    pub is_sanitized: bool,
}

impl Bundle {
    /// Builds the numbered `versions`, less those that the compiler refuses. `None` if it refuses the first,
    /// which is known to build by itself.
    pub async fn build(
        mut versions: Vec<(usize, Source)>,
        recipe: Recipe,
        limits: Limits,
        builder: &Builder,
    ) -> Result<Option<Self>, JudgeError> {
        for (_, source) in versions.iter_mut().filter(|_| platform::HAS_NARROW_LONG) {
            *source = source.with_wide_long().unwrap_or_else(|| source.clone());
        }
        let (first, Source { language, .. }) = versions[0];
        let host = host(language.family);
        for _ in 0..MOST_BUILDS {
            let (staged, handles) = bundle(&versions, host.clone(), recipe.manner);
            let error =
                match builder.build_bundle(language, &staged, limits, recipe.is_sanitized).await? {
                    Ok(program) => {
                        let numbers = versions.iter().map(|(number, _)| *number);
                        let handles = numbers.zip(handles.into_iter().map(Some)).collect();
                        return Ok(Some(Self { program, is_hosted: host.is_some(), handles }));
                    }
                    Err(error) => error,
                };
            let refused = copies_named_in(&error.all_messages);
            if refused.is_empty() || refused.contains(&first) {
                break;
            }
            versions.retain(|(number, _)| !refused.contains(number));
        }
        Ok(None)
    }

    /// One version, which has been built in the ordinary way.
    pub fn of_one(number: usize, program: Program) -> Self {
        Self { program, is_hosted: false, handles: [(number, None)].into() }
    }

    pub fn has(&self, version: usize) -> bool {
        self.handles.contains_key(&version)
    }

    /// The reply to each job, in order. The bundle must have their versions.
    pub async fn run(&self, jobs: &[Job<'_>], pool: &Pool) -> Result<Vec<Reply>, JudgeError> {
        if self.is_hosted {
            let share = jobs.len().div_ceil(pool.size() as usize).max(JOBS_PER_HOST);
            let shares = jobs.chunks(share).map(|jobs| self.run_in_hosts(jobs, pool));
            Ok(try_join_all(shares).await?.concat())
        } else {
            // The pool is first come first served, so another program's run must not find all of these before it.
            let runs = jobs.iter().map(|job| self.run_by_itself(job, pool)).collect_vec();
            stream::iter(runs).buffered(ORDERS_PER_SLOT * pool.size() as usize).try_collect().await
        }
    }

    fn with_time(&self, time: Duration) -> Program {
        self.program.clone().under(Limits { time, ..self.program.limits() })
    }

    async fn run_by_itself(&self, job: &Job<'_>, pool: &Pool) -> Result<Reply, JudgeError> {
        let mut program = self.with_time(job.time);
        program.launch.arguments.extend(self.handles[&job.version].iter().map(Into::into));
        let run = program.run(pool, job.input, false).await?;
        Ok(match run.ending {
            Ending::Finished => Reply::Printed(decode(&run.stdout).into_owned()),
            ending => unfinished(&ending),
        })
    }

    async fn run_in_hosts(&self, jobs: &[Job<'_>], pool: &Pool) -> Result<Vec<Reply>, JudgeError> {
        let mut replies = Vec::new();
        while let mut left @ [_, ..] = &jobs[replies.len()..] {
            let mut request = String::new();
            for (index, job) in left.iter().enumerate() {
                if request.len() >= HOST_INPUT_BYTES {
                    left = &left[..index];
                    break;
                }
                let handle = self.handles[&job.version].as_deref().unwrap_or_default();
                request += &format!("{handle}\0{}\0{}\0", job.time.as_millis(), job.input.whole()?);
            }
            let host = self.with_time(HOST_TIME + left.iter().map(|job| job.time).sum());
            let run = host.run(pool, &request.into(), false).await?;
            let lines =
                run.stdout.split_inclusive(|&byte| byte == b'\n').filter(|it| it.ends_with(b"\n"));
            let mut new = lines.map(read_reply).collect_vec();
            // The job that was under way has ended the host, unless the replies before it were too long.
            if new.is_empty() || !matches!(run.ending, Ending::Finished | Ending::Output { .. }) {
                new.push(unfinished(&run.ending));
            }
            replies.extend(new.into_iter().take(left.len()));
        }
        Ok(replies)
    }
}

fn host(family: Family) -> Option<SourceFile> {
    let (path, text) = match family {
        Family::Python => ("dragon_host.py", include_str!("hosts/host.py")),
        Family::JavaScript => ("dragon_host.cjs", include_str!("hosts/host.cjs")),
        Family::Java => ("DragonHost.java", include_str!("hosts/DragonHost.java")),
        _ => return None,
    };
    Some(SourceFile { path: path.to_owned(), text: text.into() })
}

fn copies_named_in(messages: &str) -> HashSet<usize> {
    let number = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    let errors =
        messages.lines().filter(|line| !line.contains("note: ") && !line.starts_with("Note: "));
    errors.flat_map(|line| line.split(COPY).skip(1).filter_map(number)).collect()
}

fn read_reply(line: &[u8]) -> Reply {
    match line.trim_ascii_end() {
        [b'=', output @ ..] if let Ok(output) = BASE64_STANDARD.decode(output) => {
            Reply::Printed(decode(&output).into_owned())
        }
        b"~" => Reply::TimedOut,
        _ => Reply::Crashed,
    }
}

fn unfinished(ending: &Ending) -> Reply {
    let is_out_of_time = ending.is_time_out() || *ending == Ending::ExitCode { code: TIMED_OUT };
    if is_out_of_time { Reply::TimedOut } else { Reply::Crashed }
}
