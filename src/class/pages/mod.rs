//! The pages of a class: the teacher's `index`, with its table of `mistakes`, and each student's `feedback`.

mod feedback;
mod index;
mod mistakes;

pub use feedback::{Feedback, FeedbackZip};
pub use index::{index, totals};
