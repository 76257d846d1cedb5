//! `dragon checker`: the same judging, in the words and exit codes that each host expects.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

use super::files;
use super::flags::{FormFlags, JobFlags};
use super::judging::{InputFile, OutputFile, TooLarge};
use super::output::{Exit, describe, warn};
use super::remote::{ClientRuntime, Remote};
use crate::api::submission_result::Outcome;
use crate::api::{Judgement, RejectionReason};
use crate::curves::method::JobLimits;
use crate::disk;
use crate::report::{Words, outputs};
use crate::text::escape;

/// An output that is still right after this much is wrong, so that endless blank lines end too.
const MAX_OUTPUT_MIB: u64 = 1 << 10;
/// testlib's hosts read 2 as the contestant's fault.
const TESTLIB_FAIL: u8 = 3;

const EXAMPLES: &str = "\
Examples:
  dragon checker testlib 1.in 1.out 1.ans
  dragon checker kattis 1.in 1.ans feedback/ < 1.out
  dragon checker --rule sides oj 1.in 1.out";

/// Act as the output checker of another judge
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, subcommand_value_name = "HOST", subcommand_help_heading = "Hosts")]
pub struct Checker {
    #[command(flatten)]
    form: FormFlags,
    #[command(flatten)]
    job: JobFlags,
    #[command(subcommand)]
    host: Host,
}

#[derive(clap::Subcommand)]
enum Host {
    /// testlib: exit 0 accepted, 1 wrong, 3 the jury's or the checker's fault
    Testlib {
        /// The test's input
        input: PathBuf,
        /// What the contestant printed
        output: PathBuf,
        /// The jury's answer. Unless it is empty, it is checked too
        answer: PathBuf,
        /// Write the message here, and not to stderr
        report: Option<PathBuf>,
        /// Write the report as XML
        #[arg(value_name = "-appes", allow_hyphen_values = true, ignore_case = true)]
        #[arg(value_parser = ["-appes"], hide_possible_values = true)]
        appes: Option<String>,
        /// Ignored
        #[arg(long)]
        testset: Option<String>,
        /// Ignored
        #[arg(long)]
        group: Option<String>,
    },
    /// Kattis, with the output on standard input: exit 42 accepted, 43 wrong
    Kattis {
        /// The test's input
        input: PathBuf,
        /// The jury's answer. Unless it is empty, it is checked too
        answer: PathBuf,
        /// The message is written to judgemessage.txt here
        feedback_dir: PathBuf,
        /// Ignored
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        flags: Vec<String>,
    },
    /// online-judge-tools: exit 0 accepted, 1 wrong, with the message on stdout
    Oj {
        /// The test's input
        input: PathBuf,
        /// What the contestant printed
        output: PathBuf,
        /// The jury's answer. Unless it is empty, it is checked too
        answer: Option<PathBuf>,
    },
}

/// Also the index into each host's list of words or codes.
#[derive(Clone, Copy)]
enum Ruling {
    Accepted,
    Wrong,
    Fail,
}

impl Checker {
    pub fn run(self, remote: &Remote) -> Exit {
        let (mut ruling, text) =
            self.check(remote).unwrap_or_else(|error| (Ruling::Fail, format!("{error:#}")));
        if let Err(error) = self.host.tell(ruling, &escape(&text)) {
            warn(&format!("FAIL {}", describe(&error)));
            ruling = Ruling::Fail;
        }
        let codes = match self.host {
            Host::Testlib { .. } => [0, 1, TESTLIB_FAIL],
            Host::Kattis { .. } => [42, 43, 2],
            Host::Oj { .. } => [0, 1, 2],
        };
        Exit::Other(codes[ruling as usize])
    }

    /// An error is the jury's fault or ours. Nothing in the contestant's output leads to one.
    fn check(&self, remote: &Remote) -> Result<(Ruling, String)> {
        let (input, output, answer) = self.host.files();
        // A message is written even if the check ends before these have been opened.
        [input, output].into_iter().chain(answer).for_each(files::protect);
        let reference = Reference {
            session: remote.connect()?,
            input: InputFile::read(input, self.form.options(None), Words::english())?,
            limits: self.job.limits("dragon checker"),
        };
        if let Some(answer) = answer {
            let judgement = reference.judge(OutputFile::open(answer, MAX_OUTPUT_MIB)?)?;
            let difference = judgement.first_difference.as_ref();
            let is_empty = difference.is_some_and(|d| d.answer_number == 1 && d.actual.is_empty());
            if !is_empty && let Some(fault) = reference.fault(&judgement) {
                bail!("the jury's answer is wrong: {fault}");
            }
        }
        let output = match OutputFile::open(output, MAX_OUTPUT_MIB) {
            // testlib holds the contestant to leaving an output, provided that the input is sound.
            Err(error) if matches!(self.host, Host::Testlib { .. }) => {
                reference.judge(OutputFile::empty())?;
                return Ok((Ruling::Wrong, format!("there is no output: {error:#}")));
            }
            output => output?,
        };
        let fault = match reference.judge(output) {
            Err(error) if error.is::<TooLarge>() => Some(error.to_string()),
            judgement => reference.fault(&judgement?),
        };
        Ok(match fault {
            Some(fault) => (Ruling::Wrong, fault),
            None => (Ruling::Accepted, "every answer is right".to_owned()),
        })
    }
}

impl Host {
    /// The input, the contestant's output and the jury's answer.
    fn files(&self) -> (&Path, &Path, Option<&Path>) {
        match self {
            Self::Testlib { input, output, answer, .. } => (input, output, Some(answer)),
            Self::Kattis { input, answer, .. } => (input, Path::new("-"), Some(answer)),
            Self::Oj { input, output, answer } => (input, output, answer.as_deref()),
        }
    }

    fn tell(&self, ruling: Ruling, text: &str) -> Result<()> {
        let line = format!("{} {text}\n", ["ok", "wrong answer", "FAIL"][ruling as usize]);
        match self {
            Self::Testlib { report: None, .. } => io::stderr().write_all(line.as_bytes())?,
            Self::Testlib { report: Some(report), appes: None, .. } => write(report, &line)?,
            Self::Testlib { report: Some(report), appes: Some(_), .. } => {
                let outcome = ["accepted", "wrong-answer", "fail"][ruling as usize];
                let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
                write(report, format!("<result outcome = \"{outcome}\">{text}</result>\n"))?;
            }
            Self::Kattis { feedback_dir, .. } => {
                if let Ruling::Fail = ruling {
                    warn(line.trim_end());
                }
                write(&feedback_dir.join("judgemessage.txt"), &line)?;
            }
            // The exit code is the ruling, whether or not this is read.
            Self::Oj { .. } => drop(io::stdout().write_all(line.as_bytes())),
        }
        Ok(())
    }
}

/// The host owns the file, and may allow nothing else to be made beside it.
fn write(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
    disk::overwrite(path, text.as_ref()).with_context(|| files::name(path))
}

/// Judges outputs against one input. Without a server it starts no thread, which hosts may forbid.
struct Reference {
    session: Option<ClientRuntime>,
    input: InputFile,
    limits: JobLimits,
}

impl Reference {
    fn judge(&self, output: OutputFile) -> Result<Judgement> {
        let cannot = || format!("cannot judge with the input {}", self.input.name);
        let outcome = match self.ask_server(&output).with_context(cannot)? {
            Some(outcome) => outcome,
            None => output.judge(&self.input, self.limits)?.0,
        };
        match outcome {
            Outcome::Judgement(judgement) => Ok(judgement),
            Outcome::Rejection(rejection) => Err(rejection).with_context(cannot),
        }
    }

    /// `None` if the output is left to this process: there is no server, or it is too much for it.
    fn ask_server(&self, output: &OutputFile) -> Result<Option<Outcome>> {
        let (Some(session), Some(bytes)) = (&self.session, output.whole()) else {
            return Ok(None);
        };
        let submission = self.input.submission(bytes.to_vec());
        Ok(match session.runtime.block_on(session.client.judge(submission))? {
            Outcome::Rejection(it) if it.reason() == RejectionReason::LimitExceeded => None,
            outcome => Some(outcome),
        })
    }

    /// What is wrong with an output, if anything.
    fn fault(&self, judgement: &Judgement) -> Option<String> {
        let difference = judgement.first_difference.as_ref()?;
        let hints: String = (judgement.hints.iter())
            .map(|h| format!("; consistent with {}: {}", h.code, h.explanation))
            .collect();
        Some(format!(
            "{}: expected \"{}\", found \"{}\", which differs at character {}{hints}",
            outputs::place(difference, self.input.task(), Words::english()),
            difference.expected,
            difference.actual,
            difference.character,
        ))
    }
}

/// Reports what clap found: help, the version, or an error, which testlib has its own code for.
pub fn usage_error(error: &clap::Error) -> ExitCode {
    let mut from_checker = std::env::args_os().skip_while(|word| word != "checker");
    let is_testlib_fault = error.use_stderr() && from_checker.any(|word| word == "testlib");
    if is_testlib_fault {
        let _ = write!(io::stderr(), "FAIL ");
    }
    let _ = error.print();
    ExitCode::from(if is_testlib_fault { TESTLIB_FAIL } else { error.exit_code() as u8 })
}
