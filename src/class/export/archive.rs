//! Lists a zip or a tar. Which it is goes by its bytes, since browsers unpack and rename what they download.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use encoding_rs::UTF_8;
use flate2::bufread::GzDecoder;
use itertools::Itertools;
use oem_cp::code_table::DECODING_TABLE_CP437;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{FileReader, ZipArchive, ZipFileHeaderRecord};
use tar::EntryType;
use unicode_normalization::UnicodeNormalization;

use super::entry::{Content, Entry, Kind, Quota};
use crate::class::notice::Notice;
use crate::text::encoding_of_written;

const GZIP_START: [u8; 2] = [0x1f, 0x8b];
/// A tar has these bytes at this offset.
const TAR_SIGN: ([u8; 5], u64) = (*b"ustar", 257);
/// The most for a long name in a tar, which is read into memory. It is also the most that a zip can have.
const LONGEST_NAME: u64 = 64 << 10;
const UNICODE_PATH: ExtraFieldId = ExtraFieldId::new(0x7075);

/// An entry whose name is still as its archive has it.
struct Member {
    name: Vec<u8>,
    /// The archive says that the name is UTF-8.
    is_utf8: bool,
    kind: Kind,
}

pub fn is_compressed(file: &File) -> bool {
    has_at(file, GZIP_START, 0)
}

fn has_at<const N: usize>(mut file: &File, sign: [u8; N], offset: u64) -> bool {
    let mut found = [0; N];
    let read = file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut found));
    file.rewind().and(read).is_ok() && found == sign
}

/// The same bytes, inflated if they are a gzip stream.
pub fn decompressed<'a>(reader: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut reader = BufReader::new(reader);
    Ok(if reader.fill_buf()?.starts_with(&GZIP_START) {
        Box::new(GzDecoder::new(reader))
    } else {
        Box::new(reader)
    })
}

/// Everything in a zip, or in a tar that is not compressed. The user knows it as `name`.
pub fn list_archive(file: File, name: &str, quota: &mut Quota) -> Result<Vec<Entry>, Notice> {
    let mut members = Vec::new();
    let mut refusal = Ok(());
    let add = |member: Member| {
        refusal = quota.take(member.name.split(|byte| matches!(byte, b'/' | b'\\')));
        members.push(member);
        refusal.is_ok()
    };
    list_members(file, add).map_err(|error| Notice::unreadable(name, error))?;
    refusal?;
    // Alone, a short name may be valid in the wrong encoding.
    let unmarked = members.iter().filter(|it| !it.is_utf8).map(|it| &it.name[..]);
    let decode = decoder_for(&unmarked.collect_vec().join(&b'\n'));
    let entries = members.into_iter().map(|Member { name, is_utf8, kind }| {
        entry(&if is_utf8 { String::from_utf8_lossy(&name) } else { decode(&name) }, kind)
    });
    Ok(entries.filter(|entry| !entry.path.is_empty()).collect())
}

/// Calls `add` for each member, until it returns false.
fn list_members(file: File, add: impl FnMut(Member) -> bool) -> io::Result<()> {
    if has_at(&file, TAR_SIGN.0, TAR_SIGN.1) {
        list_tar(&file, add)
    } else {
        list_zip(file, add).map_err(io::Error::other)
    }
}

fn list_zip(file: File, mut add: impl FnMut(Member) -> bool) -> Result<(), rawzip::Error> {
    let mut buffer = vec![0; rawzip::MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
    let zip = Arc::new(ZipArchive::from_file(file, &mut buffer)?);
    let mut records = zip.entries(&mut buffer);
    while let Some(record) = records.next_entry()? {
        let kind = if record.mode().is_symlink() {
            Kind::Link
        } else if record.flags().is_encrypted() {
            Kind::Encrypted
        } else {
            let content =
                Content::InZip(Arc::clone(&zip), record.wayfinder(), record.compression_method());
            Kind::File(content, record.uncompressed_size_hint())
        };
        let unicode = unicode_path(&record);
        let is_utf8 = unicode.is_some() || record.flags().is_utf8();
        let name = unicode.unwrap_or_else(|| record.file_path().as_bytes().to_vec());
        if !add(Member { name, is_utf8, kind }) {
            break;
        }
    }
    Ok(())
}

/// The field has a version, the CRC of the ordinary name, and the name in UTF-8. If the CRC differs, a
/// tool that does not know the field has renamed the entry.
fn unicode_path(record: &ZipFileHeaderRecord) -> Option<Vec<u8>> {
    let (_, field) = record.extra_fields().find(|(id, _)| *id == UNICODE_PATH)?;
    let crc = rawzip::crc32(record.file_path().as_bytes()).to_le_bytes();
    let name = field.strip_prefix(&[1])?.strip_prefix(&crc)?;
    (!name.is_empty()).then(|| name.to_vec())
}

fn list_tar(mut file: &File, mut add: impl FnMut(Member) -> bool) -> io::Result<()> {
    let reader = Arc::new(FileReader::from(file.try_clone()?));
    let length = file.metadata()?.len();
    // The library reads the members that describe others whole, so their sizes are checked first.
    for member in tar::Archive::new(file).entries_with_seek()?.raw(true) {
        let member = member?;
        let is_description = matches!(
            member.header().entry_type(),
            EntryType::GNULongName | EntryType::GNULongLink | EntryType::XHeader
        );
        if is_description && member.size() > LONGEST_NAME {
            return Err(io::ErrorKind::InvalidFilename.into());
        }
    }
    file.rewind()?;
    for member in tar::Archive::new(file).entries_with_seek()? {
        let member = member?;
        let start = member.raw_file_position();
        let end = start.saturating_add(member.size());
        let unreadable = |kind: io::ErrorKind| Kind::Unreadable(kind.to_string());
        let kind = match member.header().entry_type() {
            EntryType::XGlobalHeader => continue,
            EntryType::Directory => Kind::Folder,
            EntryType::Link | EntryType::Symlink => Kind::Link,
            EntryType::Regular if end > length => unreadable(io::ErrorKind::UnexpectedEof),
            EntryType::Regular => {
                Kind::File(Content::InTar(Arc::clone(&reader), start..end), member.size())
            }
            _ => unreadable(io::ErrorKind::Unsupported),
        };
        if !add(Member { name: member.path_bytes().into_owned(), is_utf8: false, kind }) {
            break;
        }
    }
    Ok(())
}

/// The decoder for some of these `names`. CP437, which is a zip's own encoding, is not one that the detector
/// knows. Its accented letters mostly stand alone, while a Korean or Chinese character takes two bytes.
fn decoder_for(names: &[u8]) -> impl Fn(&[u8]) -> Cow<'_, str> + use<> {
    let encoding = encoding_of_written(names);
    let runs = names.split(u8::is_ascii).filter(|run| !run.is_empty());
    let alone = runs.clone().filter(|run| run.len() == 1).count();
    let is_cp437 = encoding != UTF_8 && 2 * alone > runs.count();
    move |name| {
        if is_cp437 {
            oem_cp::decode_string_complete_table(name, &DECODING_TABLE_CP437).into()
        } else {
            encoding.decode_without_bom_handling(name).0
        }
    }
}

fn entry(name: &str, kind: Kind) -> Entry {
    // Old versions of PowerShell write backslashes.
    let name = name.replace('\\', "/").nfc().collect::<String>();
    let path = name.split('/').filter(|part| !matches!(*part, "" | ".")).map_into().collect_vec();
    if matches!(name.as_bytes(), [b'/', ..] | [_, b':', b'/', ..]) {
        // An absolute name is in nobody's folder.
        Entry { path: vec!["..".to_owned(), path.join("/")], kind: Kind::Escaping }
    } else if path.iter().any(|part| part == "..") {
        Entry { path, kind: Kind::Escaping }
    } else {
        Entry { path, kind: if name.ends_with('/') { Kind::Folder } else { kind } }
    }
}
