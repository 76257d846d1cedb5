//! The table of what a class got wrong.

use std::cmp::Reverse;

use itertools::Itertools;
use maud::{Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::class::row::Row;
use crate::report::html::{section, table};
use crate::report::{Words, say};
use crate::text::escape;

/// Each known mistake with those who made it, the commonest first. Then each student whose failure has no
/// known cause, with its fix or its smallest failing input.
pub fn mistakes(rows: &[Row], words: &Words) -> Markup {
    let codes = |row: &Row| {
        row.report(words).testing.hints.iter().map(|it| it.code.clone()).unique().collect_vec()
    };
    let made = rows
        .iter()
        .flat_map(|row| codes(row).into_iter().map(move |code| (code, row)))
        .into_group_map();
    let known = made.iter().sorted_by_key(|(code, students)| (Reverse(students.len()), *code));
    let known = known.map(|(code, students)| {
        let brief = say!(words, &format!("brief-{code}"));
        vec![
            html! { (escape(&say!(words, "cause-hint", brief = brief, code = code))) },
            html! { (students.len()) },
            html! { @for (index, row) in students.iter().enumerate() {
                @if index > 0 { "; " }
                (link(row, &row.who.name_and_id()))
            } },
        ]
    });
    let unknown = rows.iter().filter(|row| {
        let report = row.report(words);
        report.verdict.is_some() && !report.is_accepted() && report.testing.hints.is_empty()
    });
    let unknown = unknown.map(|row| {
        let report = row.report(words);
        let mistake = html! {
            (report.verdict_in_words(words)) ": " (escape(&report.cause))
            @if let Some(evidence) = report.evidence() { (section(evidence, words)) }
        };
        vec![mistake, html! { "1" }, link(row, &row.who.name_and_id())]
    });
    let all = known.chain(unknown).collect_vec();
    html! { @if !all.is_empty() {
        h2 { (say!(words, "mark-mistakes")) }
        (table(&["column-mistake", "column-students", "column-who"], all.into_iter(), words))
    } }
}

/// A link to a student's page.
pub fn link(row: &Row, text: &str) -> Markup {
    let page = utf8_percent_encode(&row.who.page, NON_ALPHANUMERIC);
    html! { a href={ "feedback/" (page) ".html" } { (escape(text)) } }
}
