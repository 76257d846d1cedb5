//! One student as the sheet and the pages show them: the attempt that counts, and the teacher's note.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

use super::identity::Identity;
use super::kept::{Attempt, Marked, Note, Notes, Record, row_key};
use super::merit::Merit;
use super::notice::{NAMED, Notice};
use crate::report::{Report, Words, say};

/// A cell names no more students than this, or a class that copied one solution would fill the page.
const MOST_ALIKE: usize = 30;

pub struct Row<'a> {
    pub who: &'a Identity,
    pub key: String,
    pub attempts: &'a [Attempt],
    /// The attempt that counts, and its program that does.
    pub attempt: Option<&'a Attempt>,
    pub program: Option<&'a Marked>,
    pub note: &'a Note,
    pub slip_cost: u64,
}

impl<'a> Row<'a> {
    pub fn of(record: &'a Record, notes: &'a Notes, slip_cost: u64) -> Self {
        static NO_NOTE: LazyLock<Note> = LazyLock::new(Note::default);
        let key = row_key(&record.who);
        let attempt = record.best(slip_cost);
        Self {
            who: &record.who,
            attempts: &record.attempts,
            attempt,
            program: attempt.and_then(|it| it.best(slip_cost)),
            note: notes.rows.get(&key).unwrap_or(&NO_NOTE),
            key,
            slip_cost,
        }
    }

    pub fn merit(&self) -> Option<Merit> {
        Merit::best(&self.program?.merits, self.slip_cost)
    }

    /// How our mark came about.
    pub fn reason(&self, words: &Words) -> Option<String> {
        Some(self.merit()?.sentence(self.slip_cost, self.note.mark.is_some(), words))
    }

    pub fn automatic_mark(&self) -> Option<u64> {
        self.program?.mark(self.slip_cost)
    }

    /// The teacher's mark, or else ours.
    pub fn mark(&self) -> Option<f64> {
        self.note.mark.or(self.automatic_mark().map(|mark| mark as f64))
    }

    pub fn is_late(&self) -> bool {
        self.attempt.is_some_and(|it| it.is_late)
    }

    pub fn file(&self) -> &'a str {
        self.program.map_or("", |it| &it.file)
    }

    /// It is empty if there is no program.
    pub fn report(&self, words: &Words) -> &'a Report {
        static EMPTY: LazyLock<Report> = LazyLock::new(Report::default);
        self.program.map_or(&*EMPTY, |it| &it.report).translated(words)
    }

    /// The program's cause, and then the remarks.
    pub fn cause(&self, words: &Words) -> String {
        let all = [self.report(words).cause.clone()].into_iter().chain(self.remarks(words));
        all.filter(|it| !it.is_empty()).join("; ")
    }

    /// What there is to say about the attempt that counts, and about the work that got no mark.
    pub fn remarks(&self, words: &Words) -> Vec<String> {
        let Some(counted) = self.attempt else {
            return Vec::new();
        };
        let several = (counted.programs.len() > 1).then(|| Notice::BestOfSeveral {
            file: self.file().to_owned(),
            programs: counted.programs.len(),
        });
        let mut remarks =
            counted.notices.iter().chain(&several).map(|it| it.text(words)).collect_vec();

        let others = self.attempts.iter().filter(|it| !std::ptr::eq(*it, counted));
        let unmarked = others.filter(|it| it.programs.is_empty() || it.is_unfinished);
        let notices = unmarked.flat_map(|it| &it.notices).filter(|it| **it != Notice::Nothing);
        let of_other = |it: &Notice| say!(words, "mark-other-attempt", remark = it.text(words));
        remarks.extend(notices.map(of_other).sorted().dedup().take(NAMED));

        let programs = self.attempts.iter().flat_map(|it| &it.programs);
        let is_shown = |it: &Marked| self.program.is_some_and(|shown| std::ptr::eq(shown, it));
        let unjudged = programs.filter(|it| it.merits.is_empty() && !is_shown(it)).map(|it| {
            say!(
                words,
                "mark-not-judged",
                file = it.file,
                cause = it.report.translated(words).cause
            )
        });
        remarks.extend(unjudged.sorted().dedup().take(NAMED));
        remarks
    }
}

/// For each row, the other students whose program is the same but for its names, comments and white space.
pub fn same_as(rows: &[Row]) -> Vec<String> {
    // A program from format 1 has no shape, unless another with its essence has one.
    let programs = rows.iter().filter_map(|row| row.program).filter(|it| !it.shape.is_empty());
    let shapes: HashMap<_, _> = programs.map(|it| (&it.essence, &it.shape)).collect();
    let likeness = |row: &Row| {
        let essence = &row.program?.essence;
        (!essence.is_empty()).then(|| shapes.get(essence).copied().unwrap_or(essence).clone())
    };
    let alike = rows.iter().filter_map(|row| Some((likeness(row)?, row))).into_group_map();
    let names = |row: &Row| {
        let all = likeness(row).and_then(|it| alike.get(&it)).into_iter().flatten();
        let others = all.filter(|other| other.key != row.key).enumerate().take(MOST_ALIKE + 1);
        let name = |(index, other): (usize, &&Row)| match index {
            MOST_ALIKE => "...".to_owned(),
            _ => other.who.name_and_id(),
        };
        others.map(name).join("; ")
    };
    rows.iter().map(names).collect()
}
