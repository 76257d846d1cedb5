//! From the text of a file to a picture of one of its jobs.

use std::io::Read;

use super::picture::{Captions, Medium, Picture};
use super::variant::{ALL, Options};
use crate::text::Fault;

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

        let problem = self
            .problem
            .or(ALL.into_iter().find(|problem| problem.painter().is_some()));
        let Some(paint) = problem.and_then(|problem| problem.painter()) else {
            return Err(Unreadable(Fault::new(1, "this problem has no pictures")));
        };
        let (variant, mut reader) = Self { problem, ..self }.open(source).map_err(Unreadable)?;
        let (mut picture, mut jobs, mut line) = (None, 0, 1);
        while let Some(job) = reader.next_item().map_err(Unreadable)? {
            (jobs, line) = (jobs + 1, job.line);
            if jobs == wanted {
                let checked = variant
                    .problem
                    .check(job)
                    .map_err(|why| variant.reword(why));
                checked.map_err(|why| Invalid(Fault::new(why.line as u64, why.cause)))?;
                let painted = paint(job.records, self.rule, self.rows_first, medium, captions);
                picture = Some(painted.map_err(|cause| TooLarge(Fault::new(line, cause)))?);
            }
        }
        let missing = || {
            Fault::new(
                line,
                format!("--job is {wanted}, but the last job is number {jobs}"),
            )
        };
        Ok((picture.ok_or_else(|| Unreadable(missing()))?, jobs))
    }
}
