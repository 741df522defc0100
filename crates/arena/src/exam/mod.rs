//! An exam: a match whose games are problems. A solved one counts as won, and each answer has a cost.

mod sitting;
mod table;
mod tally;

pub(crate) use sitting::Sitting;
pub(crate) use tally::{ExamSummary, ExamTally};
