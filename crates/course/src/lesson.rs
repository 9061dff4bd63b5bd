//! The lessons, in order.

use ninefold_logic::Technique::{self, *};
use ninefold_render::lessons::{Article, Entry, Part};

use crate::figure;

/// One lesson of the course.
#[derive(Debug, PartialEq, Eq)]
pub struct Lesson {
    name: &'static str,
    /// Markdown: a title, a one-line summary, and the body.
    source: &'static str,
    techniques: &'static [Technique],
}

pub(crate) struct Chapter {
    pub(crate) title: &'static str,
    pub(crate) lessons: &'static [Lesson],
}

macro_rules! course {
    ($($title:literal { $($name:literal: [$($technique:ident),*],)* })*) => {
        &[$(Chapter {
            title: $title,
            lessons: &[$(Lesson {
                name: $name,
                source: include_str!(concat!("../lessons/", $name, ".md")),
                techniques: &[$($technique),*],
            }),*],
        }),*]
    };
}

pub(crate) static CHAPTERS: &[Chapter] = course! {
    "First steps" {
        "rules": [],
        "hidden-single": [HiddenSingle, LastValue],
        "naked-single": [NakedSingle],
    }
    "Pencil marks" {
        "locked-candidates": [Pointing, Claiming],
        "naked-subsets": [NakedPair, NakedTriple, NakedQuad],
        "hidden-subsets": [HiddenPair, HiddenTriple, HiddenQuad],
    }
    "Fish" {
        "x-wing": [XWing],
        "swordfish": [Swordfish, Jellyfish],
        "finned-fish": [
            FinnedXWing, FinnedSwordfish, FinnedJellyfish,
            SashimiXWing, SashimiSwordfish, SashimiJellyfish
        ],
        "franken-fish": [FrankenFish],
    }
    "Links on one digit" {
        "skyscraper": [Skyscraper],
        "two-string-kite": [TwoStringKite, TurbotFish],
        "empty-rectangle": [EmptyRectangle],
        "simple-colouring": [SimpleColouring],
        "multi-colouring": [MultiColouring],
    }
    "Wings" {
        "xy-wing": [XyWing],
        "xyz-wing": [XyzWing],
        "w-wing": [WWing],
        "remote-pair": [RemotePair],
    }
    "Uniqueness" {
        "unique-rectangle": [UniqueRectangle, UniqueLoop],
        "hidden-rectangle": [HiddenRectangle],
        "avoidable-rectangle": [AvoidableRectangle],
        "bug": [Bug],
    }
    "Chains and sets" {
        "x-chain": [XChain, XCycle],
        "xy-chain": [XyChain, YCycle],
        "aic": [Aic, ContinuousLoop],
        "grouped-chains": [GroupedXChain, GroupedAic, GroupedLoop],
        "sue-de-coq": [SueDeCoq],
        "als-xz": [AlsXz],
        "als-chains": [AlsXyWing, AlsChain, AlsAic],
        "aligned-exclusion": [AlignedPairExclusion, AlignedTripleExclusion],
    }
    "Last resorts" {
        "nishio": [Nishio],
        "forcing-chains": [CellForcingChain, RegionForcingChain],
        "dynamic-forcing-chain": [DynamicForcingChain, DynamicPlus],
        "contradiction": [Contradiction],
    }
    "Variants" {
        "killer": [],
    }
    "How programs solve" {
        "backtracking": [],
        "propagation": [],
        "exact-cover": [],
        "dancing-links": [],
        "new-rules": [],
        "simd": [],
    }
    "Constraints and SAT" {
        "csp": [],
        "forward-checking": [],
        "mrv": [],
        "arc-consistency": [],
        "sat": [],
        "scaling": [],
    }
};

impl Lesson {
    /// Every lesson, in the order of the course.
    pub fn all() -> impl Iterator<Item = &'static Lesson> {
        CHAPTERS.iter().flat_map(|chapter| chapter.lessons)
    }

    /// Its name in kebab case, such as `x-wing`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its heading.
    pub fn title(&self) -> &'static str {
        self.source.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// Its point, in a line of plain text.
    pub fn summary(&self) -> &'static str {
        self.source.lines().nth(2).unwrap_or_default()
    }

    /// The techniques that it teaches. The rules, the variants and the algorithms have none
    /// to practise.
    pub fn techniques(&self) -> &'static [Technique] {
        self.techniques
    }

    /// The lesson for a terminal, with ANSI colours if `colored`.
    pub fn text(&self, colored: bool) -> String {
        self.article().text(colored)
    }

    pub(crate) fn entry(&self) -> Entry {
        let practice = !self.techniques.is_empty();
        Entry { name: self.name, title: self.title(), summary: self.summary(), practice }
    }

    pub(crate) fn article(&self) -> Article {
        let next = Lesson::all().map(Lesson::name).skip_while(|&name| name != self.name).nth(1);
        Article { entry: self.entry(), parts: self.parts(), next }
    }

    /// What the exercise at its end is about. Trial and error makes no exercise to do in passing.
    pub(crate) fn closing_technique(&self) -> Option<Technique> {
        self.techniques.first().copied().filter(|&technique| technique <= Nishio)
    }

    /// The body, in which each line like `![caption](kind:argument)` has become a figure.
    fn parts(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        for line in self.source.lines().skip(3) {
            let image = line.strip_prefix("![").and_then(|rest| rest.strip_suffix(')'));
            match (image.and_then(|image| image.split_once("](")), parts.last_mut()) {
                (Some((caption, address)), _) => {
                    let figure = figure::at(address).expect("the tests draw every figure");
                    parts.push(Part::Figure(caption, Box::new(figure)));
                }
                (None, Some(Part::Markdown(text))) => text.extend([line, "\n"]),
                (None, _) => parts.push(Part::Markdown(format!("{line}\n"))),
            }
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use ninefold_render::lessons::Figure;

    use super::*;

    impl Lesson {
        pub(crate) fn figures(&self) -> impl Iterator<Item = Figure> + use<> {
            self.parts().into_iter().filter_map(|part| match part {
                Part::Figure(_, figure) => Some(*figure),
                Part::Markdown(_) => None,
            })
        }
    }

    #[test]
    fn every_technique_has_a_worked_example_in_its_lesson() {
        for lesson in Lesson::all().filter(|lesson| !lesson.techniques.is_empty()) {
            let shown = lesson.figures().filter_map(|figure| match figure {
                Figure::Example(_, step) => Some(step.technique()),
                _ => None,
            });
            let mut shown: Vec<Technique> = shown.collect();
            shown.dedup();
            assert_eq!(shown, lesson.techniques, "{}", lesson.name);
        }
    }

    #[test]
    fn the_rules_write_steps_about_candidates_that_their_figure_shows() {
        let rules = Lesson::all().next().unwrap();
        let Some(Figure::Peers(puzzle, cell)) = rules.figures().next() else { panic!("no figure") };
        let steps = rules.source.split('`').skip(1).step_by(2);
        let answer: crate::Answer = steps.collect::<Vec<_>>().join(" ").parse().unwrap();
        for claim in answer.0 {
            assert!(claim.candidate.cell == cell && puzzle.allows(cell, claim.candidate.digit));
        }
    }

    #[test]
    fn every_link_leads_to_a_lesson() {
        for lesson in Lesson::all() {
            for (end, _) in lesson.source.match_indices(".md)") {
                let (_, target) = lesson.source[..end].rsplit_once('(').unwrap();
                assert!(Lesson::all().any(|other| other.name == target), "{target}");
            }
        }
    }
}
