//! From the text of a file to a picture of one of its jobs.

use std::io::Read;

use super::picture::{Captions, Medium, Picture};
use super::variant::{ALL, Options};
use crate::text::{Fault, Flaw};

/// Why there is no picture.
#[derive(Debug)]
pub enum DrawError {
    /// The text cannot be read, lacks the job, or is of a problem that has no pictures.
    Unreadable(Fault),
    /// The job is well formed, but has no answer.
    Invalid(Fault),
    TooLarge(Fault),
}

impl Options {
    /// A picture of job number `wanted` (from 1), and how many jobs the text has.
    pub fn draw(
        self,
        source: impl Read,
        wanted: u64,
        medium: Medium,
        captions: Captions,
    ) -> Result<(Picture, u64), DrawError> {
        use DrawError::{Invalid, TooLarge, Unreadable};

        let problem = self.problem.or(ALL.into_iter().find(|problem| problem.painter().is_some()));
        let Some(paint) = problem.and_then(|problem| problem.painter()) else {
            return Err(Unreadable(Flaw::NoPictures.on_line(1)));
        };
        let (variant, mut reader) = Self { problem, ..self }.open(source).map_err(Unreadable)?;
        let mut picture = None;
        let mut jobs = 0;
        let mut line = 1;
        while let Some(job) = reader.next_item().map_err(Unreadable)? {
            jobs += 1;
            line = job.line;
            if jobs == wanted {
                variant.problem.check(job).map_err(|fault| Invalid(variant.reword(fault)))?;
                let painted = paint(job.records, self.rule, self.rows_first, medium, captions);
                picture = Some(painted.map_err(|flaw| TooLarge(flaw.on_line(line)))?);
            }
        }
        let missing = Unreadable(Flaw::NoSuchJob { wanted, jobs }.on_line(line));
        Ok((picture.ok_or(missing)?, jobs))
    }
}
