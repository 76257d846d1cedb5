//! The results as one page that needs no other file and runs no script.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::summary::Summary;
use super::table::{Column, heading};
use super::words::{Words, say};
use crate::judge::Verdict;
use crate::text::escape;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// Every name and output goes through the template, which escapes it.
pub fn page(all: &[Summary], words: &Words) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (heading(all, words)) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (heading(all, words)) }
                div.scrolls { (overview(all, words)) }
                @for (index, one) in all.iter().enumerate() {
                    @if has_failed(one) { (failure(index, one, words)) }
                }
            }
        }
    };
    page.into_string()
}

fn has_failed(one: &Summary) -> bool {
    one.verdict() != Some(Verdict::Accepted)
}

fn overview(all: &[Summary], words: &Words) -> Markup {
    let columns = Column::all(all);
    html! {
        table {
            thead { tr {
                @for column in &columns { th.number[column.is_numeric()] { (column.heading(words)) } }
            } }
            tbody { @for (index, one) in all.iter().enumerate() {
                tr.failed[has_failed(one)] { @for &column in &columns {
                    td.number[column.is_numeric()] {
                        @if column == Column::File && has_failed(one) {
                            a href={ "#program-" (index) } { (column.cell(one, words)) }
                        } @else {
                            (column.cell(one, words))
                        }
                    }
                } }
            } }
        }
    }
}

fn failure(index: usize, one: &Summary, words: &Words) -> Markup {
    let message = &one.message;
    html! {
        section id={ "program-" (index) } {
            h2 { (escape(&one.name)) }
            p.verdict { (message.headline) }
            div.words { @for part in &message.sections {
                @if part.body.is_empty() {
                    p { (part.title) }
                } @else {
                    @if !part.title.is_empty() { h3 { (part.title) } }
                    @if part.is_prose {
                        @for line in part.body.lines() { p { (line) } }
                    } @else {
                        pre { (part.body) }
                    }
                }
            } }
            // As an image, a picture can do nothing but be seen.
            @if !message.svg.is_empty() {
                img alt=(say!(words, "picture-description"))
                    src={ "data:image/svg+xml;base64," (BASE64_STANDARD.encode(&message.svg)) };
            }
        }
    }
}
