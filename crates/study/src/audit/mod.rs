//! The audit of a study: is it sound, and which other moves work, and do they matter?
//!
//! Depth to mate cannot tell a real dual from a move that only wastes time. Haworth and Rusz
//! (2011) gave the test: declare the solution's positions drawn, and see if the move still wins.

mod annotate;
mod auditor;
mod effort;
mod findings;
mod flaws;
mod goal;
mod line;
mod numbering;
mod oracle;
mod play;
mod proving;
mod record;
mod report;
mod ruling;
mod search;
mod summary;
mod tables;
mod task;
mod terms;
mod words;
mod zugzwang;

pub use annotate::annotate;
pub use auditor::{AuditOptions, Auditor};
pub use effort::Effort;
pub use numbering::Numbering;
pub use record::heading::{Heading, keywords};
pub(crate) use record::{hhdb, marks};
pub use report::{Alternative, Audit, Line, Turn, Variation, Verdict};
pub use ruling::{
    Admission, Coverage, EndSource, Evidence, Failure, Refutation, Repetition, RuledAlternative,
    RuledLine, RuledMove, RuledVariation, Ruling, RulingVerdict, ZugzwangClaim,
};
pub use summary::Summary;
pub use task::{Goal, GoalSource};
pub use terms::{Class, Flaw, FlawKind, Proof, Severity};
pub use words::{RulingWords, Words, counted};
