//! Reads the input and the outputs that `judge` and `checker` are given.

use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::files;
use super::locale::words;
use crate::api::Submission;
use crate::api::submission_result::Outcome;
use crate::batch;
use crate::curves::Options;
use crate::curves::method::JobLimits;
use crate::explain::Task;
use crate::report::{Words, say};
use crate::text::decode;

/// The largest input. It is held in memory, because each output is judged against it.
const MAX_INPUT_MIB: u64 = 64;
/// An output up to this size is kept whole. Only the start of a longer one is, and it gets no hint.
const KEPT_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{}", say!(words(), "file-too-large", file = self.0, mib = self.1))]
pub struct TooLarge(String, u64);

pub struct InputFile {
    pub name: String,
    text: String,
    options: Options,
    /// The words of its outputs' hints and rejections.
    words: &'static Words,
}

impl InputFile {
    pub fn read(path: &Path, options: Options, words: &'static Words) -> Result<Self> {
        let name = files::name(path);
        let max_bytes = MAX_INPUT_MIB << 20;
        let bytes = files::read_start(path, max_bytes + 1)?;
        ensure!(bytes.len() as u64 <= max_bytes, TooLarge(name, MAX_INPUT_MIB));
        let text = decode(&bytes).into_owned();
        Ok(Self { name, text, options, words })
    }

    pub fn task(&self) -> Task<'_> {
        Task { input: &self.text, options: self.options }
    }

    /// The request's item for `output`.
    pub fn submission(&self, output: Vec<u8>) -> Submission {
        let locale = self.words.locale.code().into();
        Submission { locale, ..self.options.submission(self.text.clone(), output) }
    }
}

/// As much of an output as is kept, to show it and to explain it.
pub struct Printed {
    pub text: String,
    is_whole: bool,
}

impl Printed {
    pub fn whole(&self) -> Option<&str> {
        self.is_whole.then_some(&self.text)
    }
}

/// An output whose start has been read.
pub struct OutputFile {
    name: String,
    start: Vec<u8>,
    /// `None` if the start is all of it.
    rest: Option<Box<dyn Read>>,
    max_mib: u64,
}

impl OutputFile {
    /// No more than `max_mib` will be read, so that an endless output ends too.
    pub fn open(path: &Path, max_mib: u64) -> Result<Self> {
        let name = files::name(path);
        let mut source = files::open(path)?;
        let mut start = Vec::with_capacity(4 << 10);
        let read = source.by_ref().take(KEPT_BYTES + 1).read_to_end(&mut start);
        let has_more = read.with_context(|| name.clone())? as u64 > KEPT_BYTES;
        Ok(Self { name, start, rest: has_more.then_some(source), max_mib })
    }

    /// What a program that printed nothing would have left.
    pub fn empty() -> Self {
        Self { name: String::new(), start: Vec::new(), rest: None, max_mib: 0 }
    }

    /// All its bytes, if they are few.
    pub fn whole(&self) -> Option<&[u8]> {
        self.rest.is_none().then_some(&self.start)
    }

    pub fn printed(&self) -> Printed {
        Printed { text: decode(&self.start).into_owned(), is_whole: self.rest.is_none() }
    }

    /// All its bytes, which a request must hold.
    pub fn into_bytes(self) -> Result<Vec<u8>> {
        self.read_with(|source| {
            let mut bytes = Vec::new();
            source.read_to_end(&mut bytes).map(|_| bytes)
        })
    }

    /// Judges it as it is read. Each job may use all that `limits` allow.
    pub fn judge(self, input: &InputFile, limits: JobLimits) -> Result<(Outcome, Printed)> {
        let printed = self.printed();
        let outcome = self.read_with(|source| {
            let output = BufReader::new(source);
            batch::judge_stream(input.task(), output, printed.whole(), limits, input.words)
        })?;
        Ok((outcome, printed))
    }

    fn read_with<T>(self, read: impl FnOnce(&mut dyn Read) -> std::io::Result<T>) -> Result<T> {
        let rest = self.rest.unwrap_or_else(|| Box::new(std::io::empty()));
        let mut source = self.start.chain(rest).take((self.max_mib << 20) + 1);
        let result = read(&mut source).with_context(|| self.name.clone())?;
        ensure!(source.limit() > 0, TooLarge(self.name, self.max_mib));
        Ok(result)
    }
}
