/// What has to be known of an algorithm to explain its events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    /// The name of the strategy, such as `dlx`.
    pub name: &'static str,
    /// Its name as a heading.
    pub title: &'static str,
    /// The idea, in a sentence.
    pub plan: &'static str,
    /// What it branches on.
    pub choice: Choice,
    /// What it works out between choices.
    pub inference: Inference,
}

/// How a search picks what to branch on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// The first blank cell in reading order.
    FirstBlank,
    /// The blank cell with the fewest candidates.
    FewestCandidates,
    /// The constraint with the fewest options, of a cell or of a unit.
    FewestOptions,
}

/// What a search does after it writes a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inference {
    /// It keeps no candidates.
    None,
    /// It strikes the digit from the candidates of the cell's peers.
    ForwardChecking,
    /// It strikes the digit, and places the singles that this leaves.
    Singles,
}
