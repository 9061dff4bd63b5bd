//! The lessons, in order.

use ninefold_logic::Technique::{self, *};

use super::figure::Figure;

/// One lesson of the course.
#[derive(Debug, PartialEq, Eq)]
pub struct Lesson {
    name: &'static str,
    /// Markdown: a title, a one-line summary, and the body.
    source: &'static str,
    techniques: &'static [Technique],
}

pub(super) struct Chapter {
    pub(super) title: &'static str,
    pub(super) lessons: &'static [Lesson],
}

macro_rules! course {
    ($($title:literal { $($name:literal: [$($technique:ident),*],)* })*) => {
        &[$(Chapter {
            title: $title,
            lessons: &[$(Lesson {
                name: $name,
                source: include_str!(concat!("../../lessons/", $name, ".md")),
                techniques: &[$($technique),*],
            }),*],
        }),*]
    };
}

pub(super) static CHAPTERS: &[Chapter] = course! {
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
    }
    "Links on one digit" {
        "skyscraper": [Skyscraper],
        "two-string-kite": [TwoStringKite, TurbotFish],
        "empty-rectangle": [EmptyRectangle],
        "simple-colouring": [SimpleColouring],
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
        "bug": [Bug],
    }
    "Chains and sets" {
        "x-chain": [XChain, XCycle],
        "xy-chain": [XyChain, YCycle],
        "aic": [Aic, ContinuousLoop],
        "als-xz": [AlsXz],
        "aligned-exclusion": [AlignedPairExclusion, AlignedTripleExclusion],
    }
    "Last resorts" {
        "nishio": [Nishio],
        "forcing-chains": [CellForcingChain, RegionForcingChain],
        "dynamic-forcing-chain": [DynamicForcingChain, DynamicPlus],
        "contradiction": [Contradiction],
    }
    "How programs solve" {
        "backtracking": [],
        "propagation": [],
        "exact-cover": [],
        "dancing-links": [],
        "simd": [],
    }
};

/// A stretch of a lesson's body.
pub(super) enum Part {
    Markdown(String),
    Figure { caption: &'static str, figure: Figure },
}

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

    /// The techniques that it teaches. The rules and the algorithms have none.
    pub fn techniques(&self) -> &'static [Technique] {
        self.techniques
    }

    pub(super) fn next(&self) -> Option<&'static Lesson> {
        Lesson::all().skip_while(|lesson| lesson.name != self.name).nth(1)
    }

    pub(super) fn previous(&self) -> Option<&'static Lesson> {
        Lesson::all().take_while(|lesson| lesson.name != self.name).last()
    }

    /// The body, in which each line like `![caption](kind:argument)` has become a figure.
    pub(super) fn parts(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        for line in self.source.lines().skip(3) {
            let image = line.strip_prefix("![").and_then(|rest| rest.strip_suffix(')'));
            match (image.and_then(|image| image.split_once("](")), parts.last_mut()) {
                (Some((caption, address)), _) => {
                    let figure = Figure::at(address).expect("the tests draw every figure");
                    parts.push(Part::Figure { caption, figure });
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
    use super::*;

    #[test]
    fn every_technique_has_a_worked_example_in_its_lesson() {
        for lesson in Lesson::all().filter(|lesson| !lesson.techniques.is_empty()) {
            let shown = lesson.parts().into_iter().filter_map(|part| match part {
                Part::Figure { figure: Figure::Example { step, .. }, .. } => Some(step.technique()),
                _ => None,
            });
            let mut shown: Vec<Technique> = shown.collect();
            shown.dedup();
            assert_eq!(shown, lesson.techniques, "{}", lesson.name);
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
