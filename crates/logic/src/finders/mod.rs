//! The techniques, one family to a module.

mod aligned;
mod almost_locked;
mod branch;
mod bug;
pub(crate) mod chains;
mod clusters;
mod colouring;
mod contradiction;
mod cycles;
mod empty_rectangle;
mod fish;
mod flood;
mod forcing;
mod franken;
mod graph;
mod grouped;
mod intersections;
pub(crate) mod nested;
mod proofs;
mod propagation;
mod rectangles;
mod remote_pair;
mod search;
mod shortcut;
mod shortlist;
pub(crate) mod singles;
mod subsets;
mod sue_de_coq;
mod templates;
mod turbot;
mod unique_loops;
mod ways;
mod wings;

use crate::Technique;
use crate::findings::{Finder, GO_ON};

/// The finder that offers `technique`, perhaps among others.
pub(crate) fn finder(technique: Technique) -> Finder {
    use Technique::*;
    match technique {
        LastValue => singles::last_value,
        HiddenSingle => singles::hidden,
        NakedSingle => singles::naked,
        DirectPointing | DirectClaiming => intersections::direct,
        Pointing | Claiming => intersections::find,
        NakedPair => subsets::naked::<2>,
        NakedTriple => subsets::naked::<3>,
        NakedQuad => subsets::naked::<4>,
        HiddenPair => subsets::hidden::<2>,
        HiddenTriple => subsets::hidden::<3>,
        HiddenQuad => subsets::hidden::<4>,
        DirectHiddenPair => subsets::direct_hidden::<2>,
        DirectHiddenTriple => subsets::direct_hidden::<3>,
        XWing => fish::basic::<2>,
        Swordfish => fish::basic::<3>,
        Jellyfish => fish::basic::<4>,
        FinnedXWing | SashimiXWing => fish::finned::<2>,
        FinnedSwordfish | SashimiSwordfish => fish::finned::<3>,
        FinnedJellyfish | SashimiJellyfish => fish::finned::<4>,
        RemotePair => remote_pair::find,
        Skyscraper | TwoStringKite | TurbotFish => turbot::find,
        EmptyRectangle => empty_rectangle::find,
        XyWing => wings::xy,
        XyzWing => wings::xyz,
        WWing => wings::w,
        UniqueRectangle => rectangles::unique,
        HiddenRectangle => rectangles::hidden,
        AvoidableRectangle => rectangles::avoidable,
        UniqueLoop => unique_loops::find,
        Bug => bug::find,
        SimpleColouring => colouring::simple,
        MultiColouring => colouring::multi,
        XCycle | XChain | ForcingXChain => chains::one_digit,
        YCycle | XyChain => chains::two_candidate_cells,
        ContinuousLoop | Aic | ForcingChain => chains::mixed,
        AlignedPairExclusion => aligned::pairs,
        AlignedTripleExclusion => aligned::triples,
        SueDeCoq => sue_de_coq::find,
        FrankenFish => franken::find,
        AlsXz => almost_locked::find,
        GroupedXChain => grouped::one_digit,
        GroupedLoop | GroupedAic => grouped::mixed,
        AlsXyWing | AlsChain | AlsAic => grouped::with_sets,
        Nishio => forcing::nishio,
        CellForcingChain | RegionForcingChain => forcing::cell_and_region,
        DynamicForcingChain => forcing::dynamic,
        DynamicPlus => forcing::dynamic_plus,
        NestedForcingChain => |_, _| GO_ON,
        Contradiction => contradiction::find,
    }
}
