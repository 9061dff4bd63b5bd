use serde::{Deserialize, Serialize};

ninefold_core::named_enum! {
    /// What became of one puzzle in the hands of one strategy or rival.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Verdict {
        /// Nothing that it said is false.
        Right = "right",
        /// The rules, or a search, refute its answer.
        Wrong = "wrong",
        /// It gave no answer.
        Missing = "missing",
        /// It ran out of nodes, and said so.
        GaveUp = "gave-up",
    }
}

/// An answer that is wrong or missing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// The source of the puzzle.
    pub file: String,
    /// The line on which the puzzle starts there.
    pub line: u64,
    /// Which of the two it is.
    pub verdict: Verdict,
    /// What is the matter, in words.
    pub reason: String,
}
