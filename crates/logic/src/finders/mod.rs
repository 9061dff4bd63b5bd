//! The techniques, one family to a module.

mod aligned;
mod almost_locked;
mod bug;
pub(crate) mod chains;
mod colouring;
mod empty_rectangle;
mod filling;
mod fish;
pub(crate) mod forcing;
mod franken;
mod grouped;
mod intersections;
mod parts;
mod rectangles;
mod remote_pair;
pub(crate) mod singles;
mod subsets;
mod sue_de_coq;
mod templates;
mod turbot;
mod unique_loops;
mod variants;
mod wings;

use self::chains::graph::Mode;
use crate::geometry::MOST_MARKS;
use crate::{Finder, Geometry, State, Technique};

/// The finder that offers `technique`, perhaps among others, unless `position` rules it out.
pub(crate) fn finder<G: Geometry>(technique: Technique, position: &State<G>) -> Option<Finder<G>> {
    use Technique::*;
    let has_more_than = |most| position.size() > 9 && position.marks().len() > most;
    Some(match technique {
        // Swapping two digits must break no rule and no given mark, for these to hold.
        UniqueRectangle | HiddenRectangle | AvoidableRectangle | UniqueLoop | Bug
            if position.marks_are_givens || !position.is_plain() =>
        {
            return None;
        }
        Nishio | CellForcingChain | RegionForcingChain | DynamicForcingChain
            if has_more_than(MOST_MARKS) =>
        {
            return None;
        }
        // It seeks patterns in every branch, which on an open 25×25 board takes seconds a step.
        DynamicPlus if has_more_than(MOST_MARKS / 2) => return None,
        _ if technique.is_for_variants() && position.is_plain() => return None,
        FrankenFish if !position.shape().has_boxes() => return None,
        NoPartner => variants::partners,
        CageSum => |at, out| variants::cages(at, CageSum, out),
        CageCombination => |at, out| variants::cages(at, CageCombination, out),
        RuleOf45 => |at, out| variants::leftovers(at, RuleOf45, out),
        InniesAndOuties => |at, out| variants::leftovers(at, InniesAndOuties, out),
        LastValue => singles::last_value,
        HiddenSingle => singles::hidden,
        NakedSingle => singles::naked,
        DirectPointing | DirectClaiming => intersections::direct,
        Pointing | Claiming => intersections::find,
        NakedPair => subsets::naked::<G, 2>,
        NakedTriple => subsets::naked::<G, 3>,
        NakedQuad => subsets::naked::<G, 4>,
        HiddenPair => subsets::hidden::<G, 2>,
        HiddenTriple => subsets::hidden::<G, 3>,
        HiddenQuad => subsets::hidden::<G, 4>,
        DirectHiddenPair => subsets::direct::<G, 2>,
        DirectHiddenTriple => subsets::direct::<G, 3>,
        XWing => fish::basic::<G, 2>,
        Swordfish => fish::basic::<G, 3>,
        Jellyfish => fish::basic::<G, 4>,
        FinnedXWing | SashimiXWing => fish::finned::<G, 2>,
        FinnedSwordfish | SashimiSwordfish => fish::finned::<G, 3>,
        FinnedJellyfish | SashimiJellyfish => fish::finned::<G, 4>,
        RemotePair => remote_pair::find,
        Skyscraper | TwoStringKite | TurbotFish => turbot::find,
        EmptyRectangle => empty_rectangle::find,
        XyWing => wings::pivoted::<G, 2>,
        XyzWing => wings::pivoted::<G, 3>,
        WWing => wings::w,
        UniqueRectangle => rectangles::unique,
        HiddenRectangle => rectangles::hidden,
        AvoidableRectangle => rectangles::avoidable,
        UniqueLoop => unique_loops::find,
        Bug => bug::find,
        SimpleColouring => colouring::simple,
        MultiColouring => colouring::multi,
        XCycle | XChain | ForcingXChain => |at, out| chains::find(at, Mode::OneDigit, out),
        YCycle | XyChain => |at, out| chains::find(at, Mode::TwoCandidateCells, out),
        ContinuousLoop | Aic | ForcingChain => |at, out| chains::find(at, Mode::Mixed, out),
        AlignedPairExclusion => aligned::pairs,
        AlignedTripleExclusion => aligned::triples,
        SueDeCoq => sue_de_coq::find,
        FrankenFish => franken::find,
        AlsXz => almost_locked::find,
        GroupedXChain => grouped::one_digit,
        GroupedLoop | GroupedAic => grouped::mixed,
        AlsXyWing | AlsChain | AlsAic => grouped::with_sets,
        Nishio => |at, out| forcing::find(at, Nishio, out),
        CellForcingChain | RegionForcingChain => |at, out| forcing::find(at, CellForcingChain, out),
        DynamicForcingChain => |at, out| forcing::find(at, DynamicForcingChain, out),
        DynamicPlus => |at, out| forcing::find(at, DynamicPlus, out),
        NestedForcingChain => return None,
        Contradiction => forcing::contradiction,
    })
}
