//! The kinds of part that a report has. Their texts are safe to show in a terminal.

use itertools::Itertools;

use super::cause::{compiler_messages, located};
use super::outputs::comparison;
use super::words::{Words, say};
use crate::api::{Hint, Section};
use crate::assess::Stop;
use crate::problem::{Folder, Objection};
use crate::runner::{Advice, CompileError};
use crate::source::{Diagnostic, Opening, PYTHON_2};
use crate::text::{escape, shorten};

const LINE_CHARS: usize = 140;

pub fn lines(title: String, body: &str) -> Section {
    let line = |line: &str| escape(&line.replace('\t', "    "));
    Section { title: escape(&title), body: body.lines().map(line).join("\n"), ..Section::default() }
}

pub fn prose(title: String, body: &str) -> Section {
    Section { is_prose: true, ..lines(title, body) }
}

/// The first `most` lines of `text`, with `...` wherever something is left out.
pub fn quoting(title: String, text: &str, most: usize) -> Section {
    let more = text.lines().nth(most).map(|_| "...".to_owned());
    lines(
        title,
        &text.lines().take(most).map(|line| shorten(line, LINE_CHARS)).chain(more).join("\n"),
    )
}

/// Each message, above the line of source that it is about.
pub fn diagnostics(title: String, all: &[Diagnostic]) -> Section {
    let mut lines =
        all.iter().map(|it| format!("{}\n  {}", located(it), it.code).trim_end().to_owned());
    pointing_to(all, quoting(title, &lines.join("\n"), usize::MAX))
}

/// The same section, pointing to the first of these places and to the others in its file.
fn pointing_to<'a>(places: impl IntoIterator<Item = &'a Diagnostic>, section: Section) -> Section {
    let mut places =
        places.into_iter().filter(|it| it.line > 0).unique_by(|&it| (&it.file, it.line));
    let Some(first) = places.next() else {
        return section;
    };
    Section {
        file: first.file.clone(),
        line: first.line as i64,
        other_lines: places.filter(|it| it.file == first.file).map(|it| it.line as i64).collect(),
        ..section
    }
}

fn of_advice(advice: &Advice, words: &Words) -> Section {
    let section = prose(words.of(advice), "");
    match advice {
        Advice::CppInC => Section { advised_language: "c++".into(), ..section },
        Advice::Python2 { .. } => Section { advised_language: PYTHON_2.into(), ..section },
        Advice::InvisibleCharacter { file, line, .. } => {
            Section { file: file.clone(), line: *line as i64, ..section }
        }
        _ => section,
    }
}

pub fn hint(hint: &Hint, words: &Words) -> Section {
    prose(say!(words, "hint", code = hint.code, brief = words.brief(&hint.code)), &hint.explanation)
}

/// The ways in which a folder is not judged as its format would have it.
pub fn notes_on(folder: &Folder, words: &Words) -> Vec<String> {
    let contents = folder.contents().into_iter();
    let notes = contents
        .flat_map(|it| [("note-scoring", it.is_scoring), ("note-no-checker", it.lacks_checker)]);
    notes.filter(|(_, holds)| *holds).map(|(id, _)| say!(words, id)).collect()
}

/// What a checker has found wrong with an output, if it has said anything.
pub fn of_objection(objection: &Objection, words: &Words) -> Option<Section> {
    match objection {
        Objection::Differs(difference) => {
            let title = say!(words, "first-difference", number = difference.answer_number);
            let is_number = difference.expected.parse::<f64>().is_ok();
            let points =
                !is_number && !difference.expected.is_empty() && !difference.actual.is_empty();
            Some(lines(title, &comparison(difference, points, words)))
        }
        Objection::Spacing { token } => {
            Some(prose(say!(words, "wrong-spacing", number = token), ""))
        }
        Objection::Said(said) if said.is_empty() => None,
        Objection::Said(said) => Some(lines(say!(words, "checker-says"), said)),
    }
}

pub fn of_opening(Opening { place, .. }: &Opening, words: &Words) -> Section {
    let title = say!(words, "opens-file", file = place.file, line = place.line);
    pointing_to([place], quoting(title, &place.code, 1))
}

pub fn of_compile_error(error: &CompileError, words: &Words) -> Vec<Section> {
    let advice = error.advice.iter().map(|advice| of_advice(advice, words));
    let messages = lines(String::new(), &compiler_messages(error, words));
    advice.chain([pointing_to(error.first_error.iter().chain(&error.places), messages)]).collect()
}

/// The exception, signal or limit that ended a run, after its usual cause if one fits.
pub fn of_stop(stop: &Stop, title: String, words: &Words) -> Vec<Section> {
    let advice = stop.advice.iter().map(|advice| of_advice(advice, words));
    let ending = match &stop.exception {
        Some(exception) => diagnostics(title, std::slice::from_ref(exception)),
        None => lines(title, &words.of(stop.ending)),
    };
    advice.chain([ending]).collect()
}
