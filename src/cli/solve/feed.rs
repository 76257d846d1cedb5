//! Turns files into batches.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use super::label::{Aside, Label};
use crate::cli::files;
use crate::cli::locale::words;
use crate::cli::output::describe;
use crate::cli::remote::Outlet;
use crate::client::{BatchBuilder, Closed};
use crate::curves::{ALL, BuiltIn, Options, Variant};
use crate::locale::Locale;
use crate::text::{Fault, Flaw, Group, decode_stream};

pub fn feed(paths: &[PathBuf], options: Options, outlet: Outlet<Label>) -> Result<(), Closed> {
    let batcher = RefCell::new(Batcher {
        outlet,
        file: "".into(),
        problem: ALL[0],
        batch: BatchBuilder::new(ALL[0].facts().rpc),
        lines: Vec::new(),
        flaws: HashMap::new(),
        bytes: 0,
    });
    for path in paths {
        let name: Arc<str> = files::name(path).into();
        batcher.borrow_mut().file = Arc::clone(&name);
        let failure = match files::open(path) {
            Ok(file) => {
                read(file, options, &batcher).err().map(|fault| words().fault_in(&name, &fault))
            }
            Err(error) => Some(describe(&error)),
        };
        batcher.borrow_mut().send(failure.map(Aside::Failed))?;
    }
    Ok(())
}

fn read(file: impl Read, options: Options, batcher: &RefCell<Batcher>) -> Result<(), Fault> {
    let (variant, mut reader) = options.open(decode_stream(SendFirst { file, batcher }))?;
    let Variant { problem, rule, .. } = variant;
    batcher.borrow_mut().begin(problem);
    let is_english = words().locale == Locale::En;
    let mut has_noted = false;
    while let Some(group) = reader.next_group()? {
        let mut batcher = batcher.borrow_mut();
        let aside = if group.is_cut_short() {
            group
                .items()
                .find_map(|item| Some(Aside::Rejected(item.line, problem.check(item).err()?.cause)))
        } else if problem.put_items(group.records, rule, batcher.add(group)) && is_english {
            None
        } else {
            let note = batcher.check_items(group, variant, !has_noted);
            has_noted |= note.is_some();
            note.map(|note| Aside::Note(words().fault_in(&batcher.file, &note)))
        };
        if aside.is_some() {
            batcher.send(aside).map_err(|closed| {
                Flaw::Other { cause: closed.to_string() }.on_line(group.lines[0])
            })?;
        }
    }
    Ok(())
}

struct Batcher {
    outlet: Outlet<Label>,
    file: Arc<str>,
    problem: &'static dyn BuiltIn,
    batch: BatchBuilder,
    lines: Vec<u64>,
    flaws: HashMap<usize, Flaw>,
    bytes: u64,
}

impl Batcher {
    fn begin(&mut self, problem: &'static dyn BuiltIn) {
        self.problem = problem;
        self.batch = BatchBuilder::new(problem.facts().rpc);
    }

    /// Counts the items of `group`, which the caller must append.
    fn add(&mut self, group: Group) -> &mut Vec<u8> {
        self.lines.extend_from_slice(group.item_lines());
        self.batch.add_many(group.item_lines().len())
    }

    /// Points each item of the group just added at its line at fault: the server says what is wrong
    /// with an item, but only this end knows the line. Returns the first caveat, if one is wanted.
    fn check_items(&mut self, group: Group, variant: Variant, wants_caveat: bool) -> Option<Fault> {
        let first = self.lines.len() - group.item_lines().len();
        let mut caveat = None;
        for (index, item) in (first..).zip(group.items()) {
            match self.problem.check(item) {
                Err(fault) => {
                    self.lines[index] = fault.line;
                    // The server speaks English, and calls a start x and y.
                    if variant.rows_first || words().locale != Locale::En {
                        self.flaws.insert(index, variant.reword(fault).cause);
                    }
                }
                Ok(()) if wants_caveat => caveat = caveat.or_else(|| self.problem.caveat(item)),
                Ok(()) => {}
            }
        }
        caveat
    }

    fn send(&mut self, aside: Option<Aside>) -> Result<(), Closed> {
        if self.lines.is_empty() && aside.is_none() {
            return Ok(());
        }
        let room = Vec::with_capacity(self.lines.capacity());
        let lines = std::mem::replace(&mut self.lines, room);
        // An aside cuts a batch short, while most of what was read is still to come.
        let bytes = if aside.is_some() { 0 } else { std::mem::take(&mut self.bytes) };
        let label = Label {
            file: Arc::clone(&self.file),
            problem: self.problem,
            lines,
            flaws: std::mem::take(&mut self.flaws),
            bytes,
            aside,
        };
        self.outlet.send(self.batch.take(), label)
    }
}

/// Sends the items in hand before each read, which may wait for a person. So a batch is what one
/// read held: a line at a terminal, and a full buffer from a file.
struct SendFirst<'a, R> {
    file: R,
    batcher: &'a RefCell<Batcher>,
}

impl<R: Read> Read for SendFirst<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut batcher = self.batcher.borrow_mut();
        batcher.send(None).map_err(io::Error::other)?;
        self.file.read(buffer).inspect(|&bytes| batcher.bytes += bytes as u64)
    }
}
