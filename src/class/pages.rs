//! The records as a sheet and a page for the teacher, and as a page for each student.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use maud::{Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::record::Record;
use crate::grade::COSTLY_FAILURES;
use crate::report::html::{self as markup, document, table, verdict};
use crate::report::sheet::sheet;
use crate::report::{Words, say};
use crate::text::escape;

/// A cell names no more students than this, or a class that copied one solution would fill the page.
const NAMED: usize = 30;

pub fn marks(records: &[&Record], words: &Words) -> String {
    let alike = by_code(records);
    let row = |record: &&Record| {
        let report = record.report(words);
        let if_judged =
            |number: u64| report.verdict.map(|_| number.to_string()).unwrap_or_default();
        [
            record.who.name.clone(),
            record.who.id.clone(),
            if record.who.is_late { "yes" } else { "" }.to_owned(),
            record.file.clone(),
            report.language.clone(),
            report.verdict.map_or("NOT_JUDGED".to_owned(), |verdict| verdict.to_string()),
            record.mark.map(|mark| mark.to_string()).unwrap_or_default(),
            if_judged(report.testing.tests_passed),
            if_judged(report.testing.tests),
            record.cause(words),
            same_as(record, &alike),
        ]
    };
    sheet(
        "student,id,late,file,language,verdict,mark,tests_passed,tests,cause,same_as",
        records.iter().map(row),
    )
}

/// The teacher's page: what the class got wrong, and every student's row.
pub fn index(records: &[&Record], private_tests: usize, words: &Words) -> String {
    let alike = by_code(records);
    let row = |record: &&Record| {
        let report = record.report(words);
        let who = &record.who;
        let page = utf8_percent_encode(&who.page, NON_ALPHANUMERIC);
        vec![
            html! {
                a href={ "feedback/" (page) ".html" } { (escape(&who.name)) }
                @if !who.id.is_empty() { " " span.faint { (who.id) } }
                @if who.is_late { " " span.bad { (say!(words, "mark-late")) } }
            },
            html! { @if let Some(mark) = record.mark { strong { (mark) } } },
            verdict(&report.verdict_in_words(words), report.is_accepted()),
            html! { @if record.mark.is_some() { (report.testing.tests_passed) "/" (report.testing.tests) } },
            html! { @if record.mark.is_some() { (report.private_passed) "/" (private_tests) } },
            html! { (escape(&record.cause(words))) },
            html! { (escape(&record.file)) },
            html! { (escape(&same_as(record, &alike))) },
        ]
    };
    let columns = [
        "column-student",
        "column-mark",
        "column-verdict",
        "column-public",
        "column-private",
        "column-cause",
        "column-file",
        "column-same-as",
    ];
    let content = html! {
        p { (totals(records.iter().copied(), words)) }
        (mistakes(records, words))
        h2 { (say!(words, "mark-students")) }
        (table(&columns, records.iter().map(row), words))
        p.faint { (say!(words, "mark-rule", costly = COSTLY_FAILURES)) }
    };
    document(&say!(words, "mark-title"), words, content)
}

/// How many students there are, and how they did.
pub fn totals<'a>(records: impl Iterator<Item = &'a Record>, words: &Words) -> String {
    let marks = records.map(|record| record.mark).collect_vec();
    let count = |wanted| marks.iter().filter(|&&mark| mark == wanted).count();
    say!(
        words,
        "mark-totals",
        students = marks.len(),
        full = count(Some(100)),
        unmarked = count(None)
    )
}

/// Each known mistake with those who made it, the commonest first. A failure with none goes by its verdict.
fn mistakes(records: &[&Record], words: &Words) -> Markup {
    let of_student = |record: &Record| {
        let report = record.report(words);
        let hint = |code: &str| {
            say!(words, "cause-hint", brief = say!(words, &format!("brief-{code}")), code = code)
        };
        let mut names = report.testing.hints.iter().map(|it| hint(&it.code)).unique().collect_vec();
        if names.is_empty() && report.verdict.is_some() && !report.is_accepted() {
            names.push(say!(words, "mark-other-mistake", verdict = report.verdict_in_words(words)));
        }
        names
    };
    let made = records
        .iter()
        .flat_map(|&record| of_student(record).into_iter().map(move |name| (name, record)))
        .into_group_map();
    let rows = made.iter().sorted_by_key(|(name, students)| (Reverse(students.len()), *name)).map(
        |(name, students)| {
            vec![
                html! { (name) },
                html! { (students.len()) },
                html! { (escape(&names(students.iter().copied()))) },
            ]
        },
    );
    html! { @if !made.is_empty() {
        h2 { (say!(words, "mark-mistakes")) }
        (table(&["column-mistake", "column-students", "column-who"], rows, words))
    } }
}

/// It names nobody else.
pub fn feedback(record: &Record, private_tests: usize, words: &Words) -> String {
    let report = record.report(words);
    let content = html! {
        @if let Some(mark) = record.mark {
            h2 { (say!(words, "mark-given", mark = mark)) }
            @if mark < 100 && report.was_tested() {
                p { (say!(words, "mark-scores", passed = report.testing.tests_passed, tests = report.testing.tests, private_passed = report.private_passed, private_tests = private_tests)) }
                p.faint { (say!(words, "mark-rule", costly = COSTLY_FAILURES)) }
            }
        } @else {
            h2 { (say!(words, "mark-none")) }
        }
        @if !record.file.is_empty() { p { (say!(words, "mark-file", file = escape(&record.file))) } }
        @for notice in &record.notices { p.notice { (escape(&notice.text(words))) } }
        @if record.assessment.is_some() { (markup::report(report, words)) }
    };
    document(&escape(&record.who.name), words, content)
}

fn by_code<'a>(records: &[&'a Record]) -> HashMap<&'a str, Vec<&'a Record>> {
    records
        .iter()
        .filter(|record| !record.code_digest.is_empty())
        .map(|&record| (&*record.code_digest, record))
        .into_group_map()
}

fn same_as(record: &Record, alike: &HashMap<&str, Vec<&Record>>) -> String {
    names(
        alike
            .get(&*record.code_digest)
            .into_iter()
            .flatten()
            .copied()
            .filter(|other| other.who.key != record.who.key),
    )
}

/// A name may have a comma, and two students may share one.
fn names<'a>(records: impl Iterator<Item = &'a Record>) -> String {
    let name = |(index, Record { who, .. }): (usize, &Record)| match &*who.id {
        _ if index == NAMED => "...".to_owned(),
        "" => who.name.clone(),
        id => format!("{} ({id})", who.name),
    };
    records.enumerate().take(NAMED + 1).map(name).join("; ")
}
