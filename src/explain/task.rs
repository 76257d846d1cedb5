//! An input that an output is judged against.

use itertools::Itertools;

use crate::api::Rejection;
use crate::curves::{BuiltIn, Exhausted, Options, Variant};
use crate::text::{Fault, Flaw, Item, tokens};

/// The text of an input, and the way it is to be read.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub input: &'a str,
    pub options: Options,
}

/// Why an input has no reference answers.
#[derive(Debug, PartialEq)]
pub enum Unjudged {
    Rejected(Fault),
    /// The item that begins on this line needs more than the budget.
    Exhausted(u64, Exhausted),
}

impl From<Fault> for Unjudged {
    fn from(fault: Fault) -> Self {
        Self::Rejected(fault)
    }
}

impl Task<'_> {
    /// The problem that the input is of, if it can be read that far.
    pub fn problem(self) -> Option<&'static dyn BuiltIn> {
        let (variant, _) = self.options.open(self.input.as_bytes()).ok()?;
        Some(variant.problem)
    }

    /// Checks that every item has an answer, without working any out.
    pub fn check(self) -> Result<(), Unjudged> {
        self.each_item(|_, _| Ok(()))
    }

    /// What a rejection on one of the input's lines finds fault with.
    pub fn fault(self, rejection: &Rejection) -> Fault {
        match self.check() {
            Err(Unjudged::Rejected(fault)) => fault,
            _ => Flaw::Refused { cause: rejection.cause.clone() }.on_line(rejection.line as u64),
        }
    }

    /// Why the input cannot be read to its end, if it cannot.
    pub fn malformed(self) -> Option<Fault> {
        let read_all = || {
            let (_, mut reader) = self.options.open(self.input.as_bytes())?;
            while reader.next_item()?.is_some() {}
            Ok(())
        };
        read_all().err()
    }

    /// The input as a judge would give it to a program: with no labels, blank lines or unusual spaces.
    /// One that cannot be read is left as it is.
    pub fn tidied(self) -> String {
        if self.malformed().is_some() {
            return self.input.to_owned();
        }
        let visible = self.input.replace('\u{200b}', "");
        let lines = visible.split(['\r', '\n']).map(|line| tokens(line).join(" ") + "\n");
        lines
            .filter(|line| {
                line.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit())
            })
            .collect()
    }

    /// Checks each item of the input, and calls `visit` with it.
    pub(super) fn each_item(
        self,
        mut visit: impl FnMut(Variant, Item) -> Result<(), Exhausted>,
    ) -> Result<(), Unjudged> {
        let (variant, mut reader) = self.options.open(self.input.as_bytes())?;
        while let Some(item) = reader.next_item()? {
            let checked = variant.problem.check(item);
            checked.map_err(|fault| variant.reword(fault))?;
            visit(variant, item).map_err(|cause| Unjudged::Exhausted(item.line, cause))?;
        }
        Ok(())
    }
}
