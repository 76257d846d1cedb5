//! Reports as HTML. Every name and output goes through the template, which escapes it.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::summary::Summary;
use super::table::{Column, heading};
use super::words::{Words, say};
use crate::api::{self, Figure, Section};
use crate::explain::Verdict;
use crate::text::{decode, escape, shorten};

/// The style of every page, the practice page included.
pub const STYLE: &str = include_str!("style.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/// No more of an output is shown, since a browser would take seconds to lay it out.
const OUTPUT_CHARS: usize = 20_000;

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
pub fn page(all: &[Summary], words: &Words) -> String {
    let has_failed = |one: &Summary| one.verdict() != Some(Verdict::Accepted);
    let columns = Column::all(all);
    let row = |(index, one): (usize, &Summary)| {
        let cell = |&column: &Column| match column {
            Column::File if has_failed(one) => {
                html! { a href={ "#program-" (index) } { (column.cell(one, words)) } }
            }
            Column::Verdict => verdict(&column.cell(one, words), !has_failed(one)),
            _ => html! { (column.cell(one, words)) },
        };
        columns.iter().map(cell).collect()
    };
    let names: Vec<_> = columns.iter().map(|&column| column.into()).collect();
    let content = html! {
        (table(&names, all.iter().enumerate().map(row), words))
        @for (index, one) in all.iter().enumerate().filter(|(_, one)| has_failed(one)) {
            section.program id={ "program-" (index) } {
                h2 { (escape(&one.name)) }
                (assessment(&one.message, words))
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

/// The verdict on a program, and its cause.
pub fn assessment(assessment: &api::Assessment, words: &Words) -> Markup {
    let is_good = assessment.verdict() == api::assessment::Verdict::Accepted;
    html! { div.report {
        p.headline { (verdict(&assessment.headline, is_good)) }
        @for part in &assessment.sections { (section(part, words)) }
    } }
}

/// One run: its output beside the right one, what went wrong, and pictures of its input.
pub fn trial(trial: &api::RunProgramResponse, pictures: &[Figure], words: &Words) -> Markup {
    let output = |id, text: &str| {
        html! {
            div { h3 { (say!(words, id)) } pre.output tabindex="0" {
                (Section::lines(String::new(), &shorten(text, OUTPUT_CHARS)).body)
            } }
        }
    };
    html! { div.report {
        @if !trial.headline.is_empty() { p.headline { (verdict(&trial.headline, trial.agrees())) } }
        div.pair {
            @if let Some(run) = &trial.run { (output("trial-output", &decode(&run.output))) }
            @if !trial.expected.is_empty() { (output("trial-expected", &trial.expected)) }
        }
        @if let Some(run) = trial.run.as_ref().filter(|run| !run.error_output.is_empty()) {
            (output("trial-stderr", &decode(&run.error_output)))
        }
        @for part in &trial.sections { (section(part, words)) }
        (figures(pictures))
    } }
}

/// The practice page's script offers to use a section's input, and to go to its line.
fn section(part: &Section, words: &Words) -> Markup {
    let lines = html! { pre tabindex="0" { (part.body) } };
    html! {
        div.part data-input=[Some(&part.input).filter(|it| !it.is_empty())] data-line=[Some(part.line).filter(|&it| it > 0)] {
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

/// As an image, a picture can do nothing but be seen.
pub(super) fn figures(all: &[Figure]) -> Markup {
    html! { @if !all.is_empty() { div.figures { @for Figure { caption, svg } in all {
        figure {
            img alt="" src={ "data:image/svg+xml;base64," (BASE64_STANDARD.encode(svg)) };
            figcaption { (caption) }
        }
    } } } }
}
