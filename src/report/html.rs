//! Reports as HTML. Every name and output goes through the template, which escapes it.

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::fix::{Sign, signed};
use super::table::{Column, heading, rows_and_rest};
use super::worded::Report;
use super::words::{Words, say};
use crate::api::{Figure, Section};
use crate::text::escape;

/// The style of every page, the practice page included.
pub const STYLE: &str = include_str!("style.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/// A page that needs no other file, and runs no script.
pub fn document(title: &str, words: &Words, content: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(words.locale.code()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body { main.document { h1 { (title) } (content) } }
        }
    };
    page.into_string()
}

/// The page of `dragon test --html`: a table, and the report of each program that failed.
pub fn page(all: &[&Report], words: &Words) -> String {
    let (all, rest) = &rows_and_rest(all, words);
    let columns = Column::all(all);
    let row = |(index, one): (usize, &&Report)| {
        let cell = |&column: &Column| match column {
            Column::File if !one.is_accepted() => {
                html! { a href={ "#program-" (index) } { (column.cell(one, words)) } }
            }
            Column::Verdict => verdict(&column.cell(one, words), one.is_accepted()),
            _ => html! { (column.cell(one, words)) },
        };
        columns.iter().map(cell).collect()
    };
    let names: Vec<_> = columns.iter().map(|&column| column.into()).collect();
    let content = html! {
        (table(&names, all.iter().enumerate().map(row), words))
        @if let Some(rest) = rest { (section(rest, words)) }
        @for (index, one) in all.iter().enumerate().filter(|(_, one)| !one.is_accepted()) {
            section.program id={ "program-" (index) } {
                h2 { (escape(&one.name)) }
                (report(one, words))
            }
        }
    };
    document(&heading(all, words), words, content)
}

/// Each column is named by the id of its heading, which is also the class of its cells. On a narrow
/// screen, a row becomes a card with a label before each cell.
pub fn table(columns: &[&str], rows: impl Iterator<Item = Vec<Markup>>, words: &Words) -> Markup {
    let headings: Vec<_> = columns.iter().map(|id| (id, say!(words, id))).collect();
    html! {
        table {
            thead { tr { @for (id, heading) in &headings { th class=(id) scope="col" { (heading) } } } }
            tbody { @for row in rows { tr {
                @for ((id, heading), cell) in headings.iter().zip(row) { td class=(id) data-label=(heading) { (cell) } }
            } } }
        }
    }
}

pub fn verdict(text: &str, is_good: bool) -> Markup {
    html! { strong.good[is_good].bad[!is_good] { (text) } }
}

/// The verdict on a program, its fix, and its cause.
pub fn report(report: &Report, words: &Words) -> Markup {
    under_headline(report, report.sections.iter().sorted_by_key(|it| it.edits.is_empty()), words)
}

pub fn under_headline<'a>(
    report: &Report,
    parts: impl Iterator<Item = &'a Section>,
    words: &Words,
) -> Markup {
    html! { div.report {
        p.headline { (verdict(&report.headline, report.is_accepted())) }
        @for part in parts { (section(part, words)) }
    } }
}

/// The practice page's script makes a button of each `data-` attribute.
pub fn section(part: &Section, words: &Words) -> Markup {
    let lines = html! { pre tabindex="0" {
        @if part.edits.is_empty() {
            (in_columns(&part.body))
        } @else {
            @for (sign, line) in signed(&part.body, &part.edits) {
                @match sign {
                    Sign::Dropped => del { (line) },
                    Sign::Added => ins { (line) },
                    Sign::Kept => (line),
                }
                "\n"
            }
        }
    } };
    let named = (part.line > 0).then(|| [part.line].iter().chain(&part.other_lines).join(" "));
    html! {
        div.part
            data-input=[Some(&part.input).filter(|it| !it.is_empty())]
            data-line=[named]
            data-language=[Some(&part.advised_language).filter(|it| !it.is_empty())]
            data-variant=[part.advised_variant.as_ref().map(|it| serde_json::json!(it))]
        {
            @if part.body.is_empty() && part.figures.is_empty() {
                p { (part.title) }
            } @else {
                @if !part.title.is_empty() { h3 { (part.title) } }
                @if part.is_prose {
                    @for line in part.body.lines() { p { (line) } }
                } @else if part.figures.is_empty() {
                    (lines)
                } @else {
                    (figures(&part.figures))
                    @if !part.body.is_empty() { details { summary { (say!(words, "working-as-text")) } (lines) } }
                }
            }
        }
    }
}

/// A terminal gives a Korean letter two columns, and a browser's font gives it less. The lines are laid out for
/// a terminal, so each run of such letters is given its width there.
fn in_columns(text: &str) -> Markup {
    let runs = text.chars().chunk_by(|letter| letter.width() == Some(2));
    html! { @for (is_wide, letters) in &runs {
        @let run = String::from_iter(letters);
        @if is_wide { span.wide style={ "width:" (run.width()) "ch" } { (run) } } @else { (run) }
    } }
}

/// As an image, a picture can do nothing but be seen.
pub fn figures(all: &[Figure]) -> Markup {
    html! { @if !all.is_empty() { div.figures { @for Figure { caption, svg } in all {
        figure {
            img alt="" src={ "data:image/svg+xml;base64," (BASE64_STANDARD.encode(svg)) };
            figcaption { (caption) }
        }
    } } } }
}
