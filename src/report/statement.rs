//! A problem's statement, with its limits and its worked examples.
//!
//! The catalogue has each statement once, in a small part of Markdown: paragraphs, `## headings`,
//! `` `code` `` and TeX between dollar signs.

use std::sync::LazyLock;

use itertools::Itertools;
use maud::{Markup, html};
use regex_lite::{Captures, Regex};

use super::html::{document, figures};
use super::terminal::{TITLE, sections};
use super::words::{Words, say};
use super::{markdown, section};
use crate::api::{self, Figure};
use crate::curves::{Input, Rule, Statement, Variant, growth};
use crate::runner::{MIB, ProblemLimits};
use crate::source::{Language, Languages};
use crate::text::shorten;

/// The columns to which a terminal's paragraphs are wrapped.
const WIDTH: usize = 80;
/// The last generation that a small picture can show.
const LAST_DRAWN: u8 = 9;

pub fn title(variant: Variant, words: &Words) -> String {
    say!(words, &format!("title-{}", variant.problem.facts().name))
}

pub fn markdown(Variant { problem, rule, rows_first }: Variant, words: &Words) -> String {
    let id = format!("statement-{}", problem.facts().name);
    say!(words, &id, by_sides = rule == Rule::Sides, rows_first = rows_first) + "\n"
}

/// The statement for a package.
pub fn packaged(variant: Variant, words: &Words) -> Statement {
    let title = title(variant, words);
    let examples = variant.examples();
    let example = |(number, input): (usize, &Input)| {
        let block =
            |id, text| format!("\n## {}\n\n```\n{text}```\n", say!(words, id, number = number));
        block("example-input", input.to_string()) + &block("example-output", input.answers())
    };
    Statement {
        locale: words.locale.code(),
        text: markdown(variant, words),
        examples: (1..).zip(&examples).map(example).collect(),
        html: document(
            &title,
            words,
            html! { (markdown::html(&markdown(variant, words))) (examples_as_html(variant, words)) },
        ),
        title,
    }
}

/// What `dragon problem` prints.
pub fn text(variant: Variant, languages: Languages, words: &Words) -> String {
    let paragraph = |line: &str| match line.strip_prefix("## ") {
        Some(heading) => format!("{TITLE}{heading}{TITLE:#}"),
        None => textwrap::fill(&plain(line).replace(['$', '`'], ""), WIDTH),
    };
    let statement = markdown(variant, words).lines().map(paragraph).join("\n");
    let mut text = format!("{TITLE}{}{TITLE:#}\n\n{statement}\n", title(variant, words));

    text += &limits(languages, None, words);

    let solution = variant.problem.diagnosis().solution(variant.rule);
    for (number, input) in (1..).zip(variant.examples()) {
        let mut workings = input
            .items()
            .filter_map(|item| solution.working(item, variant.rows_first, &|it| words.of(&it)));
        let parts = [
            section::lines(say!(words, "example-input", number = number), &input.to_string()),
            section::lines(say!(words, "example-output", number = number), &input.answers()),
            section::lines(say!(words, "working"), &workings.join("\n")),
        ];
        text += &format!("\n{}", sections(&parts));
    }
    text
}

/// The limits of each language, for a terminal. `own` are those of a problem that is not built in.
pub(super) fn limits(languages: Languages, own: Option<ProblemLimits>, words: &Words) -> String {
    let all = languages.all().map(|it| language(it, languages, own)).collect_vec();
    let limits = |it: &api::Language| {
        say!(words, "language-limits", seconds = it.cpu_seconds, mib = it.memory_mib)
    };
    let mut lines = all.iter().map(limits).unique().map(|shared| {
        format!(
            "{shared}: {}",
            all.iter().filter(|it| limits(it) == shared).map(|it| &it.name).join(", ")
        )
    });
    format!("\n{}", sections(&[section::lines(say!(words, "limits"), &lines.join("\n"))]))
}

/// A language as the proto describes it, without its version.
pub fn language(
    language: &'static Language,
    languages: Languages,
    own: Option<ProblemLimits>,
) -> api::Language {
    let limits = own.map_or(language.limits(), |it| language.limits_for(it));
    api::Language {
        name: language.name.clone(),
        version: String::new(),
        cpu_seconds: limits.time.as_secs_f64(),
        memory_mib: (limits.memory.unwrap_or(0) / MIB) as i64,
        suffix: languages.suffix_for(language).to_owned(),
    }
}

/// The statement on the practice page, where a script shows one generation at a time.
pub fn for_practice(variant: Variant, words: &Words) -> Markup {
    let generations =
        (0..=LAST_DRAWN).map(|number| generation(variant, number, words)).collect_vec();
    html! {
        h2 { (title(variant, words)) }
        (markdown::html(&markdown(variant, words)))
        h3 { (say!(words, "generations")) }
        div #generations {
            label { (say!(words, "generation-chooser")) input type="range" min="0" max=(LAST_DRAWN) value="3"; }
            (figures(&generations))
        }
        (examples_as_html(variant, words))
    }
}

fn generation(variant: Variant, number: u8, words: &Words) -> Figure {
    let caption = match variant.problem.spelling(number) {
        Some(text) => say!(words, "generation-spelled", number = number, text = shorten(&text, 47)),
        None => say!(words, "generation-drawn", number = number, segments = 1 << number),
    };
    growth(number, caption, &|it| words.of(&it))
}

fn examples_as_html(variant: Variant, words: &Words) -> Markup {
    let solution = variant.problem.diagnosis().solution(variant.rule);
    html! { @for (number, input) in (1..).zip(variant.examples()) {
        (example_as_html(number, &input.to_string(), &input.answers(), words))
        @for item in input.items() { (figures(&solution.figures(item, variant.rows_first, &|it| words.of(&it)))) }
    } }
}

pub(super) fn example_as_html(number: usize, input: &str, answer: &str, words: &Words) -> Markup {
    html! { div.pair {
        div { h3 { (say!(words, "example-input", number = number)) } pre.example tabindex="0" { (input) } }
        div { h3 { (say!(words, "example-output", number = number)) } pre tabindex="0" { (answer) } }
    } }
}

/// Puts plain text for the commonest TeX, which is all that the built-in statements use.
pub(super) fn plain(line: &str) -> String {
    static TEX: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\[a-z]+|10\^9").expect("the pattern is valid"));
    let symbol = |tex: &Captures| {
        match &tex[0] {
            r"\le" | r"\leq" => "≤",
            r"\ge" | r"\geq" => "≥",
            r"\ne" | r"\neq" => "≠",
            r"\times" => "×",
            r"\dots" | r"\ldots" | r"\cdots" => "…",
            "10^9" => "1,000,000,000",
            other => other,
        }
        .to_owned()
    };
    TEX.replace_all(line, symbol).into_owned()
}
