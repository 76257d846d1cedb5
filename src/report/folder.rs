//! What is said of a problem that is a folder: its statement, and whether it is sound.

use itertools::Itertools;
use maud::{Markup, html};
use pulldown_cmark::{Event, Options, Parser};

use super::terminal::{self, TITLE};
use super::words::{Words, say};
use super::{Report, markdown, section, statement};
use crate::api::GetProblemResponse;
use crate::assess::{Checked, Soundness};
use crate::problem::{Caveat, Folder, Refusal, Test};
use crate::runner::{MIB, ProblemLimits};
use crate::source::Languages;
use crate::text::escape;

/// The most lines of a sample that a terminal shows, and the most inputs whose refusal it does.
const SAMPLE_LINES: usize = 200;
const NAMED_REFUSALS: usize = 10;

/// What `dragon problem` prints.
pub fn text(
    folder: &Folder,
    samples: &[Test],
    limits: ProblemLimits,
    languages: Languages,
    words: &Words,
) -> String {
    let code = words.locale.code();
    let markdown =
        folder.statement(code).map_or_else(|| say!(words, "no-statement"), with_plain_formulas);
    let markdown = section::lines(String::new(), markdown.trim()).body;
    let mut text = format!("{TITLE}{}{TITLE:#}\n\n{markdown}\n", escape(folder.title(code)));
    text += &statement::limits(languages, Some(limits), words);
    for (number, test) in (1..).zip(samples) {
        let parts =
            [("example-input", &test.input), ("example-output", &test.answer)].map(|(id, text)| {
                section::quoting(say!(words, id, number = number), text, SAMPLE_LINES)
            });
        text += &format!("\n{}", terminal::sections(&parts));
    }
    text + &section::notes_on(folder, words).iter().map(|note| format!("\n{note}\n")).join("")
}

/// Markdown reads well enough in a terminal, but for its formulas.
fn with_plain_formulas(markdown: &str) -> String {
    let mut text = String::new();
    let mut copied = 0;
    for (event, span) in Parser::new_ext(markdown, Options::ENABLE_MATH).into_offset_iter() {
        if let Event::InlineMath(formula) | Event::DisplayMath(formula) = event {
            text.extend([&markdown[copied..span.start], &statement::plain(&formula)]);
            copied = span.end;
        }
    }
    text + &markdown[copied..]
}

/// The statement on the practice page.
pub fn for_practice(problem: &GetProblemResponse, words: &Words) -> Markup {
    let GetProblemResponse { title, statement: text, examples, link, .. } = problem;
    html! {
        h2 { (title) }
        @if text.is_empty() { p { (say!(words, "no-statement")) } } @else { (markdown::html(text)) }
        @if !link.is_empty() { p { a href=(link) target="_blank" { (say!(words, "statement-elsewhere")) } } }
        @for (number, example) in (1..).zip(examples) {
            (statement::example_as_html(number, &example.input, &example.answer, words))
        }
    }
}

/// What `dragon problem --check` prints: a line for each thing that was checked, and the conclusion.
pub fn soundness(folder: &Folder, soundness: &Soundness, words: &Words) -> String {
    let Soundness { prepared, caveats, validation, solutions } = soundness;
    let problem = &prepared.problem;
    let fixed = folder.contents().map_or(0, |it| it.tests.len());
    let line = |sentence: String| section::prose(sentence, "");
    let mut parts = vec![line(say!(
        words,
        "check-tests",
        tests = fixed,
        secret = problem.tests.iter().filter(|it| it.secret_number.is_some()).count(),
        generated = problem.scored_tests().count() - fixed,
        seconds = prepared.limits.time.as_secs_f64(),
        mib = prepared.limits.memory / MIB,
    ))];
    parts.extend(section::notes_on(folder, words).into_iter().map(line));
    parts.extend(caveats.iter().map(|it| line(words.of(it))));
    parts.extend(
        validation.left_out.iter().map(|it| line(say!(words, "check-no-language", file = it))),
    );
    let refused = validation.refusals.len();
    parts.push(line(say!(words, "check-inputs", inputs = validation.inputs, refused = refused)));
    for Refusal { input, validator, said } in validation.refusals.iter().take(NAMED_REFUSALS) {
        parts.push(section::lines(
            say!(words, "check-refused", input = input, validator = validator),
            said,
        ));
    }
    let mut checked_solutions = 0;
    for (file, checked) in solutions {
        checked_solutions += usize::from(matches!(checked, Checked::AsItsNameSays(_)));
        parts.push(match checked {
            Checked::AsItsNameSays(verdict) => {
                line(say!(words, "check-as-named", file = file, verdict = words.of(verdict)))
            }
            Checked::NameSaysNothing => line(say!(words, "check-unknown-kind", file = file)),
            Checked::LanguageIsMissing => line(say!(words, "check-no-language", file = file)),
            Checked::Otherwise(expectation, assessment) => {
                let report = Report::of(assessment, words);
                let title =
                    say!(words, "check-otherwise", file = file, expected = words.of(expectation));
                section::lines(title, &terminal::plain_text(&report))
            }
        });
    }
    let conclusion = match soundness.is_sound() {
        false => "check-unsound",
        true if checked_solutions == 0 => "check-untried",
        true if caveats.iter().any(Caveat::may_change_verdicts) => "check-doubtful",
        true => "check-sound",
    };
    let conclusion = say!(words, conclusion, problem = escape(&folder.name));
    terminal::sections(&parts) + &terminal::headline(&conclusion, soundness.is_sound())
}

#[test]
fn only_formulas_are_made_plain() {
    let plain = with_plain_formulas(r"$1 \leq N \le 10^9 + \left(x\right)$ costs 5$ or `$a$`");
    assert_eq!(plain, r"1 ≤ N ≤ 1,000,000,000 + \left(x\right) costs 5$ or `$a$`");
}
