//! What one student is told, as a page or as plain text. It names nobody else.

use std::io::Write;

use anyhow::Result;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use itertools::Itertools;
use maud::html;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use crate::class::identity::Site;
use crate::class::merit::Merit;
use crate::class::row::Row;
use crate::grade::{COSTLY_FAILURES, Verdict};
use crate::report::html::{self as markup, document};
use crate::report::terminal::plain_text;
use crate::report::{Report, Words, say};
use crate::text::escape;

pub struct Feedback<'a> {
    row: &'a Row<'a>,
    words: &'a Words,
    heading: String,
    /// How the mark came about.
    reason: String,
    remarks: Vec<String>,
    report: Option<Report>,
}

impl<'a> Feedback<'a> {
    pub fn new(row: &'a Row<'a>, shows_fix: bool, words: &'a Words) -> Self {
        let mut report = row.program.map(|_| row.report(words).clone());
        if let Some(report) = report.as_mut().filter(|_| !shows_fix) {
            report.sections.retain(|section| section.edits.is_empty());
        }
        let heading = match row.mark() {
            Some(mark) => say!(words, "mark-given", mark = mark),
            None => say!(words, "mark-none"),
        };
        let by_teacher = row.note.mark.map(|_| say!(words, "mark-by-teacher"));
        let reason = by_teacher.into_iter().chain(row.reason(words)).join(" ");
        Self { row, words, heading, reason, remarks: remarks(row, words), report }
    }

    pub fn page(&self) -> String {
        let Self { row, words, .. } = self;
        let content = html! {
            h2 { (self.heading) }
            @if !self.reason.is_empty() { p { (self.reason) } }
            @if !row.note.comment.trim().is_empty() {
                h3 { (say!(words, "mark-comment")) }
                @for line in row.note.comment.lines() { p.comment { (escape(line)) } }
            }
            @for remark in &self.remarks { p.notice.faint { (escape(remark)) } }
            @if let Some(report) = &self.report { (markup::report(report, words)) }
        };
        document(&escape(&row.who.name), words, content)
    }

    fn text(&self) -> String {
        let comment = self.row.note.comment.trim();
        let comment_heading = (!comment.is_empty()).then(|| say!(self.words, "mark-comment") + ":");
        let lines = [&*self.row.who.name, &self.heading, &self.reason].into_iter();
        let lines = lines.chain(comment_heading.as_deref()).chain(comment.lines());
        let lines = lines.chain(self.remarks.iter().map(String::as_str)).map(escape).join("\n");
        format!("{lines}\n\n{}", self.report.as_ref().map(plain_text).unwrap_or_default())
    }
}

fn remarks(row: &Row, words: &Words) -> Vec<String> {
    let mut remarks = Vec::new();
    if row.program.is_some() {
        remarks.push(say!(words, "mark-file", file = row.file()));
    }
    if row.is_late() {
        remarks.push(say!(words, "mark-was-late"));
    }
    let marks =
        row.attempts.iter().filter_map(|it| it.mark(row.slip_cost)).sorted().rev().collect_vec();
    if marks.len() > 1 {
        remarks.push(say!(
            words,
            "mark-attempts",
            attempts = marks.len(),
            marks = marks.iter().join(", ")
        ));
    }
    let is_costly =
        matches!(row.report(words).verdict, Some(Verdict::TimeLimit | Verdict::MemoryLimit));
    if is_costly && matches!(row.merit(), Some(Merit::Tested { .. } | Merit::TestedByFolder { .. }))
    {
        remarks.push(say!(words, "mark-costly", costly = COSTLY_FAILURES));
    }
    remarks.extend(row.remarks(words));
    remarks
}

/// Every student's feedback, under the names that a site's bulk upload goes by.
pub struct FeedbackZip(ZipArchiveWriter<Vec<u8>>);

impl FeedbackZip {
    pub fn new() -> Self {
        Self(ZipArchiveWriter::new(Vec::new()))
    }

    pub fn add(&mut self, feedback: &Feedback) -> Result<()> {
        let who = feedback.row.who;
        // Canvas shows it under the name of the student's own source. It passes over a file whose last part
        // begins with `link`, so the name does not end with the student's.
        let (name, content) = match who.site() {
            Some(Site::Canvas) => (format!("{}_feedback.txt", who.page), feedback.text()),
            _ => (format!("{}.html", who.page), feedback.page()),
        };
        let file = self.0.new_file(&*name).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(content.as_bytes())?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.0.finish()?)
    }
}
