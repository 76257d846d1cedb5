//! The list of problems, and the settings that say how an input is to be read.

use std::io::Read;

use super::definition::BuiltIn;
use super::limits::check;
use super::rule::Rule;
use super::squares::Squares;
use super::substrings::Substrings;
use crate::api::{self, Rejection, RejectionReason};
use crate::text::{Fault, Flaw, Layout, Reader};

/// Every problem, in the order of the proto's enum.
pub static ALL: [&dyn BuiltIn; 2] = [&Substrings, &Squares];

/// Lowercase text that names one of the problems, and hardly any other.
pub const NAMES: [&str; 4] = ["15685", "curve", "드래곤", "커브"];

/// The problem that most users come for, which is assumed where nothing tells.
pub static USUAL_PROBLEM: &dyn BuiltIn = &Squares;

/// A problem, and the form of it that is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    pub problem: &'static dyn BuiltIn,
    pub rule: Rule,
    /// A curve is written `row column d g`. Records in memory always have the usual order.
    pub rows_first: bool,
}

impl Variant {
    /// The same, as a message's field.
    pub fn message(self) -> api::Variant {
        Options::from(self).message()
    }

    pub fn layout(self) -> &'static Layout {
        &self.problem.facts().layout
    }

    /// A fault of an item, with the columns named as the user writes them.
    pub fn reword(self, mut fault: Fault) -> Fault {
        if self.rows_first
            && let Flaw::OutOfLimits { field, .. } = &mut fault.cause
        {
            *field = match *field {
                "x" => "column",
                "y" => "row",
                other => other,
            };
        }
        fault
    }
}

/// What a user says about an input. Where the problem is not named, the input decides it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub problem: Option<&'static dyn BuiltIn>,
    pub rule: Rule,
    pub rows_first: bool,
}

impl Options {
    /// Reads the fields of a request, whose enums may hold any number.
    pub fn from_numbers(problem: i32, rule: i32, rows_first: bool) -> Result<Self, Rejection> {
        check("problem", problem.into(), 0..=ALL.len() as i64)?;
        Ok(Self {
            problem: ALL.into_iter().find(|p| p.facts().id as i32 == problem),
            rule: Rule::from_number(rule)?,
            rows_first,
        })
    }

    /// The same, as a message's field.
    pub fn message(self) -> api::Variant {
        let problem = self.problem.map_or(0, |problem| problem.facts().id.into());
        api::Variant {
            problem,
            rule: self.rule.number(),
            rows_first: self.rows_first,
            problem_name: String::new(),
        }
    }

    /// What a program printed for `input`, as a request's item.
    pub fn submission(self, input: String, output: Vec<u8>) -> api::Submission {
        let api::Variant { problem, rule, rows_first, .. } = self.message();
        let printed = Some(api::submission::Printed::OutputBytes(output));
        api::Submission { input, printed, problem, rule, rows_first, locale: String::new() }
    }

    /// The variant of `problem` that these options describe.
    pub fn of(self, problem: &'static dyn BuiltIn) -> Variant {
        Variant { problem, rule: self.rule, rows_first: self.rows_first }
    }

    /// The variants that an input could be of.
    pub fn candidates(self) -> impl Iterator<Item = Variant> {
        let is_allowed = move |problem: &_| self.problem.is_none_or(|named| named == *problem);
        ALL.into_iter().filter(is_allowed).map(move |problem| self.of(problem))
    }

    /// Begins to read a file, which tells its problem by its first record.
    pub fn open<R: Read>(self, source: R) -> Result<(Variant, Reader<R>), Fault> {
        let reader = Reader::open(source, &self.layouts(), self.rows_first)?;
        Ok((self.with_layout(reader.layout()), reader))
    }

    pub(super) fn layouts(self) -> Vec<&'static Layout> {
        self.candidates().map(Variant::layout).collect()
    }

    /// The candidate that has one of [`Self::layouts`].
    pub(super) fn with_layout(self, layout: &Layout) -> Variant {
        let variant = self.candidates().find(|variant| std::ptr::eq(variant.layout(), layout));
        variant.expect("the layout is a candidate's")
    }
}

impl TryFrom<&api::Variant> for Options {
    type Error = Rejection;

    fn try_from(variant: &api::Variant) -> Result<Self, Rejection> {
        if !variant.problem_name.is_empty() {
            let cause = "variant.problem_name is only for the methods of ProgramService";
            return Err(Rejection::new(RejectionReason::InvalidArgument, cause));
        }
        Self::from_numbers(variant.problem, variant.rule, variant.rows_first)
    }
}

impl From<Variant> for Options {
    fn from(variant: Variant) -> Self {
        Self { problem: Some(variant.problem), rule: variant.rule, rows_first: variant.rows_first }
    }
}
