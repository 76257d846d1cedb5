//! A fix as a unified diff of a file's own bytes, so that its encoding and its line ends stay as they are.

use encoding_rs::Encoding;
use itertools::Itertools;
use similar::TextDiff;

use crate::api::Edit;
use crate::text::encoding_of_written;

/// The diff that makes `edits` in the file at `path`, which has these bytes. `None` if a line that is to be
/// changed is not among them as `patch` would read it.
pub fn patch(path: &str, bytes: &[u8], edits: &[&Edit]) -> Option<Vec<u8>> {
    let encoding = encoding_of_written(bytes);
    let (mark, text) = bytes.split_at(Encoding::for_bom(bytes).map_or(0, |(_, length)| length));
    let mut lines = lines_of(text).into_iter().map(<[u8]>::to_vec).collect_vec();
    let usual_end = if lines.first()?.ends_with(b"\r\n") { "\r\n" } else { "\n" };
    for edit in edits {
        let line = lines.get_mut(usize::try_from(edit.line).ok()?.checked_sub(1)?)?;
        let end = line.strip_prefix(&*encoding.encode(&edit.before).0)?;
        matches!(end, b"" | b"\n" | b"\r\n").then_some(())?;
        let after = edit.after.replace('\n', usual_end);
        *line =
            if after.is_empty() { Vec::new() } else { [&*encoding.encode(&after).0, end].concat() };
    }
    let patched = [mark, &lines.concat()].concat();

    // The tab ends a name that has spaces.
    let name = |side| match path.contains(|c: char| c.is_control() || c == '"') {
        true => serde_json::json!(format!("{side}/{path}")).to_string(),
        false => format!("{side}/{path}\t"),
    };
    let mut diff = format!("--- {}\n+++ {}\n", name('a'), name('b')).into_bytes();
    let (old, new) = (lines_of(bytes), lines_of(&patched));
    let lines = TextDiff::configure().newline_terminated(true).diff_slices(&old, &new);
    // Only a hunk's own writer keeps bytes that are not UTF-8.
    lines.unified_diff().iter_hunks().try_for_each(|hunk| hunk.to_writer(&mut diff)).ok()?;
    Some(diff)
}

fn lines_of(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').collect()
}
