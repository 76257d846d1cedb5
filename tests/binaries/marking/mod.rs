//! `dragon mark`, on exports as course sites make them. Most of the programs are in C.

mod attempts;
mod exports;
mod folders;
mod marks;
mod sheet;
mod worksheet;

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::path::EntryPath;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use walkdir::WalkDir;

use crate::support::*;

const RIGHT: &str = include_str!("../../programs/right/squares.list-of-directions.c");
const SLIP: &str = include_str!("../../programs/hinted/squares.last-curve-ignored.loop-from-1.c");
const OTHER_PROBLEM: &str = include_str!("../../programs/right/substrings.lowest-bit.c");
const BROKEN: &str = "int main() { 15685 }";

/// A zip archive that is being written.
struct Zip(ZipArchiveWriter<Vec<u8>>);

impl Zip {
    fn new() -> Self {
        Self(ZipArchiveWriter::new(Vec::new()))
    }

    fn file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.entry(EntryPath::conformant(name), 0o100644, content.as_ref())
    }

    /// A file whose name is stored as these very bytes, and is not marked as UTF-8.
    fn file_with_raw_name(self, name: &[u8], content: impl AsRef<[u8]>) -> Self {
        self.entry(EntryPath::verbatim(name), 0o100644, content.as_ref())
    }

    fn link(self, name: &str, target: &Path) -> Self {
        self.entry(EntryPath::conformant(name), 0o120777, target.as_os_str().as_encoded_bytes())
    }

    fn folder(mut self, name: &str) -> Self {
        self.0.new_dir(name).create().unwrap();
        self
    }

    fn entry(mut self, name: EntryPath, mode: u32, content: &[u8]) -> Self {
        let file = self.0.new_file(name).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.unix_permissions(mode).start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(content).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
        self
    }

    fn finish(self) -> Vec<u8> {
        self.0.finish().unwrap()
    }
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    files.iter().fold(Zip::new(), |zip, (name, content)| zip.file(name, content)).finish()
}

/// A name as Korean Windows writes it.
fn cp949(name: &str) -> Vec<u8> {
    encoding_rs::EUC_KR.encode(name).0.into_owned()
}

/// Moodle's name for what a student handed in, followed by `rest`.
fn moodle(student: &str, id: u32, rest: &str) -> String {
    format!("{student}_{id}_assignsubmission_file{rest}")
}

/// Marks an export of these files into the folder `out`.
fn mark(folder: &Folder, files: &[(&str, &str)], flags: &str) -> Ran {
    let command = format!("mark export.zip --out out {flags}");
    folder.write("export.zip", zipped(files)).dragon(&command, "")
}

type Row = BTreeMap<String, String>;

/// The rows of the sheet in `out`, by each student's id, or by their name if they have none.
fn rows(out: &Path) -> BTreeMap<String, Row> {
    let sheet = csv::Reader::from_path(out.join("marks.csv")).unwrap();
    let keyed = |row: Row| (row[if row["id"].is_empty() { "student" } else { "id" }].clone(), row);
    sheet.into_deserialize().map(|row| keyed(row.unwrap())).collect()
}

fn file_names(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().file_name().to_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn assert_says(ran: &Ran, words: &str) {
    assert!(ran.err.contains(words), "{ran:?}");
}

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/marked");

/// A folder with a sample of a class in `out`, and its export in `out/export`. Its students are `again`, `broken`,
/// `paper`, `right` and `slip`, from Canvas.
fn sample(format: &str) -> Folder {
    let folder = Folder::new();
    let mut copy = command("cp", "-R");
    assert!(
        copy.arg(Path::new(SAMPLES).join(format))
            .arg(folder.path("out"))
            .status()
            .unwrap()
            .success()
    );
    folder
}

fn mark_again(folder: &Folder, flags: &str) -> Ran {
    folder.dragon(&format!("mark out/export --out out {flags}"), "")
}

/// One column of the sheet in `out`, in order of ID.
fn column(folder: &Folder, name: &str) -> Vec<String> {
    rows(&folder.path("out")).into_values().map(|row| row[name].clone()).collect()
}

fn page(folder: &Folder, start: &str) -> String {
    let names = file_names(&folder.path("out/feedback"));
    let name = names.iter().find(|name| name.starts_with(start)).unwrap();
    folder.read(&format!("out/feedback/{name}"))
}

/// Requires a run to be refused with these words, and to change no file.
#[track_caller]
fn assert_refused(folder: &Folder, words: &str, run: impl FnOnce() -> Ran) {
    let all = || {
        let entries =
            WalkDir::new(folder.0.path()).sort_by_file_name().into_iter().map(Result::unwrap);
        let ours = entries.filter(|it| it.file_name() != "lock" && it.file_name() != "export.zip");
        Vec::from_iter(ours.map(|it| (fs::read(it.path()).ok(), it.into_path())))
    };
    let before = all();
    let ran = run();
    assert!(ran.code == 2 && ran.err.contains(words), "{ran:?}");
    assert!(all() == before, "{ran:?}");
}
