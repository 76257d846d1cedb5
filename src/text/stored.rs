//! An input or an answer, which stays in its file if it is long.

use std::any::Any;
use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{self, BufWriter, Read, Write};
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{Deserialize, Serialize};

use super::words::encoding_of_start;

/// No more of a file is kept in memory.
pub const HELD_BYTES: usize = 16 << 10;

/// It dereferences to the part that is in memory, which is enough to show it. Whatever runs or checks
/// a program needs [`Text::whole`] or [`Text::write_to`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Text {
    start: Arc<str>,
    /// Set if there is more than the start.
    file: Option<Stored>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Stored {
    path: OsString,
    bytes: u64,
    /// Dropping the last of these removes a temporary file.
    #[serde(skip)]
    owner: Option<Arc<dyn Any + Send + Sync>>,
}

impl Text {
    /// Saved text, in whatever encoding and with whatever line ends, as a judge would have it: in UTF-8, with
    /// a line feed after every line.
    pub fn tidied(bytes: &[u8]) -> Self {
        let mut tidied = Vec::new();
        tidy(bytes, &mut tidied).expect("both are in memory");
        Self::from(&*String::from_utf8_lossy(&tidied))
    }

    /// The same for a file.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let bytes = file.metadata()?.len();
        let mut start = Vec::new();
        if bytes <= HELD_BYTES as u64 {
            file.take(bytes).read_to_end(&mut start)?;
            return Ok(Self::tidied(&start));
        }
        tidy(file.take(HELD_BYTES as u64), &mut start)?;
        let file = Stored { path: std::path::absolute(path)?.into(), bytes, owner: None };
        Ok(Self { start: String::from_utf8_lossy(&start).into(), file: Some(file) })
    }

    /// The same text, which keeps the owner of its file alive.
    pub fn kept_by(mut self, owner: Arc<dyn Any + Send + Sync>) -> Self {
        self.file.iter_mut().for_each(|file| file.owner = Some(Arc::clone(&owner)));
        self
    }

    /// Whether all of it is in memory.
    pub fn is_held(&self) -> bool {
        self.file.is_none()
    }

    /// The bytes in all of it.
    pub fn size(&self) -> u64 {
        self.file.as_ref().map_or(self.start.len() as u64, |file| file.bytes)
    }

    pub fn whole(&self) -> io::Result<Cow<'_, str>> {
        if self.is_held() {
            return Ok(Cow::from(&*self.start));
        }
        let mut bytes = Vec::with_capacity(self.size() as usize + 1);
        self.write_to(&mut bytes)?;
        Ok(String::from_utf8(bytes).map_err(io::Error::other)?.into())
    }

    /// Whether they are the same text, wherever each is kept. A file is read only if their starts agree.
    pub fn reads_as(&self, other: &Self) -> io::Result<bool> {
        let [one, another] = [self, other].map(|it| it.start.bytes().take(HELD_BYTES / 8));
        Ok(one.eq(another) && self.whole()? == other.whole()?)
    }

    /// Writes all of it, a piece at a time.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        match &self.file {
            None => out.write_all(self.start.as_bytes()),
            Some(file) => tidy(File::open(&file.path)?, out),
        }
    }
}

/// The encoding is told by the first piece that is not plain ASCII.
fn tidy(mut source: impl Read, out: impl Write) -> io::Result<()> {
    let mut lines = LineFeeds { out: BufWriter::new(out), last: b'\n' };
    let mut piece = Vec::new();
    while source.by_ref().take(HELD_BYTES as u64).read_to_end(&mut piece)? > 0 && piece.is_ascii() {
        lines.write_all(&piece)?;
        piece.clear();
    }
    source.by_ref().take(HELD_BYTES as u64).read_to_end(&mut piece)?;
    let encoding = encoding_of_start(&piece, piece.len() < 2 * HELD_BYTES);
    let mut decoded =
        DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(piece.chain(source));
    io::copy(&mut decoded, &mut lines)?;
    if !matches!(lines.last, b'\n' | b'\r') {
        lines.write_all(b"\n")?;
    }
    lines.flush()
}

/// Passes on what is written to it, with a line feed for each CR LF and each lone CR.
struct LineFeeds<W> {
    out: W,
    last: u8,
}

impl<W: Write> Write for LineFeeds<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for part in bytes.split_inclusive(|&byte| byte == b'\r') {
            let rest =
                if self.last == b'\r' { part.strip_prefix(b"\n").unwrap_or(part) } else { part };
            match rest.strip_suffix(b"\r") {
                Some(line) => self.out.write_all(line).and_then(|()| self.out.write_all(b"\n"))?,
                None => self.out.write_all(rest)?,
            }
            self.last = part[part.len() - 1];
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.start
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self { start: text.into(), file: None }
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::from(&*text)
    }
}

impl PartialEq for Stored {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl Eq for Stored {}

impl Hash for Stored {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved_and_however_long_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("1.in");
    for lines in [1, 3, HELD_BYTES] {
        let clean = "333\n".repeat(lines) + &"1 안녕하세요 여러분\n\n22\n".repeat(lines);
        let utf_16 = format!("\u{feff}{clean}");
        for saved in [
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            format!("\u{feff}{}", clean.trim_end()).into_bytes(),
            encoding_rs::EUC_KR.encode(&clean).0.into_owned(),
            utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ] {
            std::fs::write(&path, saved).unwrap();
            let text = Text::of_file(&path).unwrap();
            assert_eq!(text.is_held(), lines < HELD_BYTES);
            assert!(text.whole().unwrap() == clean, "{lines} lines");
        }
    }
    assert_eq!(&*Text::tidied(b""), "");
}
