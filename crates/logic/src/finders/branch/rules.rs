//! What a branch may use besides links.

use crate::{Candidate, Pattern};

/// A way to remove candidates inside a branch, other than along a link.
pub(in crate::finders) enum Rule {
    Pattern(Box<Pattern>),
    Chain(InnerChain),
}

/// What a nested chain has to know of one inside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::finders) struct InnerChain {
    /// A hash of its nodes, by which it is known again in another branch.
    identity: u64,
    size: usize,
}

impl InnerChain {
    pub(in crate::finders) fn of_size(size: usize) -> InnerChain {
        InnerChain { identity: 0, size }
    }

    /// Makes a node part of the identity. The order within one `part` does not matter.
    #[inline]
    pub(in crate::finders) fn add_node(&mut self, part: usize, candidate: Candidate, holds: bool) {
        let node = ((part * Candidate::MOST + candidate.index()) * 2 + usize::from(holds)) as u64;
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.identity ^= mix(mix(mix(node + 1)));
    }

    /// The sum of their sizes, in which each chain counts once.
    pub(in crate::finders) fn total_size(mut chains: Vec<InnerChain>) -> usize {
        chains.sort_unstable();
        chains.dedup();
        chains.iter().map(|chain| chain.size).sum()
    }
}
