use std::collections::HashSet;

use crate::{Keep, Score};

/// Each has a name, a title, any value on the scale in tenths, and any other names that players use.
/// One that opens a row of the scale says which instance that takes, and the others with a value are
/// found in such a row. The values of the techniques for variants are our own.
macro_rules! techniques {
    ($(
        $(#[$doc:meta])* $Variant:ident = $name:literal, $title:literal $(, $tenths:literal $($keep:ident)?)?
        $(/ $($alias:literal),+)?;
    )*) => {
        ninefold_core::named_enum! {
            /// A way of making progress.
            ///
            /// Techniques are ordered as a teacher would try them, the simplest first. Each displays as
            /// its name in kebab case, and parses from that name or a common alternative.
            ///
            /// ```
            /// use ninefold_logic::Technique;
            ///
            /// assert_eq!("X-Wing".parse(), Ok(Technique::XWing));
            /// assert!(Technique::XWing < Technique::Skyscraper);
            ///
            /// let error = "swordfsh".parse::<Technique>().unwrap_err();
            /// assert_eq!(error.nearest[0], "swordfish");
            /// ```
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #[non_exhaustive]
            pub enum Technique { $($(#[$doc])* $Variant = $name,)* }
        }

        impl Technique {
            /// The name for a heading, such as `Two-string kite`.
            pub const fn title(self) -> &'static str {
                match self { $(Technique::$Variant => $title,)* }
            }

            /// Every name, with its technique.
            const NAMES: &[(&str, Technique)] =
                &[$(($name, Technique::$Variant), $($(($alias, Technique::$Variant),)+)?)*];

            pub(crate) const ROWS: &[(Technique, Keep)] =
                &[$($($((Technique::$Variant, Keep::$keep),)?)?)*];

            /// What its simplest form is worth. One that the scale lacks counts as a nested chain.
            pub(crate) const fn least(self) -> Score {
                Score::from_tenths(match self { $($(Technique::$Variant => $tenths,)?)* _ => 95 })
            }
        }
    };
}

techniques! {
    /// A unit has one empty cell.
    LastValue = "last-value", "Last value", 10 First / "full-house";
    /// A digit has one place in a unit.
    HiddenSingle = "hidden-single", "Hidden single", 12 First;
    /// A cell has one candidate.
    NakedSingle = "naked-single", "Naked single", 23 First;
    /// A candidate that nothing goes with, across a dot, an X or a V, or on a thermometer or an arrow.
    NoPartner = "no-partner", "No partner", 12 First;
    /// A candidate that is in no way to make the sum of a cage with at most three empty cells.
    CageSum = "cage-sum", "Cage sum", 12 First;
    /// Cages that fill some units but for one cell, whose digit the sums then tell.
    RuleOf45 = "rule-of-45", "Rule of 45", 21 First;
    /// The same as a cage sum in a larger cage, or a digit that every way to make a sum has.
    CageCombination = "cage-combination", "Cage combination", 24 First;
    /// Pointing that leaves a hidden single, taken as one step. Only ratings use it.
    DirectPointing = "direct-pointing", "Direct pointing", 17 First;
    /// A box has a digit in only one line.
    Pointing = "pointing", "Pointing", 26 First / "pointing-pair";
    /// Claiming that leaves a hidden single, taken as one step. Only ratings use it.
    DirectClaiming = "direct-claiming", "Direct claiming", 19;
    /// A line has a digit in only one box.
    Claiming = "claiming", "Claiming", 28 / "box-line-reduction";
    /// Two cells of a unit hold only two digits.
    NakedPair = "naked-pair", "Naked pair", 30 First;
    /// A hidden pair that leaves a hidden single, taken as one step. Only ratings use it.
    DirectHiddenPair = "direct-hidden-pair", "Direct hidden pair", 20 First;
    /// Two digits have only two places in a unit.
    HiddenPair = "hidden-pair", "Hidden pair", 34 First;
    /// Three cells of a unit hold only three digits.
    NakedTriple = "naked-triple", "Naked triple", 36 First;
    /// A hidden triple that leaves a hidden single, taken as one step. Only ratings use it.
    DirectHiddenTriple = "direct-hidden-triple", "Direct hidden triple", 25 First;
    /// Three digits have only three places in a unit.
    HiddenTriple = "hidden-triple", "Hidden triple", 40 First;
    /// The rule of 45, where several cells are left over.
    InniesAndOuties = "innies-and-outies", "Innies and outies", 31 First;
    /// Two lines have a digit in only two crossing lines.
    XWing = "x-wing", "X-wing", 32 Best;
    /// Four cells of a unit hold only four digits.
    NakedQuad = "naked-quad", "Naked quad", 50 First;
    /// Four digits have only four places in a unit.
    HiddenQuad = "hidden-quad", "Hidden quad", 54 First;
    /// Three lines have a digit in only three crossing lines.
    Swordfish = "swordfish", "Swordfish", 38 Best;
    /// A chain of cells that all hold the same two digits.
    RemotePair = "remote-pair", "Remote pair";
    /// Two parallel strong links whose bases share a line.
    Skyscraper = "skyscraper", "Skyscraper";
    /// Strong links in a row and a column that meet in a box.
    TwoStringKite = "two-string-kite", "Two-string kite" / "2-string-kite", "kite";
    /// A pivot with two candidates, either of which forces the same digit into one of two wings.
    XyWing = "xy-wing", "XY-wing", 42 First / "y-wing";
    /// Any other two strong links on one digit, joined by a weak link.
    TurbotFish = "turbot-fish", "Turbot fish";
    /// A box that has a digit in only one row and one column, with a strong link outside it.
    EmptyRectangle = "empty-rectangle", "Empty rectangle";
    /// An XY-wing whose pivot may hold the wings' digit too.
    XyzWing = "xyz-wing", "XYZ-wing", 44 First;
    /// Two cells with the same two candidates, joined by a strong link on one of them.
    WWing = "w-wing", "W-wing";
    /// Four cells that must not be left with only two digits, which could then be swapped.
    UniqueRectangle = "unique-rectangle", "Unique rectangle", 45 / "ur";
    /// The bivalue universal grave: the grid must not be left with two candidates everywhere.
    Bug = "bug", "BUG", 56 First / "bug+1", "bivalue-universal-grave";
    /// A unique rectangle that shows through two strong links at one corner.
    HiddenRectangle = "hidden-rectangle", "Hidden rectangle";
    /// A unique rectangle in which some corners have been filled in, though none is a clue.
    AvoidableRectangle = "avoidable-rectangle", "Avoidable rectangle";
    /// Four lines have a digit in only four crossing lines.
    Jellyfish = "jellyfish", "Jellyfish", 52 Best;
    /// A unique rectangle's reasoning on six cells or more. Its finder has the scale's rectangles too.
    UniqueLoop = "unique-loop", "Unique loop", 45 Best;
    /// An X-wing but for extra candidates in one box.
    FinnedXWing = "finned-x-wing", "Finned X-wing";
    /// A finned X-wing that lacks a corner.
    SashimiXWing = "sashimi-x-wing", "Sashimi X-wing";
    /// A digit's strong links, painted in two colours of which one is true.
    SimpleColouring = "simple-colouring", "Simple colouring"
        / "simple-coloring", "simple-colors";
    /// A swordfish but for extra candidates in one box.
    FinnedSwordfish = "finned-swordfish", "Finned swordfish";
    /// A finned swordfish in which a line has one candidate besides the fins.
    SashimiSwordfish = "sashimi-swordfish", "Sashimi swordfish";
    /// A jellyfish but for extra candidates in one box.
    FinnedJellyfish = "finned-jellyfish", "Finned jellyfish";
    /// A finned jellyfish in which a line has one candidate besides the fins.
    SashimiJellyfish = "sashimi-jellyfish", "Sashimi jellyfish";
    /// Two networks of colours on one digit, where a colour of one sees a colour of the other.
    MultiColouring = "multi-colouring", "Multi-colouring"
        / "multi-coloring", "multi-colors", "multi-colours";
    /// An X-chain that closes into a loop.
    XCycle = "x-cycle", "X-cycle", 65 Best;
    /// A chain of strong and weak links on one digit.
    XChain = "x-chain", "X-chain";
    /// An X-chain that settles only one candidate. Only ratings use it.
    ForcingXChain = "forcing-x-chain", "Forcing X-chain", 66;
    /// An XY-chain that closes into a loop.
    YCycle = "y-cycle", "Y-cycle", 65;
    /// A chain of cells with two candidates each.
    XyChain = "xy-chain", "XY-chain";
    /// Cells where a line meets a box, whose digits are shared out between the two.
    SueDeCoq = "sue-de-coq", "Sue de Coq" / "sdc";
    /// Every way to fill two cells with some candidate would empty a cell that sees both.
    AlignedPairExclusion = "aligned-pair-exclusion", "Aligned pair exclusion", 62 First;
    /// Two almost locked sets that cannot both hold a certain digit.
    AlsXz = "als-xz", "ALS-XZ";
    /// An alternating inference chain that closes into a loop.
    ContinuousLoop = "continuous-loop", "Continuous loop", 70 / "nice-loop";
    /// An alternating inference chain: strong and weak links of any kind.
    Aic = "aic", "AIC" / "alternating-inference-chain";
    /// An alternating inference chain that settles only one candidate. Only ratings use it.
    ForcingChain = "forcing-chain", "Forcing chain", 70;
    /// An X-chain or X-cycle in which the places where a line meets a box may count as one.
    GroupedXChain = "grouped-x-chain", "Grouped X-chain" / "grouped-x-cycle";
    /// A fish of up to four units, with or without fins, that has a box in its base or cover.
    FrankenFish = "franken-fish", "Franken fish"
        / "franken-x-wing", "franken-swordfish", "franken-jellyfish", "finned-franken-fish";
    /// A continuous loop with groups.
    GroupedLoop = "grouped-loop", "Grouped loop"
        / "grouped-nice-loop", "grouped-continuous-loop";
    /// An alternating inference chain with groups.
    GroupedAic = "grouped-aic", "Grouped AIC" / "grouped-chain";
    /// Aligned pair exclusion's reasoning on three cells.
    AlignedTripleExclusion = "aligned-triple-exclusion", "Aligned triple exclusion", 75 First;
    /// An XY-wing of three almost locked sets.
    AlsXyWing = "als-xy-wing", "ALS-XY-wing";
    /// An XY-chain of four almost locked sets or more.
    AlsChain = "als-chain", "ALS chain" / "als-xy-chain";
    /// Any other chain or loop that has an almost locked set among its links.
    AlsAic = "als-aic", "AIC with ALS" / "aic-with-als";
    /// An assumption fails when only its own digit is followed.
    Nishio = "nishio", "Nishio", 75 Best;
    /// Every candidate of a cell leads to the same conclusion.
    CellForcingChain = "cell-forcing-chain", "Cell forcing chain", 80 Best;
    /// Every place for a digit in a unit leads to the same conclusion.
    RegionForcingChain = "region-forcing-chain", "Region forcing chain", 80
        / "unit-forcing-chain";
    /// Forcing chains that remember what they have removed on the way.
    DynamicForcingChain = "dynamic-forcing-chain", "Dynamic forcing chain", 85 Best;
    /// Dynamic forcing chains that also use pointing, claiming, pairs and X-wings.
    DynamicPlus = "dynamic-plus", "Dynamic forcing chain plus", 90 Best;
    /// Dynamic forcing chains with other chains inside. Only nested ratings use it, and it has no
    /// steps to show: none is ever found.
    NestedForcingChain = "nested-forcing-chain", "Nested forcing chain";
    /// The last resort: a full search shows that a candidate leads to no solution.
    Contradiction = "contradiction", "Contradiction";
}

impl Technique {
    /// Whether explanations use it. The others are the rating scale's forms of taught techniques.
    pub const fn is_taught(self) -> bool {
        self.taught_as() as usize == self as usize
    }

    /// The technique that explanations use for the same idea, which is usually this one.
    pub const fn taught_as(self) -> Technique {
        match self {
            Technique::DirectPointing => Technique::Pointing,
            Technique::DirectClaiming => Technique::Claiming,
            Technique::DirectHiddenPair => Technique::HiddenPair,
            Technique::DirectHiddenTriple => Technique::HiddenTriple,
            Technique::ForcingXChain => Technique::XChain,
            Technique::ForcingChain => Technique::Aic,
            Technique::NestedForcingChain => Technique::DynamicPlus,
            taught => taught,
        }
    }

    /// Whether it reasons from sums or pairs, which only variants have.
    pub const fn is_for_variants(self) -> bool {
        use Technique::*;
        matches!(self, NoPartner | CageSum | RuleOf45 | CageCombination | InniesAndOuties)
    }

    /// Whether it is a last value, a hidden single or a naked single.
    pub const fn is_single(self) -> bool {
        matches!(self, Technique::LastValue | Technique::HiddenSingle | Technique::NakedSingle)
    }
}

ninefold_core::impl_from_str!(Technique, UnknownName, |text| {
    let (wanted, known) = (essence(text), Technique::NAMES.iter());
    let named = known.clone().find(|(name, _)| essence(name) == wanted).map(|it| it.1);
    let known = known.map(|&(name, technique)| [name, technique.name()]);
    named.ok_or_else(|| UnknownName::new("technique", text, known))
});

/// A name that no technique has, or no lesson. It displays with what may have been meant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no {kind} has that name; the nearest are {}", .nearest.join(", "))]
pub struct UnknownName {
    kind: &'static str,
    /// The three whose names are most like it, the closest first.
    pub nearest: Vec<&'static str>,
}

impl UnknownName {
    /// That no `kind` of thing is called `text`. Each `known` name comes with the one to suggest.
    pub fn new(
        kind: &'static str,
        text: &str,
        known: impl Iterator<Item = [&'static str; 2]>,
    ) -> UnknownName {
        let wanted = essence(text);
        let likeness = |name: String| {
            f64::from(name.contains(&wanted))
                + strsim::normalized_damerau_levenshtein(&name, &wanted)
        };
        let mut known = Vec::from_iter(known.map(|[name, it]| (likeness(essence(name)), it)));
        known.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut seen = HashSet::new();
        let nearest = known.into_iter().map(|it| it.1).filter(|&it| seen.insert(it));
        UnknownName { kind, nearest: nearest.take(3).collect() }
    }
}

/// A name without its case, punctuation or plural, and with `triplet` as `triple`.
fn essence(name: &str) -> String {
    let letters: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    letters.trim_end_matches('s').replace("triplet", "triple")
}
