//! The teacher's page: how the marks fall, what the class got wrong, and every student's row.

use itertools::{Itertools, chain};
use maud::{Markup, html};

use super::mistakes::{link, mistakes};
use crate::class::kept::Rules;
use crate::class::merit::{FULL_MARK, MOST_FOR_A_WRONG_PROGRAM};
use crate::class::row::{Row, same_as};
use crate::grade::COSTLY_FAILURES;
use crate::report::html::{document, table, verdict};
use crate::report::{Words, say};
use crate::text::escape;

/// How many marks each bar of the histogram is for. A full mark has one of its own.
const BAR_MARKS: u64 = 10;

/// The columns before and after those of the scores.
const FIRST_COLUMNS: [&str; 4] = ["column-student", "column-id", "column-mark", "column-verdict"];
const LAST_COLUMNS: [&str; 3] = ["column-cause", "column-file", "column-same-as"];

/// `class` is what the teacher calls it.
pub fn index(class: &str, rows: &[Row], rules: &Rules, words: &Words) -> String {
    let (scores, shares): (&[_], _) = match rules.folder {
        None => (&["column-public", "column-private"], "private"),
        Some(_) if rows.iter().all(|row| row.report(words).generated_tests == 0) => {
            (&["column-tests"], "one")
        }
        Some(_) => (&["column-tests", "column-generated"], "generated"),
    };
    let cells = |(row, same_as): (&Row, String)| {
        let report = row.report(words);
        let private_tests = rules.private_tests.len() as u64 + report.generated_tests;
        let counts = [
            (report.testing.tests_passed, report.testing.tests),
            (report.private_passed, private_tests),
        ];
        let score = |&(passed, all): &(u64, u64)| html! { @if report.verdict.is_some() { (passed) "/" (all) } };
        let first = [
            html! {
                (link(row, &row.who.name))
                @if row.is_late() { " " span.bad { (say!(words, "mark-late")) } }
            },
            html! { (escape(&row.who.id)) },
            html! {
                @if let Some(mark) = row.mark() { strong { (mark) } }
                @if row.note.mark.is_some() { " " span.faint { (say!(words, "mark-yours")) } }
            },
            verdict(&report.verdict_in_words(words), report.is_accepted()),
        ];
        let last = [
            html! {
                (escape(&row.cause(words)))
                @if row.mark() != Some(FULL_MARK as f64) {
                    @if let Some(reason) = row.reason(words) { p.faint { (reason) } }
                }
                @for line in row.note.comment.lines() { p.comment { (escape(line)) } }
            },
            html! { (escape(row.file())) },
            html! { (escape(&same_as)) },
        ];
        chain!(first, counts[..scores.len()].iter().map(score), last).collect()
    };
    let today = chrono::Local::now().date_naive().to_string();
    let content = html! {
        p { time datetime=(today) { (today) } " · " (totals(rows, words)) }
        (histogram(rows, words))
        (mistakes(rows, words))
        h2 { (say!(words, "mark-students")) }
        (table(&[&FIRST_COLUMNS, scores, &LAST_COLUMNS].concat(), rows.iter().zip(same_as(rows)).map(cells), words))
        p.faint {
            (say!(words, "mark-rule", shares = shares, cost = rules.slip_cost, most = MOST_FOR_A_WRONG_PROGRAM, costly = COSTLY_FAILURES))
            @if let Some(time) = rules.time_limit { " " (say!(words, "mark-time-limit", seconds = time.as_secs_f64())) }
            @if let Some(mib) = rules.memory_limit_mib { " " (say!(words, "mark-memory-limit", mib = mib)) }
        }
    };
    let problem = match &rules.folder {
        Some(folder) => escape(&folder.title),
        None => say!(words, &format!("title-{}", rules.problem)),
    };
    document(&say!(words, "mark-title", problem = problem, class = escape(class)), words, content)
}

/// How many students there are, and how they did.
pub fn totals(rows: &[Row], words: &Words) -> String {
    let count = |wanted| rows.iter().filter(|row| row.mark() == wanted).count();
    let full = count(Some(FULL_MARK as f64));
    say!(words, "mark-totals", students = rows.len(), full = full, unmarked = count(None))
}

fn histogram(rows: &[Row], words: &Words) -> Markup {
    let counts = rows.iter().filter_map(Row::mark).counts_by(|mark| mark as u64 / BAR_MARKS);
    let Some(&most) = counts.values().max() else {
        return html! {};
    };
    html! { figure.histogram {
        ol { @for bar in 0..=FULL_MARK / BAR_MARKS {
            @let count = counts.get(&bar).copied().unwrap_or(0);
            @let low = bar * BAR_MARKS;
            li {
                span.range { (low) @if low < FULL_MARK { "–" wbr; (low + BAR_MARKS - 1) } }
                span.bar style={ "--share: " (100 * count / most) } {}
                span { (count) }
            }
        } }
        figcaption { (say!(words, "mark-histogram")) }
    } }
}
