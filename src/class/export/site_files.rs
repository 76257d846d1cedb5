//! The files that a course site adds to an export. They are nobody's work, but some tell who and when.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use super::entry::{Entry, Kind};
use super::label::{Claim, Label};
use crate::class::identity::{Identity, Site};
use crate::text::decode_written;

/// The files of a site's own that are beside its students'.
pub const SITES_FILES: [&str; 3] = ["index.html", "grades.csv", "grades.xls"];
/// What Sakai puts in a student's folder beside the work. The first two tell its exports from others.
pub const SAKAI_FILES: [&str; 5] = [
    "Submission attachment(s)",
    "timestamp.txt",
    "comments.txt",
    "feedbackText.html",
    "Feedback Attachment(s)",
];

/// The most that is read of a receipt, and of a table of grades.
const RECEIPT_BYTES: u64 = 1 << 10;
const TABLE_BYTES: u64 = 8 << 20;

/// Blackboard's names do not show where the task ends and the user begins. A receipt's first line does:
/// `Name: Full Name (user)`.
pub fn read_receipts(claims: &mut [Option<Claim>], entries: &[Entry]) {
    let mut people = HashMap::new();
    for (claim, entry) in claims.iter().zip(entries) {
        if let Some((receipt, _)) = claim.as_ref().filter(|(label, _)| label.file.is_empty())
            && let Some(line) = start_of(entry, RECEIPT_BYTES).lines().next()
            && let Some((_, person)) = line.trim_end().split_once(": ")
            && let Some((name, user)) = person.strip_suffix(')').and_then(|it| it.rsplit_once(" ("))
        {
            people.insert(receipt.who.key.clone(), Identity::at(Site::Blackboard, name, user));
        }
    }
    relabel(claims, |label| {
        let person = people.get(&label.who.key)?.clone();
        let who = Identity { key: label.who.key.clone(), ..person };
        Some(Label { who, ..label.clone() })
    });
}

/// The rows of `grades.csv` begin with a student's two IDs, and end with whether the work was late.
pub fn read_sakais_files(claims: &mut [Option<Claim>], entries: &[Entry]) {
    let mut late = HashSet::new();
    for (claim, entry) in claims.iter_mut().zip(entries) {
        match claim {
            None if entry.path.last().is_some_and(|name| name == "grades.csv") => {
                let text = start_of(entry, TABLE_BYTES);
                let table = csv::ReaderBuilder::new().flexible(true).from_reader(text.as_bytes());
                let rows = table.into_records().flatten();
                for row in rows.filter(|row| row.iter().next_back() == Some("Late")) {
                    late.extend(row.iter().take(2).map(str::to_owned));
                }
            }
            None => {}
            Some((_, depth)) => match entry.path.get(*depth).map(String::as_str) {
                Some(name) if name == SAKAI_FILES[0] => *depth += 1,
                Some(name) if SAKAI_FILES.contains(&name) => *depth = entry.path.len(),
                _ => {}
            },
        }
    }
    relabel(claims, |label| {
        late.contains(&label.who.id).then(|| Label { is_late: true, ..label.clone() })
    });
}

fn relabel(claims: &mut [Option<Claim>], changed: impl Fn(&Label) -> Option<Label>) {
    for (label, _) in claims.iter_mut().flatten() {
        if let Some(new) = changed(label) {
            *label = new.into();
        }
    }
}

/// It is empty if the file cannot be read.
fn start_of(entry: &Entry, most: u64) -> String {
    let mut bytes = Vec::new();
    if let Kind::File(content, _) = &entry.kind {
        _ = content.open().and_then(|file| file.take(most).read_to_end(&mut bytes));
    }
    decode_written(&bytes).into_owned()
}
