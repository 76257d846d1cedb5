//! Tells a solution of some other problem from a faulty solution of ours.
//!
//! Both fail, and no run can prove what an author meant. So a program is taken for ours on any one sign,
//! in its text or in its runs, and only one that has none *seems* to be for another problem.

use std::path::Path;

use super::assessment::{Assessment, Outcome};
use super::identify::is_telling;
use crate::curves::{ALL, NAMES};
use crate::explain::{Findings, answer_words};
use crate::source::Source;

/// A source with fewer tokens than this may be a draft that has hardly been begun.
const STUB_TOKENS: usize = 40;
/// Many problems have lines of fewer numbers than this.
const TELLING_WIDTH: usize = 4;
/// A program that prints some small count gets a few different answers right by chance.
const TELLING_ANSWERS: usize = 4;

/// `path` is that of its entry, with all the folders that it is in.
pub fn seems_for_another_problem(assessment: &Assessment, path: &Path) -> bool {
    let (Some(source), Some(_)) = (&assessment.source, assessment.variant) else {
        return false;
    };
    let is_short = source.has_fewer_tokens_than(STUB_TOKENS);
    let has_sign_in_runs = match &assessment.outcome {
        Outcome::NotJudged(_) => return false,
        Outcome::CompileError(_) => is_short,
        Outcome::Tested(findings) => {
            assessment.passed_form.is_some() || runs_show_ours(findings.mended_or_self(), is_short)
        }
    };
    let is_named = assessment.settings.options.problem.is_some();
    !(is_named || has_sign_in_runs || names_ours(source, path) || is_written_for_ours(source))
}

/// A folder may be called `dragon` after this program, so there only the problem's own `DRAGON` counts.
fn names_ours(source: &Source, path: &Path) -> bool {
    let has_name = |text: &str| NAMES.iter().any(|name| text.contains(name));
    let own = source.files.iter().flat_map(|file| [file.file_name(), &*file.text]);
    let path = path.to_string_lossy();
    let is_alias = |word| ALL.iter().any(|problem| problem.facts().alias == word);
    own.map(str::to_lowercase).any(|text| has_name(&text) || text.contains("dragon"))
        || has_name(&path.to_lowercase())
        || path.split(|c: char| !c.is_alphanumeric()).any(is_alias)
}

/// Whether it has an idiom of ours, its strings have the letters of an answer, or the only records that
/// it reads are ours.
fn is_written_for_ours(source: &Source) -> bool {
    let strings = source.strings();
    let mut widths = source.record_widths();
    widths.retain(|&width| width > 1);
    ALL.iter().map(|problem| problem.facts()).any(|facts| {
        let is_part = |text: &&str| text.chars().all(|c| facts.answer_letters.contains(c));
        let width = facts.layout.columns.len();
        facts.idioms.iter().any(|lists| lists.iter().all(|phrases| source.has_phrase(phrases)))
            || is_telling(&strings.iter().copied().filter(is_part).collect::<String>())
            || width >= TELLING_WIDTH && widths == [width].into()
    })
}

fn runs_show_ours(findings: &Findings, is_short: bool) -> bool {
    let Some(failure) = &findings.failure else {
        return true;
    };
    let printed = failure.first.printed();
    let prints_answer_letters = ALL
        .iter()
        .any(|problem| answer_words(&printed, problem.facts().answer_letters).any(is_telling));
    // Many drafts get as far as printing what they have read.
    let numbers: Vec<_> = answer_words(&printed, "0123456789").collect();
    let last_record = failure.first.test().input.lines().last().unwrap_or_default();
    let last_record: Vec<_> = last_record.split(' ').collect();
    let echoes = numbers.windows(last_record.len()).any(|window| window == last_record);
    let is_stub = is_short
        && failure.first.run.has_read_stdin != Some(true)
        && !printed.contains(char::is_alphabetic);
    findings.answers_passed >= TELLING_ANSWERS
        || failure.hints.iter().any(|hint| hint.is_about_the_curve())
        || prints_answer_letters
        || echoes
        || is_stub
}
